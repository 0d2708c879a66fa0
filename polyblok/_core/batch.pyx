"""Many games in one block of memory (see c/batch.h), and one game in the same layouts."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, uint8_t, uint64_t

from polyblok._core.arrays cimport Array, borrow, output
from polyblok._core.crew cimport Crew
from polyblok._core.game cimport CoreGame
from polyblok._core.native cimport (
    PB_NOBODY, PbKernel, PbPosition, PbRandom, PbRules, PbShape, pb_allocate, pb_column, pb_free, pb_row, pb_shape,
    pb_spot, pb_stream,
)
from polyblok._core.position cimport LIFTED, PASSED, Position, require_ready
from polyblok._core.referee cimport Referee
from polyblok._core.tables cimport Tables

import numpy

from polyblok._core.arguments import read_count
from polyblok._core.errors import ArgumentError, PolyblokError
from polyblok._core.threads import read_threads


cdef extern from "planes.h" nogil:
    enum:
        PB_PLANE_SPILL

    int pb_plane_count(const PbRules *rules)


cdef extern from "batch.h" nogil:
    ctypedef struct PbRecord:
        PbPosition position
        int32_t length, setup, first
        int32_t *log

    ctypedef struct PbSlot:
        PbRandom actions, layouts
        int32_t move_count

    ctypedef struct PbBatch:
        const PbRules *rules
        const PbKernel *kernel
        PbSlot *slots
        char *records
        size_t games, record_size
        int log_room

    ctypedef struct PbScratch:
        pass

    ctypedef void (*PbJob)(const PbCall *, size_t, PbScratch *) noexcept nogil

    ctypedef struct PbCall:
        const PbBatch *batch
        PbJob job
        char *rows
        size_t row_size
        bint final
        float *rewards
        int32_t *scores
        PbScratch **scratch

    void pb_plan_batch(PbBatch *batch)
    PbRecord *pb_record(const PbBatch *batch, size_t game, bint final)
    PbRecord *pb_start_record(const PbBatch *batch)
    size_t pb_accept(const PbBatch *batch, const void *actions, size_t item_size)
    void pb_work(void *call, int part, int parts) noexcept

    void pb_restart(const PbCall *, size_t, PbScratch *) noexcept
    void pb_step(const PbCall *, size_t, PbScratch *) noexcept
    void pb_count_moves(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_mask(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_packed_mask(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_ids(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_random_action(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_turn(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_player(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_observation(const PbCall *, size_t, PbScratch *) noexcept
    void pb_write_all_hands(const PbCall *, size_t, PbScratch *) noexcept


MAX_GAMES = 2**24


cdef tuple dtypes(str names):
    return tuple([numpy.dtype(name) for name in names.split()])


cdef tuple FLAGS = dtypes("bool int8 uint8"), COUNTS = dtypes("uint8 int8"), BITS = dtypes("uint8")
cdef tuple INDEXES = dtypes("int64"), INTEGERS = dtypes("int32"), REALS = dtypes("float32")
cdef tuple ACTIONS = dtypes("int64 int32"), SIGNED_COUNTS = dtypes("int8")


class Refused(Exception):
    """Its argument is the first slot whose action is not legal. The batch layer finds out why."""


cdef tuple plane_shape(const PbRules *rules):
    return pb_plane_count(rules), rules.tables.height, rules.tables.width


@cython.final
@cython.no_gc
cdef class CoreBatch:
    """Games under the rules of `start`, which is also where they start unless obstacles are scattered.

    A method reads its arguments first, and holds the batch for as long as it looks at the games.
    """

    cdef PbBatch c             # owns `slots` and `records`, and points into `referee`
    cdef Referee referee
    cdef Crew crew
    cdef PbScratch **scratch   # owned, one for each thread
    cdef readonly int threads
    cdef bint held
    cdef tuple per_game, per_seat, per_move, per_byte, per_plane, per_hand  # the shapes of the arrays

    def __cinit__(self, CoreGame start not None, games, uint64_t seed, threads):
        require_ready(start)
        cdef const PbRules *rules = start.law
        cdef size_t scratch_size = sizeof(PbScratch) + rules.tables.placements * sizeof(int32_t)
        cdef int i
        games = read_count(games, "the number of games", 1, MAX_GAMES)
        self.threads = min(read_threads(threads), games)
        self.referee, self.crew = start.referee, Crew(self.threads)
        self.c.rules, self.c.kernel, self.c.games = rules, start.kernel, games
        pb_plan_batch(&self.c)
        if self.c.games < <size_t>-1 // 4 // self.c.record_size:
            self.c.records = <char *>pb_allocate((2 * self.c.games + 1) * self.c.record_size)
        self.c.slots = <PbSlot *>PyMem_Calloc(self.c.games, sizeof(PbSlot))
        self.scratch = <PbScratch **>PyMem_Calloc(self.threads, sizeof(PbScratch *))
        if not (self.c.records and self.c.slots and self.scratch):
            raise ArgumentError(f"{games} games do not fit in memory")
        for i in range(self.threads):
            self.scratch[i] = <PbScratch *>pb_allocate(scratch_size)
            if not self.scratch[i]:
                raise MemoryError

        self.per_game, self.per_seat = (games,), (games, rules.seats)
        self.per_move, self.per_byte = (games, rules.tables.placements), (games, (rules.tables.placements + 7) // 8)
        self.per_plane, self.per_hand = (games, *plane_shape(rules)), (games, rules.colors, rules.tables.pieces)
        self.reset(start, seed)

    def __dealloc__(self):
        cdef int i
        if self.scratch:
            for i in range(self.threads):
                pb_free(self.scratch[i])
        PyMem_Free(self.scratch)
        PyMem_Free(self.c.slots)
        pb_free(self.c.records)

    def __len__(self):
        return self.c.games

    cdef int hold(self) except -1:
        if self.held:
            raise PolyblokError("another thread is using this batch: give each its own, or take turns with a lock")
        self.held = True
        return 0

    cdef PbCall call(self, PbJob job, Array rows) noexcept:
        cdef PbCall call = PbCall(&self.c, job, NULL, 0, False, NULL, NULL, self.scratch)
        if rows is not None:
            call.rows, call.row_size = <char *>rows.view.buf, <size_t>rows.view.len // self.c.games
        return call

    cdef object fill(self, PbJob job, Array rows, bint final=False, bint light=False):
        """Do a job for every game and return its array. A light one is over before a helper would wake."""
        cdef PbCall call = self.call(job, rows)
        call.final = final
        self.hold()
        if light:
            pb_work(&call, 0, 1)
        else:
            self.crew.run(pb_work, &call)
        self.held = False
        return rows.owner

    cdef int copy_in(self, PbRecord *record, CoreGame game, bint ended) except -1:
        cdef int i, placements = self.c.rules.tables.placements
        require_ready(game)
        if game.law != self.c.rules:
            raise ArgumentError("the game has other rules than the batch")
        if (game.c.turn == PB_NOBODY) != ended or (ended and game.step_count == game.setup_steps):
            raise ArgumentError("the game is not over" if ended else "the game is over, and a slot holds a running one")
        for i in range(game.step_count):
            if game.steps[i].deed == LIFTED or i >= self.c.log_room:
                raise ArgumentError("the game was not played by its rules")
        record.position, record.length, record.setup = game.c, game.step_count, min(game.setup_steps, game.step_count)
        record.first = game.steps[record.setup].turn if record.setup < record.length else game.c.turn
        for i in range(game.step_count):
            record.log[i] = (placements if game.steps[i].deed == PASSED else game.steps[i].id) << 2 | game.steps[i].color
        return 0

    cdef object copy_out(self, const PbRecord *record):
        if record.length < 0:
            return None
        return record.setup, record.first, [record.log[i] for i in range(record.length)]

    def reset(self, CoreGame start not None, uint64_t seed):
        cdef PbCall call = self.call(pb_restart, None)
        cdef size_t game
        self.hold()
        try:
            self.copy_in(pb_start_record(&self.c), start, False)
            for game in range(self.c.games):
                self.c.slots[game].actions = pb_stream(seed, 2 * game)
                self.c.slots[game].layouts = pb_stream(seed, 2 * game + 1)
                pb_record(&self.c, game, True).length = -1
            self.crew.run(pb_work, &call)
        finally:
            self.held = False

    def step(self, actions, rewards, scores, ended):
        """Play one action in each game, or raise Refused and play none. Returns the three arrays."""
        cdef Array chosen = borrow(actions, "actions", ACTIONS, self.per_game, False)
        cdef Array paid = output(rewards, "out.rewards", REALS, self.per_seat)
        cdef Array scored = output(scores, "out.scores", INTEGERS, self.per_seat)
        cdef Array over = output(ended, "out.ended", FLAGS, self.per_game)
        cdef PbCall call = self.call(pb_step, over)
        cdef size_t refused
        call.rewards, call.scores = <float *>paid.view.buf, <int32_t *>scored.view.buf
        self.hold()
        with nogil:
            refused = pb_accept(&self.c, chosen.view.buf, chosen.view.itemsize)
        if refused == self.c.games:
            self.crew.run(pb_work, &call)
        self.held = False
        if refused < self.c.games:
            raise Refused(refused)
        return paid.owner, scored.owner, over.owner

    def masks(self, out):
        return self.fill(pb_write_mask, output(out, "out", FLAGS, self.per_move))

    def packed_masks(self, out):
        return self.fill(pb_write_packed_mask, output(out, "out", BITS, self.per_byte))

    def legal_ids(self, out):
        cdef Array rows = None if out is None else borrow(out, "out", INTEGERS, (self.c.games, None), True)
        cdef PbCall call = self.call(pb_count_moves, None)
        cdef size_t game
        cdef int most = 0
        self.hold()
        try:
            self.crew.run(pb_work, &call)
            for game in range(self.c.games):
                most = max(most, self.c.slots[game].move_count)
            if rows is None:
                rows = output(None, "out", INTEGERS, (self.c.games, most))
            if rows.view.shape[1] < most:
                raise ArgumentError(f"out has room for {rows.view.shape[1]} ids a game, but one has {most} moves")
            call = self.call(pb_write_ids, rows)
            self.crew.run(pb_work, &call)
        finally:
            self.held = False
        return rows.owner

    def observations(self, out, bint final):
        return self.fill(pb_write_observation, output(out, "out", COUNTS, self.per_plane), final)

    def hands(self, out, bint final):
        return self.fill(pb_write_all_hands, output(out, "out", COUNTS, self.per_hand), final, True)

    def random_actions(self, out):
        return self.fill(pb_write_random_action, output(out, "out", INDEXES, self.per_game))

    def turns(self, out):
        return self.fill(pb_write_turn, output(out, "out", INDEXES, self.per_game), False, True)

    def players(self, out):
        return self.fill(pb_write_player, output(out, "out", INDEXES, self.per_game), False, True)

    def load(self, slot, CoreGame game not None, bint final):
        cdef size_t index = read_count(slot, "slot", 0, self.c.games - 1)
        self.hold()
        try:
            self.copy_in(pb_record(&self.c, index, final), game, final)
        finally:
            self.held = False

    def log(self, slot, bint final):
        """A game as the `(setup, first, log)` of its PbRecord, or None if none has ended there."""
        cdef size_t index = read_count(slot, "slot", 0, self.c.games - 1)
        self.hold()
        try:
            return self.copy_out(pb_record(&self.c, index, final))
        finally:
            self.held = False

    def snapshot(self):
        """For each slot at one moment: its running game, its ended game, and its two random streams."""
        self.hold()
        try:
            return [
                (
                    self.copy_out(pb_record(&self.c, game, False)), self.copy_out(pb_record(&self.c, game, True)),
                    self.c.slots[game].actions, self.c.slots[game].layouts,
                )
                for game in range(self.c.games)
            ]
        finally:
            self.held = False

    def set_streams(self, slot, uint64_t actions, uint64_t layouts):
        cdef size_t index = read_count(slot, "slot", 0, self.c.games - 1)
        self.hold()
        self.c.slots[index].actions, self.c.slots[index].layouts = actions, layouts
        self.held = False


def planes(Position game not None, color, int seat):
    """Return one game's planes from a color's side, for which a seat decides, as int8."""
    cdef int viewer = game.read_color(color)
    if not 0 <= seat < game.law.seats:
        raise ArgumentError(f"this game has no seat {seat}")
    cdef int size = pb_plane_count(game.law) * game.law.tables.height * game.law.tables.width
    cdef Array array = output(None, "planes", SIGNED_COUNTS, (size + PB_PLANE_SPILL,))
    game.kernel.write_planes(game.law, &game.c, viewer, seat, <uint8_t *>array.view.buf)
    return array.owner[:size].reshape(plane_shape(game.law))


def placements(Tables tables not None):
    """Return a row for each move id: its piece, its orientation, and six `y * width + x` padded with -1."""
    table = numpy.full((tables.c.placements, 8), -1, numpy.int32)
    cdef int32_t[:, ::1] rows = table
    cdef const PbShape *shape
    cdef int id, i, spot
    for id in range(tables.c.placements):
        shape = pb_shape(tables.c, tables.c.code_of[id])
        rows[id, 0], rows[id, 1] = shape.piece, shape.orientation
        for i in range(shape.size):
            spot = (tables.c.code_of[id] & 4095) + shape.cell[i] - pb_spot(0, 0)
            rows[id, 2 + i] = pb_row(spot) * tables.c.width + pb_column(spot)
    return table
