/* Emits the vendors' intrinsics, and the builtins that only the library has, as any host would.
 * tables/run-vendors compares them with the same calls from C.
 *
 *     write-vendor-calls TRIPLE FEATURES MODULE.ll [adds-features]
 *
 * Each call is a function, which takes the address of each run-time value, each pointer itself, and
 * the address for the result. A line describes it: the function, the name, its file, the features
 * that it adds, the prototype, any keyword for its mode, the result's type, and each operand as a
 * constant of C or as a type. Tabs separate the fields. Without the last argument, a form that the
 * target lacks is left out. */
#include "lower/billow.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  const billow_target *target;
  const billow_builtin *form;
  const char *added;
  unsigned count;
} Writer;

static void print_type(LLVMTypeRef type) {
  char *text = LLVMPrintTypeToString(type);
  printf("\t:%s", text);
  LLVMDisposeMessage(text);
}

static void print_operand(LLVMValueRef value) {
  size_t length;
  LLVMBool is_inexact;
  if (LLVMIsPoison(value))
    print_type(LLVMTypeOf(value));
  else if (LLVMIsAConstantInt(value))
    printf("\t%lld", LLVMConstIntGetSExtValue(value));
  else if (LLVMIsAConstantFP(value))
    printf("\t%a", LLVMConstRealGetDouble(value, &is_inexact));
  else
    printf("\t\"%s\"", LLVMIsNull(value) ? "" : LLVMGetAsString(value, &length));
}

static LLVMValueRef start_function(Writer *writer, size_t count) {
  LLVMContextRef context = LLVMGetModuleContext(writer->module);
  LLVMTypeRef types[BILLOW_MAX_OPERANDS + 1];
  for (size_t i = 0; i <= count; i++)
    types[i] = LLVMPointerTypeInContext(context, 0);
  g_autofree char *name = g_strdup_printf("t%u", writer->count++);
  LLVMValueRef function = LLVMAddFunction(
      writer->module, name,
      LLVMFunctionType(LLVMVoidTypeInContext(context), types, (unsigned)count + 1, false));
  LLVMAddTargetDependentFunctionAttr(function, "target-features",
                                     billow_target_features(writer->target));
  LLVMPositionBuilderAtEnd(writer->builder, LLVMAppendBasicBlockInContext(context, function, ""));
  printf("%s\t%s\t%s\t%s\t%s", name, billow_builtin_name(writer->form),
         billow_builtin_source(writer->form, NULL), writer->added,
         billow_builtin_prototype(writer->form) ? billow_builtin_prototype(writer->form) : "");
  return function;
}

/* C cannot put a type that has no size into a packed struct. */
static LLVMValueRef unaligned(LLVMValueRef access) {
  LLVMTypeRef type = LLVMTypeOf(LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0) : access);
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
    type = LLVMStructGetTypeAtIndex(type, 0);
  if (LLVMGetTypeKind(type) != LLVMScalableVectorTypeKind &&
      LLVMGetTypeKind(type) != LLVMTargetExtTypeKind)
    LLVMSetAlignment(access, 1);
  return access;
}

static LLVMValueRef load_operand(const Writer *writer, LLVMTypeRef type, LLVMValueRef address) {
  LLVMContextRef context = LLVMGetTypeContext(type);
  if (type == LLVMInt1TypeInContext(context))
    return LLVMBuildTrunc(writer->builder,
                          load_operand(writer, LLVMInt8TypeInContext(context), address), type, "");
  LLVMValueRef load = unaligned(LLVMBuildLoad2(writer->builder, type, address, ""));
  LLVMSetVolatile(load, LLVMGetTypeKind(type) == LLVMIntegerTypeKind);
  return load;
}

