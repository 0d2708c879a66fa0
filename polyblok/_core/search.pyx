"""The arithmetic at a node of a tree search. On arrays this small, NumPy takes longer to start than to compute."""

cimport cython
from libc.math cimport INFINITY, exp, log, sqrtf
from libc.stdint cimport int32_t

from polyblok._core.backend cimport chosen_kernel
from polyblok._core.buffers cimport int32_data
from polyblok._core.bulk cimport PB_LAYER_COLUMNS, PB_LAYER_ROWS, PbLayer, PbMatrix, analysis_for
from polyblok._core.native cimport PB_COLORS, pb_allocate, pb_free

from numpy import ascontiguousarray, dtype, empty, ndarray, pad, vstack

from polyblok._core import bulk


cdef enum:
    MOST_LAYERS = 4
    MOST_TAKEN = 256
    KNOWN_ROOTS = 512

cdef float[KNOWN_ROOTS] ROOTS = [sqrtf(number) for number in range(KNOWN_ROOTS)]
cdef object INT32 = dtype("int32"), FLOAT32 = dtype("float32")
cdef size_t POINTS = bulk.AREAS.index("points"), CORNERS = bulk.AREAS.index("corners"), AREA_COUNT = len(bulk.AREAS)


cdef float *float32_data(array) except? NULL:
    if type(array) is not ndarray or array.dtype is not FLOAT32:
        raise TypeError("expected an array of float32")
    return <float *>int32_data(array)


def take_best(ids, scores, corrections, size_t count):
    """Return the ids with the highest sum of their score and their entry in `corrections`, and those sums.

    Their scores become minus infinity.
    """
    ids = ascontiguousarray(ids, INT32)
    cdef size_t length = len(ids), known = len(corrections), i, at
    if not 0 < count <= min(length, <size_t>MOST_TAKEN) or length != <size_t>len(scores):
        raise ValueError("there are not so many to take")
    cdef const int32_t *each = int32_data(ids)
    cdef float *own = float32_data(scores)
    cdef const float *by_id = float32_data(corrections)
    cdef float sums[MOST_TAKEN]
    cdef size_t places[MOST_TAKEN]
    cdef float total
    for i in range(count):
        sums[i], places[i] = -INFINITY, 0
    for i in range(length):
        total = own[i] + by_id[each[i]] if <size_t>each[i] < known else -INFINITY
        if total > sums[count - 1]:
            at = count - 1
            while at and total > sums[at - 1]:
                sums[at], places[at] = sums[at - 1], places[at - 1]
                at -= 1
            sums[at], places[at] = total, i
    best = empty(count, INT32)
    cdef int32_t *found = int32_data(best)
    for i in range(count):
        found[i], own[places[i]] = each[places[i]], -INFINITY
    return best, [sums[i] for i in range(count)]


def leads(scores, list rivals not None, double spread):
    """Return a tuple for each row of `scores`, with each score less the maximum of its rivals' in that row.

    `rivals` has a list of columns for each column. The maximum is smooth: `spread * log(sum(exp(score / spread)))`.
    """
    cdef size_t rows, seats, seat, k, _
    rows, seats = scores.shape
    cdef const float *table = float32_data(scores)
    cdef bint is_rival[PB_COLORS][PB_COLORS]
    cdef double best, total
    if seats != <size_t>len(rivals) or seats > PB_COLORS:
        raise ValueError("each seat needs its rivals")
    for seat in range(seats):
        for k in range(seats):
            is_rival[seat][k] = k in <list?>rivals[seat]
    cdef list found = [], own
    for _ in range(rows):
        own = []
        for seat in range(seats):
            best, total = -INFINITY, 0
            for k in range(seats):
                if is_rival[seat][k]:
                    best = max(best, table[k])
            for k in range(seats):
                if is_rival[seat][k]:
                    total += exp((table[k] - best) / spread) if table[k] < best else 1
            own.append(table[seat] - (best + spread * log(total) if total else 0))
        found.append(tuple(own))
        table += seats
    return found


