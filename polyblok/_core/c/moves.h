/* What the generator yields: for each slot with a move, the set of its placements. */
#ifndef PB_MOVES_H
#define PB_MOVES_H

#include "tables.h"

typedef struct {
    PbSet *set;
    int32_t *before; /* the number of moves in earlier sets */
    uint16_t *slot;
    int sets, total;
} PbMoves;

/* Room for the moves of any position. Too large for the stack; only what is used gets touched. */
typedef struct {
    PbSet set[PB_SLOTS];
    int32_t before[PB_SLOTS];
    uint16_t slot[PB_SLOTS];
} PbMoveStore;

PB_INLINE PbMoves pb_moves_in(PbMoveStore *store) {
    PbMoves moves = {store->set, store->before, store->slot, 0, 0};
    return moves;
}

/* Where a placement's bit would be, as set << 9 | bit, or -1 if it is not among the moves. */
PB_INLINE int pb_find(const PbTables *tables, const PbMoves *moves, int code) {
    const PbShape *shape = pb_shape(tables, code);
    for (int i = 0; i < shape->size; i++) {
        int slot = shape->bit[i] >> 9 << 12 | ((code & 4095) + shape->cell[i]), bit = shape->bit[i] & 511;
        for (int k = 0; k < moves->sets; k++)
            if (moves->slot[k] == slot && moves->set[k].word[bit >> 6] >> (bit & 63) & 1) return k << 9 | bit;
    }
    return -1;
}

/* The two filters leave `before` and `total` for the kernel's recount to mend. */
PB_INLINE void pb_drop_move(const PbTables *tables, PbMoves *moves, int code) {
    int found = pb_find(tables, moves, code);
    if (found >= 0) moves->set[found >> 9].word[found >> 6 & 7] ^= 1ULL << (found & 63);
}

PB_INLINE void pb_keep_covering(const PbTables *tables, PbMoves *moves, int spot) {
    for (int k = 0; k < moves->sets; k++) {
        const PbSet *sparing = pb_sparing(tables->window, tables, moves->slot[k], spot);
        for (int w = 0; w < 8; w++) moves->set[k].word[w] &= ~sparing->word[w];
    }
}

#endif
