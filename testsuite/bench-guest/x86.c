/* Kernels in SSE, AVX2 and FMA. */
#include "kernels.h"

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx2.h>
#include <simde/x86/fma.h>
#else
#include <immintrin.h>
#endif

static inline __m128i load16(const void *p) {
  return _mm_loadu_si128((const __m128i *)p);
}

static inline __m256i load32(const void *p) {
  return _mm256_loadu_si256((const __m256i *)p);
}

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

/* Marks punctuation and spaces by looking up both nibbles, as JSON parsers do. */
KERNEL(classify) {
  const __m128i low = _mm_setr_epi8(16, 0, 0, 0, 0, 0, 0, 0, 0, 8, 12, 1, 2, 9, 0, 0);
  const __m128i high = _mm_setr_epi8(8, 0, 18, 4, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
  for (int i = 0; i < SIZE; i += 16) {
    const __m128i text = load16(bytes + i);
    const __m128i nibbles = _mm_and_si128(_mm_srli_epi16(text, 4), _mm_set1_epi8(15));
    const __m128i hits =
        _mm_and_si128(_mm_shuffle_epi8(low, text), _mm_shuffle_epi8(high, nibbles));
    ((uint16_t *)out)[i / 16] = ~_mm_movemask_epi8(_mm_cmpeq_epi8(hits, _mm_setzero_si128()));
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

const Kernel KERNELS[] = {
    {"grey", grey}, {"premultiply", premultiply}, {"motion", motion}, {"fir", fir}, {"pcm", pcm},
    {"hash", hash}, {"classify", classify},       {"matrix", matrix}, {0}};
