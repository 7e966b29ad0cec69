/* Intrinsics that the headers write as builtins, as C on plain char, and as macros. */
#include "operands.h"
#include <x86intrin.h>

static union {
  __m256i y;
  __m256 ys;
  __m128i x;
  __m128 xs;
  __m64 m;
  char bytes[32];
  unsigned long long q;
  unsigned d;
} a, b, c;

__attribute__((target("avx2"))) static __m256i gathered(void) {
  return _mm256_i32gather_epi32((const int *)a.bytes, _mm256_srli_epi32(b.y, 29), 4);
}

static __m128i stored_under_mask(void) {
  _mm_maskmoveu_si128(a.x, b.x, c.bytes);
  _mm_sfence();
  return c.x;
}

static unsigned long long high_product(void) {
  unsigned long long high;
  _mulx_u64(a.q, b.q, &high);
  return high;
}

/* Zero, unless it is fused. */
static __m256 rounding_error(__m256 x, __m256 y) {
  return _mm256_fmsub_ps(x, y, _mm256_mul_ps(x, y));
}

int main(void) {
  SHOW(_mm_cmpgt_epi8(a.x, b.x));
  SHOW(_mm256_min_epi8(a.y, b.y));
  SHOW(_mm256_abs_epi8(a.y));
  SHOW(_mm256_cvtepi8_epi32(a.x));
  SHOW(_mm_cvtpi8_ps(a.m));
  SHOW(_mm_adds_epi8(a.x, _mm_set1_epi8(-100)));
  SHOW(_mm_extract_epi8(a.x, 13));
  SHOW((__v16qi)a.x >> 1);
  SHOW(_mm256_movemask_epi8(a.y));
  SHOW(_mm256_shuffle_epi8(a.y, b.y));
  SHOW(_mm_blendv_epi8(a.x, b.x, c.x));
  SHOW(_mm256_maddubs_epi16(a.y, b.y));
  SHOW(_mm_packs_epi16(a.x, b.x));
  SHOW(_mm_alignr_epi8(a.x, b.x, 19));
  SHOW(_mm_sll_epi16(a.x, b.x));
  SHOW(_mm_srai_epi32(a.x, (int)(b.d % 70)));
  SHOW(_mm256_srlv_epi32(a.y, b.y));
  SHOW(_mm_cvttps_epi32(a.xs));
  SHOW(_mm256_cvtps_epi32(a.ys));
  SHOW(_mm_cvtss_si64(a.xs));
  SHOW(_mm_cvtepi32_ps(a.x));
  SHOW(_mm_min_ps(a.xs, b.xs));
  SHOW(_mm256_cmp_ps(a.ys, b.ys, _CMP_NLT_UQ));
  SHOW(rounding_error(_mm256_cvtepi32_ps(a.y), _mm256_cvtepi32_ps(b.y)));
  SHOW(_mm_cmpistri(a.x, b.x, _SIDD_SBYTE_OPS | _SIDD_CMP_RANGES));
  SHOW(_mm_crc32_u64(a.d, b.q));
  SHOW(_mm_aesenc_si128(a.x, b.x));
  SHOW(_mm_clmulepi64_si128(a.x, b.x, 0x10));
  SHOW(_pext_u64(a.q, b.q));
  SHOW(_tzcnt_u32(a.d));
  SHOW(high_product());
  SHOW(gathered());
  SHOW(stored_under_mask());
}
