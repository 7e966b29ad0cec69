/* The target-independent masked gather and scatter, which must end as MVE's instructions. */
// INSTRUCTION: vldrwt\.u32\s+q\d, \[(r\d+, q\d|q\d)
// INSTRUCTION: vstrwt\.32\s+q\d, \[(r\d+, q\d|q\d)
#include "board.h"

typedef int Words __attribute__((ext_vector_type(4)));
typedef _Bool Mask __attribute__((ext_vector_type(4)));

enum { LENGTH = 16, UNTOUCHED = 77 };

/* Copies from[i] to to[i] for each index that is not negative. */
__attribute__((noinline)) void copy_some(int *to, int *from, Words indices) {
  const Mask valid = __builtin_convertvector(indices >= 0, Mask);
  __builtin_masked_scatter(valid, indices, __builtin_masked_gather(valid, indices, from), to);
}

void test(void) {
  for (int lanes = 0; lanes < 16; lanes++) {
    int from[LENGTH], to[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      from[i] = 1000 + i;
      to[i] = UNTOUCHED;
    }
    Words indices = {0};
    for (int i = 0; i < 4; i++)
      indices[i] = lanes >> i & 1 ? 15 - 5 * i : -1;
    copy_some(to, from, indices);
    for (int i = 0; i < LENGTH; i++)
      CHECK(to[i] == (i % 5 == 0 && lanes >> (3 - i / 5) & 1 ? 1000 + i : UNTOUCHED));
  }
}
