/* How much of the board each color can reach, how much of that is contested, and which of its pieces still fit.
   docs/bots.md defines the numbers. */
#ifndef PB_AREAS_H
#define PB_AREAS_H

#include "analysis/analysis.h"
#include "analysis/mobility.h"
#include "board/scoring.h"

typedef uint64_t PbZones[PB_ZONES][PB_ROWS];

typedef struct {
    PbMobility mobility[PB_COLORS], safe; /* safe: with all that a rival can cover blocked */
    PbFrontier frontier[PB_COLORS];
    PbCover cover;
    PbZones zones[PB_COLORS], rivals;
    uint64_t steps[2][PB_ROWS];
} PbAreaScratch;

PB_INLINE int pb_count_common(const PbTables *tables, const uint64_t *one, const uint64_t *other) {
    int count = 0;
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row += 8)
        count += pb_count(pb_and(pb_load(one + row), pb_load(other + row)));
    return count;
}

PB_INLINE void pb_find_zones(PbWindow window, const PbRules *rules, const PbPosition *position, int color,
                             PbAreaScratch *scratch) {
    const PbTables *tables = rules->tables;
    PbMobility *mobility = &scratch->mobility[color];
    uint64_t(*zones)[PB_ROWS] = scratch->zones[color], (*steps)[PB_ROWS] = scratch->steps;
    pb_frontier(rules, position, pb_plain_rule(color), &scratch->frontier[color]);
    pb_mobility(tables, &scratch->frontier[color], &position->hand[color], mobility, &scratch->cover);
    PB_EACH_ROW(tables) {
        zones[PB_ZONE_corners][row] = mobility->corners[0][row];
        zones[PB_ZONE_wide_corners][row] = mobility->corners[2][row];
        zones[PB_ZONE_reach][row] = scratch->cover.once[row];
        zones[PB_ZONE_double_reach][row] = scratch->cover.twice[row];
    }
    pb_spread(window, tables, zones[PB_ZONE_corners], zones[PB_ZONE_reach], 0, zones[PB_ZONE_beside]);
    pb_spread(window, tables, zones[PB_ZONE_beside], zones[PB_ZONE_reach], 0, zones[PB_ZONE_near]);
    pb_spread(window, tables, zones[PB_ZONE_reach], mobility->open, 1, steps[0]);
    pb_spread(window, tables, steps[0], mobility->open, 0, steps[1]);
    pb_spread(window, tables, steps[1], mobility->open, 0, zones[PB_ZONE_next_reach]);
    pb_spread(window, tables, zones[PB_ZONE_next_reach], mobility->open, 1, steps[0]);
    pb_spread(window, tables, steps[0], mobility->open, 1, steps[1]);
    pb_spread(window, tables, steps[1], mobility->open, 1, zones[PB_ZONE_far_reach]);
}

/* The ways in which a piece lies on some corner: pairs of an orientation and the cell of it that is on the corner. */
PB_INLINE int pb_ways(PbWindow window, const PbTables *tables, const PbMobility *mobility, int piece) {
    int ways = 0;
    for (int page = 0; page < pb_pages(window, tables); page++)
        ways += pb_count(pb_and(pb_load(mobility->fitting[page].word), pb_load(tables->of_piece[piece][page].word)));
    return ways;
}

/* Writes the areas that are about the pieces in hand. */
PB_INLINE void pb_measure_hand(PbWindow window, const PbRules *rules, const PbHand *hand, const PbMobility *mobility,
                               const PbAreaScratch *scratch, int32_t *restrict areas) {
    const PbTables *tables = rules->tables;
    areas[PB_AREA_points] = pb_points(rules, hand);
    areas[PB_AREA_pieces_left] = rules->pieces - hand->pieces_placed;
    areas[PB_AREA_cells_left] = rules->cells - hand->cells_placed;
    for (int piece = 0; piece < tables->pieces; piece++) {
        int copies = hand->left[piece];
        if (!copies) continue;
        const PbShape *shape = &tables->shapes[tables->last_shape[piece]];
        int size = shape->size;
        int ways = pb_ways(window, tables, mobility, piece), is_safe = pb_ways(window, tables, &scratch->safe, piece) > 0;
        areas[PB_AREA_orientations_left] += copies * shape->orientations;
        areas[PB_AREA_span_left] += copies * (shape->width + shape->height);
        areas[PB_AREA_playable] += copies * size * (ways > 0);
        areas[PB_AREA_safe_playable] += copies * size * is_safe;
        areas[PB_AREA_held_1 + size - 1] += copies;
        areas[PB_AREA_fitting_1 + size - 1] += copies * (ways > 0);
        areas[PB_AREA_freedom_1 + size - 1] += copies * ((ways >= 2) + (ways >= 4) + (ways >= 8));
        areas[PB_AREA_safe_1 + size - 1] += copies * is_safe;
    }
}

