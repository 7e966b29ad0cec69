/* Kernels in NEON, which keep to what SIMDe 0.7.4 has. */
#include "kernels.h"

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon.h>
#else
#include <arm_neon.h>
#endif

/* Packed RGB to luminance. */
KERNEL(grey) {
  for (int i = 0; i < SIZE / 3; i += 16) {
    const uint8x16x3_t p = vld3q_u8(bytes + 3 * i);
    uint16x8_t low = vmull_u8(vget_low_u8(p.val[0]), vdup_n_u8(54));
    uint16x8_t high = vmull_u8(vget_high_u8(p.val[0]), vdup_n_u8(54));
    low = vmlal_u8(low, vget_low_u8(p.val[1]), vdup_n_u8(183));
    high = vmlal_u8(high, vget_high_u8(p.val[1]), vdup_n_u8(183));
    low = vmlal_u8(low, vget_low_u8(p.val[2]), vdup_n_u8(19));
    high = vmlal_u8(high, vget_high_u8(p.val[2]), vdup_n_u8(19));
    vst1q_u8((uint8_t *)out + i, vcombine_u8(vrshrn_n_u16(low, 8), vrshrn_n_u16(high, 8)));
  }
}

/* Multiplies the colours of RGBA pixels by their alpha. */
KERNEL(premultiply) {
  for (int i = 0; i < SIZE; i += 32) {
    uint8x8x4_t p = vld4_u8(bytes + i);
    for (int c = 0; c < 3; c++) {
      const uint16x8_t product = vmull_u8(p.val[c], p.val[3]);
      p.val[c] = vrshrn_n_u16(vrsraq_n_u16(product, product, 8), 8);
    }
    vst4_u8((uint8_t *)out + i, p);
  }
}

/* The sum of absolute differences between a 16x16 block and each candidate, as in video coding. */
KERNEL(motion) {
  enum { STRIDE = 512 };
  for (int x = 0; x < 256; x++) {
    uint16x8_t sum = vdupq_n_u16(0);
    for (int y = 0; y < 16; y++)
      sum = vpadalq_u8(sum, vabdq_u8(vld1q_u8(bytes + y * STRIDE + 300),
                                     vld1q_u8(bytes + (y + 4) * STRIDE + x)));
    ((uint32_t *)out)[x] = vaddlvq_u16(sum);
  }
}

/* A six-tap filter that finds the pixels halfway between others. */
KERNEL(interpolate) {
  for (int i = 0; i < SIZE; i += 8) {
    const uint8x8_t a = vld1_u8(bytes + i), b = vld1_u8(bytes + i + 8);
    uint16x8_t sum = vaddl_u8(a, vext_u8(a, b, 5));
    sum = vmlaq_n_u16(sum, vaddl_u8(vext_u8(a, b, 2), vext_u8(a, b, 3)), 20);
    sum = vmlsq_n_u16(sum, vaddl_u8(vext_u8(a, b, 1), vext_u8(a, b, 4)), 5);
    vst1_u8((uint8_t *)out + i, vqrshrun_n_s16(vreinterpretq_s16_u16(sum), 5));
  }
}

/* A Q15 filter of eight taps, mixed with the dry signal. */
KERNEL(fir) {
  static const int16_t taps[8] = {-700, 1900, -4100, 11000, 11000, -4100, 1900, -700};
  const int16_t *in = (const int16_t *)bytes;
  for (int i = 0; i < SIZE / 2; i += 8) {
    int32x4_t low = vdupq_n_s32(0), high = low;
    for (int t = 0; t < 8; t++) {
      const int16x8_t x = vld1q_s16(in + i + t);
      low = vmlal_n_s16(low, vget_low_s16(x), taps[t]);
      high = vmlal_n_s16(high, vget_high_s16(x), taps[t]);
    }
    const int16x8_t wet = vcombine_s16(vqrshrn_n_s32(low, 15), vqrshrn_n_s32(high, 15));
    vst1q_s16((int16_t *)out + i, vqaddq_s16(wet, vqrdmulhq_n_s16(vld1q_s16(in + i), 9000)));
  }
}

