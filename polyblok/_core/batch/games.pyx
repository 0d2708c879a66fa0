"""The calls of a batch that take or give arrays."""

cimport cython
from libc.stdint cimport int32_t, int64_t

from polyblok._core.batch cimport native as C
from polyblok._core.batch.arrays cimport Array, borrow, output
from polyblok._core.cards.native cimport pb_action_count
from polyblok._core.native cimport PbRules, pb_allocate, pb_free
from polyblok._core.position cimport Position
from polyblok._core.batch.slots cimport Slots

import numpy

from polyblok._base.errors import ArgumentError
from polyblok._base.wording import counted
from polyblok._core.batch.slots import Refused


cdef tuple dtypes(str names):
    return tuple([numpy.dtype(name) for name in names.split()])


cdef tuple FLAGS = dtypes("bool int8 uint8"), COUNTS = dtypes("uint8 int8"), BYTES = dtypes("uint8")
cdef tuple INDEXES = dtypes("int64"), INTEGERS = dtypes("int32"), STATES = dtypes("int16"), KEYS = dtypes("uint64")
cdef tuple REALS = dtypes("float32"), ACTIONS = dtypes("int64 int32")


@cython.final
@cython.no_gc
cdef class CoreBatch(Slots):
    cdef tuple plane_shape, board_shape, state_shape
    cdef int mask_size

    def __cinit__(self, Position start, games, seed, threads, restarts):
        cdef const PbRules *rules = self.c.rules
        self.plane_shape = C.pb_plane_count(rules, &start.c, start.cards), rules.tables.height, rules.tables.width
        self.board_shape = C.pb_board_count(rules), rules.tables.height, rules.tables.width
        self.state_shape = (C.pb_state_count(rules, &start.c, start.cards),)
        self.mask_size = pb_action_count(rules) - rules.passing

    def masks(self, out, slots, bint with_pass=False):
        return self.fill(C.pb_write_mask, out, slots, FLAGS, (self.mask_size + with_pass,))

    def packed_masks(self, out, slots):
        return self.fill(C.pb_write_packed_mask, out, slots, BYTES, ((self.mask_size + 7) // 8,))

    def observations(self, out, slots, bint final):
        return self.fill(C.pb_write_observation, out, slots, COUNTS, self.plane_shape, final)

    def boards(self, out, slots, bint final):
        return self.fill(C.pb_write_board_row, out, slots, COUNTS, self.board_shape, final)

    def hands(self, out, slots, bint final):
        shape = self.c.rules.colors, self.c.rules.tables.pieces
        return self.fill(C.pb_write_hands_row, out, slots, COUNTS, shape, final, True)

    def states(self, out, slots, bint final):
        return self.fill(C.pb_write_state_row, out, slots, STATES, self.state_shape, final, True)

    def random_actions(self, out, slots):
        return self.fill(C.pb_write_random_action, out, slots, INDEXES, ())

    def turns(self, out, slots):
        return self.fill(C.pb_write_turn, out, slots, INDEXES, (), False, True)

    def players(self, out, slots):
        return self.fill(C.pb_write_player, out, slots, INDEXES, (), False, True)

    def can_pass(self, out, slots):
        return self.fill(C.pb_write_can_pass, out, slots, FLAGS, (), False, True)

    def keys(self, out, slots):
        return self.fill(C.pb_write_key, out, slots, KEYS, (), False, True)

    cdef int count_moves(self, Array slots, bint alone, int64_t *offsets) noexcept:
        """Return the most moves that one of the slots has. Any `offsets` get the running total, from 0."""
        cdef C.PbCall call = self.call(C.pb_count_moves, slots, None)
        cdef size_t index
        cdef int most = 0, count
        if self.scratch[0].used:  # Most likely the moves are kept already.
            call.reads = C.PB_READS_SLOT
        self.run(&call, alone)
        for index in range(call.count):
            count = self.c.slots[C.pb_slot_at(&call, index)].moves.total
            most = max(most, count)
            if offsets:
                offsets[index + 1] = offsets[index] + count
        return most

    def legal_ids(self, out, slots):
        cdef Array chosen = self.read_slots(slots, "slots")
        cdef Array rows = None if out is None else borrow(out, "out", INTEGERS, (self.count_of(chosen), None), True)
        cdef C.PbCall call
        self.acquire()
        try:
            alone = self.mark(chosen) >= 0
            most = self.count_moves(chosen, alone, NULL)
            if rows is None:
                rows = output(None, "out", INTEGERS, (self.count_of(chosen), most))
            if rows.view.shape[1] < most:
                room = counted(rows.view.shape[1], "id")
                raise ArgumentError(f"out has room for {room} a game, but one has {counted(most, 'move')}")
            call = self.call(C.pb_write_ids, chosen, rows)
            self.run(&call, alone)
        finally:
            self.in_use = False
        return rows.owner

    def ragged_ids(self, out, slots):
        cdef Array chosen = self.read_slots(slots, "slots")
        cdef Py_ssize_t count = self.count_of(chosen)
        cdef Array ids = None if out is None else borrow(out, "out", INTEGERS, (None,), True)
        cdef Array offsets = output(None, "offsets", INDEXES, (count + 1,))  # never the caller's: they index memory
        cdef int64_t *starts = <int64_t *>offsets.view.buf
        cdef C.PbCall call = self.call(C.pb_write_ragged_ids, chosen, offsets)
        starts[0] = 0
        self.acquire()
        try:
            alone = self.mark(chosen) >= 0
            self.count_moves(chosen, alone, starts)
            if ids is None:
                ids = output(None, "out", INTEGERS, (starts[count],))
            if ids.view.shape[0] < starts[count]:
                room = counted(ids.view.shape[0], "id")
                raise ArgumentError(f"out has room for {room}, but the games have {counted(starts[count], 'move')}")
            call.context, call.reads = ids.view.buf, C.PB_READS_SLOT
            self.run(&call, alone)
        finally:
            self.in_use = False
        return ids.owner if out is None else ids.owner[:starts[count]], offsets.owner

    def redeal(self, seats, slots):
        cdef Array chosen = self.read_slots(slots, "slots"), viewers = None
        cdef C.PbCall call = self.call(C.pb_redeal_slot, chosen, None)
        cdef int64_t seat
        if seats is not None:
            viewers = borrow(numpy.array(seats, INDEXES[0]), "seats", INDEXES, (call.count,), False)
            call.context = viewers.view.buf
            for seat in (<int64_t *>call.context)[:call.count]:
                if not 0 <= seat < self.c.rules.seats:
                    raise ArgumentError(f"seats must be from 0 to {self.c.rules.seats - 1}, but one is {seat}")
        self.change(&call, chosen)

    cdef bint overwrites_a_parent(self, const C.PbCall *call, const int64_t *parents) noexcept:
        cdef size_t index
        for index in range(call.count):
            if <size_t>parents[index] != C.pb_slot_at(call, index):
                if not call.slots or self.c.slots[parents[index]].chosen_at == self.c.selections:
                    return True
        return False

    def step(self, actions, slots, parents, rewards, scores, ended):
        """Play one action in each slot, or raise Refused and play none. Returns the three arrays."""
        cdef Array chosen = self.read_slots(slots, "slots"), sources = self.read_slots(parents, "parents")
        cdef tuple per_game = (self.count_of(chosen),), per_seat = (self.count_of(chosen), self.c.rules.seats)
        if sources is not None and self.count_of(sources) != self.count_of(chosen):
            parents = counted(self.count_of(chosen), "parent")
            raise ArgumentError(f"expected {parents}, one for each slot, not {self.count_of(sources)}")
        cdef Array played = borrow(actions, "actions", ACTIONS, per_game, False)
        cdef Array paid = output(rewards, "out.rewards", REALS, per_seat)
        cdef Array scored = output(scores, "out.scores", INTEGERS, per_seat)
        cdef Array over = output(ended, "out.ended", FLAGS, per_game)
        cdef C.PbStep step = C.PbStep(NULL, NULL, <float *>paid.view.buf, <int32_t *>scored.view.buf)
        cdef C.PbCall call = self.call(C.pb_stage_parent, chosen, over)
        cdef size_t refused
        call.context = &step
        if sources is not None:
            step.parents = <const int64_t *>sources.view.buf
        self.acquire()
        try:
            self.begin_change(chosen)
            with nogil:
                refused = C.pb_check_actions(&call, played.view.buf, played.view.itemsize)
            if refused < call.count:
                raise Refused(refused)
            if step.parents and self.overwrites_a_parent(&call, step.parents):
                step.staged = <char *>pb_allocate(call.count * self.c.game_size)
                if not step.staged:
                    raise MemoryError
                self.run(&call, False)
            call.job = C.pb_step
            self.run(&call, False)
        finally:
            pb_free(step.staged)
            self.in_use = False
        return paid.owner, scored.owner, over.owner
