/* The intrinsics of <larchintrin.h>, LSX and LASX. */
#include "vendors/description.h"

#include <stddef.h>

const VendorDescription loongarch_vendor = {
    .readings = (const Reading[]){{"larchintrin.h lsxintrin.h lasxintrin.h",
                                   "--target=loongarch64-unknown-elf -mlasx -mfrecipe", ""},
                                  {0}},
    .names = (const char *const[]){"__*", NULL}};
