"""Plays all the seats but one in each game of a batch, by weights that the bots choose."""

from libc.stdint cimport int64_t

from polyblok._core cimport batch_native as C
from polyblok._core.arrays cimport Array, borrow
from polyblok._core.bulk cimport PbGreedy, PbGreedyWeights, greedy_for
from polyblok._core.native cimport PB_COLORS, PbMoves, PbRules, pb_below
from polyblok._core.slots cimport Slots

import numpy

from polyblok._base.errors import ArgumentError

cdef tuple INDEXES = (numpy.dtype("int64"),)


cdef struct Opponents:
    PbGreedy greedy
    PbGreedyWeights weights[PB_COLORS]  # by how many seats come between the one left out and the opponent


cdef PbGreedyWeights read_weights(weights) except *:
    rest = dict(weights)
    names = "size", "corners_gained", "corners_lost", "corners_taken", "partner_corners_taken"
    size, gained, lost, taken, partner_taken = [rest.pop(name, 0) for name in names]
    if rest or not numpy.isfinite(size + gained + lost + taken + partner_taken):
        raise ArgumentError(f"a batch's opponents take finite weights of {', '.join(names)} only")
    return PbGreedyWeights(size, gained, lost, taken, partner_taken)


cdef int choose(const C.PbCall *call, const C.PbItem *item, const PbGreedyWeights *weights) noexcept nogil:
    cdef const C.PbBatch *batch = call.batch
    cdef PbMoves moves = C.pb_moves_of(batch, item)
    if not (weights.size or weights.gained or weights.lost or weights.taken or weights.partner_taken):
        return batch.kernel.nth_id(batch.rules.tables, &moves, pb_below(&item.slot.actions, moves.total))
    batch.kernel.list_ids(batch.rules.tables, &moves, item.scratch.ids)
    return (<Opponents *>call.context).greedy(
        batch.rules, &item.game.position, weights, item.scratch.ids, moves.total, &item.slot.actions
    )


cdef void play_others(const C.PbCall *call, const C.PbItem *item) noexcept nogil:
    """Its row is the seat that is left out."""
    cdef const PbRules *rules = call.batch.rules
    cdef int seats = rules.seats, waiting = <int>(<int64_t *>item.row)[0], between
    while not item.game.view.over and item.game.view.seat != waiting:
        between = (item.game.view.seat - waiting - 1 + seats) % seats
        C.pb_log_action(call.batch, item, choose(call, item, &(<Opponents *>call.context).weights[between]))
    if item.game.view.over:
        item.game.view.seat, item.game.view.color = waiting, 0
        while item.game.view.color + 1 < rules.colors and rules.seat_of[item.game.view.color] != waiting:
            item.game.view.color += 1


def play_until(Slots batch not None, seats, slots, weights):
    """Play on in each slot until it is a seat's turn, or the game is over: then it is shown from that seat's side.

    The other seats follow that one in the order of `weights`. Each takes a move with the highest weighted sum of
    features, any of them as likely as the next.
    """
    cdef Array chosen = batch.read_slots(slots, "slots")
    cdef Array waiting = borrow(numpy.array(seats, INDEXES[0]), "seats", INDEXES, (batch.count_of(chosen),), False)
    cdef C.PbCall call = batch.call(play_others, chosen, waiting)
    cdef Opponents opponents
    cdef int i
    if batch.c.restarts or not ((0 <= waiting.owner) & (waiting.owner < batch.c.rules.seats)).all():
        raise ArgumentError("opponents need a batch with restart=False, and one of its seats for each slot")
    for i in range(batch.c.rules.seats - 1):
        opponents.weights[i] = read_weights(weights[i])
    opponents.greedy, call.context = greedy_for(batch.c.kernel), &opponents
    batch.change(&call, chosen)
