// The example kernel keeps its calling convention, its address spaces and its barrier.
// COMPILE: --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2
#include "../../doc/examples/amdgpu-sum.c"

// CHECK: @wave_sums = internal {{.*}}addrspace(3) global [4 x i32] undef
// CHECK: define protected amdgpu_kernel void @sum(ptr addrspace(1) {{.*}}, ptr addrspace(1)
// CHECK: @llvm.amdgcn.workitem.id.x()
// CHECK-COUNT-6: call i32 @llvm.amdgcn.ds.bpermute(
// CHECK: fence syncscope("workgroup") release
// CHECK-NEXT: @llvm.amdgcn.s.barrier()
// CHECK-NEXT: fence syncscope("workgroup") acquire
// CHECK: convergent{{.*}}"amdgpu-flat-work-group-size"="256,256"
