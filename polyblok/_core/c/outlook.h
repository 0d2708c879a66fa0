/* Where one color can still go: the cells open to it, and its corners by how many placements cover them. */
#ifndef PB_OUTLOOK_H
#define PB_OUTLOOK_H

#include "generator.h"

enum { PB_GRADES = 4 };

#if defined(__GNUC__) && !defined(__clang__)
#define PB_INDEPENDENT _Pragma("GCC ivdep")
#else
#define PB_INDEPENDENT
#endif

/* Visits the board's rows and enough empty ones to fill whole vectors. No row may read what another writes. */
#define PB_EACH_ROW(tables)                                                                                   \
    for (size_t top = PB_BELOW + ((size_t)(tables)->height + 7) / 8 * 8, once = 1; once; once = 0) \
        PB_INDEPENDENT for (size_t row = PB_BELOW; row < top; row++)

/* It must start out zeroed: only the rows of PB_EACH_ROW are ever written. */
typedef struct {
    uint64_t open[PB_ROWS];               /* none if the color has no move */
    uint64_t corners[PB_GRADES][PB_ROWS]; /* anchors that at least 1, 4, 16 and 64 placements cover */
    PbFrontier bare;                      /* without anchors, so that a placement counts at each that it covers */
    PbSet fitting[PB_PAGES];              /* the bits that fit at some anchor */
    int corner_count, room;               /* room: the sum of the corners' grades, from 0 to 3 each */
    int padding[14];
} PbOutlook;

/* An anchor where nothing fits gets blocked in the frontier, which changes no move and spares the next look. */
PB_INLINE void pb_outlook(PbWindow window, const PbTables *tables, PbFrontier *frontier, const PbHand *hand,
                          PbOutlook *outlook) {
    uint16_t slots[PB_SLOTS];
    int count = pb_list_slots(window, tables, frontier, slots), corners = 0, room = 0;
    int pages = window == PB_SIX_SQUARES ? tables->pages : 1;
    memcpy(outlook->bare.blocked, frontier->blocked, sizeof frontier->blocked);
    memset(outlook->fitting, 0, pb_pages(window, tables) * sizeof(PbSet));
    memset(outlook->corners, 0, sizeof outlook->corners);
    for (int i = 0; i < count; i += pages) {
        int placements = 0, row = pb_row(slots[i]), column = pb_column(slots[i]);
        for (int k = i; k < i + pages; k++) {
            PbVector fits = pb_fits(window, tables, &outlook->bare, hand->fits, slots[k]);
            uint64_t *fitting = outlook->fitting[window == PB_FIVE_SQUARES ? 0 : slots[k] >> 12].word;
            pb_store(fitting, pb_or(pb_load(fitting), fits));
            placements += pb_count(fits);
        }
        frontier->blocked[row] |= (uint64_t)!placements << column;
        PB_UNROLL for (int grade = 0; grade < PB_GRADES; grade++)
            outlook->corners[grade][row] |= (uint64_t)(placements >= 1 << 2 * grade) << column;
        corners += placements > 0;
        room += (placements >= 4) + (placements >= 16) + (placements >= 64);
    }
    outlook->corner_count = corners;
    outlook->room = room;
    uint64_t alive = corners ? ~0ULL : 0;
    PB_EACH_ROW(tables) outlook->open[row] = ~(frontier->blocked[row] | tables->outside[row]) & alive;
}

/* `from` and the open cells one step from it: across an edge, or with `by_points` across any contact. */
PB_INLINE void pb_spread(PbWindow window, const PbTables *tables, const uint64_t *from, const uint64_t *open,
                         int by_points, uint64_t *to) {
    PB_EACH_ROW(tables) {
        PbContact contact = pb_contact(window, from[row - 1], from[row], from[row + 1], tables->upward[row]);
        to[row] = from[row] | ((by_points ? contact.touch : contact.edge) & open[row]);
    }
}

/* The colors, a bit each, that score for another side than `side`. */
PB_INLINE int pb_rivals(const PbRules *rules, int side) {
    int scored = 0;
    for (int seat = 0; seat < rules->seats; seat++) scored |= rules->side[seat];
    return scored & ~side;
}

#endif
