/* For .ci/emulate: SIMDe's AVX-512, and the intrinsics that its version 0.7.4 lacks or misnames. */
#include <immintrin.h>
#include <simde/x86/avx512.h>

static inline __m128i low_bytes(const void *from, int count) {
    uint8_t bytes[16] = {0};
    for (int i = 0; i < count; i++) bytes[i] = ((const uint8_t *)from)[8 * i];
    return _mm_loadu_si128((const __m128i *)bytes);
}

static inline __m128i low_bytes_of_four(__m256i words) { return low_bytes(&words, 4); }
static inline __m128i low_bytes_of_eight(simde__m512i words) { return low_bytes(&words, 8); }

static inline __m256i masked_bytes(uint32_t mask, char value) {
    char bytes[32];
    for (int i = 0; i < 32; i++) bytes[i] = mask >> i & 1 ? value : 0;
    return _mm256_loadu_si256((const __m256i *)bytes);
}

static inline void masked_store(void *to, uint16_t mask, simde__m512i values) {
    for (int i = 0; i < 16; i++)
        if (mask >> i & 1) memcpy((char *)to + 4 * i, (char *)&values + 4 * i, 4);
}

static inline simde__m512i masked_load(uint16_t mask, const void *from) {
    simde__m512i values = simde_mm512_setzero_si512();
    for (int i = 0; i < 16; i++)
        if (mask >> i & 1) memcpy((char *)&values + 4 * i, (const char *)from + 4 * i, 4);
    return values;
}

static inline simde__m512i compressed_words(simde__m512i rest, uint32_t mask, simde__m512i words) {
    for (int i = 0, kept = 0; i < 32; i++)
        if (mask >> i & 1) memcpy((char *)&rest + 2 * kept++, (char *)&words + 2 * i, 2);
    return rest;
}

static inline simde__m512i widened_words(__m256i words) {
    uint32_t wide[16];
    for (int i = 0; i < 16; i++) wide[i] = (uint16_t)((__v16hi)words)[i];
    return simde_mm512_loadu_si512(wide);
}

static inline __m128i shifted_pairs(__m128i low, __m128i high, __m128i by) {
    uint16_t words[8];
    for (int i = 0; i < 8; i++) words[i] = (uint16_t)(((uint32_t)((__v8hu)high)[i] << 16 | ((__v8hu)low)[i]) >> (((__v8hu)by)[i] & 15));
    return _mm_loadu_si128((const __m128i *)words);
}

#undef PB_PIN_VECTOR
#define PB_PIN_VECTOR(value) (void)0
#define __m512i simde__m512i
#define _mm256_cvtepi64_epi8 low_bytes_of_four
#define _mm512_cvtepi64_epi8 low_bytes_of_eight
#define _mm256_maskz_set1_epi8 masked_bytes
#define _mm512_mask_storeu_epi32 masked_store
#define _mm512_maskz_loadu_epi32 masked_load
#define _mm512_mask_compress_epi16 compressed_words
#define _mm512_cvtepu16_epi32 widened_words
#define _mm_shrdv_epi16 shifted_pairs
#define _mm512_mask_cmpneq_epi32_mask(mask, a, b) ((mask) & ~simde_mm512_cmpeq_epi32_mask(a, b))
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#undef _mm512_mask_cmple_epi32_mask
#define _mm512_mask_cmple_epi32_mask simde_mm512_mask_cmple_epi32_mask
