/* A game that only goes forward. Without lifts an anchor where nothing fits stays dead, so each color
   keeps its frontier and its list of live slots from move to move instead of deriving them again. */
#ifndef PB_RUNNER_H
#define PB_RUNNER_H

#include "generator.h"

typedef struct {
    PbFrontier frontier[PB_COLORS];
    PbHand hand[PB_COLORS];
    int slots[PB_COLORS];
    int turn;  /* may be a color that turns out to be stuck; PB_NOBODY once the game is over */
    int stuck; /* colors, a bit each */
    int padding[10];
    uint16_t slot[PB_COLORS][PB_SLOTS]; /* last, so that a copy can stop short of the unused part */
} PbRunner;

PB_INLINE void pb_runner_from(PbWindow window, const PbRules *rules, const PbPosition *position, PbRunner *runner) {
    for (int color = 0; color < PB_COLORS; color++) {
        pb_frontier(window, rules, position, pb_plain(color), &runner->frontier[color]);
        runner->hand[color] = position->hand[color];
        runner->slots[color] = pb_list_slots(window, rules->tables, &runner->frontier[color], runner->slot[color]);
    }
    runner->turn = position->turn;
    runner->stuck = 0;
}

PB_INLINE void pb_runner_copy(PbRunner *to, const PbRunner *from) {
    memcpy(to, from, offsetof(PbRunner, slot));
    for (int color = 0; color < PB_COLORS; color++)
        memcpy(to->slot[color], from->slot[color], from->slots[color] * sizeof(uint16_t));
}

/* The moves of runner->turn, after skipping stuck colors. None means that the game is over. */
PB_INLINE PbMoves pb_runner_moves(PbWindow window, const PbRules *rules, PbRunner *runner, PbMoveStore *store) {
    PbMoves moves = pb_moves_in(store);
    for (int color = runner->turn; color != PB_NOBODY;) {
        if (!(runner->stuck >> color & 1)) {
            moves.slot = runner->slot[color];
            moves = pb_fill(window, rules->tables, &runner->frontier[color], runner->hand[color].fits, moves,
                            runner->slots[color]);
            runner->slots[color] = moves.sets;
            if (moves.total) break;
            runner->stuck |= 1 << color;
        }
        color = runner->turn = runner->stuck + 1 == 1 << rules->colors ? PB_NOBODY : pb_next_color(rules, color);
    }
    return moves;
}

PB_INLINE void pb_stamp(uint64_t *rows, PbVector stamp) { pb_store(rows, pb_or(pb_load(rows), stamp)); }

/* Plays one of the moves that pb_runner_moves gave. */
PB_INLINE void pb_runner_play(PbWindow window, const PbRules *rules, PbRunner *runner, int code) {
    const PbTables *tables = rules->tables;
    const PbShape *shape = pb_shape(tables, code);
    int color = runner->turn, row = pb_row(code), column = pb_column(code), slots = runner->slots[color];
    PbFrontier *frontier = &runner->frontier[color];
    if (!runner->hand[color].pieces_placed) { /* the other start cells lapse */
        memset(frontier->anchors, 0, sizeof frontier->anchors);
        slots = 0;
    }
    PbVector cells = pb_shift(pb_load(shape->cells), column);
    PB_UNROLL for (int i = 1; i < PB_COLORS; i++) pb_stamp(runner->frontier[(color + i) & (PB_COLORS - 1)].blocked + row, cells);
    pb_stamp(frontier->blocked + row, pb_shift(pb_load(shape->edges), column));
    /* A fixed count spares a misprediction; the entries past the last corner name a blocked cell. */
    int corners = window == PB_FIVE_SQUARES ? 8 : window == PB_SIX_TRIANGLES ? 14 : shape->corner_count;
    PB_UNROLL for (int i = 0; i < corners; i++) {
        int spot = (code & 4095) + shape->corner[i];
        int is_new = (int)(~(frontier->blocked[spot >> 6] | frontier->anchors[spot >> 6]) >> pb_column(spot) & 1);
        slots += is_new * pb_slots_at(window, tables, spot, runner->slot[color] + slots);
    }
    runner->slots[color] = slots;
    pb_stamp(frontier->anchors + row, pb_shift(pb_load(shape->corners), column));
    pb_spend(tables, &runner->hand[color], shape, pb_pages(window, tables));
    runner->turn = pb_ended_early(rules, runner->hand) ? PB_NOBODY : pb_next_color(rules, color);
}

#endif
