/* Counting, selecting and listing the bits of a set, on each instruction set. */
#ifndef PB_BITS_H
#define PB_BITS_H

#include "board/packed.h"
#include "kernel/vector.h"

/* The number of bits in each byte of a word. */
PB_INLINE uint64_t pb_byte_counts(uint64_t bits) {
    bits -= bits >> 1 & 0x55 * PB_EACH_BYTE;
    bits = (bits & 0x33 * PB_EACH_BYTE) + (bits >> 2 & 0x33 * PB_EACH_BYTE);
    return (bits + (bits >> 4)) & 0x0f * PB_EACH_BYTE;
}

#if defined(PB_AVX512) || defined(PB_AVX2)

PB_INLINE int pb_count_word(uint64_t bits) { return (int)_mm_popcnt_u64(bits); }

/* The index of a word's set bit of the given rank, from 0. */
PB_INLINE int pb_select_bit(uint64_t bits, int rank) { return pb_lowest_bit(_pdep_u64(1ULL << rank, bits)); }

#else

#if defined(PB_WASM)
PB_INLINE int pb_count_word(uint64_t bits) { return __builtin_popcountll(bits); }
#else
PB_INLINE int pb_count_word(uint64_t bits) { return (int)(pb_byte_counts(bits) * PB_EACH_BYTE >> 56); }
#endif

/* How many bytes of `sums`, each under 128, are at most `rank`. */
PB_INLINE int pb_bytes_up_to(uint64_t sums, int rank) {
    return (int)(((((uint64_t)rank | 0x80) * PB_EACH_BYTE - sums) >> 7 & PB_EACH_BYTE) * PB_EACH_BYTE >> 56);
}

PB_INLINE int pb_select_bit(uint64_t bits, int rank) {
    uint64_t sums = pb_byte_counts(bits) * PB_EACH_BYTE;
    int skipped = 8 * pb_bytes_up_to(sums, rank);
    uint64_t spread = (bits >> skipped & 0xff) * PB_EACH_BYTE & 0x8040201008040201ULL; /* bit i in byte i */
    uint64_t ones = (spread + 0x7f * PB_EACH_BYTE) >> 7 & PB_EACH_BYTE;
    return skipped + pb_bytes_up_to(ones * PB_EACH_BYTE, rank - (int)(sums << 8 >> skipped & 0xff));
}

#endif

#if defined(PB_AVX512)

#define pb_count_bytes _mm256_popcnt_epi8

PB_INLINE int pb_count(PbVector vector) {
    __m128i counts = _mm512_cvtepi64_epi8(_mm512_popcnt_epi64(vector.lane[0]));
    return _mm_cvtsi128_si32(_mm_sad_epu8(counts, _mm_setzero_si128()));
}

#elif defined(PB_AVX2)

PB_INLINE __m256i pb_count_bytes(__m256i bytes) {
    const __m256i of_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(0x0f);
    const __m256i low = _mm256_and_si256(bytes, nibble), high = _mm256_and_si256(_mm256_srli_epi64(bytes, 4), nibble);
    return _mm256_add_epi8(_mm256_shuffle_epi8(of_nibble, low), _mm256_shuffle_epi8(of_nibble, high));
}

