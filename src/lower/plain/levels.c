/* Takes portable code on to the plain or the scalar level. */
#include "lower/insights.h"
#include "lower/passes/named_calls.h"
#include "lower/plain/plain.h"

/* The host's remedies come after the expansions, whose arithmetic they must keep exact too. */
static void make_plain(const billow_target *target, Stretch stretch, unsigned flags) {
  stretch.builder = LLVMCreateBuilderInContext(LLVMGetValueContext(stretch.function));
  avoid_halves(&stretch);
  expand_intrinsics(&stretch, false);
  make_exact(target, stretch);
  expand_intrinsics(&stretch, false);
  split_accesses(&stretch);
  remove_poison(&stretch);
  split_lanes(&stretch, has_level(flags, BILLOW_SCALAR));
  tidy(&stretch);
  LLVMDisposeBuilder(stretch.builder);
}

static void forget_unused_intrinsics(LLVMModuleRef module) {
  for (LLVMValueRef next = LLVMGetFirstFunction(module); next;) {
    LLVMValueRef function = next;
    next = LLVMGetNextFunction(function);
    if (LLVMGetIntrinsicID(function) && !LLVMGetFirstUse(function))
      LLVMDeleteFunction(function);
  }
}

LLVMValueRef end_portable(const billow_target *target, LLVMBuilderRef builder, LLVMValueRef start,
                          LLVMValueRef result, unsigned flags) {
  if (!has_level(flags, BILLOW_PLAIN))
    return end_exact(target, builder, start, result);
  const Stretch stretch = close_stretch(builder, start, result);
  make_plain(target, stretch, flags);
  return remove_marks(&stretch, result != NULL);
}

LLVMValueRef find_intrinsic_call(LLVMValueRef function) {
  const Stretch whole = {.function = function};
  LLVMValueRef next = first_of(&whole);
  while (next && !LLVMIsAIntrinsicInst(next))
    next = following(next);
  return next;
}

static LLVMValueRef remove_fence(Stretch *stretch, LLVMValueRef call) {
  (void)stretch;
  return is_fence(call) ? LLVMGetOperand(call, 0) : NULL;
}

LLVMValueRef make_function_plain(LLVMValueRef function, bool keeps_lanewise_calls) {
  Stretch whole = {.function = function,
                   .builder = LLVMCreateBuilderInContext(LLVMGetValueContext(function))};
  avoid_halves(&whole);
  if (keeps_lanewise_calls)
    (void)apply_remedy(&whole, remove_fence);
  expand_intrinsics(&whole, keeps_lanewise_calls);
  remove_poison(&whole);
  split_lanes(&whole, false);
  tidy(&whole);
  LLVMDisposeBuilder(whole.builder);
  LLVMValueRef next = first_of(&whole);
  while (next && (!LLVMIsAIntrinsicInst(next) || (keeps_lanewise_calls && is_lanewise_call(next))))
    next = following(next);
  return next;
}

void make_module_plain(LLVMModuleRef module, unsigned flags, billow_reporter *report, void *data) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    const Stretch whole = {.function = function, .is_final = true};
    make_plain(NULL, whole, flags);
    for (LLVMValueRef next = first_of(&whole); next; next = following(next)) {
      billow_error error;
      if (LLVMIsAIntrinsicInst(next) &&
          refuse(&error, BILLOW_NOT_PORTABLE, -1, "'llvm.%s' has no plain form",
                 intrinsic_called_by(next)))
        report(data, next, &error);
    }
  }
  forget_unused_intrinsics(module);
}
