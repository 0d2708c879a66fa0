/* SplitMix64: the same numbers on every platform, and a stream costs one word. */
#ifndef PB_RANDOM_H
#define PB_RANDOM_H

#include "board/platform.h"

typedef uint64_t PbRng;

PB_INLINE uint64_t pb_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

PB_INLINE uint64_t pb_next_random(PbRng *rng) { return pb_mix(*rng += 0x9e3779b97f4a7c15ULL); }

/* Each game of a run has a stream of its own, so it does not matter which thread plays it. */
PB_INLINE PbRng pb_stream(uint64_t seed, uint64_t index) { return pb_mix(pb_next_random(&seed) + pb_mix(index)); }

/* Uniform on 0..count-1, to within count / 2^32. */
PB_INLINE int pb_scale(uint64_t random, int count) { return (int)((random >> 32) * (uint64_t)count >> 32); }
PB_INLINE int pb_below(PbRng *rng, int count) { return pb_scale(pb_next_random(rng), count); }

#endif
