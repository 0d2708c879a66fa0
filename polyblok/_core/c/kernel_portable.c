/* For any processor: SSE2 on x86-64, NEON on 64-bit ARM and plain words elsewhere. */
#define PB_KERNEL pb_kernel_portable
#define PB_KERNEL_NAME "portable"
#include "kernel_body.h"
