/* Kernels in SSE, AVX2, FMA and AVX-512. */
#include "kernels.h"

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/clmul.h>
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

#include "x86/codecs.h"
#include "x86/hashes.h"
#include "x86/parsers.h"

const Kernel KERNELS[] = {
    ROW(grey), ROW(premultiply), ROW(motion), ROW(fir), ROW(pcm), ROW(matrix), ROW(idct),
    ROW(blend), ROW(dot), ROW(unpack), ROW(palette), ROW(hash), ROW(crc32c), ROW(fold), ROW(adler),
    ROW(chacha), ROW(erasure), ROW(classify), ROW(find), ROW(lines), ROW(strings), ROW(digits),
    ROW(lowercase), {0}};
