// FAULTS(-O0 -g -fsanitize=address): heap stack global literal freed twice scope returned varying copy leak
// FAULTS(-O2 -g -fsanitize=address,undefined -fno-sanitize=object-size,array-bounds): heap stack global freed scope varying
// FAULTS(-O1 -g -fsanitize=thread): race
// QUIET: -O1 -fsanitize=address
// QUIET: -O1 -fsanitize=thread
#include "faults.h"
#include <pthread.h>
#include <setjmp.h>

int table[10];
__attribute__((no_sanitize("address"))) int unguarded[10];
static int raced;
static _Atomic int turn;
static jmp_buf buffer;

__attribute__((noinline)) static int *escape(int *p) {
  return OPAQUE(p);
}
__attribute__((noinline)) static int *dead(void) {
  int local = 1;
  return escape(&local);
}
__attribute__((no_sanitize_address, noinline)) static int unchecked(int *p) {
  return *p;
}
__attribute__((noinline)) static void leap(void) {
  int left[20];
  escape(left);
  longjmp(buffer, 1);
}

static void *racer(void *is_ordered) {
  while (!(is_ordered ? turn : __c11_atomic_load(&turn, __ATOMIC_RELAXED)))
    continue;
  raced = 2;
  return NULL;
}

static void race(void *is_ordered) {
  pthread_t thread;
  pthread_create(&thread, NULL, racer, is_ordered);
  raced = 1;
  if (is_ordered)
    turn = 1;
  __c11_atomic_store(&turn, 1, __ATOMIC_RELAXED);
  pthread_join(thread, NULL);
  USE(raced);
}

static void faults(void) {
  int ten = OPAQUE(10), local[10] = {0}, *heap = escape(malloc(40));
  FAULT(heap) heap[ten] = 1;
  FAULT(stack) USE(escape(local)[ten]);
  FAULT(global) USE(table[ten]);
  FAULT(literal) USE("abc"[ten]);
  FAULT(varying) {
    int varying[ten];
    escape(varying)[ten] = 1;
  }
  FAULT(scope) {
    int *outer;
    {
      int inner = 1;
      outer = escape(&inner);
    }
    USE(*outer);
  }
  FAULT(returned) USE(*dead());
  FAULT(copy) memcpy(escape(local), heap + 1, ten * sizeof(int));
  FAULT(leak) {
    for (int i = 0; i < ten; i++)
      escape(malloc(7));
  }
  FAULT(race) race(NULL);
  FAULT(none) {
    USE(unchecked(heap + ten));
    if (!setjmp(buffer))
      leap();
    race(&ten);
  }
  free(heap);
  FAULT(freed) USE(*heap);
  FAULT(twice) free(escape(heap));
}
