/* Where Clang's headers for AVX10.2 lose an operand. testsuite/inputs/execute/x86-corrections.c has
 * the values. */
#include "headers/headers.h"

/* _mm_mask_minmax_ph ignores its mask. */
static const Correction narrow[] = {
    {"(__v8hf)(__m128h)(W), (__mmask16)-1", "(__v8hf)(__m128h)(W), (__mmask8)(U)"}, {0}};

/* _mm512_minmax_pbh and its masked forms take the first operand twice. */
static const Correction wide[] = {
    {"(__v32bf)(__m512bh)(A), (int)(C)", "(__v32bf)(__m512bh)(B), (int)(C)"}, {0}};

static const FaultyHeader wide_header = {"avx10_2_512minmaxintrin.h", wide, NULL};
const FaultyHeader x86_corrections = {"avx10_2minmaxintrin.h", narrow, &wide_header};
