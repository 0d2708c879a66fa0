/* Uniformly random games to the end. */
#ifndef PB_PLAYOUTS_H
#define PB_PLAYOUTS_H

#include "board/random.h"
#include "board/scoring.h"
#include "kernel/kernel.h"
#include "kernel/playout_state.h"

typedef struct {
    PbPlayoutState state;
    PbPlayoutMoves moves;
    PbRng rng;
    uint64_t random; /* for the next move, drawn early so that picking need not wait for it */
    int32_t *points; /* where its result goes; NULL if there is no game */
    int code;        /* the move that is picked but not yet played; PB_NO_MOVE once the game is over */
    int padding[9];  /* to whole cache lines */
} PbPlayout;

enum { PB_NO_MOVE = -1 };

typedef struct {
    PbPlayoutState start;
    PbPlayout game[2];
} PbPlayoutMemory;

PB_INLINE int pb_random_move(PbWindow window, const PbTables *tables, PbPlayout *game, int moves) {
    if (!moves) return PB_NO_MOVE;
    const int code = pb_playout_choose(window, tables, &game->state, &game->moves, pb_scale(game->random, moves));
    game->random = pb_next_random(&game->rng);
    return code;
}

/* Plays the games numbered first..first+count-1 of a seed, and writes a row of points for each.

   A move is a chain of dependent steps: find, pick, play. Two games take turns, half a move apart, so the processor
   has other work while it waits for a step. More would not fit its first cache. Beside the tables of triangles a
   second game pays only with AVX-512. Without it, `one` and `other` are the same game there. */
PB_INLINE int pb_playouts(PbWindow window, const PbRules *rules, const PbPosition *position, uint64_t seed,
                          int64_t first, int count, int32_t *points) {
    const int alone = window == PB_SIX_TRIANGLES && !pb_counts_in_vectors(window);
    PbPlayoutMemory *memory = (PbPlayoutMemory *)pb_allocate(sizeof *memory);
    if (!memory) return PB_NO_MEMORY;
    PbPlayout *one = &memory->game[0], *other = &memory->game[!alone], *swapped;
    one->points = other->points = NULL;
    one->code = other->code = PB_NO_MOVE;
    one->state.turn = other->state.turn = PB_NOBODY;
    pb_playout_begin(rules, position, &memory->start);
    for (int started = 0, ended = 0; ended < count; swapped = one, one = other, other = swapped) {
        int moves = pb_playout_find(window, rules, &one->state, &one->moves);
        if (alone) one->code = pb_random_move(window, rules->tables, one, moves);
        if (other->code != PB_NO_MOVE) {
            pb_playout_play(window, rules, &other->state, other->code);
        } else {
            for (int color = 0; color < rules->colors && other->points; color++)
                other->points[color] = pb_points(rules, other->state.hand, color);
            ended += other->points != NULL;
            other->points = NULL;
            if (started < count) {
                other->points = points + (size_t)started * rules->colors;
                other->rng = pb_stream(seed, (uint64_t)(first + started++));
                other->random = pb_next_random(&other->rng);
                pb_playout_copy(rules->tables, &other->state, &memory->start);
            }
        }
        if (!alone) one->code = pb_random_move(window, rules->tables, one, moves);
    }
    pb_free(memory);
    return PB_DONE;
}

#endif
