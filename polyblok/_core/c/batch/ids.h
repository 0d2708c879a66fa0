/* The kernel's list_ids for batches, where it is the largest part of a sparse step. It has no end to stop at. */
#ifndef PB_BATCH_IDS_H
#define PB_BATCH_IDS_H

#include "batch/kernel.h"
#include "kernel/bits.h"

#if defined(PB_AVX2)

/* It looks at each set while it lists the one before. */
PB_FUNCTION void pb_list_spilling(const PbTables *tables, const PbMoves *moves, int32_t *ids) {
    const PbSet *set = moves->set, *last = set + moves->sets - 1;
    int32_t *end = ids;
    uint64_t next = pb_used_bytes(set->word);
    for (const uint16_t *site = moves->site; set <= last; set++, site++) {
        const int bit = pb_make_set_bit((int)pb_site_page(*site), 0);
        const int32_t *first = tables->number_at + bit, *stride = tables->stride_at + bit;
        const int row = pb_row(*site), column = pb_column(*site);
        uint64_t rest = next;
        next = pb_used_bytes(set[set < last].word);
        PB_PIN(first);
        PB_PIN(stride);
        for (; rest; rest &= rest - 1) {
            const size_t at = _tzcnt_u64(rest), bits = ((const uint8_t *)set)[at];
            pb_lane_store(end, pb_numbers_of_byte(first, stride, row, column, at, bits));
            end += _mm_popcnt_u64(bits);
        }
    }
    if (!tables->gapless)
        for (; ids < end; ids++) *ids = tables->id_of[*ids];
}

#elif defined(PB_AVX512)

/* Most of a set's parts of 16 bits are empty. The others are collected from several sets, so that one loop with no
   other branch lists them. */
PB_FUNCTION void pb_list_spilling(const PbTables *tables, const PbMoves *moves, int32_t *ids) {
    enum { SETS = 64, PARTS = PB_SET_BITS / 16 };
    const __m512i first_bits = _mm512_slli_epi32(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), 4 + 16);
    struct { uint16_t bits, first_bit; } parts[(SETS + 1) * PARTS];
    int32_t anchors[(SETS + 1) * PARTS], *end = ids;
    for (int k = 0; k < moves->sets;) {
        size_t count = 0;
        for (const int stop = moves->sets - k < SETS ? moves->sets : k + SETS; k < stop; k++) {
            const int site = moves->site[k];
            const __m512i anchor = _mm512_set1_epi32(pb_row(site) | pb_column(site) << 16);
            PB_UNROLL for (int half = 0; half < 2; half++) {
                const __m512i bits = _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)moves->set[k].word + half));
                const __m512i start = _mm512_set1_epi32(pb_make_set_bit((int)pb_site_page(site), half * PB_SET_BITS / 2) << 16);
                const __m512i all = pb_lane_or(bits, pb_lane_or(start, first_bits));
                const __mmask16 used = _mm512_test_epi32_mask(bits, bits);
                pb_lane_store(parts + count, _mm512_mask_compress_epi32(all, used, all));
                pb_lane_store(anchors + count, anchor);
                count += pb_count_word(used);
            }
        }
        for (size_t i = 0; i < count; i++) {
            const size_t bit = parts[i].first_bit;
            const __m512i steps = pb_lane_or(pb_lane_load(tables->stride_at + bit), _mm512_set1_epi32(1 << 16));
            const __m512i all = _mm512_add_epi32(_mm512_madd_epi16(steps, _mm512_set1_epi32(anchors[i])), pb_lane_load(tables->number_at + bit));
            pb_lane_store(end, _mm512_mask_compress_epi32(all, parts[i].bits, all));
            end += pb_count_word(parts[i].bits);
        }
    }
    if (!tables->gapless)
        for (; ids < end; ids++) *ids = tables->id_of[*ids];
}

#else
#define pb_list_spilling NULL
#endif

#endif
