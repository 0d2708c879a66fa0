/* A zone is a set of cells, with as many rows folded into each word as fit: 14 by 14 takes four words, and 20 by 20 eight.

   With `words` words, row y is in word y % words, from bit y / words * stride on. So the rows below and above those
   of a word are in its two neighbors, as in a bitboard, once pb_wrap has filled a word at each end. */
#ifndef PB_ZONES_H
#define PB_ZONES_H

#include "analysis/measures.h"
#include "analysis/mobility.h"

enum { PB_FIRST_WORD = 4 };

typedef struct { uint64_t word[PB_FIRST_WORD + 32 + 4]; } PbZone;

typedef struct {
    PbZone upward; /* as in PbTables */
    PbWindow window;
    int words;  /* a multiple of four */
    int stride; /* a row's cells, and a gap that no contact crosses */
    int height;
} PbFolding;

#define PB_EACH_WORD(folding)                                                                           \
    for (size_t first = PB_FIRST_WORD, end = first + (size_t)(folding)->words; first < end; first += 4) \
        PB_VECTORIZE for (size_t i = first; i != first + 4; i++)

/* For loops that count bits, which only some processors can do in vectors. */
#define PB_EACH_WORD_IN_TURN(folding) \
    PB_KEEP_LOOP for (size_t i = PB_FIRST_WORD, end = i + (size_t)(folding)->words; i < end; i++)

PB_INLINE void pb_wrap(const PbFolding *folding, PbZone *zone) {
    zone->word[PB_FIRST_WORD - 1] = zone->word[PB_FIRST_WORD + folding->words - 1] << folding->stride;
    zone->word[PB_FIRST_WORD + folding->words] = zone->word[PB_FIRST_WORD] >> folding->stride;
}

/* The bitboard must have nothing outside the board's rectangle. */
PB_NOINLINE void pb_fold(const PbFolding *folding, const uint64_t *rows, PbZone *restrict zone) {
    rows += PB_BELOW - PB_FIRST_WORD;
    PB_EACH_WORD(folding) zone->word[i] = rows[i] >> PB_LEFT;
    for (int y = folding->words, shift = folding->stride; y < folding->height; y += folding->words, shift += folding->stride)
        PB_EACH_WORD(folding) zone->word[i] |= rows[y + i] >> PB_LEFT << shift;
    pb_wrap(folding, zone);
}

PB_INLINE void pb_choose_folding(const PbTables *tables, PbFolding *folding) {
    uint64_t upward[PB_ROWS];
    folding->window = tables->window, folding->height = tables->height;
    folding->stride = tables->width + (tables->window == PB_SIX_TRIANGLES ? 2 : 1);
    int rows_in_four_words = 4 * (64 / folding->stride);
    folding->words = 4 * ((tables->height + rows_in_four_words - 1) / rows_in_four_words);
    for (int row = 0; row < PB_ROWS; row++) upward[row] = tables->upward[row] & ((1ULL << tables->width) - 1) << PB_LEFT;
    pb_fold(folding, upward, &folding->upward);
}

PB_INLINE void pb_widen_on(PbWindow window, const PbFolding *folding, const PbZone *from, const PbZone *open, int by_points,
                           PbZone *restrict to) {
    const uint64_t touch_counts = by_points ? ~0ULL : 0;
    PB_EACH_WORD(folding) {
        PbContact contact = pb_contact(window, from->word[i - 1], from->word[i], from->word[i + 1], folding->upward.word[i]);
        to->word[i] = from->word[i] | ((contact.edge | (contact.touch & touch_counts)) & open->word[i]);
    }
}

/* `from` and the open cells one step from it: across an edge, or with `by_points` across any contact. */
PB_NOINLINE void pb_widen(const PbFolding *folding, const PbZone *from, const PbZone *open, int by_points, PbZone *restrict to) {
    if (folding->window == PB_SIX_TRIANGLES) pb_widen_on(PB_SIX_TRIANGLES, folding, from, open, by_points, to);
    else pb_widen_on(PB_FIVE_SQUARES, folding, from, open, by_points, to);
    pb_wrap(folding, to);
}

PB_INLINE void pb_subtract(const PbFolding *folding, const PbZone *zone, const PbZone *less, PbZone *restrict rest) {
    PB_EACH_WORD(folding) rest->word[i] = zone->word[i] & ~less->word[i];
    pb_wrap(folding, rest);
}

PB_NOINLINE int pb_count_common(const PbFolding *folding, const PbZone *one, const PbZone *other) {
    int count = 0;
    PB_EACH_WORD_IN_TURN(folding) count += pb_count_word(one->word[i] & other->word[i]);
    return count;
}

/* The same for each of PB_ZONES others. */
PB_NOINLINE void pb_count_each_common(const PbFolding *folding, const PbZone *one, const PbZone *others, int32_t *counts) {
    int sums[PB_ZONES] = {0};
    PB_EACH_WORD_IN_TURN(folding)
        PB_UNROLL for (int k = 0; k < PB_ZONES; k++) sums[k] += pb_count_word(one->word[i] & others[k].word[i]);
    PB_UNROLL for (int k = 0; k < PB_ZONES; k++) counts[k] = sums[k];
}

PB_INLINE void pb_measure_outline_on(PbWindow window, const PbFolding *folding, const PbZone *zone, int32_t *outline) {
    const int triangles = window == PB_SIX_TRIANGLES;
    int cells = 0, joints = 0, blocks = 0, pinches = 0, joined = 0, tips = 0, inner = 0;
    PB_EACH_WORD_IN_TURN(folding) {
        const uint64_t here = zone->word[i], next = zone->word[i + 1], upward = folding->upward.word[i];
        /* The cells that have a neighbor in the zone on that side. */
        const uint64_t left = here & here << 1, right = here & here >> 1;
        const uint64_t below = here & zone->word[i - 1] & (triangles ? upward : ~0ULL);
        const uint64_t above = here & next & (triangles ? ~upward : ~0ULL);
        const uint64_t one = left | right | below | above;
        const uint64_t two = (left & right) | (below & above) | ((left | right) & (below | above));
        cells += pb_count_word(here);
        joints += pb_count_word(right) + pb_count_word(above);
        blocks += pb_count_word(triangles ? above & above >> 2 & (here & next) >> 1 : above & above >> 1);
        if (!triangles) pinches += pb_count_word((here ^ here >> 1) & (next ^ next >> 1) & (here ^ next));
        joined += pb_count_word(one);
        tips += pb_count_word(one & ~two);
        inner += pb_count_word((left & right & (below | above)) | (below & above & (left | right)));
    }
    outline[PB_OUTLINE_cells] = cells;
    outline[PB_OUTLINE_border] = (triangles ? 3 : 4) * cells - 2 * joints;
    outline[PB_OUTLINE_parts] = cells - joints + blocks > 0 ? cells - joints + blocks : 0; /* Euler's formula */
    outline[PB_OUTLINE_pinches] = pinches;
    outline[PB_OUTLINE_lone] = cells - joined;
    outline[PB_OUTLINE_tips] = tips;
    outline[PB_OUTLINE_inner] = inner;
}

/* Writes PB_OUTLINE numbers. */
PB_NOINLINE void pb_measure_outline(const PbFolding *folding, const PbZone *zone, int32_t *outline) {
    if (folding->window == PB_SIX_TRIANGLES) pb_measure_outline_on(PB_SIX_TRIANGLES, folding, zone, outline);
    else pb_measure_outline_on(PB_FIVE_SQUARES, folding, zone, outline);
}

#endif
