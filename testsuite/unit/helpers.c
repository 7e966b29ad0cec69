/* The checked helpers, and statepoints. */
#include "host.h"

#include <llvm-c/Object.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

static void expect_text(const Host *host, const char *pattern) {
  expect_valid(host, pattern);
  g_autofree char *text = module_text(host);
  ck_assert_msg(g_pattern_match_simple(pattern, text), "%s", text);
}

static const struct {
  const char *name, *result, *operands, *expected; /* the IR, or else the message */
} intrinsics[] = {
    {"llvm.smax", NULL, "i32x4 i32x4", "*call <4 x i32> @llvm.smax.v4i32(*"},
    {"fptosi.sat", "i64", "f32", "*call i64 @llvm.fptosi.sat.i64.f32(*"},
    {"aarch64.neon.saddlp", "i32x4", "i16x8", "*@llvm.aarch64.neon.saddlp.v4i32.v8i16(*"},
    {"x86.sse41.round.ps", NULL, "f32x4 9",
     "*@llvm.x86.sse41.round.ps(<4 x float> %f32x4, i32 9)*"},
    {"uadd.with.overflow", NULL, "i24 i24", "*call { i24, i1 } @llvm.uadd.with.overflow.i24(*"},
    {"ctpop", NULL, "scalable", "*@llvm.ctpop.nxv4i32(*"},
    {"smax.garbage", NULL, "i32 i32", "LLVM has no intrinsic 'llvm.smax.garbage'"},
    {"smax", NULL, "i32", "'llvm.smax' takes 2 operands, not 1"},
    {"smax", NULL, "i32 i64", "operand 2 of 'llvm.smax' must be i32, not *"},
    {"smax", NULL, "f32 f32", "*verifier says: *ntrinsic has incorrect *"},
    {"smax", "i64", "i32 i32", "operand 1 of 'llvm.smax' must be i64, not *"},
    {"fptosi.sat", NULL, "f32", "*do not give overload type 1*"},
    {"x86.sse41.round.ps", NULL, "f32x4 i32", "*immarg operand has non-immediate parameter"},
    {"bswap", NULL, "i24", "*bswap must be an even number of bytes"},
    {"lifetime.start", NULL, "ptr", "*can only be used on alloca*"}};

START_TEST(intrinsics_are_called_by_name) {
  const Host host = open_host(operand_module, "");
  g_auto(GStrv) names = g_strsplit(intrinsics[_i].operands, " ", -1);
  LLVMValueRef operands[4];
  size_t count = 0;
  for (; names[count]; count++)
    operands[count] = value_named(&host, names[count]);
  LLVMTypeRef result =
      intrinsics[_i].result ? LLVMTypeOf(value_named(&host, intrinsics[_i].result)) : NULL;
  g_autofree char *before = module_text(&host);
  billow_error error;
  if (billow_call_intrinsic(host.builder, intrinsics[_i].name, result, operands, count, &error)) {
    expect_text(&host, intrinsics[_i].expected);
  } else {
    ck_assert_msg(g_pattern_match_simple(intrinsics[_i].expected, error.message), "%s",
                  error.message);
    g_autofree char *after = module_text(&host);
    ck_assert(strcmp(before, after) == 0);
  }
  close_host(&host);
}
END_TEST

/* LLVM-C has no count of its intrinsics, but they are in order, and this one is near the end. */
START_TEST(no_intrinsic_minds_wrong_operands) {
  static const char last[] = "llvm.xcore.zext";
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const Host host = open_host(operand_module, "");
  unsigned emitted = 0;
  for (unsigned id = 1; id <= LLVMLookupIntrinsicID(last, strlen(last)); id++) {
    size_t length;
    const char *name = LLVMIntrinsicGetName(id, &length);
    for (int round = 0; round < (LLVMIntrinsicIsOverloaded(id) ? 6 : 1); round++) {
      LLVMValueRef operands[6];
      const int count = g_rand_int_range(random, 0, G_N_ELEMENTS(operands) + 1);
      for (int i = 0; i < count; i++)
        operands[i] =
            i && g_rand_boolean(random) ? operands[0] : random_operand(&host, random).value;
      LLVMTypeRef result = g_rand_boolean(random) ? random_operand(&host, random).pointee : NULL;
      emitted += billow_call_intrinsic(host.builder, name, result, operands, count, NULL) != NULL;
    }
  }
  ck_assert_uint_gt(emitted, 50);
  expect_valid(&host, "an intrinsic");
  close_host(&host);
}
END_TEST

