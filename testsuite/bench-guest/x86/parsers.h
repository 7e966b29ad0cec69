/* Text. */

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

/* Each block's first quotation mark or backslash. */
KERNEL(find) {
  for (int i = 0; i < SIZE; i += 16) {
    const __m128i text = load16(bytes + i);
    const unsigned hits = _mm_movemask_epi8(_mm_or_si128(
        _mm_cmpeq_epi8(text, _mm_set1_epi8('"')), _mm_cmpeq_epi8(text, _mm_set1_epi8('\\'))));
    ((uint8_t *)out)[i / 16] = hits ? __builtin_ctz(hits) : 16;
  }
}

KERNEL(lines) {
  int count = 0;
  for (int i = 0; i < SIZE; i += 32)
    count += __builtin_popcount(
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(load32(bytes + i), _mm256_set1_epi8('\n'))));
  *(int *)out = count;
}

/* A bit for each byte that is inside quotation marks. */
KERNEL(strings) {
  for (int i = 0; i < SIZE; i += 64) {
    uint64_t quotes = 0;
    for (int j = 0; j < 64; j += 32)
      quotes |= (uint64_t)(uint32_t)_mm256_movemask_epi8(
                    _mm256_cmpeq_epi8(load32(bytes + i + j), _mm256_set1_epi8('"')))
                << j;
    ((int64_t *)out)[i / 64] = _mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_set_epi64x(0, (int64_t)quotes), _mm_set1_epi8(-1), 0));
  }
}

/* Sixteen decimal digits to two numbers. */
KERNEL(digits) {
  for (int i = 0; i < SIZE; i += 16) {
    const __m128i x = _mm_and_si128(load16(bytes + i), _mm_set1_epi8(7));
    const __m128i fours =
        _mm_madd_epi16(_mm_maddubs_epi16(x, _mm_set1_epi16(0x010A)), _mm_set1_epi32(0x00010064));
    ((int64_t *)out)[i / 16] = _mm_cvtsi128_si64(
        _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(0x00012710)));
  }
}

/* With AVX-512's masks. */
KERNEL(lowercase) {
  for (int i = 0; i < SIZE; i += 64) {
    const __m512i text = _mm512_loadu_si512(bytes + i);
    const uint64_t is_upper =
        _mm512_cmple_epu8_mask(_mm512_sub_epi8(text, _mm512_set1_epi8('A')), _mm512_set1_epi8(25));
    _mm512_storeu_si512((uint8_t *)out + i,
                        _mm512_mask_add_epi8(text, is_upper, text, _mm512_set1_epi8(32)));
  }
}
