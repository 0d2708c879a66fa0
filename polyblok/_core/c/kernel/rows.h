/* 128 bits in a register: eight rows of a strip, or part of a corner's set. */
#ifndef PB_ROWS_H
#define PB_ROWS_H

#include "kernel/bits.h"

#if defined(PB_X86_64)

typedef __m128i PbRows;
#define pb_rows_load(from) _mm_loadu_si128((const __m128i *)(from))
#define pb_rows_store(to, rows) _mm_storeu_si128((__m128i *)(to), rows)
#define pb_rows_and _mm_and_si128
#define pb_rows_or _mm_or_si128
#define pb_rows_xor _mm_xor_si128
#define pb_rows_add _mm_add_epi16
#define pb_rows_low_product _mm_mullo_epi16
#define pb_rows_high_product _mm_mulhi_epu16
#define pb_rows_left(rows, by) _mm_sll_epi16(rows, _mm_cvtsi32_si128((int)(by)))
#define pb_rows_right(rows, by) _mm_srl_epi16(rows, _mm_cvtsi32_si128((int)(by)))
#define pb_rows_fold(rows) _mm_or_si128(rows, _mm_unpackhi_epi64(rows, rows))

#elif defined(PB_NEON)

typedef uint16x8_t PbRows;
#define pb_rows_load(from) vreinterpretq_u16_u8(vld1q_u8((const uint8_t *)(from)))
#define pb_rows_store(to, rows) vst1q_u8((uint8_t *)(to), vreinterpretq_u8_u16(rows))
#define pb_rows_and vandq_u16
#define pb_rows_or vorrq_u16
#define pb_rows_xor veorq_u16
#define pb_rows_add vaddq_u16
#define pb_rows_low_product vmulq_u16
#define pb_rows_left(rows, by) vshlq_u16(rows, vdupq_n_s16((int16_t)(by)))
#define pb_rows_right(rows, by) vshlq_u16(rows, vdupq_n_s16((int16_t)-(int)(by)))
#define pb_rows_fold(rows) vorrq_u16(rows, vextq_u16(rows, rows, 4))
PB_INLINE PbRows pb_rows_high_product(PbRows a, PbRows b) {
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))), vreinterpretq_u16_u32(vmull_high_u16(a, b)));
}

#elif defined(PB_WASM)

typedef v128_t PbRows;
#define pb_rows_load wasm_v128_load
#define pb_rows_store wasm_v128_store
#define pb_rows_and wasm_v128_and
#define pb_rows_or wasm_v128_or
#define pb_rows_xor wasm_v128_xor
#define pb_rows_add wasm_i16x8_add
#define pb_rows_low_product wasm_i16x8_mul
#define pb_rows_left wasm_i16x8_shl
#define pb_rows_right wasm_u16x8_shr
#define pb_rows_fold(rows) wasm_v128_or(rows, wasm_i64x2_shuffle(rows, rows, 1, 1))
PB_INLINE PbRows pb_rows_high_product(PbRows a, PbRows b) {
    return wasm_u16x8_narrow_i32x4(wasm_u32x4_shr(wasm_u32x4_extmul_low_u16x8(a, b), 16), wasm_u32x4_shr(wasm_u32x4_extmul_high_u16x8(a, b), 16));
}

#else

typedef struct { uint16_t row[8]; } PbRows;
#define pb_rows_store(to, rows) memcpy(to, (PbRows[]){rows}, sizeof(PbRows))
#define PB_DEFINE_ROWS(name, parameters, value)                     \
    PB_INLINE PbRows pb_rows_##name parameters {                    \
        PbRows rows;                                                \
        for (int i = 0; i < 8; i++) rows.row[i] = (uint16_t)(value); \
        return rows;                                                \
    }
