/* Actions as a batch and the C API take them: a move's id, or one past the last id for a pass. */
#ifndef PB_ACTIONS_H
#define PB_ACTIONS_H

#include "board/key.h"
#include "kernel/kernel.h"

PB_INLINE int pb_is_legal_action(const PbRules *rules, const PbPosition *position, int64_t action) {
    if (action == rules->tables->placements) return pb_may_pass(rules, position);
    return action >= 0 && action < rules->tables->placements && position->turn != PB_NOBODY &&
           !pb_fault(rules, position, pb_plain_rule(position->turn), rules->tables->code_of[action]);
}

/* The action must be legal, and the turn does not move. `pieces_key` is what key.h calls `pieces`. */
PB_INLINE void pb_apply_action(const PbTables *tables, PbPosition *position, uint64_t *pieces_key, int action) {
    if (action == tables->placements) {
        position->passed |= 1 << position->turn;
        return;
    }
    *pieces_key ^= pb_piece_key(pb_make_entry(action, position->turn));
    pb_place(tables, position, position->turn, tables->code_of[action]);
}

PB_INLINE void pb_end_turn(const PbKernel *kernel, const PbRules *rules, PbPosition *position) {
    kernel->give_turn(rules, position, pb_next_color(rules, position->turn));
}

#endif
