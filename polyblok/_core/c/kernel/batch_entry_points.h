/* Defines one backend's PbBatchKernel, for entry_points.h. */
#include "kernel/batch_ids.h"
#include "kernel/generator.h"
#include "kernel/permute.h"
#include "kernel/planes.h"

PB_FUNCTION int count_avoiding(const PbTables *tables, const PbMoves *moves, int code) {
    const PbShape *shape = pb_shape(tables, code);
    const int reach = pb_reach(tables->window, 0), box = pb_box_spot(code);
    const unsigned rows = shape->height + 2 * reach, columns = shape->width + 2 * reach;
    int count = moves->total;
    for (int k = 0; k < moves->sets; k++) {
        const int site = moves->site[k];
        const unsigned above = pb_row(site) - pb_row(box) + reach, beside = pb_column(site) - pb_column(box) + reach;
        if ((above >= rows) | (beside >= columns)) continue; /* out of reach */
        PbVector fits = pb_load(moves->set[k].word);
        for (int i = 0; i < shape->size; i++)
            fits = pb_and(fits, pb_load(pb_avoiding(tables->window, tables, site, pb_cell_spot(shape, code, i))->word));
        count += pb_count(fits) - ((k + 1 < moves->sets ? moves->before[k + 1] : moves->total) - moves->before[k]);
    }
    return count;
}

static const PbBatchKernel batch_kernel = {
    .write_boards = pb_write_boards,
    .list_spilling = pb_list_spilling,
    .permute = pb_permute,
    .count_avoiding = count_avoiding,
};
