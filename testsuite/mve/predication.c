/* Predicated MVE intrinsics, by their polymorphic names, against the same work done in scalars. */
#include "board.h"

#include <arm_mve.h>

enum { LENGTH = 40, UNTOUCHED = 77 };

static int16_t left[LENGTH], right[LENGTH];

static int clamp(int x, int least, int most) {
  return x < least ? least : x > most ? most : x;
}

/* A predicate has a bit for each byte. These tests set all the bits of a lane alike. */
static int is_active(mve_pred16_t p, int lane, int lane_bytes) {
  return p >> lane * lane_bytes & 1;
}

static mve_pred16_t halfword_predicate(int lanes) {
  mve_pred16_t p = 0;
  for (int i = 0; i < 8; i++)
    p |= (lanes >> i & 1) * 3 << 2 * i;
  return p;
}

static void test_loop_tail(int count) {
  int16_t sums[LENGTH];
  for (int i = 0; i < LENGTH; i++)
    sums[i] = UNTOUCHED;
  int64_t dot = 0;
  for (int i = 0; i < count; i += 8) {
    const mve_pred16_t p = vctp16q(count - i);
    const int16x8_t a = vld1q_z(left + i, p), b = vld1q_z(right + i, p);
    vst1q_p(sums + i, vqaddq(a, b), p);
    dot = vmlaldavaq_p(dot, a, b, p);
  }
  int64_t expected_dot = 0;
  for (int i = 0; i < count; i++)
    expected_dot += left[i] * right[i];
  CHECK(dot == expected_dot);
  for (int i = 0; i < LENGTH; i++)
    CHECK(sums[i] == (i < count ? clamp(left[i] + right[i], INT16_MIN, INT16_MAX) : UNTOUCHED));
}

static void test_inactive_lanes(mve_pred16_t p) {
  const int16x8_t a = vld1q(left), b = vld1q(right), old = vdupq_n_s16(UNTOUCHED);
  const int16x8_t merged = vsubq_m(old, a, b, p), undefined = vmulq_x(a, 3, p);
  const int16x8_t zeroed = vld1q_z(left, p), chosen = vpselq(a, b, p);
  const int16x8_t signs = vshrq_m(old, a, 16, p), cleared = vbicq_m_n(a, 0x7f00, p);
  const int8x16_t narrowed = vqmovntq_m(vdupq_n_s8(UNTOUCHED), a, p);
  int total = 0;
  int16_t least = INT16_MAX;
  for (int i = 0; i < 8; i++) {
    const int on = is_active(p, i, 2);
    CHECK(merged[i] == (on ? (int16_t)(left[i] - right[i]) : UNTOUCHED));
    CHECK(!on || undefined[i] == (int16_t)(left[i] * 3));
    CHECK(zeroed[i] == (on ? left[i] : 0));
    CHECK(chosen[i] == (on ? left[i] : right[i]));
    CHECK(signs[i] == (on ? -(left[i] < 0) : UNTOUCHED));
    CHECK(cleared[i] == (on ? left[i] & ~0x7f00 : left[i]));
    CHECK(narrowed[2 * i] == UNTOUCHED);
    CHECK(narrowed[2 * i + 1] == (on ? clamp(left[i], INT8_MIN, INT8_MAX) : UNTOUCHED));
    total += on ? left[i] : 0;
    least = on && left[i] < least ? left[i] : least;
  }
  CHECK(vaddvq_p(a, p) == total);
  CHECK(vminvq_p((int16_t)INT16_MAX, a, p) == least);
}

static void test_comparisons(mve_pred16_t p) {
  const int16x8_t a = vld1q(left), b = vld1q(right);
  int less = 0, higher = 0;
  for (int i = 0; i < 8; i++) {
    less |= (left[i] < right[i]) << i;
    higher |= ((uint16_t)left[i] > (uint16_t)right[i]) << i;
  }
  CHECK(vcmpltq_m(a, b, p) == (halfword_predicate(less) & p));
  CHECK(vcmphiq(vreinterpretq_u16(a), vreinterpretq_u16(b)) == halfword_predicate(higher));
  CHECK(vpnot(vcmpgeq(a, b)) == halfword_predicate(less));
}

static void test_floats(void) {
  float x[4] = {1.5f, -2.5f, __builtin_nanf(""), 4.25f};
  forget(x);
  const float32x4_t a = vld1q(x);
  CHECK(vcmpgtq(a, 0.0f) == 0xf00f);
  CHECK(vcmpleq(a, 0.0f) == 0x0ff0); /* LE holds for a NaN */
  const float32x4_t sum = vfmaq_m(vdupq_n_f32(1), a, 2.0f, vcmpgtq(a, 0.0f));
  CHECK(sum[0] == 4 && sum[1] == 1 && sum[2] == 1 && sum[3] == 9.5f);
  const int32x4_t rounded = vcvtaq_m(vdupq_n_s32(UNTOUCHED), a, 0x00ff);
  CHECK(rounded[0] == 2 && rounded[1] == -3 && rounded[2] == UNTOUCHED && rounded[3] == UNTOUCHED);
  CHECK(vmaxnmavq_p(0.0f, a, 0x0fff) == 2.5f);
}

static void test_carry(void) {
  uint32_t words[2][4] = {{~0U, ~0U, 5, ~0U}, {1, 0, 6, 2}};
  forget(words);
  unsigned carry;
  const uint32x4_t sum = vadciq(vld1q(words[0]), vld1q(words[1]), &carry);
  CHECK(sum[0] == 0 && sum[1] == 0 && sum[2] == 12 && sum[3] == 1 && carry == 1);
  const uint32x4_t next = vadcq(sum, sum, &carry);
  CHECK(next[0] == 1 && next[1] == 0 && next[2] == 24 && next[3] == 2 && carry == 0);
}

void test(void) {
  uint32_t state = 1;
  for (int i = 0; i < LENGTH; i++) {
    state = state * 1664525 + 1013904223;
    left[i] = (int16_t)(state >> 16) >> (i % 4 == 1 ? 9 : 0);
    right[i] = (int16_t)(state >> 5);
  }
  forget(left);
  forget(right);
  for (int count = 0; count <= LENGTH; count++)
    test_loop_tail(count);
  for (int lanes = 0; lanes < 256; lanes++) {
    test_inactive_lanes(halfword_predicate(lanes));
    test_comparisons(halfword_predicate(lanes));
  }
  test_floats();
  test_carry();
}
