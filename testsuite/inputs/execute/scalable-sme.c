// TARGETS: aarch64
// FLAGS: -march=armv9-a+sme
// PROCESSORS: max,sme-default-vector-length=16 max,sme-default-vector-length=64 max,sme-default-vector-length=256
#include "check.h"
#include <arm_sme.h>

/* Debian's libgcc lacks these. No caller here has a save that is pending. */
__asm__(".globl __arm_tpidr2_save\n.variant_pcs __arm_tpidr2_save\n__arm_tpidr2_save: brk 0\n"
        ".globl __arm_get_current_vg\n.variant_pcs __arm_get_current_vg\n__arm_get_current_vg: cntd x0\nret");

static float column[64], row[64], product[64][64];

__attribute__((noinline)) static void add_product(void) __arm_streaming __arm_inout("za")
{
    svbool_t all = svptrue_b32();
    svmopa_za32_m(1, all, all, svld1(all, column), svld1(all, row));
}

__attribute__((noinline)) static unsigned long words(void) __arm_streaming_compatible { return svcntw(); }

__attribute__((noinline)) __arm_locally_streaming __arm_new("za") static unsigned long twice_the_product(void)
{
    add_product();
    add_product();
    for (unsigned i = 0; i < svcntw(); i++)
        svst1(svptrue_b32(), product[i], svread_hor_za32_m(svdup_f32(0), svptrue_b32(), 1, i));
    return svcntw();
}

__attribute__((noinline)) __arm_locally_streaming static unsigned long streaming_words(void) { return words(); }

int main(void)
{
    for (int i = 0; i < 64; i++) {
        column[i] = i + 1;
        row[i] = 3 - i;
    }
    int size = twice_the_product();
    CHECK(size == svcntsw() && streaming_words() == size && words() == svcntw());
    for (int i = 0; i < size; i++)
        CHECK(product[i][0] == 2 * column[i] * row[0] && product[i][size - 1] == 2 * column[i] * row[size - 1]);
    return verdict();
}
