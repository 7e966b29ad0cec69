/* Hashes, checksums and ciphers. */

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

/* The sums of Adler-32, without the modulus. */
KERNEL(adler) {
  static const uint8_t weights[16] = {16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
  const uint8x16_t taps = vld1q_u8(weights);
  uint32x4_t first = vdupq_n_u32(0), second = first;
  for (int i = 0; i < SIZE; i += 16) {
    const uint8x16_t x = vld1q_u8(bytes + i);
    const uint16x8_t weighted =
        vmlal_u8(vmull_u8(vget_low_u8(x), vget_low_u8(taps)), vget_high_u8(x), vget_high_u8(taps));
    second = vpadalq_u16(vaddq_u32(second, vshlq_n_u32(first, 4)), weighted);
    first = vpadalq_u16(first, vpaddlq_u8(x));
  }
  ((uint32_t *)out)[0] = vaddvq_u32(first);
  ((uint32_t *)out)[1] = vaddvq_u32(second);
}

/* ChaCha's quarter round, on four columns. */
KERNEL(chacha) {
  for (int i = 0; i < SIZE; i += 64) {
    const uint32_t *in = (const uint32_t *)(bytes + i);
    uint32x4_t a = vld1q_u32(in), b = vld1q_u32(in + 4), c = vld1q_u32(in + 8),
               d = vld1q_u32(in + 12);
    for (int round = 0; round < 2; round++) {
      a = vaddq_u32(a, b);
      d = vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(veorq_u32(d, a))));
      b = veorq_u32(b, c = vaddq_u32(c, d));
      b = vsriq_n_u32(vshlq_n_u32(b, 12), b, 20);
      d = veorq_u32(d, a = vaddq_u32(a, b));
      d = vsriq_n_u32(vshlq_n_u32(d, 8), d, 24);
      b = veorq_u32(b, c = vaddq_u32(c, d));
      b = vsriq_n_u32(vshlq_n_u32(b, 7), b, 25);
      b = vextq_u32(b, b, 1), c = vextq_u32(c, c, 2), d = vextq_u32(d, d, 3);
    }
    vst1q_u32((uint32_t *)out + i / 16, veorq_u32(veorq_u32(a, b), veorq_u32(c, d)));
  }
}

/* The Hamming distance between descriptors of 256 bits. */
KERNEL(hamming) {
  for (int i = 0; i < SIZE; i += 32) {
    const uint8x16_t low = vcntq_u8(veorq_u8(vld1q_u8(bytes + i), vld1q_u8(bytes + SIZE)));
    const uint8x16_t high =
        vcntq_u8(veorq_u8(vld1q_u8(bytes + i + 16), vld1q_u8(bytes + SIZE + 16)));
    ((uint16_t *)out)[i / 32] = vaddlvq_u8(vaddq_u8(low, high));
  }
}
