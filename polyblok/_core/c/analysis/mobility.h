/* Where one color can still go: the cells open to it, and its corners by how many placements cover them. */
#ifndef PB_MOBILITY_H
#define PB_MOBILITY_H

#include "kernel/generator.h"

enum { PB_GRADES = 4 };

/* Left as a loop of eight steps, it is vectorized with no code for a remainder. */
#if defined(__GNUC__) && !defined(__clang__)
#define PB_VECTORIZE _Pragma("GCC ivdep") PB_KEEP_LOOP
#else
#define PB_VECTORIZE
#endif

/* Visits the board's rows and enough empty ones to fill whole vectors. No row may read what another writes. */
#define PB_EACH_ROW(tables)                                                                       \
    for (size_t first = PB_BELOW, top = first + (size_t)(tables)->height; first < top; first += 8) \
        PB_VECTORIZE for (size_t row = first; row != first + 8; row++)

/* It must start out zeroed: only the rows of PB_EACH_ROW are ever written. */
typedef struct {
    uint64_t open[PB_ROWS];               /* none if the color has no move */
    uint64_t corners[PB_GRADES][PB_ROWS]; /* anchors that at least 1, 4, 16 and 64 placements cover */
    PbFrontier anchorless;                      /* without anchors, so that a placement counts at each that it covers */
    PbSet fitting[PB_PAGES];              /* the bits that fit at some anchor */
    int corner_count, room;               /* room: the sum of the corners' grades, from 0 to 3 each */
    int padding[14];
} PbMobility;

/* The cells that a placement covers from at least one anchor, and from at least two. */
typedef struct { uint64_t once[PB_ROWS], twice[PB_ROWS]; } PbCover;

/* Adds one anchor's cells, given the placements of each of its sites. */
PB_INLINE void pb_cover(PbWindow window, const PbTables *tables, const uint16_t *sites, const PbVector *fits, int pages,
                        PbCover *cover) {
    int row = pb_row(*sites), column = pb_column(*sites);
    PB_UNROLL for (int dy = -pb_rise(window); dy <= pb_rise(window); dy++) {
        uint64_t cells = 0;
        PB_KEEP_LOOP for (int k = 0; k < pages; k++) {
            size_t page = pb_page(window, sites[k]);
            const PbSet *entries = tables->unblocked + page * pb_page_entries(window) + pb_first_entry(window, dy);
            PB_UNROLL for (int x = 0; x <= 2 * pb_reach(window, dy); x++)
                cells |= (uint64_t)pb_any(pb_without(fits[k], pb_load(entries[1 << x].word))) << x;
        }
        cells <<= column - pb_reach(window, dy);
        cover->twice[row + dy] |= cover->once[row + dy] & cells;
        cover->once[row + dy] |= cells;
    }
}

/* An anchor where nothing fits gets blocked in the frontier, which changes no move and saves checking it again.
   `cover` may be NULL, which saves most of the time. */
PB_INLINE void pb_mobility_in(PbWindow window, const PbTables *tables, PbFrontier *frontier, const PbHand *hand,
                              PbMobility *mobility, PbCover *cover) {
    uint16_t sites[PB_SITES];
    int count = pb_list_sites(window, tables, frontier, sites), corners = 0, room = 0;
    int pages = window == PB_SIX_SQUARES ? tables->pages : 1;
    memcpy(mobility->anchorless.blocked, frontier->blocked, sizeof frontier->blocked);
    memset(mobility->fitting, 0, pb_pages(window, tables) * sizeof(PbSet));
    memset(mobility->corners, 0, sizeof mobility->corners);
    if (cover) memset(cover, 0, sizeof *cover);
    for (int i = 0; i < count; i += pages) {
        PbVector fits[PB_PAGES];
        int placements = 0, row = pb_row(sites[i]), column = pb_column(sites[i]);
        PB_KEEP_LOOP for (int k = 0; k < pages; k++) {
            fits[k] = pb_fits(window, tables, &mobility->anchorless, hand->fits, sites[i + k]);
            uint64_t *fitting = mobility->fitting[pb_page(window, sites[i + k])].word;
            pb_store(fitting, pb_or(pb_load(fitting), fits[k]));
            placements += pb_count(fits[k]);
        }
        if (cover && placements) pb_cover(window, tables, sites + i, fits, pages, cover);
        frontier->blocked[row] |= (uint64_t)!placements << column;
        PB_UNROLL for (int grade = 0; grade < PB_GRADES; grade++)
            mobility->corners[grade][row] |= (uint64_t)(placements >= 1 << 2 * grade) << column;
        corners += placements > 0;
        room += (placements >= 4) + (placements >= 16) + (placements >= 64);
    }
    mobility->corner_count = corners;
    mobility->room = room;
    uint64_t can_move = corners ? ~0ULL : 0;
    PB_EACH_ROW(tables) mobility->open[row] = ~(frontier->blocked[row] | tables->outside[row]) & can_move;
}

PB_NOINLINE void pb_mobility(const PbTables *tables, PbFrontier *frontier, const PbHand *hand, PbMobility *mobility,
                             PbCover *cover) {
    PB_FOR_WINDOW(tables, pb_mobility_in, tables, frontier, hand, mobility, cover);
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
