/* Derives the tables of corners.h from those of tables.h. */
#ifndef PB_BUILD_CORNERS_H
#define PB_BUILD_CORNERS_H

#include "board/corners.h"

/* A corner page before it is built. */
typedef struct {
    PbSet placements; /* of the site */
    int site, count;
    int16_t bit[PB_CORNER_BITS];        /* each placement's bit in tables.h */
    int16_t narrow_bit[PB_CORNER_BITS]; /* and in the corner page */
} PbPagePlan;

/* How a cell meets the cells of the row that `spot` is in. */
static inline PbContact pb_contact_with(const PbTables *tables, int cell, int spot) {
    int above = pb_row(cell) - pb_row(spot);
    uint64_t bit = 1ULL << pb_column(cell), upward = tables->upward[PB_BELOW];
    if ((pb_row(spot) - PB_BELOW) % 2) upward = ~upward;
    return pb_contact(tables->window, above == -1 ? bit : 0, above == 0 ? bit : 0, above == 1 ? bit : 0, upward);
}

static inline int pb_share_edge(const PbTables *tables, int cell, int spot) {
    return (int)(pb_contact_with(tables, cell, spot).edge >> pb_column(spot) & 1);
}

static inline int pb_touch_at_point(const PbTables *tables, int cell, int spot) {
    PbContact contact = pb_contact_with(tables, cell, spot);
    return cell != spot && (contact.touch & ~contact.edge) >> pb_column(spot) & 1;
}

/* Adds the placements of a site that avoid an own cell and its edges. Returns those of the edges that are the
   site's edges too, a bit each. */
static inline int pb_add_placements_beside(const PbTables *tables, int site, int own, PbSet *placements) {
    PbSet left = *pb_avoiding(tables->window, tables, site, own);
    int shared = 0;
    for (int i = 0; i < 9; i++) {
        int beside = pb_offset(i % 3 - 1, i / 3 - 1), edge = own + beside, spot = pb_spot_of(site);
        shared |= pb_share_edge(tables, own, spot + beside) * pb_share_edge(tables, spot, spot + beside) << i;
        if (!pb_share_edge(tables, own, edge)) continue;
        for (int w = 0; w < 8; w++) left.word[w] &= pb_avoiding(tables->window, tables, site, edge)->word[w];
    }
    for (int piece = 0; piece < tables->pieces; piece++)
        for (int w = 0; w < 8; w++) placements->word[w] |= left.word[w] & tables->of_piece[piece][pb_site_page(site)].word[w];
    return shared;
}

/* Writes those of a set's placements that a page has. */
static inline void pb_narrow_set(PbWindow window, const PbPagePlan *plan, const PbSet *set, uint64_t *words) {
    memset(words, 0, pb_corner_words(window) * sizeof *words);
    for (int i = 0; i < plan->count; i++)
        words[plan->narrow_bit[i] / 64] |= (uint64_t)pb_in_set(set, plan->bit[i]) << plan->narrow_bit[i] % 64;
}

/* Gives each piece as many bits as it needs in any page. */
static inline void pb_assign_bits(const PbTables *tables, PbPagePlan *plans) {
    PbCorners *corners = tables->corners;
    for (int piece = 0, start = 0, end = 0; piece < tables->pieces; piece++, start = end)
        for (int page = 0; page < corners->pages; page++) {
            PbPagePlan *plan = &plans[page];
            const PbSet *of_piece = &tables->of_piece[piece][pb_site_page(plan->site)];
            int at = start;
            for (int w = 0; w < 8; w++)
                for (uint64_t bits = plan->placements.word[w] & of_piece->word[w]; bits; bits &= bits - 1, at++) {
                    const int bit = 64 * w + pb_lowest_bit(bits);
                    plan->bit[plan->count] = (int16_t)bit, plan->narrow_bit[plan->count++] = (int16_t)at;
                    corners->code_at[page][at] = pb_code(tables, plan->site, bit) - pb_spot_of(plan->site);
                    corners->of_piece[piece].word[at / 64] |= 1ULL << at % 64;
                }
            if (at > end) end = at;
        }
}

