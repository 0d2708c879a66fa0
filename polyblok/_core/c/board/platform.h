/* What gcc, clang and MSVC spell differently. */
#ifndef PB_PLATFORM_H
#define PB_PLATFORM_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define PB_X86_64 1
#endif

/* A backend's .c file defines PB_AVX512 or PB_AVX2, or neither, before it includes anything. On other processors
   those two have no PB_BACKEND_NAME and compile to nothing. Marking functions, not files, keeps per-file flags
   out of the build and wide instructions out of the rest. */
#if defined(PB_AVX512) && defined(PB_X86_64)
#define PB_BACKEND_NAME "avx512"
#define PB_OF_BACKEND(name) name##_avx512
#define PB_INSTRUCTIONS "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,avx512bitalg,avx2,bmi,bmi2,popcnt"
#elif defined(PB_AVX2) && defined(PB_X86_64)
#define PB_BACKEND_NAME "avx2"
#define PB_OF_BACKEND(name) name##_avx2
#define PB_INSTRUCTIONS "avx2,bmi,bmi2,popcnt"
#elif !defined(PB_AVX512) && !defined(PB_AVX2) /* SSE2, NEON or WebAssembly's 128-bit vectors, or else plain words */
#define PB_BACKEND_NAME "portable"
#define PB_OF_BACKEND(name) name##_portable
#endif

#if defined(PB_INSTRUCTIONS) && (defined(__GNUC__) || defined(__clang__))
#define PB_TARGET __attribute__((target(PB_INSTRUCTIONS)))
#else
#define PB_TARGET
#endif

#if defined(__GNUC__) || defined(__clang__)
#define PB_INLINE static inline __attribute__((always_inline)) PB_TARGET
#define PB_NOINLINE static __attribute__((noinline, unused)) PB_TARGET
/* Keeps a value in a register as it is. Otherwise gcc regroups the arithmetic around it, and spends
   instructions on what an addressing mode would do for nothing. */
#define PB_PIN(value) __asm__("" : "+r"(value))
#define PB_PREFETCH(address) __builtin_prefetch(address)
#define PB_UNROLL _Pragma("GCC unroll 16")
#define PB_KEEP_LOOP _Pragma("GCC unroll 1")
PB_INLINE int pb_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#else
#include <intrin.h>
#define PB_INLINE static __forceinline
#define PB_NOINLINE static __declspec(noinline)
#define PB_PIN(value) (void)0
#define PB_PREFETCH(address) (void)(address)
#define PB_UNROLL
#define PB_KEEP_LOOP
PB_INLINE int pb_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
#endif

#if defined(PB_X86_64) && (defined(__GNUC__) || defined(__clang__))
#define PB_PIN_VECTOR(value) __asm__("" : "+x"(value))
#else
#define PB_PIN_VECTOR(value) (void)0
#endif

#define PB_FUNCTION static PB_TARGET
#define PB_ALIGNED _Alignas(64)

/* Memory that starts on a cache line, not cleared, or NULL. Release it with pb_free. */
static inline void *pb_allocate(size_t size) {
    unsigned char *block = size > SIZE_MAX - 64 ? NULL : (unsigned char *)malloc(size + 64);
    if (!block) return NULL;
    size_t gap = 64 - (uintptr_t)block % 64;
    block[gap - 1] = (unsigned char)gap;
    return block + gap;
}

static inline void pb_free(void *memory) {
    unsigned char *start = (unsigned char *)memory;
    if (start) free(start - start[-1]);
}

#endif
