// The target-independent builtins that headers and ordinary programs lean on.
#include "check.h"
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

static void bits(void)
{
    uint32_t word = OPAQUE(0x00f00100u);
    uint64_t wide = OPAQUE(0x0102030400000000ull);
    CHECK(__builtin_clz(word) == 8 && __builtin_ctz(word) == 8 && __builtin_popcount(word) == 5);
    CHECK(__builtin_clzll(wide) == 7 && __builtin_ctzll(wide) == 34 && __builtin_parityll(wide) == 1);
    CHECK(__builtin_ffs(word) == 9 && __builtin_ffs(OPAQUE(0)) == 0 && __builtin_clrsb(OPAQUE(-1)) == 31);
    CHECK(__builtin_clzg(OPAQUE((uint8_t)1)) == 7 && __builtin_ctzg(OPAQUE(0u), -5) == -5);
    CHECK(__builtin_bswap16(word) == 1 && __builtin_bswap32(word) == 0x1f000);
    CHECK(__builtin_bswap64(wide) == 0x4030201);
    CHECK(__builtin_rotateleft32(word, OPAQUE(44)) == 0x0010000f);
    CHECK(__builtin_rotateright64(wide, 32) == 0x1020304);
    CHECK(__builtin_bitreverse8(OPAQUE(3)) == 0xc0);
    CHECK(__builtin_bit_cast(uint32_t, OPAQUE(1.f)) == 0x3f800000);
    struct halves { uint16_t low, high; } halves = __builtin_bit_cast(struct halves, word);
    CHECK(halves.high == BY_BYTE_ORDER(0xf0, 0x100) && __builtin_bit_cast(int, halves) == 0xf00100);
}

// The operation is exact whatever the three types; only the result is narrowed.
static void overflow(void)
{
    int whole;
    unsigned natural, carry;
    int8_t tiny;
    uint64_t wide;
    CHECK(__builtin_add_overflow(OPAQUE(INT_MAX), 1, &whole) && whole == INT_MIN);
    CHECK(!__builtin_add_overflow(OPAQUE(INT_MAX), 1, &natural));
    CHECK(__builtin_add_overflow(OPAQUE(-1), 0, &wide));
    CHECK(!__builtin_sub_overflow(OPAQUE(1u), 2u, &tiny));
    CHECK(tiny == -1 && __builtin_sub_overflow(0, 1, &natural));
    CHECK(__builtin_mul_overflow(OPAQUE(16), 8LL, &tiny));
    CHECK(tiny == -128 && !__builtin_mul_overflow(-16, 8u, &tiny));
    CHECK(__builtin_mul_overflow(OPAQUE(1ull << 32), 1ull << 32, &wide) && wide == 0);
    CHECK(__builtin_smul_overflow(OPAQUE(INT_MIN), -1, &whole) && !__builtin_uadd_overflow(1, 2, &natural));
    CHECK(__builtin_addc(OPAQUE(UINT_MAX), 0, 1, &carry) == 0 && carry == 1);
}

static void memory(void)
{
    _Alignas(16) char text[16] = "abcdef";
    CHECK(__builtin_memmove(text + 1, text, OPAQUE(4)) == text + 1 && !__builtin_strcmp(text, "aabcdf"));
    CHECK(__builtin_memset(text, OPAQUE(0x178), 2) == text);
    CHECK(__builtin_memcpy(text + 2, "yz", 2) == text + 2);
    CHECK(__builtin_memcmp(text, "xxyz", 4) == 0);
    CHECK(__builtin_strlen(text) == 6 && __builtin_strchr(text, 'y'));
    CHECK(__builtin___memcpy_chk(text, "12", OPAQUE(2), sizeof text) == text && text[1] == '2');
    struct { char first[4], second[6]; } record;
    CHECK(__builtin_object_size(record.first + 1, 0) == 9 && __builtin_object_size(record.first + 1, 1) == 3);
    CHECK(__builtin_object_size(OPAQUE(&text[0]), 0) == SIZE_MAX);
    CHECK(!__builtin_object_size(OPAQUE(&text[0]), 2));
    CHECK(__builtin_align_up(text + 1, 8) == text + 8);
    CHECK(__builtin_assume_aligned(text + 4, 16, 4) == text + 4);
    __builtin_prefetch(STEP('p', text), 1, 0);
    CHECK(STEPS("p") && __builtin_constant_p(3 * 4) && !__builtin_constant_p(OPAQUE(1)));
}

static void mathematics(void)
{
    double half = OPAQUE(-2.5);
    CHECK(__builtin_fabs(half) == 2.5 && __builtin_floor(half) == -3 && __builtin_ceilf(half) == -2);
    CHECK(__builtin_round(half) == -3 && __builtin_rint(half) == -2 && __builtin_lround(half) == -3);
    CHECK(__builtin_copysignl(1, half) == -1 && __builtin_sqrt(half * -10) == 5);
    CHECK(__builtin_fma(half, 2, 1) == -4);
    CHECK(__builtin_fmax(half, __builtin_nan("")) == half && __builtin_fmod(half, 2) == -0.5);
    CHECK(__builtin_powi(half, 2) == 6.25 && __builtin_huge_val() > 1e308 && llabs(OPAQUE(-3LL)) == 3);
}

int main(void)
{
    bits();
    overflow();
    memory();
    mathematics();
    return verdict();
}
