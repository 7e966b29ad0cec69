// Clang's extended vectors: swizzles as values and as lvalues, splats, three lanes and packed booleans.
#include "check.h"

typedef float float4 __attribute__((ext_vector_type(4)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef int int4 __attribute__((ext_vector_type(4)));
typedef unsigned char byte16 __attribute__((ext_vector_type(16)));
typedef _Bool bool8 __attribute__((ext_vector_type(8)));

#define IS(vector, ...) ({ \
    __auto_type got = (vector); \
    double wanted[] = {__VA_ARGS__}; \
    int same = COUNT(wanted) == __builtin_vectorelements(got); \
    for (int lane = 0; lane < COUNT(wanted); lane++) \
        same &= got[lane] == wanted[lane]; \
    same; })
#define PAIR(vector, first, second) (vector).first##second

static float3 corners[2] = {{1, 2, 3}, {4, 5, 6}};
static float4 splat = 2.5f;
static float3 rotated(float3 v) { return v.yzx; }

int main(void)
{
    float4 v = {OPAQUE(1), 2, 3, 4}, *pointer = &v;
    CHECK(v.x == 1 && v.a == 4 && IS(v.wzyx, 4, 3, 2, 1) && IS(v.xxy, 1, 1, 2) && IS(PAIR(v, z, x), 3, 1));
    CHECK(IS(v.lo, 1, 2) && IS(v.hi, 3, 4) && IS(v.even, 1, 3) && IS(pointer->odd, 2, 4) && v.hi.yx.x == 4);
    PAIR(v, w, x) = v.xw;
    CHECK(IS(v, 4, 2, 3, 1));
    STEP('a', pointer)->zy += (float2){10, 20};
    v.wzyx.lo.y = 7, v.x++;
    CHECK(IS(v, 5, 22, 7, 1) && STEPS("a") && IS(v.yz = 0, 0, 0) && IS((v * 2).wx, 2, 10));
    CHECK(IS(((float4){v.w, 8}), 1, 8, 0, 0) && IS((float4)OPAQUE(3), 3, 3, 3, 3) && OPAQUE(splat).w == 2.5);

    corners[0] = rotated(corners[OPAQUE(1)]) + 1;
    CHECK(sizeof(float3) == 16 && IS(corners[0], 6, 7, 5) && IS(corners[1], 4, 5, 6) && corners[1].hi.x == 6);

    int4 n = {OPAQUE(0), 5, -1, 0};
    CHECK(IS(!n, -1, 0, 0, -1) && IS(n && n.yyxx, 0, -1, 0, 0) && IS(n || n.yxxx, -1, -1, -1, 0));
    CHECK(IS(n > 0 ? n : (int4)9, 9, 5, 9, 9) && IS(n << 1, 0, 10, -2, 0));
    byte16 bytes = OPAQUE(1);
    bytes.sF0 = bytes.s12 + 254;
    CHECK(bytes[15] == 255 && bytes[0] == 255 && bytes.sa == 1);

    bool8 mask = {1, 0, 0, 0, 0, 0, 0, 1};
    mask[OPAQUE(2)] = 1;
    CHECK(sizeof mask == 1 && __builtin_bit_cast(unsigned char, mask) == BY_BYTE_ORDER(0x85, 0xa1));
    CHECK(mask[2] && !(~mask)[0] && (mask & mask)[7]);
    return verdict();
}
