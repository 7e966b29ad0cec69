/* Each work-group of 256 adds up its part of an array: first within each wave, by passing values
 * between lanes, and then across the waves, through local memory.
 *
 *   billow-cc --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 -c amdgpu-sum.c */
#define GLOBAL __attribute__((address_space(1)))
#define LOCAL __attribute__((address_space(3), loader_uninitialized))

enum { GROUP_SIZE = 256, WAVE_SIZE = 64 };

static LOCAL int wave_sums[GROUP_SIZE / WAVE_SIZE];

static int sum_over_wave(int value, unsigned lane) {
  for (unsigned distance = WAVE_SIZE / 2; distance; distance /= 2)
    value += __builtin_amdgcn_ds_bpermute(4 * (lane ^ distance), value);
  return value;
}

static void wait_for_group(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__attribute__((amdgpu_kernel, amdgpu_flat_work_group_size(GROUP_SIZE, GROUP_SIZE), visibility("protected")))
void sum(GLOBAL const int *values, GLOBAL int *group_sums) {
  const unsigned item = __builtin_amdgcn_workitem_id_x();
  const unsigned group = __builtin_amdgcn_workgroup_id_x();
  const int wave_sum = sum_over_wave(values[group * GROUP_SIZE + item], item % WAVE_SIZE);
  if (item % WAVE_SIZE == 0)
    wave_sums[item / WAVE_SIZE] = wave_sum;
  wait_for_group();
  if (item == 0)
    group_sums[group] = wave_sums[0] + wave_sums[1] + wave_sums[2] + wave_sums[3];
}
