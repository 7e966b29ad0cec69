// Each builtin of format-1.def beside the same computation in C.
#include "../inputs/execute/check.h"

typedef short Words __attribute__((vector_size(16)));
typedef int Ints __attribute__((vector_size(16)));

static int clamp(int x, int limit) {
  return x > limit ? limit : x < -limit - 1 ? -limit - 1 : x;
}

int main(void) {
  const Words a = {OPAQUE(1), -2, 300, -400, 32767, -32768, 7, 8};
  const Words b = {5, -6, 7, OPAQUE(8), 32000, -32000, -1, 0};
  CHECK(__own_add_w(a, b)[2] == 607 && __own_sub_d((Ints){9}, (Ints){1})[0] == 17);
  CHECK(__own_types(a) == 4 + 64 + 32 + 16 + 2 + 32 + 8 + 64 + 64 + 1 + 127 - 128 + 128 + 1);

  const Words lanes = __own_lanes(a, 7);
  CHECK(lanes[0] == a[0] + 9 && lanes[1] == a[0] && lanes[2] == a[5] && lanes[4] == a[1] + 9 + 4);
  const Words limits = __own_limits(a, b);
  for (int i = 0; i < 8; i++) {
    const int most = a[i] > b[i] ? a[i] : b[i];
    const int sum = clamp(most + clamp(a[i] + b[i] - most + 1, 32767), 32767);
    CHECK(limits[i] == (sum ^ clamp(a[i], 127) ^ b[i]));
  }

  CHECK(__own_floats(OPAQUE(-1.0F), 2) == 0xc0000000 && __own_floats(-1, -2) == 0x3f800000);
  CHECK(__own_floats(OPAQUE(2.0F), 2) == 0);
  CHECK(__own_loops(OPAQUE(5), 2) == (5 * 3 + 1) * 3 + 2 + 100 && __own_loops(2, 0) == 2);
  int numbers[] = {OPAQUE(-3), 10, 0, 0};
  __own_memory(numbers, numbers + 2);
  CHECK(numbers[2] == 7 && numbers[3] == 3);
  CHECK(__own_reverse(OPAQUE(0x01020304)) == 0x04030201);
  return verdict();
}
