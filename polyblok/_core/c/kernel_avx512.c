#if defined(__GNUC__) || defined(__clang__)
#define PB_X86_TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512vpopcntdq,avx2,bmi,bmi2,popcnt")))
#endif
#include "platform.h"

#ifdef PB_X86_64
#define PB_AVX512 1
#define PB_KERNEL pb_kernel_avx512
#define PB_KERNEL_NAME "avx512"
#include "kernel_body.h"
#endif
