/* A game in a playout. Nothing is lifted, so an anchor where nothing fits never gets a move again, so each
   color keeps its frontier and its list of usable sites from move to move instead of deriving them again. */
#ifndef PB_PLAYOUT_STATE_H
#define PB_PLAYOUT_STATE_H

#include "kernel/generator.h"

typedef struct {
    PbFrontier frontier[PB_COLORS];
    PbHand hand[PB_COLORS];
    int sites[PB_COLORS];
    int turn;  /* may be a color that turns out to be stuck; PB_NOBODY once the game is over */
    int stuck; /* colors, a bit each */
    int padding[10];
    uint16_t site[PB_COLORS][PB_SITES]; /* last, so that a copy can stop short of the unused part */
} PbPlayoutState;

PB_NOINLINE void pb_playout_begin(const PbRules *rules, const PbPosition *position, PbPlayoutState *state) {
    for (int color = 0; color < PB_COLORS; color++) {
        pb_frontier(rules, position, pb_plain_rule(color), &state->frontier[color]);
        state->hand[color] = position->hand[color];
        state->sites[color] = pb_list_sites(rules->tables->window, rules->tables, &state->frontier[color], state->site[color]);
    }
    state->turn = position->turn;
    state->stuck = 0;
}

PB_INLINE void pb_playout_copy(PbPlayoutState *to, const PbPlayoutState *from) {
    memcpy(to, from, offsetof(PbPlayoutState, site));
    for (int color = 0; color < PB_COLORS; color++)
        memcpy(to->site[color], from->site[color], from->sites[color] * sizeof(uint16_t));
}

/* The moves of state->turn, after skipping stuck colors. None means that the game is over. */
PB_INLINE PbMoves pb_playout_moves(PbWindow window, const PbRules *rules, PbPlayoutState *state, PbMoveStore *store) {
    PbMoves moves = pb_moves_in(store);
    for (int color = state->turn; color != PB_NOBODY;) {
        if (!(state->stuck >> color & 1)) {
            moves.site = state->site[color];
            moves = pb_fill(window, rules->tables, &state->frontier[color], state->hand[color].fits, moves,
                            state->sites[color]);
            state->sites[color] = moves.sets;
            if (moves.total) break;
            state->stuck |= 1 << color;
        }
        color = state->turn = state->stuck + 1 == 1 << rules->colors ? PB_NOBODY : pb_next_color(rules, color);
    }
    return moves;
}

PB_INLINE void pb_stamp(uint64_t *rows, PbVector stamp) { pb_store(rows, pb_or(pb_load(rows), stamp)); }

/* Writes the sites of a cell. Returns how many, or 0 if it is blocked or an anchor already. */
PB_INLINE int pb_add_anchor(PbWindow window, const PbTables *tables, const PbFrontier *frontier, int spot, uint16_t *sites) {
    size_t row = pb_site_row((unsigned)spot, 0);
    int is_new = (int)(~(frontier->blocked[row] | frontier->anchors[row]) >> pb_column(spot) & 1);
    return is_new * pb_sites_at(window, tables, spot, sites);
}

/* Plays one of the moves that pb_playout_moves gave. */
PB_INLINE void pb_playout_play(PbWindow window, const PbRules *rules, PbPlayoutState *state, int code) {
    const PbTables *tables = rules->tables;
    const PbShape *shape = pb_shape(tables, code);
    int color = state->turn, row = pb_row(code), column = pb_column(code), sites = state->sites[color];
    PbFrontier *frontier = &state->frontier[color];
    if (!state->hand[color].pieces_placed) { /* the other start cells no longer count */
        memset(frontier->anchors, 0, sizeof frontier->anchors);
        sites = 0;
    }
    PbVector cells = pb_shift(pb_load(shape->cells), column);
    PB_UNROLL for (int i = 1; i < PB_COLORS; i++) pb_stamp(state->frontier[(color + i) & (PB_COLORS - 1)].blocked + row, cells);
    pb_stamp(frontier->blocked + row, pb_shift(pb_load(shape->edges), column));
    if (window == PB_SIX_SQUARES) {
        PB_KEEP_LOOP for (int i = 0; i < shape->corner_count; i++)
            sites += pb_add_anchor(window, tables, frontier, pb_spot_of(code) + shape->corner[i], state->site[color] + sites);
    } else { /* A fixed count avoids a misprediction; the entries past the last corner name a blocked cell. */
        const int corners = window == PB_FIVE_SQUARES ? 8 : 14;
        PB_UNROLL for (int i = 0; i < corners; i++)
            sites += pb_add_anchor(window, tables, frontier, pb_spot_of(code) + shape->corner[i], state->site[color] + sites);
    }
    state->sites[color] = sites;
    pb_stamp(frontier->anchors + row, pb_shift(pb_load(shape->corners), column));
    pb_take_from_hand(tables, &state->hand[color], shape, pb_pages(window, tables));
    state->turn = pb_ended_early(rules, state->hand) ? PB_NOBODY : pb_next_color(rules, color);
}

#endif
