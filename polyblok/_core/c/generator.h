/* Move generation from anchors, blocked cells and pieces in hand. docs/generator.md explains the method. */
#ifndef PB_GENERATOR_H
#define PB_GENERATOR_H

#include "moves.h"
#include "position.h"
#include "vector.h"

/* A legal placement covers an anchor and no blocked cell. Only the rows within PB_BELOW of the board count. */
typedef struct {
    uint64_t blocked[PB_ROWS];
    uint64_t anchors[PB_ROWS]; /* may include blocked cells, which yield nothing */
} PbFrontier;

PB_INLINE int pb_pages(PbWindow window, const PbTables *tables) {
    return window == PB_FIVE_SQUARES ? 1 : window == PB_SIX_TRIANGLES ? 2 : tables->pages;
}

PB_INLINE void pb_frontier(PbWindow window, const PbRules *rules, const PbPosition *position, PbRule rule,
                           PbFrontier *frontier) {
    const PbTables *tables = rules->tables;
    const uint64_t *own = position->own[rule.judge];
    uint64_t edges_block = rule.edges ? 0 : ~0ULL;
    memcpy(frontier->blocked, position->taken, sizeof frontier->blocked);
    if (!position->hand[rule.judge].pieces_placed) {
        memcpy(frontier->anchors, rules->starts[rule.judge], sizeof frontier->anchors);
        return;
    }
    memset(frontier->anchors, 0, sizeof frontier->anchors);
    for (int row = PB_BELOW, top = PB_BELOW + tables->height; row < top; row++) {
        PbContact contact = pb_contact(window, own[row - 1], own[row], own[row + 1], tables->upward[row]);
        uint64_t blocked = position->taken[row] | (contact.edge & edges_block);
        frontier->blocked[row] = blocked;
        frontier->anchors[row] = contact.touch & ~blocked;
    }
}

/* Writes the slots of a cell and returns how many it has. */
PB_INLINE int pb_slots_at(PbWindow window, const PbTables *tables, int spot, uint16_t *slots) {
    if (window == PB_SIX_TRIANGLES) spot |= ((spot ^ spot >> 6) & 1) << 12;
    int count = window == PB_SIX_SQUARES ? tables->pages : 1;
    for (int page = 0; page < count; page++) slots[page] = (uint16_t)(page << 12 | spot);
    return count;
}

/* Lists the slots of the free anchors in the order a1, b1, ..., a2. One flat loop over the anchors
   mispredicts once, where a loop for each row would mispredict in most rows. */
PB_INLINE int pb_list_slots(PbWindow window, const PbTables *tables, const PbFrontier *frontier, uint16_t *slots) {
    uint64_t open[PB_ROWS], rows = 0;
    int count = 0;
    for (int row = PB_BELOW, top = PB_BELOW + tables->height; row < top; row++) {
        open[row] = frontier->anchors[row] & ~frontier->blocked[row];
        rows |= (uint64_t)(open[row] != 0) << row;
    }
    while (rows) {
        int row = pb_lowest_bit(rows);
        count += pb_slots_at(window, tables, row << 6 | pb_lowest_bit(open[row]), slots + count);
        open[row] &= open[row] - 1;
        rows &= rows - (open[row] == 0);
    }
    return count;
}

/* The placements of one slot, whatever is in hand. Anchors that come before it count as blocked, so a
   placement is found at its first anchor only, and no slot has to wait for another. */
