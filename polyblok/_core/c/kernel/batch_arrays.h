/* The jobs that show games as arrays. Each fills its row. */
#ifndef PB_BATCH_ARRAYS_H
#define PB_BATCH_ARRAYS_H

#include "kernel/batch.h"

typedef struct {
    const int32_t *ids;
    int count;
} PbIds;

PB_INLINE PbMoves pb_moves_of(const PbBatch *batch, const PbItem *item) {
    const PbPosition *position = &item->game->position;
    if (position->turn == PB_NOBODY) return pb_moves_in(&item->scratch->store);
    const PbSet *hand = position->hand[position->turn].fits;
    return batch->kernel->generate(batch->rules, position, pb_plain_rule(position->turn), hand, &item->scratch->store);
}

/* A slot's legal moves. They are kept for later calls while the thread's scratch has room. */
static inline PbIds pb_ids_of(const PbBatch *batch, const PbItem *item) {
    PbSlot *slot = item->slot;
    PbScratch *scratch = item->scratch;
    if (slot->listed_at != batch->changes) {
        PbMoves moves = pb_moves_of(batch, item);
        batch->kernel->list_ids(batch->rules->tables, &moves, scratch->ids + scratch->used);
        slot->ids = scratch->ids + scratch->used;
        slot->id_count = moves.total;
        if (scratch->used + moves.total <= scratch->room) {
            scratch->used += moves.total;
            slot->listed_at = batch->changes;
        }
    }
    slot->was_asked = 1;
    PbIds legal = {slot->ids, slot->id_count};
    return legal;
}

/* It has no row, and leaves the count in the slot. */
static inline void pb_count_moves(const PbCall *call, const PbItem *item) { pb_ids_of(call->batch, item); }

static inline void pb_write_mask(const PbCall *call, const PbItem *item) {
    uint8_t *mask = (uint8_t *)memset(item->row, 0, call->row_size);
    const PbIds legal = pb_ids_of(call->batch, item);
    for (int i = 0; i < legal.count; i++) mask[legal.ids[i]] = 1;
}

/* The highest bit comes first, as numpy.unpackbits expects. */
static inline void pb_write_packed_mask(const PbCall *call, const PbItem *item) {
    uint8_t *mask = (uint8_t *)memset(item->row, 0, call->row_size);
    const PbIds legal = pb_ids_of(call->batch, item);
    for (int i = 0; i < legal.count; i++) mask[legal.ids[i] >> 3] |= (uint8_t)(128 >> (legal.ids[i] & 7));
}

/* The row must have room for the moves. The rest of it is filled with -1. */
static inline void pb_write_ids(const PbCall *call, const PbItem *item) {
    const PbIds legal = pb_ids_of(call->batch, item);
    const size_t used = legal.count * sizeof(int32_t);
    memcpy(item->row, legal.ids, used);
    memset(item->row + used, 0xFF, call->row_size - used);
}

/* The rows are the offsets into the context, which is all the ids. */
static inline void pb_write_ragged_ids(const PbCall *call, const PbItem *item) {
    const PbIds legal = pb_ids_of(call->batch, item);
    memcpy((int32_t *)call->context + *(const int64_t *)item->row, legal.ids, legal.count * sizeof(int32_t));
}

static inline void pb_write_random_action(const PbCall *call, const PbItem *item) {
    const PbBatch *batch = call->batch;
    PbSlot *slot = item->slot;
    if (item->game->view.over) {
        *(int64_t *)item->row = -1;
    } else if (slot->listed_at == batch->changes) {
        *(int64_t *)item->row = slot->ids[pb_below(&slot->actions, slot->id_count)];
    } else {
        PbMoves moves = pb_moves_of(batch, item);
        *(int64_t *)item->row = batch->kernel->nth_id(batch->rules->tables, &moves, pb_below(&slot->actions, moves.total));
    }
}

static inline void pb_write_turn(const PbCall *call, const PbItem *item) { *(int64_t *)item->row = item->game->position.turn; }

static inline void pb_write_player(const PbCall *call, const PbItem *item) {
    *(int64_t *)item->row = item->game->view.over ? PB_NOBODY : item->game->view.seat;
}

static inline void pb_write_can_pass(const PbCall *call, const PbItem *item) {
    *item->row = (char)pb_may_pass(call->batch->rules, &item->game->position);
}

static inline void pb_write_key(const PbCall *call, const PbItem *item) {
    *(uint64_t *)item->row = pb_key(call->batch->rules, &item->game->position, item->game->pieces_key);
}

typedef void (*PbPlaneWriter)(const PbKernel *, const PbRules *, const PbPosition *, PbView, uint8_t *planes);

/* What planes spill is overwritten by this thread's next rows. Its last go through the scratch. */
PB_INLINE void pb_write_plane_row(const PbCall *call, const PbItem *item, PbPlaneWriter write) {
    if (!pb_shows_game(call, item)) return;
    uint8_t *planes = item->later * call->row_size < PB_PLANE_SPILL ? item->scratch->planes : (uint8_t *)item->row;
    write(call->batch->kernel, call->batch->rules, &item->game->position, item->game->view, planes);
    if (planes == item->scratch->planes) memcpy(item->row, planes, call->row_size);
}

static inline void pb_write_observation(const PbCall *call, const PbItem *item) { pb_write_plane_row(call, item, pb_write_planes); }

static inline void pb_write_board_row(const PbCall *call, const PbItem *item) { pb_write_plane_row(call, item, pb_write_board_planes); }

static inline void pb_write_hands_row(const PbCall *call, const PbItem *item) {
    if (pb_shows_game(call, item)) pb_write_hands(call->batch->rules, &item->game->position, item->game->view, (uint8_t *)item->row);
}

static inline void pb_write_state_row(const PbCall *call, const PbItem *item) {
    if (pb_shows_game(call, item)) pb_write_state(call->batch->rules, &item->game->position, item->game->view, (int16_t *)item->row);
}

#endif
