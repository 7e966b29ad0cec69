/* The intrinsics of <x86intrin.h>. */
#include "vendors/description.h"

#include <stddef.h>

/* The macros in capitals take lvalues, or only compute immediates. AMX's __tile1024i is a record
 * that definitions cannot spell, and what ends in _internal serves that. */
static const char *const names[] = {"!__DEFAULT_*", "!_MM_*", "!__tile_*", "!*_internal",
                                    "!__SSC_MARK",  "!___*",  "_*",        NULL};

#define BFLOAT_OPERATORS(type, width)                                                              \
  {"fadd", type, "__builtin_ia32_vaddbf16" width},                                                 \
      {"fsub", type, "__builtin_ia32_vsubbf16" width},                                             \
      {"fmul", type, "__builtin_ia32_vmulbf16" width},                                             \
      {"fdiv", type, "__builtin_ia32_vdivbf16" width},                                             \
      {"__builtin_elementwise_fma", type, "__builtin_ia32_vfmaddbf16" width}, {                    \
    "__builtin_elementwise_sqrt", type, "__builtin_ia32_vsqrtbf16" width                           \
  }

/* The instructions flush subnormal numbers. */
static const OddOperator operators[] = {BFLOAT_OPERATORS("bf16x8", "128"),
                                        BFLOAT_OPERATORS("bf16x16", "256"),
                                        BFLOAT_OPERATORS("bf16x32", "512"),
                                        {0}};

/* Or else C computes with bfloats as floats, and those operators are not seen. */
#define OWN_PRECISION "-fexcess-precision=16"

const VendorDescription x86_64_vendor = {
    .readings =
        (const Reading[]){{"x86intrin.h", "--target=x86_64-linux-gnu " OWN_PRECISION, ""}, {0}},
    .names = names,
    .operators = operators};

const VendorDescription i386_vendor = {
    .readings =
        (const Reading[]){{"x86intrin.h", "--target=i686-linux-gnu -msse2 " OWN_PRECISION, ""},
                          {0}},
    .names = names,
    .operators = operators};
