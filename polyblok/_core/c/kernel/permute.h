/* Moves the cells of many planes in the same way, as a symmetry of the board does.

   Moving a cell costs a load and a store, however few bits it has. So planes of bytes are stacked until a cell is a
   word: 32 planes of zeros and ones, 16 with values below 4, or 4 of any kind. The other loops are plain enough for
   the compiler to vectorize. They run in whole blocks, and so up to a block past the end of a plane. */
#ifndef PB_PERMUTE_H
#define PB_PERMUTE_H

#include "kernel/batch_kernel.h"
#include "kernel/vector.h"

enum { PB_BLOCK = 32, PB_STACK_BYTES = sizeof(uint32_t) };

PB_INLINE uint64_t pb_read_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Puts 8 / bits planes into one. Returns whether each value had no more bits than that. */
PB_INLINE int pb_stack_planes(const uint8_t *planes, size_t area, size_t words, int bits, uint64_t *stacked) {
    uint64_t seen = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t all = 0;
        PB_UNROLL for (int k = 0; k < 8 / bits; k++) {
            uint64_t word = pb_read_word(planes + k * area + 8 * w);
            seen |= word;
            all |= word << k * bits;
        }
        stacked[w] = all;
    }
    return !(seen & ~(((1u << bits) - 1) * PB_EACH_BYTE));
}

PB_INLINE void pb_unstack_planes(const uint64_t *stacked, size_t area, size_t words, int bits, uint8_t *planes) {
    PB_KEEP_LOOP for (int k = 0; k < 8 / bits; k++, planes += area)
        for (size_t w = 0; w < words; w++) {
            uint64_t word = stacked[w] >> k * bits & ((1u << bits) - 1) * PB_EACH_BYTE;
            memcpy(planes + 8 * w, &word, sizeof word);
        }
}

/* Permutes 32 / bits planes and returns their size, or 0 if a value has more bits. */
PB_INLINE size_t pb_permute_stack(const uint8_t *from, uint8_t *to, size_t area, int bits, const int32_t *sources) {
    const size_t words = ((int)area + PB_BLOCK - 1) / PB_BLOCK * (PB_BLOCK / 8), part = 8 / bits * area;
    uint64_t stacked[PB_STACK_BYTES][PB_MAX_AREA / 8];
    uint32_t cells[PB_MAX_AREA], moved[PB_MAX_AREA];
    for (int i = 0; i < PB_STACK_BYTES; i++)
        if (!pb_stack_planes(from + i * part, area, words, bits, stacked[i])) return 0;
    for (size_t cell = 0; cell < 8 * words; cell++)
        for (int i = 0; i < PB_STACK_BYTES; i++) ((uint8_t *)cells)[cell * PB_STACK_BYTES + i] = ((uint8_t *)stacked[i])[cell];
    PB_UNROLL for (size_t cell = 0; cell < area; cell++) {
        uint32_t value = cells[sources[cell]];
        PB_PIN(value);
        moved[cell] = value;
    }
    for (size_t cell = 0; cell < 8 * words; cell++)
        for (int i = 0; i < PB_STACK_BYTES; i++) ((uint8_t *)stacked[i])[cell] = ((uint8_t *)moved)[cell * PB_STACK_BYTES + i];
    for (int i = 0; i < PB_STACK_BYTES; i++) pb_unstack_planes(stacked[i], area, words, bits, to + i * part);
    return PB_STACK_BYTES * part;
}

/* Copies `width` bytes for each cell. Where that is more than its size, the next cell overwrites the rest. */
PB_INLINE void pb_permute_plane(const uint8_t *from, uint8_t *to, size_t area, size_t cell_size, size_t width,
                                const int32_t *sources) {
    PB_UNROLL for (size_t cell = 0; cell < area; cell++, to += cell_size) memcpy(to, from + sources[cell] * cell_size, width);
}

PB_FUNCTION void pb_permute(const uint8_t *from, uint8_t *to, size_t planes, size_t area, size_t cell_size,
                            const int32_t *sources) {
    const size_t plane_size = area * cell_size, size = planes * plane_size;
    size_t done = 0;
    for (int bits = 1; cell_size == 1 && done + 8 * PB_STACK_BYTES / bits * area + PB_BLOCK <= size;) {
        size_t more = bits == 1   ? pb_permute_stack(from + done, to + done, area, 1, sources)
                      : bits == 2 ? pb_permute_stack(from + done, to + done, area, 2, sources)
                                  : pb_permute_stack(from + done, to + done, area, 8, sources);
        if (!more) bits = bits == 1 ? 2 : 8;
        done += more;
    }
    for (; done < size; done += plane_size) {
        const size_t widest = done + plane_size + PB_BLOCK <= size ? cell_size : SIZE_MAX;
        if (cell_size == 1) pb_permute_plane(from + done, to + done, area, 1, 1, sources);
        else if (widest <= PB_BLOCK / 2) pb_permute_plane(from + done, to + done, area, cell_size, PB_BLOCK / 2, sources);
        else if (widest <= PB_BLOCK) pb_permute_plane(from + done, to + done, area, cell_size, PB_BLOCK, sources);
        else pb_permute_plane(from + done, to + done, area, cell_size, cell_size, sources);
    }
}

#endif
