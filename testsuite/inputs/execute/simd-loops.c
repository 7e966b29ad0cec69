// FLAGS: -fopenmp-simd -Wno-pass-failed
#include "check.h"

enum { COUNT = 37 };
static int total, values[COUNT], results[3 * COUNT], grid[5][7];

#pragma omp declare simd
static int twice(int n) { return 2 * n; }

static void reductions(int count) {
  int most = -1, parts[2] = {1, 1};
  total = 5;
#pragma omp simd reduction(+ : total) reduction(max : most)
  for (int i = 0; i < count; i++) {
    total += twice(values[i]);
    most = values[i] > most ? values[i] : most;
  }
  CHECK(total == 5 + COUNT * (COUNT - 1) && most == COUNT - 1);
#pragma omp simd reduction(+ : parts[0 : 2])
  for (int i = 0; i < count; i++)
    parts[i & 1] += 1;
  CHECK(parts[0] == 20 && parts[1] == 19);
}

static void copies(int count) {
  int i = -1, scratch = 7, last = 0;
#pragma omp simd private(scratch) lastprivate(last)
  for (i = 0; i < count; i++) {
    scratch = values[i] + 1;
    last = results[i] = scratch * scratch;
  }
  CHECK(scratch == 7 && last == COUNT * COUNT && i == COUNT && results[3] == 16);
#pragma omp simd
  for (i = 0; i < count; i++) {
    int own[4] = {i, i + 1, i + 2, i + 3};
    results[i] = own[values[i] & 3];
  }
  CHECK(results[6] == 8 && results[35] == 38);
}

static void linear_variables(int count, int step) {
  int place = 1, *cursor = results;
#pragma omp simd linear(place : step)
  for (int i = 0; i < count; i++) {
    results[place] = -i;
    place += step;
  }
  CHECK(place == 1 + 3 * COUNT && results[31] == -10);
#pragma omp simd linear(cursor : 2)
  for (int i = count; 0 < i; i -= 1)
    *cursor = i;
  CHECK(results[0] == COUNT && results[8] == COUNT - 4);
}

static void nests(int rows, int is_wanted) {
  int number = 0;
#pragma omp simd collapse(2) linear(number) if (is_wanted)
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < 7; column++)
      grid[row][column] = number++;
  CHECK(grid[4][6] == 34 && number == 35);
#pragma omp parallel
  {
#pragma omp for simd safelen(4)
    for (int i = 4; i < COUNT; i++)
      values[i] = values[i - 4] + 1;
#pragma omp barrier
#pragma omp critical
    if (rows)
      number++;
#pragma omp atomic
    number += 2;
  }
  CHECK(values[36] == 9 && number == 38);
}

int main(void) {
  for (int i = 0; i < COUNT; i++)
    values[i] = i;
  reductions(OPAQUE(COUNT));
  copies(OPAQUE(COUNT));
  linear_variables(OPAQUE(COUNT), OPAQUE(3));
  nests(OPAQUE(5), OPAQUE(1));
  return verdict();
}