static LLVMValueRef integer(const Host *host, unsigned bits, uint64_t value) {
  return LLVMConstInt(LLVMIntTypeInContext(host->context, bits), value, false);
}

static const char three_pointers[] =
    "define void @f(ptr %a, ptr %b, ptr %out) {\n"
    "  %slot = alloca [8 x i8]\n"
    "  %later = getelementptr i8, ptr %out, i64 2\n"
    "  %mask = load <4 x i1>, ptr %b\n"
    "  %spread = getelementptr i16, ptr %a, <4 x i32> <i32 6, i32 4, i32 2, i32 0>\n"
    "  ret void\n"
    "}\n";

START_TEST(bytes_are_filled_and_copied) {
  const Host host = open_host(three_pointers, "");
  const billow_operand slot = {.value = instruction_named(&host, "slot")};
  const billow_operand out = {
      .value = value_named(&host, "out"), .alignment = 4, .flags = BILLOW_VOLATILE};
  const billow_operand text = {.value = billow_global_string(host.module, "a\0c", 3, NULL)};
  ck_assert(billow_assume(host.builder, integer(&host, 1, 1), NULL));
  ck_assert(billow_assume_aligned(host.builder, out.value, 4, NULL));
  ck_assert(billow_lifetime_start(host.builder, slot.value, NULL));
  ck_assert(billow_memset(host.builder, slot, integer(&host, 8, '-'), integer(&host, 32, 8), NULL));
  ck_assert(billow_memcpy(host.builder, slot, text, integer(&host, 64, 4), NULL));
  ck_assert(billow_memcpy(host.builder, out, slot, integer(&host, 64, 8), NULL));
  ck_assert(billow_memmove(host.builder,
                           (billow_operand){.value = instruction_named(&host, "later")}, out,
                           integer(&host, 64, 3), NULL));
  ck_assert(billow_lifetime_end(host.builder, slot.value, NULL));
  expect_text(&host,
              "*\"align\"(ptr %out, i64 4)*(ptr align 4 %out, ptr align 1 %slot, i64 8, i1 true)*");
  const Program program = compile(&host);
  _Alignas(4) char bytes[8] = {0};
  program.run(NULL, "", bytes);
  ck_assert_mem_eq(bytes, "a\0a\0c---", sizeof bytes);
  LLVMDisposeExecutionEngine(program.engine);
  close_host(&host);
}
END_TEST

START_TEST(masks_choose_the_lanes) {
  const Host host = open_host(three_pointers, "");
  LLVMValueRef mask = instruction_named(&host, "mask");
  LLVMValueRef spread = instruction_named(&host, "spread");
  LLVMValueRef ones = LLVMConstAllOnes(LLVMVectorType(LLVMInt16TypeInContext(host.context), 4));
  LLVMValueRef near =
      billow_masked_load(host.builder, value_named(&host, "a"), 2, mask, ones, NULL);
  LLVMValueRef far = billow_masked_gather(host.builder, spread, 2, mask, ones, NULL);
  ck_assert(billow_masked_store(host.builder, value_named(&host, "out"), 2, mask, far, NULL));
  ck_assert(billow_masked_scatter(host.builder, spread, 2, mask, near, NULL));
  const Program program = compile(&host);
  int16_t words[] = {10, 11, 12, 13, 14, 15, 16};
  int16_t out[4] = {0};
  program.run(words, &(uint8_t){0xb}, out);
  ck_assert(out[0] == 16 && out[1] == 14 && out[2] == 0 && out[3] == 10);
  ck_assert(memcmp(words, (int16_t[]){13, 11, 12, 13, 11, 15, 10}, sizeof words) == 0);
  LLVMDisposeExecutionEngine(program.engine);
  close_host(&host);
}
END_TEST

static LLVMValueRef call_at_random(const Host *host, int helper, GRand *random) {
  billow_operand o[3];
  for (size_t i = 0; i < G_N_ELEMENTS(o); i++)
    o[i] = random_operand(host, random);
  LLVMValueRef (*const masked[])(LLVMBuilderRef, LLVMValueRef, unsigned, LLVMValueRef, LLVMValueRef,
                                 billow_error *) = {billow_masked_load, billow_masked_store,
                                                    billow_masked_gather, billow_masked_scatter};
  if (helper < 4)
    return masked[helper](host->builder, o[0].value, o[0].alignment, o[1].value, o[2].value, NULL);
  if (helper == 4)
    return billow_memset(host->builder, o[0], o[1].value, o[2].value, NULL);
  if (helper == 5)
    return billow_memmove(host->builder, o[0], o[1], o[2].value, NULL);
  return billow_assume_aligned(host->builder, o[0].value, o[0].alignment, NULL);
}

