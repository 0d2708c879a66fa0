/* Moves the cells of many planes in the same way, as a symmetry of the board does.

   Moving a cell costs the same, however few bits it has. So planes of bytes are stacked, 8 of zeros and ones to a byte,
   or 4 with values below 4. The loops run in whole blocks, and so up to a block past the end of a plane. */
#ifndef PB_PERMUTE_H
#define PB_PERMUTE_H

#include "batch/kernel.h"
#include "kernel/vector.h"

typedef uint64_t PbStacked[PB_MAX_AREA / 8];

#ifdef PB_AVX512

enum { PB_BLOCK = 64, PB_STACK_BYTES = 1 };

/* One instruction takes all the cells that a block needs from a pair of others. */
enum { PB_PAIR = 2 * PB_BLOCK };

typedef struct {
    uint64_t taking[PB_MAX_AREA / PB_BLOCK][PB_MAX_AREA / PB_PAIR]; /* the cells of a block whose sources are in a pair */
    uint8_t place[PB_MAX_AREA];                                     /* of a cell's source in its pair */
} PbSources;

PB_INLINE void pb_prepare_sources(const int32_t *sources, size_t area, PbSources *prepared) {
    uint8_t pairs[PB_MAX_AREA] = {0};
    memset(prepared->place, 0, sizeof prepared->place);
    for (size_t cell = 0; cell < area; cell++)
        pairs[cell] = (uint8_t)((uint32_t)sources[cell] / PB_PAIR), prepared->place[cell] = (uint8_t)((uint32_t)sources[cell] % PB_PAIR);
    PB_KEEP_LOOP for (size_t block = 0; block * PB_BLOCK < area; block++)
        PB_KEEP_LOOP for (size_t pair = 0; pair * PB_PAIR < area; pair++)
            prepared->taking[block][pair] = _mm512_cmpeq_epi8_mask(pb_lane_load(pairs + block * PB_BLOCK), _mm512_set1_epi8((char)pair));
}

PB_INLINE void pb_move_cells(PbStacked *from, PbStacked *to, size_t area, size_t words, const PbSources *sources) {
    PB_KEEP_LOOP for (size_t block = 0; block * PB_BLOCK < area; block++) {
        const __m512i place = pb_lane_load(sources->place + block * PB_BLOCK);
        __m512i cells = place;
        for (size_t pair = 0; pair < PB_MAX_AREA / PB_PAIR && pair * PB_PAIR < area; pair++) {
            const uint64_t *both = *from + pair * PB_PAIR / 8;
            const __m512i taken = _mm512_permutex2var_epi8(pb_lane_load(both), place, pb_lane_load(both + PB_BLOCK / 8));
            cells = _mm512_mask_mov_epi8(cells, sources->taking[block][pair], taken);
        }
        pb_lane_store(*to + block * PB_BLOCK / 8, cells);
    }
}

#elif defined(PB_AVX2)

/* Sixteen stacks are transposed, so that a cell is half a lane. Transposing them back loads the cells in their new order. */
enum { PB_BLOCK = 32, PB_STACK_BYTES = 16 };

typedef struct { uint16_t half[PB_MAX_AREA]; } PbSources; /* by cell, the half lane that holds its source */

PB_INLINE void pb_prepare_sources(const int32_t *sources, size_t area, PbSources *prepared) {
    memset(prepared, 0, sizeof *prepared);
    for (size_t cell = 0; cell < area; cell++) {
        const unsigned source = (unsigned)sources[cell], place = source % PB_BLOCK;
        prepared->half[cell] = (uint16_t)(source - place + place % 16 * 2 + place / 16);
    }
}

