// TARGETS: aarch64
// FLAGS: -march=armv9-a
// PROCESSORS: max,sve-default-vector-length=16 max,sve-default-vector-length=64 max,sve-default-vector-length=256
#include "check.h"
#include <arm_neon_sve_bridge.h>
#include <arm_sve.h>

enum { COUNT_OF_WORDS = 203 };
static int words[COUNT_OF_WORDS], results[3 * COUNT_OF_WORDS];

__attribute__((noinline)) static svint32x2_t both(svbool_t active, svint32_t a, svint32_t b)
{
    return svcreate2(svadd_z(active, a, b), svsub_m(active, a, 3));
}

/* The ninth vector and the fifth predicate go by address. */
__attribute__((noinline)) static svint32_t many(svint32x4_t a, svint32x4_t b, svint32_t c, svbool_t p, svbool_t q,
                                                svbool_t r, svbool_t s, svbool_t t)
{
    return svsel(p & q & r & s & t, svget4(a, 3) + svget4(b, 1), c);
}

__attribute__((noinline)) static void double_in_place(svfloat64_t *v) { *v += *v; }

static void loops(void)
{
    long sum = 0, expected = 0;
    for (int i = 0; i < COUNT_OF_WORDS; i += svcntw()) {
        svbool_t active = svwhilelt_b32(i, (int)COUNT_OF_WORDS);
        svint32_t a = svld1(active, words + i);
        svint32x2_t pair = both(active, a, svindex_s32(i, 1));
        sum += svaddv(svcmpgt(active, a, 0), a);
        svst3(active, results + 3 * i, svcreate3(svget2(pair, 0), svget2(pair, 1), a * a >> 2));
    }
    for (int i = 0; i < COUNT_OF_WORDS; i++) {
        expected += words[i] > 0 ? words[i] : 0;
        CHECK(results[3 * i] == words[i] + i && results[3 * i + 1] == words[i] - 3 &&
              results[3 * i + 2] == words[i] * words[i] >> 2);
    }
    CHECK(sum == expected);
}

static void values(void)
{
    svbool_t all = svptrue_b32(), two = svptrue_pat_b32(SV_VL2);
    svint32_t index = svindex_s32(OPAQUE(10), 1), seven = svdup_s32(7);
    svint32x4_t four = svcreate4(seven, index, seven, -index);
    svint32_t chosen = many(svset4(four, 3, index), four, seven, all, all, all, all, two);
    CHECK(chosen[0] == 20 && chosen[1] == 22 && chosen[2] == 7);
    unsigned long lanes = __builtin_vectorelements(index);
    CHECK(lanes == svcntw() && svlen(index) == svcntb() / 4);

    svint32_t either = OPAQUE(1) ? index : seven;
    either[3] = -1;
    CHECK(svminv(all, either) == -1 && svlastb(all, index) == 9 + (int)svcntw());
    CHECK(svcntp_b32(all, ~two) == svcntw() - 2);

    __asm__("neg %0.s, %1/m, %0.s" : "+w"(seven) : "Upl"(two));
    CHECK(seven[1] == -7 && seven[2] == 7);

    svfloat64_t halves = svdup_f64(0.5);
    double_in_place(&halves);
    CHECK(svaddv(svptrue_b64(), halves) == svcntd());

    svint32_t gathered = svld1_gather_index(two, words, index);
    CHECK(gathered[0] == words[10] && gathered[1] == words[11] && gathered[2] == 0);
    CHECK(svget_neonq(svdup_neonq(svget_neonq(index)))[3] == 13);
    CHECK(svqrdmulh(svdup_s16(-32768), (short)-32768)[0] == 32767);
}

int main(void)
{
    for (int i = 0; i < COUNT_OF_WORDS; i++)
        words[i] = i * 37 % 101 - 50;
    loops();
    values();
    return verdict();
}
