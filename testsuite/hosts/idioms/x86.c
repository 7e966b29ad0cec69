// What AArch64 should make of each. A comment has a pattern for its assembly, and one that must not
// match.
#include <immintrin.h>
#include <stdint.h>

#define IDIOM(name) uint64_t name(uint8_t *a, uint8_t *b)
#define A _mm_loadu_si128((void *)a)
#define B _mm_loadu_si128((void *)b)
#define A2 _mm256_loadu_si256((void *)a)
#define B2 _mm256_loadu_si256((void *)b)
#define A4 _mm512_loadu_si512(a)
#define B4 _mm512_loadu_si512(b)

// HAS: shrn, NOT: addp|addv
IDIOM(any) {
  return _mm_movemask_epi8(_mm_cmpgt_epi8(A, B)) != 0;
}
// HAS: shrn, NOT: addp|addv
IDIOM(all) {
  return _mm_movemask_epi8(_mm_cmpeq_epi8(A, B)) == 0xffff;
}
// HAS: shrn, NOT: addp|addv
IDIOM(none_of_32) {
  return !_mm256_movemask_epi8(_mm256_cmpgt_epi8(A2, B2));
}
// HAS: shrn, NOT: addp|addv
IDIOM(all_of_64) {
  return _mm512_cmpge_epu8_mask(A4, B4) == ~0ULL;
}
// HAS: shrn, NOT: addp|addv
IDIOM(first) {
  const unsigned found = _mm_movemask_epi8(_mm_cmpgt_epi8(A, B));
  return found ? __builtin_ctz(found) : 99;
}
// HAS: clz
IDIOM(last) {
  const unsigned found = _mm_movemask_epi8(_mm_cmpgt_epi8(A, B));
  return found ? 31 - __builtin_clz(found) : 99;
}
// HAS: clz
IDIOM(first_or_16) {
  return _tzcnt_u16(_mm_movemask_epi8(_mm_cmpgt_epi8(A, B)));
}
// HAS: clz
IDIOM(last_or_16) {
  return __lzcnt16(_mm_movemask_epi8(_mm_cmpgt_epi8(A, B)));
}
// HAS: addv, NOT: cnt|addp
IDIOM(count) {
  return __builtin_popcount(_mm_movemask_epi8(_mm_cmpeq_epi8(A, B)));
}
// HAS: addv, NOT: cnt|addp
IDIOM(count_of_64) {
  return __builtin_popcountll(_mm512_cmpeq_epi8_mask(A4, B4));
}
// HAS: addp, NOT: addv
IDIOM(gather_64) {
  return _mm512_cmpeq_epi8_mask(A4, B4);
}
// HAS: addp, NOT: tbz|ubfx
IDIOM(gather_under_mask) {
  return _mm512_mask_cmpeq_epi8_mask(*(uint64_t *)b, A4, B4);
}
// HAS: cmtst, NOT: ubfx
IDIOM(blend_by_bits) {
  _mm512_storeu_si512(a, _mm512_mask_add_epi8(A4, *(uint64_t *)b, A4, B4));
  return 0;
}
// HAS: cmgt, NOT: addp|addv|fmov
IDIOM(mask_stays_in_lanes) {
  _mm512_storeu_si512(a, _mm512_mask_add_epi32(A4, _mm512_cmpgt_epi32_mask(A4, B4), A4, B4));
  return 0;
}
// HAS: rev64|ext, NOT: movi
IDIOM(constant_shuffle) {
  _mm_storeu_si128((void *)a,
                   _mm_shuffle_epi8(B, _mm_set_epi64x(0x0706050403020100, 0x0f0e0d0c0b0a0908)));
  return 0;
}
// HAS: aese, NOT: (?s)eor.*eor
IDIOM(rounds) {
  _mm_storeu_si128((void *)a, _mm_aesenclast_si128(_mm_aesenc_si128(_mm_xor_si128(A, B), B), A));
  return 0;
}
// HAS: aesd, NOT: (?s)eor.*eor
IDIOM(inverse_rounds) {
  _mm_storeu_si128((void *)a, _mm_aesdec_si128(_mm_aesdec_si128(_mm_xor_si128(A, B), B), A));
  return 0;
}
// HAS: tbl, NOT: cnt
IDIOM(constant_matrices) {
  const __m128i matrices = _mm_set_epi64x(0x8040201008040201, 0x123456789abcdef0);
  _mm_storeu_si128((void *)a, _mm_gf2p8affine_epi64_epi8(B, matrices, 5));
  return 0;
}
// HAS: sqrdmulh, NOT: cmeq
IDIOM(constant_factor) {
  _mm_storeu_si128((void *)a, _mm_mulhrs_epi16(B, _mm_set1_epi16(9000)));
  return 0;
}
// HAS: abs, NOT: mul
IDIOM(own_sign) {
  _mm_storeu_si128((void *)a, _mm_sign_epi8(B, B));
  return 0;
}
// HAS: saddlp, NOT: mull
IDIOM(sums_of_words) {
  _mm_storeu_si128((void *)a, _mm_madd_epi16(B, _mm_set1_epi16(1)));
  return 0;
}
// HAS: smlal, NOT: zip|addp
IDIOM(interleaved_products) {
  _mm_storeu_si128((void *)a, _mm_madd_epi16(_mm_unpacklo_epi16(A, B), _mm_set1_epi32(0x80001234)));
  return 0;
}
// HAS: ushr, NOT: ushl
IDIOM(constant_count) {
  _mm_storeu_si128((void *)a, _mm_srl_epi32(B, _mm_cvtsi32_si128(5)));
  return 0;
}
// HAS: smull, NOT: fmov
IDIOM(even_products) {
  _mm256_storeu_si256((void *)a, _mm256_mul_epi32(A2, B2));
  return 0;
}
// HAS: addv, NOT: \.h\[|\.b\[1|#0xf\b
IDIOM(gather_4_under_mask) {
  return _mm_mask_cmpgt_epi32_mask(*b, A, B);
}
// HAS: addv, NOT: #0xf\b
IDIOM(gather_4) {
  return _mm_movemask_ps(_mm_castsi128_ps(A));
}
// HAS: cmgt, NOT: addp
IDIOM(gather_2) {
  return _mm_cmpgt_epi64_mask(A, B);
}
// HAS: tbl, NOT: addv
IDIOM(bits_stay_bits) {
  _mm_storeu_si128((void *)a, _mm_maskz_compress_epi32(*a, B));
  return 0;
}
// HAS: cmtst, NOT: ubfx
IDIOM(four_bits_from_memory) {
  _mm_storeu_si128((void *)a, _mm_maskz_add_epi32(*a, B, B));
  return 0;
}
// HAS: umaxp
IDIOM(no_common_bit) {
  return _mm_testz_si128(A, B);
}
// HAS: clz\s+v, NOT: cnt
IDIOM(leading_zeros) {
  _mm_storeu_si128((void *)a, _mm_lzcnt_epi64(B));
  return 0;
}
// HAS: umull\s+v
IDIOM(product_of_low_words) {
  const __m64 x = *(__m64 *)a, y = *(__m64 *)b;
  *(__m64 *)a = _mm_avg_pu8(x, _mm_mul_su32(_mm_adds_pu8(x, y), _mm_subs_pu8(x, y)));
  return 0;
}
// HAS: ldr, NOT: dup
IDIOM(gathered_lanes) {
  _mm_storeu_si128((void *)a, _mm_i32gather_epi64((void *)b, _mm_srli_epi32(A, 27), 1));
  return 0;
}
// HAS: fcmp\s, NOT: xtn
IDIOM(first_is_less) {
  return _mm_comilt_ss(_mm_castsi128_ps(_mm_avg_epu8(A, B)), _mm_castsi128_ps(_mm_max_epu8(A, B)));
}
// HAS: fcm, NOT: xtn|csetm
IDIOM(first_lane_of_ones) {
  const __m128 x = _mm_castsi128_ps(_mm_avg_epu8(A, B)), y = _mm_castsi128_ps(_mm_max_epu8(A, B));
  _mm_storeu_ps((void *)a, _mm_cmpnle_ss(x, y));
  return 0;
}

