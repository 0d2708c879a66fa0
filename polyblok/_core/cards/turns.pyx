"""The rules of a turn with cards. They are compiled because a turn is several decisions, and each call counts."""

cimport cython

from polyblok._core.cards.position cimport (
    CARD, DECLARE, DOUBLE_PLAY, DRAW_2, EDGE_TO_EDGE, HAND_SIZE, LIFT, NONE, PICK, PLACE, RECYCLE, RELOCATE, REVERSE,
    SKIP, WARP, WILD, add, remove,
)
from polyblok._core.native cimport (
    PB_LEGAL, PB_NOBODY, PB_RESIGNED_LIMIT, pb_ended_early, pb_entry_color, pb_entry_id, pb_fault, pb_make_pile_card,
    pb_one_side_left, pb_pile_card, pb_plain_rule, pb_shape,
)
from polyblok._core.position cimport LIFTED, PLACED, RESIGNED, PlacedPieces


@cython.no_gc
cdef class CardTurns(CardPosition):
    """The methods that carry out a decision do not check it: their caller must."""

    # Who may do what

    cdef bint awaits_card(self) noexcept:
        return self.now.turn != PB_NOBODY and (self.now.phase == CARD or self.now.phase == PICK)

    cdef bint awaits_move(self) noexcept:
        return self.now.turn != PB_NOBODY and (self.now.phase == PLACE or self.now.phase == RELOCATE)

    cdef bint is_out(self, int color) noexcept:
        return self.c.hand[color].pieces_placed == self.compiled_rules.pieces

    cdef bint is_resigned(self, int color) noexcept:
        return self.c.hand[color].piece_limit == PB_RESIGNED_LIMIT

    cdef bint fits(self, int color, int judged_as, bint edges) noexcept:
        return self.kernel.can_move(self.compiled_rules, &self.c, PbPlacingRule(color, judged_as, edges))

    cdef bint card_gives_move(self, int color, int card) noexcept:
        cdef int judged_as
        if card == WILD:
            for judged_as in range(self.compiled_rules.colors):
                if self.fits(color, judged_as, False):
                    return True
        return card == EDGE_TO_EDGE and self.fits(color, color, True)

    cdef bint can_place(self, int color) noexcept:
        cdef CardHand hand = self.now.by_holder[self.holder(color)].hand
        cdef int i
        if self.is_out(color):
            return False
        if self.fits(color, color, False):
            return True
        if self.now.opened >> color & 1:
            for i in range(hand.count):
                if self.card_gives_move(color, hand.cards[i]):
                    return True
        return False

    cdef bint allows_placement(self, int card) noexcept:
        return self.fits(self.now.turn, self.now.turn, False) or self.card_gives_move(self.now.turn, card)

    cdef CardHand *choices(self) noexcept:
        """The cards of which one is to be played."""
        return &self.now.drawn if self.now.drawn.count else &self.now.by_holder[self.holder(self.now.turn)].hand

    cdef bint may_lift_from(self, int color) noexcept:
        cdef int turn = self.now.turn, seat = self.compiled_rules.seat_of[turn]
        if color >= self.compiled_rules.colors or self.is_resigned(color):  # obstacles stay too
            return False
        if self.now.card == RECYCLE:
            return self.holder(color) == self.holder(turn) and not self.is_out(color)
        cdef int allies = 1 << turn if seat == PB_NOBODY else self.compiled_rules.side[seat]
        return not allies >> color & 1 and self.c.hand[color].pieces_placed > 1

    cdef bint fits_elsewhere(self, int entry) except -1:
        cdef int color = pb_entry_color(entry), id = pb_entry_id(entry), code = self.tables.c.code_of[id]
        self.record(LIFTED, color, id)
        cdef bint fits_back = pb_fault(self.compiled_rules, &self.c, pb_plain_rule(color), code) == PB_LEGAL
        try:
            return self.select(pb_plain_rule(color), self.piece_of(id), NONE, NONE).moves.total > fits_back
        finally:
            self.undo()

    cdef bint may_lift(self, int entry) except -1:
        """The piece must be on the board."""
        return self.may_lift_from(pb_entry_color(entry)) and (self.now.card == RECYCLE or self.fits_elsewhere(entry))

    cdef bint may_lift_any(self) except -1:
        cdef PlacedPieces pieces
        cdef int i
        self.list_pieces(&pieces)
        for i in reversed(range(pieces.count)):  # the newest are the likeliest to have room to move
            if self.may_lift(pieces.at[i]):
                return True
        return False

    cdef PbPlacingRule placing_rule(self) noexcept:
        if self.now.phase == RELOCATE:
            return pb_plain_rule(pb_entry_color(self.now.lifted))
        cdef int judged_as = self.now.turn if self.now.declared == NONE else self.now.declared
        return PbPlacingRule(self.now.turn, judged_as, self.now.card == EDGE_TO_EDGE)

    cdef int forbidden_id(self) noexcept:
        """The lifted piece may not go back where it was in the same turn."""
        if self.now.lifted == NONE or pb_entry_color(self.now.lifted) != self.placing_rule().color:
            return NONE
        return pb_entry_id(self.now.lifted)

    cdef int piece_of(self, int id) noexcept:
        return pb_shape(self.tables.c, self.tables.c.code_of[id]).piece

    cdef MoveList placements(self, int piece, int spot):
        if self.now.phase == RELOCATE:
            if piece != NONE and piece != self.piece_of(pb_entry_id(self.now.lifted)):
                return self.no_moves()
            piece = self.piece_of(pb_entry_id(self.now.lifted))
        return self.select(self.placing_rule(), piece, spot, self.forbidden_id())

    cdef bint may_put(self, int id) noexcept:
        if self.now.phase == RELOCATE and self.piece_of(id) != self.piece_of(pb_entry_id(self.now.lifted)):
            return False
        cdef int code = self.tables.c.code_of[id]
        if id == self.forbidden_id():
            return False
        return pb_fault(self.compiled_rules, &self.c, self.placing_rule(), code) == PB_LEGAL

    # The course of a turn

    cdef int draw(self, HolderCards *held, CardHand *hand, int up_to) except -1:
        while hand.count < up_to and held.top < held.bottom:
            add(hand, pb_pile_card(self.cards[held.top]))
            held.top += 1
        return 0

    cdef int bury_drawn(self) except -1:
        """Put the drawn cards that were not played under their pile."""
        cdef HolderCards *held = &self.now.by_holder[self.holder(self.now.turn)]
        while self.now.drawn.count:
            self.now.drawn.count -= 1
            self.cards[held.bottom] = pb_make_pile_card(self.now.drawn.cards[self.now.drawn.count], self.seat())
            held.bottom += 1
        return 0

    cdef int first_that_can_place(self, int color, int *turns) noexcept:
        """The first color from this one on that can place, or PB_NOBODY. Those before it add to `turns`."""
        cdef int _
        for _ in range(self.compiled_rules.colors):
            if self.can_place(color):
                return color
            color = self.next_color(color)
            turns[0] += 1
        return PB_NOBODY

    cdef int next_color(self, int color) noexcept:
        return (color + self.now.direction + self.compiled_rules.colors) % self.compiled_rules.colors

    cdef void pass_shared_color(self) noexcept:
        """Hand the shared color to the next seat that has not resigned."""
        cdef int _
        for _ in range(self.compiled_rules.seats):
            self.now.shared_seat = (self.now.shared_seat + 1) % self.compiled_rules.seats
            if not self.has_resigned(self.now.shared_seat):
                return

    cdef int give_turn(self, int color, int turns, bint skip) except -1:
        """Begin the turn of a color, before which so many have gone by, or of the next one that can place."""
        cdef int limit = self.compiled_rules.rounds * self.compiled_rules.colors
        self.now.card = self.now.declared = self.now.skipped = self.now.lifted = NONE
        self.now.second = False
        self.now.phase = PLACE
        if pb_ended_early(self.compiled_rules, self.c.hand) or pb_one_side_left(self.compiled_rules, self.c.hand):
            color = PB_NOBODY
        else:
            color = self.first_that_can_place(color, &turns)
        if skip and color != PB_NOBODY and not 0 < limit <= turns:
            self.now.skipped = color
            turns += 1
            color = self.first_that_can_place(self.next_color(color), &turns)
        if limit and color != PB_NOBODY:
            self.c.turns = min(turns, limit)
            if turns >= limit:
                color = PB_NOBODY
        self.now.turn = color
        if color == PB_NOBODY or not self.now.opened >> color & 1:
            return 0
        if self.holder(color) >= self.hand_holders():
            self.draw(&self.now.by_holder[self.holder(color)], &self.now.drawn, 1)
        if self.choices().count:
            self.now.phase = CARD
        return 0

    cdef int end_turn(self) except -1:
        cdef int color = self.now.turn
        cdef HolderCards *held = &self.now.by_holder[self.holder(color)]
        if self.compiled_rules.seat_of[color] == PB_NOBODY:
            self.pass_shared_color()
        if self.holder(color) < self.hand_holders():
            self.draw(held, &held.hand, HAND_SIZE)
        self.now.opened |= 1 << color
        return self.give_turn(self.next_color(color), self.c.turns + 1, self.now.card == SKIP)

    cdef int begin_placing(self) except -1:
        self.now.phase = PLACE
        return 0 if self.placements(NONE, NONE).moves.total else self.end_turn()

    cdef int play_card(self, int card) except -1:
        cdef HolderCards *held = &self.now.by_holder[self.holder(self.now.turn)]
        remove(self.choices(), card)
        self.cards[held.discards_end] = card
        held.discards_end += 1
        self.bury_drawn()
        return self.apply_effect(card)

    cdef int apply_effect(self, int card) except -1:
        self.now.card, self.now.phase = card, PLACE
        if card == REVERSE:
            self.now.direction = -self.now.direction
        elif card == DRAW_2:
            self.draw(&self.now.by_holder[self.holder(self.now.turn)], &self.now.drawn, 2)
            if self.now.drawn.count:
                self.now.phase = PICK
        elif card == WILD:
            self.now.phase = DECLARE
        elif (card == WARP or card == RECYCLE) and self.may_lift_any():
            self.now.phase = LIFT
        return 0

    cdef int lift(self, int entry) except -1:
        cdef int color = pb_entry_color(entry), id = pb_entry_id(entry)
        self.record(LIFTED, color, id)
        self.now.lifted = entry
        if self.now.card == WARP:
            self.now.phase = RELOCATE
            return 0
        if pb_shape(self.tables.c, self.tables.c.code_of[id]).size == 1:
            self.c.hand[color].single_last = False
        return self.begin_placing()

    cdef int put(self, int id) except -1:
        if self.now.phase == RELOCATE:
            self.put_lifted(id)
            return self.begin_placing()
        self.record(PLACED, self.now.turn, id)
        if self.now.card == DOUBLE_PLAY and not self.now.second:
            self.now.second = True
            return self.begin_placing()
        return self.end_turn()

    cdef int put_lifted(self, int id) except -1:
        """Put Warp's piece down, which does not count as its color's last placement."""
        cdef int color = pb_entry_color(self.now.lifted), single_last = self.c.hand[color].single_last
        self.record(PLACED, color, id)
        self.c.hand[color].single_last = single_last
        self.now.lifted = NONE
        return 0

    cdef int retire(self, int seat) except -1:
        """Resign. A Warp that cannot be finished now has no effect."""
        self.record(RESIGNED, self.first_color_of(seat), seat)
        cdef bint turn_ends = self.is_resigned(self.now.turn) or pb_one_side_left(self.compiled_rules, self.c.hand)
        cdef bint warp_ends = self.now.phase == LIFT and not self.may_lift_any()
        if self.now.phase == RELOCATE and (turn_ends or self.is_resigned(pb_entry_color(self.now.lifted))):
            self.put_lifted(pb_entry_id(self.now.lifted))
            warp_ends = True
        if turn_ends:
            self.bury_drawn()
        if self.now.shared_seat == seat and self.holders() > self.compiled_rules.seats:
            self.pass_shared_color()
        if turn_ends:
            return self.give_turn(self.next_color(self.now.turn), self.c.turns + 1, self.now.card == SKIP)
        return self.begin_placing() if warp_ends else 0
