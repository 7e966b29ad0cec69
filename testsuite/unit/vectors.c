/* The vector builder. What it emits is run, and compared with scalar C. */
#include "host.h"

#include <math.h>
#include <string.h>

static const char kernel[] = "define void @f(ptr %a, ptr %b, ptr %out) {\n  ret void\n}\n";

static LLVMValueRef offset(const Host *host, int elements) {
  return LLVMConstInt(LLVMInt32TypeInContext(host->context), (uint64_t)elements, true);
}

static void run_once(const Host *host, billow_vectors *v, const void *a, const void *b, void *out) {
  ck_assert_msg(!billow_vectors_error(v), "%s", billow_vectors_error(v)->message);
  billow_vectors_close(v);
  const Program program = compile(host);
  program.run(a, b, out);
  LLVMDisposeExecutionEngine(program.engine);
  close_host(host);
}

/* Stores each of the values, one vector after another. */
static void store_all(const Host *host, billow_vectors *v, const LLVMValueRef *values,
                      size_t count) {
  const size_t lanes = LLVMGetVectorSize(billow_vectors_type(v));
  for (size_t i = 0; i < count; i++)
    billow_vector_store(v, value_named(host, "out"), offset(host, (int)(i * lanes)), values[i]);
}

static uint32_t bits_of(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static uint32_t mask(bool holds) {
  return holds ? UINT32_MAX : 0;
}

START_TEST(floats_are_computed) {
  enum { LANES = 6, RESULTS = 18 };
  const Host host = open_host(kernel, "");
  LLVMTypeRef element = LLVMFloatTypeInContext(host.context);
  billow_vectors *v = billow_vectors_open(host.target, host.builder, element, LANES, 0, NULL);
  LLVMValueRef a = billow_vector_load(v, value_named(&host, "a"), NULL);
  LLVMValueRef b = billow_vector_load(v, value_named(&host, "b"), NULL);
  LLVMValueRef low = billow_vector_splat(v, LLVMConstReal(element, -1));
  LLVMValueRef high = billow_vector_splat(v, LLVMConstReal(element, 2));
  LLVMValueRef results[RESULTS] = {billow_vector_add(v, a, b),
                                   billow_vector_sub(v, a, b),
                                   billow_vector_mul(v, a, b),
                                   billow_vector_div(v, a, b),
                                   billow_vector_max(v, a, b),
                                   billow_vector_min(v, a, b),
                                   billow_vector_multiply_add(v, a, b, high),
                                   billow_vector_floor(v, a),
                                   billow_vector_clamp(v, a, low, high),
                                   billow_vector_and(v, a, b),
                                   billow_vector_or(v, a, b),
                                   billow_vector_not(v, a)};
  for (int kind = BILLOW_EQUAL; kind <= BILLOW_GREATER_OR_EQUAL; kind++)
    results[12 + kind] = billow_vector_compare(v, (billow_comparison)kind, a, b);
  store_all(&host, v, results, RESULTS);

  const float xs[LANES] = {1.5F, -2.25F, 8, NAN, 4, -0.0F};
  const float ys[LANES] = {2, -4, 8, 1, NAN, 0.5F};
  uint32_t out[RESULTS][LANES];
  run_once(&host, v, xs, ys, out);
  for (int lane = 0; lane < LANES; lane++) {
    const float x = xs[lane];
    const float y = ys[lane];
    const uint32_t expected[RESULTS] = {bits_of(x + y),
                                        bits_of(x - y),
                                        bits_of(x * y),
                                        bits_of(x / y),
                                        bits_of(x > y ? x : y),
                                        bits_of(x < y ? x : y),
                                        bits_of(x * y + 2),
                                        bits_of(floorf(x)),
                                        bits_of(x > -1 ? MIN(x, 2) : -1),
                                        bits_of(x) & bits_of(y),
                                        bits_of(x) | bits_of(y),
                                        ~bits_of(x),
                                        mask(x == y),
                                        mask(x != y),
                                        mask(x < y),
                                        mask(x <= y),
                                        mask(x > y),
                                        mask(x >= y)};
    for (int i = 0; i < RESULTS; i++)
      ck_assert_msg(out[i][lane] == expected[i], "result %d, lane %d: %x", i, lane, out[i][lane]);
  }
}
END_TEST

START_TEST(integers_follow_their_sign) {
  const Host host = open_host(kernel, "");
  billow_vectors *v = billow_vectors_open(NULL, host.builder, LLVMInt8TypeInContext(host.context),
                                          2, _i ? BILLOW_UNSIGNED : 0, NULL);
  LLVMValueRef a = billow_vector_load(v, value_named(&host, "a"), NULL);
  LLVMValueRef b = billow_vector_load(v, value_named(&host, "b"), NULL);
  const LLVMValueRef results[] = {billow_vector_div(v, a, b), billow_vector_max(v, a, b),
                                  billow_vector_compare(v, BILLOW_LESS, a, b),
                                  billow_vector_multiply_add(v, a, b, b),
                                  billow_vector_floor(v, a)};
  store_all(&host, v, results, G_N_ELEMENTS(results));
  uint8_t out[10];
  run_once(&host, v, (uint8_t[]){250, 7}, (uint8_t[]){2, 3}, out);
  static const uint8_t expected[2][10] = {{253, 2, 2, 7, 255, 0, 246, 24, 250, 7},
                                          {125, 2, 250, 7, 0, 0, 246, 24, 250, 7}};
  ck_assert_mem_eq(out, expected[_i], sizeof out);
}
END_TEST

START_TEST(memory_halves_and_variables) {
  const Host host = open_host(kernel, "");
  LLVMTypeRef element = LLVMDoubleTypeInContext(host.context);
  billow_vectors *v = billow_vectors_open(NULL, host.builder, element, 4, 0, NULL);
  billow_vectors *half = billow_vectors_open(NULL, host.builder, element, 2, 0, NULL);
  LLVMValueRef in = value_named(&host, "a");
  LLVMValueRef out = value_named(&host, "out");
  LLVMValueRef total = billow_vector_variable(v, billow_vector_load(v, in, offset(&host, -1)));
  LLVMValueRef more = billow_vector_load_broadcast(v, in, offset(&host, 3));
  billow_vector_set(v, total, billow_vector_add(v, billow_vector_get(v, total), more));
  LLVMValueRef sums = billow_vector_get(v, total);
  billow_vector_store(half, out, NULL, billow_vector_high_half(v, sums));
  billow_vector_store(half, out, offset(&host, 2), billow_vector_low_half(v, sums));
  LLVMValueRef scalar = billow_vector_variable(v, billow_vector_sum(v, sums));
  billow_vector_store_scalar(v, out, offset(&host, 4), billow_vector_get(v, scalar));
  billow_vector_store_broadcast(v, out, offset(&host, 5), billow_vector_load_scalar(v, in, NULL));
  ck_assert_ptr_null(billow_vectors_error(half));
  billow_vectors_close(half);
  const double numbers[] = {1, 2, 3, 4, 50};
  double results[9];
  run_once(&host, v, numbers + 1, NULL, results);
  ck_assert_mem_eq(results, ((double[]){53, 54, 51, 52, 210, 2, 2, 2, 2}), sizeof results);
}
END_TEST

/* ---- Horizontal sums ---- */

enum { MOST_VECTORS = 17, MOST_LANES = 32, ALL_SUMS = MOST_VECTORS * (MOST_VECTORS + 1) / 2 };

static const unsigned widths[] = {1, 2, 3, 4, 5, 8, 12, 16, 32};
static const char *const styles[] = {"+sse2", "+avx,+avx2"};

typedef union {
  float floats[MOST_VECTORS * MOST_LANES];
  double doubles[MOST_VECTORS * MOST_LANES];
  int16_t words[MOST_VECTORS * MOST_LANES];
} Numbers;

static void put(Numbers *numbers, int kind, size_t index, int value) {
  if (kind == 0)
    numbers->floats[index] = (float)value;
  else if (kind == 1)
    numbers->doubles[index] = value;
  else
    numbers->words[index] = (int16_t)value;
}

/* The features only choose the style. Small whole numbers add up exactly in any order. */
START_TEST(sums_equal_the_scalar_ones) {
  const int kind = _i % 3;
  const unsigned lanes = widths[_i / 6];
  const Host host = open_host(kernel, styles[_i / 3 % 2]);
  const LLVMTypeRef elements[] = {LLVMFloatTypeInContext(host.context),
                                  LLVMDoubleTypeInContext(host.context),
                                  LLVMInt16TypeInContext(host.context)};
  billow_vectors *v =
      billow_vectors_open(host.target, host.builder, elements[kind], lanes, 0, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  Numbers in = {0};
  Numbers expected = {0};
  Numbers out = {0};
  LLVMValueRef vectors[MOST_VECTORS];
  int sums[MOST_VECTORS] = {0};
  for (int count = 1, done = 0; count <= MOST_VECTORS; done += count++) {
    const size_t first = (size_t)(count - 1) * lanes;
    for (unsigned lane = 0; lane < lanes; lane++) {
      const int value = g_rand_int_range(random, -999, 1000);
      put(&in, kind, first + lane, value);
      sums[count - 1] += value;
    }
    for (int i = 0; i < count; i++)
      put(&expected, kind, done + i, sums[i]);
    vectors[count - 1] = billow_vector_load(v, value_named(&host, "a"), offset(&host, (int)first));
    billow_vectors *narrow =
        billow_vectors_open(NULL, host.builder, elements[kind], count, 0, NULL);
    ck_assert(billow_vector_store(narrow, value_named(&host, "out"), offset(&host, done),
                                  billow_vector_sums(v, vectors, count)));
    billow_vectors_close(narrow);
  }
  run_once(&host, v, &in, NULL, &out);
  ck_assert_mem_eq(out.words, expected.words, sizeof out.words);
  ck_assert_mem_eq(out.doubles, expected.doubles, ALL_SUMS * sizeof(double));
}
END_TEST

START_TEST(avx_adds_within_blocks_first) {
  const Host host = open_host(kernel, styles[_i]);
  billow_vectors *v = billow_vectors_open(host.target, host.builder,
                                          LLVMFloatTypeInContext(host.context), 8, 0, NULL);
  LLVMValueRef a = billow_vector_load(v, value_named(&host, "a"), NULL);
  ck_assert(billow_vector_sums(v, (LLVMValueRef[]){a, a, a, a}, 4));
  g_autofree char *text = module_text(&host);
  ck_assert_int_eq(
      strstr(text, "<i32 0, i32 2, i32 8, i32 10, i32 4, i32 6, i32 12, i32 14>") != NULL, _i);
  billow_vectors_close(v);
  close_host(&host);
}
END_TEST

/* ---- Errors ---- */

static const char *const complaints[] = {
    "argument 1 of 'billow_vector_add' must be f32x4, not i32x4",
    "argument 2 ('b') of 'billow_vector_mul' must be f32x4, not i16x8",
    "argument 1 of 'billow_vector_splat' must be f32, not f64",
    "argument 3 ('x') of 'billow_vector_store_scalar' must be f32, not i32",
    "argument 2 of 'billow_vector_sums' must be f32x4, not f32",
    "argument 1 of 'billow_vector_get' must be a variable of f32x4 or of its element",
    "argument 2 ('index') of 'billow_vector_load' must be any integer, not f32",
    "argument 3 ('kind') of 'billow_vector_compare' must be from 0 to 5, not 6"};

static LLVMValueRef make_mistake(const Host *host, billow_vectors *v, int mistake) {
  LLVMValueRef right = value_named(host, "f32x4");
  LLVMValueRef pointer = value_named(host, "ptr");
  switch (mistake) {
  case 0:
    return billow_vector_add(v, value_named(host, "i32x4"), value_named(host, "i32x4"));
  case 1:
    return billow_vector_mul(v, right, value_named(host, "i16x8"));
  case 2:
    return billow_vector_splat(v, value_named(host, "f64"));
  case 3:
    return billow_vector_store_scalar(v, pointer, NULL, value_named(host, "i32"));
  case 4:
    return billow_vector_sums(v, (LLVMValueRef[]){right, value_named(host, "f32")}, 2);
  case 5:
    return billow_vector_get(v, pointer);
  case 6:
    return billow_vector_load(v, pointer, value_named(host, "f32"));
  default:
    return billow_vector_compare(v, BILLOW_GREATER_OR_EQUAL + 1, right, right);
  }
}

START_TEST(the_first_error_stays) {
  const Host host = open_host(operand_module, "");
  billow_vectors *v =
      billow_vectors_open(NULL, host.builder, LLVMFloatTypeInContext(host.context), 4, 0, NULL);
  g_autofree char *before = module_text(&host);
  LLVMValueRef nothing = make_mistake(&host, v, _i);
  ck_assert_ptr_null(nothing);
  ck_assert_ptr_null(billow_vector_floor(v, nothing));
  ck_assert_ptr_null(billow_vector_floor(v, value_named(&host, "f32x4")));
  ck_assert_str_eq(billow_vectors_error(v)->message, complaints[_i]);
  ck_assert_ptr_null(make_mistake(&host, NULL, _i));
  g_autofree char *after = module_text(&host);
  ck_assert(strcmp(before, after) == 0);
  billow_vectors_close(v);
  ck_assert_ptr_null(
      billow_vectors_open(NULL, host.builder, LLVMInt1TypeInContext(host.context), 4, 0, NULL));
  ck_assert_ptr_null(
      billow_vectors_open(NULL, host.builder, LLVMInt8TypeInContext(host.context), 0, 0, NULL));
  close_host(&host);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, floats_are_computed);
  tcase_add_loop_test(tests, integers_follow_their_sign, 0, 2);
  tcase_add_test(tests, memory_halves_and_variables);
  tcase_add_loop_test(tests, sums_equal_the_scalar_ones, 0, 6 * G_N_ELEMENTS(widths));
  tcase_add_loop_test(tests, avx_adds_within_blocks_first, 0, G_N_ELEMENTS(styles));
  tcase_add_loop_test(tests, the_first_error_stays, 0, G_N_ELEMENTS(complaints));
}
