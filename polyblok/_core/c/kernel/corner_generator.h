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
    int32_t before[PB_MOST_CORNERS - 1]; /* the number of moves at earlier corners, and after the last their total */
    int32_t count;
} PbCornerMoves;

PB_INLINE void pb_toggle_corner_piece(PbWindow window, const PbCorners *corners, PbCornerSet *hand, int piece) {
    for (int w = 0; w < pb_corner_words(window); w += 2)
        pb_rows_store(hand->word + w, pb_rows_xor(pb_rows_load(hand->word + w), pb_rows_load(corners->of_piece[piece].word + w)));
}

/* The pieces that `hand` may place now, if it has placed one before. */
PB_NOINLINE void pb_corner_hand(const PbTables *tables, const PbHand *hand, PbCornerSet *corner_hand) {
    memset(corner_hand, 0, sizeof *corner_hand);
    for (int piece = 0; piece < tables->pieces; piece++)
        if (hand->left[piece] && !pb_is_stopped(hand)) pb_toggle_corner_piece(tables->window, tables->corners, corner_hand, piece);
}

/* All the rows of a window become keys at once. Earlier anchors count as blocked, as in pb_unblocked. */
PB_INLINE PbRows pb_keys(PbWindow window, const PbReader *reader, const char *taken, const char *edges, const char *anchors) {
#if defined(PB_AVX512)
    enum { A = 0xf0, B = 0xcc, C = 0xaa }; /* the operands, in a truth table */
    const __m512i four = pb_lane_load(reader);
    const PbRows cells = _mm512_castsi512_si128(four), earlier = _mm512_extracti32x4_epi32(four, 1);
    const PbRows first = _mm512_extracti32x4_epi32(four, 2), rotation = _mm512_extracti32x4_epi32(four, 3);
    PbRows rows = _mm_ternarylogic_epi32(pb_rows_load(taken), pb_rows_load(edges), cells, (A | B) & C);
    rows = _mm_ternarylogic_epi32(rows, pb_rows_load(anchors), earlier, A | (B & C));
    rows = _mm_shrdv_epi16(rows, rows, rotation);
#else
    PbRows cells, earlier, first = pb_rows_load(reader->first), raise, lower;
    pb_rows_load_two(reader->cells, &cells, &earlier);
    pb_rows_load_two(reader->raise, &raise, &lower);
    PbRows rows = pb_rows_and(pb_rows_or(pb_rows_load(taken), pb_rows_load(edges)), cells);
    rows = pb_rows_or(rows, pb_rows_and(pb_rows_load(anchors), earlier));
    rows = pb_rows_high_product(pb_rows_low_product(rows, raise), lower);
#endif
    if (window == PB_FIVE_SQUARES) rows = pb_rows_fold(rows);
    return pb_rows_add(rows, first);
}

/* Loads limit the lookups, so two keys share one. */
PB_INLINE size_t pb_key_at(const uint16_t *keys, int key) {
    const union { uint16_t half[2]; uint32_t whole; } shifts = {{0, 16}};
    uint32_t pair;
    memcpy(&pair, keys + key / 2 * 2, sizeof pair);
    PB_PIN(pair);
    size_t found = (uint16_t)(pair >> (uint16_t)(shifts.whole >> key % 2 * 16)); /* in either byte order */
    PB_PIN(found);
    return found;
}

PB_INLINE void pb_look_up(PbWindow window, const uint64_t *entries, const PbCornerSet *hand, const uint16_t *keys, uint64_t *set) {
    const int count = pb_corner_keys(window);
    const uint64_t *sets[8] = {hand->word};
    PB_UNROLL for (int key = 0; key < count; key++) sets[1 + key] = entries + key * pb_part_words(window) + pb_key_at(keys, key);
    pb_intersect(sets, 1 + count, pb_corner_words(window), set);
}

/* AVX-512 counts a set of triangles in the register where it was found, so those two stages can share a loop. */
PB_INLINE int pb_counts_in_vectors(PbWindow window) {
#if defined(PB_AVX512)
    return window == PB_SIX_TRIANGLES;
#else
    return 0;
#endif
}

/* Finds the moves at `count` corners and returns how many. Each stage has its own loop, because one loop would be a
   chain too long for the processor to overlap. */
