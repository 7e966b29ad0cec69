// OPTION(-O1 -Rpass=loop-vectorize): -fopenmp-simd | -fopenmp-simd -fno-openmp-simd => (\d+):\d+: remark: (vectorized loop \(vectorization width: \d+)
struct Table { int count; int *items; };
float sum(const float *x, int n) {
  float total = 0;
  _Pragma("omp simd reduction(+ : total)") for (int i = 0; i < n; i++) total += x[i];
  return total;
}
void shift(int *to, const int *from, const struct Table *table) {
  _Pragma("omp simd simdlen(8) aligned(to : 32)") for (int i = 0; i < table->count; i++) to[i] = from[i] + 1;
}
void spaced(short *x, int n) {
  _Pragma("omp parallel for simd safelen(2)") for (int i = 2; i < n; i++) x[i] = x[i - 2] * 3;
}
