/* Move generation from anchors, blocked cells and pieces in hand. docs/generator.md explains the method. */
#ifndef PB_GENERATOR_H
#define PB_GENERATOR_H

#include "board/moves.h"
#include "board/position.h"
#include "kernel/bits.h"

/* A legal placement covers an anchor and no blocked cell. Only the rows within PB_BELOW of the board count. */
typedef struct {
    uint64_t blocked[PB_ROWS];
    uint64_t anchors[PB_ROWS]; /* may include blocked cells, which yield nothing */
} PbFrontier;

PB_INLINE int pb_pages(PbWindow window, const PbTables *tables) {
    return window == PB_FIVE_SQUARES ? 1 : window == PB_SIX_TRIANGLES ? 2 : tables->pages;
}

PB_INLINE void pb_frontier_in(PbWindow window, const PbRules *rules, const PbPosition *position, PbPlacingRule rule,
                              PbFrontier *frontier) {
    const PbTables *tables = rules->tables;
    const uint64_t *own = position->own[rule.judged_as];
    uint64_t edges_block = rule.edges ? 0 : ~0ULL;
    /* Not memcpy and memset: at this size gcc makes them string instructions, which are slow to start. */
    PB_UNROLL for (int row = 0; row < PB_ROWS; row += 8) pb_store(frontier->blocked + row, pb_load(position->taken + row));
    if (!position->hand[rule.judged_as].pieces_placed) {
        memcpy(frontier->anchors, rules->starts[rule.judged_as], sizeof frontier->anchors);
        return;
    }
    PB_UNROLL for (int row = 0; row < PB_ROWS; row += 8) pb_store(frontier->anchors + row, pb_xor(pb_everything(), pb_everything()));
    for (int row = PB_BELOW, top = PB_BELOW + tables->height; row < top; row++) {
        PbContact contact = pb_contact(window, own[row - 1], own[row], own[row + 1], tables->upward[row]);
        uint64_t blocked = position->taken[row] | (contact.edge & edges_block);
        frontier->blocked[row] = blocked;
        frontier->anchors[row] = contact.touch & ~blocked;
    }
}

/* For callers that can afford a call. A frontier depends on the lattice alone, so two copies of the loop do. */
PB_NOINLINE void pb_frontier(const PbRules *rules, const PbPosition *position, PbPlacingRule rule, PbFrontier *frontier) {
    if (rules->tables->window == PB_SIX_TRIANGLES) pb_frontier_in(PB_SIX_TRIANGLES, rules, position, rule, frontier);
    else pb_frontier_in(PB_FIVE_SQUARES, rules, position, rule, frontier);
}

/* Writes the sites of a cell and returns how many it has. It may write up to PB_PAGES in any case. */
PB_INLINE int pb_sites_at(PbWindow window, const PbTables *tables, int spot, uint16_t *sites) {
    if (window != PB_SIX_SQUARES) {
        *sites = (uint16_t)pb_make_site(window == PB_SIX_TRIANGLES ? pb_parity(spot) : 0, spot);
        return 1;
    }
    for (int page = 0; page < PB_PAGES; page++) sites[page] = (uint16_t)pb_make_site(page, spot);
    return tables->pages;
}

/* Lists the sites of the free anchors in the order a1, b1, ..., a2. Few rows have more than two, so those two are
   written without a branch, and counted if they exist. */
PB_INLINE int pb_list_sites(PbWindow window, const PbTables *tables, const PbFrontier *frontier, uint16_t *sites) {
    size_t count = 0;
#if defined(PB_AVX512) || defined(PB_AVX2)
    if (window == PB_FIVE_SQUARES)
        return pb_list_spots(frontier->anchors + PB_BELOW, frontier->blocked + PB_BELOW, tables->height, sites);
#endif
    for (int row = PB_BELOW, top = PB_BELOW + tables->height; row < top; row++) {
        uint64_t open = frontier->anchors[row] & ~frontier->blocked[row];
        PB_UNROLL for (int i = 0; i < 2; i++, open &= open - 1)
            count += (open != 0) * pb_sites_at(window, tables, pb_offset(pb_lowest_bit(open | 1ULL << 63), row), sites + count);
        for (; open; open &= open - 1) count += pb_sites_at(window, tables, pb_offset(pb_lowest_bit(open), row), sites + count);
    }
    return (int)count;
}

