/* Gives each instruction to the host's folds for its kind. They come after the optimiser, which
 * both brings an idiom's parts together and would undo the fold. */
#include "lower/api/library.h"
#include "lower/tuning/tuning.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <string.h>

/* The instruction itself, unless the fold has something better. */
static LLVMValueRef try_fold(const billow_target *host, const Entry *fold, LLVMBuilderRef builder,
                             LLVMValueRef instruction) {
  if (!suits_host(fold, host->architecture, host->features) ||
      !(type_class(LLVMTypeOf(instruction)) & parameters_of(fold)->classes))
    return instruction;
  Evaluator evaluator;
  start_evaluator(&evaluator, host, fold, LLVMGetValueContext(instruction), 0);
  LLVMValueRef better;
  return try_emit_entry(&evaluator, fold, fold->native, builder,
                        &(billow_operand){.value = instruction}, &better)
             ? better
             : instruction;
}

static void fold_instruction(const billow_target *host, LLVMBuilderRef builder,
                             LLVMValueRef instruction) {
  char name[64];
  (void)snprintf(name, sizeof name, FOLD_MARK "%s", maker_of(instruction));
  const Tables *tables = host->tables;
  const Entry *first = first_named(tables, tables->services, tables->service_count, name);
  LLVMPositionBuilderBefore(builder, instruction);
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
  for (const Entry *fold = first;
       first && fold < tables->services + tables->service_count && fold->name == first->name;
       fold++) {
    LLVMValueRef better = try_fold(host, fold, builder, instruction);
    if (better != instruction) {
      LLVMReplaceAllUsesWith(instruction, better);
      return;
    }
  }
}

static bool is_dead(LLVMValueRef instruction) {
  return *maker_of(instruction) && !LLVMIsACallInst(instruction) && !LLVMIsALoadInst(instruction) &&
         !LLVMGetFirstUse(instruction);
}

/* From the end, so that the last step of an idiom finds the earlier ones as they were. */
static void fold_block(const billow_target *host, LLVMBuilderRef builder, LLVMBasicBlockRef block) {
  for (LLVMValueRef next = LLVMGetLastInstruction(block); next;) {
    LLVMValueRef instruction = next;
    next = LLVMGetPreviousInstruction(instruction);
    if (*maker_of(instruction) && LLVMGetFirstUse(instruction))
      fold_instruction(host, builder, instruction);
    if (is_dead(instruction))
      LLVMInstructionEraseFromParent(instruction);
  }
}

static bool is_left_unoptimised(LLVMValueRef function) {
  static const char name[] = "optnone";
  return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                     LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

void fold_idioms(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    billow_target *host = LLVMIsDeclaration(function) || is_left_unoptimised(function)
                              ? NULL
                              : open_processor_of(function);
    for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); host && block;
         block = LLVMGetPreviousBasicBlock(block))
      fold_block(host, builder, block);
    billow_target_close(host);
  }
  LLVMDisposeBuilder(builder);
}