START_TEST(helpers_refuse_wrong_operands) {
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  const Host host = open_host(operand_module, "");
  for (int round = 0; round < 3000; round++) {
    LLVMValueRef end = LLVMGetLastInstruction(LLVMGetInsertBlock(host.builder));
    LLVMValueRef before = LLVMGetPreviousInstruction(end);
    LLVMValueRef last_function = LLVMGetLastFunction(host.module);
    if (!call_at_random(&host, _i, random) && (LLVMGetPreviousInstruction(end) != before ||
                                               LLVMGetLastFunction(host.module) != last_function))
      ck_abort_msg("a refused call changed the module");
  }
  expect_valid(&host, "a helper");
  close_host(&host);
}
END_TEST

START_TEST(values_from_elsewhere_are_refused) {
  const Host here = open_host(operand_module, "");
  const Host there = open_host(operand_module, "");
  billow_error error;
  ck_assert_ptr_null(billow_assume(here.builder, value_named(&there, "i1"), &error));
  ck_assert_str_eq(error.message,
                   "argument 1 of 'assume' must be a value of this function or its module");
  ck_assert_ptr_null(billow_assume(here.builder, integer(&there, 1, 1), &error));
  ck_assert_ptr_null(billow_assume(NULL, NULL, NULL));
  close_host(&here);
  close_host(&there);
}
END_TEST

/* ---- Statepoints ---- */

static const char collected[] =
    "declare i32 @allocate(i32)\n"
    "declare i32 @personality(...)\n"
    "define ptr addrspace(1) @f(ptr addrspace(1) %object, i32 %n) gc \"statepoint-example\"\n"
    "    personality ptr @personality {\n"
    "  %field = getelementptr i8, ptr addrspace(1) %object, i64 8\n"
    "  unreachable\n"
    "}\n";

static uint64_t first_stack_map_id(const Host *host, unsigned *records) {
  ck_assert(!LLVMInitializeNativeTarget() && !LLVMInitializeNativeAsmPrinter());
  char *triple = LLVMGetDefaultTargetTriple();
  LLVMTargetRef target;
  ck_assert(!LLVMGetTargetFromTriple(triple, &target, NULL));
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      target, triple, "", "", LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
  LLVMMemoryBufferRef buffer;
  ck_assert(
      !LLVMTargetMachineEmitToMemoryBuffer(machine, host->module, LLVMObjectFile, NULL, &buffer));
  LLVMBinaryRef object = LLVMCreateBinary(buffer, NULL, NULL);
  LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(object);
  while (!LLVMObjectFileIsSectionIteratorAtEnd(object, section) &&
         g_strcmp0(LLVMGetSectionName(section), ".llvm_stackmaps") != 0)
    LLVMMoveToNextSection(section);
  ck_assert(!LLVMObjectFileIsSectionIteratorAtEnd(object, section));
  struct {
    uint32_t version, functions, constants, records;
    uint64_t function[3], id;
  } map;
  memcpy(&map, LLVMGetSectionContents(section), sizeof map);
  ck_assert(map.version == 3 && map.functions == 1 && map.constants == 0);
  *records = map.records;
  LLVMDisposeSectionIterator(section);
  LLVMDisposeBinary(object);
  LLVMDisposeMemoryBuffer(buffer);
  LLVMDisposeTargetMachine(machine);
  LLVMDisposeMessage(triple);
  return map.id;
}

static billow_statepoint allocation(const Host *host, const LLVMValueRef *argument,
                                    const LLVMValueRef *live) {
  LLVMValueRef callee = LLVMGetNamedFunction(host->module, "allocate");
  return (billow_statepoint){.id = 77,
                             .function_type = LLVMGlobalGetValueType(callee),
                             .callee = callee,
                             .arguments = argument,
                             .argument_count = 1,
                             .live = live,
                             .live_count = 2,
                             .deoptimization = argument,
                             .deoptimization_count = 1};
}

