// FLAGS: -ftrivial-auto-var-init=pattern
#include "check.h"

struct Mixed { char tag; float value; short count; double wide[2]; };

static __attribute__((noinline)) int holds(const void *start, unsigned size, unsigned char byte) {
  const unsigned char *volatile bytes = start;
  while (size && bytes[size - 1] == byte)
    size--;
  return size == 0;
}

int main(void) {
  const unsigned char usual = sizeof(void *) == 8 ? 0xaa : 0xff;
  for (int round = 1; round <= 2; round++) {
    long number;
    float floats[9];
    struct Mixed one, many[50], varying[OPAQUE(3)];
    CHECK(holds(&number, sizeof number, usual) && holds(floats, sizeof floats, 0xff));
    CHECK(holds(&one, 4, usual) && holds(&one.value, 4, 0xff) && holds(one.wide, 16, 0xff));
    CHECK(holds(&many[49].count, 2, usual) && holds(&many[49].value, 4, 0xff));
    CHECK(holds(&varying[2].count, 2, usual) && holds(varying[2].wide, 16, 0xff));
    CHECK(holds(__builtin_alloca(round * 8), round * 8, usual));
    number = floats[3] = one.value = many[49].count = 0;
  }
  return verdict();
}
