// Some reports name a type as it is written, and some what that stands for.
// FAULTS(-O0 -fsanitize=undefined,integer,implicit-conversion,float-divide-by-zero): numbers objects
#include "faults.h"
#include <limits.h>

typedef int Whole;
typedef unsigned char Small;
typedef double Real;
typedef _Bool Truth;
typedef struct {
  Whole members[2];
} Record;
typedef Whole (*Function)(Record *);

static void other(void) {}

static void faults(void) {
  Whole most = OPAQUE(INT_MAX), least = OPAQUE(INT_MIN), zero = OPAQUE(0);
  FAULT(numbers) {
    Real large = OPAQUE(1e30), nothing = zero;
    USE(most + most);
    USE(-least);
    USE(most / zero);
    USE(most << most);
    USE((Whole)large);
    USE(large / nothing > 0);
    Small small = most;
    small += most / 2;
    Whole sum = most;
    sum += large;
    sum = most;
    sum++;
    sum *= 2;
    USE(small + sum);
  }
  FAULT(objects) {
    Record records[2] = {0};
    Record *odd = OPAQUE((Record *)((char *)records + 1));
    USE(odd->members[0]);
    USE(*OPAQUE((Whole *)odd));
    USE(records[0].members[zero + 2]);
    Small two = 2;
    USE(*OPAQUE((Truth *)&two));
    Whole none[zero];
    USE(sizeof none);
    Function wrong = OPAQUE((Function)other);
    wrong(records);
  }
}
