/* Checks that both builds of each kernel agree, and then measures them.
 *   main PAIRS   prints the name and the two times in nanoseconds, for each of so many pairs
 *   main         runs each once between calls of mark(), for an emulator's trace */
#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 200 };

static _Alignas(64) uint8_t bytes[SIZE + SLACK], results[2][SIZE + SLACK];
static _Alignas(64) float floats[(SIZE + SLACK) / sizeof(float)];

__attribute__((noinline)) void mark(void) {
  __asm__ volatile("" ::: "memory");
}

static void fill(void) {
  uint64_t state = 1;
  for (size_t i = 0; i < sizeof bytes; i += 4) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    const uint32_t word = state >> 32;
    memcpy(bytes + i, &word, 4);
    floats[i / 4] = (float)((int)(word % 33) - 16) / 8;
  }
}

static long nanoseconds(const Kernel *kernel) {
  struct timespec start, end;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  for (int i = 0; i < ROUNDS; i++)
    kernel->run(results[0], bytes, floats);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  return ((end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec) / ROUNDS;
}

int main(int argc, char **argv) {
  fill();
  for (int k = 0; billow_kernels[k].name; k++) {
    const Kernel *sides[] = {&billow_kernels[k], &simde_kernels[k]};
    memset(results, 0, sizeof results);
    for (int side = 0; side < 2; side++) {
      mark();
      sides[side]->run(results[side], bytes, floats);
    }
    mark();
    if (memcmp(results[0], results[1], sizeof results[0]) != 0) {
      printf("the two builds of %s differ\n", sides[0]->name);
      return 1;
    }
    if (argc < 2)
      puts(sides[0]->name);
    for (int pair = 0; argc > 1 && pair < atoi(argv[1]); pair++) {
      long times[2];
      times[pair % 2] = nanoseconds(sides[pair % 2]);
      times[1 - pair % 2] = nanoseconds(sides[1 - pair % 2]);
      printf("%s %ld %ld\n", sides[0]->name, times[0], times[1]);
    }
  }
}