/* The cells that lie in an earlier ring of a color's than of its rivals'. */
PB_INLINE int pb_territory(const PbTables *tables, uint64_t (*own)[PB_ROWS], uint64_t (*rivals)[PB_ROWS]) {
    static const int rings[] = {PB_ZONE_beside, PB_ZONE_near, PB_ZONE_reach, PB_ZONE_next_reach, PB_ZONE_far_reach};
    int count = 0;
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row += 8) {
        PbVector first = pb_without(pb_load(own[PB_ZONE_corners] + row), pb_load(rivals[PB_ZONE_corners] + row));
        PB_UNROLL for (int i = 0; i < 5; i++)
            first = pb_or(first, pb_without(pb_load(own[rings[i]] + row), pb_load(rivals[rings[i]] + row)));
        count += pb_count(first);
    }
    return count;
}

#define PB_FIRST_IN_RIVAL(zone) PB_AREA_##zone##_in_rival_corners,

/* Writes a color's PB_AREAS numbers, once pb_find_zones has run for every color. */
PB_INLINE void pb_measure(PbWindow window, const PbRules *rules, const PbHand *hand, int color, PbAreaScratch *scratch,
                          int32_t *areas) {
    static const int of_zone[] = {PB_EACH_ZONE(PB_AREA_INDEX, )}, first_in_rival[] = {PB_EACH_ZONE(PB_FIRST_IN_RIVAL, )};
    const PbTables *tables = rules->tables;
    uint64_t(*own)[PB_ROWS] = scratch->zones[color], (*rivals)[PB_ROWS] = scratch->rivals;
    int seat = rules->seat_of[color];
    memset(scratch->rivals, 0, sizeof scratch->rivals);
    for (int each = pb_rivals(rules, seat == PB_NOBODY ? 0 : rules->side[seat]); each; each &= each - 1)
        for (int zone = 0; zone < PB_ZONES; zone++)
            PB_EACH_ROW(tables) rivals[zone][row] |= scratch->zones[pb_lowest_bit((uint64_t)each)][zone][row];
    PB_EACH_ROW(tables) scratch->frontier[color].blocked[row] |= rivals[PB_ZONE_reach][row];
    pb_mobility(tables, &scratch->frontier[color], hand, &scratch->safe, &scratch->cover);

    memset(areas, 0, PB_AREAS * sizeof *areas);
    pb_measure_hand(window, rules, hand, &scratch->mobility[color], scratch, areas);
    areas[PB_AREA_room] = scratch->mobility[color].room;
    areas[PB_AREA_safe_corners] = scratch->safe.corner_count;
    areas[PB_AREA_safe_reach] = pb_count_common(tables, scratch->cover.once, scratch->cover.once);
    areas[PB_AREA_territory] = pb_territory(tables, own, rivals);
    for (int zone = 0; zone < PB_ZONES; zone++) {
        areas[of_zone[zone]] = pb_count_common(tables, own[zone], own[zone]);
        for (int theirs = 0; theirs < PB_ZONES; theirs++)
            areas[first_in_rival[zone] + theirs] = pb_count_common(tables, own[zone], rivals[theirs]);
    }
    for (int later = 1; later < rules->colors; later++) {
        const uint64_t *reach = scratch->zones[(color + later) % rules->colors][PB_ZONE_reach];
        int32_t *of_later = areas + (later - 1) * (PB_AREA_reach_in_reach_of_2 - PB_AREA_reach_in_reach_of_1);
        of_later[PB_AREA_corners_in_reach_of_1] = pb_count_common(tables, own[PB_ZONE_corners], reach);
        of_later[PB_AREA_reach_in_reach_of_1] = pb_count_common(tables, own[PB_ZONE_reach], reach);
        of_later[PB_AREA_next_reach_in_reach_of_1] = pb_count_common(tables, own[PB_ZONE_next_reach], reach);
    }
}

/* The areas after each of the placements by position->turn, or with an id of -1 as they are. */
PB_FUNCTION int pb_areas(const PbRules *rules, const PbPosition *position, const int32_t *ids, int count, int32_t *table) {
    const PbTables *tables = rules->tables;
    const PbWindow window = tables->window;
    PbAreaScratch *scratch = (PbAreaScratch *)pb_allocate(sizeof *scratch);
    if (!scratch) return PB_NO_MEMORY;
    memset(scratch, 0, sizeof *scratch);
    for (int i = 0; i < count; i++) {
        PbPosition after = *position;
        if (ids[i] >= 0) pb_place(tables, &after, position->turn, tables->code_of[ids[i]]);
        for (int color = 0; color < rules->colors; color++) pb_find_zones(window, rules, &after, color, scratch);
        for (int color = 0; color < rules->colors; color++, table += PB_AREAS)
            pb_measure(window, rules, &after.hand[color], color, scratch, table);
    }
    pb_free(scratch);
    return PB_DONE;
}

#endif
