// Real floating types: NaN, signed zero, exact literals, conversions and the 16-bit formats.
// libgcc 12 cannot convert halves on RISC-V.
// FLAGS(riscv64): -march=rv64gc_zfhmin
#include "check.h"
#include <float.h>
#include <math.h>
#include <stdint.h>

#define SPECIAL_VALUES(type) do { \
    type nan = OPAQUE((type)NAN), zero = OPAQUE((type)0), one = OPAQUE((type)1), infinity = one / zero; \
    CHECK(nan != nan && !(nan == nan) && !(nan < one) && !(nan <= one) && !(nan > one) && !(nan >= one)); \
    CHECK((nan ? 1 : 0) && !nan == 0 && (_Bool)nan && (nan && one) && !-zero == 1); \
    CHECK(signbit(-zero) && !signbit(zero - zero) && one / -zero == -infinity); \
    CHECK(isnan(nan) && !isnan(infinity) && isinf(-infinity) && !isfinite(nan) && !isnormal(zero)); \
    CHECK(__builtin_isinf_sign(-infinity) == -1 && isunordered(nan, one) && !islessgreater(nan, one)); \
    CHECK(isless(zero, one) && islessequal(one, one) && !isgreater(nan, one) && isgreaterequal(one, zero)); \
    CHECK(fpclassify(nan) == FP_NAN && fpclassify(-zero) == FP_ZERO && fpclassify(one) == FP_NORMAL); \
    CHECK(fpclassify(infinity) == FP_INFINITE && one++ == 1 && --one == 1 && (one /= 4) == 0.25); \
} while (0)

static long double eighth = 1.0L / 8;

static void literals_and_conversions(void)
{
    CHECK(OPAQUE(0.1f) != 0.1 && (float)OPAQUE(0.1) == 0.1f && OPAQUE(0x1p-1074) > 0);
    CHECK(fpclassify(OPAQUE(0x1p-1074)) == FP_SUBNORMAL && OPAQUE(eighth) == OPAQUE(1.0L) / 8);
    CHECK((OPAQUE(0.1L) != 0.1) == (LDBL_MANT_DIG > DBL_MANT_DIG) && OPAQUE(LDBL_MAX) >= DBL_MAX);
    CHECK((OPAQUE(0x1.0000000000000002p0L) > 1) == (LDBL_MANT_DIG >= 64));
    CHECK((int)OPAQUE(-2.9) == -2 && (unsigned)OPAQUE(4e9) == 4000000000u && (uint8_t)OPAQUE(200.5f) == 200);
    CHECK((uint64_t)OPAQUE(0x1p63) == 1ull << 63 && (uint64_t)OPAQUE(0x1.8p63L) == 3ull << 62);
    CHECK((double)OPAQUE(UINT64_MAX) == 0x1p64 && (float)OPAQUE(UINT32_MAX) == 0x1p32f);
    CHECK((float)OPAQUE((int8_t)-1) == -1 && (long double)OPAQUE(INT64_MIN) == -0x1p63L);
#ifndef __powerpc__ // QEMU rounds this one twice.
    // Going through double would give 0x1p60.
    CHECK((float)OPAQUE((1LL << 60) + (1LL << 36) + 1) == 0x1.000002p60f);
#endif
    float sum = OPAQUE(1.0f);
    CHECK((sum += 0x1.000001p-24) == 0x1.000002p0f);
    union { float value; uint32_t bits; } payload = {__builtin_nanf("0x123")};
    CHECK(payload.bits == 0x7fc00123);
}

static void narrow_formats(void)
{
/* Debian's libgcc for SystemZ has no routines for halves. */
#if defined __FLT16_MAX__ && !defined __s390x__
    static _Float16 table[] = {1.5f16, 65504, -0x1p-24};
    _Float16 half = OPAQUE((_Float16)2048), one = OPAQUE((_Float16)1);
    CHECK(table[OPAQUE(0)] * 2 == 3 && table[OPAQUE(1)] == 65504 && table[OPAQUE(2)] < 0);
    CHECK((_Float16)(half + one) == 2048 && (int)half == 2048 && ++one == 2 && (half /= one) == 1024);
#if defined __x86_64__ || defined __i386__
    // Without hardware for the format, x86 computes a whole expression in float and rounds once.
    half = 2048, one = 1;
    CHECK((_Float16)(half + one + one) == 2050);
#endif
#endif
#if defined __x86_64__ || defined __aarch64__
    static __bf16 brain = 1.5f;
    CHECK((float)OPAQUE(brain) == 1.5f && __builtin_bit_cast(uint16_t, OPAQUE(brain)) == 0x3fc0);
#endif
#if !defined __powerpc__ && !defined __s390x__
    __fp16 storage = OPAQUE(0.5f);
    CHECK((storage += 2) == 2.5 && storage++ == 2.5 && storage * 2 == 7);
#endif
#ifdef __x86_64__
    CHECK(OPAQUE((__float128)1) + 0x1p-100Q > 1 && (long double)OPAQUE(0.5Q) == 0.5L);
#endif
}

int main(void)
{
    SPECIAL_VALUES(float);
    SPECIAL_VALUES(double);
#ifndef __powerpc__ // Its pair of doubles is not an IEEE format.
    SPECIAL_VALUES(long double);
#endif
    literals_and_conversions();
    narrow_formats();
    return verdict();
}
