// Block motion search, as in a video encoder: sums of differences in SSE, and their squares in AVX2.
#include <immintrin.h>
#include <limits.h>
#include <stdio.h>

enum { SIDE = 256, BLOCK = 16 };

static unsigned char frame[SIDE][SIDE];

static __m128i row_at(int x, int y) { return _mm_loadu_si128((const __m128i *)&frame[y][x]); }

static int absolute_error(int x, int y)
{
    __m128i sums = _mm_setzero_si128();
    for (int row = 0; row < BLOCK; row++)
        sums = _mm_add_epi32(sums, _mm_sad_epu8(row_at(0, row), row_at(x, y + row)));
    return _mm_cvtsi128_si32(sums) + _mm_extract_epi16(sums, 4);
}

static int squared_error(int x, int y)
{
    __m256i sums = _mm256_setzero_si256();
    for (int row = 0; row < BLOCK; row++) {
        __m256i difference =
            _mm256_sub_epi16(_mm256_cvtepu8_epi16(row_at(0, row)), _mm256_cvtepu8_epi16(row_at(x, y + row)));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(difference, difference));
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    half = _mm_hadd_epi32(half, half);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(half, half));
}

int main(void)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            frame[y][x] = x * x / 7 + y * x / 3;
    int best = INT_MAX;
    for (int y = 1; y <= SIDE - BLOCK; y++)
        for (int x = 1; x <= SIDE - BLOCK; x++) {
            int error = absolute_error(x, y) + squared_error(x, y);
            best = error < best ? error : best;
        }
    printf("%d\n", best);
}
