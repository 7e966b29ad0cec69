/* The intrinsics of <wasm_simd128.h>. */
#include "vendors/description.h"

#include <stddef.h>

const VendorDescription wasm_vendor = {
    .readings =
        (const Reading[]){{"wasm_simd128.h", "--target=wasm32-unknown-unknown", "simd128"}, {0}},
    .names = (const char *const[]){"wasm_*", NULL}};
