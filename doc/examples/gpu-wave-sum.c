/* Each block of threads adds up its part of an array: first within each wave, by passing values
 * between lanes, and then across the waves, through the memory that they share.
 *
 * Launch it in one dimension, with whole waves and at most 1,024 threads in a block.
 *
 *   billow-cc --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib \
 *       -ffreestanding -O2 -c gpu-wave-sum.c
 *   billow-cc --target=nvptx64-nvidia-cuda -march=sm_90 \
 *       -ffreestanding -O2 -S gpu-wave-sum.c */
#include <gpuintrin.h>

enum { MOST_WAVES = 32 };

[[clang::loader_uninitialized]] static __gpu_local float wave_sums[MOST_WAVES];

/* Every lane gets the sum. */
static float sum_over_wave(float value) {
  const uint64_t lanes = __gpu_lane_mask();
  for (uint32_t distance = __gpu_num_lanes() / 2; distance; distance /= 2)
    value += __gpu_shuffle_idx_f32(lanes, __gpu_lane_id() ^ distance, value, __gpu_num_lanes());
  return value;
}

__gpu_kernel void wave_sum(__gpu_global const float *values, uint32_t count,
                           __gpu_global float *block_sums) {
  const uint32_t thread = __gpu_thread_id_x();
  const uint32_t index = __gpu_block_id_x() * __gpu_num_threads_x() + thread;
  const uint32_t wave = thread / __gpu_num_lanes();
  const float sum = sum_over_wave(index < count ? values[index] : 0);
  if (__gpu_lane_id() == 0)
    wave_sums[wave] = sum;

#ifdef __AMDGPU__ /* whose __gpu_sync_threads has a fence only after its barrier */
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  __gpu_sync_threads();

  if (wave == 0) {
    const uint32_t wave_count = __gpu_num_threads_x() / __gpu_num_lanes();
    const float total = sum_over_wave(thread < wave_count ? wave_sums[thread] : 0);
    if (thread == 0)
      block_sums[__gpu_block_id_x()] = total;
  }
}
