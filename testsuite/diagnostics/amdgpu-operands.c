// LLVM needs these operands to be constants in range, and Clang does not check them.
// COMPILE: --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib

// CHECK: amdgpu-operands.c:[[@LINE+1]]:{{[0-9]+}}: error: argument 3 ('scales_numerator') of '__builtin_amdgcn_div_scale' must be a constant
double scale(double a, _Bool which, _Bool *flag) { return __builtin_amdgcn_div_scale(a, a, which, flag); }

// CHECK: amdgpu-operands.c:[[@LINE+1]]:{{[0-9]+}}: error: argument 2 ('pattern') of '__builtin_amdgcn_ds_swizzle' must be from 0 to 65535, not 65536
int swizzle(int a) { return __builtin_amdgcn_ds_swizzle(a, 65536); }