/* The cells that a page's placements cover, as rows from the bottom left. Returns the site's offset from there. */
static inline int pb_page_window(const PbTables *tables, int site, const PbSet *placements, unsigned *rows) {
    uint64_t covered[PB_ROWS] = {0}, columns = 1ULL << pb_column(site);
    for (int bit = 0; bit < PB_SET_BITS; bit++)
        for (int row = 0, code = pb_code(tables, site, bit); row < PB_STAMP_ROWS && pb_in_set(placements, bit); row++)
            columns |= covered[pb_row(code) + row] |= pb_shape(tables, code)->cells[row] << pb_column(code);
    int first_row = 0;
    while (first_row < pb_row(site) && !covered[first_row]) first_row++;
    for (int row = 0; row < 8; row++) rows[row] = (unsigned)(covered[first_row + row] >> pb_lowest_bit(columns));
    return pb_spot_of(site) - pb_offset(pb_lowest_bit(columns), first_row);
}

static inline int pb_bit_length(unsigned bits) {
    int length = 0;
    while (bits >> length) length++;
    return length;
}

/* Fills in the arrays of the reader of phase 0, and adds its entries to the words in use in each part. */
static inline void pb_lay_out_keys(PbWindow window, const unsigned *rows, PbReader *reader, int *used) {
    for (int key = 0; key < pb_corner_keys(window); key++) {
        int bits = pb_lowest_bit(pb_corner_words(window));
        for (int row = key; row < 8; row += pb_corner_keys(window)) {
            if (!rows[row]) continue;
            int length = pb_bit_length(rows[row]), above = row - pb_row(reader->corner);
            bits += length - pb_lowest_bit(rows[row]);
            reader->earlier[row] = (uint16_t)(rows[row] & (above < 0 ? ~0u : above ? 0 : (1u << pb_column(reader->corner)) - 1));
            reader->raise[row] = (uint16_t)(1 << (16 - length));
            reader->cells[row] = (uint16_t)rows[row];
            reader->rotation[row] = (uint16_t)(length - bits);
            reader->lower[row] = (uint16_t)(1 << bits);
        }
        reader->first[key] = (uint16_t)used[key];
        used[key] += (1 << bits) + PB_GAP_WORDS;
    }
}

/* Writes the entries with no cell or one cell blocked, and derives the others from them. */
static inline void pb_fill_entries(const PbTables *tables, const PbPagePlan *plan, const unsigned *rows, const PbReader *reader, int key) {
    const int words = pb_corner_words(tables->window);
    uint64_t *entries = tables->corners->entries + key * pb_part_words(tables->window) + reader->first[key];
    unsigned all = 0;
    pb_narrow_set(tables->window, plan, &plan->placements, entries);
    for (int row = key; row < 8; row += pb_corner_keys(tables->window))
        for (unsigned cells = rows[row]; cells; cells &= cells - 1) {
            int column = pb_lowest_bit(cells), spot = pb_spot_of(plan->site) - reader->corner + pb_offset(column, row);
            unsigned cell = ((unsigned)reader->raise[row] << column) * reader->lower[row] >> 16;
            pb_narrow_set(tables->window, plan, pb_avoiding(tables->window, tables, plan->site, spot), entries + cell);
            all |= cell;
        }
    for (unsigned cells = 0; (cells = (cells - all) & all);) /* each subset comes after its own subsets */
        for (int w = 0; w < words; w++) entries[cells + w] = entries[(cells & (0 - cells)) + w] & entries[(cells & (cells - 1)) + w];
}

static inline void pb_build_corner_page(const PbTables *tables, const PbPagePlan *plan, int page, int *used) {
    const int phases = (int)pb_phases(tables->window);
    PbReader *reader = &tables->corners->reader[page * phases];
    unsigned rows[8];
    reader->corner = pb_page_window(tables, plan->site, &plan->placements, rows);
    reader->page = page;
    pb_lay_out_keys(tables->window, rows, reader, used);
    for (int key = 0; key < pb_corner_keys(tables->window); key++) pb_fill_entries(tables, plan, rows, reader, key);
    for (int phase = 1; phase < phases; phase++) {
        reader[phase] = reader[phase - 1];
        reader[phase].corner++;
        for (int row = 0; row < 8; row++) {
            reader[phase].cells[row] *= 2, reader[phase].earlier[row] *= 2;
            reader[phase].rotation[row]++, reader[phase].raise[row] /= 2;
        }
    }
}

