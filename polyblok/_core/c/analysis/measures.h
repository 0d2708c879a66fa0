/* The one list of the features and the areas. It gives the C code its indices, such as PB_FEATURE_span, and
   polyblok.bulk its names. docs/bots.md defines each. */
#ifndef PB_MEASURES_H
#define PB_MEASURES_H

#define PB_EACH_FEATURE(X)                                                                                    \
    X(size) X(single) X(orientations) X(span) X(off_center)                                                   \
    X(corners_gained) X(corners_lost) X(corners_taken) X(partner_corners_taken) X(corners_flanked)            \
    X(room_lost) X(room_taken) X(cells_closed) X(cells_near_rivals) X(cells_in_rival_reach) X(cells_sheltered) \
    X(corners_near_rivals) X(corners_in_rival_reach) X(corners_sheltered) X(corners_beyond) X(corners_clear)

/* A zone is a set of cells around a color's corners. */
#define PB_EACH_ZONE(X, prefix)                                                         \
    X(prefix##corners) X(prefix##wide_corners) X(prefix##beside) X(prefix##near)        \
    X(prefix##reach) X(prefix##double_reach) X(prefix##next_reach) X(prefix##far_reach)

#define PB_EACH_SIZE(X, prefix) X(prefix##1) X(prefix##2) X(prefix##3) X(prefix##4) X(prefix##5) X(prefix##6)
#define PB_EACH_IN_REACH(X, later) X(corners_in_reach_of_##later) X(reach_in_reach_of_##later) X(next_reach_in_reach_of_##later)

#define PB_EACH_OUTLINE(X, prefix) \
    X(prefix##cells) X(prefix##border) X(prefix##parts) X(prefix##pinches) X(prefix##lone) X(prefix##tips) X(prefix##inner)
#define PB_EACH_FILL(X, prefix) X(prefix##pieces) X(prefix##cells) X(prefix##largest)
#define PB_EACH_AREA(X)                                                                                      \
    X(points) X(pieces_left) X(cells_left) X(orientations_left) X(span_left) X(playable) X(safe_playable)    \
    PB_EACH_SIZE(X, held_) PB_EACH_SIZE(X, fitting_) PB_EACH_SIZE(X, freedom_) PB_EACH_SIZE(X, safe_)        \
    X(room) X(safe_corners) X(safe_reach) X(territory)                                                       \
    PB_EACH_ZONE(X, )                                                                                        \
    PB_EACH_ZONE(X, corners_in_rival_) PB_EACH_ZONE(X, wide_corners_in_rival_)                               \
    PB_EACH_ZONE(X, beside_in_rival_) PB_EACH_ZONE(X, near_in_rival_)                                        \
    PB_EACH_ZONE(X, reach_in_rival_) PB_EACH_ZONE(X, double_reach_in_rival_)                                 \
    PB_EACH_ZONE(X, next_reach_in_rival_) PB_EACH_ZONE(X, far_reach_in_rival_)                               \
    PB_EACH_IN_REACH(X, 1) PB_EACH_IN_REACH(X, 2) PB_EACH_IN_REACH(X, 3)                                     \
    PB_EACH_OUTLINE(X, reach_) PB_EACH_OUTLINE(X, next_reach_) PB_EACH_OUTLINE(X, far_reach_)                \
    PB_EACH_OUTLINE(X, safe_reach_) PB_EACH_OUTLINE(X, safe_next_reach_) PB_EACH_OUTLINE(X, safe_far_reach_) \
    PB_EACH_OUTLINE(X, private_reach_) PB_EACH_FILL(X, fill_) PB_EACH_FILL(X, safe_fill_)

#define PB_INDEX(name) PB_##name,
#define PB_FEATURE_INDEX(name) PB_FEATURE_##name,
#define PB_AREA_INDEX(name) PB_AREA_##name,
enum { PB_EACH_FEATURE(PB_FEATURE_INDEX) PB_FEATURES };
enum { PB_EACH_ZONE(PB_INDEX, ZONE_) PB_ZONES };
enum { PB_EACH_OUTLINE(PB_INDEX, OUTLINE_) PB_OUTLINE };
enum { PB_EACH_FILL(PB_INDEX, FILL_) PB_FILL };
/* The outlines and fills take longest, so a row ends before them unless one is asked for. */
enum { PB_EACH_AREA(PB_AREA_INDEX) PB_AREAS, PB_QUICK_AREAS = PB_AREA_reach_cells };

/* The names in one string, with a space after each. */
#define PB_NAME_AND_SPACE(name) #name " "
#define PB_FEATURE_NAMES PB_EACH_FEATURE(PB_NAME_AND_SPACE)
#define PB_AREA_NAMES PB_EACH_AREA(PB_NAME_AND_SPACE)

#endif
