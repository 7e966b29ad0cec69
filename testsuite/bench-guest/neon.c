/* Kernels in NEON, which keep to what SIMDe 0.7.4 has. */
#include "kernels.h"

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon.h>
#else
#include <arm_neon.h>
#endif

#include "neon/codecs.h"
#include "neon/hashes.h"
#include "neon/parsers.h"

const Kernel KERNELS[] = {
    ROW(grey), ROW(premultiply), ROW(motion), ROW(interpolate), ROW(fir), ROW(pcm), ROW(matrix),
    ROW(idct), ROW(requantize), ROW(quantize), ROW(deblock), ROW(downscale), ROW(dot), ROW(hash),
    ROW(adler), ROW(chacha), ROW(hamming), ROW(classify), ROW(find), ROW(bitmap), ROW(base64),
    ROW(utf8), {0}};