PB_INLINE int pb_count(PbVector vector) {
    const __m256i counts = _mm256_add_epi8(pb_count_bytes(vector.lane[0]), pb_count_bytes(vector.lane[1]));
    __m128i half = _mm_add_epi8(_mm256_castsi256_si128(counts), _mm256_extracti128_si256(counts, 1));
    half = _mm_add_epi8(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(_mm_sad_epu8(half, _mm_setzero_si128()));
}

#elif defined(PB_X86_64)

/* SSE2 has no population count. These are its steps, and two lanes can be added after the first. */
PB_INLINE __m128i pb_nibble_counts(__m128i bits) {
    const __m128i pair = _mm_set1_epi8(0x33), pairs = _mm_sub_epi8(bits, _mm_and_si128(_mm_srli_epi64(bits, 1), _mm_set1_epi8(0x55)));
    return _mm_add_epi8(_mm_and_si128(pairs, pair), _mm_and_si128(_mm_srli_epi64(pairs, 2), pair));
}

PB_INLINE __m128i pb_sum_nibbles(__m128i counts) {
    const __m128i nibble = _mm_set1_epi8(0x0f);
    return _mm_add_epi8(_mm_and_si128(counts, nibble), _mm_and_si128(_mm_srli_epi64(counts, 4), nibble));
}

PB_INLINE int pb_sum_bytes(__m128i counts) {
    return _mm_cvtsi128_si32(_mm_sad_epu8(_mm_add_epi8(counts, _mm_unpackhi_epi64(counts, counts)), _mm_setzero_si128()));
}

PB_INLINE int pb_count(PbVector vector) {
    __m128i counts = _mm_setzero_si128();
    PB_EACH_LANE if (i % 2)
        counts = _mm_add_epi8(counts, pb_sum_nibbles(_mm_add_epi8(pb_nibble_counts(vector.lane[i - 1]), pb_nibble_counts(vector.lane[i]))));
    return pb_sum_bytes(counts);
}

#elif defined(PB_NEON)

PB_INLINE int pb_count(PbVector vector) {
    uint8x16_t counts = vdupq_n_u8(0);
    PB_EACH_LANE counts = vaddq_u8(counts, vcntq_u8(vreinterpretq_u8_u64(vector.lane[i])));
    return vaddlvq_u8(counts);
}

#else

PB_INLINE int pb_count(PbVector vector) {
    uint64_t words[8];
    int count = 0;
    pb_store(words, vector);
    PB_UNROLL for (int w = 0; w < 8; w++) count += pb_count_word(words[w]);
    return count;
}

#endif

/* How many of `count` ascending values are at most `limit`. The first is. It may read on to the end of a block of
   16 or 32, and there is no branch within a block. */
PB_INLINE int pb_count_blocks_up_to(const int32_t *values, int count, int limit, int block) {
#if defined(PB_AVX512)
    int found = 0;
    for (;;) {
        __mmask16 live = (__mmask16)_bzhi_u32(~0u, count < 16 ? count : 16);
        __m512i some = _mm512_maskz_loadu_epi32(live, values);
        found += pb_count_word(_mm512_mask_cmple_epi32_mask(live, some, _mm512_set1_epi32(limit)));
        if ((count -= 16) <= 0) return found;
        values += 16;
    }
#elif defined(PB_X86_64)
    for (int at = 0;; at += block) {
        uint64_t above = (uint64_t)(count - at <= block) << ((count - at) & 63);
        PB_UNROLL for (int first = 0; first < block; first += 16) {
            __m128i some[4];
            PB_UNROLL for (int i = 0; i < 4; i++)
                some[i] = _mm_cmpgt_epi32(_mm_loadu_si128((const __m128i *)(values + at + first) + i), _mm_set1_epi32(limit));
            some[0] = _mm_packs_epi16(_mm_packs_epi32(some[0], some[1]), _mm_packs_epi32(some[2], some[3]));
            above |= (uint64_t)_mm_movemask_epi8(some[0]) << first;
        }
        if (above) return at + pb_lowest_bit(above);
    }
#elif defined(PB_WASM)
    for (int at = 0;; at += block) {
        uint64_t above = (uint64_t)(count - at <= block) << ((count - at) & 63);
        PB_UNROLL for (int first = 0; first < block; first += 16) {
            v128_t some[4];
            PB_UNROLL for (int i = 0; i < 4; i++) some[i] = wasm_i32x4_gt(pb_lane_load(values + at + first + 4 * i), wasm_i32x4_splat(limit));
            some[0] = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(some[0], some[1]), wasm_i16x8_narrow_i32x4(some[2], some[3]));
            above |= (uint64_t)wasm_i8x16_bitmask(some[0]) << first;
        }
        if (above) return at + pb_lowest_bit(above);
    }
#else
    int at = 0;
    for (unsigned span = count; span > 1; span -= span / 2) at += span / 2 & -(values[at + span / 2] <= limit);
    return at + 1;
#endif
}

