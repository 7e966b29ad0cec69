/* Replaces calls of LLVM's own intrinsics with what builtins/plain-*.def gives for them. */
#include "lower/plain/plain.h"

#include <stdio.h>

enum { MAX_PLAIN_OPERANDS = 5, MAX_ROUNDS = 8 };

void avoid_halves(Stretch *stretch) {
  stretch->flaws = 1U << FLAW_HALF_ARITHMETIC | 1U << FLAW_HALF_CONVERSIONS | 1U << FLAW_BFLOAT;
  make_arithmetic_exact(stretch);
  make_moves_exact(stretch);
}

static bool is_hint(const char *name) {
  return word_position(name,
                       "assume donothing experimental.noalias.scope.decl fake.use lifetime.end "
                       "lifetime.start prefetch sideeffect var.annotation") >= 0;
}

/* NULL if it has no plain form. For one with no result, it is the call itself. */
static LLVMValueRef expand_intrinsic(LLVMBuilderRef builder, LLVMValueRef call) {
  char name[64];
  (void)snprintf(name, sizeof name, "plain_%s", intrinsic_called_by(call));
  const Tables *tables = generated_tables;
  const Entry *service = first_named(tables, tables->services, tables->service_count, name);
  if (!service)
    return is_hint(intrinsic_called_by(call)) ? call : NULL;
  billow_operand operands[MAX_PLAIN_OPERANDS];
  for (unsigned i = 0; i < service->parameter_count; i++)
    operands[i] = (billow_operand){.value = i < LLVMGetNumArgOperands(call)
                                                ? LLVMGetOperand(call, i)
                                                : LLVMGetPoison(LLVMTypeOf(call))};
  billow_error error = {0};
  LLVMValueRef value = emit_service(NULL, builder, name, operands, true, &error);
  if (error.status != BILLOW_OK)
    return NULL;
  return LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind ? call : value;
}

/* A fence keeps a host exact, and memory does that as well. */
static LLVMValueRef expand(Stretch *stretch, LLVMValueRef call) {
  if (is_fence(call))
    return through_memory(stretch, LLVMGetOperand(call, 0), LLVMTypeOf(call));
  return LLVMIsAIntrinsicInst(call) ? expand_intrinsic(stretch->builder, call) : NULL;
}

bool is_lanewise_call(LLVMValueRef call) {
  return word_position(intrinsic_called_by(call),
                       "abs bitreverse bswap ceil copysign ctlz ctpop cttz fabs floor fma fshl "
                       "fshr nearbyint rint "
                       "round roundeven sadd.sat smax smin sqrt ssub.sat trunc uadd.sat umax umin "
                       "usub.sat") >= 0;
}

static LLVMValueRef expand_unless_lanewise(Stretch *stretch, LLVMValueRef call) {
  return is_lanewise_call(call) ? NULL : expand(stretch, call);
}

/* An expansion may use other intrinsics. */
void expand_intrinsics(Stretch *stretch, bool keeps_lanewise_calls) {
  Remedy *remedy = keeps_lanewise_calls ? expand_unless_lanewise : expand;
  for (unsigned round = 0; round < MAX_ROUNDS && apply_remedy(stretch, remedy); round++)
    continue;
}
