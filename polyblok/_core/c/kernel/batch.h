/* Many games side by side. Each job works on one game and one row of its arrays, so threads need no locks. */
#ifndef PB_BATCH_H
#define PB_BATCH_H

#include "board/obstacles.h"
#include "board/scoring.h"
#include "kernel/kernel.h"
#include "kernel/planes.h"

#if defined(__GNUC__) || defined(__clang__)
#define PB_PREFETCH(address) __builtin_prefetch(address)
#else
#define PB_PREFETCH(address) (void)(address)
#endif

/* A game with all that it takes to replay it. */
typedef struct {
    PbPosition position;
    int32_t length; /* of the log; -1 in the place of an ended game until one has ended */
    int32_t setup;  /* the entries before this one are obstacles or a position set up, not moves */
    int32_t first;  /* the color that had the turn after those */
    int32_t log[];  /* entries; a pass has one past the last id */
} PbLoggedGame;

typedef struct {
    PbRng actions, layouts; /* two streams, so that asking for random actions does not change the obstacles */
    int32_t action;            /* checked, and about to be played */
    int32_t move_count;        /* as pb_count_moves last found it */
} PbSlot;

typedef struct {
    const PbRules *rules;
    const PbKernel *kernel;
    PbSlot *slots;
    char *logged_games; /* the running games, then each slot's last ended one, then the one that games start from */
    size_t games, game_size;
    int log_room;
} PbBatch;

/* What one thread writes to as it works. */
typedef struct {
    PbMoveStore store;
    uint8_t planes[PB_MAX_PLANES * PB_MAX_AREA + PB_PLANE_SPILL];
    int32_t ids[]; /* as many as there are placements */
} PbScratch;

typedef struct PbCall PbCall;
typedef void (*PbJob)(const PbCall *, size_t game, PbScratch *);

/* One call on a batch. Its job says which of the arrays it needs. */
struct PbCall {
    const PbBatch *batch;
    PbJob job;
    char *rows;      /* the array that it writes */
    size_t row_size; /* in bytes */
    int final;       /* it reads the ended games, not the running ones */
    float *rewards;
    int32_t *scores;
    PbScratch **scratch; /* by thread */
};

/* Fills in what follows from the rules. */
static inline void pb_size_batch(PbBatch *batch) {
    const PbRules *rules = batch->rules;
    int area = rules->tables->width * rules->tables->height, pieces = PB_COLORS * rules->pieces;
    /* Between two placements each color passes at most once. */
    batch->log_room = ((pieces < area ? pieces : area) + 1) * (rules->passing ? 1 + rules->colors : 1);
    batch->game_size = (sizeof(PbLoggedGame) + batch->log_room * sizeof(int32_t) + 63) / 64 * 64;
}

PB_INLINE PbLoggedGame *pb_logged_game(const PbBatch *batch, size_t game, int final) {
    return (PbLoggedGame *)(batch->logged_games + (game + (final ? batch->games : 0)) * batch->game_size);
}

PB_INLINE PbLoggedGame *pb_start_game(const PbBatch *batch) { return pb_logged_game(batch, batch->games, 1); }

PB_INLINE void pb_copy_game(PbLoggedGame *to, const PbLoggedGame *from) {
    memcpy(to, from, sizeof *from + from->length * sizeof(int32_t));
}

/* Writing one call's arrays pushes the games out of the near caches, so each is prefetched one game ahead. */
PB_INLINE void pb_prefetch(const PbTables *tables, const PbLoggedGame *logged) {
    const PbPosition *position = &logged->position;
    for (int row = 0; row < 2 * PB_BELOW + tables->height; row += 8) {
        for (int color = 0; color < PB_COLORS; color++) PB_PREFETCH(&position->own[color][row]);
        PB_PREFETCH(&position->taken[row]);
    }
    for (int color = 0; color < PB_COLORS; color++) {
        PB_PREFETCH(position->hand[color].fits);
        PB_PREFETCH(position->hand[color].left);
    }
    PB_PREFETCH(&position->turn);
    PB_PREFETCH(&logged->length);
}

PB_INLINE void *pb_row_of(const PbCall *call, size_t game) { return call->rows + game * call->row_size; }

PB_INLINE PbMoves pb_moves_of(const PbBatch *batch, size_t game, PbScratch *scratch) {
    const PbPosition *position = &pb_logged_game(batch, game, 0)->position;
    const PbSet *hand = position->hand[position->turn].fits;
    return batch->kernel->generate(batch->rules, position, pb_plain_rule(position->turn), hand, &scratch->store);
}

