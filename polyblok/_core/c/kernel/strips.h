/* A game's bitboards as strips (see board/corners.h), and putting a piece on them. */
#ifndef PB_STRIPS_H
#define PB_STRIPS_H

#include "board/corners.h"
#include "kernel/rows.h"

/* A stamp shows in so many strips on either side of the one where it starts. */
enum { PB_MOST_SPILL = 3 };
PB_INLINE int pb_spill(PbWindow window) { return window == PB_FIVE_SQUARES ? 1 : PB_MOST_SPILL; }

/* Stamps spill into the strips beyond the board's, which no window reads. Squares need less room than this. */
typedef struct { uint16_t rows[PB_MOST_SPILL + PB_STRIPS + PB_MOST_SPILL][PB_STRIP_BOARDS][PB_TRIANGLE_ROWS]; } PbStrips;

/* The rows at an offset in bytes from the first strip on the board. Its type lets it reach any strip. */
PB_INLINE char *pb_rows_at(const PbStrips *strips, size_t offset) { return (char *)strips + PB_MOST_SPILL * sizeof strips->rows[0] + offset; }

/* Fills one bitboard of every strip on the board. NULL is an empty bitboard. */
PB_NOINLINE void pb_cut_strips(const PbTables *tables, const uint64_t *board, PbStrips *strips, size_t offset) {
    for (int strip = 0; strip < tables->corners->strips; strip++) {
        uint16_t *rows = (uint16_t *)pb_rows_at(strips, offset + strip * pb_strip_bytes(tables->window));
        const unsigned column = strip * pb_phases(tables->window);
        memset(rows, 0, pb_board_bytes(tables->window));
        if (!board) continue;
        for (int row = 0, top = (2 * PB_BELOW + tables->height + 15) / 16 * 16; row < top; row++) rows[row] = (uint16_t)(board[row] >> column);
    }
}

/* `rows` is in the strip where the stamp starts. */
PB_INLINE void pb_stamp_strips(PbWindow window, char *rows, const uint16_t *stamp, unsigned phase) {
    const int step = (int)pb_phases(window), spill = pb_spill(window);
    PbRows here = pb_rows_left(pb_rows_load(stamp), phase);
    PB_UNROLL for (int strip = -spill; strip <= spill; strip++) {
        char *to = rows + strip * pb_strip_bytes(window);
        PbRows part = strip < 0 ? pb_rows_left(here, -strip * step) : pb_rows_right(here, strip * step);
        pb_rows_store(to, pb_rows_or(pb_rows_load(to), part));
    }
}

/* Puts a piece on the strips, and writes the corners that are new to its color. Returns how many. */
PB_INLINE int pb_place_on_strips(PbWindow window, const PbCorners *corners, PbStrips *strips, int color, int code, PbCorner *list) {
    const PbNarrowShape *shape = &corners->shapes[pb_code_shape(code)];
    const size_t offset = pb_strip_offset(window, code);
    const unsigned phase = pb_phase(window, code);
    char *taken = pb_rows_at(strips, offset), *edges = taken + pb_edges_offset(window, color), *anchors = taken + pb_anchors_offset(window, color);
    PbRows known = pb_rows_or(pb_rows_load(taken), pb_rows_or(pb_rows_load(edges), pb_rows_load(anchors)));
    known = pb_rows_or(pb_rows_right(known, phase), pb_rows_load(shape->cells)); /* a shape's unused corners repeat a cell */
    pb_stamp_strips(window, taken, shape->cells, phase);
    pb_stamp_strips(window, edges, shape->edges, phase);
    pb_stamp_strips(window, anchors, shape->corners, phase);
    return pb_keep_clear(known, shape->byte, shape->bit, pb_shape_corners(window, corners, pb_code_shape(code), phase),
                         pb_most_corners(window), (PbCorner)offset, list);
}

/* Copies the rows that pb_place_on_strips changed. */
PB_INLINE void pb_restore_strips(PbWindow window, PbStrips *strips, const PbStrips *before, int color, int code) {
    const int boards[] = {0, pb_edges_offset(window, color), pb_anchors_offset(window, color)};
    const int spill = pb_spill(window);
    PB_UNROLL for (int board = 0; board < 3; board++) {
        const size_t offset = pb_strip_offset(window, code) + boards[board];
        PB_UNROLL for (int strip = -spill; strip <= spill; strip++)
            pb_rows_store(pb_rows_at(strips, offset) + strip * pb_strip_bytes(window),
                          pb_rows_load(pb_rows_at(before, offset) + strip * pb_strip_bytes(window)));
    }
}

#endif
