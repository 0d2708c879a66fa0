/* How much of the board each color can reach, how much of that is contested, and which of its pieces still fit.
   docs/bots.md defines the numbers. */
#ifndef PB_AREAS_H
#define PB_AREAS_H

#include "kernel.h"
#include "outlook.h"
#include "scoring.h"

/* Sets of cells around a color's corners. */
enum { PB_CORNERS, PB_WIDE_CORNERS, PB_BESIDE, PB_NEAR, PB_REACH, PB_DOUBLE_REACH, PB_NEXT_REACH, PB_FAR_REACH, PB_ZONES };

typedef uint64_t PbZones[PB_ZONES][PB_ROWS];

typedef struct {
    PbOutlook outlook[PB_COLORS], safe; /* safe: with all that a rival can cover blocked */
    PbFrontier frontier[PB_COLORS];
    PbCover cover;
    PbZones zones[PB_COLORS], rivals;
    uint64_t steps[2][PB_ROWS];
    PbTraits traits[PB_SHAPES];
    int shape_of[PB_PIECES]; /* any one of the piece's */
} PbAtlas;

PB_INLINE int pb_count_common(const PbTables *tables, const uint64_t *one, const uint64_t *other) {
    int count = 0;
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row += 8)
        count += pb_count(pb_and(pb_load(one + row), pb_load(other + row)));
    return count;
}

PB_INLINE void pb_draw_zones(PbWindow window, const PbRules *rules, const PbPosition *position, int color, PbAtlas *atlas) {
    const PbTables *tables = rules->tables;
    PbOutlook *outlook = &atlas->outlook[color];
    uint64_t(*zones)[PB_ROWS] = atlas->zones[color], (*steps)[PB_ROWS] = atlas->steps;
    pb_frontier(window, rules, position, pb_plain(color), &atlas->frontier[color]);
    pb_outlook(window, tables, &atlas->frontier[color], &position->hand[color], outlook, &atlas->cover);
    PB_EACH_ROW(tables) {
        zones[PB_CORNERS][row] = outlook->corners[0][row];
        zones[PB_WIDE_CORNERS][row] = outlook->corners[2][row];
        zones[PB_REACH][row] = atlas->cover.once[row];
        zones[PB_DOUBLE_REACH][row] = atlas->cover.twice[row];
    }
    pb_spread(window, tables, zones[PB_CORNERS], zones[PB_REACH], 0, zones[PB_BESIDE]);
    pb_spread(window, tables, zones[PB_BESIDE], zones[PB_REACH], 0, zones[PB_NEAR]);
    pb_spread(window, tables, zones[PB_REACH], outlook->open, 1, steps[0]);
    pb_spread(window, tables, steps[0], outlook->open, 0, steps[1]);
    pb_spread(window, tables, steps[1], outlook->open, 0, zones[PB_NEXT_REACH]);
    pb_spread(window, tables, zones[PB_NEXT_REACH], outlook->open, 1, steps[0]);
    pb_spread(window, tables, steps[0], outlook->open, 1, steps[1]);
    pb_spread(window, tables, steps[1], outlook->open, 1, zones[PB_FAR_REACH]);
}

/* The ways in which a piece lies on some corner: pairs of an orientation and the cell of it that is on the corner. */
PB_INLINE int pb_ways(PbWindow window, const PbTables *tables, const PbOutlook *outlook, int piece) {
    int ways = 0;
    for (int page = 0; page < pb_pages(window, tables); page++)
        ways += pb_count(pb_and(pb_load(outlook->fitting[page].word), pb_load(tables->of_piece[piece][page].word)));
    return ways;
}

/* Writes the numbers about the pieces in hand, and returns the end of them. */
PB_INLINE int32_t *pb_measure_hand(PbWindow window, const PbRules *rules, const PbHand *hand, const PbOutlook *outlook,
                                   const PbAtlas *atlas, int32_t *out) {
    const PbTables *tables = rules->tables;
    enum { HELD, FITTING, FREEDOM, SAFE, KINDS };
    int32_t by_size[KINDS][PB_PIECE_CELLS] = {{0}}, orientations = 0, span = 0, playable = 0, safe_playable = 0;
    for (int piece = 0; piece < tables->pieces; piece++) {
        PbTraits traits = atlas->traits[atlas->shape_of[piece]];
        int copies = hand->left[piece], size = tables->shapes[atlas->shape_of[piece]].size;
        int ways = pb_ways(window, tables, outlook, piece), is_safe = pb_ways(window, tables, &atlas->safe, piece) > 0;
        by_size[HELD][size - 1] += copies;
        by_size[FITTING][size - 1] += copies * (ways > 0);
        by_size[FREEDOM][size - 1] += copies * ((ways >= 2) + (ways >= 4) + (ways >= 8));
        by_size[SAFE][size - 1] += copies * is_safe;
        orientations += copies * traits.orientations;
        span += copies * (traits.width + traits.height);
        playable += copies * size * (ways > 0);
        safe_playable += copies * size * is_safe;
    }
    *out++ = pb_points(rules, hand);
    *out++ = rules->pieces - hand->pieces_placed;
    *out++ = rules->cells - hand->cells_placed;
    *out++ = orientations;
    *out++ = span;
    *out++ = playable;
    *out++ = safe_playable;
    memcpy(out, by_size, sizeof by_size);
    return out + KINDS * PB_PIECE_CELLS;
}

