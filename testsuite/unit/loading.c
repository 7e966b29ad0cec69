/* A host's own definitions. testsuite/definitions has the format, and the other programs. */
#include "host.h"

static const char empty_function[] = "define void @f() {\n ret void\n}";

static void load(const Host *host, const char *definitions) {
  write_file("own.def", definitions);
  billow_error error;
  ck_assert_msg(!billow_target_load(host->target, "own.def", &error), "%s", error.message);
}

static long long scale_seven(const Host *host) {
  const billow_operand seven = {.value = value_named(host, "7")};
  LLVMValueRef result;
  ck_assert_int_eq(billow_builtin_emit(host->target, billow_builtin_find(host->target, "scale"),
                                       host->builder, &seven, 1, 0, &result, NULL),
                   BILLOW_OK);
  return LLVMConstIntGetSExtValue(result);
}

START_TEST(each_target_has_its_own) {
  const Host doubling = open_host(empty_function, "");
  const Host tripling = open_host(empty_function, "");
  load(&doubling, "format 1\nscale(x: i32) -> i32 = 2 * x");
  ck_assert_ptr_null(billow_builtin_find(tripling.target, "scale"));
  load(&tripling, "format 1\nscale(x: i32) -> i32 = 3 * x");
  ck_assert_int_eq(scale_seven(&doubling), 14);
  ck_assert_int_eq(scale_seven(&tripling), 21);
  ck_assert_int_eq(
      billow_builtin_emit(tripling.target, billow_builtin_find(doubling.target, "scale"),
                          tripling.builder, &(billow_operand){.value = value_named(&tripling, "7")},
                          1, 0, &(LLVMValueRef){0}, NULL),
      BILLOW_UNKNOWN_BUILTIN);
  billow_target_borrow(tripling.target, doubling.target);
  ck_assert_int_eq(scale_seven(&tripling), 14);
  close_host(&tripling);
  close_host(&doubling);
}
END_TEST

START_TEST(a_walk_has_each_name_once_and_in_order) {
  const Host host = open_host(empty_function, "");
  load(&host, "format 1\nscale(x: i32) -> i32 = x\nA() = 0");
  load(&host, "format 1\nscale(x: i32) -> i32 = -x\n_mm_pause() = 0");
  const char *last = "";
  unsigned own = 0;
  for (const billow_builtin *form = NULL;
       (form = billow_builtin_next(host.target, form)) != NULL;) {
    ck_assert_str_le(last, billow_builtin_name(form));
    last = billow_builtin_name(form);
    own += g_str_equal(billow_builtin_source(form, NULL), "own.def");
    ck_assert(!g_str_equal(last, "_mm_pause") || !billow_builtin_prototype(form));
  }
  ck_assert_uint_eq(own, 3);
  ck_assert_int_eq(scale_seven(&host), -7);
  close_host(&host);
}
END_TEST

START_TEST(a_mistake_changes_nothing) {
  const Host host = open_host(empty_function, "");
  load(&host, "format 1\nscale(x: i32) -> i32 = 2 * x");
  write_file("bad.def", "format 1\nscale(x: i32) -> i32 = 3 * x\nf() = y");
  billow_error error;
  ck_assert_int_eq(billow_target_load(host.target, "bad.def", &error), BILLOW_BAD_DEFINITIONS);
  ck_assert_msg(g_str_has_prefix(error.message, "bad.def:3:7: error: "), "%s", error.message);
  ck_assert_int_eq(billow_target_load(host.target, NULL, NULL), BILLOW_UNKNOWN_TARGET);
  ck_assert_int_eq(scale_seven(&host), 14);
  close_host(&host);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, each_target_has_its_own);
  tcase_add_test(tests, a_walk_has_each_name_once_and_in_order);
  tcase_add_test(tests, a_mistake_changes_nothing);
}
