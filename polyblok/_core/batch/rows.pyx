"""The games of a batch as packed rows (see c/batch/rows.h), and back."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from polyblok._core.batch cimport native as C
from polyblok._core.batch.arrays cimport Array, borrow, output
from polyblok._core.game cimport CoreGame
from polyblok._core.native cimport PbRules, pb_allocate, pb_entry_id, pb_free, pb_turns_at
from polyblok._core.position cimport RESIGNED
from polyblok._core.batch.slots cimport Slots

import numpy

from polyblok._core.batch.slots import Refused

VERSION = C.PB_ROW_VERSION

cdef tuple BYTES = (numpy.dtype("uint8"),), INDEXES = (numpy.dtype("int64"),)
cdef dict FAULTS = {
    C.PB_ROW_OTHER_VERSION: "version", C.PB_ROW_CHANGED: "checksum", C.PB_ROW_OTHER_RULES: "rules",
    C.PB_ROW_IMPOSSIBLE: "position", C.PB_ROW_ENDED: "ended",
}


@cython.final
@cython.no_gc
cdef class CoreRows:
    cdef Slots batch
    cdef C.PbRowFormat format

    def __cinit__(self, Slots batch not None, uint32_t fingerprint, bint has_obstacles):
        self.batch, self.format = batch, C.pb_row_format(batch.c.rules, fingerprint, has_obstacles)

    @property
    def size(self):
        return self.format.size

    def pack(self, out, slots, bint final):
        return self.batch.fill(C.pb_write_row, out, slots, BYTES, (self.format.size,), final, False, &self.format)

    cdef int check(self, const uint8_t *rows, size_t count) except -1:
        cdef C.PbLoggedGame *trial = <C.PbLoggedGame *>pb_allocate(self.batch.c.game_size)
        cdef C.PbRowFault fault = C.PB_ROW_SOUND
        cdef size_t checked = 0
        if not trial:
            raise MemoryError
        with nogil:
            while checked < count and fault == C.PB_ROW_SOUND:
                fault = C.pb_unpack_game(&self.batch.c, &self.format, rows + checked * self.format.size, trial)
                checked += 1
        pb_free(trial)
        if fault != C.PB_ROW_SOUND:
            raise Refused(checked - 1, FAULTS[<int>fault])
        return 0

    def unpack(self, rows, slots):
        """Put a row's position in each slot, or raise Refused with the fault's name and change none."""
        cdef Array chosen = self.batch.read_slots(slots, "slots")
        shape = self.batch.count_of(chosen), self.format.size
        # A copy, so that no row can change between its check and its use.
        cdef Array packed = borrow(numpy.array(rows, order="C"), "rows", BYTES, shape, False)
        cdef C.PbCall call = self.batch.call(C.pb_read_row, chosen, packed)
        call.context = &self.format
        self.check(<const uint8_t *>packed.view.buf, call.count)
        self.batch.change(&call, chosen)

    def pack_history(self, CoreGame game not None):
        """Return the row before each move or pass of a game, with the action and the seat that chose it."""
        cdef const PbRules *rules = self.batch.c.rules
        cdef CoreGame past = game.clone()
        cdef int i, color, count = 0
        past.setup_length = min(game.setup_length, past.log_length)
        for i in range(past.setup_length, past.log_length):
            count += past.log[i].kind != RESIGNED
        cdef Array rows = output(None, "rows", BYTES, (count, self.format.size))
        cdef Array actions = output(None, "actions", INDEXES, (count,))
        cdef Array seats = output(None, "seats", INDEXES, (count,))
        cdef C.PbLoggedGame *logged = <C.PbLoggedGame *>pb_allocate(self.batch.c.game_size)
        if not logged:
            raise MemoryError
        try:
            self.batch.copy_in(logged, past)
            while count:
                past.undo()
                logged.length -= 1
                if past.log[past.log_length].kind == RESIGNED:
                    continue
                count -= 1
                logged.position, color = past.c, past.log[past.log_length].color
                if color != past.c.turn:  # A move out of turn is shown as if it had been that color's turn.
                    logged.position.turn, logged.position.passed = color, 0
                    logged.position.turns = pb_turns_at(rules, &past.c, color) if rules.rounds else 0
                C.pb_update_view(rules, logged)
                C.pb_pack_game(rules, &self.format, logged, <uint8_t *>rows.view.buf + count * self.format.size)
                (<int64_t *>actions.view.buf)[count] = pb_entry_id(logged.log[logged.length])
                (<int64_t *>seats.view.buf)[count] = logged.view.seat
        finally:
            pb_free(logged)
        return rows.owner, actions.owner, seats.owner
