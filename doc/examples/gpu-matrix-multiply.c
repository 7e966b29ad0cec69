/* c = a * b, where a is m by k, b is k by n, and all are stored row by row. Each block of threads
 * makes one tile of c, from tiles of a and b that it brings into shared memory one pair at a time.
 *
 * Launch it with 16 by 16 threads in a block, and enough blocks to cover n in x and m in y.
 *
 *   billow-cc --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib \
 *       -ffreestanding -O2 -c gpu-matrix-multiply.c
 *   billow-cc --target=nvptx64-nvidia-cuda -march=sm_90 \
 *       -ffreestanding -O2 -S gpu-matrix-multiply.c */
#include <gpuintrin.h>

enum { TILE = 16 };

[[clang::loader_uninitialized]] static __gpu_local float a_tile[TILE][TILE];
[[clang::loader_uninitialized]] static __gpu_local float b_tile[TILE][TILE];

static void wait_for_block(void) {
#ifdef __AMDGPU__ /* whose __gpu_sync_threads has a fence only after its barrier */
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  __gpu_sync_threads();
}

/* A matrix is 0 beyond its edges, so that every tile is whole. */
static float element(__gpu_global const float *matrix, uint32_t rows, uint32_t columns,
                     uint32_t row, uint32_t column) {
  return row < rows && column < columns ? matrix[(uint64_t)row * columns + column] : 0;
}

__gpu_kernel void matrix_multiply(__gpu_global const float *a, __gpu_global const float *b,
                                  __gpu_global float *c, uint32_t m, uint32_t n, uint32_t k) {
  const uint32_t x = __gpu_thread_id_x();
  const uint32_t y = __gpu_thread_id_y();
  const uint32_t row = __gpu_block_id_y() * TILE + y;
  const uint32_t column = __gpu_block_id_x() * TILE + x;
  float sum = 0;
  for (uint32_t first = 0; first < k; first += TILE) {
    a_tile[y][x] = element(a, m, k, row, first + x);
    b_tile[y][x] = element(b, k, n, first + y, column);
    wait_for_block();
    for (uint32_t i = 0; i < TILE; i++)
      sum += a_tile[y][i] * b_tile[i][x];
    wait_for_block();
  }
  if (row < m && column < n)
    c[(uint64_t)row * n + column] = sum;
}
