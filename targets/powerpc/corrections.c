/* Where <altivec.h> gives wrong results on a little-endian processor, the only kind that billow
 * has. With these, each gives GCC's result. testsuite/inputs/execute/powerpc-corrections.c has the
 * values.
 */
#include "headers/headers.h"

#define QUAD "(vector unsigned __int128)"
/* With a mask from bit 0 to bit 127. */
#define ROTATED "__builtin_altivec_vrlqnm(" QUAD "__a, ((__b & 127) | 127 << 8) << 64)"

// clang-format off
static const Correction corrections[] = {
    /* vec_pack_to_short_fp32 merges words where it should pack halves. */
    {"(vector unsigned short)vec_mergee(__resa, __resb)",
     "vec_pack((vector unsigned int)__resa, (vector unsigned int)__resb)"},

    /* vec_rl of a quadword rotates the count by the value. Shifts will not do: LLVM 22 joins them
     * into a vrlq, and puts its count in the wrong half. */
    {"((" QUAD "__b\n                                   << " QUAD "__a) |\n"
     "                                  (" QUAD "__b >>\n"
     "                                   ((__CHAR_BIT__ *\n"
     "                                     sizeof(vector unsigned __int128)) -\n"
     "                                    " QUAD "__a)))",
     ROTATED "\n\n\n\n\n"},
    {"(__b << __a)|(__b >> ((__CHAR_BIT__ * sizeof(vector unsigned __int128)) - __a))", ROTATED},

    /* vec_rlmi of a quadword: the instruction wants the count and the mask in the upper half. */
    {"vrlqmi(__a, __c, __b)", "vrlqmi(__a, __c << 64, __b)"},
    {QUAD "__a, " QUAD "__c,\n      " QUAD "__b)", QUAD "__a, " QUAD "__c << 64,\n      " QUAD "__b)"},

    /* vec_rlnm of a quadword takes the count from the mask's operand, and the mask from the count's. */
    {"-1, -1, 16, 0,\n                              1, -1,", "-1, -1, 0, 16,\n                              17, -1,"},

    /* vec_extractl and vec_extracth count the second vector's bytes before the first's. */
    {"return __builtin_altivec_vextdubvrx(__a, __b,", "return __builtin_altivec_vextdubvrx(__b, __a,"},
    {"return __builtin_altivec_vextduhvrx(__a, __b,", "return __builtin_altivec_vextduhvrx(__b, __a,"},
    {"return __builtin_altivec_vextduwvrx(__a, __b,", "return __builtin_altivec_vextduwvrx(__b, __a,"},
    {"return __builtin_altivec_vextddvrx(__a, __b,", "return __builtin_altivec_vextddvrx(__b, __a,"},
    {"return __builtin_altivec_vextdubvlx(__a, __b,", "return __builtin_altivec_vextdubvlx(__b, __a,"},
    {"return __builtin_altivec_vextduhvlx(__a, __b,", "return __builtin_altivec_vextduhvlx(__b, __a,"},
    {"return __builtin_altivec_vextduwvlx(__a, __b,", "return __builtin_altivec_vextduwvlx(__b, __a,"},
    {"return __builtin_altivec_vextddvlx(__a, __b,", "return __builtin_altivec_vextddvlx(__b, __a,"},

    /* vec_permx numbers bytes from the big end, unlike vec_perm. */
    {"(vector unsigned char)__a, (vector unsigned char)__b, __c, __d)",
     "(vector unsigned char)(__b), (vector unsigned char)(__a), ~(__c), 7 - (__d))"},

    /* vec_splati_ins changes the other word of each doubleword. */
    {"__a[1 - __d] = __c;", "__a[__d] = __c;"},
    {"__a[3 - __d] = __c;", "__a[2 + __d] = __c;"},
    {0}};
// clang-format on

const FaultyHeader altivec_corrections = {"altivec.h", corrections, NULL};
