/* Scatters the last color's pieces over an empty board, fairly to the players. */
#ifndef PB_OBSTACLES_H
#define PB_OBSTACLES_H

#include "board/position.h"
#include "board/random.h"

enum {
    PB_CLEARANCE = 4,      /* rows and columns kept free around a start cell: a 5x5 block in a corner */
    PB_QUARTER_SLACK = 2,  /* the most that the players' quarters may differ in obstacle cells */
    PB_LAYOUT_TRIES = 20000,
    PB_PIECE_TRIES = 200
};

PB_INLINE int pb_quarter(const PbTables *tables, int spot) {
    return 2 * (2 * pb_y(spot) >= tables->height) + (2 * pb_x(spot) >= tables->width);
}

/* A uniformly random placement of a random piece in hand that avoids `closed`, or -1. */
static inline int pb_random_obstacle(const PbRules *rules, const PbPosition *position, const uint64_t *closed,
                                   PbRng *rng) {
    const int32_t *first_id = rules->tables->first_id;
    const PbHand *hand = &position->hand[PB_COLORS - 1];
    int piece = 0;
    for (int rank = pb_below(rng, rules->pieces - hand->pieces_placed); rank >= hand->left[piece];)
        rank -= hand->left[piece++];
    int placements = first_id[piece + 1] - first_id[piece];
    for (int tries = 0; placements && tries < PB_PIECE_TRIES; tries++) {
        int code = rules->tables->code_of[first_id[piece] + pb_below(rng, placements)];
        const uint64_t *cells = pb_shape(rules->tables, code)->cells;
        if (!pb_overlaps(cells, code, closed) && !pb_overlaps(cells, code, position->taken)) return code;
    }
    return -1;
}

/* Clears the position, places rules->obstacles pieces and writes their codes. Whole layouts are drawn
   until one is fair, so no fair layout is favored. Returns 0 if none was found. */
static inline int pb_scatter(const PbRules *rules, PbPosition *position, PbRng *rng, int32_t *codes) {
    const PbTables *tables = rules->tables;
    uint64_t closed[PB_ROWS] = {0};
    int players_quarters = 0;
    for (int color = 0; color < rules->colors; color++)
        for (int row = PB_BELOW; row < PB_BELOW + tables->height; row++)
            for (uint64_t starts = rules->starts[color][row]; starts; starts &= starts - 1) {
                int column = pb_lowest_bit(starts);
                players_quarters |= 1 << pb_quarter(tables, pb_offset(column, row));
                for (int dy = -PB_CLEARANCE; dy <= PB_CLEARANCE; dy++)
                    closed[row + dy] |= ((2ULL << 2 * PB_CLEARANCE) - 1) << (column - PB_CLEARANCE);
            }
    for (int tries = 0; tries < PB_LAYOUT_TRIES; tries++) {
        int cells[4] = {0}, placed = 0, most = 0, fewest = INT32_MAX;
        pb_clear(rules, position);
        for (; placed < rules->obstacles; placed++) {
            int code = codes[placed] = pb_random_obstacle(rules, position, closed, rng);
            if (code < 0) break;
            const PbShape *shape = pb_shape(tables, code);
            pb_place(tables, position, PB_COLORS - 1, code);
            for (int i = 0; i < shape->size; i++) cells[pb_quarter(tables, pb_cell_spot(shape, code, i))]++;
        }
        for (int quarter = 0; quarter < 4; quarter++) {
            if (!(players_quarters >> quarter & 1)) continue;
            if (cells[quarter] > most) most = cells[quarter];
            if (cells[quarter] < fewest) fewest = cells[quarter];
        }
        if (placed == rules->obstacles && most - fewest <= PB_QUARTER_SLACK) return 1;
    }
    return 0;
}

#endif
