/* Uniformly random games to the end. */
#ifndef PB_PLAYOUTS_H
#define PB_PLAYOUTS_H

#include "kernel.h"
#include "random.h"
#include "runner.h"
#include "scoring.h"

typedef struct {
    PbMoveStore store;
    PbRunner start, game;
} PbPlayoutMemory;

PB_INLINE int pb_playouts(PbWindow window, const PbRules *rules, const PbPosition *position, uint64_t seed,
                          int64_t first, int count, int32_t *points) {
    PbPlayoutMemory *memory = (PbPlayoutMemory *)pb_allocate(sizeof *memory);
    if (!memory) return PB_NO_MEMORY;
    PbRunner *game = &memory->game;
    pb_runner_from(window, rules, position, &memory->start);
    for (int i = 0; i < count; i++) {
        PbRandom random = pb_stream(seed, (uint64_t)(first + i));
        pb_runner_copy(game, &memory->start);
        for (;;) {
            PbMoves moves = pb_runner_moves(window, rules, game, &memory->store);
            if (!moves.total) break;
            pb_runner_play(window, rules, game, pb_nth(rules->tables, &moves, pb_below(&random, moves.total)));
        }
        for (int color = 0; color < rules->colors; color++) *points++ = pb_points(rules, &game->hand[color]);
    }
    pb_free(memory);
    return PB_DONE;
}

#endif
