/* Each set of kernels is built twice, by billow and by Clang with SIMDe, under two names. */
#include <stddef.h>
#include <stdint.h>

/* A kernel stays within SIZE bytes of each buffer, give or take SLACK. The floats are small
 * multiples of 1/8, so that sums of their products are exact whether they are fused or not. */
enum { SIZE = 12288, SLACK = 1024 };

typedef struct {
  const char *name;
  void (*run)(void *restrict out, const uint8_t *restrict bytes, const float *restrict floats);
} Kernel;

#define KERNEL(name)                                                                               \
  static void name(void *restrict out, const uint8_t *restrict bytes, const float *restrict floats)
#define ROW(name) {#name, name}

/* Each ends in one with no name. */
extern const Kernel billow_kernels[], simde_kernels[];