@cython.final
cdef class Network:
    """Dense layers of `(weights, bias)`, with a ReLU after each but the last.

    A layer with several times as many inputs as the one before it has outputs reads so many rows as one.
    """

    cdef PbLayer layers[MOST_LAYERS]
    cdef size_t rows_joined[MOST_LAYERS]
    cdef size_t depth, outputs, widest, all_joined
    cdef list arrays  # which `layers` point into

    def __cinit__(self, list layers not None):
        cdef size_t inputs, outputs, joined
        self.arrays, self.all_joined = [], 1
        if not 0 < len(layers) <= MOST_LAYERS:
            raise ValueError(f"a network has from 1 to {MOST_LAYERS} layers")
        for weights, bias in layers:
            inputs, outputs = weights.shape
            joined = inputs // self.outputs if self.depth else 1
            if not inputs * outputs or (self.depth and inputs != joined * self.outputs):
                raise ValueError("a layer must read whole rows of the one before it")
            if joined > 1 and self.outputs % PB_LAYER_COLUMNS:
                raise ValueError(f"rows that are read as one must have a multiple of {PB_LAYER_COLUMNS} outputs")
            rows = pad(vstack([bias, weights]), [(0, 0), (0, -outputs % PB_LAYER_COLUMNS)])
            blocks = ascontiguousarray(rows.reshape(1 + inputs, -1, <int>PB_LAYER_COLUMNS).swapaxes(0, 1), FLOAT32)
            self.arrays.append(blocks)
            self.layers[self.depth] = PbLayer(float32_data(blocks), inputs, rows.shape[1], 0)
            self.rows_joined[self.depth], self.outputs = joined, outputs
            self.all_joined *= joined
            self.widest = max(self.widest, inputs // joined, self.layers[self.depth].outputs)
            self.depth += 1
        self.layers[self.depth - 1].least = -INFINITY

    cdef size_t room(self, size_t rows) noexcept:
        return (rows + PB_LAYER_ROWS) * self.widest

    cdef float *allocate(self, size_t rows) except NULL:
        """Two buffers for the layers to take turns with. The inputs go in the first."""
        cdef float *memory = <float *>pb_allocate(2 * self.room(rows) * sizeof(float))
        if not memory:
            raise MemoryError
        return memory

    cdef PbMatrix run(self, PbMatrix values) except *:
        cdef float *memory = <float *>values.values
        cdef float *outputs
        cdef size_t k, room = self.room(values.rows)
        for k in range(self.depth):
            values.rows //= self.rows_joined[k]
            values.row_step *= self.rows_joined[k]
            outputs = memory + (k + 1) % 2 * room
            analysis_for(chosen_kernel()).apply_layer(&self.layers[k], values, outputs)
            values = PbMatrix(outputs, values.rows, self.layers[k].outputs, 1)
        return values

    def score(self, features):
        """Return the first output for each row of a table from `bulk.features`."""
        columns = ascontiguousarray(features.T, INT32)
        cdef size_t i, count, rows
        count, rows = columns.shape
        if count != self.layers[0].inputs or self.all_joined != 1:
            raise ValueError("the table does not fit the network")
        scores = empty(rows, FLOAT32)
        cdef const int32_t *numbers = int32_data(columns)
        cdef float *found = float32_data(scores)
        cdef float *inputs = self.allocate(rows)
        for i in range(count * rows):
            inputs[i] = numbers[i]
        cdef PbMatrix outputs = self.run(PbMatrix(inputs, rows, 1, rows))
        for i in range(rows):
            found[i] = outputs.values[i * outputs.row_step]
        pb_free(inputs)
        return scores

    def predict(self, areas, size_t first):
        """Return each color's points in a table of all `bulk.AREAS`, plus its output if it has a corner.

        The network reads the square roots of the areas but the points. Its rows and outputs begin with color `first`.
        """
        areas = ascontiguousarray(areas, INT32)
        cdef size_t positions, colors, count, position, k, i, at
        positions, colors, count = areas.shape
        if not (count == AREA_COUNT == self.layers[0].inputs + 1 and colors == self.all_joined == self.outputs):
            raise ValueError("the table does not fit the network")
        points = empty((positions, colors), FLOAT32)
        cdef const int32_t *table = int32_data(areas)
        cdef const int32_t *row
        cdef float *found = float32_data(points)
        cdef float *inputs = self.allocate(positions * colors)
        cdef float *roots = inputs
        for position in range(positions):
            for k in range(colors):
                row = table + (position * colors + (first + k) % colors) * count + POINTS + 1
                for i in range(count - 1):
                    roots[i] = ROOTS[row[i]] if <unsigned>row[i] < KNOWN_ROOTS else sqrtf(row[i])
                roots += count - 1
        cdef PbMatrix outputs = self.run(PbMatrix(inputs, positions * colors, count - 1, 1))
        for position in range(positions):
            for k in range(colors):
                at = position * colors + (first + k) % colors
                row = table + at * count
                found[at] = row[POINTS] + (outputs.values[position * outputs.row_step + k] if row[CORNERS] else 0)
        pb_free(inputs)
        return points
