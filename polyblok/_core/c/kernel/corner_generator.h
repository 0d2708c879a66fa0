/* The generator for anchors that are corners, with the narrow sets of board/corners.h. It gives the moves of
   generator.h in the same order. */
#ifndef PB_CORNER_GENERATOR_H
#define PB_CORNER_GENERATOR_H

#include "kernel/generator.h"
#include "kernel/strips.h"

enum { PB_MOST_CORNERS = 32 * 32 + 32 }; /* every cell of the largest board, and room to go past the last */

/* The moves at a list of corners. Each array has an item for each corner, whether or not anything fits there. */
typedef struct {
    uint64_t set[PB_MOST_CORNERS * PB_CORNER_BITS / 64]; /* pb_corner_words each */
    uint16_t keys[PB_MOST_CORNERS][8];
    PbCorner corner[PB_MOST_CORNERS];
    int32_t before[PB_MOST_CORNERS - 1]; /* the number of moves at earlier corners */
    int32_t count;
} PbCornerMoves;

PB_INLINE void pb_toggle_corner_piece(PbWindow window, const PbCorners *corners, PbCornerHand *hand, int piece) {
    const int words = pb_hand_words(window);
    PB_UNROLL for (int w = 0; w < words; w += 8)
        pb_store(hand->word + w, pb_xor(pb_load(hand->word + w), pb_load(corners->of_piece[piece].word + w)));
}

/* The pieces that `hand` may place now. */
PB_NOINLINE void pb_corner_hand(const PbTables *tables, const PbHand *hand, PbCornerHand *corner_hand) {
    memset(corner_hand, 0, sizeof *corner_hand);
    for (int piece = 0; piece < tables->pieces; piece++)
        if (hand->left[piece] && !pb_restriction(hand, piece)) pb_toggle_corner_piece(tables->window, tables->corners, corner_hand, piece);
}

/* All the rows of a window become keys at once. Earlier anchors count as blocked, as in pb_unblocked. */
PB_INLINE PbRows pb_keys(PbWindow window, const PbReader *reader, const char *taken, const char *edges) {
    PbRows rows = pb_rows_and(pb_rows_load(edges + PB_TO_ANCHORS), pb_rows_load(reader->earlier));
    rows = pb_rows_or(rows, pb_rows_or(pb_rows_load(taken), pb_rows_load(edges)));
    rows = pb_rows_and(pb_rows_low_product(rows, pb_rows_load(reader->raise)), pb_rows_load(reader->cells));
    rows = pb_rows_high_product(rows, pb_rows_load(reader->lower));
    if (window == PB_FIVE_SQUARES) rows = pb_rows_fold(rows);
    return pb_rows_add(rows, pb_rows_load(reader->first));
}

PB_INLINE void pb_look_up(PbWindow window, const uint64_t *entries, const PbCornerHand *hand, const uint16_t *keys, uint64_t *set) {
    const int count = pb_corner_keys(window);
    const uint64_t *sets[8] = {hand->word + keys[PB_HAND_WORD]};
    if (window != PB_FIVE_SQUARES) entries += 8 * (size_t)keys[PB_PAGE_LINE];
    PB_PIN(entries);
    PB_UNROLL for (int key = 0; key < count; key++) sets[1 + key] = entries + keys[key];
    pb_intersect(sets, 1 + count, pb_corner_words(window), set);
}

/* Finds the moves at `*listed` corners and returns how many. It drops from the list those where nothing fits.
   Each stage has its own loop, because one loop would be a chain too long for the processor to overlap. */
PB_INLINE int pb_fill_corners(PbWindow window, const PbCorners *corners, const PbStrips *strips, int color,
                              const PbCornerHand *hand, PbCorner *list, int *listed, PbCornerMoves *moves) {
    const size_t count = moves->count = *listed, words = pb_corner_words(window);
    const char *taken = pb_rows_at(strips, 0), *edges = taken + pb_edges_offset(color);
    const uint64_t *entries = corners->entries;
    size_t kept = 0;
    int total = 0;
    PB_PIN(edges);
    PB_PIN(hand);
    PB_KEEP_LOOP for (size_t i = 0; i < count; i++) {
        const PbCorner corner = moves->corner[i] = list[i];
        const PbReader *reader = pb_reader(corners, corner);
        PB_PIN(reader);
        pb_rows_store(moves->keys[i], pb_keys(window, reader, taken + pb_window_offset(corner), edges + pb_window_offset(corner)));
    }
    PB_KEEP_LOOP for (size_t i = 0; i < count; i++) pb_look_up(window, entries, hand, moves->keys[i], moves->set + i * words);
    PB_KEEP_LOOP for (size_t i = 0; i < count; i++) {
        int found = pb_count_words(moves->set + i * words, (int)words);
        moves->before[i] = total;
        list[kept] = moves->corner[i];
        total += found;
        kept += found != 0;
    }
    *listed = (int)kept;
    return total;
}

/* As with pb_fill_loop, each window has it as a function. */
#define PB_DEFINE_FILL_CORNERS(name, window)                                                                    \
    PB_NOINLINE int name(const PbCorners *corners, const PbStrips *strips, int color, const PbCornerHand *hand, \
                         PbCorner *list, int *listed, PbCornerMoves *moves) {                                   \
        return pb_fill_corners(window, corners, strips, color, hand, list, listed, moves);                      \
    }
PB_DEFINE_FILL_CORNERS(pb_fill_square_corners, PB_FIVE_SQUARES)
PB_DEFINE_FILL_CORNERS(pb_fill_triangle_corners, PB_SIX_TRIANGLES)

/* The code of the move with a given index. */
PB_INLINE int pb_nth_at_corners(PbWindow window, const PbCorners *corners, const PbCornerMoves *moves, int index) {
    size_t at = pb_count_up_to(moves->before, moves->count, index) - 1;
    int bit = pb_select(moves->set + at * pb_corner_words(window), pb_corner_words(window), index - moves->before[at]);
    return corners->code_at[64 * moves->keys[at][PB_HAND_WORD] + bit] + pb_corner_spot(window, corners, moves->corner[at]);
}

#endif
