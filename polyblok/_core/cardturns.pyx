"""The rules of a turn with cards. They are compiled because a turn is several decisions, and each call counts."""

cimport cython

from polyblok._core.cardstate cimport (
    CARD, CARD_BITS, DECLARE, DOUBLE_PLAY, DRAW_2, EDGE_TO_EDGE, HAND_SIZE, LIFT, NONE, PICK, PLACE, RECYCLE, RELOCATE,
    REVERSE, SKIP, WARP, WILD, add, remove,
)
from polyblok._core.native cimport PB_LEGAL, PB_NOBODY, pb_ended_early, pb_fault, pb_plain, pb_shape
from polyblok._core.position cimport LIFTED, PLACED, Pieces


@cython.no_gc
cdef class CardTurns(CardState):
    """What carries out a decision trusts its caller to have checked it."""

    # Who may do what

    cdef bint is_out(self, int color) noexcept:
        return self.c.hand[color].pieces_placed == self.law.pieces

    cdef bint fits(self, int color, int judge, bint edges) noexcept:
        return self.kernel.can_move(self.law, &self.c, PbRule(color, judge, edges))

    cdef bint card_makes_room(self, int color, int card) noexcept:
        cdef int judge
        if card == WILD:
            for judge in range(self.law.colors):
                if self.fits(color, judge, False):
                    return True
        return card == EDGE_TO_EDGE and self.fits(color, color, True)

    cdef bint can_place(self, int color) noexcept:
        cdef Few hand = self.now.holdings[self.holder(color)].hand
        cdef int i
        if self.is_out(color):
            return False
        if self.fits(color, color, False):
            return True
        if self.now.opened >> color & 1:
            for i in range(hand.count):
                if self.card_makes_room(color, hand.cards[i]):
                    return True
        return False

    cdef bint leads_to_placing(self, int card) noexcept:
        return self.fits(self.now.turn, self.now.turn, False) or self.card_makes_room(self.now.turn, card)

    cdef Few *offer(self) noexcept:
        """The cards of which one is to be played."""
        return &self.now.drawn if self.now.drawn.count else &self.now.holdings[self.holder(self.now.turn)].hand

    cdef bint may_lift_from(self, int color) noexcept:
        cdef int turn = self.now.turn
        if color >= self.law.colors:  # an obstacle
            return False
        if self.now.card == RECYCLE:
            return self.holder(color) == self.holder(turn) and not self.is_out(color)
        cdef int allies = 1 << turn if self.law.seat_of[turn] == PB_NOBODY else self.law.side[self.law.seat_of[turn]]
        return not allies >> color & 1 and self.c.hand[color].pieces_placed > 1

    cdef bint has_another_place(self, int piece) except -1:
        cdef int color = piece & 3, code = self.tables.c.code_of[piece >> 2]
        self.record(LIFTED, color, piece >> 2)
        cdef bint fits_back = pb_fault(self.law, &self.c, pb_plain(color), code) == PB_LEGAL
        try:
            return self.select(pb_plain(color), self.piece_of(piece >> 2), NONE, NONE).moves.total > fits_back
        finally:
            self.undo()

    cdef bint may_lift(self, int piece) except -1:
        """`piece` is on the board, as id << 2 | color."""
        return self.may_lift_from(piece & 3) and (self.now.card == RECYCLE or self.has_another_place(piece))

    cdef PbRule placing_rule(self) noexcept:
        if self.now.phase == RELOCATE:
            return pb_plain(self.now.lifted & 3)
        cdef int judge = self.now.turn if self.now.declared == NONE else self.now.declared
        return PbRule(self.now.turn, judge, self.now.card == EDGE_TO_EDGE)

    cdef int barred_id(self) noexcept:
        """The lifted piece may not go back where it was in the same turn."""
        if self.now.lifted == NONE or self.now.lifted & 3 != self.placing_rule().color:
            return NONE
        return self.now.lifted >> 2

    cdef int piece_of(self, int id) noexcept:
        return pb_shape(self.tables.c, self.tables.c.code_of[id]).piece

    cdef MoveList placements(self, int piece, int spot):
        if self.now.phase == RELOCATE:
            if piece != NONE and piece != self.piece_of(self.now.lifted >> 2):
                return self.no_moves()
            piece = self.piece_of(self.now.lifted >> 2)
        return self.select(self.placing_rule(), piece, spot, self.barred_id())

    cdef bint may_put(self, int id) noexcept:
        if self.now.phase == RELOCATE and self.piece_of(id) != self.piece_of(self.now.lifted >> 2):
            return False
        cdef int code = self.tables.c.code_of[id]
        return id != self.barred_id() and pb_fault(self.law, &self.c, self.placing_rule(), code) == PB_LEGAL

    # The course of a turn

    cdef int draw(self, Holding *holding, Few *few, int up_to) except -1:
        while few.count < up_to and holding.top < holding.bottom:
            add(few, <int>self.cards[holding.top] & CARD_BITS)
            holding.top += 1
        return 0

    cdef int able_from(self, int color) noexcept:
        """The first color that can place, from this one on in the direction of play, or PB_NOBODY."""
        cdef int _
        for _ in range(self.law.colors):
            if self.can_place(color):
                return color
            color = self.after(color)
        return PB_NOBODY

    cdef int after(self, int color) noexcept:
        return (color + self.now.direction + self.law.colors) % self.law.colors

    cdef int give_turn(self, int color, bint skip) except -1:
        self.now.card = self.now.declared = self.now.skipped = self.now.lifted = NONE
        self.now.second = False
        self.now.phase = PLACE
        color = PB_NOBODY if pb_ended_early(self.law, self.c.hand) else self.able_from(color)
        if skip and color != PB_NOBODY:
            self.now.skipped = color
            color = self.able_from(self.after(color))
        self.now.turn = color
        if color == PB_NOBODY or not self.now.opened >> color & 1:
            return 0
        if self.law.seat_of[color] == PB_NOBODY:
            self.draw(&self.now.holdings[self.law.seats], &self.now.drawn, 1)
        if self.offer().count:
            self.now.phase = CARD
        return 0

    cdef int end_turn(self) except -1:
        cdef int color = self.now.turn
        cdef Holding *holding = &self.now.holdings[self.holder(color)]
        if self.law.seat_of[color] == PB_NOBODY:
            self.now.shared_seat = (self.now.shared_seat + 1) % self.law.seats
        else:
            self.draw(holding, &holding.hand, HAND_SIZE)
        self.now.opened |= 1 << color
        return self.give_turn(self.after(color), self.now.card == SKIP)

    cdef int go_on_to_placing(self) except -1:
        self.now.phase = PLACE
        return 0 if self.placements(NONE, NONE).moves.total else self.end_turn()

    cdef int play_card(self, int card) except -1:
        cdef Holding *holding = &self.now.holdings[self.holder(self.now.turn)]
        remove(self.offer(), card)
        self.cards[holding.discards_end] = card
        holding.discards_end += 1
        if self.now.drawn.count:
            self.cards[holding.bottom] = self.now.drawn.cards[0] | (self.seat() + 1) << 4
            holding.bottom += 1
            self.now.drawn.count = 0
        return self.take_effect(card)

    cdef int take_effect(self, int card) except -1:
        cdef Pieces pieces
        cdef int i
        self.now.card, self.now.phase = card, PLACE
        if card == REVERSE:
            self.now.direction = -self.now.direction
        elif card == DRAW_2:
            self.draw(&self.now.holdings[self.holder(self.now.turn)], &self.now.drawn, 2)
            if self.now.drawn.count:
                self.now.phase = PICK
        elif card == WILD:
            self.now.phase = DECLARE
        elif card == WARP or card == RECYCLE:
            self.list_pieces(&pieces)
            for i in reversed(range(pieces.count)):  # the newest are the likeliest to have room to move
                if self.may_lift(pieces.at[i]):
                    self.now.phase = LIFT
                    break
        return 0

    cdef int lift(self, int piece) except -1:
        self.record(LIFTED, piece & 3, piece >> 2)
        self.now.lifted = piece
        if self.now.card == WARP:
            self.now.phase = RELOCATE
            return 0
        if pb_shape(self.tables.c, self.tables.c.code_of[piece >> 2]).size == 1:
            self.c.hand[piece & 3].single_last = False
        return self.go_on_to_placing()

    cdef int put(self, int id) except -1:
        cdef int color = self.placing_rule().color, single_last = self.c.hand[color].single_last
        self.record(PLACED, color, id)
        if self.now.phase == RELOCATE:
            self.c.hand[color].single_last = single_last
            self.now.lifted = NONE
            return self.go_on_to_placing()
        if self.now.card == DOUBLE_PLAY and not self.now.second:
            self.now.second = True
            return self.go_on_to_placing()
        return self.end_turn()
