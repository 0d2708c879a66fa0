/* What a placement does, in numbers. Nearly each is a count of the cells where one of the piece's stamps
   overlaps a bitboard, and those bitboards are computed once for all the moves. */
#ifndef PB_FEATURES_H
#define PB_FEATURES_H

#include "analysis/analysis.h"
#include "analysis/mobility.h"

/* The bitboards for the color to move. */
typedef struct {
    uint64_t rival_corners[PB_GRADES][PB_ROWS], partner_corners[PB_ROWS];
    uint64_t rival_near[PB_ROWS], rival_reach[PB_ROWS], rival_open[PB_ROWS];
    uint64_t gained[PB_ROWS]; /* open cells that are no corner yet; the next five are parts of it */
    uint64_t gained_sheltered[PB_ROWS], gained_near[PB_ROWS], gained_in_reach[PB_ROWS];
    uint64_t gained_beyond[PB_ROWS], gained_clear[PB_ROWS];
} PbFeatureMasks;

/* It must start out zeroed. */
typedef struct {
    PbMobility own, other;
    PbFeatureMasks masks;
    uint64_t steps[3][PB_ROWS]; /* the cells within one, two and three steps of a color's corners */
} PbFeatureScratch;

PB_INLINE void pb_take_steps(PbWindow window, const PbTables *tables, const PbMobility *mobility, PbFeatureScratch *scratch) {
    pb_spread(window, tables, mobility->corners[0], mobility->open, 0, scratch->steps[0]);
    pb_spread(window, tables, scratch->steps[0], mobility->open, 0, scratch->steps[1]);
    pb_spread(window, tables, scratch->steps[1], mobility->open, 0, scratch->steps[2]);
}

/* Computes the masks of `color`, played by `seat`. The colors in `stuck` are known to have no move. */
PB_NOINLINE void pb_feature_masks(const PbRules *rules, PbFrontier *frontiers, const PbHand *hands, int stuck, int color,
                                  int seat, PbFeatureScratch *scratch) {
    const PbTables *tables = rules->tables;
    const PbWindow window = tables->window;
    PbFeatureMasks *masks = &scratch->masks;
    PbMobility *own = &scratch->own, *other = &scratch->other;
    int side = rules->side[seat], rivals = pb_rivals(rules, side);
    memset(masks, 0, offsetof(PbFeatureMasks, gained));
    for (int others = (side | rivals) & ~stuck & ~(1 << color); others; others &= others - 1) {
        int each = pb_lowest_bit((uint64_t)others);
        pb_mobility(tables, &frontiers[each], &hands[each], other, NULL);
        if (side >> each & 1) {
            PB_EACH_ROW(tables) masks->partner_corners[row] |= other->corners[0][row];
            continue;
        }
        pb_take_steps(window, tables, other, scratch);
        PB_EACH_ROW(tables) {
            PB_UNROLL for (int grade = 0; grade < PB_GRADES; grade++)
                masks->rival_corners[grade][row] |= other->corners[grade][row];
            masks->rival_near[row] |= scratch->steps[0][row];
            masks->rival_reach[row] |= scratch->steps[2][row];
            masks->rival_open[row] |= other->open[row];
        }
    }
    pb_mobility(tables, &frontiers[color], &hands[color], own, NULL);
    pb_take_steps(window, tables, own, scratch);
    PB_EACH_ROW(tables) {
        const uint64_t *open = own->open;
        uint64_t gained = open[row] & ~own->corners[0][row];
        PbContact closed = pb_contact(window, ~open[row - 1], ~open[row], ~open[row + 1], tables->upward[row]);
        masks->gained[row] = gained;
        masks->gained_sheltered[row] = gained & ~masks->rival_open[row];
        masks->gained_near[row] = gained & masks->rival_near[row];
        masks->gained_in_reach[row] = gained & masks->rival_reach[row];
        masks->gained_beyond[row] = gained & ~scratch->steps[2][row];
        masks->gained_clear[row] = gained & ~closed.edge;
    }
}

PB_INLINE int pb_common(PbVector stamp, const uint64_t *rows) { return pb_count(pb_and(stamp, pb_load(rows))); }

