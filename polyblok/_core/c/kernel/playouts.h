/* Uniformly random games to the end. */
#ifndef PB_PLAYOUTS_H
#define PB_PLAYOUTS_H

#include "board/random.h"
#include "board/scoring.h"
#include "kernel/kernel.h"
#include "kernel/playout_state.h"

/* A move is a chain of dependent steps: fill, pick, play. Taking two games through each step
   together gives the processor other work to do while it waits. */
enum { PB_INTERLEAVED = 2 };

typedef struct {
    PbMoveStore store[PB_INTERLEAVED];
    PbPlayoutState start, game[PB_INTERLEAVED];
} PbPlayoutMemory;

/* Makes one move in each game that is still running, and returns whether any was. */
PB_INLINE int pb_move_interleaved(PbWindow window, const PbRules *rules, PbPlayoutMemory *memory, PbRng *rng) {
    PbMoves moves[PB_INTERLEAVED];
    int code[PB_INTERLEAVED], moved = 0;
    PB_UNROLL for (int i = 0; i < PB_INTERLEAVED; i++)
        moves[i] = pb_playout_moves(window, rules, &memory->game[i], &memory->store[i]);
    PB_UNROLL for (int i = 0; i < PB_INTERLEAVED; i++)
        code[i] = moves[i].total ? pb_nth(rules->tables, &moves[i], pb_below(&rng[i], moves[i].total)) : 0;
    PB_UNROLL for (int i = 0; i < PB_INTERLEAVED; i++) {
        if (!moves[i].total) continue;
        pb_playout_play(window, rules, &memory->game[i], code[i]);
        moved = 1;
    }
    return moved;
}

/* Plays the games numbered first..first+count-1 of a seed, and writes a row of points for each. */
PB_INLINE int pb_playouts(PbWindow window, const PbRules *rules, const PbPosition *position, uint64_t seed,
                          int64_t first, int count, int32_t *points) {
    PbPlayoutMemory *memory = (PbPlayoutMemory *)pb_allocate(sizeof *memory);
    if (!memory) return PB_NO_MEMORY;
    pb_playout_begin(rules, position, &memory->start);
    for (int done = 0; done < count; done += PB_INTERLEAVED) {
        PbRng rng[PB_INTERLEAVED];
        for (int i = 0; i < PB_INTERLEAVED; i++) {
            rng[i] = pb_stream(seed, (uint64_t)(first + done + i));
            pb_playout_copy(&memory->game[i], &memory->start);
            if (done + i >= count) memory->game[i].turn = PB_NOBODY;
        }
        while (pb_move_interleaved(window, rules, memory, rng)) {}
        for (int i = 0; i < PB_INTERLEAVED && done + i < count; i++)
            for (int color = 0; color < rules->colors; color++) *points++ = pb_points(rules, &memory->game[i].hand[color]);
    }
    pb_free(memory);
    return PB_DONE;
}

#endif