START_TEST(statepoints_give_a_stack_map) {
  const Host host = open_host(collected, "");
  LLVMBuilderRef b = host.builder;
  LLVMBasicBlockRef start = LLVMGetInsertBlock(b);
  LLVMInstructionEraseFromParent(LLVMGetLastInstruction(start));
  LLVMPositionBuilderAtEnd(b, start);
  LLVMValueRef n = value_named(&host, "n");
  const LLVMValueRef live[] = {value_named(&host, "object"), instruction_named(&host, "field")};
  const billow_statepoint first = allocation(&host, &n, live);
  LLVMValueRef token = billow_gc_call(b, &first, NULL);
  LLVMValueRef result = billow_gc_result(b, token, NULL);
  const LLVMValueRef moved[] = {billow_gc_relocate(b, token, live[0], live[0], NULL),
                                billow_gc_relocate(b, token, live[0], live[1], NULL)};

  LLVMBasicBlockRef normal = LLVMAppendBasicBlockInContext(host.context, host.function, "");
  LLVMBasicBlockRef unwind = LLVMAppendBasicBlockInContext(host.context, host.function, "");
  const billow_statepoint second = allocation(&host, &result, moved);
  token = billow_gc_invoke(b, &second, normal, unwind, NULL);
  LLVMPositionBuilderAtEnd(b, normal);
  LLVMBuildRet(b, billow_gc_relocate(b, token, moved[0], moved[1], NULL));
  LLVMPositionBuilderAtEnd(b, unwind);
  LLVMValueRef pad = LLVMBuildLandingPad(b, LLVMTokenTypeInContext(host.context), NULL, 0, "");
  LLVMSetCleanup(pad, true);
  ck_assert_ptr_null(billow_gc_result(b, pad, NULL));
  LLVMBuildRet(b, billow_gc_relocate(b, pad, moved[0], moved[0], NULL));

  expect_text(
      &host,
      "*\"deopt\"(i32 %n)*gc.result.i32*; (%object, %object)*; (%object, %field)*invoke token*");
  unsigned records;
  ck_assert_uint_eq(first_stack_map_id(&host, &records), 77);
  ck_assert_uint_eq(records, 2);
  close_host(&host);
}
END_TEST

START_TEST(wrong_statepoints_are_refused) {
  const Host host = open_host(collected, "");
  LLVMValueRef n = value_named(&host, "n");
  LLVMValueRef object = value_named(&host, "object");
  const LLVMValueRef live[] = {object, object};
  const LLVMValueRef numbers[] = {n, n};
  const billow_statepoint right = allocation(&host, &n, live);
  LLVMValueRef token = billow_gc_call(host.builder, &right, NULL);
  g_autofree char *before = module_text(&host);

  billow_statepoint wrong[] = {allocation(&host, &object, live),
                               allocation(&host, &n, numbers),
                               allocation(&host, &n, NULL),
                               right,
                               right,
                               right};
  wrong[3].argument_count = 0;
  wrong[4].callee = n;
  wrong[5].function_type = LLVMTypeOf(n);
  for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
    ck_assert_ptr_null(billow_gc_call(host.builder, &wrong[i], NULL));
  ck_assert_ptr_null(billow_gc_invoke(host.builder, &right, NULL, NULL, NULL));
  ck_assert_ptr_null(billow_gc_result(host.builder, n, NULL));
  ck_assert_ptr_null(
      billow_gc_relocate(host.builder, token, object, instruction_named(&host, "field"), NULL));
  g_autofree char *after = module_text(&host);
  ck_assert(strcmp(before, after) == 0);

  LLVMSetGC(host.function, NULL);
  billow_error error;
  ck_assert_ptr_null(billow_gc_call(host.builder, &right, &error));
  ck_assert_ptr_nonnull(strstr(error.message, "LLVMSetGC"));
  close_host(&host);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, intrinsics_are_called_by_name, 0, G_N_ELEMENTS(intrinsics));
  tcase_add_test(tests, no_intrinsic_minds_wrong_operands);
  tcase_add_test(tests, bytes_are_filled_and_copied);
  tcase_add_test(tests, masks_choose_the_lanes);
  tcase_add_loop_test(tests, helpers_refuse_wrong_operands, 0, 7);
  tcase_add_test(tests, values_from_elsewhere_are_refused);
  tcase_add_test(tests, statepoints_give_a_stack_map);
  tcase_add_test(tests, wrong_statepoints_are_refused);
}
