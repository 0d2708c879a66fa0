/* How much of the board each color can reach, and how much of it before its rivals. */
#ifndef PB_AREAS_H
#define PB_AREAS_H

#include "kernel.h"
#include "outlook.h"

enum { PB_NEAR_STEPS = 2, PB_PIECE_STEPS = 4, PB_FAR_STEPS = 7 };

typedef struct {
    PbOutlook outlook[PB_COLORS];
    uint64_t reached[2][PB_COLORS][PB_ROWS]; /* after an even and an odd number of steps */
    uint64_t first[PB_COLORS][PB_ROWS];      /* reached in fewer steps than by any rival */
} PbRace;

PB_INLINE int pb_count_board(const PbTables *tables, const uint64_t *board) {
    int count = 0;
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row += 8) count += pb_count(pb_load(board + row));
    return count;
}

/* The cells of the pieces in hand that fit somewhere. */
PB_INLINE int pb_playable(PbWindow window, const PbTables *tables, const PbHand *hand, const PbOutlook *outlook) {
    int cells = 0;
    for (int piece = 0; piece < tables->pieces; piece++) {
        int fits = 0;
        if (!hand->left[piece] || tables->first_id[piece] == tables->first_id[piece + 1]) continue;
        for (int page = 0; page < pb_pages(window, tables); page++)
            fits |= pb_count(pb_and(pb_load(outlook->fitting[page].word), pb_load(tables->of_piece[piece][page].word)));
        cells += (fits != 0) * hand->left[piece] * pb_shape(tables, tables->code_of[tables->first_id[piece]])->size;
    }
    return cells;
}

/* Writes PB_AREAS numbers for each color, in the order of AREAS in polyblok/bulk.py. */
PB_INLINE void pb_measure(PbWindow window, const PbRules *rules, const PbPosition *position, PbRace *race,
                          int32_t (*areas)[PB_AREAS]) {
    const PbTables *tables = rules->tables;
    for (int color = 0; color < rules->colors; color++) {
        PbOutlook *outlook = &race->outlook[color];
        PbFrontier frontier;
        pb_frontier(window, rules, position, pb_plain(color), &frontier);
        pb_outlook(window, tables, &frontier, &position->hand[color], outlook);
        areas[color][0] = outlook->corner_count;
        areas[color][1] = outlook->room;
        areas[color][2] = pb_playable(window, tables, &position->hand[color], outlook);
        PB_EACH_ROW(tables) {
            race->reached[0][color][row] = outlook->corners[0][row];
            race->first[color][row] = 0;
        }
    }
    for (int steps = 0, column = 3; steps <= PB_FAR_STEPS; steps++) {
        uint64_t(*reached)[PB_ROWS] = race->reached[steps & 1];
        int reported = steps == PB_NEAR_STEPS || steps == PB_PIECE_STEPS || steps == PB_FAR_STEPS;
        for (int color = 0; color < rules->colors; color++) {
            int seat = rules->seat_of[color];
            int rivals = pb_rivals(rules, seat == PB_NOBODY ? 0 : rules->side[seat]);
            for (int block = PB_BELOW; block < PB_BELOW + tables->height; block += 8) {
                PbVector own = pb_load(reached[color] + block), alone = own;
                for (int rival = 0; rival < rules->colors; rival++)
                    if (rivals >> rival & 1) alone = pb_xor(alone, pb_and(alone, pb_load(reached[rival] + block)));
                pb_store(race->first[color] + block, pb_or(pb_load(race->first[color] + block), alone));
            }
            if (reported) {
                areas[color][column] = pb_count_board(tables, reached[color]);
                areas[color][column + 1] = pb_count_board(tables, race->first[color]);
            }
            uint64_t *next = race->reached[~steps & 1][color];
            if (steps < PB_PIECE_STEPS) pb_spread(window, tables, reached[color], race->outlook[color].open, 0, next);
            else if (steps < PB_FAR_STEPS) pb_spread(window, tables, reached[color], race->outlook[color].open, 1, next);
        }
        column += 2 * reported;
    }
}

/* The areas after each of the placements by position->turn, or with an id of -1 as they are. */
PB_INLINE int pb_areas(PbWindow window, const PbRules *rules, const PbPosition *position, const int32_t *ids, int count,
                       int32_t *table) {
    PbRace *race = (PbRace *)pb_allocate(sizeof *race);
    if (!race) return PB_NO_MEMORY;
    memset(race, 0, sizeof *race);
    for (int i = 0; i < count; i++) {
        PbPosition after = *position;
        if (ids[i] >= 0) pb_place(rules->tables, &after, position->turn, rules->tables->code_of[ids[i]]);
        pb_measure(window, rules, &after, race, (int32_t(*)[PB_AREAS])table + (size_t)i * rules->colors);
    }
    pb_free(race);
    return PB_DONE;
}

#endif
