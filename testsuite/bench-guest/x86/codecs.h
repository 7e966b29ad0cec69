/* Pictures, sound and matrices. */

/* RGBA to luminance. */
KERNEL(grey) {
  const __m128i weights = _mm_set1_epi32(0x00095C1B);
  for (int i = 0; i < SIZE; i += 64) {
    __m128i halves[2];
    for (int h = 0; h < 2; h++) {
      const __m128i a = _mm_maddubs_epi16(load16(bytes + i + 32 * h), weights);
      const __m128i b = _mm_maddubs_epi16(load16(bytes + i + 32 * h + 16), weights);
      halves[h] = _mm_srli_epi16(_mm_hadd_epi16(a, b), 7);
    }
    _mm_storeu_si128((__m128i *)out + i / 64, _mm_packus_epi16(halves[0], halves[1]));
  }
}

static inline __m128i times_alpha(__m128i pixels) {
  const __m128i alpha = _mm_shufflehi_epi16(_mm_shufflelo_epi16(pixels, 0xFF), 0xFF);
  const __m128i product = _mm_add_epi16(_mm_mullo_epi16(pixels, alpha), _mm_set1_epi16(128));
  return _mm_mulhi_epu16(product, _mm_set1_epi16(257));
}

/* Multiplies RGBA pixels by their alpha. */
KERNEL(premultiply) {
  const __m128i zero = _mm_setzero_si128();
  for (int i = 0; i < SIZE; i += 16) {
    const __m128i p = load16(bytes + i);
    _mm_storeu_si128((__m128i *)out + i / 16,
                     _mm_packus_epi16(times_alpha(_mm_unpacklo_epi8(p, zero)),
                                      times_alpha(_mm_unpackhi_epi8(p, zero))));
  }
}

/* The sum of absolute differences between a 16x16 block and each candidate, as in video coding. */
KERNEL(motion) {
  enum { STRIDE = 512 };
  for (int x = 0; x < 64; x++) {
    __m128i sum = _mm_setzero_si128();
    for (int y = 0; y < 16; y++)
      sum = _mm_add_epi32(sum, _mm_sad_epu8(load16(bytes + y * STRIDE + 300),
                                            load16(bytes + (y + 4) * STRIDE + x)));
    ((int *)out)[x] = _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_si128(sum, 8)));
  }
}

/* A Q15 filter of four taps, mixed with the dry signal. */
KERNEL(fir) {
  const int16_t *in = (const int16_t *)bytes;
  for (int i = 0; i < SIZE / 2; i += 8) {
    __m128i low = _mm_set1_epi32(1 << 14), high = low;
    for (int t = 0; t < 4; t += 2) {
      const __m128i taps = _mm_set1_epi32(t ? 0x0BB82AF8 : 0x2AF80BB8);
      const __m128i a = load16(in + i + t), b = load16(in + i + t + 1);
      low = _mm_add_epi32(low, _mm_madd_epi16(_mm_unpacklo_epi16(a, b), taps));
      high = _mm_add_epi32(high, _mm_madd_epi16(_mm_unpackhi_epi16(a, b), taps));
    }
    const __m128i wet = _mm_packs_epi32(_mm_srai_epi32(low, 15), _mm_srai_epi32(high, 15));
    const __m128i dry = _mm_mulhrs_epi16(load16(in + i), _mm_set1_epi16(9000));
    _mm_storeu_si128((__m128i *)out + i / 8, _mm_adds_epi16(wet, dry));
  }
}

/* Float samples to 16 bits, with a gain and a limiter. */
KERNEL(pcm) {
  for (int i = 0; i < SIZE / 4; i += 8) {
    __m128i halves[2];
    for (int h = 0; h < 2; h++) {
      const __m128 x = _mm_loadu_ps(floats + i + 4 * h);
      const __m128 limited = _mm_max_ps(_mm_min_ps(x, _mm_set1_ps(1.5F)), _mm_set1_ps(-1.5F));
      halves[h] = _mm_cvtps_epi32(_mm_mul_ps(limited, _mm_set1_ps(30000)));
    }
    _mm_storeu_si128((__m128i *)out + i / 8, _mm_packs_epi32(halves[0], halves[1]));
  }
}

