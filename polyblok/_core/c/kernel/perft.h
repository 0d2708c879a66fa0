/* Counts the sequences of placements of a given length. */
#ifndef PB_PERFT_H
#define PB_PERFT_H

#include "kernel/generator.h"
#include "kernel/kernel.h"

enum { PB_POLL_EVERY = 1 << 17 }; /* generations: about ten milliseconds */

typedef struct {
    PbMoveStore store, replies;
    PbPosition position;
    PbFrontier frontier, reply_frontier;
    const PbRules *rules;
    int32_t *codes; /* the moves of every ply on the path, kept off the stack since a game may be 1,024 plies */
    size_t used, capacity;
    PbPoll poll;
    int until_poll, status;
} PbPerft;

PB_FUNCTION uint64_t pb_perft_from(PbPerft *perft, int color, int depth);

/* Makes room for `count` more codes. */
PB_FUNCTION int pb_perft_reserve(PbPerft *perft, int count) {
    if (perft->used + count <= perft->capacity) return 1;
    size_t capacity = 2 * (perft->used + count);
    int32_t *codes = (int32_t *)realloc(perft->codes, capacity * sizeof *codes);
    if (!codes) {
        perft->status = PB_NO_MEMORY;
        return 0;
    }
    perft->codes = codes;
    perft->capacity = capacity;
    return 1;
}

/* The last two plies at once. A move changes another color's replies only by covering cells that they
   need, so the replies are generated once. Moves out of their reach are counted by a multiplication,
   and each of the others removes the replies that it overlaps. Writes to `rest` the moves that leave
   no reply, for the caller to play out, and returns how many there are. */
PB_INLINE int pb_perft_pairs(PbWindow window, PbPerft *perft, int color, const PbMoves *moves, const PbMoves *replies,
                             int32_t *rest, uint64_t *count) {
    const PbTables *tables = perft->rules->tables;
    int left = 0;
    for (int k = 0; k < replies->sets; k++) {
        int row = pb_row(replies->site[k]), column = pb_column(replies->site[k]);
        PB_UNROLL for (int dy = -pb_rise(window); dy <= pb_rise(window); dy++)
            perft->frontier.blocked[row + dy] |= ((2ULL << 2 * pb_reach(window, dy)) - 1) << (column - pb_reach(window, dy));
    }
    for (int k = 0; k < moves->sets; k++) {
        PbVector distant = pb_fits(window, tables, &perft->frontier, perft->position.hand[color].fits, moves->site[k]);
        PbSet close;
        pb_store(close.word, pb_xor(distant, pb_load(moves->set[k].word)));
        *count += (uint64_t)pb_count(distant) * replies->total;
        int32_t *code = rest + left, *end = pb_list_set(tables, &close, moves->site[k], code);
        for (; code < end; code++) {
            const PbShape *shape = pb_shape(tables, *code);
            int remaining = 0;
            for (int r = 0; r < replies->sets; r++) {
                PbVector fits = pb_load(replies->set[r].word);
                PB_UNROLL for (int i = 0; i <= pb_reach(window, 0); i++) {
                    const PbSet *avoiding = pb_avoiding(window, tables, replies->site[r], pb_cell_spot(shape, *code, i));
                    fits = pb_and(fits, pb_load(avoiding->word));
                }
                remaining += pb_count(fits);
            }
            *count += remaining;
            if (!remaining) rest[left++] = *code;
            perft->until_poll--;
        }
    }
    return left;
}

PB_INLINE uint64_t pb_perft_node(PbWindow window, PbPerft *perft, int color, int depth) {
    const PbRules *rules = perft->rules;
    PbPosition *position = &perft->position;
    PbMoves moves;
    uint64_t count = 0;
    if (--perft->until_poll < 0) {
        perft->until_poll = PB_POLL_EVERY;
        if (perft->poll.stopped(perft->poll.context)) perft->status = PB_STOPPED;
    }
    if (perft->status != PB_DONE || pb_ended_early(rules, position->hand)) return 0;
    for (int tried = 1;; tried++, color = pb_next_color(rules, color)) {
        moves = pb_generate(window, rules, position, color, &perft->frontier, &perft->store);
        if (moves.total) break;
        if (tried == rules->colors) return 0;
    }
    if (depth == 1) return (uint64_t)moves.total;
    if (!pb_perft_reserve(perft, moves.total)) return 0;

    size_t first = perft->used;
    int left = -1, may_end = rules->end_count && position->hand[color].pieces_placed + 1 == rules->pieces;
    if (depth == 2 && !may_end) {
        /* A move gives no other color a move, so a color without replies now has none after it. */
        for (int next = pb_next_color(rules, color); left < 0 && next != color; next = pb_next_color(rules, next)) {
            PbMoves replies = pb_generate(window, rules, position, next, &perft->reply_frontier, &perft->replies);
            if (replies.total) left = pb_perft_pairs(window, perft, color, &moves, &replies, perft->codes + first, &count);
        }
    }
    if (left < 0) {
        pb_list_codes(rules->tables, &moves, perft->codes + first);
        left = moves.total;
    }
    perft->used += left;
    for (int i = 0; i < left && perft->status == PB_DONE; i++) {
        int code = perft->codes[first + i];
        pb_place(rules->tables, position, color, code);
        count += pb_perft_from(perft, pb_next_color(rules, color), depth - 1);
        pb_lift(rules->tables, position, color, code);
    }
    perft->used = first;
    return count;
}

PB_FUNCTION uint64_t pb_perft_from(PbPerft *perft, int color, int depth) {
    return PB_FOR_WINDOW(perft->rules->tables, pb_perft_node, perft, color, depth);
}

/* The depth is at least 1 and the game is not over. */
PB_FUNCTION int pb_perft(const PbRules *rules, const PbPosition *position, int depth, PbPoll poll, uint64_t *count) {
    PbPerft *perft = (PbPerft *)pb_allocate(sizeof *perft);
    if (!perft) return PB_NO_MEMORY;
    perft->position = *position;
    perft->rules = rules;
    perft->codes = NULL;
    perft->used = perft->capacity = 0;
    perft->poll = poll;
    perft->until_poll = PB_POLL_EVERY;
    perft->status = PB_DONE;
    *count = pb_perft_from(perft, position->turn, depth);
    int status = perft->status;
    free(perft->codes);
    pb_free(perft);
    return status;
}

#endif
