/* A position as planes of bytes, from one color's side. polyblok/batch/planes.py names them in the same order. */
#ifndef PB_PLANES_H
#define PB_PLANES_H

#include "board/position.h"
#include "kernel/vector.h"

enum {
    PB_MAX_AREA = 1024,
    PB_MAX_PLANES = 4 * PB_COLORS + 1 + PB_PIECES,
    PB_PLANE_SPILL = 64 /* the most that is written for a row */
};

/* Whether the mover's own color does not tell whose points count for it. */
PB_INLINE int pb_shows_side(const PbRules *rules) {
    for (int color = 0; color < rules->colors; color++)
        if (rules->seat_of[color] == PB_NOBODY || rules->side[rules->seat_of[color]] != 1 << color) return 1;
    return 0;
}

PB_INLINE int pb_plane_count(const PbRules *rules) {
    return rules->colors * (2 + pb_shows_side(rules) + (rules->passing != 0)) + 1 + rules->tables->pieces;
}

/* Each row spills into the next, and the last into whatever follows the plane. */
PB_INLINE void pb_spread_rows(const uint64_t *board, int width, int height, int bytes, uint8_t *plane) {
    for (int y = 0; y < height; y++, plane += width) pb_store_bits(plane, board[PB_BELOW + y] >> PB_LEFT, bytes);
}

/* The cases give the compiler a constant to unroll by, for the widths of the published boards. */
PB_NOINLINE void pb_spread_board(const uint64_t *board, int width, int height, uint8_t *plane) {
    switch ((width + 7) / 8) {
    case 2: pb_spread_rows(board, width, height, 2, plane); break;
    case 3: pb_spread_rows(board, width, height, 3, plane); break;
    default: pb_spread_rows(board, width, height, 5, plane);
    }
}

/* The free cells at which a color's next piece may touch its own, or start. */
PB_INLINE void pb_open_corners(const PbRules *rules, const PbPosition *position, int color, uint64_t *corners) {
    const PbTables *tables = rules->tables;
    const uint64_t *own = position->own[color];
    const PbWindow window = tables->window;
    const int top = PB_BELOW + tables->height;
    if (!position->hand[color].pieces_placed) {
        for (int row = PB_BELOW; row < top; row++) corners[row] = rules->starts[color][row] & ~position->taken[row];
        return;
    }
    for (int row = PB_BELOW; row < top; row++) {
        PbContact contact = pb_contact(window, own[row - 1], own[row], own[row + 1], tables->upward[row]);
        corners[row] = contact.touch & ~contact.edge & ~position->taken[row];
    }
}

/* Writes pb_plane_count planes, and up to PB_PLANE_SPILL bytes after them.
   The colors come in the order of play from `viewer`, for whom `seat` decides. */
PB_NOINLINE void pb_write_planes(const PbRules *rules, const PbPosition *position, int viewer, int seat, uint8_t *planes) {
    const int width = rules->tables->width, height = rules->tables->height, colors = rules->colors;
    const size_t area = (size_t)width * height;
    uint64_t rows[PB_ROWS];
    for (int k = 0; k < colors; k++, planes += area) pb_spread_board(position->own[(viewer + k) % colors], width, height, planes);
    for (int k = 0; k < colors; k++, planes += area) {
        pb_open_corners(rules, position, (viewer + k) % colors, rows);
        pb_spread_board(rows, width, height, planes);
    }
    for (int row = PB_BELOW; row < PB_BELOW + height; row++) rows[row] = ~position->taken[row];
    pb_spread_board(rows, width, height, planes);
    planes += area;

    for (int piece = 0; piece < rules->tables->pieces; piece++, planes += area)
        memset(planes, position->hand[viewer].left[piece], area);
    if (pb_shows_side(rules))
        for (int k = 0; k < colors; k++, planes += area) memset(planes, rules->side[seat] >> (viewer + k) % colors & 1, area);
    if (rules->passing)
        for (int k = 0; k < colors; k++, planes += area) memset(planes, position->passed >> (viewer + k) % colors & 1, area);
}

/* Writes the copies of each piece in each hand, in the order of play from `viewer`. */
static inline void pb_write_hands(const PbRules *rules, const PbPosition *position, int viewer, uint8_t *hands) {
    const size_t pieces = rules->tables->pieces;
    for (int k = 0; k < rules->colors; k++) memcpy(hands + k * pieces, position->hand[(viewer + k) % rules->colors].left, pieces);
}

#endif
