# What Cython sees of the C headers in c/, which describe each struct and field.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t


cdef extern from "platform.h" nogil:
    void *pb_allocate(size_t size)
    void pb_free(void *memory)
    int pb_lowest_bit(uint64_t bits)


cdef extern from "random.h" nogil:
    ctypedef uint64_t PbRandom
    uint64_t pb_mix(uint64_t bits)
    PbRandom pb_stream(uint64_t seed, uint64_t index)
    int pb_below(PbRandom *random, int count)


cdef extern from "tables.h" nogil:
    enum:
        PB_COLORS, PB_PIECES, PB_PIECE_CELLS, PB_PIECE_CORNERS, PB_PAGES, PB_PAGE_BITS, PB_ROWS, PB_SPOTS
        PB_BELOW, PB_LEFT, PB_STAMP_ROWS, PB_STAMP_CORNER, PB_SLOTS

    ctypedef enum PbWindow:
        PB_FIVE_SQUARES, PB_SIX_SQUARES, PB_SIX_TRIANGLES

    ctypedef struct PbSet:
        uint64_t word[8]

    ctypedef struct PbShape:
        uint64_t cells[PB_STAMP_ROWS]
        uint64_t edges[PB_STAMP_ROWS]
        uint64_t corners[PB_STAMP_ROWS]
        uint8_t piece, orientation, size, corner_count
        uint16_t cell[PB_PIECE_CELLS]
        uint16_t bit[PB_PIECE_CELLS]
        uint16_t corner[PB_PIECE_CORNERS]

    ctypedef struct PbTables:
        PbSet of_piece[PB_PIECES][PB_PAGES]
        int32_t *code_at
        uint64_t outside[PB_ROWS]
        uint64_t upward[PB_ROWS]
        uint16_t *entry_at
        int32_t *first_id
        PbSet *standing
        PbShape *shapes
        int32_t *code_of
        int32_t *id_of
        PbWindow window
        int width, height, pages, pieces, shape_count, placements

    ctypedef struct PbContact:
        uint64_t edge, touch

    int pb_spot(int x, int y)
    int pb_row(int spot)
    int pb_column(int spot)
    bint pb_has(const uint64_t *board, int spot)
    const PbShape *pb_shape(const PbTables *tables, int code)
    int pb_id_index(const PbTables *tables, int code)
    int pb_id(const PbTables *tables, int code)
    void pb_plan_numbers(PbTables *tables)
    int pb_code(const PbTables *tables, int slot, int bit)
    int pb_rise(PbWindow window)
    int pb_reach(PbWindow window, int dy)
    int pb_first_entry(PbWindow window, int dy)
    int pb_page_entries(PbWindow window)
    const PbSet *pb_sparing(PbWindow window, const PbTables *tables, int slot, int spot)
    PbContact pb_contact(PbWindow window, uint64_t below, uint64_t here, uint64_t above, uint64_t upward)


cdef extern from "position.h" nogil:
    enum:
        PB_NOBODY

    ctypedef struct PbScoring:
        int counts_left, out_bonus, single_bonus, single_needs_out

    ctypedef struct PbHand:
        PbSet fits[PB_PAGES]
        uint8_t left[PB_PIECES]
        int16_t cells_placed, pieces_placed
        int32_t single_last

    ctypedef struct PbRules:
        uint64_t starts[PB_COLORS][PB_ROWS]
        PbHand full_hand
        const PbTables *tables
        PbScoring scoring
        int colors, seats, first, passing, cells, pieces
        int seat_of[PB_COLORS]
        int side[PB_COLORS]
        int worst
        int ends[PB_COLORS]
        int end_count, obstacles

    ctypedef struct PbPosition:
        uint64_t own[PB_COLORS][PB_ROWS]
        uint64_t taken[PB_ROWS]
        PbHand hand[PB_COLORS]
        int turn, passed, stuck

    ctypedef struct PbRule:
        int color, judge, edges

    ctypedef enum PbFault:
        PB_LEGAL, PB_PIECE_USED, PB_OVERLAP, PB_OWN_EDGE, PB_MISSES_START, PB_NO_CORNER

    PbRule pb_plain(int color)
    void pb_clear(const PbRules *rules, PbPosition *position)
    void pb_toggle_piece(const PbTables *tables, PbHand *hand, int piece, int pages)
    void pb_place(const PbTables *tables, PbPosition *position, int color, int code)
    void pb_lift(const PbTables *tables, PbPosition *position, int color, int code)
    bint pb_meets(const uint64_t *stamp, int code, const uint64_t *board)
    PbFault pb_fault(const PbRules *rules, const PbPosition *position, PbRule rule, int code)
    int pb_seat(const PbRules *rules, const PbHand *hands, int color)
    bint pb_ended_early(const PbRules *rules, const PbHand *hands)
    int pb_next_color(const PbRules *rules, int color)


