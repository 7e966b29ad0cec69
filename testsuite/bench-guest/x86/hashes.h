/* Hashes, checksums and ciphers. */

/* The inner loop of a multiply-and-add hash. */
KERNEL(hash) {
  __m256i sums[2] = {_mm256_set1_epi64x(1), _mm256_set1_epi64x(2)};
  for (int i = 0; i < SIZE; i += 64)
    for (int j = 0; j < 2; j++) {
      const __m256i data = load32(bytes + i + 32 * j);
      const __m256i keyed = _mm256_xor_si256(data, load32(bytes + SIZE + i / 64 + 32 * j));
      sums[j] = _mm256_add_epi64(sums[j], _mm256_shuffle_epi32(data, 0x4E));
      sums[j] = _mm256_add_epi64(sums[j], _mm256_mul_epu32(keyed, _mm256_srli_epi64(keyed, 32)));
    }
  for (int j = 0; j < 2; j++)
    _mm256_storeu_si256((__m256i *)out + j, sums[j]);
}

KERNEL(crc32c) {
  uint64_t crc = ~0U;
  for (int i = 0; i < SIZE / 8; i++)
    crc = _mm_crc32_u64(crc, ((const uint64_t *)bytes)[i]);
  *(uint64_t *)out = crc;
}

/* Folds a message for a CRC, sixteen bytes at a time. */
KERNEL(fold) {
  const __m128i factors = _mm_set_epi64x(0x0CCAA009E, 0x1751997D0);
  __m128i x = load16(bytes);
  for (int i = 16; i < SIZE; i += 16)
    x = _mm_xor_si128(_mm_xor_si128(_mm_clmulepi64_si128(x, factors, 0x00), load16(bytes + i)),
                      _mm_clmulepi64_si128(x, factors, 0x11));
  _mm_storeu_si128((__m128i *)out, x);
}

/* The sums of Adler-32, without the modulus. */
KERNEL(adler) {
  const __m128i taps = _mm_setr_epi8(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
  __m128i first = _mm_setzero_si128(), second = first;
  for (int i = 0; i < SIZE; i += 16) {
    const __m128i x = load16(bytes + i);
    second = _mm_add_epi32(_mm_add_epi32(second, _mm_slli_epi32(first, 4)),
                           _mm_madd_epi16(_mm_maddubs_epi16(x, taps), _mm_set1_epi16(1)));
    first = _mm_add_epi32(first, _mm_sad_epu8(x, _mm_setzero_si128()));
  }
  _mm_storeu_si128((__m128i *)out, first);
  _mm_storeu_si128((__m128i *)out + 1, second);
}

/* ChaCha's quarter round, on four columns. */
KERNEL(chacha) {
  const __m128i by_16 = _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
  const __m128i by_8 = _mm_setr_epi8(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14);
  for (int i = 0; i < SIZE; i += 64) {
    __m128i a = load16(bytes + i), b = load16(bytes + i + 16);
    __m128i c = load16(bytes + i + 32), d = load16(bytes + i + 48);
    for (int round = 0; round < 2; round++) {
      d = _mm_shuffle_epi8(_mm_xor_si128(d, a = _mm_add_epi32(a, b)), by_16);
      b = _mm_xor_si128(b, c = _mm_add_epi32(c, d));
      b = _mm_or_si128(_mm_slli_epi32(b, 12), _mm_srli_epi32(b, 20));
      d = _mm_shuffle_epi8(_mm_xor_si128(d, a = _mm_add_epi32(a, b)), by_8);
      b = _mm_xor_si128(b, c = _mm_add_epi32(c, d));
      b = _mm_shuffle_epi32(_mm_or_si128(_mm_slli_epi32(b, 7), _mm_srli_epi32(b, 25)), 0x39);
      c = _mm_shuffle_epi32(c, 0x4E), d = _mm_shuffle_epi32(d, 0x93);
    }
    _mm_storeu_si128((__m128i *)out + i / 64,
                     _mm_xor_si128(_mm_xor_si128(a, b), _mm_xor_si128(c, d)));
  }
}

/* Multiplies by a constant of a binary field, as erasure codes do. */
KERNEL(erasure) {
  const __m256i low = _mm256_broadcastsi128_si256(load16(bytes + SIZE));
  const __m256i high = _mm256_broadcastsi128_si256(load16(bytes + SIZE + 16));
  const __m256i nibble = _mm256_set1_epi8(15);
  for (int i = 0; i < SIZE; i += 32) {
    const __m256i x = load32(bytes + i);
    const __m256i upper = _mm256_and_si256(_mm256_srli_epi64(x, 4), nibble);
    _mm256_storeu_si256((__m256i *)out + i / 32,
                        _mm256_xor_si256(_mm256_shuffle_epi8(low, _mm256_and_si256(x, nibble)),
                                         _mm256_shuffle_epi8(high, upper)));
  }
}
