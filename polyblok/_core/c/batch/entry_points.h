/* Defines one backend's PbBatchKernel, for kernel/entry_points.h. */
#include "batch/ids.h"
#include "kernel/generator.h"
#include "batch/permute.h"
#include "batch/planes.h"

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

PB_FUNCTION void copy_position(const PbRules *rules, PbPosition *to, const PbPosition *from) {
    const int rows = 2 * PB_BELOW + rules->tables->height, colors = rules->colors, pages = rules->tables->pages;
    PB_KEEP_LOOP for (int row = 0; row < rows; row += 8) {
        pb_store(to->taken + row, pb_load(from->taken + row));
        PB_KEEP_LOOP for (int color = 0; color < colors; color++) pb_store(to->own[color] + row, pb_load(from->own[color] + row));
    }
    PB_KEEP_LOOP for (int color = 0; color < colors; color++) {
        PbHand *hand = &to->hand[color];
        PB_KEEP_LOOP for (int page = 0; page < pages; page++) pb_store(hand->fits[page].word, pb_load(from->hand[color].fits[page].word));
        memcpy(hand->left, from->hand[color].left, sizeof *hand - offsetof(PbHand, left));
    }
    memcpy(&to->turn, &from->turn, offsetof(PbPosition, padding) - offsetof(PbPosition, turn));
}

static const PbBatchKernel batch_kernel = {
    .write_boards = pb_write_boards,
    .list_spilling = pb_list_spilling,
    .permute = pb_permute,
    .count_avoiding = count_avoiding,
    .copy_position = copy_position,
};