/* Adds the pages of a cell. Touching cells that block the same edges of it share a page. */
static inline void pb_plan_corner_pages(const PbTables *tables, int parity, PbPagePlan *plans) {
    PbCorners *corners = tables->corners;
    const int middle = pb_spot(8, 8), spot = middle + (pb_parity(middle) != parity), site = pb_make_site(parity, spot);
    int edges_of[PB_TOUCHING], pages = 0, touching = 0;
    for (int i = 0; i < 15; i++) {
        int offset = pb_offset(i % 5 - 2, i / 5 - 1), page = 0;
        if (!pb_touch_at_point(tables, spot + offset, spot)) continue;
        PbSet beside = {{0}};
        edges_of[pages] = pb_add_placements_beside(tables, site, spot + offset, &beside);
        while (page < pages && !(edges_of[page] && edges_of[page] == edges_of[pages])) page++;
        pages += page == pages;
        plans[corners->pages + page].site = site;
        for (int w = 0; w < 8; w++) plans[corners->pages + page].placements.word[w] |= beside.word[w];
        PbTouching found = {(int16_t)offset, (int16_t)(corners->pages + page)};
        corners->touching[parity][touching++] = found;
    }
    corners->pages += pages;
}

static inline void pb_narrow_shape(const PbTables *tables, int number) {
    const PbShape *shape = &tables->shapes[number];
    const int phases = (int)pb_phases(tables->window), most = pb_most_corners(tables->window);
    PbNarrowShape *narrow = &tables->corners->shapes[number];
    narrow->piece = shape->piece, narrow->size = shape->size;
    for (int row = 0; row < PB_STAMP_ROWS; row++) {
        narrow->cells[row] = (uint16_t)shape->cells[row];
        narrow->edges[row] = (uint16_t)shape->edges[row];
        narrow->corners[row] = (uint16_t)shape->corners[row];
    }
    for (int i = 0; i < PB_PIECE_CORNERS; i++) {
        uint16_t rows[PB_STAMP_ROWS] = {0};
        rows[pb_row(shape->corner[i])] = (uint16_t)(1 << pb_column(shape->corner[i]));
        for (narrow->byte[i] = 0; !(narrow->bit[i] = ((uint8_t *)rows)[narrow->byte[i]]);) narrow->byte[i]++;
    }
    for (int phase = 0; phase < phases; phase++) {
        int spot = pb_spot(8 + phase, 8);
        if (pb_parity(spot + shape->cell[0]) != pb_set_of(shape->bit[0])) spot += pb_offset(0, 1);
        uint64_t own[PB_ROWS] = {0};
        for (int row = 0; row < PB_STAMP_ROWS; row++) own[pb_row(spot) + row] = shape->cells[row] << pb_column(spot);
        PbCorner *corners = pb_shape_corners(tables->window, tables->corners, number, phase);
        for (int i = 0; i < most; i++)
            corners[i] = pb_make_corner(tables, own, spot + shape->corner[i]) - (PbCorner)pb_strip_offset(tables->window, spot);
    }
}

/* Returns 0 if memory ran out. Hexominoes get no corner tables. */
static inline int pb_build_corners(PbTables *tables) {
    const PbWindow window = tables->window;
    if (window == PB_SIX_SQUARES) return 1;
    PbCorners *corners = tables->corners = (PbCorners *)pb_allocate(sizeof *corners);
    if (!corners) return 0;
    memset(corners, 0, sizeof *corners);
    corners->strips = (PB_LEFT + tables->width - 1) / (int)pb_phases(window) + 1;
    corners->shapes = (PbNarrowShape *)pb_allocate(tables->shape_count * sizeof(PbNarrowShape));
    corners->of_shape = (PbCorner *)pb_allocate(tables->shape_count * pb_phases(window) * pb_most_corners(window) * sizeof(PbCorner));
    corners->entries = (uint64_t *)pb_allocate(pb_corner_keys(window) * pb_part_words(window) * sizeof(uint64_t));
    if (!corners->shapes || !corners->of_shape || !corners->entries) return 0;
    PbPagePlan plans[PB_CORNER_PAGES];
    int used[8] = {0};
    memset(plans, 0, sizeof plans);
    for (int parity = 0; parity < tables->pages; parity++) pb_plan_corner_pages(tables, parity, plans);
    pb_assign_bits(tables, plans);
    for (int page = 0; page < corners->pages; page++) pb_build_corner_page(tables, &plans[page], page, used);
    for (int number = 0; number < tables->shape_count; number++) pb_narrow_shape(tables, number);
    return 1;
}

static inline void pb_free_corners(PbTables *tables) {
    PbCorners *corners = tables->corners;
    if (!corners) return;
    pb_free(corners->entries);
    pb_free(corners->shapes);
    pb_free(corners->of_shape);
    pb_free(corners);
}

#endif