PB_INLINE int pb_count_up_to(const int32_t *values, int count, int limit) { return pb_count_blocks_up_to(values, count, limit, 16); }

#if defined(PB_AVX512) || defined(PB_AVX2)

/* For each byte, the indexes of its set bits, a byte each. */
#define PB_INDEXES_0(higher) higher, (higher) << 8
#define PB_INDEXES_1(higher) PB_INDEXES_0(higher), PB_INDEXES_0((higher) << 8 | 1)
#define PB_INDEXES_2(higher) PB_INDEXES_1(higher), PB_INDEXES_1((higher) << 8 | 2)
#define PB_INDEXES_3(higher) PB_INDEXES_2(higher), PB_INDEXES_2((higher) << 8 | 3)
#define PB_INDEXES_4(higher) PB_INDEXES_3(higher), PB_INDEXES_3((higher) << 8 | 4)
#define PB_INDEXES_5(higher) PB_INDEXES_4(higher), PB_INDEXES_4((higher) << 8 | 5)
#define PB_INDEXES_6(higher) PB_INDEXES_5(higher), PB_INDEXES_5((higher) << 8 | 6)

/* Moves those of eight numbers that have a bit in `byte` to the front, in their order. */
PB_INLINE __m256i pb_compress(__m256i numbers, size_t byte) {
    static const uint64_t indexes[256] = {PB_INDEXES_6(0ULL), PB_INDEXES_6(7ULL)};
    return _mm256_permutevar8x32_epi32(numbers, _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&indexes[byte])));
}

#endif

/* Writes first[i] + row * stride[i] + column for each set bit i of some words, and returns the end of what it wrote.
   It may read eight words, and write on, but not at `limit` or beyond.
   Rows and strides are small, so a product of the low halves is enough. */
#if defined(PB_AVX512)

PB_INLINE int32_t *pb_list_numbers(const uint64_t *words, int count, const int32_t *first, const int32_t *stride, int row,
                                   int column, int32_t *numbers, const int32_t *limit) {
    for (int w = 0; w < count; w++, first += 64, stride += 64)
        PB_UNROLL for (int i = 0; i < 64; i += 16) {
            __mmask16 some = (__mmask16)(words[w] >> i);
            __m512i all = _mm512_madd_epi16(_mm512_loadu_si512(stride + i), _mm512_set1_epi32(row));
            all = _mm512_add_epi32(_mm512_add_epi32(all, _mm512_set1_epi32(column)), _mm512_loadu_si512(first + i));
            int found = pb_count_word(some);
            _mm512_mask_storeu_epi32(numbers, (__mmask16)_bzhi_u32(~0u, found), _mm512_mask_compress_epi32(all, some, all));
            numbers += found;
        }
    return numbers;
}

#elif defined(PB_AVX2)

/* A bit for each byte of a set that is not zero. One loop over those mispredicts once, where a loop over bits would in
   every word. */
PB_INLINE uint64_t pb_used_bytes(const uint64_t *words) {
    uint64_t empty = 0;
    PB_EACH_LANE empty |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(pb_load(words).lane[i], _mm256_setzero_si256())) << 32 * i;
    return ~empty;
}

/* The numbers of the byte `at`, which holds `bits`, at the front of a vector. */
PB_INLINE __m256i pb_numbers_of_byte(const int32_t *first, const int32_t *stride, int row, int column, size_t at, size_t bits) {
    __m256i offsets = _mm256_add_epi32(_mm256_madd_epi16(pb_lane_load(stride + 8 * at), _mm256_set1_epi32(row)), _mm256_set1_epi32(column));
    return pb_compress(_mm256_add_epi32(offsets, pb_lane_load(first + 8 * at)), bits);
}

