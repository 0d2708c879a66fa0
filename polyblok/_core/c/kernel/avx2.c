#define PB_AVX2 1
#include "kernel/entry_points.h"
