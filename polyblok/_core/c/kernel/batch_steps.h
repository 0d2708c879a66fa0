/* The jobs that start games and play actions. */
#ifndef PB_BATCH_STEPS_H
#define PB_BATCH_STEPS_H

#include "board/obstacles.h"
#include "kernel/actions.h"
#include "kernel/batch_arrays.h"

enum { PB_NO_ACTION = -1 };

/* The context of pb_step. */
typedef struct {
    const int64_t *parents; /* by item, the slot whose game is copied first; or NULL */
    char *staged;           /* copies of the parents, if the call overwrites some of them; or NULL */
    float *rewards;
    int32_t *scores;
} PbStep;

/* Draws what the rules leave to chance: obstacles, and the first piece. */
static inline void pb_deal(const PbBatch *batch, PbLoggedGame *logged, PbRng *rng) {
    const PbRules *rules = batch->rules;
    const PbLoggedGame *start = pb_start_game(batch);
    PbTurnState state = {rules->first, 0, 0, 0, PB_ANY_PIECE};
    if (rules->obstacles) pb_scatter(rules, &logged->position, rng, logged->log);
    pb_clear(rules, &logged->position);
    logged->pieces_key = batch->salt;
    logged->length = 0;
    for (int i = 0; i < start->length; i++) {
        int id = rules->obstacles ? pb_id(rules->tables, logged->log[i]) : pb_entry_id(start->log[i]);
        pb_log_placement(rules->tables, logged, id, PB_COLORS - 1);
    }
    if (rules->first_pieces) pb_draw_first_piece(rules, &logged->position, rng);
    state.first_piece = logged->position.hand[0].first_piece;
    pb_begin_play(batch, logged, state);
}

/* A deal on which nobody can move is drawn again. The start game, found among a few deals, shows that this ends. */
static inline void pb_restart(const PbCall *call, const PbItem *item) {
    const PbBatch *batch = call->batch;
    if (!batch->rules->obstacles && !batch->rules->first_pieces) pb_copy_game(item->game, pb_start_game(batch));
    else do pb_deal(batch, item->game, &item->slot->layouts); while (item->game->view.over);
}

PB_INLINE const PbLoggedGame *pb_parent(const PbCall *call, size_t index) {
    const int64_t *parents = ((const PbStep *)call->context)->parents;
    return pb_logged_game(call->batch, parents ? (size_t)parents[index] : pb_slot_at(call, index), 0);
}

PB_INLINE int64_t pb_action_at(const void *actions, size_t item_size, size_t index) {
    return item_size == sizeof(int64_t) ? ((const int64_t *)actions)[index] : ((const int32_t *)actions)[index];
}

enum { PB_CHECK_AHEAD = 4 };

/* Fetches what pb_fault reads, for whichever color is to move. */
PB_INLINE void pb_prefetch_check(const PbTables *tables, const PbPosition *position, int64_t action) {
    if (action < 0 || action >= tables->placements) return;
    const int code = tables->code_of[action], top = pb_row(code) + PB_STAMP_ROWS - 1;
    for (int color = 0; color < PB_COLORS; color++) {
        PB_PREFETCH(&position->own[color][pb_row(code)]);
        PB_PREFETCH(&position->own[color][top]);
        PB_PREFETCH(position->hand[color].left);
    }
    PB_PREFETCH(&position->taken[pb_row(code)]);
    PB_PREFETCH(&position->taken[top]);
    PB_PREFETCH(&position->turn);
}

/* Keeps each action for pb_step, so that nobody can change one once it is checked. Returns the index of the first
   that is refused, or their number. */
static inline size_t pb_check_actions(const PbCall *call, const void *actions, size_t item_size) {
    for (size_t index = 0; index < call->count; index++) {
        const int64_t action = pb_action_at(actions, item_size, index);
        if (index + PB_CHECK_AHEAD < call->count)
            pb_prefetch_check(call->batch->rules->tables, &pb_parent(call, index + PB_CHECK_AHEAD)->position,
                              pb_action_at(actions, item_size, index + PB_CHECK_AHEAD));
        const PbPosition *parent = &pb_parent(call, index)->position;
        if (action == PB_NO_ACTION ? call->batch->restarts : !pb_is_legal_action(call->batch->rules, parent, action)) return index;
        call->batch->slots[pb_slot_at(call, index)].action = (int32_t)action;
    }
    return call->count;
}

PB_INLINE PbLoggedGame *pb_staged_game(const PbCall *call, size_t index) {
    return (PbLoggedGame *)(((const PbStep *)call->context)->staged + index * call->batch->game_size);
}

static inline void pb_stage_parent(const PbCall *call, const PbItem *item) {
    pb_copy_game(pb_staged_game(call, item->index), pb_parent(call, item->index));
}

/* Gives the turn to the next color by listing its moves, which saves the kernel's separate search for one. Returns 0,
   and leaves the turn alone, if it has none or if more than that decides the turn. */
PB_INLINE int pb_end_turn_by_listing(const PbBatch *batch, const PbItem *item) {
    const PbRules *rules = batch->rules;
    PbPosition *position = &item->game->position;
    const int mover = position->turn;
    if (rules->rounds || position->passed || pb_ended_early(rules, position->hand)) return 0;
    do position->turn = pb_next_color(rules, position->turn);
    while (position->stuck >> position->turn & 1 && position->turn != mover);
    if (pb_ids_of(batch, item).count) return 1;
    item->slot->listed_at = 0;
    position->turn = mover;
    return 0;
}

/* A loop of self-play that asked for this position's moves will ask for the next one's too. */
PB_INLINE void pb_log_action(const PbBatch *batch, const PbItem *item, int action) {
    PbLoggedGame *logged = item->game;
    logged->log[logged->length++] = pb_make_entry(action, logged->position.turn);
    pb_apply_action(batch->rules->tables, &logged->position, &logged->pieces_key, action);
    if (!(batch->restarts && item->slot->was_asked && pb_end_turn_by_listing(batch, item)))
        pb_end_turn(batch->kernel, batch->rules, &logged->position);
    item->slot->was_asked = 0;
    pb_update_view(batch->rules, logged);
}

/* Its row is a byte: whether the game has ended. The rewards are those of polyblok.Result. */
static inline void pb_step(const PbCall *call, const PbItem *item) {
    const PbBatch *batch = call->batch;
    const PbRules *rules = batch->rules;
    const PbStep *step = (const PbStep *)call->context;
    const PbLoggedGame *parent = step->staged ? pb_staged_game(call, item->index) : pb_parent(call, item->index);
    PbLoggedGame *logged = item->game;
    if (parent != logged) pb_copy_game(logged, parent);
    if (item->slot->action != PB_NO_ACTION) pb_log_action(batch, item, item->slot->action);

    const int everyone = (1 << rules->seats) - 1;
    const int winners = logged->view.over ? pb_winners(rules, logged->position.hand) : everyone;
    for (int seat = 0; seat < rules->seats; seat++) {
        step->scores[item->index * rules->seats + seat] = pb_score(rules, logged->position.hand, seat);
        step->rewards[item->index * rules->seats + seat] = winners == everyone ? 0.0f : winners >> seat & 1 ? 1.0f : -1.0f;
    }
    *item->row = (char)logged->view.over;
    if (!logged->view.over || !batch->restarts) return;
    pb_copy_game(pb_logged_game(batch, pb_slot_at(call, item->index), 1), logged);
    pb_restart(call, item);
}

#endif
