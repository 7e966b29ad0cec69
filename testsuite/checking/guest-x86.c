// A masked or partial access touches no more than the instruction does.
// QUIET: -O0 -fsanitize=address,undefined -fportable-builtins
// QUIET: -O2 -fsanitize=address,undefined -fportable-builtins
#include "faults.h"
#include <immintrin.h>

static volatile __m512i sink;
#define KEEP(value)                                                                                \
  do {                                                                                             \
    __auto_type kept = (value);                                                                    \
    memcpy((void *)&sink, &kept, sizeof kept);                                                     \
  } while (0)

static void faults(void) {
  char *three = calloc(3, 1);
  int *two = calloc(2, sizeof(int));
  const int low = OPAQUE(3);
  const __m128i first = _mm_setr_epi32(-1, OPAQUE(-1), 0, 0), index = _mm_setr_epi32(0, 1, 50, -9);
  KEEP(_mm512_maskz_loadu_epi8(OPAQUE(7), three));
  KEEP(_mm256_maskz_loadu_epi32(12, two - 2));
  KEEP(_mm512_maskz_expandloadu_epi32(OPAQUE(0x8100), two));
  KEEP(_mm_maskz_expandloadu_epi8(OPAQUE(0x8101), three));
  KEEP(_mm_maskload_epi32(two, first));
  KEEP(_mm256_maskload_ps((float *)two, _mm256_zextsi128_si256(first)));
  KEEP(_mm_mask_i32gather_epi32(first, two, index, first, 4));
  KEEP(_mm_mmask_i32gather_epi32(first, low, index, two, 4));
  KEEP(_mm_loadl_epi64((__m128i *)two));
  KEEP(_mm_loadu_si16(three + 1));
  KEEP(_mm_load_ss((float *)two + 1));
  KEEP(_mm_maskz_load_ss(low - 3, (float *)two + 2));
  KEEP(_mm_loadh_pi(_mm_setzero_ps(), (__m64 *)two));
  _mm512_mask_storeu_epi8(three, OPAQUE(7), _mm512_setzero_si512());
  _mm512_mask_compressstoreu_epi32(two, OPAQUE(0x8100), _mm512_setzero_si512());
  _mm_mask_cvtepi32_storeu_epi8(three, OPAQUE(7), first);
  _mm_mask_i32scatter_epi32(two, low, index, first, 4);
  _mm_maskstore_epi32(two, first, index);
  _mm_maskmoveu_si128(index, _mm_setr_epi32(OPAQUE(0xffffff), 0, 0, 0), three);
  _mm_storel_epi64((__m128i *)two, first);
  free(three);
  free(two);
}
