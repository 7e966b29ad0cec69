// What x86-64 should make of each. A comment has a pattern for its assembly, and one that must not
// match.
#include <arm_neon.h>

#define IDIOM(name) uint64_t name(uint8_t *a, uint8_t *b)
#define A vld1q_u8(a)
#define B vld1q_u8(b)
#define NIBBLES(ones)                                                                              \
  vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(ones), 4)), 0)

// HAS: pmovmskb|ptest, NOT: psrlw
IDIOM(any) {
  return NIBBLES(vceqq_u8(A, B)) != 0;
}
// HAS: pmovmskb|ptest, NOT: psrlw
IDIOM(all) {
  return NIBBLES(vcgeq_u8(A, B)) == ~0ULL;
}
// HAS: pmovmskb, NOT: psrlw|shr
IDIOM(first) {
  const uint64_t found = NIBBLES(vceqq_u8(A, B));
  return found ? __builtin_ctzll(found) >> 2 : 99;
}
// HAS: pmovmskb, NOT: psrlw
IDIOM(last) {
  const uint64_t found = NIBBLES(vceqq_u8(A, B));
  return found ? __builtin_clzll(found) : 99;
}
// HAS: pmovmskb, NOT: psrlw
IDIOM(count) {
  return __builtin_popcountll(NIBBLES(vcltq_u8(A, B)));
}
// HAS: pmovmskb|ptest, NOT: pmaxub
IDIOM(any_by_maximum) {
  return vmaxvq_u8(vceqq_u8(A, B)) != 0;
}
// HAS: aesenc\s, NOT: aesdec
IDIOM(rounds) {
  vst1q_u8(a, veorq_u8(vaeseq_u8(vaesmcq_u8(vaeseq_u8(vaesmcq_u8(vaeseq_u8(A, B)), A)), B), A));
  return 0;
}
// HAS: aesenc\s, NOT: aesdec
IDIOM(one_round) {
  vst1q_u8(a, vaesmcq_u8(vaeseq_u8(A, B)));
  return 0;
}
// HAS: aesdec\s, NOT: aesimc
IDIOM(inverse_rounds) {
  vst1q_u8(a, vaesimcq_u8(vaesdq_u8(vaesimcq_u8(vaesdq_u8(A, B)), A)));
  return 0;
}
// HAS: packuswb, NOT: (?s)packuswb.*packuswb|punpck
IDIOM(joined_halves) {
  vst1q_u8(a,
           vcombine_u8(vqmovun_s16(vreinterpretq_s16_u8(A)), vqmovun_s16(vreinterpretq_s16_u8(B))));
  return 0;
}
// HAS: pmulhrsw, NOT: pcmpeq
IDIOM(constant_factor) {
  vst1q_s16((int16_t *)a, vqrdmulhq_n_s16(vreinterpretq_s16_u8(B), 9000));
  return 0;
}
// HAS: pmulhw, NOT: pmullw
IDIOM(constant_factors_cut) {
  const int16x8_t factors = {-32768, -16385, -16384, -1, 1, 16383, 16384, 32767};
  vst1q_s16((int16_t *)a, vqdmulhq_s16(vreinterpretq_s16_u8(B), factors));
  return 0;
}

#define WEIGHTED(ones) vandq_u8(ones, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)))
#define PART(i) WEIGHTED(vcgtq_u8(vld1q_u8(a + 16 * (i)), B))

// HAS: pmovmskb, NOT: pack
IDIOM(gather_64) {
  const uint8x16_t sums = vpaddq_u8(vpaddq_u8(PART(0), PART(1)), vpaddq_u8(PART(2), PART(3)));
  return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}
// HAS: pmovmskb, NOT: psad
IDIOM(gather_halves) {
  return vaddv_u8(vget_low_u8(PART(0))) | vaddv_u8(vget_high_u8(PART(0))) << 8;
}
// HAS: pmovmskb, NOT: psrlw
IDIOM(first_bit) {
  return __builtin_ctzg(NIBBLES(vceqq_u8(A, B)), 64);
}

// HAS: pmullw, NOT: pack
IDIOM(byte_products) {
  vst1q_u8(a, vmulq_u8(A, B));
  return 0;
}
// HAS: pbroadcastd, NOT: pinsrw|pbroadcastw
IDIOM(signed_factor) {
  vst1q_s32((int32_t *)a, vmull_n_s16(vld1_s16((int16_t *)b), *a * 300));
  return 0;
}
// HAS: pbroadcastd, NOT: pinsrw|pbroadcastw
IDIOM(unsigned_factor) {
  vst1q_u32((uint32_t *)a, vmull_n_u16(vld1_u16((uint16_t *)b), *a * 300));
  return 0;
}
// HAS: andn, NOT: pcmpeq
IDIOM(cleared_half) {
  vst1_u8(a, vbic_u8(vld1_u8(a), vqadd_u8(vld1_u8(a), vld1_u8(b))));
  return 0;
}
// HAS: cvtdq2ps, NOT: pshufb
IDIOM(leading_zeros) {
  vst1q_u32((uint32_t *)a, vclzq_u32(vreinterpretq_u32_u8(B)));
  return 0;
}
// HAS: pmulhrsw, NOT: psraw
IDIOM(rounding_shift) {
  vst1q_s16((int16_t *)a, vrshrq_n_s16(vreinterpretq_s16_u8(B), 15));
  return 0;
}
// HAS: pmullw, NOT: pminub
IDIOM(squared_distance) {
  const uint8x8_t distance = vabd_u8(vld1_u8(a), vld1_u8(b));
  vst1q_u16((uint16_t *)a, vmull_u8(distance, distance));
  return 0;
}
// HAS: pshufb, NOT: pinsrb|paddusb
IDIOM(constant_indices) {
  static const uint8_t indices[] = {1, 255, 1, 8, 5, 7, 5, 0};
  vst1_u8(a, vtbl1_u8(vld1_u8(b), vld1_u8(indices)));
  return 0;
}