PB_INLINE PbRows pb_rows_load(const void *from) {
    PbRows rows;
    memcpy(&rows, from, sizeof rows);
    return rows;
}
PB_DEFINE_ROWS(and, (PbRows a, PbRows b), a.row[i] & b.row[i])
PB_DEFINE_ROWS(or, (PbRows a, PbRows b), a.row[i] | b.row[i])
PB_DEFINE_ROWS(xor, (PbRows a, PbRows b), a.row[i] ^ b.row[i])
PB_DEFINE_ROWS(add, (PbRows a, PbRows b), a.row[i] + b.row[i])
PB_DEFINE_ROWS(low_product, (PbRows a, PbRows b), (uint32_t)a.row[i] * b.row[i])
PB_DEFINE_ROWS(high_product, (PbRows a, PbRows b), (uint32_t)a.row[i] * b.row[i] >> 16)
PB_DEFINE_ROWS(left, (PbRows a, unsigned by), (uint32_t)a.row[i] << by)
PB_DEFINE_ROWS(right, (PbRows a, unsigned by), a.row[i] >> by)
PB_DEFINE_ROWS(fold, (PbRows a), a.row[i] | a.row[i | 4])

#endif

/* Loads what lies side by side, in one load where registers are wide enough. */
PB_INLINE void pb_rows_load_two(const void *from, PbRows *first, PbRows *second) {
#if defined(PB_AVX512) || defined(PB_AVX2)
    __m256i both = _mm256_loadu_si256((const __m256i *)from);
    PB_PIN_VECTOR(both);
    *first = _mm256_castsi256_si128(both), *second = _mm256_extracti128_si256(both, 1);
#else
    *first = pb_rows_load(from), *second = pb_rows_load((const char *)from + sizeof(PbRows));
#endif
}

/* Writes the AND of `count` sets of two or four words. */
PB_INLINE void pb_intersect(const uint64_t *const *sets, int count, int words, uint64_t *common) {
#if defined(PB_AVX512) || defined(PB_AVX2)
    if (words == 4) {
        __m256i all = _mm256_loadu_si256((const __m256i *)sets[0]);
        PB_UNROLL for (int i = 1; i < count; i++) all = _mm256_and_si256(all, _mm256_loadu_si256((const __m256i *)sets[i]));
        _mm256_storeu_si256((__m256i *)common, all);
        return;
    }
#endif
    PB_UNROLL for (int w = 0; w < words; w += 2) {
        PbRows all = pb_rows_load(sets[0] + w);
        PB_UNROLL for (int i = 1; i < count; i++) all = pb_rows_and(all, pb_rows_load(sets[i] + w));
        pb_rows_store(common + w, all);
    }
}

/* The number of bits in two or four words. */
PB_INLINE int pb_count_words(const uint64_t *set, int words) {
#if defined(PB_AVX512)
    if (words == 4) {
        __m128i counts = _mm256_cvtepi64_epi8(_mm256_popcnt_epi64(_mm256_loadu_si256((const __m256i *)set)));
        return _mm_cvtsi128_si32(_mm_sad_epu8(counts, _mm_setzero_si128()));
    }
#endif
#if defined(PB_NEON)
    uint8x16_t counts = vcntq_u8(vld1q_u8((const uint8_t *)set));
    return vaddlvq_u8(words == 2 ? counts : vaddq_u8(counts, vcntq_u8(vld1q_u8((const uint8_t *)(set + 2)))));
#elif defined(PB_X86_64) && !defined(PB_AVX512) && !defined(PB_AVX2)
    __m128i counts = pb_nibble_counts(pb_rows_load(set));
    return pb_sum_bytes(pb_sum_nibbles(words == 2 ? counts : _mm_add_epi8(counts, pb_nibble_counts(pb_rows_load(set + 2)))));
#elif (defined(PB_AVX512) || defined(PB_AVX2)) && defined(__GNUC__)
    uint64_t count = 0, some; /* gcc clears the register before each popcnt, for old processors that do not need it here */
    PB_UNROLL for (int w = 0; w < words; w++, count += some) __asm__("popcnt %1, %0" : "=r"(some) : "m"(set[w]) : "cc");
    return (int)count;
#else
    int count = 0;
    PB_UNROLL for (int w = 0; w < words; w++) count += pb_count_word(set[w]);
    return count;
#endif
}

