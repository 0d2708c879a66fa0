#define PB_AVX512 1
#include "kernel/entry_points.h"
