// GNU vectors: lane-wise operators, scalars as operands, casts and shuffles.
// FLAGS: -Wno-psabi
#include "check.h"

typedef int ints __attribute__((vector_size(16)));
typedef unsigned naturals __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(4)));
typedef short shorts __attribute__((vector_size(8)));
typedef double doubles __attribute__((vector_size(32)));

#define IS(vector, ...) ({ \
    __auto_type got = (vector); \
    __typeof__(got) wanted = {__VA_ARGS__}; \
    !memcmp(&got, &wanted, sizeof got); })

static ints table[] = {{1, 2}, {3}, (ints){4, 5, 6, 7}};
static doubles halved(doubles v) { return v / 2; }

int main(void)
{
    ints a = {OPAQUE(-8), 7, 0, 100}, b = {2, OPAQUE(3), 1, -1};
    floats f = {OPAQUE(1.5f), -2.5f, __builtin_nanf("")};
    bytes small = {OPAQUE(200), 100, 1, 255};
    CHECK(IS(a + b, -6, 10, 1, 99) && IS(a * b, -16, 21, 0, -100) && IS(a / b, -4, 2, 0, -100));
    CHECK(IS(a % 3, -2, 1, 0, 1) && IS(1 - a, 9, -6, 1, -99));
    CHECK(IS(-a, 8, -7, 0, -100) && IS(~b, -3, -4, -2, 0));
    CHECK(IS(a >> 1, -4, 3, 0, 50) && IS((naturals)a >> 28, 15) && IS(1 << (b & 3), 4, 8, 2, 8));
    CHECK(IS(a < b, -1, 0, -1, 0) && IS((naturals)a < (naturals)b, 0, 0, -1, -1) && IS(a == 7, 0, -1));
    CHECK(IS(f != f, 0, 0, -1, 0) && IS(f >= 0, -1, 0, 0, -1) && __builtin_signbit((-f)[3]));
    CHECK(IS(small + small, 144, 200, 2, 254));
    CHECK(IS(small / 3, 66, 33, 0, 85) && IS(small > 127, -1, 0, 0, -1));
    CHECK(IS(OPAQUE(0) ? a : b, 2, 3, 1, -1) && IS(halved((doubles){2, 4, 6, 8}), 1, 2, 3, 4));

    a[OPAQUE(2)] = 5, a[0]++, a[3] /= 10;
    CHECK(IS(a, -7, 7, 5, 10) && IS(a += 1, -6, 8, 6, 11) && IS(a ^= a, 0) && (b + b)[OPAQUE(1)] == 6);
    CHECK(IS(OPAQUE(&table[0])[0], 1, 2, 0, 0) && table[OPAQUE(2)][3] == 7);
    CHECK(((ints)f)[0] == 0x3fc00000 && (unsigned)small == BY_BYTE_ORDER(0xff0164c8, 0xc86401ff) &&
          ((shorts)OPAQUE(-2LL))[3] == BY_BYTE_ORDER(-1, -2));

    f[2] = 3;
    CHECK(IS(__builtin_convertvector(f, ints), 1, -2, 3));
    CHECK(IS(__builtin_convertvector(b, shorts), 2, 3, 1, -1));
    CHECK(IS(__builtin_convertvector(small, doubles), 200, 100, 1, 255));
    CHECK(IS(__builtin_convertvector((shorts){-1}, naturals), ~0u));
    CHECK(__builtin_convertvector(f, doubles)[1] == -2.5);
    CHECK(IS(__builtin_shufflevector(b, table[2], 7, 0, 4, 1), 7, 2, 4, 3));
    CHECK(IS(__builtin_shufflevector(b, b, 3, 2), -1, 1) && __builtin_shufflevector(b, b, -1, 1)[1] == 3);
    CHECK(IS(__builtin_shufflevector(table[2], b), 6, 7, 5, 7));
    CHECK(IS(__builtin_elementwise_abs(b), 2, 3, 1, 1) && IS(__builtin_elementwise_max(a, b), 2, 3, 1, 0));
    CHECK(IS(__builtin_elementwise_add_sat(small, small), 255, 200, 2, 255));
    CHECK(__builtin_reduce_add(b) == 5 && __builtin_reduce_min(b) == -1);
    CHECK(__builtin_reduce_max(small) == 255);
    return verdict();
}