/* The placements of one site, whatever is in hand. Anchors that come before it count as blocked, so a
   placement is found at its first anchor only, and no site has to wait for another. */
PB_INLINE PbVector pb_unblocked(PbWindow window, const PbSet *unblocked, const PbFrontier *frontier, size_t site) {
    size_t page = pb_page(window, site);
    const char *entries = (const char *)(unblocked + page * pb_page_entries(window));
    const uint64_t *blocked_rows = (const uint64_t *)frontier + pb_site_row(site, page);
    PB_PIN(blocked_rows);
    const uint64_t *anchor_rows = blocked_rows + offsetof(PbFrontier, anchors) / sizeof(uint64_t);
    /* With the anchor at this bit, most rows' keys are byte offsets already, up to an address's scale. */
    const int center = pb_reach(window, 0) + 3;
    unsigned shift = (unsigned)pb_column((int)site - center);
    PbVector fits = pb_everything();
    PB_UNROLL for (int dy = -pb_rise(window); dy <= pb_rise(window); dy++) {
        const int reach = pb_reach(window, dy), low = center - reach;
        uint64_t blocked = (blocked_rows[dy] | (dy < 0 ? anchor_rows[dy] : 0)) >> shift;
        if (dy == 0) blocked |= anchor_rows[0] >> shift & ((1u << center) - 1);
        uint64_t key = blocked & ((2ULL << 2 * reach) - 1) << low;
        PB_PIN(key);
        size_t offset = (size_t)(low <= 6 ? key << (6 - low) : key >> (low - 6));
        fits = pb_and(fits, pb_load((const uint64_t *)(entries + 64 * pb_first_entry(window, dy) + offset)));
    }
    return fits;
}

/* The legal placements of one site. */
PB_INLINE PbVector pb_fits(PbWindow window, const PbTables *tables, const PbFrontier *frontier, const PbSet *hand,
                           unsigned site) {
    return pb_and(pb_load(hand[pb_site_page(site)].word), pb_unblocked(window, tables->unblocked, frontier, site));
}

/* Keeps a set unless it is empty, without a branch. */
PB_INLINE void pb_append(PbMoves *moves, unsigned site, PbVector fits) {
    int count = pb_count(fits);
    pb_store(moves->set[moves->sets].word, fits);
    moves->site[moves->sets] = (uint16_t)site;
    moves->before[moves->sets] = moves->total;
    moves->total += count;
    moves->sets += count != 0;
}

/* The innermost loop. It leaves the new counts in `moves`. */
PB_INLINE void pb_fill_loop(PbWindow window, const PbSet *unblocked, const PbFrontier *frontier, const PbSet *hand,
                            PbMoves *moves, int sites) {
    PbMoves found = {moves->set, moves->before, moves->site, 0, 0};
    PbVector first_page = pb_load(hand->word);
    for (const uint16_t *site = found.site, *end = site + sites; site < end; site++) {
        PbVector in_hand = window == PB_FIVE_SQUARES ? first_page : pb_load(hand[pb_site_page(*site)].word);
        pb_append(&found, *site, pb_and(in_hand, pb_unblocked(window, unblocked, frontier, *site)));
    }
    moves->sets = found.sets;
    moves->total = found.total;
}

/* Inlined into a playout the loop would have to share the registers, so each window has it as a function. */
#define PB_DEFINE_FILL(name, window)                                                                        \
    PB_NOINLINE void name(const PbSet *unblocked, const PbFrontier *frontier, const PbSet *hand, PbMoves *moves, \
                       int sites) {                                                                         \
        pb_fill_loop(window, unblocked, frontier, hand, moves, sites);                                       \
    }