PB_INLINE int pb_fill_corners(PbWindow window, const PbCorners *corners, const PbStrips *strips, int color,
                              const PbCornerSet *hand, const PbCorner *list, size_t count, PbCornerMoves *moves) {
    const size_t words = pb_corner_words(window);
    const char *taken = pb_rows_at(strips, 0), *edges = taken + pb_edges_offset(window, color);
    const char *anchors = taken + pb_anchors_offset(window, color);
    const uint64_t *entries = corners->entries;
    const PbCornerSet in_hand = *hand;
    int total = 0;
    PB_PIN(edges);
    PB_PIN(anchors);
    PB_KEEP_LOOP for (size_t i = 0; i < count; i++) {
        const PbCorner corner = list[i];
        const PbReader *reader = pb_reader(corners, corner);
        const size_t offset = pb_window_offset(corner);
        PB_PIN(reader);
        pb_rows_store(moves->keys[i], pb_keys(window, reader, taken + offset, edges + offset, anchors + offset));
    }
    if (!pb_counts_in_vectors(window)) {
        PB_KEEP_LOOP for (size_t i = 0; i < count; i++) pb_look_up(window, entries, &in_hand, moves->keys[i], moves->set + i * words);
    }
    PB_KEEP_LOOP for (size_t i = 0; i < count; i++) {
        moves->before[i] = total;
        if (pb_counts_in_vectors(window)) pb_look_up(window, entries, &in_hand, moves->keys[i], moves->set + i * words);
        total += pb_count_words(moves->set + i * words, (int)words);
    }
    moves->count = (int32_t)count;
    return moves->before[count] = total;
}

/* As with pb_fill_loop, each window has it as a function. */
#define PB_DEFINE_FILL_CORNERS(name, window)                                                                    \
    PB_NOINLINE int name(const PbCorners *corners, const PbStrips *strips, int color, const PbCornerSet *hand,  \
                         const PbCorner *list, int count, PbCornerMoves *moves) {                               \
        return pb_fill_corners(window, corners, strips, color, hand, list, count, moves);                       \
    }
PB_DEFINE_FILL_CORNERS(pb_fill_square_corners, PB_FIVE_SQUARES)
PB_DEFINE_FILL_CORNERS(pb_fill_triangle_corners, PB_SIX_TRIANGLES)

/* So many corners are searched and sifted without a branch. Most lists are no longer. */
PB_INLINE int pb_corner_block(PbWindow window) { return window == PB_SIX_TRIANGLES ? 32 : 16; }

/* The code of the move with a given index. Writes the corner that has it. */
PB_INLINE int pb_nth_at_corners(PbWindow window, const PbCorners *corners, const PbCorner *list, const PbCornerMoves *moves,
                                int index, PbCorner *corner) {
    const size_t at = pb_count_blocks_up_to(moves->before, moves->count, index, pb_corner_block(window)) - 1;
    int bit = pb_select(moves->set + at * pb_corner_words(window), pb_corner_words(window), index - moves->before[at]);
    *corner = list[at];
    return corners->code_at[pb_reader(corners, *corner)->page][bit] + pb_corner_spot(window, corners, *corner);
}

/* Writes the codes of all the moves, and may write eight more. */
PB_INLINE void pb_list_at_corners(PbWindow window, const PbCorners *corners, const PbCorner *list, const PbCornerMoves *moves, int32_t *codes) {
    const int words = pb_corner_words(window);
    const int32_t *limit = codes + moves->before[moves->count] + 8;
    PB_KEEP_LOOP for (int i = 0; i < moves->count; i++) {
        const int32_t *code_at = corners->code_at[pb_reader(corners, list[i])->page];
        pb_list_numbers(moves->set + i * words, words, code_at, code_at, 0, pb_corner_spot(window, corners, list[i]), codes + moves->before[i], limit);
    }
}

/* Keeps in their list the corners where something fits, but for `covered`, which may be PB_NO_CORNER. Returns how many. */
PB_INLINE int pb_keep_corners(PbWindow window, const PbCornerMoves *moves, PbCorner covered, PbCorner *list) {
    return pb_keep_rising(moves->before, list, moves->count, covered, pb_corner_block(window));
}

#endif
