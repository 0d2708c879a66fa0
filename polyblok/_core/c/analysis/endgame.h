/* Exact search: alpha-beta on one seat's lead over its best rival, which all its rivals try to keep down.

   It searches for the gain, which is the final lead less the present one. A lead can be as large as the hands, but the
   gain is bounded by the board. The line is on the heap, since 1,024 plies of recursion would not fit a small stack. */
#ifndef PB_ENDGAME_H
#define PB_ENDGAME_H

#include "analysis/analysis.h"
#include "board/random.h"
#include "board/scoring.h"
#include "kernel/generator.h"

enum {
    PB_UNBOUNDED = INT16_MAX,  /* beyond any gain: a score changes by at most the board's cells and the bonuses */
    PB_SOLVER_CODES = 1 << 19, /* the moves of all the positions on one line; more than any board has placements */
    PB_SOLVER_PASS = -1,
    PB_SOLVER_KNOWN = 1 << 20,
    PB_SOLVER_PLIES = 32 * 32, /* enough for a placement on each cell; a line that passes lengthen beyond it is given up */
    PB_SOLVER_POLL = 1 << 11   /* positions: a few milliseconds on the largest board */
};

typedef struct {
    uint64_t key;
    int32_t code;        /* the best move found, or PB_SOLVER_PASS */
    int16_t least, most; /* bounds on the gain */
} PbTransposition;

/* A position on the line that is being searched. */
typedef struct {
    uint64_t placed;  /* a hash of the placements since the root, and of the turns that passes have cost */
    int32_t *codes;   /* its moves */
    int color, stuck; /* the color to move, and those known to have no move, a bit each */
    int alpha, beta;  /* the window that it was entered with */
    int gain;         /* once searched, exact if it lies within that window, and else a bound */
    int count, tried; /* of its placements; a pass is tried after them */
    int passed, may_pass; /* the colors that passed since the last placement, a bit each; 1 or 0 */
    int low, high;    /* the window, narrowed by the moves tried */
    int ours, single_last;
    PbTransposition known;
} PbSolverNode;

typedef struct {
    PbMoveStore store;
    PbPosition position;
    PbFrontier frontier;
    PbSolverNode line[PB_SOLVER_PLIES + 1];
    int32_t codes[PB_SOLVER_CODES];
    PbTransposition known[PB_SOLVER_KNOWN]; /* only the entries up to known_mask are in use */
    const PbRules *rules;
    uint64_t known_mask;
    int64_t positions, limit;
    PbPoll poll;
    int32_t *leads; /* NULL, or where the root's moves get their leads: see pb_solve */
    int rivals; /* the seats of other sides that have not resigned, a bit each */
    int side, seat, root_lead, status;
} PbSolver;