PB_DEFINE_FILL(pb_fill_five_squares, PB_FIVE_SQUARES)
PB_DEFINE_FILL(pb_fill_six_squares, PB_SIX_SQUARES)
PB_DEFINE_FILL(pb_fill_six_triangles, PB_SIX_TRIANGLES)

/* Fills the sets for the first `sites` entries of moves.site, and drops the sites where nothing fits. */
PB_INLINE PbMoves pb_fill(PbWindow window, const PbTables *tables, const PbFrontier *frontier, const PbSet *hand,
                          PbMoves moves, int sites) {
    if (window == PB_FIVE_SQUARES) pb_fill_five_squares(tables->unblocked, frontier, hand, &moves, sites);
    if (window == PB_SIX_SQUARES) pb_fill_six_squares(tables->unblocked, frontier, hand, &moves, sites);
    if (window == PB_SIX_TRIANGLES) pb_fill_six_triangles(tables->unblocked, frontier, hand, &moves, sites);
    return moves;
}

/* Every move from a frontier, with the pieces in `hand`. */
PB_INLINE PbMoves pb_moves_from(PbWindow window, const PbTables *tables, const PbFrontier *frontier, const PbSet *hand,
                                PbMoveStore *store) {
    int sites = pb_list_sites(window, tables, frontier, store->site);
    return pb_fill(window, tables, frontier, hand, pb_moves_in(store), sites);
}

/* A color's moves by the plain rule. Leaves the frontier for the caller. */
PB_INLINE PbMoves pb_generate(PbWindow window, const PbRules *rules, const PbPosition *position, int color,
                              PbFrontier *frontier, PbMoveStore *store) {
    pb_frontier(rules, position, pb_plain_rule(color), frontier);
    return pb_moves_from(window, rules->tables, frontier, position->hand[color].fits, store);
}

/* Stops at the first anchor where a piece fits. */
PB_INLINE int pb_can_move_in(PbWindow window, const PbRules *rules, const PbPosition *position, PbPlacingRule rule) {
    const PbTables *tables = rules->tables;
    PbFrontier frontier;
    uint16_t sites[PB_PAGES];
    pb_frontier_in(window, rules, position, rule, &frontier);
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row++)
        for (uint64_t open = frontier.anchors[row]; open; open &= open - 1)
            for (int i = pb_sites_at(window, tables, pb_offset(pb_lowest_bit(open), row), sites); i--;)
                if (pb_any(pb_fits(window, tables, &frontier, position->hand[rule.color].fits, sites[i]))) return 1;
    return 0;
}

PB_NOINLINE int pb_can_move(const PbRules *rules, const PbPosition *position, PbPlacingRule rule) {
    return PB_FOR_WINDOW(rules->tables, pb_can_move_in, rules, position, rule);
}

/* The move with a given index, as a set bit among moves->set. */
PB_INLINE int pb_nth_set_bit(const PbMoves *moves, int index) {
    int at = pb_count_up_to(moves->before, moves->sets, index) - 1;
    return pb_make_set_bit(at, pb_select(moves->set[at].word, 8, index - moves->before[at]));
}

/* The same as a code. */
PB_INLINE int pb_nth(const PbTables *tables, const PbMoves *moves, int index) {
    int found = pb_nth_set_bit(moves, index);
    return pb_code(tables, moves->site[pb_set_of(found)], pb_bit_of(found));
}

/* Writes the codes of one set and returns the end of what it wrote. */
PB_INLINE int32_t *pb_list_set(const PbTables *tables, const PbSet *set, int site, int32_t *codes) {
    for (int w = 0; w < 8; w++)
        for (uint64_t bits = set->word[w]; bits; bits &= bits - 1) *codes++ = pb_code(tables, site, 64 * w + pb_lowest_bit(bits));
    return codes;
}

PB_INLINE void pb_list_codes(const PbTables *tables, const PbMoves *moves, int32_t *codes) {
    for (int k = 0; k < moves->sets; k++) codes = pb_list_set(tables, &moves->set[k], moves->site[k], codes);
}

#endif
