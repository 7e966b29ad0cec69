/* The intrinsics of <vecintrin.h>. */
#include "vendors/description.h"

#include <stddef.h>

#define VECTORS "vecintrin.h", "--target=s390x-linux-gnu -ffreestanding -fzvector -march="

const VendorDescription s390x_vendor = {
    .readings = (const Reading[]){{VECTORS "z13", "vector"},
                                  {VECTORS "z14", "vector-enhancements-1"},
                                  {VECTORS "z15", "vector-enhancements-2"},
                                  {VECTORS "z16", "vector-enhancements-2,nnp-assist"},
                                  {VECTORS "z17", "vector-enhancements-3"},
                                  {0}},
    .names = (const char *const[]){"vec_*", "__lcbb", NULL}};
