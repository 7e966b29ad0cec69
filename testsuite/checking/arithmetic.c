// FAULTS(-O0 -fsanitize=undefined): overflow shift cast zero least bound builtin boolean
// FAULTS(-O2 -fsanitize=undefined,integer,implicit-conversion,float-divide-by-zero): overflow shift cast unsigned conversion field float
// FAULTS(-O1 -fsanitize=implicit-integer-sign-change): conversion
// FAULTS(-O1 -fsanitize=implicit-integer-truncation): conversion
// FAULTS(-O1 -fsanitize=undefined -fno-sanitize-recover=shift -fsanitize-trap=float-cast-overflow): overflow shift cast zero
// FAULTS(-O1 -fsanitize=undefined -fsanitize-minimal-runtime): shift cast
// FAULTS(-O1 -fsanitize=undefined -fwrapv): shift
// FAULTS(-O1 -ftrapv): overflow negate absolute
// QUIET: -O1 -fsanitize=undefined,integer,implicit-conversion -lm
#include "faults.h"
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { FIRST } Kind;
struct Fields {
  unsigned small : 3, whole : 32;
  int little : 3;
  long wide : 40;
  bool flag : 1;
};

__attribute__((no_sanitize("signed-integer-overflow", "undefined"))) static int exempt(int n) {
  return n << 40;
}

static void faults(void) {
  int most = OPAQUE(INT_MAX), least = OPAQUE(INT_MIN), zero = OPAQUE(0), minus = OPAQUE(-1);
  FAULT(overflow) {
    USE(most + 1);
    USE(least - 1);
    USE(most * 2);
    USE(-least);
    USE(OPAQUE(INT64_MAX) + most);
    USE((int64_t)OPAQUE(INT64_MIN) * minus);
    USE(((__int128)most << 96) * 4);
    USE(OPAQUE((_BitInt(37))1 << 35) * 4);
    USE(OPAQUE((_BitInt(100))1 << 98) * 4);
    USE(OPAQUE((unsigned short)65535) * OPAQUE((unsigned short)65535));
    int32_t n = most;
    n++;
    --n;
    n += 5;
    n *= n + most;
    short narrow = 1;
    narrow += most;
    USE(exempt(most));
    _Atomic int shared = most;
    shared *= 2;
  }
  FAULT(negate) USE(-least);
  FAULT(absolute) USE(abs(least));
  FAULT(unsigned) {
    uint32_t n = OPAQUE(UINT_MAX);
    USE(n + 1);
    USE(n * n);
    USE(-n);
    USE(n << 4);
    n++;
    n--;
    n -= OPAQUE(UINT64_MAX);
  }
  FAULT(shift) {
    USE(1 << OPAQUE(32));
    USE(1 >> minus);
    USE(minus << 1);
    USE(most << 1);
    USE(1L << OPAQUE((char)70));
    USE(1U >> OPAQUE(1L << 32));
    USE((__int128)1 << OPAQUE(127));
    char narrow = 1;
    narrow <<= OPAQUE(40);
    USE(1 << OPAQUE((signed char)-3));
  }
  FAULT(zero) USE(1 / zero);
  FAULT(least) USE(least % minus);
  FAULT(float) {
    USE(1.0f / zero);
    USE(2.0L / OPAQUE(0.0L));
  }
  FAULT(cast) {
    USE((int)OPAQUE(2147483648.0f));
    USE((int)OPAQUE(-2147483649.0));
    USE((unsigned)OPAQUE(-1.0));
    USE((unsigned char)OPAQUE(256.0L));
    USE((long)OPAQUE(__builtin_nan("")));
    USE((Kind)OPAQUE(1e20));
    short n = OPAQUE(1e6);
    n += 1e9;
  }
  FAULT(conversion) {
    signed char small = most;
    unsigned char byte = OPAQUE(300U);
    unsigned positive = minus;
    int negative = OPAQUE(UINT_MAX);
    unsigned long wide = minus;
    small = OPAQUE(UINT_MAX);
    small = OPAQUE(200U);
    byte = minus;
    byte = 255, byte++;
    small = -128, --small;
    byte += 300;
    positive += -1L;
    USE((minus) + 1U);
  }
  FAULT(field) {
    struct Fields f = {0};
    f.small = OPAQUE(9);
    f.little = OPAQUE(4U);
    f.whole = minus;
    long large = OPAQUE(1L << 50);
    f.wide = large;
    f.little = 3, f.little++;
    f.small += 20;
    f.little = OPAQUE(1L << 40);
  }
  FAULT(bound) {
    int none[zero];
    USE(sizeof(char[OPAQUE(0U)]));
    USE(sizeof(char[minus + (short)0]));
  }
  FAULT(builtin) {
    USE(__builtin_clz(zero));
    USE(__builtin_ctzl(zero));
    USE(__builtin_clzg((unsigned char)zero));
    USE(__builtin_abs(least));
    USE(labs(OPAQUE(LONG_MIN)));
    __builtin_assume(zero);
  }
  FAULT(boolean) {
    bool wrong[2];
    memset(wrong, OPAQUE(7), sizeof wrong);
    USE(wrong[1]);
    wrong[0] |= 1;
  }
  FAULT(none) {
    USE((int)OPAQUE(-2147483648.9) + (unsigned)OPAQUE(-0.9) * 0L + (int)OPAQUE(2147483647.9));
    USE((long)OPAQUE(-0x1p63f) + 1);
    USE(1 << OPAQUE(30));
    USE(1U << OPAQUE(31));
    USE(__builtin_clzg((unsigned)zero, 5));
    USE((signed char)most + (unsigned)minus / 2L);
    _Atomic int shared = most;
    shared++, shared += most;
  }
}
