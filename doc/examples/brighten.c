/* Brightens sixteen pixels at once with SSE2, and adds up how much they changed. */
#include <emmintrin.h>
#include <stdio.h>

int brighten(unsigned char *pixels, char amount) {
  const __m128i before = _mm_loadu_si128((const __m128i *)pixels);
  const __m128i after = _mm_adds_epu8(before, _mm_set1_epi8(amount));
  _mm_storeu_si128((__m128i *)pixels, after);
  const __m128i sums = _mm_sad_epu8(before, after);
  return _mm_cvtsi128_si32(sums) + _mm_extract_epi16(sums, 4);
}

int main(void) {
  unsigned char pixels[16];
  for (int i = 0; i < 16; i++)
    pixels[i] = (unsigned char)(17 * i);
  const int change = brighten(pixels, 40);
  for (int i = 0; i < 16; i++)
    printf("%d ", pixels[i]);
  printf("\nchanged by %d\n", change);
  return change != 13 * 40 + 34 + 17;
}
