/* 512 bits in registers: a set of placements, or eight rows of a bitboard. */
#ifndef PB_VECTOR_H
#define PB_VECTOR_H

#include "board/platform.h"

#if defined(PB_AVX512)
#include <immintrin.h>
typedef __m512i PbLane;
#define pb_lane_load(from) _mm512_loadu_si512(from)
#define pb_lane_store(to, lane) _mm512_storeu_si512(to, lane)
#define pb_lane_and _mm512_and_si512
#define pb_lane_or _mm512_or_si512
#define pb_lane_xor _mm512_xor_si512
#define pb_lane_shift(lane, by) _mm512_sllv_epi64(lane, _mm512_set1_epi64(by))
#define pb_lane_shift_right(lane, by) _mm512_srl_epi64(lane, _mm_cvtsi32_si128(by))
#define pb_lane_of(word) _mm512_set1_epi64((long long)(word))
#elif defined(PB_AVX2)
#include <immintrin.h>
typedef __m256i PbLane;
#define pb_lane_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define pb_lane_store(to, lane) _mm256_storeu_si256((__m256i *)(to), lane)
#define pb_lane_and _mm256_and_si256
#define pb_lane_or _mm256_or_si256
#define pb_lane_xor _mm256_xor_si256
#define pb_lane_shift(lane, by) _mm256_sllv_epi64(lane, _mm256_set1_epi64x(by))
#define pb_lane_shift_right(lane, by) _mm256_srl_epi64(lane, _mm_cvtsi32_si128(by))
#define pb_lane_of(word) _mm256_set1_epi64x((long long)(word))
#elif defined(PB_X86_64)
#include <emmintrin.h>
typedef __m128i PbLane;
#define pb_lane_load(from) _mm_loadu_si128((const __m128i *)(from))
#define pb_lane_store(to, lane) _mm_storeu_si128((__m128i *)(to), lane)
#define pb_lane_and _mm_and_si128
#define pb_lane_or _mm_or_si128
#define pb_lane_xor _mm_xor_si128
#define pb_lane_shift(lane, by) _mm_sll_epi64(lane, _mm_cvtsi32_si128(by))
#define pb_lane_shift_right(lane, by) _mm_srl_epi64(lane, _mm_cvtsi32_si128(by))
#define pb_lane_of(word) _mm_set1_epi64x((long long)(word))
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PB_NEON 1
#include <arm_neon.h>
typedef uint64x2_t PbLane;
#define pb_lane_load(from) vld1q_u64(from)
#define pb_lane_store(to, lane) vst1q_u64(to, lane)
#define pb_lane_and vandq_u64
#define pb_lane_or vorrq_u64
#define pb_lane_xor veorq_u64
#define pb_lane_shift(lane, by) vshlq_u64(lane, vdupq_n_s64(by))
#define pb_lane_shift_right(lane, by) vshlq_u64(lane, vdupq_n_s64(-(by)))
#define pb_lane_of(word) vdupq_n_u64(word)
#elif defined(__wasm_simd128__)
#define PB_WASM 1
#include <wasm_simd128.h>
typedef v128_t PbLane;
#define pb_lane_load wasm_v128_load
#define pb_lane_store wasm_v128_store
#define pb_lane_and wasm_v128_and
#define pb_lane_or wasm_v128_or
#define pb_lane_xor wasm_v128_xor
#define pb_lane_shift wasm_i64x2_shl
#define pb_lane_shift_right wasm_u64x2_shr
#define pb_lane_of wasm_u64x2_splat
#else
typedef uint64_t PbLane;
#define pb_lane_load(from) (*(from))
#define pb_lane_store(to, lane) (*(to) = (lane))
#define pb_lane_and(a, b) ((a) & (b))
#define pb_lane_or(a, b) ((a) | (b))
#define pb_lane_xor(a, b) ((a) ^ (b))
#define pb_lane_shift(lane, by) ((lane) << (by))
#define pb_lane_shift_right(lane, by) ((lane) >> (by))
#define pb_lane_of(word) ((uint64_t)(word))
#endif

enum { PB_LANES = 64 / sizeof(PbLane), PB_LANE_WORDS = sizeof(PbLane) / 8 };
typedef struct { PbLane lane[PB_LANES]; } PbVector;

#define PB_EACH_LANE PB_UNROLL for (int i = 0; i < PB_LANES; i++)
#define PB_EACH_BYTE 0x0101010101010101ULL

PB_INLINE PbVector pb_load(const uint64_t *words) {
    PbVector vector;
    PB_EACH_LANE vector.lane[i] = pb_lane_load(words + i * PB_LANE_WORDS);
    return vector;
}

PB_INLINE PbVector pb_everything(void) {
    static const uint64_t ones[8] = {~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL};
    return pb_load(ones);
}

PB_INLINE PbVector pb_of(uint64_t word) {
    PbVector vector;
    PB_EACH_LANE vector.lane[i] = pb_lane_of(word);
    return vector;
}

PB_INLINE void pb_store(uint64_t *words, PbVector vector) {
    PB_EACH_LANE pb_lane_store(words + i * PB_LANE_WORDS, vector.lane[i]);
}

PB_INLINE PbVector pb_and(PbVector a, PbVector b) {
    PB_EACH_LANE a.lane[i] = pb_lane_and(a.lane[i], b.lane[i]);
    return a;
}

PB_INLINE PbVector pb_or(PbVector a, PbVector b) {
    PB_EACH_LANE a.lane[i] = pb_lane_or(a.lane[i], b.lane[i]);
    return a;
}

PB_INLINE PbVector pb_xor(PbVector a, PbVector b) {
    PB_EACH_LANE a.lane[i] = pb_lane_xor(a.lane[i], b.lane[i]);
    return a;
}

PB_INLINE int pb_lane_any(PbLane all) {
#if defined(PB_AVX512)
    return _mm512_test_epi64_mask(all, all) != 0;
#elif defined(PB_AVX2)
    return !_mm256_testz_si256(all, all);
#elif defined(PB_WASM)
    return wasm_v128_any_true(all);
#else
    uint64_t words[PB_LANE_WORDS];
    pb_lane_store(words, all);
    return (words[0] | words[PB_LANE_WORDS - 1]) != 0;
#endif
}

PB_INLINE int pb_any(PbVector vector) {
    PbLane all = vector.lane[0];
    PB_EACH_LANE all = pb_lane_or(all, vector.lane[i]);
    return pb_lane_any(all);
}

/* A bit for each word that is not zero. */
PB_INLINE unsigned pb_used_words(PbVector vector) {
#if defined(PB_AVX512)
    return _mm512_test_epi64_mask(vector.lane[0], vector.lane[0]);
#elif defined(PB_AVX2)
    unsigned empty = 0;
    PB_EACH_LANE empty |= (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(vector.lane[i], _mm256_setzero_si256()))) << 4 * i;
    return empty ^ 255;
#else
    uint64_t words[8];
    unsigned used = 0;
    pb_store(words, vector);
    PB_UNROLL for (int w = 0; w < 8; w++) used |= (unsigned)(words[w] != 0) << w;
    return used;
#endif
}

/* Shifts each word to the left. */
PB_INLINE PbVector pb_shift(PbVector vector, int by) {
    PB_EACH_LANE vector.lane[i] = pb_lane_shift(vector.lane[i], by);
    return vector;
}

/* Adds eight rows to a bitboard. */
PB_INLINE void pb_stamp(uint64_t *rows, PbVector stamp) { pb_store(rows, pb_or(pb_load(rows), stamp)); }

#endif
