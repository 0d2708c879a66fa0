/* What a placement does, in numbers. Nearly each is a count of the cells where one of the piece's stamps
   meets a bitboard, and those bitboards are drawn once for all the moves. polyblok/bulk.py defines them. */
#ifndef PB_MOVE_FEATURES_H
#define PB_MOVE_FEATURES_H

#include "kernel.h"
#include "outlook.h"

/* The board as the color to move sees it. */
typedef struct {
    uint64_t rival_corners[PB_GRADES][PB_ROWS], partner_corners[PB_ROWS];
    uint64_t rival_near[PB_ROWS], rival_reach[PB_ROWS], rival_open[PB_ROWS];
    uint64_t gained[PB_ROWS]; /* open cells that are no corner yet; the next five are parts of it */
    uint64_t gained_sheltered[PB_ROWS], gained_near[PB_ROWS], gained_in_reach[PB_ROWS];
    uint64_t gained_beyond[PB_ROWS], gained_clear[PB_ROWS];
} PbView;

typedef struct {
    PbOutlook own, other;
    PbView view;
    uint64_t steps[3][PB_ROWS]; /* the cells within one, two and three steps of a color's corners */
    PbTraits traits[PB_SHAPES];
} PbSurvey;

PB_INLINE void pb_survey_begin(const PbTables *tables, PbSurvey *survey) {
    memset(survey, 0, offsetof(PbSurvey, traits));
    pb_list_traits(tables, survey->traits);
}

PB_INLINE void pb_take_steps(PbWindow window, const PbTables *tables, const PbOutlook *outlook, PbSurvey *survey) {
    pb_spread(window, tables, outlook->corners[0], outlook->open, 0, survey->steps[0]);
    pb_spread(window, tables, survey->steps[0], outlook->open, 0, survey->steps[1]);
    pb_spread(window, tables, survey->steps[1], outlook->open, 0, survey->steps[2]);
}

/* Draws the view of `color`, played by `seat`. The colors in `stuck` are known to have no move. */
PB_INLINE void pb_survey(PbWindow window, const PbRules *rules, PbFrontier *frontiers, const PbHand *hands, int stuck,
                         int color, int seat, PbSurvey *survey) {
    const PbTables *tables = rules->tables;
    PbView *view = &survey->view;
    PbOutlook *own = &survey->own, *other = &survey->other;
    int side = rules->side[seat], rivals = pb_rivals(rules, side);
    memset(view, 0, offsetof(PbView, gained));
    for (int others = (side | rivals) & ~stuck & ~(1 << color); others; others &= others - 1) {
        int each = pb_lowest_bit((uint64_t)others);
        pb_outlook(window, tables, &frontiers[each], &hands[each], other, NULL);
        if (side >> each & 1) {
            PB_EACH_ROW(tables) view->partner_corners[row] |= other->corners[0][row];
            continue;
        }
        pb_take_steps(window, tables, other, survey);
        PB_EACH_ROW(tables) {
            PB_UNROLL for (int grade = 0; grade < PB_GRADES; grade++)
                view->rival_corners[grade][row] |= other->corners[grade][row];
            view->rival_near[row] |= survey->steps[0][row];
            view->rival_reach[row] |= survey->steps[2][row];
            view->rival_open[row] |= other->open[row];
        }
    }
    pb_outlook(window, tables, &frontiers[color], &hands[color], own, NULL);
    pb_take_steps(window, tables, own, survey);
    PB_EACH_ROW(tables) {
        const uint64_t *open = own->open;
        uint64_t gained = open[row] & ~own->corners[0][row];
        PbContact closed = pb_contact(window, ~open[row - 1], ~open[row], ~open[row + 1], tables->upward[row]);
        view->gained[row] = gained;
        view->gained_sheltered[row] = gained & ~view->rival_open[row];
        view->gained_near[row] = gained & view->rival_near[row];
        view->gained_in_reach[row] = gained & view->rival_reach[row];
        view->gained_beyond[row] = gained & ~survey->steps[2][row];
        view->gained_clear[row] = gained & ~closed.edge;
    }
}

PB_INLINE int pb_common(PbVector stamp, const uint64_t *rows) { return pb_count(pb_and(stamp, pb_load(rows))); }

PB_INLINE int pb_room(PbVector stamp, const uint64_t (*corners)[PB_ROWS], int row) {
    return pb_common(stamp, corners[1] + row) + pb_common(stamp, corners[2] + row) + pb_common(stamp, corners[3] + row);
}

/* Writes PB_FEATURES numbers, in the order of FEATURES in polyblok/bulk.py. */
PB_INLINE void pb_describe(const PbTables *tables, const PbSurvey *survey, int code, int32_t *features) {
    const PbShape *shape = pb_shape(tables, code);
    const PbView *view = &survey->view;
    PbTraits traits = survey->traits[code >> 12];
    int row = pb_row(code), column = pb_column(code), corner = (code & 4095) + PB_STAMP_CORNER - pb_spot(0, 0);
    PbVector cells = pb_shift(pb_load(shape->cells), column), edges = pb_shift(pb_load(shape->edges), column);
    PbVector corners = pb_shift(pb_load(shape->corners), column), sides = pb_xor(edges, cells);
    *features++ = shape->size;
    *features++ = shape->size == 1;
    *features++ = traits.orientations;
    *features++ = traits.width + traits.height;
    *features++ = abs(2 * pb_column(corner) + traits.width - tables->width) +
                  abs(2 * pb_row(corner) + traits.height - tables->height);
    *features++ = pb_common(corners, view->gained + row);
    *features++ = pb_common(edges, survey->own.corners[0] + row);
    *features++ = pb_common(cells, view->rival_corners[0] + row);
    *features++ = pb_common(cells, view->partner_corners + row);
    *features++ = pb_common(sides, view->rival_corners[0] + row);
    *features++ = pb_room(edges, survey->own.corners, row);
    *features++ = pb_room(cells, view->rival_corners, row);
    *features++ = pb_common(sides, survey->own.open + row);
    *features++ = pb_common(cells, view->rival_near + row);
    *features++ = pb_common(cells, view->rival_reach + row);
    *features++ = shape->size - pb_common(cells, view->rival_open + row);
    *features++ = pb_common(corners, view->gained_near + row);
    *features++ = pb_common(corners, view->gained_in_reach + row);
    *features++ = pb_common(corners, view->gained_sheltered + row);
    *features++ = pb_common(corners, view->gained_beyond + row);
    *features++ = pb_common(corners, view->gained_clear + row);
}

PB_INLINE int pb_features(PbWindow window, const PbRules *rules, const PbPosition *position, int seat,
                          const int32_t *ids, int count, int32_t *table) {
    const PbTables *tables = rules->tables;
    PbFrontier frontiers[PB_COLORS];
    PbSurvey *survey = (PbSurvey *)pb_allocate(sizeof *survey);
    if (!survey) return PB_NO_MEMORY;
    for (int color = 0; color < rules->colors; color++) pb_frontier(window, rules, position, pb_plain(color), &frontiers[color]);
    pb_survey_begin(tables, survey);
    pb_survey(window, rules, frontiers, position->hand, 0, position->turn, seat, survey);
    for (int i = 0; i < count; i++) pb_describe(tables, survey, tables->code_of[ids[i]], table + (size_t)i * PB_FEATURES);
    pb_free(survey);
    return PB_DONE;
}

#endif
