/* Text. */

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

/* Each block's first control character, found through four bits for each byte. */
KERNEL(find) {
  for (int i = 0; i < SIZE; i += 16) {
    const uint8x16_t hits = vcltq_u8(vld1q_u8(bytes + i), vdupq_n_u8(14));
    const uint64_t nibbles =
        vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(hits), 4)), 0);
    ((uint8_t *)out)[i / 16] = nibbles ? __builtin_ctzll(nibbles) >> 2 : 16;
  }
}

/* A bit for each quotation mark among 64 bytes. */
KERNEL(bitmap) {
  const uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  for (int i = 0; i < SIZE; i += 64) {
    uint8x16_t m[4];
    for (int j = 0; j < 4; j++)
      m[j] = vandq_u8(vceqq_u8(vld1q_u8(bytes + i + 16 * j), vdupq_n_u8('"')), bits);
    const uint8x16_t sums = vpaddq_u8(vpaddq_u8(m[0], m[1]), vpaddq_u8(m[2], m[3]));
    ((uint64_t *)out)[i / 64] = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
  }
}

KERNEL(base64) {
  static const uint8_t digits[] =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const uint8x16x4_t table = {
      {vld1q_u8(digits), vld1q_u8(digits + 16), vld1q_u8(digits + 32), vld1q_u8(digits + 48)}};
  const uint8x16_t six = vdupq_n_u8(63);
  for (int i = 0; i < SIZE / 64; i++) {
    const uint8x16x3_t in = vld3q_u8(bytes + 48 * i);
    const uint8x16_t second = vorrq_u8(vshlq_n_u8(in.val[0], 4), vshrq_n_u8(in.val[1], 4));
    const uint8x16_t third = vorrq_u8(vshlq_n_u8(in.val[1], 2), vshrq_n_u8(in.val[2], 6));
    const uint8x16x4_t text = {
        {vqtbl4q_u8(table, vshrq_n_u8(in.val[0], 2)), vqtbl4q_u8(table, vandq_u8(second, six)),
         vqtbl4q_u8(table, vandq_u8(third, six)), vqtbl4q_u8(table, vandq_u8(in.val[2], six))}};
    vst4q_u8((uint8_t *)out + 64 * i, text);
  }
}

/* Looks up the nibbles of each pair of bytes, as validators of UTF-8 do. */
KERNEL(utf8) {
  const uint8x16_t t1 = vld1q_u8(bytes + SIZE), t2 = vld1q_u8(bytes + SIZE + 16);
  const uint8x16_t t3 = vld1q_u8(bytes + SIZE + 32);
  uint8x16_t before = vdupq_n_u8(0);
  for (int i = 0; i < SIZE; i += 16) {
    const uint8x16_t text = vld1q_u8(bytes + i), last = vextq_u8(before, text, 15);
    const uint8x16_t faults = vandq_u8(vandq_u8(vqtbl1q_u8(t1, vshrq_n_u8(last, 4)),
                                                vqtbl1q_u8(t2, vandq_u8(last, vdupq_n_u8(15)))),
                                       vqtbl1q_u8(t3, vshrq_n_u8(text, 4)));
    const uint8x16_t is_third = vqsubq_u8(vextq_u8(before, text, 14), vdupq_n_u8(0x60));
    ((uint8_t *)out)[i / 16] =
        vmaxvq_u8(veorq_u8(faults, vandq_u8(is_third, vdupq_n_u8(128)))) != 0;
    before = text;
  }
}
