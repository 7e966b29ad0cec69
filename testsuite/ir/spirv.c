// SPIR-V's builtins reach its back end, for OpenCL and for Vulkan.
// COMPILE: --target=spirv64 -O1
// ASSEMBLY: --target=spirv64 -O1
// ASSEMBLY: --target=spirv32 -O1
// ASSEMBLY: --target=spirv-unknown-vulkan1.3-compute -O1
typedef float float3 __attribute__((ext_vector_type(3)));
#define SPIRV(name) __builtin_spirv_##name

float3 geometry(float3 a, float3 b)
{
    a = SPIRV(smoothstep)(a, b, a) * SPIRV(length)(a) * SPIRV(distance)(a, b);
#if !defined(__SPIRV64__) && !defined(__SPIRV32__)
    a = SPIRV(faceforward)(SPIRV(reflect)(a, b), SPIRV(refract)(a, b, b.x), b);
    a += SPIRV(ddx)(a) + SPIRV(ddy)(a) + SPIRV(fwidth)(a);
#endif
    return a;
}

unsigned groups(void)
{
    unsigned sum = SPIRV(num_workgroups)(0) + SPIRV(workgroup_size)(1) + SPIRV(workgroup_id)(2) +
                   SPIRV(local_invocation_id)(0) + SPIRV(global_invocation_id)(0) + SPIRV(num_subgroups)() +
                   SPIRV(subgroup_size)() + SPIRV(subgroup_id)() + SPIRV(subgroup_local_invocation_id)();
    SPIRV(group_barrier)();
    return SPIRV(subgroup_ballot)(sum).x + SPIRV(subgroup_shuffle)(sum, 1);
}

#if defined(__SPIRV64__) || defined(__SPIRV32__)
// CHECK: define {{.*}}spir_kernel void @kernel(ptr addrspace(1)
__attribute__((device_kernel)) void kernel(__attribute__((opencl_global)) unsigned *out)
{
    *out = SPIRV(global_size)(0) + SPIRV(global_offset)(1) + SPIRV(subgroup_max_size)();
}

// CHECK-LABEL: @is_local(
// CHECK: [[GENERIC:%[a-z0-9.]+]] = addrspacecast ptr %{{.*}} to ptr addrspace(4)
// CHECK: @llvm.spv.generic.cast.to.ptr.explicit.p3(ptr addrspace(4) [[GENERIC]])
__attribute__((opencl_local)) int *is_local(int *p) { return SPIRV(generic_cast_to_ptr_explicit)(p, 4); }
#endif
