/* Pictures, sound and matrices. */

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

/* The odd half of a fixed-point inverse DCT, as JPEG decoders have it. */
KERNEL(idct) {
  const int16_t *in = (const int16_t *)bytes;
  for (int i = 0; i < SIZE / 2; i += 32) {
    const int16x8_t r1 = vld1q_s16(in + i), r3 = vld1q_s16(in + i + 8);
    const int16x8_t r5 = vld1q_s16(in + i + 16), r7 = vld1q_s16(in + i + 24);
    const int16x8_t z10 = vsubq_s16(r3, r5), z11 = vaddq_s16(r1, r7);
    const int16x8_t z12 = vsubq_s16(r1, r7), z13 = vaddq_s16(r5, r3);
    const int16x8_t z5 = vqdmulhq_n_s16(vsubq_s16(z12, z10), 27779);
    int16_t *row = (int16_t *)out + i;
    vst1q_s16(row, vaddq_s16(z11, z13));
    vst1q_s16(row + 8, vqdmulhq_n_s16(vsubq_s16(z11, z13), 13573));
    vst1q_s16(row + 16, vaddq_s16(vqdmulhq_n_s16(z10, 20091), z5));
    vst1q_s16(row + 24, vsubq_s16(vqdmulhq_n_s16(z12, 2700), z5));
  }
}

/* Scales sums of 32 bits down to bytes, with a factor and a shift for each channel. */
KERNEL(requantize) {
  const int32_t *in = (const int32_t *)bytes;
  for (int i = 0; i < SIZE / 4; i += 8) {
    int16x4_t halves[2];
    for (int h = 0; h < 2; h++) {
      const int32x4_t factors = vld1q_s32(in + SIZE / 4 + i % 64 + 4 * h);
      const int32x4_t shifts = vsubq_s32(vandq_s32(factors, vdupq_n_s32(7)), vdupq_n_s32(28));
      halves[h] = vqmovn_s32(vrshlq_s32(vqrdmulhq_s32(vld1q_s32(in + i + 4 * h), factors), shifts));
    }
    vst1_s8((int8_t *)out + i, vqmovn_s16(vcombine_s16(halves[0], halves[1])));
  }
}

/* Divides coefficients by multiplying and shifting, as JPEG encoders do. */
KERNEL(quantize) {
  const int16_t *in = (const int16_t *)bytes;
  for (int i = 0; i < SIZE / 2; i += 8) {
    const int16x8_t x = vld1q_s16(in + i), sign = vshrq_n_s16(x, 15);
    const uint16x8_t size = vreinterpretq_u16_s16(vabsq_s16(x));
    const uint16x8_t inverse = vld1q_u16((const uint16_t *)(bytes + SIZE) + i % 64);
    const uint16x8_t high =
        vcombine_u16(vshrn_n_u32(vmull_u16(vget_low_u16(size), vget_low_u16(inverse)), 16),
                     vshrn_n_u32(vmull_u16(vget_high_u16(size), vget_high_u16(inverse)), 16));
    const int16x8_t shift = vnegq_s16(vreinterpretq_s16_u16(vshrq_n_u16(inverse, 13)));
    const int16x8_t result = vreinterpretq_s16_u16(vshlq_u16(high, shift));
    vst1q_s16((int16_t *)out + i, vsubq_s16(veorq_s16(result, sign), sign));
  }
}

/* A simple deblocking filter, across a horizontal edge. */
KERNEL(deblock) {
  enum { ROW = SIZE / 4 };
  for (int i = 0; i < ROW; i += 16) {
    uint8x16_t u[4];
    int8x16_t s[4];
    for (int r = 0; r < 4; r++) {
      u[r] = vld1q_u8(bytes + r * ROW + i);
      s[r] = vreinterpretq_s8_u8(veorq_u8(u[r], vdupq_n_u8(128)));
    }
    const uint8x16_t inner = vabdq_u8(u[1], u[2]), outer = vshrq_n_u8(vabdq_u8(u[0], u[3]), 1);
    const uint8x16_t is_edge = vcleq_u8(vqaddq_u8(vqaddq_u8(inner, inner), outer), vdupq_n_u8(90));
    const int8x16_t step = vqsubq_s8(s[2], s[1]);
    int8x16_t delta = vqaddq_s8(vqaddq_s8(vqaddq_s8(vqsubq_s8(s[0], s[3]), step), step), step);
    delta = vandq_s8(delta, vreinterpretq_s8_u8(is_edge));
    vst1q_s8((int8_t *)out + i, vqaddq_s8(s[1], vshrq_n_s8(vqaddq_s8(delta, vdupq_n_s8(3)), 3)));
    vst1q_s8((int8_t *)out + ROW + i,
             vqsubq_s8(s[2], vshrq_n_s8(vqaddq_s8(delta, vdupq_n_s8(4)), 3)));
  }
}

/* Halves a plane in both directions. */
KERNEL(downscale) {
  for (int i = 0; i < SIZE / 2; i += 32) {
    uint8x8_t halves[2];
    for (int h = 0; h < 2; h++)
      halves[h] = vrshrn_n_u16(vpadalq_u8(vpaddlq_u8(vld1q_u8(bytes + i + 16 * h)),
                                          vld1q_u8(bytes + SIZE / 2 + i + 16 * h)),
                               2);
    vst1q_u8((uint8_t *)out + i / 2, vcombine_u8(halves[0], halves[1]));
  }
}

/* Rows of 64 quantised weights, times one vector. */
KERNEL(dot) {
  const int8_t *in = (const int8_t *)bytes;
  for (int i = 0; i < SIZE; i += 64) {
    int32x4_t sum = vdupq_n_s32(0);
    for (int j = 0; j < 64; j += 16)
      sum = vdotq_s32(sum, vld1q_s8(in + i + j), vld1q_s8(in + SIZE + j));
    ((int32_t *)out)[i / 64] = vaddvq_s32(sum);
  }
}
