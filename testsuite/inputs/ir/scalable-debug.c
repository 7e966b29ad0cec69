// COMPILE(SVE): --target=aarch64-linux-gnu -march=armv9-a -g
// COMPILE(RVV): --target=riscv64-linux-gnu -march=rv64gcv -g
// The number of lanes is an expression in the register that has the length: VG or vlenb.
#ifdef __aarch64__
#include <arm_sve.h>
// SVE: !DISubrange({{.*}}upperBound: !DIExpression({{.*}}DW_OP_bregx, 46, 0,
void f(svint32_t words) {}
#else
#include <riscv_vector.h>
// RVV: !DISubrange({{.*}}upperBound: !DIExpression({{.*}}DW_OP_bregx, 7202, 0,
void f(vint32m2_t words) {}
#endif
