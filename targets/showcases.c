/* How `billow explain` shows each architecture. */
#include "tool/explain.h"

// clang-format off
const Showcase showcases[] = {
    {"x86_64", "x86_64-unknown-linux-gnu", NULL, "-march=", false, "x86intrin.h", ""},
    {"aarch64", "aarch64-unknown-linux-gnu", NULL, "-mcpu=", false, "arm_neon.h arm_fp16.h arm_acle.h", ""},
    {"arm", "thumb-unknown-none-eabihf", "cortex-m55", "-mcpu=", true, "arm_mve.h arm_acle.h", ""},
    {"i386", "i686-unknown-linux-gnu", "pentium4", "-march=", false, "", ""},
    {"ppc64le", "powerpc64le-unknown-linux-gnu", "pwr10", "-mcpu=", true, "altivec.h", ""},
    {"wasm32", "wasm32-unknown-unknown", NULL, "-mcpu=", false, "wasm_simd128.h", "-msimd128"},
    {"amdgcn", "amdgcn-amd-amdhsa", "gfx90a", "-mcpu=", true, "gpuintrin.h", "-nogpulib"},
    {"r600", "r600-unknown-unknown", "cypress", "-mcpu=", false, "", ""},
    {"nvptx64", "nvptx64-nvidia-cuda", "sm_80", "-march=", true, "gpuintrin.h", "--cuda-feature=+ptx80"},
    {"spirv64", "spirv64-unknown-unknown", NULL, "", false, "", ""},
    {"spirv32", "spirv32-unknown-unknown", NULL, "", false, "", ""},
    {"spirv", "spirv-unknown-vulkan1.3-compute", NULL, "", false, "", ""},
    {"dxil", "dxil-unknown-shadermodel6.3-library", NULL, "", false, "", ""},
    {0}};
// clang-format on
