// OPTION(--target=riscv64-linux-gnu -march=rv64gcv -O2): -mrvv-vector-bits=256 | -mrvv-vector-bits=zvl |
// OPTION(--target=riscv64-linux-gnu -march=rv64gcv_zvqdotq0p0 -O2): -menable-experimental-extensions | => experimental
// ATTRIBUTE(--target=riscv64-linux-gnu -march=rv64gcv -O2 -mrvv-vector-bits=256 -DFIXED): riscv_rvv_vector_bits riscv_vector_cc
#include <riscv_vector.h>

void other(void);
size_t words(void) { return __riscv_vsetvlmax_e32m1(); }
__attribute__((__riscv_vector_cc__)) void saves_vector_registers(void) { other(); }

#ifdef FIXED
typedef vint32m1_t Words __attribute__((__riscv_rvv_vector_bits__(256)));
int size = sizeof(Words);
#endif