/* Lays out fresh obstacles. Returns 0 if no fair layout was found, or nobody can move on it. */
static inline int pb_start_scattered(const PbBatch *batch, PbLoggedGame *logged, PbRng *rng) {
    const PbRules *rules = batch->rules;
    if (!pb_scatter(rules, &logged->position, rng, logged->log)) return 0;
    for (int i = 0; i < rules->obstacles; i++)
        logged->log[i] = pb_make_entry(pb_id(rules->tables, logged->log[i]), PB_COLORS - 1);
    batch->kernel->give_turn(rules, &logged->position, rules->first);
    logged->length = logged->setup = rules->obstacles;
    logged->first = logged->position.turn;
    return logged->first != PB_NOBODY;
}

/* A step cannot fail halfway, so where scattering does, the layout of pb_start_game is used again. */
static inline void pb_restart(const PbCall *call, size_t game, PbScratch *scratch) {
    const PbBatch *batch = call->batch;
    PbLoggedGame *logged = pb_logged_game(batch, game, 0);
    if (!batch->rules->obstacles || !pb_start_scattered(batch, logged, &batch->slots[game].layouts))
        pb_copy_game(logged, pb_start_game(batch));
}

/* Keeps each action for pb_step, so that nobody can change one once it is checked. Returns the first game
   whose action is refused, or the number of games. */
static inline size_t pb_check_actions(const PbBatch *batch, const void *actions, size_t item_size) {
    const PbRules *rules = batch->rules;
    const int placements = rules->tables->placements;
    for (size_t game = 0; game < batch->games; game++) {
        const PbPosition *position = &pb_logged_game(batch, game, 0)->position;
        int64_t action = item_size == 8 ? ((const int64_t *)actions)[game] : ((const int32_t *)actions)[game];
        if (action < 0 || action >= placements + (rules->passing != 0)) return game;
        if (action < placements && pb_fault(rules, position, pb_plain_rule(position->turn), rules->tables->code_of[action]))
            return game;
        batch->slots[game].action = (int32_t)action;
    }
    return batch->games;
}

/* 1 for each seat with the best score and -1 for the others, or 0 all round if all are level. */
static inline void pb_reward(const int32_t *scores, int seats, float *rewards) {
    int32_t best = scores[0], worst = scores[0];
    for (int seat = 1; seat < seats; seat++) {
        if (scores[seat] > best) best = scores[seat];
        if (scores[seat] < worst) worst = scores[seat];
    }
    for (int seat = 0; seat < seats; seat++) rewards[seat] = best == worst ? 0.0f : scores[seat] == best ? 1.0f : -1.0f;
}

/* Its row is a byte: whether the game ended. */
static inline void pb_step(const PbCall *call, size_t game, PbScratch *scratch) {
    const PbBatch *batch = call->batch;
    const PbRules *rules = batch->rules;
    PbLoggedGame *logged = pb_logged_game(batch, game, 0);
    PbPosition *position = &logged->position;
    const int action = batch->slots[game].action, color = position->turn;
    logged->log[logged->length++] = pb_make_entry(action, color);
    if (action == rules->tables->placements) position->passed |= 1 << color;
    else pb_place(rules->tables, position, color, rules->tables->code_of[action]);
    batch->kernel->give_turn(rules, position, pb_next_color(rules, color));

    int32_t *scores = call->scores + game * rules->seats;
    float *rewards = call->rewards + game * rules->seats;
    for (int seat = 0; seat < rules->seats; seat++) {
        scores[seat] = pb_score(rules, position->hand, seat);
        rewards[seat] = 0.0f;
    }
    call->rows[game] = position->turn == PB_NOBODY;
    if (position->turn != PB_NOBODY) return;
    pb_reward(scores, rules->seats, rewards);
    pb_copy_game(pb_logged_game(batch, game, 1), logged);
    pb_restart(call, game, scratch);
}

/* Sets a byte for each move, or a bit with the highest first, as numpy.unpackbits expects. */
PB_INLINE void pb_mark_moves(const PbCall *call, size_t game, PbScratch *scratch, int packed) {
    uint8_t *mask = (uint8_t *)pb_row_of(call, game);
    memset(mask, 0, call->row_size);
    PbMoves moves = pb_moves_of(call->batch, game, scratch);
    call->batch->kernel->list_ids(call->batch->rules->tables, &moves, scratch->ids);
    for (const int32_t *id = scratch->ids, *end = id + moves.total; id < end; id++) {
        if (packed) mask[*id >> 3] |= (uint8_t)(128 >> (*id & 7));
        else mask[*id] = 1;
    }
}

