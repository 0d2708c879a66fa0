"""A rule set in the form that the kernel reads."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int32_t, uint64_t

from polyblok._core.cards.native cimport PB_MOST_OF_A_CARD, pb_prepare_deck
from polyblok._core.move cimport make_move, move_cache
from polyblok._core.native cimport (
    PB_ANY_PIECE, PB_CARDS, PB_COLORS, PB_LISTED_PIECE, PB_NO_LIMIT, PB_NOBODY, PB_PIECES, PbHand, PbPosition, PbRng,
    PbScoring, pb_can_scatter, pb_clear, pb_column, pb_count_points, pb_draw_first_piece, pb_id, pb_refit, pb_row,
    pb_scatter, pb_stream,
)

from polyblok._base.arguments import read_count
from polyblok._base.color import read_color
from polyblok._base.errors import RulesError
from polyblok._base.wording import counted

MAX_COPIES = 64
MAX_KOMI = 1000
MAX_OF_A_CARD = PB_MOST_OF_A_CARD
MAX_PIECES = PB_PIECES
MAX_ROUNDS = 1000

# Of a seed's random numbers. Those between shuffle the piles of cards.
cdef int OBSTACLES_STREAM = 0, FIRST_PIECE_STREAM = 8


cdef PbScoring read_scoring(terms) except *:
    cdef PbScoring scoring
    scoring.counts_left, scoring.out_bonus, scoring.single_bonus, scoring.single_needs_out = [
        read_count(term, "a scoring term", 0, 1000) for term in map(int, terms)
    ]
    return scoring


cdef uint64_t piece_bits(Tables tables, tuple pieces) except? 0:
    return sum({1 << read_count(piece, "a piece", 0, tables.c.pieces - 1) for piece in pieces})


def count_points(terms, short placed, short left, bint single_last):
    """Return a color's points. `terms` are the fields of PbScoring in c/board/position.h."""
    cdef PbScoring scoring = read_scoring(terms)
    return pb_count_points(&scoring, placed, left, single_last)


@cython.final
@cython.no_gc
cdef class CompiledRules:
    """The rules layer makes these from checked values. Whatever could index memory is checked again.

    Args:
        starts: By color, the cells that it may start on.
        copies: By piece, in a whole set.
        removed: By color, the numbers of the pieces that it lacks, once for each copy.
        seat_of: By color; None for one that the seats play in turn.
        sides: By seat, the colors that count for it.
        ends: Groups of colors that end the game by placing every piece.
        rounds: 0 for no limit.
        komi: By seat, the points that its side starts with.
        first_pieces: The numbers of the pieces from which a game draws its first.
        listed: Those of the pieces from which each color chooses its first.
        deck: The copies of each card that a color has, or None without cards.
    """

    def __cinit__(
        self, Tables tables not None, *, tuple starts, tuple copies, tuple seat_of, tuple sides, tuple ends, scoring,
        bint worst, bint passing, first, obstacles, rounds, tuple komi, tuple first_pieces, tuple deck,
        bint shared_hand, tuple removed, tuple listed,
    ):
        cdef int i, color, spot, copies_left
        cdef PbHand *hand
        self.tables, self.moves = tables, move_cache(tables)
        self.c.tables = tables.c
        self.c.colors = read_count(len(starts), "the number of colors", 1, PB_COLORS)
        self.c.seats = read_count(len(sides), "the number of seats", 1, PB_COLORS)
        self.c.end_count = read_count(len(ends), "the number of endings", 0, PB_COLORS)
        self.c.first = read_color(first, self.c.colors)
        self.c.scoring = read_scoring(scoring)
        self.c.worst, self.c.passing = worst, passing
        self.c.rounds = read_count(rounds, "rounds", 0, MAX_ROUNDS)
        self.c.first_pieces, self.c.listed = piece_bits(tables, first_pieces), piece_bits(tables, listed)
        for i in range(self.c.colors):
            self.c.seat_of[i] = PB_NOBODY if seat_of[i] is None else read_count(seat_of[i], "seat", 0, len(sides) - 1)
            for cell in starts[i]:
                spot = tables.spot_of(cell)
                self.c.starts[i][pb_row(spot)] |= 1ULL << pb_column(spot)
        for i in range(self.c.seats):
            self.c.side[i] = sum({1 << read_color(each, self.c.colors) for each in sides[i]})
            self.c.komi[i] = komi[i]
        for i in range(self.c.end_count):
            self.c.ends[i] = sum({1 << read_color(each, self.c.colors) for each in ends[i]})
        self.c.pieces = sum([read_count(copies[i], "copies", 1, MAX_COPIES) for i in range(tables.c.pieces)])
        for color in range(PB_COLORS):
            hand = &self.c.full_hand[color]
            for i in range(tables.c.pieces):
                lacking = removed[color].count(i) if color < len(removed) else 0
                hand.left[i] = copies_left = read_count(copies[i] - lacking, "copies", 0, MAX_COPIES)
                self.c.pieces_of[color] += copies_left
                self.c.cells_of[color] += tables.c.shapes[tables.c.last_shape[i]].size * copies_left
            hand.first_piece = PB_LISTED_PIECE if listed and color < self.c.colors else PB_ANY_PIECE
            hand.piece_limit = PB_NO_LIMIT
            pb_refit(&self.c, hand)
        self.c.obstacles = read_count(obstacles, "obstacles", 0, self.c.pieces if self.c.colors < PB_COLORS else 0)
        if deck is not None:
            for i in range(PB_CARDS):
                self.c.deck.copies[i] = read_count(deck[i], "copies", 0, PB_MOST_OF_A_CARD)
            pb_prepare_deck(&self.c, shared_hand)

    def draw_first_piece(self, uint64_t seed):
        """Return the name of the piece that every color must open with, or None if any will do."""
        cdef PbPosition position
        cdef PbRng rng = pb_stream(seed, FIRST_PIECE_STREAM)
        if not self.c.first_pieces:
            return None
        pb_clear(&self.c, &position)
        pb_draw_first_piece(&self.c, &position, &rng)
        return self.tables.names[position.hand[0].first_piece]

    def scatter(self, uint64_t seed):
        """Return a fair layout of obstacles, as moves. Either every seed gives one, or none does."""
        cdef PbPosition position
        cdef PbRng rng = pb_stream(seed, OBSTACLES_STREAM)
        cdef bint found
        cdef int32_t *codes = <int32_t *>PyMem_Malloc(self.c.obstacles * sizeof(int32_t))
        if not codes:
            raise MemoryError
        try:
            with nogil:
                found = self.can_scatter or pb_can_scatter(&self.c, &position, codes)
                found = found and pb_scatter(&self.c, &position, &rng, codes)
            self.can_scatter = found
            if not found:
                raise RulesError(
                    f"found no fair way to scatter {counted(self.c.obstacles, 'obstacle')} on this board: "
                    "use fewer, or give their layout"
                )
            return [make_move(self.tables, pb_id(self.tables.c, codes[i])) for i in range(self.c.obstacles)]
        finally:
            PyMem_Free(codes)
