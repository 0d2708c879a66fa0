/* The kernel's entry points. Each backend has one table of them, with the same results. */
#ifndef PB_KERNEL_H
#define PB_KERNEL_H

#include "board/moves.h"
#include "board/position.h"

enum { PB_DONE = 0, PB_STOPPED = -1, PB_NO_MEMORY = -2, PB_TOO_LARGE = -3 };

typedef enum { PB_BACKEND_portable, PB_BACKEND_avx2, PB_BACKEND_avx512 } PbBackend;

/* A long call polls this to find out whether to stop. */
typedef struct {
    int (*stopped)(void *context);
    void *context;
} PbPoll;

typedef struct {
    const char *name;
    PbBackend backend;
    PbMoves (*generate)(const PbRules *, const PbPosition *, PbPlacingRule, const PbSet *hand, PbMoveStore *);
    void (*recount)(PbMoves *);
    int (*nth_id)(const PbTables *, const PbMoves *, int index);
    void (*list_ids)(const PbTables *, const PbMoves *, int32_t *ids);
    int (*can_move)(const PbRules *, const PbPosition *, PbPlacingRule);
    void (*give_turn)(const PbRules *, PbPosition *, int color);
    const struct PbBatchKernel *batch; /* batch/kernel.h */
    int (*playouts)(const PbRules *, const PbPosition *, uint64_t seed, int64_t first, int count, int32_t *points);
    int (*perft)(const PbRules *, const PbPosition *, int depth, int shortcut, PbPoll, uint64_t *count);
} PbKernel;

/* Writes the kernels that this processor can run, fastest first, and returns how many: at most 3. */
int pb_kernels(const PbKernel **kernels);

#endif
