/* SHOW prints a hash of an expression's values, for many operands in the unions a, b and c. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint32_t state = 1;

static uint32_t next(void) {
  state = state * 1664525 + 1013904223;
  return state >> 8;
}

/* Edges of every width of integer, small counts, noise, and floats that are ties or out of range.
 */
static void fill(void *operand, size_t size) {
  static const uint32_t edges[] = {0,          ~0U,        0x80000000, 0x7F7FFFFF, 0x80808080,
                                   0x7F7F7F7F, 0x80008000, 0x7F007FFF, 1,          33};
  static const float reals[] = {0, -0.0F, 0.5F, -1.5F, 2.5F, 3e9F, -3e9F, 1e20F, 77.25F, -1};
  const uint32_t style = next() % 4;
  for (size_t i = 0; i < size; i += 4) {
    uint32_t word = style == 0 ? edges[next() % 10] : next() << 16;
    word = style == 1 ? next() % 40 * (i == 0) : style == 2 ? word ^ next() : word;
    if (style == 3)
      memcpy(&word, &reals[next() % 10], 4);
    memcpy((char *)operand + i, &word, 4);
  }
}

static uint32_t hash_bytes(uint32_t hash, const void *value, size_t size) {
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)value)[i]) * 16777619;
  return hash;
}

#define SHOW(expression)                                                                           \
  do {                                                                                             \
    uint32_t hash = 0;                                                                             \
    for (int round = 0; round < 100; round++) {                                                    \
      fill(&a, sizeof a), fill(&b, sizeof b), fill(&c, sizeof c);                                  \
      const __auto_type value = expression;                                                        \
      hash = hash_bytes(hash, &value, sizeof value);                                               \
    }                                                                                              \
    printf("%08x %s\n", (unsigned)hash, #expression);                                              \
  } while (0)
