#include "include/scale.h"
#include <stdio.h>

int main(int count, char **words) {
  const int length = 97 + factor * count;
  int numbers[length];
  int plain = 0, scaled = 0;
  for (int i = 0; i < length; i++) {
    plain += numbers[i] = i;
    scaled += scale(numbers[i]);
  }
  printf("%d %d\n", plain, scaled);
  return 0;
}
