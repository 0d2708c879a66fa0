/* A position as planes of bytes, from one color's side. polyblok/batch/planes.py names them in the same order. */
#ifndef PB_PLANES_H
#define PB_PLANES_H

#include "kernel/batch_kernel.h"
#include "kernel/vector.h"

/* Writes the first 8 * bytes cells of a bitboard's row, a byte each. It may write on, up to PB_PLANE_SPILL in all. */
#if defined(PB_AVX512)

PB_INLINE void pb_spread_row(const uint64_t *row, int bytes, uint8_t *to) {
    if (bytes <= 4) _mm256_storeu_si256((__m256i *)to, _mm256_maskz_set1_epi8((__mmask32)(*row >> PB_LEFT), 1));
    else _mm512_storeu_si512(to, _mm512_maskz_set1_epi8(*row >> PB_LEFT, 1));
}

#elif defined(PB_AVX2)

PB_INLINE void pb_spread_row(const uint64_t *row, int bytes, uint8_t *to) {
    const __m256i all = _mm256_set1_epi64x((long long)*row), bit = _mm256_set1_epi64x((long long)0x8040201008040201ULL);
    PB_UNROLL for (int i = 0; i < bytes; i += 4) {
        const long long first = (PB_LEFT / 8 + i) * PB_EACH_BYTE, next = PB_EACH_BYTE;
        __m256i cells = _mm256_shuffle_epi8(all, _mm256_setr_epi64x(first, first + next, first + 2 * next, first + 3 * next));
        cells = _mm256_min_epu8(_mm256_and_si256(cells, bit), _mm256_set1_epi8(1));
        if (bytes - i <= 2) _mm_storeu_si128((__m128i *)(to + 8 * i), _mm256_castsi256_si128(cells));
        else _mm256_storeu_si256((__m256i *)(to + 8 * i), cells);
    }
}

#else

#define PB_BITS_1(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, (n) >> 4 & 1, (n) >> 5 & 1, (n) >> 6 & 1, (n) >> 7}
#define PB_BITS_4(n) PB_BITS_1(n), PB_BITS_1(n + 1), PB_BITS_1(n + 2), PB_BITS_1(n + 3)
#define PB_BITS_16(n) PB_BITS_4(n), PB_BITS_4(n + 4), PB_BITS_4(n + 8), PB_BITS_4(n + 12)
#define PB_BITS_64(n) PB_BITS_16(n), PB_BITS_16(n + 16), PB_BITS_16(n + 32), PB_BITS_16(n + 48)

PB_INLINE void pb_spread_row(const uint64_t *row, int bytes, uint8_t *to) {
    static const uint8_t bits[256][8] = {PB_BITS_64(0), PB_BITS_64(64), PB_BITS_64(128), PB_BITS_64(192)};
    const uint64_t cells = *row >> PB_LEFT;
    PB_UNROLL for (int i = 0; i < bytes; i++) memcpy(to + 8 * i, bits[cells >> 8 * i & 255], 8);
}

#endif

/* Each row spills into the next, and the last into whatever follows the plane. */
PB_INLINE void pb_spread_rows(const uint64_t *board, int width, int height, int bytes, uint8_t *plane) {
    const uint64_t *row = board + PB_BELOW, *end = row + height;
    for (; end - row >= 4; row += 4)
        PB_UNROLL for (int i = 0; i < 4; i++, plane += width) pb_spread_row(row + i, bytes, plane);
    for (; row < end; row++, plane += width) pb_spread_row(row, bytes, plane);
}

/* The cases give the compiler a constant to unroll by, for the widths of the published boards. */
PB_NOINLINE void pb_spread_board(const uint64_t *board, int width, int height, uint8_t *plane) {
    switch ((width + 7) / 8) {
    case 2: pb_spread_rows(board, width, height, 2, plane); break;
    case 3: pb_spread_rows(board, width, height, 3, plane); break;
    default: pb_spread_rows(board, width, height, 5, plane);
    }
}

/* The free cells at which a color's next piece may touch its own, or start. */
PB_INLINE void pb_open_corners(const PbRules *rules, const PbPosition *position, int color, uint64_t *corners) {
    const PbTables *tables = rules->tables;
    const uint64_t *own = position->own[color];
    const PbWindow window = tables->window;
    const int top = PB_BELOW + tables->height;
    if (!position->hand[color].pieces_placed) {
        for (int row = PB_BELOW; row < top; row++) corners[row] = rules->starts[color][row] & ~position->taken[row];
        return;
    }
    for (int row = PB_BELOW; row < top; row++) {
        PbContact contact = pb_contact(window, own[row - 1], own[row], own[row + 1], tables->upward[row]);
        corners[row] = contact.touch & ~contact.edge & ~position->taken[row];
    }
}

/* The colors' cells, their corners, and the free cells. The colors come in the order of play from `viewer`. */
PB_FUNCTION void pb_write_boards(const PbRules *rules, const PbPosition *position, int viewer, uint8_t *planes) {
    const int width = rules->tables->width, height = rules->tables->height, colors = rules->colors;
    const size_t area = (size_t)width * height;
    uint64_t rows[PB_ROWS];
    for (int k = 0; k < colors; k++, planes += area, viewer = pb_next_color(rules, viewer))
        pb_spread_board(position->own[viewer], width, height, planes);
    for (int k = 0; k < colors; k++, planes += area, viewer = pb_next_color(rules, viewer)) {
        pb_open_corners(rules, position, viewer, rows);
        pb_spread_board(rows, width, height, planes);
    }
    for (int row = PB_BELOW; row < PB_BELOW + height; row++) rows[row] = ~position->taken[row];
    pb_spread_board(rows, width, height, planes);
}

#endif
