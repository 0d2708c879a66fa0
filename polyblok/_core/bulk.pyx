"""The calls behind polyblok.bulk. Each works on a copy of the position. This extension links c/analysis in."""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport log
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from polyblok._core.buffers cimport int32_data
from polyblok._core.move cimport make_move, read_id
from polyblok._core.movelist cimport MoveList
from polyblok._core.native cimport (
    PB_NOBODY, PB_OVERLAP, PB_PIECE_USED, PB_STOPPED, PB_TOO_LARGE, PbFault, PbKernel, PbPoll, pb_fault, pb_plain_rule,
)
from polyblok._core.position cimport Position
from polyblok._core.runs cimport Run, play_out

import numpy

from polyblok._base.actions import PASS
from polyblok._base.arguments import read_count, read_list, read_seed
from polyblok._base.errors import ArgumentError, InvalidMoveError, brief
from polyblok._base.threads import read_threads, run_parts

FEATURES, AREAS = tuple(PB_FEATURE_NAMES.decode().split()), tuple(PB_AREA_NAMES.decode().split())
MAX_WEIGHT = 1000  # keeps every score within 32 bits

cdef int CANDIDATES_PER_PART = 1_000_000  # a few milliseconds, which is how long `stop` and Ctrl-C may have to wait
cdef int AREAS_PER_PART = 2_000
cdef object INT32 = numpy.dtype(numpy.int32), empty = numpy.empty
cdef dict FEATURE_INDEX = {name: index for index, name in enumerate(FEATURES)}
cdef dict AREA_INDEX = {name: index for index, name in enumerate(AREAS)}


cdef list read_names(names, dict known):
    """The index of each name."""
    cdef list indexes = []
    for name in names if type(names) in (list, tuple, dict) else read_list(names, "expected a list of names"):
        index = known.get(name) if isinstance(name, str) else None
        if index is None:
            raise ArgumentError(f"{brief(name)} is not one of {', '.join(known)}")
        indexes.append(index)
    return indexes


cdef class FixedWeights:
    """Weights in the kernel's fixed point."""

    cdef PbWeights c

    def __cinit__(self, dict pairs not None, candidates):
        cdef int k
        for k, pair in zip(read_names(pairs, FEATURE_INDEX), pairs.values()):
            self.c.first[k], self.c.last[k] = [
                round(max(-MAX_WEIGHT, min(weight, MAX_WEIGHT)) * <int>PB_DOUBLING / log(2)) for weight in pair
            ]
        self.c.candidates = INT32_MAX if candidates is None else min(read_count(candidates, "candidates", 1), INT32_MAX)


cdef const PbAnalysis *analysis_for(const PbKernel *kernel) noexcept:
    return pb_analysis_for(kernel)


cdef Run begin(Position game, color):
    """Start a run with `color` to move, or nobody."""
    cdef int turn = PB_NOBODY if color is None else game.read_color(color)
    cdef Run run = Run(game)
    run.position.turn = turn
    return run


cdef object read_ids(Run run, moves):
    """The ids as a new array, each of them checked."""
    cdef int32_t *data
    cdef Py_ssize_t i
    if type(moves) is MoveList and (<MoveList>moves).tables is run.compiled.tables:
        return moves.ids
    if type(moves) is numpy.ndarray and moves.dtype is INT32 and moves.ndim == 1:
        ids = moves.copy()
        data = int32_data(ids)
        for i in range(len(ids)):
            if not 0 <= data[i] < run.compiled.c.tables.placements:
                read_id(run.compiled.tables, data[i])
        return ids
    if isinstance(moves, (str, bytes)) or not hasattr(moves, "__iter__") or getattr(moves, "ndim", 1) != 1:
        raise InvalidMoveError(f"expected a list of moves, not {brief(moves)}")
    return numpy.array([read_id(run.compiled.tables, move) for move in moves], INT32)


def features(Position game not None, names, color, player, moves):
    """Return the features of each move, as an array of shape (moves, names). `player` decides for a shared color."""
    cdef list indexes = read_names(names, FEATURE_INDEX)
    cdef Run run = begin(game, color)
    ids = read_ids(run, moves)
    cdef int count = len(ids), wanted = 0, seat, k
    cdef int32_t some[PB_FEATURES]
    table = empty((len(indexes), count), INT32)
    if count == 0:
        return table.T
    if color is None:
        raise ArgumentError("the game is over, so no move has features")
    for k in range(len(indexes)):
        if wanted >> <int>indexes[k] & 1:  # It is named twice.
            return features(game, FEATURES, color, player, ids)[:, indexes]
        some[k] = indexes[k]
        wanted |= 1 << some[k]
    seat = run.compiled.c.seat_of[run.position.turn]
    if seat == PB_NOBODY:
        seat = read_count(player, "seat", 0, run.compiled.c.seats - 1)
    pb_analysis_for(run.kernel).features(
        &run.compiled.c, &run.position, seat, some, len(indexes), int32_data(ids), count, int32_data(table)
    )
    return table.T


