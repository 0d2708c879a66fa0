/* Where one color can still go: the cells open to it, and its corners by how many placements cover them. */
#ifndef PB_OUTLOOK_H
#define PB_OUTLOOK_H

#include "generator.h"

enum { PB_GRADES = 4, PB_SHAPES = 12 * PB_PIECES };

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

/* The cells that a placement covers from at least one anchor, and from at least two. */
typedef struct { uint64_t once[PB_ROWS], twice[PB_ROWS]; } PbCover;

/* Adds one anchor's cells, given the placements of each of its slots. */
PB_INLINE void pb_cover(PbWindow window, const PbTables *tables, const uint16_t *slots, const PbVector *fits, int pages,
                        PbCover *cover) {
    int row = pb_row(*slots), column = pb_column(*slots);
    PB_UNROLL for (int dy = -pb_rise(window); dy <= pb_rise(window); dy++) {
        uint64_t cells = 0;
        for (int k = 0; k < pages; k++) {
            size_t page = window == PB_FIVE_SQUARES ? 0 : slots[k] >> 12;
            const PbSet *entries = tables->standing + page * pb_page_entries(window) + pb_first_entry(window, dy);
            PB_UNROLL for (int x = 0; x <= 2 * pb_reach(window, dy); x++)
                cells |= (uint64_t)pb_any(pb_without(fits[k], pb_load(entries[1 << x].word))) << x;
        }
        cells <<= column - pb_reach(window, dy);
        cover->twice[row + dy] |= cover->once[row + dy] & cells;
        cover->once[row + dy] |= cells;
    }
}

/* An anchor where nothing fits gets blocked in the frontier, which changes no move and spares the next look.
   `cover` may be NULL, which saves most of the time. */
PB_INLINE void pb_outlook(PbWindow window, const PbTables *tables, PbFrontier *frontier, const PbHand *hand,
                          PbOutlook *outlook, PbCover *cover) {
    uint16_t slots[PB_SLOTS];
    int count = pb_list_slots(window, tables, frontier, slots), corners = 0, room = 0;
    int pages = window == PB_SIX_SQUARES ? tables->pages : 1;
    memcpy(outlook->bare.blocked, frontier->blocked, sizeof frontier->blocked);
    memset(outlook->fitting, 0, pb_pages(window, tables) * sizeof(PbSet));
    memset(outlook->corners, 0, sizeof outlook->corners);
    if (cover) memset(cover, 0, sizeof *cover);
    for (int i = 0; i < count; i += pages) {
        PbVector fits[PB_PAGES];
        int placements = 0, row = pb_row(slots[i]), column = pb_column(slots[i]);
        for (int k = 0; k < pages; k++) {
            fits[k] = pb_fits(window, tables, &outlook->bare, hand->fits, slots[i + k]);
            uint64_t *fitting = outlook->fitting[window == PB_FIVE_SQUARES ? 0 : slots[i + k] >> 12].word;
            pb_store(fitting, pb_or(pb_load(fitting), fits[k]));
            placements += pb_count(fits[k]);
        }
        if (cover && placements) pb_cover(window, tables, slots + i, fits, pages, cover);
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

/* What a shape is like wherever it lies. */
typedef struct { uint8_t width, height, orientations, padding; } PbTraits;

PB_INLINE void pb_list_traits(const PbTables *tables, PbTraits *traits) {
    uint8_t orientations[PB_PIECES];
    for (int i = 0; i < tables->shape_count; i++) orientations[tables->shapes[i].piece] = tables->shapes[i].orientation + 1;
    for (int i = 0; i < tables->shape_count; i++) {
        const PbShape *shape = &tables->shapes[i];
        uint64_t columns = 0;
        for (int row = 0; row < PB_STAMP_ROWS; row++) columns |= shape->cells[row];
        traits[i].width = (uint8_t)pb_count_word(columns);
        traits[i].height = (uint8_t)pb_row(shape->cell[shape->size - 1]);
        traits[i].orientations = orientations[shape->piece];
    }
}

/* The colors, a bit each, that score for another side than `side`. */
PB_INLINE int pb_rivals(const PbRules *rules, int side) {
    int scored = 0;
    for (int seat = 0; seat < rules->seats; seat++) scored |= rules->side[seat];
    return scored & ~side;
}

#endif
