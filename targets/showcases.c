/* How `billow explain` shows each architecture. */
#include "tool/explain.h"

const Showcase showcases[] = {
    {"x86_64", "x86_64-unknown-linux-gnu", .headers = "x86intrin.h",
     .cpu_flag = "-march=", .feature_flag = "-m"},
    {"aarch64", "aarch64-unknown-linux-gnu", .headers = "arm_neon.h arm_fp16.h arm_acle.h",
     .cpu_flag = "-mcpu="},
    {"arm", "thumb-unknown-none-eabihf", .cpu = "cortex-m55", .picks_processor = true,
     .headers = "arm_mve.h arm_acle.h", .cpu_flag = "-mcpu="},
    {"i386", "i686-unknown-linux-gnu", .cpu = "pentium4"},
    {"ppc64le", "powerpc64le-unknown-linux-gnu", .cpu = "pwr10", .picks_processor = true,
     .headers = "altivec.h", .cpu_flag = "-mcpu="},
    {"wasm32", "wasm32-unknown-unknown", .headers = "wasm_simd128.h",
     .cpu_flag = "-mcpu=", .flag = "-msimd128"},
    {"amdgcn", "amdgcn-amd-amdhsa", .cpu = "gfx90a", .picks_processor = true,
     .headers = "gpuintrin.h", .cpu_flag = "-mcpu=", .flag = "-nogpulib"},
    {"r600", "r600-unknown-unknown", .cpu = "cypress"},
    {"nvptx64", "nvptx64-nvidia-cuda", .cpu = "sm_80", .picks_processor = true, .feature = "ptx88",
     .headers = "gpuintrin.h", .cpu_flag = "-march=", .flag = "--cuda-feature=+ptx88"},
    {"spirv64", .triple = "spirv64-unknown-unknown"},
    {"spirv32", .triple = "spirv32-unknown-unknown"},
    {"spirv", .triple = "spirv-unknown-vulkan1.3-compute"},
    {"dxil", .triple = "dxil-unknown-shadermodel6.3-library"},
    {0}};
