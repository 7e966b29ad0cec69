/* Runs the calls whose code tables/run-vendors cannot compare with Clang's. */
#include "host.h"

#include <complex.h>
#include <stdarg.h>
#include <string.h>

/* `body` calls a builtin, with @f's parameters %a, %b and %out. */
static void run(const char *declaration, const char *body, const void *a, const void *b,
                void *out) {
  g_autofree char *ir =
      g_strdup_printf("declare %s\ndefine void @f(ptr %%a, ptr %%b, ptr %%out) {\n%s\nret void\n}",
                      declaration, body);
  Host host = open_host(ir, "+sse2");
  const unsigned flags = strstr(declaration, "_pch") ? BILLOW_PORTABLE : 0;
  ck_assert_int_eq(billow_module_lower(host.target, host.module, flags, NULL, NULL), BILLOW_OK);
  const Program program = compile(&host);
  program.run(a, b, out);
  LLVMDisposeBuilder(host.builder);
  LLVMDisposeExecutionEngine(program.engine);
  LLVMContextDispose(host.context);
  billow_target_close(host.target);
}

static void run_on_pairs(const char *name, const char *part, const void *a, const void *b,
                         void *out) {
  g_autofree char *declaration =
      g_strdup_printf("{%1$s, %1$s} @%2$s({%1$s, %1$s}, {%1$s, %1$s})", part, name);
  g_autofree char *body =
      g_strdup_printf("%%x = load {%1$s, %1$s}, ptr %%a\n%%y = load {%1$s, %1$s}, ptr %%b\n"
                      "%%r = call {%1$s, %1$s} @%2$s({%1$s, %1$s} %%x, {%1$s, %1$s} %%y)\n"
                      "store {%1$s, %1$s} %%r, ptr %%out",
                      part, name);
  run(declaration, body, a, b, out);
}

START_TEST(complex_numbers_reach_the_library) {
  const volatile float complex small[] = {1.5F + 2 * I, 0.25F - I};
  float complex small_power;
  run_on_pairs("__builtin_cpowf", "float", (void *)&small[0], (void *)&small[1], &small_power);
  ck_assert(small_power == cpowf(small[0], small[1]));
  const volatile long double complex large[] = {1.5L + 2 * I, 0.25L - I};
  long double complex large_power;
  run_on_pairs("__builtin_cpowl", "x86_fp80", (void *)&large[0], (void *)&large[1], &large_power);
  ck_assert(large_power == cpowl(large[0], large[1]));
}
END_TEST

static void print_into(char *text, const char *format, ...) {
  va_list list;
  va_start(list, format);
  run("i32 @__builtin_vsnprintf(ptr, i64, ptr, ptr)",
      "call i32 @__builtin_vsnprintf(ptr %out, i64 8, ptr %a, ptr %b)", format, list, text);
  va_end(list);
}

START_TEST(a_list_of_arguments_is_passed_on) {
  char text[8];
  print_into(text, "%d %s", 42, "is too long");
  ck_assert_str_eq(text, "42 is t");
}
END_TEST

/* Near the end of a page, the header stores from an earlier address. */
START_TEST(a_masked_move_of_64_bits) {
  static _Alignas(4096) char page[4096];
  for (unsigned start = 4076; start <= 4088; start += 4) {
    memset(page + 4000, '.', 96);
    run("void @_mm_maskmove_si64(<1 x i64>, <1 x i64>, ptr)",
        "%x = load <1 x i64>, ptr %a, align 1\n%y = load <1 x i64>, ptr %b, align 1\n"
        "call void @_mm_maskmove_si64(<1 x i64> %x, <1 x i64> %y, ptr %out)",
        "abcdefgh", "\x80\x7f\xff\0\0\0\0\x80", page + start);
    ck_assert_mem_eq(page + start - 8, "........a.c....h", 16);
  }
}
END_TEST

START_TEST(a_complex_half_fills_a_vector) {
  _Alignas(16) char lanes[16];
  run("<8 x half> @_mm_set1_pch({half, half})",
      "%x = load {half, half}, ptr %a, align 1\n%r = call <8 x half> @_mm_set1_pch({half, half} "
      "%x)\nstore <8 x half> %r, ptr %out",
      "abcd", NULL, lanes);
  ck_assert_mem_eq(lanes, "abcdabcdabcdabcd", 16);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, complex_numbers_reach_the_library);
  tcase_add_test(tests, a_list_of_arguments_is_passed_on);
  tcase_add_test(tests, a_masked_move_of_64_bits);
  tcase_add_test(tests, a_complex_half_fills_a_vector);
}