#define FLOATS _mm_castsi128_ps(B)

// HAS: fcmgt[\s\S]*fmaxnm, NOT: fminnm
IDIOM(clamp) {
  _mm_storeu_ps((void *)a, _mm_max_ps(_mm_min_ps(FLOATS, _mm_set1_ps(2)), _mm_setzero_ps()));
  return 0;
}
// HAS: fminnm
IDIOM(limit_of_product) {
  _mm_storeu_ps((void *)a, _mm_min_ps(_mm_mul_ps(FLOATS, FLOATS), _mm_set1_ps(2)));
  return 0;
}
// HAS: fcm, NOT: fminnm
IDIOM(tie_of_zeros) {
  _mm_storeu_ps((void *)a, _mm_min_ps(_mm_mul_ps(FLOATS, _mm_set1_ps(3)), _mm_setzero_ps()));
  return 0;
}

// HAS: usubl\s[\s\S]*uaddl2|uaddl2[\s\S]*usubl\s, NOT: zip
IDIOM(widened) {
  const __m128i x = A, y = B, zero = _mm_setzero_si128();
  const __m128i low = _mm_sub_epi16(_mm_unpacklo_epi8(x, zero), _mm_unpacklo_epi8(y, zero));
  const __m128i high = _mm_add_epi32(_mm_unpackhi_epi16(x, zero), _mm_unpackhi_epi16(y, zero));
  _mm_storeu_si128((void *)a, _mm_avg_epu8(low, high));
  return 0;
}