cdef extern from "scoring.h" nogil:
    int pb_tally(const PbScoring *scoring, int placed, int left, int single_last)
    int pb_points(const PbRules *rules, const PbHand *hand)
    int pb_score(const PbRules *rules, const PbHand *hands, int seat)


cdef extern from "obstacles.h" nogil:
    bint pb_scatter(const PbRules *rules, PbPosition *position, PbRandom *random, int32_t *codes)


cdef extern from "moves.h" nogil:
    ctypedef struct PbMoves:
        PbSet *set
        int32_t *before
        uint16_t *slot
        int sets, total

    ctypedef struct PbMoveStore:
        pass

    PbMoves pb_moves_in(PbMoveStore *store)
    int pb_find(const PbTables *tables, const PbMoves *moves, int code)
    void pb_drop_move(const PbTables *tables, PbMoves *moves, int code)
    void pb_keep_covering(const PbTables *tables, PbMoves *moves, int spot)


cdef extern from "kernel.h" nogil:
    enum:
        PB_DONE, PB_STOPPED, PB_NO_MEMORY, PB_TOO_LARGE, PB_FEATURES, PB_AREAS, PB_DOUBLING

    ctypedef struct PbWeights:
        int32_t first[PB_FEATURES]
        int32_t last[PB_FEATURES]
        int32_t candidates

    ctypedef struct PbOutcomes:
        int32_t *points
        int32_t *scores
        int32_t *ids

    ctypedef struct PbPoll:
        int (*stopped)(void *context) noexcept nogil
        void *context

    ctypedef struct PbKernel:
        const char *name
        PbMoves (*generate)(const PbRules *, const PbPosition *, PbRule, const PbSet *, PbMoveStore *) noexcept nogil
        void (*recount)(PbMoves *) noexcept nogil
        int (*nth_id)(const PbTables *, const PbMoves *, int) noexcept nogil
        void (*list_ids)(const PbTables *, const PbMoves *, int32_t *) noexcept nogil
        bint (*can_move)(const PbRules *, const PbPosition *, PbRule) noexcept nogil
        void (*give_turn)(const PbRules *, PbPosition *, int) noexcept nogil
        void (*write_planes)(const PbRules *, const PbPosition *, int, int, uint8_t *) noexcept nogil
        int (*playouts)(const PbRules *, const PbPosition *, uint64_t, int64_t, int, int32_t *) noexcept nogil
        int (*perft)(const PbRules *, const PbPosition *, int, PbPoll, uint64_t *) noexcept nogil
        int (*features)(const PbRules *, const PbPosition *, int, const int32_t *, int, int32_t *) noexcept nogil
        int (*areas)(const PbRules *, const PbPosition *, const int32_t *, int, int32_t *) noexcept nogil
        int (*weighted)(
            const PbRules *, const PbPosition *, const PbWeights *, uint64_t, int64_t, int, PbOutcomes
        ) noexcept nogil
        int (*solve)(const PbRules *, const PbPosition *, int64_t, PbPoll, int *, int *) noexcept nogil

    int pb_kernels(const PbKernel **kernels)