def areas(Position game not None, names, color, moves):
    """Return the areas after each move, or now if `moves` is None, as an array of shape (moves, colors, names)."""
    indexes = None if names is AREAS else read_names(names, AREA_INDEX)
    cdef int columns = PB_AREAS if indexes is None or max(indexes, default=0) >= PB_QUICK_AREAS else PB_QUICK_AREAS
    cdef Run run = begin(game, color)
    ids = numpy.array([-1], INT32) if moves is None else read_ids(run, moves)
    cdef int count = len(ids), colors = run.compiled.c.colors, first, i, status
    cdef int32_t *each = int32_data(ids)
    cdef PbFault fault
    for i in range(0 if moves is None else count):
        if color is None:
            raise ArgumentError("the game is over, so no move can be placed")
        fault = pb_fault(
            &run.compiled.c, &run.position, pb_plain_rule(run.position.turn), run.compiled.c.tables.code_of[each[i]]
        )
        if fault == PB_PIECE_USED or fault == PB_OVERLAP:
            raise game._explain_placement(color, each[i]).error()
    table = empty((count, colors, columns), INT32)
    cdef int32_t *rows = int32_data(table)
    for first in range(0, count, AREAS_PER_PART):
        with nogil:
            status = pb_analysis_for(run.kernel).areas(
                &run.compiled.c, &run.position, each + first, min(AREAS_PER_PART, count - first), columns,
                rows + <Py_ssize_t>first * colors * columns,
            )
        run.check(status)
        PyErr_CheckSignals()
    return table if indexes is None else table[..., indexes]


def playouts(Position game not None, FixedWeights weights not None, games, seed, threads, bint record, stop):
    """Return the points, the scores and, if they are to be recorded, the ids of weighted games, up to any stop."""
    games, threads = read_count(games, "the number of games"), read_threads(threads)
    cdef uint64_t stream = read_seed(seed)
    cdef Run run = Run(game)
    cdef int colors = run.compiled.c.colors, pieces = run.compiled.c.pieces
    try:
        points, scores = numpy.empty((games, colors), INT32), numpy.empty((games, run.compiled.c.seats), INT32)
        ids = numpy.full((games, colors, pieces), -1, INT32) if record else None
    except (MemoryError, ValueError):
        raise ArgumentError("the results of so many games do not fit in memory: play them in several calls") from None
    cdef PbPlayoutResults results = PbPlayoutResults(int32_data(points), int32_data(scores), NULL)
    if record:
        results.ids = int32_data(ids)
    cdef PbWithCards with_cards = PbWithCards(run.cards, run.kernel, play_out)
    cdef int64_t total = games, candidates = pieces * colors * (150 + min(weights.c.candidates, 300))
    cdef int64_t size = max(1, min(CANDIDATES_PER_PART // candidates, total // threads))

    played = total

    def work(int64_t part):
        nonlocal played
        cdef int64_t first = part * size
        cdef int status, count = <int>min(size, total - first)
        if first >= played or (part and stop is not None and stop.is_set()):
            played = min(played, first)
            return
        with nogil:
            status = pb_analysis_for(run.kernel).weighted(
                &run.compiled.c, &run.position, with_cards, &weights.c, stream, first, count, results
            )
        run.check(status)

    run_parts(work, (total + size - 1) // size, threads, run.failures)
    return points[:played], scores[:played], ids[:played] if record else None


cdef int solver_stopped(void *context) noexcept with gil:
    """The context is the run and the caller's `stop`."""
    cdef Run run = (<tuple>context)[0]
    cdef PbPoll poll = run.poll()
    stop = (<tuple>context)[1]
    try:
        return poll.stopped(poll.context) or (stop is not None and bool(stop.is_set()))
    except BaseException as failure:
        run.failures.append(failure)
        return True


def solve(Position game not None, limit, stop):
    """Return the best move and the lead that it secures, or None after `limit` positions or once `stop` is set."""
    return run_solver(game, limit, stop, False)


def solve_every_move(Position game not None, limit, stop):
    """As `solve`, and with a third item: each legal move with its lead, in the order of the ids and a pass last."""
    return run_solver(game, limit, stop, True)


cdef tuple run_solver(Position game, limit, stop, bint every_move):
    cdef int64_t most = min(read_count(limit, "limit", 1), 2**62)
    cdef Run run = Run(game)
    cdef tuple context = (run, stop)
    cdef PbPoll poll = PbPoll(solver_stopped, <void *>context)
    cdef int status, id = 0, lead = 0, placements = run.compiled.tables.c.placements
    leads = numpy.full(placements + 1, INT32_MAX, INT32) if every_move else None
    cdef int32_t *lead_of = int32_data(leads) if every_move else NULL
    if run.position.turn == PB_NOBODY or not run.kernel.can_move(
        &run.compiled.c, &run.position, pb_plain_rule(run.position.turn)
    ):
        raise ArgumentError("the game is over, so there is nothing to solve")
    with nogil:
        status = pb_analysis_for(run.kernel).solve(&run.compiled.c, &run.position, most, poll, &id, &lead, lead_of)
    if status == PB_TOO_LARGE or (status == PB_STOPPED and not run.failures):
        return None
    run.check(status)
    best = PASS if id < 0 else make_move(run.compiled.tables, id)
    if not every_move:
        return best, lead
    cdef list solved = []
    for id in range(placements + 1):
        if lead_of[id] != INT32_MAX:
            solved.append((PASS if id == placements else make_move(run.compiled.tables, id), lead_of[id]))
    return best, lead, solved
