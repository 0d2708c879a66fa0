/* What the generator yields: for each site with a move, the set of its placements. */
#ifndef PB_MOVES_H
#define PB_MOVES_H

#include "board/tables.h"

typedef struct {
    PbSet *set;
    int32_t *before; /* the number of moves in earlier sets */
    uint16_t *site;
    int sets, total;
} PbMoves;

/* Room for the moves of any position. Too large for the stack; only what is used gets touched. */
typedef struct {
    PbSet set[PB_SITES];
    int32_t before[PB_SITES];
    uint16_t site[PB_SITES];
} PbMoveStore;

PB_INLINE PbMoves pb_moves_in(PbMoveStore *store) {
    PbMoves moves = {store->set, store->before, store->site, 0, 0};
    return moves;
}

/* A placement's set bit among moves->set, or -1 if it is not one of the moves. */
PB_INLINE int pb_find(const PbTables *tables, const PbMoves *moves, int code) {
    const PbShape *shape = pb_shape(tables, code);
    for (int i = 0; i < shape->size; i++) {
        int site = pb_cell_site(shape, code, i), bit = pb_bit_of(shape->bit[i]);
        for (int k = 0; k < moves->sets; k++)
            if (moves->site[k] == site && pb_in_set(&moves->set[k], bit)) return pb_make_set_bit(k, bit);
    }
    return -1;
}

/* After either filter, the kernel's recount must update `before` and `total`. */
PB_INLINE void pb_drop_move(const PbTables *tables, PbMoves *moves, int code) {
    int found = pb_find(tables, moves, code);
    if (found >= 0) pb_remove_from_set(&moves->set[pb_set_of(found)], pb_bit_of(found));
}

PB_INLINE void pb_keep_covering(const PbTables *tables, PbMoves *moves, int spot) {
    for (int k = 0; k < moves->sets; k++) {
        const PbSet *avoiding = pb_avoiding(tables->window, tables, moves->site[k], spot);
        for (int w = 0; w < 8; w++) moves->set[k].word[w] &= ~avoiding->word[w];
    }
}

#endif
