/* The intrinsics of <altivec.h>. */
#include "vendors/description.h"

#include <stddef.h>

#define ALTIVEC "altivec.h", "--target=powerpc64le-linux-gnu -mcpu="

const VendorDescription altivec_vendor = {
    .readings = (const Reading[]){{ALTIVEC "pwr8", "altivec"},
                                  {ALTIVEC "pwr9", "power9-vector"},
                                  {ALTIVEC "pwr10", "power10-vector"},
                                  {0}},
    .names = (const char *const[]){"vec_*", "__vec_*", "__bcd*", "__builtin_crypto_*", NULL}};
