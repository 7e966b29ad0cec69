// FAULTS(-O0 -fsanitize=undefined,nullability): load store member misaligned bounds arithmetic promises assumed function unreachable returned
// FAULTS(-O2 -fsanitize=undefined): load misaligned bounds size arithmetic promises assumed function unreachable
// FAULTS(-O1 -fsanitize=local-bounds -fno-sanitize-trap=local-bounds): size
// FAULTS(-O1 -fsanitize=undefined -fsanitize-trap=undefined): load bounds unreachable
// QUIET: -O2 -fsanitize=undefined,nullability,address
#include "faults.h"
#include <stddef.h>
#include <stdint.h>

struct Pair {
  int first;
  long second;
  int few[3];
  unsigned bits : 3;
  struct {
    short deep;
  } inner;
  char open[1];
};
struct __attribute__((packed)) Tight {
  char tag;
  int value;
};
struct Counted {
  int count;
  int items[] __attribute__((counted_by(count)));
};
typedef int Lanes __attribute__((vector_size(16)));
typedef int *Aligned __attribute__((align_value(64)));

__attribute__((nonnull(2), noinline)) static void takes(int *a, int *b,
                                                        int *c __attribute__((nonnull))) {}
__attribute__((noinline)) static int *_Nonnull passes(int *_Nonnull a, int *b) {
  return b;
}
__attribute__((returns_nonnull, noinline)) static int *gives(int *a) {
  return a;
}
__attribute__((assume_aligned(32, 4), noinline)) static char *fixed(char *p) {
  return p;
}
__attribute__((alloc_align(2), noinline)) static char *given(char *p, int n) {
  return p;
}
__attribute__((noinline)) static void promised(Aligned p) {
  USE(p);
}
static long other(long n) {
  return n;
}
static void comes_back(void) {}
_Noreturn void never(void) __attribute__((alias("comes_back")));

static _Alignas(64) char bytes[256];

static void faults(void) {
  int *none = OPAQUE((int *)0), some = 0, three = OPAQUE(3);
  struct Pair *no_pair = OPAQUE((struct Pair *)0), pair = {0};
  FAULT(load) USE(*none);
  FAULT(store)(*none) = 1;
  FAULT(member) USE(no_pair->inner.deep);
  FAULT(misaligned) {
    int *odd = (int *)(bytes + three);
    struct Pair *skewed = (struct Pair *)(bytes + three);
    USE(*odd);
    odd[1] = 2;
    *odd += 1;
    ++*odd;
    USE(skewed->second);
    (*skewed).first = 1;
    skewed->bits = 1;
    USE(skewed[1].few[1]);
    USE(&skewed->inner.deep);
    pair = *skewed;
    *skewed = pair;
    memcpy(&some, odd, sizeof some);
    memmove(odd, &some, sizeof some);
  }
  FAULT(bounds) {
    static struct {
      int before[8], few[3], rows[2][3], after[16];
    } padded;
    int varying[three];
    Lanes lanes = {0};
    struct Counted *counted = calloc(1, 64);
    counted->count = 2;
    USE(padded.few[three]);
    padded.few[-three] = 1;
    USE(&padded.few[three + 1]);
    USE(padded.few + 2 * three);
    USE(padded.few - (char)three);
    USE(&padded.rows[three - 1][0]);
    USE(padded.rows[0][(unsigned char)three]);
    USE(three[padded.few]);
    USE(&varying[three + 1L]);
    USE(lanes[three + 1]);
    USE(counted->items[three]);
    padded.few[three]++;
    padded.few[three] += 1;
  }
  FAULT(size) {
    short small = 1;
    USE(*(long *)&small + three);
    USE(((char *)&small)[three]);
  }
  FAULT(arithmetic) {
    char *high = OPAQUE((char *)-2);
    USE(high + three);
    USE(none + three);
    USE(bytes - OPAQUE(SIZE_MAX / 2));
    USE(&high[2UL]);
    USE(&some + OPAQUE(PTRDIFF_MAX));
    high++, ++high;
    high += three;
    none--;
  }
  FAULT(promises) {
    takes(none, none, (none));
    USE(passes(none, &some));
    USE(passes(none, none));
    USE(passes(&some, none));
    USE(gives(none));
    int *_Nonnull sure = none;
    sure = none;
    memset(none, 0, three - 3);
    USE(memcmp(&some, none, three - 3));
  }
  FAULT(assumed) {
    USE(__builtin_assume_aligned(bytes + three, 16));
    USE(__builtin_assume_aligned((int *)bytes, 16, three));
    USE(fixed(bytes + three));
    USE(given(bytes + three, three + 5));
    promised((int *)bytes + three);
  }
  FAULT(function) {
    int (*wrong)(int) = OPAQUE((int (*)(int))other);
    USE(wrong(1));
    USE((*wrong)(1));
  }
  FAULT(unreachable) __builtin_unreachable();
  FAULT(returned) never();
  FAULT(none) {
    struct Tight *tight = (struct Tight *)(bytes + three);
    struct Pair *longer = calloc(1, 100);
    tight->value = 1;
    longer->open[20] = 1;
    USE(&pair.few[three] - (pair.few + three));
    USE(none + (three - 3));
    USE(OPAQUE(&other)(1) + OPAQUE(&abs)(1));
    USE(*(volatile char *)bytes);
    free(longer);
  }
}