PB_INLINE int pb_lead(const PbSolver *solver) {
    const PbRules *rules = solver->rules;
    int best = INT32_MIN;
    for (int rivals = solver->rivals; rivals; rivals &= rivals - 1) {
        int score = pb_score(rules, solver->position.hand, pb_lowest_bit((uint64_t)rivals));
        if (score > best) best = score;
    }
    return pb_score(rules, solver->position.hand, solver->seat) - (solver->rivals ? best : 0);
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

/* Doubles the table as the search grows, so that a short search does not pay for clearing a large one. Each entry is
   then in both halves, and so in the one where its key belongs. */
PB_INLINE void pb_grow_known(PbSolver *solver) {
    size_t entries = (size_t)solver->known_mask + 1;
    if (entries == PB_SOLVER_KNOWN || (int64_t)entries > solver->positions) return;
    memcpy(solver->known + entries, solver->known, entries * sizeof(PbTransposition));
    solver->known_mask += entries;
}

PB_INLINE int pb_leaf(PbSolverNode *node, int gain) {
    node->gain = gain;
    return 0;
}

PB_INLINE int pb_give_up(PbSolver *solver, int status) {
    solver->status = status;
    return 0;
}

/* Lists a node's moves and returns 1. It returns 0 if the node's gain is known without them, or solver->status is set. */
PB_FUNCTION int pb_enter(PbSolver *solver, PbSolverNode *node) {
    const PbRules *rules = solver->rules;
    PbPosition *position = &solver->position;
    if (++solver->positions > solver->limit) return pb_give_up(solver, PB_TOO_LARGE);
    if (solver->positions % PB_SOLVER_POLL == 0 && solver->poll.stopped(solver->poll.context))
        return pb_give_up(solver, PB_STOPPED);
    pb_grow_known(solver);
    if (pb_ended_early(rules, position->hand)) return pb_leaf(node, pb_lead(solver) - solver->root_lead);

    int state = node->passed << 2 | node->color;
    for (int each = 0; each < rules->colors; each++) state = state << 1 | position->hand[each].single_last;
    uint64_t key = node->placed ^ pb_mix(~(uint64_t)state);
    PbTransposition known = {key, PB_SOLVER_PASS, -PB_UNBOUNDED, PB_UNBOUNDED};
    if (solver->known[key & solver->known_mask].key == key) known = solver->known[key & solver->known_mask];
    if (known.least >= node->beta || known.least == known.most) return pb_leaf(node, known.least);
    if (known.most <= node->alpha) return pb_leaf(node, known.most);

    PbMoves moves;
    for (;; node->color = pb_next_color(rules, node->color)) {
        if (node->stuck + 1 == 1 << rules->colors) return pb_leaf(node, pb_lead(solver) - solver->root_lead);
        if (!(node->stuck >> node->color & 1) && (moves = pb_solver_moves(solver, node->color)).total) break;
        node->stuck |= 1 << node->color;
    }
    if (node->passed >> node->color & 1) return pb_leaf(node, pb_lead(solver) - solver->root_lead);
    if (moves.total > solver->codes + PB_SOLVER_CODES - node->codes || node == solver->line + PB_SOLVER_PLIES)
        return pb_give_up(solver, PB_TOO_LARGE);
    position->turn = node->color;
    node->may_pass = pb_may_pass(rules, position);
    pb_list_codes(rules->tables, &moves, node->codes);
    node->count = moves.total, node->tried = 0;
    node->low = node->alpha, node->high = node->beta;
    node->ours = rules->side[pb_seat(rules, position->hand, node->color)] == solver->side;
    node->gain = node->ours ? -PB_UNBOUNDED : PB_UNBOUNDED;
    node->single_last = position->hand[node->color].single_last;
    node->known = known;
    return 1;
}

/* Makes a node's next move, and sets up the node after it. */
PB_INLINE void pb_try_move(PbSolver *solver, PbSolverNode *node) {
    const PbTables *tables = solver->rules->tables;
    PbSolverNode *child = node + 1;
    child->placed = node->placed, child->passed = 0;
    if (node->tried < node->count) {
        pb_order_next(tables, node->codes + node->tried, node->count - node->tried, node->known.code);
        pb_place(tables, &solver->position, node->color, node->codes[node->tried]);
        child->placed ^= pb_mix((uint64_t)pb_make_entry(node->codes[node->tried], node->color));
    } else if (solver->rules->rounds) { /* A pass costs one of the color's turns, and never ends the game. */
        PbHand *hand = &solver->position.hand[node->color];
        pb_set_piece_limit(solver->rules, hand, hand->piece_limit - 1);
        child->placed ^= pb_mix((uint64_t)(hand->piece_limit * PB_COLORS + node->color + 1) << 32);
    } else {
        child->passed = node->passed | 1 << node->color;
    }
    child->codes = node->codes + node->count;
    child->color = pb_next_color(solver->rules, node->color), child->stuck = node->stuck;
    child->alpha = node->low, child->beta = node->high;
}

/* Takes that move back, and takes in its gain. */
PB_INLINE void pb_finish_move(PbSolver *solver, PbSolverNode *node) {
    PbHand *hand = &solver->position.hand[node->color];
    int code = node->tried < node->count ? node->codes[node->tried] : PB_SOLVER_PASS, gain = node[1].gain;
    if (code != PB_SOLVER_PASS) pb_lift(solver->rules, &solver->position, node->color, code);
    else if (solver->rules->rounds) pb_set_piece_limit(solver->rules, hand, hand->piece_limit + 1);
    hand->single_last = node->single_last;
    node->tried++;
    if (node->ours ? gain > node->gain : gain < node->gain) node->gain = gain, node->known.code = code;
    if (solver->leads && node == solver->line) { /* The window stays open, so that the next gain is exact too. */
        const PbTables *tables = solver->rules->tables;
        solver->leads[code == PB_SOLVER_PASS ? tables->placements : pb_id(tables, code)] = solver->root_lead + gain;
        return;
    }
    if (node->ours && gain > node->low) node->low = gain;
    if (!node->ours && gain < node->high) node->high = gain;
}

/* Searches from the first node of the line, which must have a move. */
PB_INLINE void pb_search(PbSolver *solver) {
    PbSolverNode *node = solver->line;
    pb_enter(solver, node);
    while (!solver->status) {
        if (node->tried < node->count + node->may_pass && node->low < node->high) {
            pb_try_move(solver, node);
            if (pb_enter(solver, node + 1)) node++;
            else if (!solver->status) pb_finish_move(solver, node);
            continue;
        }
        if (node->gain > node->alpha) node->known.least = (int16_t)node->gain;
        if (node->gain < node->beta) node->known.most = (int16_t)node->gain;
        solver->known[node->known.key & solver->known_mask] = node->known;
        if (node == solver->line) return;
        pb_finish_move(solver, --node);
    }
}

/* position->turn must have a move. `id` is negative for a pass, which is chosen only if it beats every placement.
   Unless `leads` is NULL, each legal move's exact lead is written there by id, and that of a pass after the last id. */
PB_FUNCTION int pb_solve(const PbRules *rules, const PbPosition *position, int64_t limit, PbPoll poll, int *id, int *lead,
                         int32_t *leads) {
    PbSolver *solver = (PbSolver *)pb_allocate(sizeof *solver);
    if (!solver) return PB_NO_MEMORY;
    solver->position = *position;
    solver->rules = rules;
    memset(solver->known, 0, sizeof solver->known[0]);
    solver->known_mask = 0;
    solver->positions = 0;
    solver->limit = limit;
    solver->poll = poll;
    solver->leads = leads;
    solver->seat = pb_seat(rules, position->hand, position->turn);
    solver->side = rules->side[solver->seat];
    solver->rivals = pb_playing_seats(rules, position->hand);
    for (int seat = 0; seat < rules->seats; seat++)
        if (rules->side[seat] == solver->side) solver->rivals &= ~(1 << seat);
    solver->root_lead = pb_lead(solver);
    solver->status = PB_DONE;
    PbSolverNode root = {.codes = solver->codes, .color = position->turn, .alpha = -PB_UNBOUNDED, .beta = PB_UNBOUNDED};
    root.passed = position->passed;
    solver->line[0] = root;
    pb_search(solver);
    int status = solver->status;
    if (status == PB_DONE) {
        int code = solver->line[0].known.code;
        *id = code == PB_SOLVER_PASS ? code : pb_id(rules->tables, code);
        *lead = solver->root_lead + solver->line[0].gain;
    }
    pb_free(solver);
    return status;
}

#endif
