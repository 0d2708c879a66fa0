#include "kernel/entry_points.h"