/* Transposes the 16 by 16 bytes in the lanes' low halves, and those in their high halves. */
PB_INLINE void pb_transpose(__m256i *lanes) {
    PB_UNROLL for (int round = 0; round < 4; round++) {
        __m256i mixed[16];
        PB_UNROLL for (int i = 0; i < 8; i++) {
            mixed[2 * i] = _mm256_unpacklo_epi8(lanes[i], lanes[i + 8]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi8(lanes[i], lanes[i + 8]);
        }
        PB_UNROLL for (int i = 0; i < 16; i++) lanes[i] = mixed[i];
    }
}

PB_NOINLINE void pb_move_cells(PbStacked *from, PbStacked *to, size_t area, size_t words, const PbSources *sources) {
    __m256i cells[PB_MAX_AREA / 2], lanes[16];
    PB_KEEP_LOOP for (size_t first = 0; first < area; first += PB_BLOCK) {
        PB_UNROLL for (int i = 0; i < 16; i++) lanes[i] = pb_lane_load(from[i] + first / 8);
        pb_transpose(lanes);
        PB_UNROLL for (int i = 0; i < 16; i++) cells[first / 2 + i] = lanes[i];
    }
    PB_KEEP_LOOP for (size_t first = 0; first < area; first += PB_BLOCK) {
        const __m128i *halves = (const __m128i *)cells;
        const uint16_t *half = sources->half + first;
        PB_UNROLL for (int i = 0; i < 16; i++) lanes[i] = _mm256_set_m128i(halves[half[16 + i]], halves[half[i]]);
        pb_transpose(lanes);
        PB_UNROLL for (int i = 0; i < 16; i++) pb_lane_store(to[i] + first / 8, lanes[i]);
    }
}

#else

enum { PB_BLOCK = 32, PB_STACK_BYTES = sizeof(uint32_t) };

typedef const int32_t *PbSources;

PB_INLINE void pb_prepare_sources(const int32_t *sources, size_t area, PbSources *prepared) { *prepared = sources; }

/* A cell takes a load and a store, so four stacks go at once. */
PB_INLINE void pb_move_cells(PbStacked *from, PbStacked *to, size_t area, size_t words, const PbSources *sources) {
    uint32_t cells[PB_MAX_AREA], moved[PB_MAX_AREA];
    for (size_t cell = 0; cell < 8 * words; cell++)
        for (int i = 0; i < PB_STACK_BYTES; i++) ((uint8_t *)cells)[cell * PB_STACK_BYTES + i] = ((const uint8_t *)from[i])[cell];
    PB_UNROLL for (size_t cell = 0; cell < area; cell++) {
        uint32_t value = cells[(*sources)[cell]];
        PB_PIN(value);
        moved[cell] = value;
    }
    for (size_t cell = 0; cell < 8 * words; cell++)
        for (int i = 0; i < PB_STACK_BYTES; i++) ((uint8_t *)to[i])[cell] = ((uint8_t *)moved)[cell * PB_STACK_BYTES + i];
}

#endif

/* Puts 8 / bits planes into one. Returns whether each value had no more bits than that. */
PB_INLINE int pb_stack_planes(const uint8_t *planes, size_t area, size_t words, int bits, uint64_t *stacked) {
    PbLane seen = pb_lane_of(0);
    PB_KEEP_LOOP for (size_t w = 0; w < words; w += PB_LANE_WORDS) {
        PbLane all = pb_lane_of(0);
        PB_UNROLL for (int k = 0; k < 8 / bits; k++) {
            PbLane some;
            memcpy(&some, planes + k * area + 8 * w, sizeof some);
            PB_PIN_VECTOR(some); /* or gcc loads it twice */
            /* The next stack. With lanes narrower than a cache line, this would cost more than it saves. */
            if (sizeof some == 64) PB_PREFETCH(planes + (k + 8 / bits) * area + 8 * w);
            seen = pb_lane_or(seen, some);
            all = pb_lane_or(all, pb_lane_shift(some, k * bits));
        }
        pb_lane_store(stacked + w, all);
    }
    return !pb_lane_any(pb_lane_and(seen, pb_lane_of(~(((1u << bits) - 1) * PB_EACH_BYTE))));
}

PB_INLINE void pb_unstack_planes(const uint64_t *stacked, size_t area, size_t words, int bits, uint8_t *planes) {
    PB_UNROLL for (int k = 0; k < 8 / bits; k++, planes += area)
        PB_KEEP_LOOP for (size_t w = 0; w < words; w += PB_LANE_WORDS) {
            const PbLane some = pb_lane_and(pb_lane_shift_right(pb_lane_load(stacked + w), k * bits), pb_lane_of(((1u << bits) - 1) * PB_EACH_BYTE));
            memcpy(planes + 8 * w, &some, sizeof some);
        }
}

/* Permutes up to PB_STACK_BYTES stacks of planes, and returns their size. It stops before a stack that has a value
   with more bits, or that ends within a block of `size`. */
PB_INLINE size_t pb_permute_stacks(const uint8_t *from, uint8_t *to, size_t size, size_t area, int bits, const PbSources *sources) {
    const size_t words = ((int)area + PB_BLOCK - 1) / PB_BLOCK * (PB_BLOCK / 8), part = 8 / bits * area;
    PbStacked stacked[PB_STACK_BYTES], moved[PB_STACK_BYTES];
    size_t count = 0;
    for (; count < PB_STACK_BYTES && (count + 1) * part + PB_BLOCK <= size; count++)
        if (!pb_stack_planes(from + count * part, area, words, bits, stacked[count])) break;
    if (!count) return 0;
    PB_KEEP_LOOP for (size_t i = count; i < PB_STACK_BYTES; i++) memset(stacked[i], 0, 8 * words);
    pb_move_cells(stacked, moved, area, words, sources);
    PB_KEEP_LOOP for (size_t i = 0; i < count; i++) pb_unstack_planes(moved[i], area, words, bits, to + i * part);
    return count * part;
}

enum { PB_WIDEST_CELL = 32 }; /* that is copied by one instruction */

/* Copies `width` bytes for each cell. Where that is more than its size, the next cell overwrites the rest. */
PB_INLINE void pb_permute_plane(const uint8_t *from, uint8_t *to, size_t area, size_t cell_size, size_t width,
                                const int32_t *sources) {
    PB_UNROLL for (size_t cell = 0; cell < area; cell++, to += cell_size) memcpy(to, from + sources[cell] * cell_size, width);
}

PB_FUNCTION void pb_permute(const uint8_t *from, uint8_t *to, size_t planes, size_t area, size_t cell_size,
                            const int32_t *sources) {
    const size_t plane_size = area * cell_size, size = planes * plane_size;
    size_t done = 0;
    PbSources prepared;
    pb_prepare_sources(sources, area, &prepared);
    for (int bits = 1; cell_size == 1 && done + 8 * area + PB_BLOCK <= size;) {
        size_t more = bits == 1   ? pb_permute_stacks(from + done, to + done, size - done, area, 1, &prepared)
                      : bits == 2 ? pb_permute_stacks(from + done, to + done, size - done, area, 2, &prepared)
                                  : pb_permute_stacks(from + done, to + done, size - done, area, 8, &prepared);
        if (!more) bits = bits == 1 ? 2 : 8;
        done += more;
    }
    for (; done < size; done += plane_size) {
        const size_t widest = done + plane_size + PB_WIDEST_CELL <= size ? cell_size : SIZE_MAX;
        if (cell_size == 1) pb_permute_plane(from + done, to + done, area, 1, 1, sources);
        else if (widest <= PB_WIDEST_CELL / 2) pb_permute_plane(from + done, to + done, area, cell_size, PB_WIDEST_CELL / 2, sources);
        else if (widest <= PB_WIDEST_CELL) pb_permute_plane(from + done, to + done, area, cell_size, PB_WIDEST_CELL, sources);
        else pb_permute_plane(from + done, to + done, area, cell_size, cell_size, sources);
    }
}

#endif
