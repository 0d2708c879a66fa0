"""Many games in one block of memory (see c/kernel/batch.h), and one game in the same layouts."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, uint8_t, uint64_t

from polyblok._core.arrays cimport Array, borrow, output
from polyblok._core.buffers cimport int32_data
from polyblok._core.game cimport CoreGame
from polyblok._core.native cimport (
    PB_NOBODY, PB_PIECE_CELLS, PbKernel, PbPosition, PbRng, PbRules, PbShape, pb_allocate, pb_cell_spot, pb_entry_color,
    pb_entry_id, pb_free, pb_make_entry, pb_shape, pb_stream, pb_x, pb_y,
)
from polyblok._core.position cimport LIFTED, PASSED, Position, require_ready
from polyblok._core.compiled_rules cimport CompiledRules
from polyblok._core.tables cimport Tables
from polyblok._core.thread_pool cimport ThreadPool

import numpy

from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._base.threads import read_threads


cdef extern from "kernel/planes.h" nogil:
    enum:
        PB_PLANE_SPILL

    int pb_plane_count(const PbRules *rules)


cdef extern from "kernel/batch.h" nogil:
    ctypedef struct PbLoggedGame:
        PbPosition position
        int32_t length, setup, first
        int32_t *log

    ctypedef struct PbSlot:
        PbRng actions, layouts
        int32_t move_count

    ctypedef struct PbBatch:
        const PbRules *rules
        const PbKernel *kernel
        PbSlot *slots
        char *logged_games
        size_t games, game_size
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

    void pb_size_batch(PbBatch *batch)
    PbLoggedGame *pb_logged_game(const PbBatch *batch, size_t game, bint final)
    PbLoggedGame *pb_start_game(const PbBatch *batch)
    size_t pb_check_actions(const PbBatch *batch, const void *actions, size_t item_size)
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

    cdef PbBatch c             # owns `slots` and `logged_games`, and points into `compiled`
    cdef CompiledRules compiled
    cdef ThreadPool pool
    cdef PbScratch **scratch   # owned, one for each thread
    cdef readonly int threads
    cdef bint in_use
    cdef tuple per_game, per_seat, per_move, per_byte, per_plane, per_hand  # the shapes of the arrays

    def __cinit__(self, CoreGame start not None, games, uint64_t seed, threads):
        require_ready(start)
        cdef const PbRules *rules = start.compiled_rules
        cdef size_t scratch_size = sizeof(PbScratch) + rules.tables.placements * sizeof(int32_t)
        cdef int i
        games = read_count(games, "the number of games", 1, MAX_GAMES)
        self.threads = min(read_threads(threads), games)
        self.compiled, self.pool = start.compiled, ThreadPool(self.threads)
        self.c.rules, self.c.kernel, self.c.games = rules, start.kernel, games
        pb_size_batch(&self.c)
        if self.c.games < <size_t>-1 // 4 // self.c.game_size:
            self.c.logged_games = <char *>pb_allocate((2 * self.c.games + 1) * self.c.game_size)
        self.c.slots = <PbSlot *>PyMem_Calloc(self.c.games, sizeof(PbSlot))
        self.scratch = <PbScratch **>PyMem_Calloc(self.threads, sizeof(PbScratch *))
        if not (self.c.logged_games and self.c.slots and self.scratch):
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
        pb_free(self.c.logged_games)

    def __len__(self):
        return self.c.games

    cdef int acquire(self) except -1:
        if self.in_use:
            raise PolyblokError("another thread is using this batch: give each its own, or take turns with a lock")
        self.in_use = True
        return 0

    cdef PbCall call(self, PbJob job, Array rows) noexcept:
        cdef PbCall call = PbCall(&self.c, job, NULL, 0, False, NULL, NULL, self.scratch)
        if rows is not None:
            call.rows, call.row_size = <char *>rows.view.buf, <size_t>rows.view.len // self.c.games
        return call

    cdef object fill(self, PbJob job, Array rows, bint final=False, bint is_short=False):
        """Do a job for every game and return its array. A short one takes less time than waking a worker."""
        cdef PbCall call = self.call(job, rows)
        call.final = final
        self.acquire()
        if is_short:
            pb_work(&call, 0, 1)
        else:
            self.pool.run(pb_work, &call)
        self.in_use = False
        return rows.owner

    cdef int copy_in(self, PbLoggedGame *logged, CoreGame game, bint ended) except -1:
        cdef int i, placements = self.c.rules.tables.placements
        require_ready(game)
        if game.compiled_rules != self.c.rules:
            raise ArgumentError("the game has other rules than the batch")
        if (game.c.turn == PB_NOBODY) != ended or (ended and game.log_length == game.setup_length):
            raise ArgumentError("the game is not over" if ended else "the game is over, and a slot holds a running one")
        for i in range(game.log_length):
            if game.log[i].kind == LIFTED or i >= self.c.log_room:
                raise ArgumentError("the game was not played by its rules")
        logged.position, logged.length = game.c, game.log_length
        logged.setup = min(game.setup_length, game.log_length)
        logged.first = game.log[logged.setup].turn if logged.setup < logged.length else game.c.turn
        for i in range(game.log_length):
            logged.log[i] = pb_make_entry(
                placements if game.log[i].kind == PASSED else game.log[i].id, game.log[i].color
            )
        return 0

    cdef object copy_out(self, const PbLoggedGame *logged):
        if logged.length < 0:
            return None
        return logged.setup, logged.first, [logged.log[i] for i in range(logged.length)]

    def reset(self, CoreGame start not None, uint64_t seed):
        cdef PbCall call = self.call(pb_restart, None)
        cdef size_t game
        self.acquire()
        try:
            self.copy_in(pb_start_game(&self.c), start, False)
            for game in range(self.c.games):
                self.c.slots[game].actions = pb_stream(seed, 2 * game)
                self.c.slots[game].layouts = pb_stream(seed, 2 * game + 1)
                pb_logged_game(&self.c, game, True).length = -1
            self.pool.run(pb_work, &call)
        finally:
            self.in_use = False

    def step(self, actions, rewards, scores, ended):
        """Play one action in each game, or raise Refused and play none. Returns the three arrays."""
        cdef Array chosen = borrow(actions, "actions", ACTIONS, self.per_game, False)
        cdef Array paid = output(rewards, "out.rewards", REALS, self.per_seat)
        cdef Array scored = output(scores, "out.scores", INTEGERS, self.per_seat)
        cdef Array over = output(ended, "out.ended", FLAGS, self.per_game)
        cdef PbCall call = self.call(pb_step, over)
        cdef size_t refused
        call.rewards, call.scores = <float *>paid.view.buf, <int32_t *>scored.view.buf
        self.acquire()
        with nogil:
            refused = pb_check_actions(&self.c, chosen.view.buf, chosen.view.itemsize)
        if refused == self.c.games:
            self.pool.run(pb_work, &call)
        self.in_use = False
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
        self.acquire()
        try:
            self.pool.run(pb_work, &call)
            for game in range(self.c.games):
                most = max(most, self.c.slots[game].move_count)
            if rows is None:
                rows = output(None, "out", INTEGERS, (self.c.games, most))
            if rows.view.shape[1] < most:
                raise ArgumentError(f"out has room for {rows.view.shape[1]} ids a game, but one has {most} moves")
            call = self.call(pb_write_ids, rows)
            self.pool.run(pb_work, &call)
        finally:
            self.in_use = False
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
        self.acquire()
        try:
            self.copy_in(pb_logged_game(&self.c, index, final), game, final)
        finally:
            self.in_use = False

    def log(self, slot, bint final):
        """A game as the `(setup, first, log)` of its PbLoggedGame, or None if none has ended there."""
        cdef size_t index = read_count(slot, "slot", 0, self.c.games - 1)
        self.acquire()
        try:
            return self.copy_out(pb_logged_game(&self.c, index, final))
        finally:
            self.in_use = False

    def snapshot(self):
        """For each slot at one moment: its running game, its ended game, and its two random streams."""
        self.acquire()
        try:
            return [
                (
                    self.copy_out(pb_logged_game(&self.c, game, False)),
                    self.copy_out(pb_logged_game(&self.c, game, True)),
                    self.c.slots[game].actions, self.c.slots[game].layouts,
                )
                for game in range(self.c.games)
            ]
        finally:
            self.in_use = False

    def set_streams(self, slot, uint64_t actions, uint64_t layouts):
        cdef size_t index = read_count(slot, "slot", 0, self.c.games - 1)
        self.acquire()
        self.c.slots[index].actions, self.c.slots[index].layouts = actions, layouts
        self.in_use = False


def planes(Position game not None, color, int seat):
    """Return one game's planes from a color's side, for which a seat decides, as int8."""
    cdef int viewer = game.read_color(color)
    if not 0 <= seat < game.compiled_rules.seats:
        raise ArgumentError(f"this game has no seat {seat}")
    cdef int size = pb_plane_count(game.compiled_rules) * game.tables.c.height * game.tables.c.width
    cdef Array array = output(None, "planes", SIGNED_COUNTS, (size + PB_PLANE_SPILL,))
    game.kernel.write_planes(game.compiled_rules, &game.c, viewer, seat, <uint8_t *>array.view.buf)
    return array.owner[:size].reshape(plane_shape(game.compiled_rules))


def split_entry(int entry):
    """Return the color and the action of an entry in a game's log."""
    return pb_entry_color(entry), pb_entry_id(entry)


def placements(Tables tables not None):
    """Return for each move id its piece, its orientation, and six `y * width + x` padded with -1."""
    cdef int count = tables.c.placements, id, code, i, spot
    pieces, orientations = numpy.empty(count, numpy.int32), numpy.empty(count, numpy.int32)
    cells = numpy.full((count, <int>PB_PIECE_CELLS), -1, numpy.int32)
    cdef int32_t *piece_of = int32_data(pieces)
    cdef int32_t *orientation_of = int32_data(orientations)
    cdef int32_t *cells_of = int32_data(cells)
    cdef const PbShape *shape
    for id in range(count):
        code = tables.c.code_of[id]
        shape = pb_shape(tables.c, code)
        piece_of[id], orientation_of[id] = shape.piece, shape.orientation
        for i in range(shape.size):
            spot = pb_cell_spot(shape, code, i)
            cells_of[id * PB_PIECE_CELLS + i] = pb_y(spot) * tables.c.width + pb_x(spot)
    return pieces, orientations, cells
