"""The calls behind polyblok.bulk. Each works on a copy of the position."""

from libc.math cimport log
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from polyblok._core.move cimport make_move, read_id
from polyblok._core.movelist cimport MoveList
from polyblok._core.native cimport (
    PB_AREAS, PB_DOUBLING, PB_FEATURES, PB_NOBODY, PB_OVERLAP, PB_PIECE_USED, PB_TOO_LARGE, PbFault, PbOutcomes, PbPoll,
    PbWeights, pb_fault, pb_plain,
)
from polyblok._core.position cimport Position
from polyblok._core.runs cimport Run

import numpy

from polyblok._core.arguments import read_count, read_seed
from polyblok._core.errors import ArgumentError, InvalidMoveError, brief
from polyblok._core.threads import read_threads, run_parts

MAX_WEIGHT = 1000  # keeps every score within 32 bits

cdef int CANDIDATES_A_PART = 500_000  # about ten milliseconds, which is how long Ctrl-C may have to wait
cdef int AREAS_A_PART = 2_000
cdef object INT32 = numpy.dtype(numpy.int32)


cdef class FixedWeights:
    """Weights in the kernel's fixed point."""

    cdef PbWeights c

    def __cinit__(self, pairs, candidates):
        cdef int k
        for k in range(PB_FEATURES):
            self.c.first[k], self.c.last[k] = [
                round(max(-MAX_WEIGHT, min(weight, MAX_WEIGHT)) * <int>PB_DOUBLING / log(2)) for weight in pairs[k]
            ]
        self.c.candidates = INT32_MAX if candidates is None else min(read_count(candidates, "candidates", 1), INT32_MAX)


cdef Run begin(Position game, color):
    """Start a run with `color` to move, or nobody. A game with cards keeps its turn outside the core."""
    cdef int turn = PB_NOBODY if color is None else game.read_color(color)
    cdef Run run = Run(game)
    run.position.turn = turn
    return run


cdef object read_ids(Run run, moves):
    """The ids as a new array, each of them checked."""
    cdef int32_t[::1] view
    cdef Py_ssize_t i
    if type(moves) is MoveList and (<MoveList>moves).tables is run.referee.tables:
        return moves.ids
    if type(moves) is numpy.ndarray and moves.dtype is INT32 and moves.ndim == 1:
        view = ids = moves.copy()
        for i in range(len(view)):
            if not 0 <= view[i] < run.referee.c.tables.placements:
                read_id(run.referee.tables, view[i])
        return ids
    if isinstance(moves, (str, bytes)) or not hasattr(moves, "__iter__") or getattr(moves, "ndim", 1) != 1:
        raise InvalidMoveError(f"expected a list of moves, not {brief(moves)}")
    return numpy.array([read_id(run.referee.tables, move) for move in moves], INT32)


cdef int32_t *start_of(array) except? NULL:
    cdef int32_t[::1] view = array.ravel()
    return &view[0] if len(view) else NULL


def features(Position game not None, color, seat, moves):
    """Return every feature of each move, as an array of shape (moves, PB_FEATURES)."""
    cdef Run run = begin(game, color)
    ids = read_ids(run, moves)
    cdef int count = len(ids)
    table = numpy.empty((count, <int>PB_FEATURES), INT32)
    if count == 0:
        return table
    if color is None:
        raise ArgumentError("the game is over, so no move has features")
    cdef int number = read_count(seat, "seat", 0, run.referee.c.seats - 1)
    run.check(run.kernel.features(&run.referee.c, &run.position, number, start_of(ids), count, start_of(table)))
    return table


def areas(Position game not None, color, moves):
    """Return the areas after each move, or as they are if `moves` is None: shape (moves, colors, PB_AREAS)."""
    cdef Run run = begin(game, color)
    ids = numpy.array([-1], INT32) if moves is None else read_ids(run, moves)
    cdef int count = len(ids), colors = run.referee.c.colors, i
    cdef int32_t *each = start_of(ids)
    cdef PbFault fault
    for i in range(0 if moves is None else count):
        if color is None:
            raise ArgumentError("the game is over, so no move can be placed")
        fault = pb_fault(
            &run.referee.c, &run.position, pb_plain(run.position.turn), run.referee.c.tables.code_of[each[i]]
        )
        if fault == PB_PIECE_USED or fault == PB_OVERLAP:
            raise game._explain_placement(color, each[i]).error()
    table = numpy.empty((count, colors, <int>PB_AREAS), INT32)
    cdef int32_t *rows = start_of(table)

    def work(int part):
        cdef int status, first = part * AREAS_A_PART
        with nogil:
            status = run.kernel.areas(
                &run.referee.c, &run.position, each + first, min(AREAS_A_PART, count - first),
                rows + <Py_ssize_t>first * colors * PB_AREAS,
            )
        run.check(status)

    run_parts(work, (count + AREAS_A_PART - 1) // AREAS_A_PART, 1, run.failures)
    return table


def playouts(Position game not None, color, FixedWeights weights not None, games, seed, threads, bint record):
    """Return the points, the scores and, if they are to be recorded, the ids of weighted games."""
    games, threads = read_count(games, "the number of games"), read_threads(threads)
    cdef uint64_t stream = read_seed(seed)
    cdef Run run = begin(game, color)
    cdef int colors = run.referee.c.colors, pieces = run.referee.c.pieces
    try:
        points, scores = numpy.empty((games, colors), INT32), numpy.empty((games, run.referee.c.seats), INT32)
        ids = numpy.full((games, colors, pieces), -1, INT32) if record else None
    except (MemoryError, ValueError):
        raise ArgumentError("the results of so many games do not fit in memory: play them in several calls") from None
    cdef PbOutcomes outcomes = PbOutcomes(start_of(points), start_of(scores), NULL)
    if record:
        outcomes.ids = start_of(ids)
    cdef int64_t total = games, effort = pieces * colors * (16 + min(weights.c.candidates, 300))
    cdef int64_t size = max(1, min(CANDIDATES_A_PART // effort, total // threads))

    def work(int64_t part):
        cdef int64_t first = part * size
        cdef int status, count = <int>min(size, total - first)
        with nogil:
            status = run.kernel.weighted(&run.referee.c, &run.position, &weights.c, stream, first, count, outcomes)
        run.check(status)

    run_parts(work, (total + size - 1) // size, threads, run.failures)
    return points, scores, ids


def solve(Position game not None, limit):
    """Return the best move and the lead that it secures, or None after `limit` positions."""
    cdef int64_t most = min(read_count(limit, "limit", 1), 2**62)
    cdef Run run = Run(game)
    cdef PbPoll poll = run.poll()
    cdef int status, id = 0, lead = 0
    if run.position.turn == PB_NOBODY or not run.kernel.can_move(
        &run.referee.c, &run.position, pb_plain(run.position.turn)
    ):
        raise ArgumentError("the game is over, so there is nothing to solve")
    with nogil:
        status = run.kernel.solve(&run.referee.c, &run.position, most, poll, &id, &lead)
    run.check(status)
    return None if status == PB_TOO_LARGE else (make_move(run.referee.tables, id), lead)