static inline void pb_write_mask(const PbCall *call, size_t game, PbScratch *scratch) {
    pb_mark_moves(call, game, scratch, 0);
}

static inline void pb_write_packed_mask(const PbCall *call, size_t game, PbScratch *scratch) {
    pb_mark_moves(call, game, scratch, 1);
}

static inline void pb_count_moves(const PbCall *call, size_t game, PbScratch *scratch) {
    call->batch->slots[game].move_count = pb_moves_of(call->batch, game, scratch).total;
}

/* The row must have room for the moves. The rest of it is filled with -1. */
static inline void pb_write_ids(const PbCall *call, size_t game, PbScratch *scratch) {
    PbMoves moves = pb_moves_of(call->batch, game, scratch);
    char *row = (char *)pb_row_of(call, game);
    size_t used = moves.total * sizeof(int32_t);
    call->batch->kernel->list_ids(call->batch->rules->tables, &moves, (int32_t *)row);
    memset(row + used, 0xFF, call->row_size - used);
}

static inline void pb_write_random_action(const PbCall *call, size_t game, PbScratch *scratch) {
    const PbBatch *batch = call->batch;
    PbMoves moves = pb_moves_of(batch, game, scratch);
    int index = pb_below(&batch->slots[game].actions, moves.total);
    *(int64_t *)pb_row_of(call, game) = batch->kernel->nth_id(batch->rules->tables, &moves, index);
}

static inline void pb_write_turn(const PbCall *call, size_t game, PbScratch *scratch) {
    *(int64_t *)pb_row_of(call, game) = pb_logged_game(call->batch, game, 0)->position.turn;
}

static inline void pb_write_player(const PbCall *call, size_t game, PbScratch *scratch) {
    const PbPosition *position = &pb_logged_game(call->batch, game, 0)->position;
    *(int64_t *)pb_row_of(call, game) = pb_seat(call->batch->rules, position->hand, position->turn);
}

/* The color to move, or in an ended game the one that moved last. */
PB_INLINE int pb_viewer(const PbLoggedGame *logged) {
    return logged->position.turn != PB_NOBODY ? logged->position.turn : pb_entry_color(logged->log[logged->length - 1]);
}

/* The seat that decides for pb_viewer, or that did. */
PB_INLINE int pb_viewing_seat(const PbRules *rules, const PbLoggedGame *logged) {
    int color = pb_viewer(logged), seat = pb_seat(rules, logged->position.hand, color);
    if (logged->position.turn != PB_NOBODY || rules->seat_of[color] != PB_NOBODY) return seat;
    int placed = pb_entry_id(logged->log[logged->length - 1]) < rules->tables->placements; /* a pass keeps the seat */
    return (seat + rules->seats - placed) % rules->seats;
}

static inline void pb_write_observation(const PbCall *call, size_t game, PbScratch *scratch) {
    const PbRules *rules = call->batch->rules;
    const PbLoggedGame *logged = pb_logged_game(call->batch, game, call->final);
    uint8_t *row = (uint8_t *)pb_row_of(call, game);
    if (logged->length < 0) {
        memset(row, 0, call->row_size);
        return;
    }
    /* Small writes would each fetch the row's memory first; one long copy does not. */
    call->batch->kernel->write_planes(rules, &logged->position, pb_viewer(logged), pb_viewing_seat(rules, logged),
                                      scratch->planes);
    memcpy(row, scratch->planes, call->row_size);
}

static inline void pb_write_all_hands(const PbCall *call, size_t game, PbScratch *scratch) {
    const PbLoggedGame *logged = pb_logged_game(call->batch, game, call->final);
    uint8_t *row = (uint8_t *)pb_row_of(call, game);
    if (logged->length < 0) memset(row, 0, call->row_size);
    else pb_write_hands(call->batch->rules, &logged->position, pb_viewer(logged), row);
}

/* Does a call's job for one of `parts` runs of games. */
static inline void pb_work(void *context, int part, int parts) {
    const PbCall *call = (const PbCall *)context;
    const uint64_t games = call->batch->games;
    for (uint64_t game = games * part / parts, end = games * (part + 1) / parts; game < end; game++) {
        if (game + 1 < end) pb_prefetch(call->batch->rules->tables, pb_logged_game(call->batch, (size_t)game + 1, 0));
        call->job(call, (size_t)game, call->scratch[part]);
    }
}

#endif
