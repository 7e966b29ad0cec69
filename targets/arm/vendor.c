/* The intrinsics of NEON, SVE, SME, MVE and the rest of ACLE. */
#include "vendors/description.h"

#include <stddef.h>

static const char *const names[] = {"!__noswap_*",       "!splat*", "!*_impl", "!__ai",
                                    "!__lane_reverse_*", "*",       NULL};

#define NEON_TYPES                                                                                 \
  .polynomials = "poly*", .typed_accesses = "v*", .lane_name = "^(\\w+?)(?:x\\d+)*_t$"

const VendorDescription aarch64_vendor = {
    .readings =
        (const Reading[]){
            {"arm_neon.h arm_fp16.h arm_bf16.h arm_acle.h", "--target=aarch64-linux-gnu", ""},
            {"arm_sve.h arm_sme.h arm_neon_sve_bridge.h", "--target=aarch64-linux-gnu", ""},
            {0}},
    .names = names,
    .disguised_bytes = "*mfloat8*",
    NEON_TYPES};

#define ARITHMETIC(type, suffix)                                                                   \
  {"fadd", type, "__builtin_billow_vadd" suffix}, {"fsub", type, "__builtin_billow_vsub" suffix},  \
  {                                                                                                \
    "fmul", type, "__builtin_billow_vmul" suffix                                                   \
  }
#define RELATIONS(type, suffix)                                                                    \
  {"oeq", type, "__builtin_billow_vceq" suffix}, {"oge", type, "__builtin_billow_vcge" suffix},    \
      {"ogt", type, "__builtin_billow_vcgt" suffix},                                               \
      {"ole", type, "__builtin_billow_vcle" suffix}, {                                             \
    "olt", type, "__builtin_billow_vclt" suffix                                                    \
  }

/* See neon/operators.def. */
static const OddOperator operators[] = {ARITHMETIC("f16x4", "_f16"),
                                        ARITHMETIC("f16x8", "q_f16"),
                                        ARITHMETIC("f32x2", "_f32"),
                                        ARITHMETIC("f32x4", "q_f32"),
                                        RELATIONS("f32x2", "_f32"),
                                        RELATIONS("f32x4", "q_f32"),
                                        {0}};

#define A_PROFILE "arm_neon.h arm_acle.h", "--target=arm-linux-gnueabihf -mcpu="

const VendorDescription aarch32_vendor = {
    .readings = (const Reading[]){{A_PROFILE "cortex-a8", ""},
                                  {A_PROFILE "cortex-a15", "vfp4"},
                                  {A_PROFILE "cortex-a55", "armv8-a|armv8-r|v8.1a|v8"},
                                  {"arm_mve.h", "--target=thumb-none-eabihf -mcpu=cortex-m55", ""},
                                  {0}},
    .names = names,
    .operators = operators,
    NEON_TYPES};
