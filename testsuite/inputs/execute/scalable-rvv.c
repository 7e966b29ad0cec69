// TARGETS: riscv64
// FLAGS: -march=rv64gcv_zbb
// PROCESSORS: rv64,v=true,vext_spec=v1.0,vlen=128 rv64,v=true,vext_spec=v1.0,vlen=256 rv64,v=true,vext_spec=v1.0,vlen=1024
#include "check.h"
#include <riscv_bitmanip.h>
#include <riscv_vector.h>

enum { COUNT_OF_PAIRS = 203 };
static short pairs[2 * COUNT_OF_PAIRS], means[COUNT_OF_PAIRS];
static int products[COUNT_OF_PAIRS];

/* LLVM crashes on a static function that takes a tuple. */
__attribute__((noinline)) vint16m2x2_t swapped(vint16m2x2_t pair)
{
    return __riscv_vcreate_v_i16m2x2(__riscv_vget_i16m2(pair, 1), __riscv_vget_i16m2(pair, 0));
}

__attribute__((noinline)) static void negate(vbool8_t active, vint16m2_t *v, size_t count)
{
    *v = __riscv_vneg_mu(active, *v, *v, count);
}

static void loops(void)
{
    vint32m1_t sum = __riscv_vmv_s_x_i32m1(0, 1);
    for (size_t i = 0, count; i < COUNT_OF_PAIRS; i += count) {
        count = __riscv_vsetvl_e16m2(COUNT_OF_PAIRS - i);
        vint16m2x2_t pair = swapped(__riscv_vlseg2e16_v_i16m2x2(pairs + 2 * i, count));
        vint16m2_t a = __riscv_vget_i16m2(pair, 1), b = __riscv_vget_i16m2(pair, 0);
        __riscv_vse16(means + i, __riscv_vaadd(a, b, __RISCV_VXRM_RDN, count), count);
        negate(__riscv_vmslt(a, 0, count), &a, count);
        __riscv_vse32(products + i, __riscv_vwmul(a, b, count), count);
        sum = __riscv_vwredsum(b, sum, count);
    }
    int expected = 0;
    for (int i = 0; i < COUNT_OF_PAIRS; i++) {
        int a = pairs[2 * i], b = pairs[2 * i + 1];
        CHECK(means[i] == (a + b) >> 1 && products[i] == (a < 0 ? -a : a) * b);
        expected += b;
    }
    CHECK(__riscv_vmv_x(sum) == expected);
}

static void values(void)
{
    vfloat32m1_t half = __riscv_vfmv_v_f_f32m1(OPAQUE(2.5f), 4);
    CHECK(__riscv_vmv_x(__riscv_vfcvt_x(half, __RISCV_FRM_RUP, 4)) == 3);
    CHECK(__riscv_vmv_x(__riscv_vfcvt_x(half, 4)) == 2);

    int lanes[4];
    vint32m1_t nines = __riscv_vmv_v_x_i32m1(9, 4);
    vint32m1_t either = OPAQUE(0) ? nines : __riscv_vreinterpret_i32m1(__riscv_vid_v_u32m1(4));
    __riscv_vse32(lanes, __riscv_vadd_tu(nines, either, 100, 2), 4);
    CHECK(lanes[0] == 100 && lanes[1] == 101 && lanes[2] == 9 && lanes[3] == 9);

    __asm__("vsetivli zero, 4, e32, m1, ta, ma\n vadd.vv %0, %1, %1" : "=vr"(either) : "vr"(nines) : "vl", "vtype");
    CHECK(__riscv_vmv_x(either) == 18);

    size_t loaded;
    vuint8m1_t text = __riscv_vle8ff_v_u8m1((const unsigned char *)"billow\0........", &loaded, 16);
    CHECK(loaded >= 7 && __riscv_vfirst(__riscv_vmseq(text, 0, loaded), loaded) == 6);
    size_t bytes = __builtin_vectorelements(text);
    CHECK(__riscv_vlenb() == __riscv_vsetvlmax_e8m1() && bytes == __riscv_vlenb());
    CHECK(__riscv_orc_b_32(OPAQUE(0x00100200u)) == 0x00ffff00u);
}

int main(void)
{
    for (int i = 0; i < COUNT(pairs); i++)
        pairs[i] = i * 37 % 1001 - 500;
    loops();
    values();
    return verdict();
}
