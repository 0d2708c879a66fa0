/* The tables of the corner generator. docs/generator.md explains the method.

   corner page  the placements that are left at a corner, in the order of their bits in tables.h. The piece that
                makes a corner blocks part of its window for good, and each direction of that piece has a page.
                A piece's bits start at the same place in every page, so one set holds a hand for them all.
   strip        sixteen columns of a bitboard, as 16 bits a row. Strips overlap, so any window lies within one.
   phase        how far a window or a stamp starts from the left of its strip */
#ifndef PB_CORNERS_H
#define PB_CORNERS_H

#include "board/tables.h"

enum {
    PB_CORNER_PAGES = 12, /* squares have 4 */
    PB_CORNER_BITS = 256, /* in a page; squares have 127 placements in 128 */
    PB_READERS = 48,      /* one for each page and phase */
    PB_STRIPS = 11,       /* on the widest board of triangles */
    PB_TOUCHING = 9       /* cells that touch a triangle at a point only; a square has 4 */
};

/* PB_FOR_WINDOW for the two windows that have corner tables. */
#define PB_FOR_LATTICE(window, function, ...) \
    ((window) == PB_FIVE_SQUARES ? function(PB_FIVE_SQUARES, __VA_ARGS__) : function(PB_SIX_TRIANGLES, __VA_ARGS__))

/* Squares pair the rows i and i + 4 of a window in one key. Triangles have a key for each of their six rows. */
PB_INLINE int pb_corner_keys(PbWindow window) { return window == PB_FIVE_SQUARES ? 4 : 6; }
PB_INLINE int pb_corner_words(PbWindow window) { return window == PB_FIVE_SQUARES ? 2 : 4; } /* of one set */
PB_INLINE int pb_most_corners(PbWindow window) { return window == PB_FIVE_SQUARES ? 8 : 16; } /* of a piece */
PB_INLINE unsigned pb_phases(PbWindow window) { return window == PB_FIVE_SQUARES ? 8 : 4; } /* columns between strips */

/* A strip holds a game's bitboards one after another: `taken`, and then each color's `edges` and `anchors`. A color is
   blocked by `taken` and by its own `edges`. Boards of triangles are low enough for a bitboard to be one cache line. */
enum { PB_STRIP_BOARDS = 1 + 2 * PB_COLORS, PB_TRIANGLE_ROWS = 32 };
PB_INLINE int pb_board_bytes(PbWindow window) { return 2 * (window == PB_FIVE_SQUARES ? (int)PB_ROWS : (int)PB_TRIANGLE_ROWS); }
PB_INLINE int pb_strip_bytes(PbWindow window) { return PB_STRIP_BOARDS * pb_board_bytes(window); }
PB_INLINE int pb_edges_offset(PbWindow window, int color) { return (1 + 2 * color) * pb_board_bytes(window); }
PB_INLINE int pb_anchors_offset(PbWindow window, int color) { return pb_edges_offset(window, color) + pb_board_bytes(window); }

typedef struct { uint64_t word[PB_CORNER_BITS / 64]; } PbCornerSet;

/* A key is the index of a word, where the set of the placements that avoid its cells starts. So that 16 bits are
   enough, each of a corner's keys counts from its own part of `entries`. A part has room for keys of eight bits in
   each page of squares, and of eleven in four pages of triangles and nine in the rest. Most is never touched. */
enum { PB_GAP_WORDS = 24 }; /* between pages, or the entries most in use would compete for a few sets of the cache */
PB_INLINE size_t pb_part_words(PbWindow window) {
    return (window == PB_FIVE_SQUARES ? 2048 : 49152) + (PB_CORNER_PAGES + 1) * PB_GAP_WORDS;
}

/* Turns the eight rows of a window into keys, for one page and phase. Each row's cells go to their place in a key by
   a rotation, or by two multiplications where rows cannot rotate by different amounts. */
