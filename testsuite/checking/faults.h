/* A program runs the fault that its argument names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE(value)                                                                              \
  ({                                                                                               \
    volatile __typeof__(value) hidden = (value);                                                   \
    hidden;                                                                                        \
  })
#define USE(value)                                                                                 \
  do {                                                                                             \
    volatile __typeof__((value) + 0) used = (value);                                               \
  } while (0)

static const char *chosen;
#define FAULT(name) if (strcmp(chosen, #name) == 0)

static void faults(void);

int main(int count, char **words) {
  chosen = words[1];
  faults();
  puts("done");
}