PB_INLINE PbVector pb_standing(PbWindow window, const PbSet *standing, const PbFrontier *frontier, size_t slot) {
    size_t page = window == PB_FIVE_SQUARES ? 0 : slot >> 12;
    const char *entries = (const char *)(standing + page * pb_page_entries(window));
    const uint64_t *blocked_rows = (const uint64_t *)frontier + (slot >> 6) - 64 * page;
    PB_PIN(blocked_rows);
    const uint64_t *anchor_rows = blocked_rows + offsetof(PbFrontier, anchors) / sizeof(uint64_t);
    /* With the anchor at this bit, most rows' keys are byte offsets already, up to an address's scale. */
    const int center = pb_reach(window, 0) + 3;
    unsigned shift = (unsigned)(slot - center) & 63;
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

/* The legal placements of one slot. */
PB_INLINE PbVector pb_fits(PbWindow window, const PbTables *tables, const PbFrontier *frontier, const PbSet *hand,
                           unsigned slot) {
    return pb_and(pb_load(hand[slot >> 12].word), pb_standing(window, tables->standing, frontier, slot));
}

/* Keeps a set unless it is empty, without a branch. */
PB_INLINE void pb_append(PbMoves *moves, unsigned slot, PbVector fits) {
    int count = pb_count(fits);
    pb_store(moves->set[moves->sets].word, fits);
    moves->slot[moves->sets] = (uint16_t)slot;
    moves->before[moves->sets] = moves->total;
    moves->total += count;
    moves->sets += count != 0;
}

/* The innermost loop. It leaves the new counts in `moves`. */
PB_INLINE void pb_fill_loop(PbWindow window, const PbSet *standing, const PbFrontier *frontier, const PbSet *hand,
                            PbMoves *moves, int slots) {
    PbMoves found = {moves->set, moves->before, moves->slot, 0, 0};
    PbVector first_page = pb_load(hand->word);
    for (const uint16_t *slot = found.slot, *end = slot + slots; slot < end; slot++) {
        PbVector in_hand = window == PB_FIVE_SQUARES ? first_page : pb_load(hand[*slot >> 12].word);
        pb_append(&found, *slot, pb_and(in_hand, pb_standing(window, standing, frontier, *slot)));
    }
    moves->sets = found.sets;
    moves->total = found.total;
}

/* Inlined into a playout the loop would have to share the registers, so each window has it as a function. */
#define PB_DEFINE_FILL(name, window)                                                                        \
    PB_APART void name(const PbSet *standing, const PbFrontier *frontier, const PbSet *hand, PbMoves *moves, \
                       int slots) {                                                                         \
        pb_fill_loop(window, standing, frontier, hand, moves, slots);                                       \
    }
PB_DEFINE_FILL(pb_fill_five_squares, PB_FIVE_SQUARES)
PB_DEFINE_FILL(pb_fill_six_squares, PB_SIX_SQUARES)
PB_DEFINE_FILL(pb_fill_six_triangles, PB_SIX_TRIANGLES)

/* Fills the sets for the first `slots` entries of moves.slot, and drops the slots where nothing fits. */
PB_INLINE PbMoves pb_fill(PbWindow window, const PbTables *tables, const PbFrontier *frontier, const PbSet *hand,
                          PbMoves moves, int slots) {
    if (window == PB_FIVE_SQUARES) pb_fill_five_squares(tables->standing, frontier, hand, &moves, slots);
    if (window == PB_SIX_SQUARES) pb_fill_six_squares(tables->standing, frontier, hand, &moves, slots);
    if (window == PB_SIX_TRIANGLES) pb_fill_six_triangles(tables->standing, frontier, hand, &moves, slots);
    return moves;
}

/* Every move under a rule, with the pieces in `hand`. Leaves the frontier for the caller. */
PB_INLINE PbMoves pb_generate(PbWindow window, const PbRules *rules, const PbPosition *position, PbRule rule,
                              const PbSet *hand, PbFrontier *frontier, PbMoveStore *store) {
    pb_frontier(window, rules, position, rule, frontier);
    int slots = pb_list_slots(window, rules->tables, frontier, store->slot);
    return pb_fill(window, rules->tables, frontier, hand, pb_moves_in(store), slots);
}

/* Stops at the first anchor where a piece fits. */
PB_INLINE int pb_can_move(PbWindow window, const PbRules *rules, const PbPosition *position, PbRule rule) {
    const PbTables *tables = rules->tables;
    PbFrontier frontier;
    uint16_t slots[PB_PAGES];
    pb_frontier(window, rules, position, rule, &frontier);
    for (int row = PB_BELOW; row < PB_BELOW + tables->height; row++)
        for (uint64_t open = frontier.anchors[row]; open; open &= open - 1)
            for (int i = pb_slots_at(window, tables, row << 6 | pb_lowest_bit(open), slots); i--;)
                if (pb_count(pb_fits(window, tables, &frontier, position->hand[rule.color].fits, slots[i]))) return 1;
    return 0;
}

/* The code of the move with a given index. */
PB_INLINE int pb_nth(const PbTables *tables, const PbMoves *moves, int index) {
    int at = pb_count_up_to(moves->before, moves->sets, index) - 1;
    return pb_code(tables, moves->slot[at], pb_select(moves->set[at].word, index - moves->before[at]));
}

/* Writes the codes of one set and returns the end of what it wrote. */
PB_INLINE int32_t *pb_list_set(const PbTables *tables, const PbSet *set, int slot, int32_t *codes) {
    for (int w = 0; w < 8; w++)
        for (uint64_t bits = set->word[w]; bits; bits &= bits - 1) *codes++ = pb_code(tables, slot, 64 * w + pb_lowest_bit(bits));
    return codes;
}

PB_INLINE void pb_list_codes(const PbTables *tables, const PbMoves *moves, int32_t *codes) {
    for (int k = 0; k < moves->sets; k++) codes = pb_list_set(tables, &moves->set[k], moves->slot[k], codes);
}

/* Gives the turn to `color` or the next one after it that can move, or ends the game. */
PB_INLINE void pb_give_turn(PbWindow window, const PbRules *rules, PbPosition *position, int color) {
    position->turn = PB_NOBODY;
    if (pb_ended_early(rules, position->hand)) return;
    for (int tried = 0; tried < rules->colors; tried++, color = pb_next_color(rules, color)) {
        if (position->stuck >> color & 1) continue;
        if (pb_can_move(window, rules, position, pb_plain(color))) {
            /* Back at a color that passed: so has every other that could move. */
            if (!(position->passed >> color & 1)) position->turn = color;
            return;
        }
        position->stuck |= 1 << color;
    }
}

#endif
