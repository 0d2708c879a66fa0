#include "analysis/entry_points.h"
