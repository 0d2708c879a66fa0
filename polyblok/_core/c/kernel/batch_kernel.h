/* The work of batches and the C API that gains from wide registers. Each backend has one table of it, which is
   PbKernel's `batch`. */
#ifndef PB_BATCH_KERNEL_H
#define PB_BATCH_KERNEL_H

#include "kernel/kernel.h"

enum {
    PB_MAX_AREA = 1024, /* width * height */
    PB_PLANE_SPILL = 64 /* the most that is written for a row */
};

typedef struct PbBatchKernel {
    /* Writes pb_board_count planes from a color's side, and up to PB_PLANE_SPILL bytes after them. */
    void (*write_boards)(const PbRules *, const PbPosition *, int viewer, uint8_t *planes);
    /* In each plane, gives a cell what the cell sources[cell] had. A cell is `cell_size` bytes. */
    void (*permute)(const uint8_t *from, uint8_t *to, size_t planes, size_t area, size_t cell_size, const int32_t *sources);
    /* How many of some moves share no cell with a placement. */
    int (*count_avoiding)(const PbTables *, const PbMoves *, int code);
} PbBatchKernel;

PB_INLINE const PbBatchKernel *pb_batch_kernel(const PbKernel *kernel) { return kernel->batch; }

#endif
