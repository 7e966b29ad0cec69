/* A wrong definition stops the generator, with its place and its cause. */
#include "unit.h"

#include <sys/wait.h>

#define RECORD "architecture z names \"z\" intrinsics z enable \"-m%\"\n    "
#define TYPES "long i32 usize u32 long_double f64"

/* `report` is a pattern for the first lines of the messages, after the file's name. */
static const struct {
  const char *definitions, *report;
} mistakes[] = {
    /* Tokens */
    {"f() = $", "1:7: error: stray '$'"},
    {"f() =\001 0", "1:6: error: stray byte 0x01"},
    {"f() =\n"
     "\t0",
     "2:1: error: a tab has no fixed width; use spaces"},
    {"f() = asm(void, \"nop)", "1:17: error: this text has no closing quote"},
    {"f() = asm(void, \"a\\\"\", \"\")", "1:17: error: a text cannot hold a quote; write \\042"},
    {"f() = 0x10000000000000000",
     "1:7: error: '0x10000000000000000' is not a number of at most 64 bits"},
    {"\357\273\277f() = x", "1:7: error: unknown name 'x'"},
    {"# One.\r\n"
     "\r\n"
     "f() =\r\n"
     "    1 + x\r\n",
     "4:9: error: unknown name 'x'"},

    /* Statements */
    {"  f() = 0\n"
     "g() = 0",
     "2:1: error: this line is not indented like the one that began its block"},
    {"for N in 1, 2\n"
     "f() = 0",
     "1:1: error: this 'for' has no indented block"},
    {"for a, b in (1, 2), (3)\n"
     "    f{a}() = 0",
     "1:23: error: expected ',', not ')'"},
    {"set one(a) = 1\n"
     "set two(a, b) = one",
     "2:17: error: 'one' has 1 columns, not 2"},
    {"for a in 1,, 2\n"
     "    f() = 0",
     "1:12: error: expected a value; write \"\" for an empty one"},
    {"for a in 1\n"
     "    f{b}() = 0",
     "2:5: error: the braces in 'f{b}' do not name a loop variable"},
    {"use \"absent.def\"", "1:5: error: *absent.def*"},
    {"use \"wrong.def\"", "1:1: error: blocks and 'use' are too deeply nested"},
    {"feature sse22\nf() -> i32 = 0", "1:1: error: no architecture has the feature 'sse22'"},
    {"target big\nfeature sse22", "2:1: error: big has no feature 'sse22'"},
    {"f() -> i32 = has_feature(\"sse22\")", "1:14: error: no architecture has the feature 'sse22'"},
    {"traits atomik", "1:8: error: expected one of: atomic *"},
    {"target if bits(usize) == 16", "1:11: error: this holds on no architecture"},
    {"property late = 0", "1:10: error: properties are declared before the first architecture"},
    {"f() -> i32 = stack_spaec", "1:14: error: unknown name 'stack_spaec'"},
    {RECORD "lnog i32", "2:5: error: unknown property 'lnog'"},
    {RECORD "long 32", "2:10: error: expected a type"},
    {RECORD "platform \"none\" long i32", "2:5: error: this platform has no 'usize'"},
    {RECORD "platform \"none\" " TYPES "\n    long i64",
     "3:5: error: expected 'platform', not 'long'"},
    {RECORD "flaws x87 unless \"sse22\"\n    platform \"none\" " TYPES,
     "2:22: error: z has no feature 'sse22'"},
    {"target vax", "1:8: error: unknown architecture 'vax'"},
    {"architecture z names   \"z\" intrinsics z enable \"-m\"",
     "1:48: error: the flag needs a % where the feature goes"},

    /* Types */
    {"f(a: i8x4n) -> i8x4n = shuffle(a, i => i)",
     "1:24: error: the lanes of * i8x4n are counted only at run time"},
    {"f() -> i32 = size(i8x4n)",
     "1:14: error: the size of the type i8x4n is known only at run time"},
    {"f(a: i8x4n) -> i32 = reinterpret(a, i32)",
     "1:22: error: cannot reinterpret * the sizes differ"},
    {"f(a: i8x4n) -> i8x4 = convert(a, i8x4)",
     "1:23: error: cannot convert * the lanes differ in number"},
    {"f(a: p8x8) -> p8x8 = a * a", "1:24: error: this operator does not take p8x8"},
    {"f(t: tuple(i8x4n, 2)) -> type(t) = t + t",
     "1:38: error: this operator does not take tuple(i8x4n, 2)"},
    {"f(a: c_type(i8x16n, \"svint8_t\")) -> i8 = a",
     "1:42: error: expected i8, not a value of type svint8_t"},

    /* Signatures */
    {"f(a: i32", "1:6: error: expected ')' before the end of the statement"},
    {"f(a: i32, a: i32) = 0", "1:11: error: 'a' is already declared"},
    {"f(a: any number) = 0", "1:10: error: expected a class of types*"},
    {"f(a: void) = 0", "1:6: error: a parameter cannot be void"},
    {"f(a: f24) = 0", "1:6: error: no floating-point type has 24 bits"},
    {"f(a[65]: i8) = 0", "1:3: error: an entry has at most 64 parameters, *"},
    {"f(n: 3..2) = 0", "1:6: error: the range of 'n' is empty"},
    {"f(n: u8 in 0..256) = 0", "1:6: error: expected i8, not the number 256"},
    {"f(p: *addrspace(999) i8) = 0", "1:17: error: no such address space"},
    {"f(s: text) = 0", "1:10: error: expected 'like', not ')'"},
    {"f(a: any float)\n"
     "    requires bits(a) == 1, \"one bit\"\n"
     "    = 0",
     "1:1: error: no operands meet the requirement of 'f'"},
    {"f() = 0\n"
     "f() = 1",
     "2:1: error: 'f' is already defined\n"
     "wrong.def:1:1: note: the first definition is here"},
    {"f(s: text like \"a\") = 0\n"
     "f(s: \"b\") = 0",
     "2:1: error: 'f' is already defined"},
    {"f(n: 0..7) = 0\nf(n: 8..9) = 0\nf(n: 9..10) = 0", "3:1: error: 'f' is already defined"},
    {"f() on big = 0", "1:1: error: this entry has no lowering for one of its targets"},

    /* Expressions */
    {"f(a: i32) = bits(a, a)", "1:13: error: 'bits' takes 1 operands, not 2"},
    {"f(a[2]: i32) = a[2]", "1:16: error: 'a' has 2 members"},
    {"f(a: i32, b: i64) = a + b", "1:23: error: expected i32, not a value of type i64"},
    {"f(a: i32, b: u32) = a < b", "1:23: error: one operand is signed and the other is unsigned"},
    {"f(a: f32) = a & a", "1:15: error: this operator does not take f32"},
    {"f(a: i8) = a + 256", "1:14: error: expected i8, not the number 256"},
    {"f(a: i8, n: 0..8) = a << n", "1:23: error: expected a number from 0 to 7, not 8"},
    {"f() -> i32 = 1 / 0", "1:16: error: a divisor must be positive"},
    {"f(a: i32) -> i64 = a", "1:20: error: expected i64, not a value of type i32"},
    {"f(a: i32) = if a then 1 else 2", "1:13: error: expected a number known at compile time, *"},
    {"f(a: i8x2) = shuffle(a, lane => lane + 1)",
     "1:14: error: expected a number from 0 to 1, not 2"},
    {"f(a: i8x2) = reinterpret(a, i32)",
     "1:14: error: cannot reinterpret * as i32: the sizes differ"},
    {"f(p: *i8) = load(i8, p, 3)", "1:13: error: the alignment 3 is not a power of two"},
    {"f(p: *void) = pointee(p)", "1:15: error: the type that this pointer points to is not known"},
    {"f() = fence(\"strong\")", "1:7: error: \"strong\" is not a memory order"},
    {"f(p: *i8, x: i24) = atomicrmw(\"add\", p, x, \"seq_cst\")",
     "1:21: error: no atomic instruction takes a value of type i24"},
    {"f() = attribute(@trap(), -1, \"align\")",
     "1:7: error: the attribute \"align\" takes 1 values, not 0"},
    {"f(x: f32) = switch(x, 2, k => x)", "1:13: error: cannot switch on a value of type f32"},
    {"let first(v) = v[0]\n"
     "f(a: i32) = first(a)",
     "2:13: error: expected a vector, not a value of type i32\n"
     "wrong.def:1:17: note: in this helper\n"
     "wrong.def:2:1: note: in 'f' for big"},
    {"f(a: long) = a + convert(a, i64)", "1:16: error: expected i32, not *\n"
                                         "wrong.def:1:1: note: in 'f' for small"},
    {"let forever = f = g => g(g); f(f)\nf() = forever",
     "2:7: error: a function cannot apply itself"},
    {"f(a: i8) = asm(i8, \"\", \"r,~{cc}\", a)",
     "1:12: error: the constraints name 1 inputs and 0 outputs, not 1 and 1"},
    {"f() -> i8 = if has_feature(\"own\") then 1 else 256",
     "1:13: error: expected i8, not the number 256"},

    /* Intrinsics */
    {"f(a: *i8) = @aarch64.sve.sunpklo<a>(a)", "1:*: error: *"},
    {"f() = @x86.sse2.renamed()", "1:7: error: LLVM has no intrinsic 'llvm.x86.sse2.renamed'"},
    {"f(a: i32) = @ctpop.i32(a)", "1:13: error: LLVM has no intrinsic 'llvm.ctpop.i32'"},
    {"f(a: i32) = @smax(a)", "1:13: error: 'llvm.smax' takes 2 operands, not 1"},
    {"f(a: i32, b: i8) = @smax(a, b)", "1:20: error: operand 2 of 'llvm.smax' must be i32, *"},
    {"f(a: f32) = @lrint(a)",
     "1:13: error: the operands do not give overload type 1 of 'llvm.lrint'*"},
    {"f(a: f32) = @ctpop(a)", "1:1: error: 'f' gives invalid IR for big: *"},
    {"f(a: i32, b: u1) = @ctlz(a, b)", "1:1: error: 'f' gives invalid IR for big: immarg *"},

    /* Meanings */
    {"f() = 0\n"
     "    means @x86.sse2.pause()",
     "2:11: error: 'llvm.x86.sse2.pause' has no portable meaning"},
    {"@x86.sse2.pause() = 0",
     "1:2: error: an intrinsic's meaning needs a target, and fixed types*"},
    {"target big\n@x86.sse2.pavg.b(a: u8x16, b: type(a)) -> u8x16 = a",
     "2:2: error: * fixed types*"},
    {"target big\n@x86.sse2.pavg.b(a: u8x8, b: u8x8) -> u8x8 = a",
     "2:2: error: operand 1 of 'llvm.x86.sse2.pavg.b' must be*"},
    {"target big\n@smax(a: i32, b: i32) -> i32 = a",
     "2:2: error: this intrinsic is portable already"},
    {"target big\n@x86.sse2.pause() = 0\n@x86.sse2.pause() = 0",
     "3:2: error: * is already defined*"},
    {"target big\n@x86.sse2.pause() = @x86.sse2.pause()", "2:*: error: * depends on itself*"},
    {"f() = 0\n means 1\n means nothing", "3:2: error: the body above has a meaning already"},
    {"f(n: 0..1) = 0\n means 1 if n", "2:13: error: expected a constant number"},
    {"f() = @x86.sse2.pause()\n means 0", "2:2: error: an intrinsic's meaning needs a target*"},
    {"target big\nf(a: u8x16) -> u8x16 = @x86.sse2.pavg.b(a, a)\n means a",
     "3:2: error: the body is not just one call of 'llvm.x86.sse2.pavg.b' on the parameters; *"},
    {"target big\nf(a: u8x16, b: u8x16) -> u8x16 = ~@x86.sse2.pavg.b(a, b)\n means a",
     "3:2: error: the body is not just one call of *"},
    {"target big\nf(a: u8x16, b: u8x16) -> u8x16 = @x86.sse2.pavg.b(a, b); a\n means a",
     "3:2: error: the body is not just one call of *"},
    {"target big\nf(a: i8) = @x86.sse2.pause()\n means 0",
     "3:2: error: the body is not just one call of *"},
    {"target big\nf(a: f32x4, n: 0..7) -> f32x4 = @x86.sse41.round.ps(a, n & 3)\n means a",
     "3:2: error: the body is not just one call of *"},
    {"target big\nf(a: u8x16, b: type(a)) -> u8x16 = @x86.sse2.pavg.b(a, b)\n means a",
     "3:2: error: * fixed types*"},
    {"target big\nf(a: u8x16, b: u8x16) -> u8x16 = @x86.sse2.pavg.b(a, b)\n means a[0]",
     "3:9: error: expected *x16, not a value of type u8"},
    {"target big\nf() = @x86.sse2.pause()\n means 0\n@x86.sse2.pause() = 0",
     "4:2: error: 'x86.sse2.pause' is already defined\n"
     "wrong.def:3:2: note: the first definition is here"},
    {"target big\n"
     "for T in i8x16, u8x16\n"
     "    f{T}(a: T, b: T) -> T = @x86.sse2.pavg.b(a, b)\n"
     "        means a + b >> 1",
     "4:9: error: two rows of this family give 'llvm.x86.sse2.pavg.b' different meanings"},
    {"target big\n"
     "for X in a, b\n"
     "    f{X}(a: u8x16, b: u8x16) -> u8x16 = @x86.sse2.pavg.b(a, b)\n"
     "        means X",
     "4:9: error: two rows of this family give *"},

    /* Examples */
    {"f(a: i8, flag: is 1) -> i8 = a\n example (1, 1) -> 1",
     "2:2: error: this example needs 1 operands, not 2"},
    {"f(a: i8) -> i8 = a\n example (1)", "2:12: error: expected '->' before the end *"},
    {"f(a: i8) -> i8 = a\n example (1) -> a", "2:17: error: unknown name 'a'"},
    {"f(a: i8) -> i8 = a\n example (256) -> 0", "2:11: error: expected i8, not the number 256"},
    {"f(a: i8) -> i8 = a\n example (1) -> nan", "2:17: error: expected i8, not the number nan"},
    {"f(a: f16) -> f16 = a\n example (0x10000) -> 0", "2:11: error: expected i16, not *"},
    {"f(a: i8x4) -> i8x4 = a\n example (1) -> [1, 2, 3]",
     "2:17: error: 3 lanes do not repeat to fill i8x4"},
    {"f(n: 0..3) -> i32 = n\n example (4) -> 4", "2:11: error: * must be from 0 to 3, not 4"},
    {"f(p: *i8) -> i8 = 0\n example (0) -> 0", "2:11: error: an example cannot give a pointer*"},
    {"f() = 0\n example () -> 0", "2:16: error: an example cannot give a value of type void"},
    {"f(n: 0..3) -> i32 requires n, \"more than 0\" = n\n example (0) -> 0",
     "2:2: error: this entry requires more than 0"},
};

