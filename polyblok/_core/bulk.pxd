from libc.stdint cimport int32_t, int64_t, uint64_t

from polyblok._core.cards.native cimport PbCards, PbChooser, PbShuffle
from polyblok._core.native cimport PbKernel, PbPoll, PbPosition, PbRng, PbRules


cdef extern from "analysis/analysis.h" nogil:
    enum:
        PB_FEATURES, PB_AREAS, PB_QUICK_AREAS, PB_DOUBLING, PB_LAYER_ROWS, PB_LAYER_COLUMNS

    const char *PB_FEATURE_NAMES
    const char *PB_AREA_NAMES

    ctypedef struct PbWeights:
        int32_t first[PB_FEATURES]
        int32_t last[PB_FEATURES]
        int32_t candidates

    ctypedef struct PbPlayoutResults:
        int32_t *points
        int32_t *scores
        int32_t *ids

    ctypedef struct PbWithCards:
        const PbCards *cards
        const PbKernel *kernel
        void (*play_out)(const PbShuffle *, PbChooser, void *, PbRng *) noexcept nogil

    ctypedef struct PbGreedyWeights:
        double size, gained, lost, taken, partner_taken

    ctypedef int (*PbGreedy)(
        const PbRules *, const PbPosition *, const PbGreedyWeights *, int32_t *, int, PbRng *
    ) noexcept nogil

    ctypedef struct PbLayer:
        const float *weights
        size_t inputs, outputs
        float least

    ctypedef struct PbMatrix:
        const float *values
        size_t rows, row_step, column_step

    ctypedef struct PbAnalysis:
        void (*features)(
            const PbRules *, const PbPosition *, int, const int32_t *, int, const int32_t *, int, int32_t *
        ) noexcept nogil
        int (*areas)(const PbRules *, const PbPosition *, const int32_t *, int, int, int32_t *) noexcept nogil
        int (*weighted)(
            const PbRules *, const PbPosition *, PbWithCards, const PbWeights *, uint64_t, int64_t, int,
            PbPlayoutResults,
        ) noexcept nogil
        int (*solve)(const PbRules *, const PbPosition *, int64_t, PbPoll, int *, int *, int32_t *) noexcept nogil
        PbGreedy greedy
        void (*apply_layer)(const PbLayer *, PbMatrix, float *) noexcept nogil

    const PbAnalysis *pb_analysis_for(const PbKernel *kernel)


cdef const PbAnalysis *analysis_for(const PbKernel *kernel) noexcept  # for other extensions, which do not link it in