PB_INLINE int pb_room(PbVector stamp, const uint64_t (*corners)[PB_ROWS], int row) {
    return pb_common(stamp, corners[1] + row) + pb_common(stamp, corners[2] + row) + pb_common(stamp, corners[3] + row);
}

/* Writes PB_FEATURES numbers. */
PB_INLINE void pb_write_features(const PbTables *tables, const PbFeatureScratch *scratch, int code, int32_t *features) {
    const PbShape *shape = pb_shape(tables, code);
    const PbFeatureMasks *masks = &scratch->masks;
    int row = pb_row(code), column = pb_column(code), box = pb_box_spot(code);
    PbVector cells = pb_shift(pb_load(shape->cells), column), edges = pb_shift(pb_load(shape->edges), column);
    PbVector corners = pb_shift(pb_load(shape->corners), column), sides = pb_xor(edges, cells);
    features[PB_FEATURE_size] = shape->size;
    features[PB_FEATURE_single] = shape->size == 1;
    features[PB_FEATURE_orientations] = shape->orientations;
    features[PB_FEATURE_span] = shape->width + shape->height;
    features[PB_FEATURE_off_center] = abs(2 * pb_x(box) + shape->width - tables->width) +
                                      abs(2 * pb_y(box) + shape->height - tables->height);
    features[PB_FEATURE_corners_gained] = pb_common(corners, masks->gained + row);
    features[PB_FEATURE_corners_lost] = pb_common(edges, scratch->own.corners[0] + row);
    features[PB_FEATURE_corners_taken] = pb_common(cells, masks->rival_corners[0] + row);
    features[PB_FEATURE_partner_corners_taken] = pb_common(cells, masks->partner_corners + row);
    features[PB_FEATURE_corners_flanked] = pb_common(sides, masks->rival_corners[0] + row);
    features[PB_FEATURE_room_lost] = pb_room(edges, scratch->own.corners, row);
    features[PB_FEATURE_room_taken] = pb_room(cells, masks->rival_corners, row);
    features[PB_FEATURE_cells_closed] = pb_common(sides, scratch->own.open + row);
    features[PB_FEATURE_cells_near_rivals] = pb_common(cells, masks->rival_near + row);
    features[PB_FEATURE_cells_in_rival_reach] = pb_common(cells, masks->rival_reach + row);
    features[PB_FEATURE_cells_sheltered] = shape->size - pb_common(cells, masks->rival_open + row);
    features[PB_FEATURE_corners_near_rivals] = pb_common(corners, masks->gained_near + row);
    features[PB_FEATURE_corners_in_rival_reach] = pb_common(corners, masks->gained_in_reach + row);
    features[PB_FEATURE_corners_sheltered] = pb_common(corners, masks->gained_sheltered + row);
    features[PB_FEATURE_corners_beyond] = pb_common(corners, masks->gained_beyond + row);
    features[PB_FEATURE_corners_clear] = pb_common(corners, masks->gained_clear + row);
}

/* Clears the scratch, and computes the masks of the color on turn. The other arguments are as in pb_feature_masks. */
PB_INLINE void pb_begin_features(const PbRules *rules, const PbPosition *position, int stuck, int seat, PbFeatureScratch *scratch) {
    PbFrontier frontiers[PB_COLORS];
    for (int color = 0; color < rules->colors; color++) pb_frontier(rules, position, pb_plain_rule(color), &frontiers[color]);
    memset(scratch, 0, sizeof *scratch);
    pb_feature_masks(rules, frontiers, position->hand, stuck, position->turn, seat, scratch);
}

PB_FUNCTION int pb_features(const PbRules *rules, const PbPosition *position, int seat, const int32_t *ids, int count,
                            int32_t *table) {
    const PbTables *tables = rules->tables;
    PbFeatureScratch *scratch = (PbFeatureScratch *)pb_allocate(sizeof *scratch);
    if (!scratch) return PB_NO_MEMORY;
    pb_begin_features(rules, position, 0, seat, scratch);
    for (int i = 0; i < count; i++) pb_write_features(tables, scratch, tables->code_of[ids[i]], table + (size_t)i * PB_FEATURES);
    pb_free(scratch);
    return PB_DONE;
}

#endif
