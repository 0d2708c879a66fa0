/* The entry points behind polyblok.bulk. Like the kernel's, there is one table of them for each backend. */
#ifndef PB_ANALYSIS_H
#define PB_ANALYSIS_H

#include "analysis/measures.h"
#include "board/random.h"
#include "cards/playouts.h"
#include "kernel/kernel.h"

enum { PB_DOUBLING = 1024 };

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
} PbPlayoutResults;

/* A game's cards, and pb_play_out, which is compiled once and not for each backend. */
typedef struct {
    const PbCards *cards;
    const PbKernel *kernel;
    void (*play_out)(const PbShuffle *, PbChooser, void *context, PbRng *);
} PbWithCards;

/* Of the features size, corners_gained, corners_lost, corners_taken and partner_corners_taken. */
typedef struct { double size, gained, lost, taken, partner_taken; } PbGreedyWeights;

/* Returns one of the ids, at least one, with the highest weighted sum. It overwrites them. */
typedef int (*PbGreedy)(const PbRules *, const PbPosition *, const PbGreedyWeights *, int32_t *ids, int count, PbRng *);

enum { PB_LAYER_ROWS = 6, PB_LAYER_COLUMNS = 16 }; /* A layer writes whole blocks of this size. */

typedef struct {
    const float *weights;   /* for each block of columns: the bias, and then a row for each input */
    size_t inputs, outputs; /* the outputs in whole blocks */
    float least;            /* of an output */
} PbLayer;

typedef struct { const float *values; size_t rows, row_step, column_step; } PbMatrix;

typedef struct {
    /* Writes one column after another. No feature may be asked for twice. */
    void (*features)(const PbRules *, const PbPosition *, int seat, const int32_t *features, int columns, const int32_t *ids, int count,
                     int32_t *table);
    int (*areas)(const PbRules *, const PbPosition *, const int32_t *ids, int count, int columns, int32_t *table);
    int (*weighted)(const PbRules *, const PbPosition *, PbWithCards, const PbWeights *, uint64_t seed, int64_t first, int count,
                    PbPlayoutResults);
    int (*solve)(const PbRules *, const PbPosition *, int64_t limit, PbPoll, int *id, int *lead, int32_t *leads);
    PbGreedy greedy;
    void (*apply_layer)(const PbLayer *, PbMatrix inputs, float *outputs);
} PbAnalysis;

extern const PbAnalysis pb_analysis_portable, pb_analysis_avx2, pb_analysis_avx512;

/* The table for the same instruction set as a kernel. */
static inline const PbAnalysis *pb_analysis_for(const PbKernel *kernel) {
#ifdef PB_X86_64
    if (kernel->backend == PB_BACKEND_avx512) return &pb_analysis_avx512;
    if (kernel->backend == PB_BACKEND_avx2) return &pb_analysis_avx2;
#endif
    return &pb_analysis_portable;
}

#endif
