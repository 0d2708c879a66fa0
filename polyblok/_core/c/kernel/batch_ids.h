/* The kernel's list_ids for AVX2, where it is the largest part of a sparse step. It takes a quarter less time, because it
   has no end to stop at, and because it looks at each set while it lists the one before. */
#ifndef PB_BATCH_IDS_H
#define PB_BATCH_IDS_H

#include "kernel/batch_kernel.h"
#include "kernel/bits.h"

#ifdef PB_AVX2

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

#else
#define pb_list_spilling NULL
#endif

#endif
