/* The intrinsics of <gpuintrin.h>. */
#include "vendors/description.h"

#include <stddef.h>

const VendorDescription amdgcn_vendor = {
    .readings =
        (const Reading[]){{"gpuintrin.h", "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx90a", ""},
                          {0}},
    .names = (const char *const[]){"!*_impl", "__gpu_*", NULL}};
