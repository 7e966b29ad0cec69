/* MVE gathers, scatters and structure accesses, against the same work done in scalars. */
#include "board.h"

#include <arm_mve.h>

enum { LENGTH = 64, UNTOUCHED = 77 };

static int8_t bytes[LENGTH];
static int32_t words[LENGTH], target[LENGTH];
static uint32_t indices[4] = {41, 3, 62, 17};

static mve_pred16_t word_predicate(int lanes) {
  mve_pred16_t p = 0;
  for (int i = 0; i < 4; i++)
    p |= (lanes >> i & 1) * 15 << 4 * i;
  return p;
}

static void clear_target(void) {
  for (int i = 0; i < LENGTH; i++)
    target[i] = UNTOUCHED;
}

/* The active lanes of `values` are at their indices plus `shift`, and nothing else was written. */
static int target_holds(int32x4_t values, int lanes, int shift) {
  for (int i = 0; i < LENGTH; i++) {
    int32_t expected = UNTOUCHED;
    for (int lane = 0; lane < 4; lane++)
      if (lanes >> lane & 1 && (int)indices[lane] + shift == i)
        expected = values[lane];
    if (target[i] != expected)
      return 0;
  }
  return 1;
}

static void test_offsets(int lanes) {
  const mve_pred16_t p = word_predicate(lanes);
  const uint32x4_t at = vld1q(indices);
  const int32x4_t by_element = vldrwq_gather_shifted_offset_z(words, at, p);
  const int32x4_t by_byte = vldrwq_gather_offset(words, vshlq_n(at, 2));
  const int32x4_t sign_extended = vldrbq_gather_offset_z(bytes, at, p);
  const uint32x4_t zero_extended = vldrbq_gather_offset((const uint8_t *)bytes, at);
  for (int i = 0; i < 4; i++) {
    const int on = lanes >> i & 1;
    CHECK(by_element[i] == (on ? words[indices[i]] : 0));
    CHECK(by_byte[i] == words[indices[i]]);
    CHECK(sign_extended[i] == (on ? bytes[indices[i]] : 0));
    CHECK(zero_extended[i] == (uint8_t)bytes[indices[i]]);
  }
  clear_target();
  vstrwq_scatter_shifted_offset_p(target, at, by_byte, p);
  CHECK(target_holds(by_byte, lanes, 0));
}

static uint32x4_t addresses_in(const int32_t *array) {
  return vaddq(vshlq_n(vld1q(indices), 2), (uint32_t)array);
}

static void test_bases(int lanes) {
  const mve_pred16_t p = word_predicate(lanes);
  const int32x4_t before = vldrwq_gather_base_z_s32(addresses_in(words), -12, p);
  for (int i = 0; i < 4; i++)
    CHECK(before[i] == (lanes >> i & 1 ? words[indices[i] - 3] : 0));
  clear_target();
  vstrwq_scatter_base_p(addresses_in(target), 4, before, p);
  forget(target);
  CHECK(target_holds(before, lanes, 1));
}

static void test_write_back(void) {
  uint32x4_t from = addresses_in(words), to = addresses_in(target);
  for (int step = 1; step <= 3; step++) {
    const int32x4_t values = vldrwq_gather_base_wb_s32(&from, -4);
    clear_target();
    vstrwq_scatter_base_wb(&to, -4, values);
    forget(target);
    CHECK(target_holds(values, 15, -step));
    for (int i = 0; i < 4; i++) {
      CHECK(values[i] == words[indices[i] - step]);
      CHECK(from[i] == (uint32_t)&words[indices[i] - step]);
      CHECK(to[i] == (uint32_t)&target[indices[i] - step]);
    }
  }
}

static void test_circular_buffer(void) {
  enum { SIZE = 12 };
  uint32_t next = 8;
  for (int i = 0; i < 5; i++) {
    const int32x4_t values = vldrwq_gather_shifted_offset(words, viwdupq_u32(&next, SIZE, 2));
    for (int lane = 0; lane < 4; lane++)
      CHECK(values[lane] == words[(8 + 2 * (4 * i + lane)) % SIZE]);
  }
}

static void test_structures(void) {
  const int32x4x4_t quads = vld4q(words);
  const int32x4x2_t pairs = vld2q(words);
  vst4q(target, quads);
  vst2q(target + 16, ((int32x4x2_t){{pairs.val[1], pairs.val[0]}}));
  for (int i = 0; i < 16; i++)
    CHECK(quads.val[i % 4][i / 4] == words[i] && target[i] == words[i]);
  for (int i = 0; i < 8; i++)
    CHECK(pairs.val[i % 2][i / 2] == words[i] && target[16 + i] == words[i ^ 1]);
}

void test(void) {
  for (int i = 0; i < LENGTH; i++) {
    bytes[i] = (int8_t)(i * 37 + 100);
    words[i] = 1000003 * i - 7654321;
  }
  forget(bytes);
  forget(words);
  forget(indices);
  for (int lanes = 0; lanes < 16; lanes++) {
    test_offsets(lanes);
    test_bases(lanes);
  }
  test_write_back();
  test_circular_buffer();
  test_structures();
}