typedef struct {
    uint16_t cells[8];    /* that some placement covers */
    uint16_t earlier[8];  /* those of them that come before the corner in board order */
    uint16_t first[8];    /* the keys with no cell blocked */
    uint16_t rotation[8]; /* to the right, modulo 16 */
    uint16_t raise[8];    /* the factor that takes a row's last cell to the top bit */
    uint16_t lower[8];    /* the factor, over 2^16, that takes it on to its place */
    int32_t corner;       /* the offset of the corner from the window's first row at the strip's left */
    int32_t page;
    int32_t padding[6];   /* to whole cache lines */
} PbReader;

/* A corner, as two offsets in bytes: of its window among the strips in the low half, and of its reader in the high. */
typedef uint32_t PbCorner;
#define PB_NO_CORNER UINT32_MAX

typedef struct {
    uint16_t cells[PB_STAMP_ROWS], edges[PB_STAMP_ROWS], corners[PB_STAMP_ROWS]; /* as in PbShape */
    uint8_t byte[PB_PIECE_CORNERS], bit[PB_PIECE_CORNERS]; /* where each of PbShape.corner is in such a stamp */
    uint8_t piece, size, padding[14];                      /* a playout reads no PbShape, which would miss the cache */
} PbNarrowShape;

typedef struct { int16_t offset, page; } PbTouching;

typedef struct PbCorners {
    PbReader reader[PB_READERS];
    PbCornerSet of_piece[PB_PIECES];
    int32_t code_at[PB_CORNER_PAGES][PB_CORNER_BITS]; /* as in PbTables */
    PbTouching touching[2][PB_TOUCHING];              /* by a triangle's parity; the unused ones are 0 */
    uint64_t *entries;
    PbNarrowShape *shapes;
    PbCorner *of_shape; /* see pb_shape_corners */
    int pages, strips;
} PbCorners;

/* The pb_most_corners corners of a shape, less the pb_strip_offset of its stamp. */
PB_INLINE PbCorner *pb_shape_corners(PbWindow window, const PbCorners *corners, int shape, unsigned phase) {
    return corners->of_shape + (size_t)(shape * pb_phases(window) + phase) * pb_most_corners(window);
}

/* Where a spot's row is in the last strip that starts at or before its column, in bytes. */
PB_INLINE size_t pb_strip_offset(PbWindow window, int spot) {
    return pb_column(spot) / pb_phases(window) * pb_strip_bytes(window) + pb_row(spot) * sizeof(uint16_t);
}

PB_INLINE unsigned pb_phase(PbWindow window, int spot) { return pb_column(spot) % pb_phases(window); }
PB_INLINE size_t pb_window_offset(PbCorner corner) { return corner & 0xffff; }

PB_INLINE const PbReader *pb_reader(const PbCorners *corners, PbCorner corner) {
    return (const PbReader *)((const char *)corners->reader + (corner >> 16));
}

PB_INLINE int pb_corner_spot(PbWindow window, const PbCorners *corners, PbCorner corner) {
    unsigned strip = (unsigned)pb_window_offset(corner) / (unsigned)pb_strip_bytes(window);
    unsigned row = (unsigned)(pb_window_offset(corner) - strip * pb_strip_bytes(window)) / 2;
    return pb_offset((int)(strip * pb_phases(window)), (int)row) + pb_reader(corners, corner)->corner;
}

/* The corner on a spot that one of the cells of `own` touches at a point. */
PB_INLINE PbCorner pb_make_corner(const PbTables *tables, const uint64_t *own, int spot) {
    const PbCorners *corners = tables->corners;
    const PbTouching *touching = corners->touching[tables->window == PB_SIX_TRIANGLES && pb_parity(spot)];
    int i = 0;
    while (i < PB_TOUCHING - 1 && !pb_has(own, spot + touching[i].offset)) i++;
    size_t reader = touching[i].page * pb_phases(tables->window);
    int first = spot - corners->reader[reader].corner;
    return (PbCorner)((reader + pb_phase(tables->window, first)) * sizeof(PbReader) << 16 | pb_strip_offset(tables->window, first));
}

#endif
