#if defined(__GNUC__) || defined(__clang__)
#define PB_X86_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif
#include "platform.h"

#ifdef PB_X86_64
#define PB_AVX2 1
#define PB_KERNEL pb_kernel_avx2
#define PB_KERNEL_NAME "avx2"
#include "kernel_body.h"
#endif
