// TARGETS: aarch64
// FLAGS: -march=armv8.2-a+sve -msve-vector-bits=256
// PROCESSORS: max,sve-default-vector-length=32
#include "check.h"
#include <arm_sve.h>

typedef svint32_t Words __attribute__((arm_sve_vector_bits(256)));
typedef svbool_t Truths __attribute__((arm_sve_vector_bits(256)));
struct Masked { Words lanes[2]; Truths active; };

static Words global = {1, 2, 3, 4, 5, 6, 7, 8};

__attribute__((noinline)) struct Masked negated(struct Masked m)
{
    m.lanes[1] = svneg_m(m.lanes[1], m.active, m.lanes[0]);
    return m;
}

int main(void)
{
    struct Masked m = negated((struct Masked){{global, global * 10}, svptrue_pat_b32(SV_VL3)});
    CHECK(sizeof(Words) == 32 && sizeof(Truths) == 4 && svcntw() == 8);
    CHECK(m.lanes[1][2] == -3 && m.lanes[1][3] == 40 && m.lanes[0][7] == 8);
    CHECK(svaddv(m.active, global) == 6);
    return verdict();
}