/* The cells that lie in an earlier ring of a color's than of its rivals'. */
PB_INLINE int pb_territory(const PbTables *tables, uint64_t (*own)[PB_ROWS], uint64_t (*rivals)[PB_ROWS]) {
    static const int rings[] = {PB_BESIDE, PB_NEAR, PB_REACH, PB_NEXT_REACH, PB_FAR_REACH};
    int count = 0;
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row += 8) {
        PbVector first = pb_without(pb_load(own[PB_CORNERS] + row), pb_load(rivals[PB_CORNERS] + row));
        PB_UNROLL for (int i = 0; i < 5; i++)
            first = pb_or(first, pb_without(pb_load(own[rings[i]] + row), pb_load(rivals[rings[i]] + row)));
        count += pb_count(first);
    }
    return count;
}

/* Writes a color's PB_AREAS numbers, in the order of AREAS in polyblok/bulk.py. Every color's zones must be drawn. */
PB_INLINE void pb_measure(PbWindow window, const PbRules *rules, const PbHand *hand, int color, PbAtlas *atlas,
                          int32_t *out) {
    const PbTables *tables = rules->tables;
    uint64_t(*own)[PB_ROWS] = atlas->zones[color], (*rivals)[PB_ROWS] = atlas->rivals;
    int seat = rules->seat_of[color];
    memset(atlas->rivals, 0, sizeof atlas->rivals);
    for (int each = pb_rivals(rules, seat == PB_NOBODY ? 0 : rules->side[seat]); each; each &= each - 1)
        for (int zone = 0; zone < PB_ZONES; zone++)
            PB_EACH_ROW(tables) rivals[zone][row] |= atlas->zones[pb_lowest_bit((uint64_t)each)][zone][row];
    PB_EACH_ROW(tables) atlas->frontier[color].blocked[row] |= rivals[PB_REACH][row];
    pb_outlook(window, tables, &atlas->frontier[color], hand, &atlas->safe, &atlas->cover);

    out = pb_measure_hand(window, rules, hand, &atlas->outlook[color], atlas, out);
    *out++ = atlas->outlook[color].room;
    *out++ = atlas->safe.corner_count;
    *out++ = pb_count_common(tables, atlas->cover.once, atlas->cover.once);
    *out++ = pb_territory(tables, own, rivals);
    for (int zone = 0; zone < PB_ZONES; zone++) *out++ = pb_count_common(tables, own[zone], own[zone]);
    for (int zone = 0; zone < PB_ZONES; zone++)
        for (int theirs = 0; theirs < PB_ZONES; theirs++) *out++ = pb_count_common(tables, own[zone], rivals[theirs]);
    for (int later = 1; later < PB_COLORS; later++) {
        const uint64_t *reach = atlas->zones[(color + later) % rules->colors][PB_REACH];
        *out++ = later < rules->colors ? pb_count_common(tables, own[PB_CORNERS], reach) : 0;
        *out++ = later < rules->colors ? pb_count_common(tables, own[PB_REACH], reach) : 0;
        *out++ = later < rules->colors ? pb_count_common(tables, own[PB_NEXT_REACH], reach) : 0;
    }
}

/* The areas after each of the placements by position->turn, or with an id of -1 as they are. */
PB_INLINE int pb_areas(PbWindow window, const PbRules *rules, const PbPosition *position, const int32_t *ids, int count,
                       int32_t *table) {
    const PbTables *tables = rules->tables;
    PbAtlas *atlas = (PbAtlas *)pb_allocate(sizeof *atlas);
    if (!atlas) return PB_NO_MEMORY;
    memset(atlas, 0, sizeof *atlas);
    pb_list_traits(tables, atlas->traits);
    for (int i = 0; i < tables->shape_count; i++) atlas->shape_of[tables->shapes[i].piece] = i;
    for (int i = 0; i < count; i++) {
        PbPosition after = *position;
        if (ids[i] >= 0) pb_place(tables, &after, position->turn, tables->code_of[ids[i]]);
        for (int color = 0; color < rules->colors; color++) pb_draw_zones(window, rules, &after, color, atlas);
        for (int color = 0; color < rules->colors; color++, table += PB_AREAS)
            pb_measure(window, rules, &after.hand[color], color, atlas, table);
    }
    pb_free(atlas);
    return PB_DONE;
}

#endif