/* By its name, unless only the form can tell it from another, as with AltiVec's pixels. */
static void write_call(void *data, const billow_operand *examples, size_t count) {
  Writer *writer = data;
  const billow_builtin *named =
      billow_builtin_find(writer->target, billow_builtin_name(writer->form));
  if (!billow_builtin_choose(writer->target, named, examples, count, NULL))
    named = writer->form;
  LLVMValueRef function = start_function(writer, count);
  billow_operand operands[BILLOW_MAX_OPERANDS];
  for (unsigned i = 0; i < count; i++) {
    operands[i] = examples[i];
    LLVMTypeRef type = LLVMTypeOf(examples[i].value);
    LLVMValueRef given = LLVMGetParam(function, i);
    if (LLVMIsPoison(examples[i].value))
      operands[i].value = type == LLVMTypeOf(given) ? given : load_operand(writer, type, given);
  }
  LLVMValueRef result;
  billow_error error;
  billow_status status = billow_builtin_emit(writer->target, named, writer->builder, operands,
                                             count, 0, &result, &error);
  const bool is_streaming = status == BILLOW_UNSUPPORTED_MODE;
  if (is_streaming) {
    LLVMAddTargetDependentFunctionAttr(function, "aarch64_pstate_sm_enabled", "");
    status = billow_builtin_emit(writer->target, named, writer->builder, operands, count, 0,
                                 &result, &error);
  }
  printf("\t%s", is_streaming ? "__arm_streaming" : "");
  if (status != BILLOW_OK) {
    printf("\t!%s\n", error.message);
    LLVMDeleteFunction(function);
    return;
  }
  if (result && LLVMTypeOf(result) == LLVMInt1TypeInContext(LLVMGetValueContext(result)))
    result = LLVMBuildZExt(writer->builder, result,
                           LLVMInt8TypeInContext(LLVMGetValueContext(result)), "");
  if (result)
    (void)unaligned(LLVMBuildStore(writer->builder, result, LLVMGetLastParam(function)));
  print_type(LLVMTypeOf(result ? result : LLVMBuildRetVoid(writer->builder)));
  if (result)
    LLVMBuildRetVoid(writer->builder);
  for (size_t i = 0; i < count; i++)
    print_operand(examples[i].value);
  printf("\n");
}

/* The first choice of each need that the target does not meet. */
static GStrv missing_features(const billow_target *target, const billow_builtin *form) {
  g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
  g_auto(GStrv) needs = g_strsplit(billow_builtin_features(form), ",", -1);
  for (char **need = needs; *need; need++)
    if (billow_target_require(target, *need, "", NULL))
      g_strv_builder_add(missing, g_strdelimit(*need, "|", '\0'));
  return g_strv_builder_end(missing);
}

int main(int argc, char **argv) {
  billow_target *base = argc > 3 ? billow_target_open_exact(argv[1], argv[2], NULL) : NULL;
  if (!base) {
    (void)fputs("usage: write-vendor-calls TRIPLE FEATURES MODULE.ll [adds-features]\n", stderr);
    return EXIT_FAILURE;
  }
  LLVMContextRef context = LLVMContextCreate();
  Writer writer = {.module = LLVMModuleCreateWithNameInContext("", context),
                   .builder = LLVMCreateBuilderInContext(context)};
  LLVMSetTarget(writer.module, argv[1]);
  while ((writer.form = billow_builtin_next(base, writer.form)) != NULL) {
    if (!billow_builtin_prototype(writer.form) &&
        !g_str_equal(billow_builtin_source(writer.form, NULL), "builtins/library.def"))
      continue;
    g_auto(GStrv) missing = missing_features(base, writer.form);
    g_autofree char *added = g_strjoinv(",", missing);
    g_autofree char *signed_list = g_strjoinv(",+", missing);
    g_autofree char *features = g_strconcat(argv[2], ",+", signed_list, NULL);
    billow_target *own =
        *added && argc > 4 ? billow_target_open(argv[1], NULL, features, NULL) : NULL;
    writer.target = *added ? own : base;
    writer.added = added;
    if (writer.target)
      (void)billow_builtin_examples(writer.target, writer.form, context, write_call, &writer, NULL);
    billow_target_close(own);
  }
  const bool has_failed = LLVMPrintModuleToFile(writer.module, argv[3], NULL);
  LLVMDisposeBuilder(writer.builder);
  LLVMContextDispose(context);
  billow_target_close(base);
  return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
