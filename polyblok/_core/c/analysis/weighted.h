/* Games to the end in which a move's chance grows with its weighted features. All in integers, so that
   every backend plays the same games. */
#ifndef PB_WEIGHTED_H
#define PB_WEIGHTED_H

#include "analysis/features.h"
#include "board/random.h"
#include "board/scoring.h"
#include "kernel/playout_state.h"

typedef struct { int32_t code, score; uint64_t odds_up_to; } PbCandidate;

typedef struct {
    PbPlayoutMoves moves;
    PbPlayoutState start, game;
    PbFeatureScratch scratch;
} PbWeightedMemory;

/* 2^24 halved `behind` / PB_DOUBLING times. A parabola gives the fraction to within 0.4%. */
PB_INLINE uint32_t pb_odds(int behind) {
    int halvings = behind / PB_DOUBLING, part = behind % PB_DOUBLING;
    uint32_t odds = (1u << 24) - (uint32_t)(part * (11008 - part * 11 / 4));
    return halvings > 24 ? 0 : odds >> halvings;
}

PB_INLINE int pb_pick(const PbRules *rules, PbWeightedMemory *memory, int moves,
                      const PbWeights *weights, PbCandidate *candidates, PbRng *rng) {
    const PbTables *tables = rules->tables;
    PbPlayoutState *game = &memory->game;
    int count = moves < weights->candidates ? moves : weights->candidates, best = INT32_MIN;
    if (count == 1) return pb_playout_nth(tables->window, tables, game, &memory->moves, pb_below(rng, moves));

    int32_t weight[PB_FEATURES], features[PB_FEATURES];
    int progress = 256 * game->hand[game->turn].pieces_placed / (rules->pieces > 1 ? rules->pieces - 1 : 1);
    for (int k = 0; k < PB_FEATURES; k++) weight[k] = weights->first[k] + (weights->last[k] - weights->first[k]) * progress / 256;
    pb_feature_masks(rules, game->frontier, game->hand, game->stuck, game->turn, pb_seat(rules, game->hand, game->turn),
                     &memory->scratch);

    /* Evenly spaced through the list from a random start, as 32.32 fixed point. */
    uint64_t stride = ((uint64_t)moves << 32) / count, at = (pb_next_random(rng) >> 32) * (stride >> 16) >> 16;
    for (int i = 0; i < count; i++, at += stride) candidates[i].code = pb_playout_nth(tables->window, tables, game, &memory->moves, (int)(at >> 32));
    for (int i = 0; i < count; i++) {
        int score = 0;
        pb_write_features(tables, &memory->scratch, candidates[i].code, features);
        PB_UNROLL for (int k = 0; k < PB_FEATURES; k++) score += weight[k] * features[k];
        candidates[i].score = score;
        best = score > best ? score : best;
    }
    uint64_t total = 0;
    for (int i = 0; i < count; i++) candidates[i].odds_up_to = total += pb_odds(best - candidates[i].score);
    uint64_t drawn = (pb_next_random(rng) >> 44) * total >> 20;
    int chosen = 0;
    for (int i = 0; i < count; i++) chosen += candidates[i].odds_up_to <= drawn;
    return candidates[chosen].code;
}

PB_FUNCTION int pb_weighted(const PbRules *rules, const PbPosition *position, const PbWeights *weights,
                            uint64_t seed, int64_t first, int count, PbPlayoutResults results) {
    const PbTables *tables = rules->tables;
    const PbWindow window = tables->window;
    size_t most = weights->candidates < tables->placements ? weights->candidates : tables->placements;
    PbWeightedMemory *memory = (PbWeightedMemory *)pb_allocate(sizeof *memory + most * sizeof(PbCandidate));
    if (!memory) return PB_NO_MEMORY;
    PbPlayoutState *game = &memory->game;
    memset(&memory->scratch, 0, sizeof memory->scratch);
    pb_playout_begin(rules, position, &memory->start);
    memory->start.for_analysis = 1;
    for (int64_t i = first; i < first + count; i++) {
        PbRng rng = pb_stream(seed, (uint64_t)i);
        pb_playout_copy(tables, game, &memory->start);
        for (;;) {
            int moves = pb_playout_find(window, rules, game, &memory->moves);
            if (!moves) break;
            int code = pb_pick(rules, memory, moves, weights, (PbCandidate *)(memory + 1), &rng);
            if (results.ids) {
                int nth = game->hand[game->turn].pieces_placed - position->hand[game->turn].pieces_placed;
                results.ids[(i * rules->colors + game->turn) * rules->pieces + nth] = pb_id(tables, code);
            }
            pb_playout_sift(window, game, &memory->moves);
            pb_playout_play(window, rules, game, code);
        }
        for (int color = 0; color < rules->colors; color++)
            results.points[i * rules->colors + color] = pb_points(rules, &game->hand[color]);
        for (int seat = 0; seat < rules->seats; seat++)
            results.scores[i * rules->seats + seat] = pb_score(rules, game->hand, seat);
    }
    pb_free(memory);
    return PB_DONE;
}

#endif
