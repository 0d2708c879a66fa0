/* Exact search: alpha-beta on one seat's lead over its best rival, which all its rivals try to keep down. */
#ifndef PB_ENDGAME_H
#define PB_ENDGAME_H

#include "analysis/analysis.h"
#include "board/random.h"
#include "board/scoring.h"
#include "kernel/generator.h"

enum {
    PB_UNBOUNDED = 30000,      /* beyond any lead */
    PB_SOLVER_CODES = 1 << 18, /* the moves of all the positions on one line */
    PB_SOLVER_DEPTH = 128,     /* keeps the recursion within a small thread's stack */
    PB_SOLVER_POLL = 1 << 15
};

typedef struct {
    uint64_t key;
    int32_t code; /* the best move found */
    int16_t least, most; /* bounds on the lead */
} PbTransposition;

typedef struct {
    PbMoveStore store;
    PbPosition position;
    PbFrontier frontier;
    int32_t codes[PB_SOLVER_CODES];
    const PbRules *rules;
    PbTransposition *known;
    uint64_t known_mask;
    int64_t positions_left;
    PbPoll poll;
    int side, seat, status, best_code;
} PbSolver;

PB_INLINE int pb_lead(const PbSolver *solver) {
    const PbRules *rules = solver->rules;
    int best = -PB_UNBOUNDED;
    for (int seat = 0; seat < rules->seats; seat++) {
        int score = pb_score(rules, solver->position.hand, seat);
        if (rules->side[seat] != solver->side && score > best) best = score;
    }
    return pb_score(rules, solver->position.hand, solver->seat) - (best == -PB_UNBOUNDED ? 0 : best);
}

PB_FUNCTION PbMoves pb_solver_moves(PbSolver *solver, int color) {
    return PB_FOR_WINDOW(solver->rules->tables, pb_generate, solver->rules, &solver->position, color, &solver->frontier,
                         &solver->store);
}

/* Swaps the move to try next to the front: `favorite`, or else a largest piece. */
PB_INLINE void pb_order_next(const PbTables *tables, int32_t *codes, int count, int favorite) {
    int best = 0, best_rank = 0;
    for (int i = 0; i < count; i++) {
        int rank = codes[i] == favorite ? PB_PIECE_CELLS + 1 : pb_shape(tables, codes[i])->size;
        if (rank > best_rank) best = i, best_rank = rank;
    }
    int32_t code = codes[best];
    codes[best] = codes[0];
    codes[0] = code;
}

/* The lead if it lies between alpha and beta, else a bound on it. Meaningless once solver->status is set. */
PB_FUNCTION int pb_search(PbSolver *solver, int color, int stuck, uint64_t placed, int depth, int32_t *codes, int alpha,
                          int beta) {
    const PbRules *rules = solver->rules;
    const PbTables *tables = rules->tables;
    PbPosition *position = &solver->position;
    if (solver->positions_left-- <= 0 || depth == PB_SOLVER_DEPTH) return solver->status = PB_TOO_LARGE;
    if (solver->positions_left % PB_SOLVER_POLL == PB_SOLVER_POLL - 1 && solver->poll.stopped(solver->poll.context))
        return solver->status = PB_STOPPED;
    if (pb_ended_early(rules, position->hand)) return pb_lead(solver);

    int state = color;
    for (int each = 0; each < rules->colors; each++) state = state << 1 | position->hand[each].single_last;
    uint64_t key = placed ^ pb_mix(~(uint64_t)state);
    PbTransposition *entry = &solver->known[key & solver->known_mask], known = {key, -1, -PB_UNBOUNDED, PB_UNBOUNDED};
    if (entry->key == key) known = *entry;
    if (known.least >= beta || known.least == known.most) return known.least;
    if (known.most <= alpha) return known.most;

    PbMoves moves;
    for (;; color = pb_next_color(rules, color)) {
        if (stuck + 1 == 1 << rules->colors) return pb_lead(solver);
        if (!(stuck >> color & 1) && (moves = pb_solver_moves(solver, color)).total) break;
        stuck |= 1 << color;
    }
    if (moves.total > solver->codes + PB_SOLVER_CODES - codes) return solver->status = PB_TOO_LARGE;
    pb_list_codes(tables, &moves, codes);

    int ours = rules->side[pb_seat(rules, position->hand, color)] == solver->side;
    int best = ours ? -PB_UNBOUNDED : PB_UNBOUNDED, low = alpha, high = beta, favorite = known.code;
    int single_last = position->hand[color].single_last;
    for (int i = 0; i < moves.total && low < high; i++) {
        pb_order_next(tables, codes + i, moves.total - i, favorite);
        pb_place(tables, position, color, codes[i]);
        int lead = pb_search(solver, pb_next_color(rules, color), stuck, placed ^ pb_mix((uint64_t)pb_make_entry(codes[i], color)),
                             depth + 1, codes + moves.total, low, high);
        pb_lift(tables, position, color, codes[i]);
        position->hand[color].single_last = single_last;
        if (solver->status) return 0;
        if (ours ? lead > best : lead < best) best = lead, known.code = codes[i];
        if (ours && lead > low) low = lead;
        if (!ours && lead < high) high = lead;
    }
    if (best > alpha) known.least = (int16_t)best;
    if (best < beta) known.most = (int16_t)best;
    *entry = known;
    if (!depth) solver->best_code = known.code;
    return best;
}

/* position->turn must have a move. */
PB_FUNCTION int pb_solve(const PbRules *rules, const PbPosition *position, int64_t limit, PbPoll poll, int *id, int *lead) {
    size_t entries = 1 << 8;
    while (entries < 1 << 20 && (int64_t)entries < limit / 4) entries *= 2;
    PbSolver *solver = (PbSolver *)pb_allocate(sizeof *solver + entries * sizeof(PbTransposition));
    if (!solver) return PB_NO_MEMORY;
    solver->position = *position;
    solver->rules = rules;
    solver->known = (PbTransposition *)memset(solver + 1, 0, entries * sizeof(PbTransposition));
    solver->known_mask = entries - 1;
    solver->positions_left = limit;
    solver->poll = poll;
    solver->seat = pb_seat(rules, position->hand, position->turn);
    solver->side = rules->side[solver->seat];
    solver->status = PB_DONE;
    *lead = pb_search(solver, position->turn, 0, 0, 0, solver->codes, -PB_UNBOUNDED, PB_UNBOUNDED);
    int status = solver->status;
    if (status == PB_DONE) *id = pb_id(rules->tables, solver->best_code);
    pb_free(solver);
    return status;
}

#endif
