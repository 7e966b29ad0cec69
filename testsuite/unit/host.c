#include "host.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

const char x86[] = "x86_64-unknown-linux-gnu";

const char operand_module[] =
    "@text = constant [7 x i8] c\"thread\\00\"\n"
    "@wrong_text = constant [3 x i8] c\"no\\00\"\n"
    "@open_text = constant [2 x i8] c\"no\"\n"
    "@variable_text = global [7 x i8] c\"thread\\00\"\n"
    "declare void @constants(...)\n"
    "define void @f(i1 %i1, i8 %i8, i24 %i24, i32 %i32, i64 %i64, i128 %i128, half %f16,\n"
    "    float %f32, double %f64, x86_fp80 %f80, ptr %ptr, ptr addrspace(3) %far,\n"
    "    <4 x i32> %i32x4, <8 x i16> %i16x8, <4 x float> %f32x4, <4 x i1> %i1x4, <2 x ptr> "
    "%ptrx2,\n"
    "    <300 x i8> %i8x300, <vscale x 4 x i32> %scalable, {i32, i8} %pair, [2 x i8] %array) {\n"
    "  call void (...) @constants(i1 1, i32 0, i32 1, i32 5, i32 256, i32 -1, i64 16, i128 3,\n"
    "      double 0.5, double 2.0, ptr null, i32 poison, <4 x i32> zeroinitializer, ptr @text,\n"
    "      ptr @wrong_text, ptr @open_text, ptr @variable_text)\n"
    "  ret void\n"
    "}\n";

Host open_host(const char *ir, const char *features) {
  Host host = {.context = LLVMContextCreate(),
               .target = billow_target_open_exact(x86, features, NULL)};
  LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRangeCopy(ir, strlen(ir), "test");
  char *complaint = NULL;
  const bool failed = LLVMParseIRInContext2(host.context, text, &host.module, &complaint);
  ck_assert_msg(!failed, "%s", complaint);
  LLVMDisposeMemoryBuffer(text);
  host.function = LLVMGetNamedFunction(host.module, "f");
  host.builder = LLVMCreateBuilderInContext(host.context);
  LLVMPositionBuilderBefore(host.builder,
                            LLVMGetLastInstruction(LLVMGetFirstBasicBlock(host.function)));
  return host;
}

void close_host(const Host *host) {
  billow_target_close(host->target);
  LLVMDisposeBuilder(host->builder);
  LLVMContextDispose(host->context);
}

char *module_text(const Host *host) {
  char *text = LLVMPrintModuleToString(host->module);
  char *copy = g_strdup(text);
  LLVMDisposeMessage(text);
  return copy;
}

void expect_valid(const Host *host, const char *builtin) {
  char *complaint;
  const bool is_broken = LLVMVerifyModule(host->module, LLVMReturnStatusAction, &complaint);
  ck_assert_msg(!is_broken, "%s: %.1000s", builtin, complaint);
  LLVMDisposeMessage(complaint);
}

LLVMValueRef value_named(const Host *host, const char *name) {
  if (g_ascii_isdigit(*name))
    return LLVMConstInt(LLVMInt32TypeInContext(host->context), g_ascii_strtoull(name, NULL, 10), 0);
  size_t length;
  for (LLVMValueRef value = LLVMGetFirstParam(host->function); value;
       value = LLVMGetNextParam(value))
    if (strcmp(LLVMGetValueName2(value, &length), name) == 0)
      return value;
  return LLVMGetNamedGlobal(host->module, name);
}

billow_operand random_operand(const Host *host, GRand *random) {
  LLVMValueRef constants = LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(host->function));
  const int parameters = (int)LLVMCountParams(host->function);
  const int choice =
      g_rand_int_range(random, 0, parameters + (int)LLVMGetNumArgOperands(constants));
  LLVMValueRef pointee =
      LLVMGetParam(host->function, (unsigned)g_rand_int_range(random, 0, parameters));
  return (billow_operand){.value = choice < parameters
                                       ? LLVMGetParam(host->function, (unsigned)choice)
                                       : LLVMGetOperand(constants, (unsigned)(choice - parameters)),
                          .pointee = LLVMTypeOf(pointee),
                          .alignment = (unsigned)g_rand_int_range(random, 0, 5),
                          .flags = (unsigned)g_rand_int_range(random, 0, 4)};
}

Program compile(const Host *host) {
  expect_valid(host, "the program");
  LLVMLinkInMCJIT();
  ck_assert(!LLVMInitializeNativeTarget() && !LLVMInitializeNativeAsmPrinter());
  Program program;
  char *complaint = NULL;
  const bool failed = LLVMCreateExecutionEngineForModule(&program.engine, host->module, &complaint);
  ck_assert_msg(!failed, "%s", complaint);
  const uintptr_t address = LLVMGetFunctionAddress(program.engine, "f");
  memcpy((void *)&program.run, &address, sizeof address);
  return program;
}

LLVMValueRef instruction_named(const Host *host, const char *name) {
  size_t length;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(host->function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;
         next = LLVMGetNextInstruction(next))
      if (strcmp(LLVMGetValueName2(next, &length), name) == 0)
        return next;
  ck_abort_msg("no instruction is named %s", name);
}
