/* The kernel's entry points. Each instruction set has one table of them, with the same results. */
#ifndef PB_KERNEL_H
#define PB_KERNEL_H

#include "moves.h"
#include "position.h"

enum { PB_DONE = 0, PB_STOPPED = -1, PB_NO_MEMORY = -2, PB_TOO_LARGE = -3 };
enum { PB_FEATURES = 21, PB_AREAS = 116, PB_DOUBLING = 1024 };

/* A move's score is the sum of its weighted features, and PB_DOUBLING more makes it twice as likely. */
typedef struct {
    int32_t first[PB_FEATURES], last[PB_FEATURES]; /* at a color's first and last piece; in between, in proportion */
    int32_t candidates;                            /* the most moves to weigh at a turn */
} PbWeights;

/* Where the games of a whole run go, each at its own index. */
typedef struct {
    int32_t *points; /* [game][color] */
    int32_t *scores; /* [game][seat] */
    int32_t *ids;    /* [game][color][piece of a full hand], or NULL */
} PbOutcomes;

/* A long call asks now and then whether to give up. */
typedef struct {
    int (*stopped)(void *context);
    void *context;
} PbPoll;

typedef struct {
    const char *name;
    PbMoves (*generate)(const PbRules *, const PbPosition *, PbRule, const PbSet *hand, PbMoveStore *);
    void (*recount)(PbMoves *);
    int (*nth_id)(const PbTables *, const PbMoves *, int index);
    void (*list_ids)(const PbTables *, const PbMoves *, int32_t *ids);
    int (*can_move)(const PbRules *, const PbPosition *, PbRule);
    void (*give_turn)(const PbRules *, PbPosition *, int color);
    void (*write_planes)(const PbRules *, const PbPosition *, int viewer, int seat, uint8_t *planes);
    int (*playouts)(const PbRules *, const PbPosition *, uint64_t seed, int64_t first, int count, int32_t *points);
    int (*perft)(const PbRules *, const PbPosition *, int depth, PbPoll, uint64_t *count);
    int (*features)(const PbRules *, const PbPosition *, int seat, const int32_t *ids, int count, int32_t *table);
    int (*areas)(const PbRules *, const PbPosition *, const int32_t *ids, int count, int32_t *table);
    int (*weighted)(const PbRules *, const PbPosition *, const PbWeights *, uint64_t seed, int64_t first, int count,
                    PbOutcomes);
    int (*solve)(const PbRules *, const PbPosition *, int64_t limit, PbPoll, int *id, int *lead);
} PbKernel;

/* Writes the kernels that this processor can run, fastest first, and returns how many: at most 3. */
int pb_kernels(const PbKernel **kernels);

#endif