PB_INLINE int32_t *pb_list_numbers(const uint64_t *words, int count, const int32_t *first, const int32_t *stride, int row,
                                   int column, int32_t *numbers, const int32_t *limit) {
    for (uint64_t rest = _bzhi_u64(pb_used_bytes(words), 8 * count); rest; rest &= rest - 1) {
        const size_t at = _tzcnt_u64(rest), bits = ((const uint8_t *)words)[at];
        const __m256i all = pb_numbers_of_byte(first, stride, row, column, at, bits);
        if (limit - numbers >= 8) pb_lane_store(numbers, all);
        else _mm256_maskstore_epi32(numbers, _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(limit - numbers)), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)), all);
        numbers += _mm_popcnt_u64(bits);
    }
    return numbers;
}

#else

PB_INLINE int32_t *pb_list_numbers(const uint64_t *words, int count, const int32_t *first, const int32_t *stride, int row,
                                   int column, int32_t *numbers, const int32_t *limit) {
    for (int w = 0; w < count; w++, first += 64, stride += 64)
        for (uint64_t bits = words[w]; bits; bits &= bits - 1)
            *numbers++ = first[pb_lowest_bit(bits)] + row * stride[pb_lowest_bit(bits)] + column;
    return numbers;
}

#endif

/* Writes the spots that are in some rows of squares, from the board's first, but not in others. Returns how many, and
   may write 32 more. */
#if defined(PB_AVX512)

PB_INLINE int pb_list_spots(const uint64_t *rows, const uint64_t *others, int count, uint16_t *spots) {
    static const uint16_t columns[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                         16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    __m512i all = _mm512_add_epi16(pb_lane_load(columns), _mm512_set1_epi16((short)pb_spot(0, 0)));
    size_t found = 0;
    for (int y = 0; y < count; y++, all = _mm512_add_epi16(all, _mm512_set1_epi16(PB_ROW_SPOTS))) {
        const uint32_t some = (uint32_t)((rows[y] & ~others[y]) >> PB_LEFT);
        pb_lane_store(spots + found, _mm512_mask_compress_epi16(all, some, all));
        found += pb_count_word(some);
    }
    return (int)found;
}

#elif defined(PB_AVX2)

PB_INLINE int pb_list_spots(const uint64_t *rows, const uint64_t *others, int count, uint16_t *spots) {
    uint32_t empty = 0;
    for (int y = 0; y < count; y += PB_LANE_WORDS) {
        const __m256i some = _mm256_andnot_si256(pb_lane_load(others + y), pb_lane_load(rows + y));
        empty |= (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(some, _mm256_setzero_si256()))) << y;
    }
    size_t found = 0;
    for (uint32_t rest = _bzhi_u32(~empty, count); rest; rest &= rest - 1) {
        const int y = pb_lowest_bit(rest);
        uint64_t some = rows[y] & ~others[y];
        uint16_t *next = spots + found;
        found += pb_count_word(some);
        do {
            PB_UNROLL for (int i = 0; i < 4; i++, some &= some - 1) *next++ = (uint16_t)pb_offset((int)_tzcnt_u64(some), PB_BELOW + y);
        } while (some);
    }
    return (int)found;
}

#endif

/* The index of the set bit of the given rank among `size` words. It has no branch: the rank is random. */
PB_INLINE int pb_select(const uint64_t *words, int size, int rank) {
    int word = 0, skipped = 0, sum = 0;
    PB_UNROLL for (int w = 0; w < size - 1; w++) {
        int count = pb_count_word(words[w]);
        sum += count;
        word += sum <= rank;
        skipped += count & -(sum <= rank);
    }
    return 64 * word + pb_select_bit(words[word], rank - skipped);
}

#endif