/* Moves values[i] to the front for each i below `count` with sums[i] < sums[i + 1], unless it is `skipped`. Returns how
   many. It may read and write on to the end of a block of 16 or 32. */
PB_INLINE int pb_keep_rising(const int32_t *sums, uint32_t *values, int count, uint32_t skipped, int block) {
    size_t found = 0;
#if defined(PB_AVX512)
    size_t first = 0;
    do {
        const __m512i some = pb_lane_load(values + first);
        __mmask16 rising = (__mmask16)_bzhi_u32(~0u, count - first < 16 ? count - first : 16);
        rising = _mm512_mask_cmpneq_epi32_mask(rising, some, _mm512_set1_epi32((int)skipped));
        rising = _mm512_mask_cmpgt_epi32_mask(rising, pb_lane_load(sums + first + 1), pb_lane_load(sums + first));
        pb_lane_store(values + found, _mm512_mask_compress_epi32(some, rising, some));
        found += _mm_popcnt_u32(rising);
    } while ((first += 16) < (size_t)count);
#elif defined(PB_AVX2)
    int first = 0;
    do {
        uint64_t rising = 0;
        PB_UNROLL for (int i = 0; i < block; i += 8) {
            const __m256i sum = _mm256_loadu_si256((const __m256i *)(sums + first + i));
            const __m256i next = _mm256_loadu_si256((const __m256i *)(sums + first + i + 1));
            const __m256i same = _mm256_cmpeq_epi32(pb_lane_load(values + first + i), _mm256_set1_epi32((int)skipped));
            rising |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_andnot_si256(same, _mm256_cmpgt_epi32(next, sum)))) << i;
        }
        rising = _bzhi_u64(rising, count - first < block ? count - first : block);
        PB_UNROLL for (int i = 0; i < block; i += 8) {
            const __m256i some = _mm256_loadu_si256((const __m256i *)(values + first + i));
            _mm256_storeu_si256((__m256i *)(values + found), pb_compress(some, rising >> i & 255));
            found += _mm_popcnt_u32(rising >> i & 255);
        }
    } while ((first += block) < count);
#else
    PB_KEEP_LOOP for (int i = 0; i < count; i++) {
        const uint32_t value = values[found] = values[i];
        found += (sums[i] < sums[i + 1]) & (value != skipped);
    }
#endif
    return (int)found;
}

/* Writes values[i] + base for each i below `count`, 8 or 16, for which `rows` lacks bit[i] in byte[i]. Returns how
   many, but may write `count` in any case. */
PB_INLINE int pb_keep_clear(PbRows rows, const uint8_t *byte, const uint8_t *bit, const uint32_t *values, int count,
                            uint32_t base, uint32_t *kept) {
    size_t found = 0;
#if defined(PB_AVX512) || defined(PB_AVX2)
    __m128i met = _mm_and_si128(_mm_shuffle_epi8(rows, pb_rows_load(byte)), pb_rows_load(bit));
    unsigned clear = (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(met, _mm_setzero_si128()));
    PB_UNROLL for (int i = 0; i < count; i += 8) {
        __m256i some = pb_compress(_mm256_loadu_si256((const __m256i *)(values + i)), clear >> i & 255);
        _mm256_storeu_si256((__m256i *)(kept + found), _mm256_add_epi32(some, _mm256_set1_epi32((int)base)));
        found += _mm_popcnt_u32(clear >> i & 255);
    }
#else
    uint8_t bytes[16];
    pb_rows_store(bytes, rows);
    PB_UNROLL for (int i = 0; i < count; i++) {
        kept[found] = values[i] + base;
        found += !(bytes[byte[i]] & bit[i]);
    }
#endif
    return (int)found;
}

#endif