/* Float samples to 16 bits, with a gain and a limiter. */
KERNEL(pcm) {
  const float32x4_t limit = vdupq_n_f32(1.5F);
  for (int i = 0; i < SIZE / 4; i += 8) {
    int16x4_t halves[2];
    for (int h = 0; h < 2; h++) {
      const float32x4_t x = vld1q_f32(floats + i + 4 * h);
      const float32x4_t limited = vmaxq_f32(vminq_f32(x, limit), vnegq_f32(limit));
      halves[h] = vqmovn_s32(vcvtq_s32_f32(vmulq_n_f32(limited, 30000)));
    }
    vst1q_s16((int16_t *)out + i, vcombine_s16(halves[0], halves[1]));
  }
}

/* The inner loop of a multiply-and-add hash. */
KERNEL(hash) {
  uint64x2_t sums[4] = {vdupq_n_u64(1), vdupq_n_u64(2), vdupq_n_u64(3), vdupq_n_u64(4)};
  for (int i = 0; i < SIZE; i += 64)
    for (int j = 0; j < 4; j++) {
      const uint64x2_t data = vreinterpretq_u64_u8(vld1q_u8(bytes + i + 16 * j));
      const uint64x2_t key = vreinterpretq_u64_u8(vld1q_u8(bytes + SIZE + i / 64 + 16 * j));
      const uint64x2_t keyed = veorq_u64(data, key);
      sums[j] = vaddq_u64(sums[j], vextq_u64(data, data, 1));
      sums[j] = vmlal_u32(sums[j], vmovn_u64(keyed), vshrn_n_u64(keyed, 32));
    }
  for (int j = 0; j < 4; j++)
    vst1q_u64((uint64_t *)out + 2 * j, sums[j]);
}

/* Marks punctuation and spaces by looking up both nibbles, as JSON parsers do. */
KERNEL(classify) {
  static const uint8_t by_low[16] = {16, 0, 0, 0, 0, 0, 0, 0, 0, 8, 12, 1, 2, 9, 0, 0};
  static const uint8_t by_high[16] = {8, 0, 18, 4, 0, 1, 0, 1};
  const uint8x16_t low = vld1q_u8(by_low), high = vld1q_u8(by_high);
  for (int i = 0; i < SIZE; i += 16) {
    const uint8x16_t text = vld1q_u8(bytes + i);
    const uint8x16_t hits = vtstq_u8(vqtbl1q_u8(low, vandq_u8(text, vdupq_n_u8(15))),
                                     vqtbl1q_u8(high, vshrq_n_u8(text, 4)));
    const uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(hits), 4);
    ((uint64_t *)out)[i / 16] = vget_lane_u64(vreinterpret_u64_u8(nibbles), 0);
  }
}

/* The product of two 32x32 matrices, in tiles of 4x4. */
KERNEL(matrix) {
  enum { N = 32 };
  const float *a = floats, *b = floats + N * N;
  for (int i = 0; i < N; i += 4)
    for (int j = 0; j < N; j += 4) {
      float32x4_t sums[4] = {vdupq_n_f32(0), vdupq_n_f32(0), vdupq_n_f32(0), vdupq_n_f32(0)};
      for (int k = 0; k < N; k++) {
        const float32x4_t column = vld1q_f32(a + k * N + i), row = vld1q_f32(b + k * N + j);
        sums[0] = vfmaq_laneq_f32(sums[0], row, column, 0);
        sums[1] = vfmaq_laneq_f32(sums[1], row, column, 1);
        sums[2] = vfmaq_laneq_f32(sums[2], row, column, 2);
        sums[3] = vfmaq_laneq_f32(sums[3], row, column, 3);
      }
      for (int r = 0; r < 4; r++)
        vst1q_f32((float *)out + (i + r) * N + j, sums[r]);
    }
}

const Kernel KERNELS[] = {{"grey", grey},     {"premultiply", premultiply},
                          {"motion", motion}, {"interpolate", interpolate},
                          {"fir", fir},       {"pcm", pcm},
                          {"hash", hash},     {"classify", classify},
                          {"matrix", matrix}, {0}};
