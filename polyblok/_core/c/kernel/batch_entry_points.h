/* Defines one backend's PbBatchKernel, for entry_points.h. */
#include "kernel/permute.h"
#include "kernel/planes.h"

static const PbBatchKernel batch_kernel = {.write_boards = pb_write_boards, .permute = pb_permute};
