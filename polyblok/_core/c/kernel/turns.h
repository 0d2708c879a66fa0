/* Whose turn it is. */
#ifndef PB_TURNS_H
#define PB_TURNS_H

#include "kernel/generator.h"

/* Gives the turn to `color` or the next one after it that can move, or ends the game. */
PB_NOINLINE void pb_give_turn(const PbRules *rules, PbPosition *position, int color) {
    position->turn = PB_NOBODY;
    if (pb_ended_early(rules, position->hand)) return;
    for (int tried = 0; tried < rules->colors; tried++, color = pb_next_color(rules, color)) {
        if (position->stuck >> color & 1) continue;
        if (pb_can_move(rules, position, pb_plain_rule(color))) {
            /* If this color has passed, so has every other that could move, and the game is over. */
            if (!(position->passed >> color & 1)) position->turn = color;
            return;
        }
        position->stuck |= 1 << color;
    }
}

#endif
