/* The move with the highest weighted sum of the features that count cells and corners. */
#ifndef PB_GREEDY_H
#define PB_GREEDY_H

#include <float.h>

#include "analysis/features.h"

/* The ties gather at the start of `ids`. */
PB_FUNCTION int pb_greedy(const PbRules *rules, const PbPosition *position, const PbGreedyWeights *weights, int32_t *ids,
                          int count, PbRng *rng) {
    const PbTables *tables = rules->tables;
    const int counts_corners = weights->gained || weights->lost || weights->taken || weights->partner_taken;
    PbFeatureScratch scratch;
    if (counts_corners) pb_begin_features(rules, position, position->stuck, pb_seat(rules, position->hand, position->turn), &scratch);
    double best = -DBL_MAX;
    int ties = 0;
    for (int i = 0; i < count; i++) {
        const int id = ids[i], code = tables->code_of[id];
        double score = weights->size * pb_shape(tables, code)->size;
        if (counts_corners) {
            int32_t features[PB_FEATURES]; /* The compiler leaves out those that are not read. */
            pb_write_features(tables, &scratch, code, features);
            score += weights->gained * features[PB_FEATURE_corners_gained] + weights->lost * features[PB_FEATURE_corners_lost] +
                     weights->taken * features[PB_FEATURE_corners_taken] +
                     weights->partner_taken * features[PB_FEATURE_partner_corners_taken];
        }
        if (score > best) best = score, ties = 0;
        ids[ties] = id;
        ties += score == best;
    }
    return ids[pb_below(rng, ties)];
}

#endif
