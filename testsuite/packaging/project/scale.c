#include "include/scale.h"

int factor = 3;

int scale(int n) {
  if (n < 0)
    return 0;
  return n * factor;
}
