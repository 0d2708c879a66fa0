/* The functions of the C API, which include/polyblok_api.h describes. c_api.pyx adds from_game. */
#ifndef PB_C_API_H
#define PB_C_API_H

#include "../include/polyblok_api.h"
#include "kernel/actions.h"

#ifdef _MSC_VER
#define PB_THREAD_LOCAL __declspec(thread)
#else
#define PB_THREAD_LOCAL _Thread_local
#endif

struct PolyblokPosition {
    PbPosition position;
    const PbRules *rules;
    const PbKernel *kernel;
    uint64_t pieces_key; /* what key.h calls `pieces` */
};

static void pb_api_copy(PolyblokPosition *to, const PolyblokPosition *from) { memmove(to, from, sizeof *to); }

/* The store is too large for a stack, and callers should not have to bring one. */
static PbMoves pb_api_moves(const PolyblokPosition *game) {
    static PB_THREAD_LOCAL char room[sizeof(PbMoveStore) + 64];
    PbMoveStore *store = (PbMoveStore *)(room + 64 - (uintptr_t)room % 64);
    const int color = game->position.turn;
    if (color == PB_NOBODY) return pb_moves_in(store);
    return game->kernel->generate(game->rules, &game->position, pb_plain_rule(color), game->position.hand[color].fits, store);
}

static int pb_api_count(const PolyblokPosition *game) { return pb_api_moves(game).total; }

static int pb_api_list_ids(const PolyblokPosition *game, int32_t *ids, int room) {
    const PbMoves moves = pb_api_moves(game);
    if (moves.total && moves.total <= room) game->kernel->list_ids(game->rules->tables, &moves, ids);
    return moves.total;
}

static int pb_api_play(PolyblokPosition *game, int32_t action) {
    const int placements = game->rules->tables->placements;
    if (action == placements) return -1;
    if (action == POLYBLOK_PASS) action = placements;
    if (!pb_is_legal_action(game->rules, &game->position, action)) return -1;
    pb_play_action(game->kernel, game->rules, &game->position, &game->pieces_key, action);
    return 0;
}

static int pb_api_turn(const PolyblokPosition *game) { return game->position.turn; }

static int pb_api_player(const PolyblokPosition *game) {
    return game->position.turn == PB_NOBODY ? PB_NOBODY : pb_seat(game->rules, game->position.hand, game->position.turn);
}

static int pb_api_scores(const PolyblokPosition *game, int32_t *scores) {
    for (int seat = 0; seat < game->rules->seats; seat++) scores[seat] = pb_score(game->rules, game->position.hand, seat);
    return game->rules->seats;
}

static uint64_t pb_api_key(const PolyblokPosition *game) { return pb_key(game->rules, &game->position, game->pieces_key); }

static int pb_api_playouts(const PolyblokPosition *game, int games, uint64_t seed, int32_t *scores) {
    enum { AT_ONCE = 256 };
    const PbRules *rules = game->rules;
    int32_t points[AT_ONCE * PB_COLORS];
    for (int64_t done = 0; done < games; done += AT_ONCE) {
        const int count = games - done < AT_ONCE ? (int)(games - done) : AT_ONCE;
        if (game->kernel->playouts(rules, &game->position, seed, done, count, points) != PB_DONE) return -1;
        for (int i = 0; i < count; i++)
            for (int seat = 0; seat < rules->seats; seat++) *scores++ = pb_score_of_points(rules, points + i * rules->colors, seat);
    }
    return 0;
}

/* The table, of which there is one. */
static inline const PolyblokApi *pb_api_table(int (*from_game)(PolyblokPosition *, PyObject *)) {
    static PolyblokApi table = {
        POLYBLOK_API_VERSION, (sizeof(PolyblokPosition) + 63) / 64 * 64, NULL, pb_api_copy, pb_api_count, pb_api_list_ids,
        pb_api_play, pb_api_turn, pb_api_player, pb_api_scores, pb_api_key, pb_api_playouts,
    };
    table.from_game = from_game;
    return &table;
}

#endif
