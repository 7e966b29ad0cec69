// TARGETS: x86_64 i686 windows
// UNITS: 2
#include "check.h"

struct Large { long words[5]; };
#define CLONES __attribute__((target_clones("avx2", "sse4.2", "default")))
CLONES struct Large counted(int, struct Large, double);
__attribute__((target("default"))) int lanes(void);
__attribute__((target("avx2"))) int lanes(void);
__attribute__((target("avx512vp2intersect,xop"))) int lanes(void);

#if UNIT == 0
CLONES struct Large counted(int n, struct Large given, double x) {
  static int calls;
again:
  given.words[4] += ++calls + x;
  if (--n)
    goto again;
  return given;
}
__attribute__((target("default"))) int lanes(void) { return 4; }
__attribute__((target("avx2"))) int lanes(void) { return 8; }
__attribute__((target("avx512vp2intersect,xop"))) int lanes(void) { return 99; }
#else
static CLONES int own(char narrow) { return narrow + lanes(); }

int main(void) {
  __builtin_cpu_init();
  const int expected = __builtin_cpu_supports("avx2") ? 8 : 4;
  int (*const pointer)(char) = own;
  CHECK(lanes() == expected && OPAQUE(pointer)(-1) == expected - 1);
  CHECK(counted(2, (struct Large){{0, 0, 0, 0, 10}}, 100).words[4] == 213);
  CHECK(counted(1, (struct Large){0}, 0).words[4] == 3);
  return verdict();
}
#endif