static void expect_report(const char *definitions, const char *report) {
  write_file("architectures.def", test_architectures);
  write_file("wrong.def", definitions);
  char *command[] = {GENERATOR, "--output", "tables.c", "architectures.def", "wrong.def", NULL};
  g_auto(GStrv) environment =
      g_environ_setenv(g_get_environ(), "ASAN_OPTIONS", "detect_leaks=0", TRUE);
  g_autofree char *messages = NULL;
  int status;
  ck_assert(g_spawn_sync(NULL, command, environment, G_SPAWN_DEFAULT, NULL, NULL, NULL, &messages,
                         &status, NULL));
  g_autofree char *pattern = g_strconcat("*wrong.def:", report, "\n*", NULL);
  ck_assert_msg(g_pattern_match_simple(pattern, messages), "%.200s\nshould give\n%s\nbut gives\n%s",
                definitions, report, messages);
  ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
  ck_assert(!g_file_test("tables.c", G_FILE_TEST_EXISTS));
}

START_TEST(mistake_is_located) {
  expect_report(mistakes[_i].definitions, mistakes[_i].report);
}
END_TEST

/* Each of these, repeated, would overflow the stack or an array. */
static const struct {
  const char *start, *repeated, *report;
} excesses[] = {{"f() = ", "(", "1:207: error: the expression is too deeply nested"},
                {"f() = ", "-", "1:207: error: the expression is too deeply nested"},
                {"f(a: i8) = a", "+a", "1:*: error: the expression is too deeply nested"},
                {"f() = ", "0;", "1:263: error: more than 128 variables; *"},
                {"f() = metadata(", "0,", "1:149: error: more than 64 operands"},
                {"f(n: ", "0|", "1:7: error: more than 32 ranges"},
                {"f(s: ", "\"\"|", "1:771: error: more than 255 texts"}};

START_TEST(excess_is_refused) {
  g_autoptr(GString) definitions = g_string_new(excesses[_i].start);
  for (int i = 0; i < 100000; i++)
    g_string_append(definitions, excesses[_i].repeated);
  expect_report(definitions->str, excesses[_i].report);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, mistake_is_located, 0, G_N_ELEMENTS(mistakes));
  tcase_add_loop_test(tests, excess_is_refused, 0, G_N_ELEMENTS(excesses));
}
