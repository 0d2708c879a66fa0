/* The layout of every packed integer. No other file shifts or masks one.

   spot     a cell in a bitboard's padded coordinates                     row << 6 | column
   code     a placement: a shape, and the spot of its stamp's corner      shape << 12 | spot
   site     one page of placements at one cell                            page << 12 | spot
   set bit  one bit among several sets, such as a cell's pages            set << 9 | bit
   entry    a move's id with the color that made it                       id << 2 | color
   pile     a card in a pile, with the seat that put it underneath        (seat + 1) << 4 | card

   Adding an offset between cells to a spot, a code or a site moves it by that offset. Keys and pickles depend on
   the layouts of sites and entries. */
#ifndef PB_PACKED_H
#define PB_PACKED_H

#include "board/platform.h"

enum {
    PB_ROW_SPOTS = 64,
    PB_SET_BITS = 512,
    PB_BELOW = 5, /* margin rows */
    PB_LEFT = 8   /* margin columns */
};

PB_INLINE int pb_offset(int columns, int rows) { return rows * PB_ROW_SPOTS + columns; }
PB_INLINE int pb_spot(int x, int y) { return pb_offset(x + PB_LEFT, y + PB_BELOW); }

/* These three also take a code or a site. */
PB_INLINE int pb_spot_of(int packed) { return packed & 4095; }
PB_INLINE int pb_row(int spot) { return spot >> 6 & 63; }
PB_INLINE int pb_column(int spot) { return spot & 63; }

PB_INLINE int pb_x(int spot) { return pb_column(spot) - PB_LEFT; }
PB_INLINE int pb_y(int spot) { return pb_row(spot) - PB_BELOW; }
PB_INLINE int pb_parity(int spot) { return (spot ^ spot >> 6) & 1; } /* of row + column */

PB_INLINE int pb_make_code(int shape, int spot) { return (shape << 12) + spot; }
PB_INLINE int pb_code_shape(int code) { return code >> 12; }

PB_INLINE int pb_make_site(int page, int spot) { return page << 12 | spot; }
PB_INLINE size_t pb_site_page(size_t site) { return site >> 12; }
/* pb_row for inner loops: where the page is a constant 0, as a spot's is, it saves the mask. */
PB_INLINE size_t pb_site_row(size_t site, size_t page) { return (site >> 6) - 64 * page; }

PB_INLINE int pb_make_set_bit(int set, int bit) { return set * PB_SET_BITS + bit; }
PB_INLINE int pb_set_of(int set_bit) { return set_bit >> 9; }
PB_INLINE int pb_bit_of(int set_bit) { return set_bit & 511; }

PB_INLINE int pb_make_entry(int id, int color) { return (int)((unsigned)id << 2) | color; }
PB_INLINE int pb_entry_id(int entry) { return entry >> 2; }
PB_INLINE int pb_entry_color(int entry) { return entry & 3; }

/* The seat is -1 for a card that lies where it was dealt. */
PB_INLINE int pb_make_pile_card(int card, int seat) { return (seat + 1) << 4 | card; }
PB_INLINE int pb_pile_card(int pile_card) { return pile_card & 15; }
PB_INLINE int pb_pile_seat(int pile_card) { return (pile_card >> 4) - 1; }

#endif
