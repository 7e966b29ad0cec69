// OPTION(--target=aarch64-linux-gnu -march=armv9-a+sme2 -O2): -msve-vector-bits=256 | -msve-vector-bits=512 |
// OPTION(--target=aarch64-linux-gnu -march=armv9-a+sme2 -O2): -msve-streaming-vector-bits=256 |
// ATTRIBUTE(--target=aarch64-linux-gnu -march=armv9-a+sme2 -O2 -msve-vector-bits=256 -DFIXED): aarch64_sve_pcs aarch64_vector_pcs arm_sve_vector_bits __arm_locally_streaming __arm_new
#include <arm_sme.h>

#ifdef WITHOUT___arm_locally_streaming
#define __arm_locally_streaming
#endif
#ifdef WITHOUT___arm_new
#define __arm_new(...)
#endif

void other(void);
long bytes(void) { return svcntb(); }
long streaming_bytes(void) __arm_streaming { return svcntb(); }
__attribute__((__aarch64_sve_pcs__)) void saves_scalable_registers(void) { other(); }
__attribute__((__aarch64_vector_pcs__)) void saves_vector_registers(void) { other(); }
__arm_locally_streaming void enters_streaming_mode(void) { other(); }
__arm_new("za") void has_array(void) { other(); }

#ifdef FIXED
typedef svint32_t Words __attribute__((__arm_sve_vector_bits__(256)));
int size = sizeof(Words);
#endif
