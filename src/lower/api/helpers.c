/* The checked helpers. What they emit is in builtins/services.def. */
#include "lower/api/library.h"

#include <string.h>

static void perform_call(Evaluator *e, const billow_operand *operands, const void *data) {
  IntrinsicCall call = *(const IntrinsicCall *)data;
  Value values[MAX_OPERANDS];
  for (unsigned i = 0; i < call.operand_count; i++)
    values[i] = ir_value(operands[i].value, false);
  call.operands = values;
  e->last_effect = call_intrinsic(e, &call).ir;
}

LLVMValueRef billow_call_intrinsic(LLVMBuilderRef builder, const char *name, LLVMTypeRef result,
                                   const LLVMValueRef *operands, size_t operand_count,
                                   billow_error *error) {
  LLVMValueRef function = function_of_builder(builder, error);
  if (!function)
    return NULL;
  name = name ? name : "";
  name += strncmp(name, "llvm.", strlen("llvm.")) == 0 ? strlen("llvm.") : 0;
  if (operand_count > MAX_OPERANDS || (operand_count && !operands)) {
    refuse(error, BILLOW_WRONG_OPERAND_COUNT, -1,
           "an intrinsic takes an array of up to %d operands", MAX_OPERANDS);
    return NULL;
  }
  if (result && LLVMGetTypeContext(result) != LLVMGetValueContext(function)) {
    refuse(error, BILLOW_WRONG_OPERAND_TYPE, -1, "the result's type belongs to another context");
    return NULL;
  }
  billow_operand checked[MAX_OPERANDS];
  for (size_t i = 0; i < operand_count; i++) {
    if (!check_usable(function, operands[i], i, name, error))
      return NULL;
    checked[i] = (billow_operand){.value = operands[i]};
  }
  const IntrinsicCall call = {.name = name,
                              .operand_count = (unsigned)operand_count,
                              .result = result,
                              .is_from_host = true};
  Evaluator evaluator;
  start_evaluator(&evaluator, NULL, NULL, LLVMGetValueContext(function), 0);
  evaluator.builder = builder;
  if (rehearse(&evaluator, function, checked, operand_count, perform_call, &call) &&
      try_perform(&evaluator, perform_call, checked, &call))
    return evaluator.last_effect;
  refuse_evaluation(error, &evaluator, name);
  return NULL;
}

static billow_operand plain(LLVMValueRef value) {
  return (billow_operand){.value = value};
}

static billow_operand number(LLVMBuilderRef builder, unsigned value) {
  if (!builder)
    return plain(NULL);
  return plain(LLVMConstInt(LLVMInt64TypeInContext(LLVMGetBuilderContext(builder)), value, false));
}

#define SERVICE(name, ...)                                                                         \
  emit_service(NULL, builder, name, (const billow_operand[]){__VA_ARGS__}, false, error)

LLVMValueRef billow_memset(LLVMBuilderRef builder, billow_operand to, LLVMValueRef byte,
                           LLVMValueRef size, billow_error *error) {
  return SERVICE("billow_memset", to, plain(byte), plain(size));
}

LLVMValueRef billow_memcpy(LLVMBuilderRef builder, billow_operand to, billow_operand from,
                           LLVMValueRef size, billow_error *error) {
  return SERVICE("billow_memcpy", to, from, plain(size));
}

LLVMValueRef billow_memmove(LLVMBuilderRef builder, billow_operand to, billow_operand from,
                            LLVMValueRef size, billow_error *error) {
  return SERVICE("billow_memmove", to, from, plain(size));
}

LLVMValueRef billow_lifetime_start(LLVMBuilderRef builder, LLVMValueRef slot, billow_error *error) {
  return billow_call_intrinsic(builder, "lifetime.start", NULL, &slot, 1, error);
}

LLVMValueRef billow_lifetime_end(LLVMBuilderRef builder, LLVMValueRef slot, billow_error *error) {
  return billow_call_intrinsic(builder, "lifetime.end", NULL, &slot, 1, error);
}

LLVMValueRef billow_assume(LLVMBuilderRef builder, LLVMValueRef condition, billow_error *error) {
  return billow_call_intrinsic(builder, "assume", NULL, &condition, 1, error);
}

LLVMValueRef billow_assume_aligned(LLVMBuilderRef builder, LLVMValueRef pointer, unsigned alignment,
                                   billow_error *error) {
  return SERVICE("billow_assume_aligned", plain(pointer), number(builder, alignment));
}

LLVMValueRef billow_masked_load(LLVMBuilderRef builder, LLVMValueRef pointer, unsigned alignment,
                                LLVMValueRef mask, LLVMValueRef otherwise, billow_error *error) {
  return SERVICE("billow_masked_load", plain(pointer), number(builder, alignment), plain(mask),
                 plain(otherwise));
}

LLVMValueRef billow_masked_store(LLVMBuilderRef builder, LLVMValueRef pointer, unsigned alignment,
                                 LLVMValueRef mask, LLVMValueRef value, billow_error *error) {
  return SERVICE("billow_masked_store", plain(pointer), number(builder, alignment), plain(mask),
                 plain(value));
}

LLVMValueRef billow_masked_gather(LLVMBuilderRef builder, LLVMValueRef pointers, unsigned alignment,
                                  LLVMValueRef mask, LLVMValueRef otherwise, billow_error *error) {
  return SERVICE("billow_masked_gather", plain(pointers), number(builder, alignment), plain(mask),
                 plain(otherwise));
}

LLVMValueRef billow_masked_scatter(LLVMBuilderRef builder, LLVMValueRef pointers,
                                   unsigned alignment, LLVMValueRef mask, LLVMValueRef value,
                                   billow_error *error) {
  return SERVICE("billow_masked_scatter", plain(pointers), number(builder, alignment), plain(mask),
                 plain(value));
}

LLVMValueRef billow_global_string(LLVMModuleRef module, const char *bytes, size_t length,
                                  billow_error *error) {
  if (!module || (length && !bytes)) {
    refuse(error, BILLOW_WRONG_OPERAND_TYPE, -1, "a string needs a module and its bytes");
    return NULL;
  }
  LLVMValueRef contents =
      LLVMConstStringInContext2(LLVMGetModuleContext(module), length ? bytes : "", length, false);
  LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(contents), ".str");
  LLVMSetInitializer(global, contents);
  LLVMSetGlobalConstant(global, true);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
  LLVMSetAlignment(global, 1);
  return global;
}
