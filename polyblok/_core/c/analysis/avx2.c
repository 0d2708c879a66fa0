#define PB_AVX2 1
#include "analysis/entry_points.h"
