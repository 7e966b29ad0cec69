/* The intrinsics of <gpuintrin.h>. */
#include "vendors/description.h"

#include <stddef.h>

const VendorDescription nvptx_vendor = {
    .readings =
        (const Reading[]){
            {"gpuintrin.h", "--target=nvptx64-nvidia-cuda -march=sm_80 --cuda-feature=+ptx88", ""},
            {0}},
    .names = (const char *const[]){"!*_impl", "__gpu_*", NULL}};
