#define PB_AVX512 1
#include "analysis/entry_points.h"
