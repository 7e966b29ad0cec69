// FLAGS: -fexceptions
// TARGETS: x86_64 aarch64 armv7a i686 riscv64
#include "check.h"
#include <pthread.h>

static char steps[20], *next_step = steps;

static void note(char *step) { *next_step++ = *step; }
static void note_untyped(void *step) { note(step); }

static __attribute__((noinline)) int leave_at(int depth, int when) {
  if (depth == when)
    pthread_exit(0);
  return depth;
}

static int nested(int when) {
  __attribute__((cleanup(note))) char outer = 'a';
  int total = leave_at(1, when);
  for (int i = 0; i < 2; i++) {
    char varying[when + 1];
    __attribute__((cleanup(note))) char inner = varying[0] = 'b' + i;
    total += total ? leave_at(2 + i, when) : 0;
    if (i == 0)
      continue;
    __attribute__((cleanup(note))) char last = 'd' + leave_at(4, when) - 4;
    total += leave_at(5, when);
  }
  return total;
}

static void *work(void *when) {
  pthread_cleanup_push(note_untyped, "z");
  nested(*(int *)when);
  pthread_cleanup_pop(0);
  return 0;
}

static int runs(int when, const char *expected) {
  pthread_t thread;
  next_step = __builtin_memset(steps, 0, sizeof steps);
  return !pthread_create(&thread, 0, work, &when) && !pthread_join(thread, 0) &&
         __builtin_strcmp(steps, expected) == 0;
}

int main(void) {
  CHECK(runs(1, "az"));
  CHECK(runs(2, "baz"));
  CHECK(runs(3, "bcaz"));
  CHECK(runs(4, "bcaz"));
  CHECK(runs(5, "bdcaz"));
  CHECK(runs(6, "bdca"));
  return verdict();
}