/* The product of two 32x32 matrices, in tiles of 4x8. */
KERNEL(matrix) {
  enum { N = 32 };
  const float *a = floats, *b = floats + N * N;
  for (int i = 0; i < N; i += 4)
    for (int j = 0; j < N; j += 8) {
      __m256 sums[4];
      for (int r = 0; r < 4; r++)
        sums[r] = _mm256_setzero_ps();
      for (int k = 0; k < N; k++)
        for (int r = 0; r < 4; r++)
          sums[r] = _mm256_fmadd_ps(_mm256_set1_ps(a[k * N + i + r]),
                                    _mm256_loadu_ps(b + k * N + j), sums[r]);
      for (int r = 0; r < 4; r++)
        _mm256_storeu_ps((float *)out + (i + r) * N + j, sums[r]);
    }
}

/* The butterflies of a fixed-point inverse DCT. */
KERNEL(idct) {
  const __m128i even = _mm_set1_epi32(0x08A914E8), odd = _mm_set1_epi32((int)0xEB1808A9);
  const __m128i half = _mm_set1_epi32(512);
  for (int i = 0; i < SIZE; i += 32) {
    const __m128i a = load16(bytes + i), b = load16(bytes + i + 16);
    const __m128i low = _mm_unpacklo_epi16(a, b), high = _mm_unpackhi_epi16(a, b);
    for (int r = 0; r < 2; r++) {
      const __m128i x = _mm_add_epi32(_mm_madd_epi16(low, r ? odd : even), half);
      const __m128i y = _mm_add_epi32(_mm_madd_epi16(high, r ? odd : even), half);
      _mm_storeu_si128((__m128i *)out + i / 16 + r,
                       _mm_packs_epi32(_mm_srai_epi32(x, 10), _mm_srai_epi32(y, 10)));
    }
  }
}

/* Mixes two predictions by a mask of 64 steps, as video decoders do. */
KERNEL(blend) {
  for (int i = 0; i < SIZE / 3; i += 16) {
    const __m128i a = load16(bytes + i), b = load16(bytes + SIZE / 3 + i);
    const __m128i m = _mm_and_si128(load16(bytes + 2 * SIZE / 3 + i), _mm_set1_epi8(63));
    const __m128i rest = _mm_sub_epi8(_mm_set1_epi8(64), m), scale = _mm_set1_epi16(512);
    const __m128i low = _mm_maddubs_epi16(_mm_unpacklo_epi8(a, b), _mm_unpacklo_epi8(m, rest));
    const __m128i high = _mm_maddubs_epi16(_mm_unpackhi_epi8(a, b), _mm_unpackhi_epi8(m, rest));
    _mm_storeu_si128((__m128i *)out + i / 16,
                     _mm_packus_epi16(_mm_mulhrs_epi16(low, scale), _mm_mulhrs_epi16(high, scale)));
  }
}

/* Rows of 64 quantised weights, times one vector. */
KERNEL(dot) {
  for (int i = 0; i < SIZE; i += 64) {
    __m256i sum = _mm256_setzero_si256();
    for (int j = 0; j < 64; j += 32) {
      const __m256i x = load32(bytes + i + j), y = load32(bytes + SIZE + j);
      const __m256i pairs = _mm256_maddubs_epi16(_mm256_sign_epi8(x, x), _mm256_sign_epi8(y, x));
      sum = _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    four = _mm_hadd_epi32(four, four);
    ((int *)out)[i / 64] = _mm_cvtsi128_si32(_mm_hadd_epi32(four, four));
  }
}

/* Unpacks fields of eleven bits. */
KERNEL(unpack) {
  const __m256i order = _mm256_setr_epi8(0, 1, 2, 3, 1, 2, 3, 4, 2, 3, 4, 5, 4, 5, 6, 7, 5, 6, 7, 8,
                                         6, 7, 8, 9, 8, 9, 10, 11, 9, 10, 11, 12);
  const __m256i shifts = _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5);
  for (int i = 0; i < SIZE / 32; i++) {
    const __m256i words =
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(bytes + 11 * i)), order);
    _mm256_storeu_si256((__m256i *)out + i, _mm256_and_si256(_mm256_srlv_epi32(words, shifts),
                                                             _mm256_set1_epi32(2047)));
  }
}

/* Looks up a palette of eight colours. */
KERNEL(palette) {
  const __m256i colours = load32(bytes + SIZE);
  for (int i = 0; i < SIZE / 4; i += 8) {
    const __m256i indices = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(bytes + i)));
    _mm256_storeu_si256((__m256i *)out + i / 8, _mm256_permutevar8x32_epi32(colours, indices));
  }
}
