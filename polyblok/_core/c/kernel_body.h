/* The kernel's one source. A kernel_*.c file names the instruction set and includes this. */
#include "areas.h"
#include "endgame.h"
#include "kernel.h"
#include "perft.h"
#include "planes.h"
#include "playouts.h"
#include "weighted.h"

PB_FUNCTION PbMoves generate(const PbRules *rules, const PbPosition *position, PbRule rule, const PbSet *hand,
                             PbMoveStore *store) {
    PbFrontier frontier;
    return PB_FOR_WINDOW(rules->tables, pb_generate, rules, position, rule, hand, &frontier, store);
}

PB_FUNCTION void recount(PbMoves *moves) {
    int sets = moves->sets;
    moves->sets = moves->total = 0;
    for (int k = 0; k < sets; k++) pb_append(moves, moves->slot[k], pb_load(moves->set[k].word));
}

PB_FUNCTION int nth_id(const PbTables *tables, const PbMoves *moves, int index) {
    return pb_id(tables, pb_nth(tables, moves, index));
}

PB_FUNCTION void list_ids(const PbTables *tables, const PbMoves *moves, int32_t *ids) {
    const int words = tables->window == PB_SIX_SQUARES ? 8 : 7; /* 414 bits for squares and 413 for triangles */
    int32_t *end = ids;
    for (int k = 0; k < moves->sets; k++) {
        const int slot = moves->slot[k];
        for (int w = 0, bit = (slot >> 12) * PB_PAGE_BITS; w < words; w++, bit += 64)
            end = pb_list_numbers(moves->set[k].word[w], tables->number_at + bit, tables->stride_at + bit, pb_row(slot),
                                  pb_column(slot), end);
    }
    if (!tables->gapless)
        for (; ids < end; ids++) *ids = tables->id_of[*ids];
}

PB_FUNCTION int can_move(const PbRules *rules, const PbPosition *position, PbRule rule) {
    return PB_FOR_WINDOW(rules->tables, pb_can_move, rules, position, rule);
}

PB_FUNCTION void give_turn(const PbRules *rules, PbPosition *position, int color) {
    PB_FOR_WINDOW(rules->tables, pb_give_turn, rules, position, color);
}

PB_FUNCTION int playouts(const PbRules *rules, const PbPosition *position, uint64_t seed, int64_t first, int count,
                         int32_t *points) {
    return PB_FOR_WINDOW(rules->tables, pb_playouts, rules, position, seed, first, count, points);
}

PB_FUNCTION int features(const PbRules *rules, const PbPosition *position, int seat, const int32_t *ids, int count,
                         int32_t *table) {
    return PB_FOR_WINDOW(rules->tables, pb_features, rules, position, seat, ids, count, table);
}

PB_FUNCTION int areas(const PbRules *rules, const PbPosition *position, const int32_t *ids, int count, int32_t *table) {
    return PB_FOR_WINDOW(rules->tables, pb_areas, rules, position, ids, count, table);
}

PB_FUNCTION int weighted(const PbRules *rules, const PbPosition *position, const PbWeights *weights, uint64_t seed,
                         int64_t first, int count, PbOutcomes outcomes) {
    return PB_FOR_WINDOW(rules->tables, pb_weighted, rules, position, weights, seed, first, count, outcomes);
}

const PbKernel PB_KERNEL = {
    .name = PB_KERNEL_NAME,
    .generate = generate,
    .recount = recount,
    .nth_id = nth_id,
    .list_ids = list_ids,
    .can_move = can_move,
    .give_turn = give_turn,
    .write_planes = pb_write_planes,
    .playouts = playouts,
    .perft = pb_perft,
    .features = features,
    .areas = areas,
    .weighted = weighted,
    .solve = pb_solve,
};
