from libc.stdint cimport int32_t

from polyblok._core.native cimport PbKernel, PbPosition, PbRng, PbRules


cdef extern from "analysis/analysis.h" nogil:
    ctypedef struct PbGreedyWeights:
        double size, gained, lost, taken, partner_taken

    ctypedef int (*PbGreedy)(
        const PbRules *, const PbPosition *, const PbGreedyWeights *, int32_t *, int, PbRng *
    ) noexcept nogil


cdef PbGreedy greedy_for(const PbKernel *kernel) noexcept
