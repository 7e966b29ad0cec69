/* Finds the flaws of the processor that some code is for, and applies their remedies. */
#include "lower/exact/exact.h"
#include "lower/exact/finishing.h"

#include "lower/passes/named_calls.h"

#include <stdio.h>
#include <string.h>

/* Of an architecture that has no record, nothing is known but that libgcc may lack a routine. */
enum { UNKNOWN_FLAWS = 1 << FLAW_HALF_ARITHMETIC | 1 << FLAW_HALF_CONVERSIONS | 1 << FLAW_BFLOAT };

static unsigned flaws_of_target(const billow_target *target) {
  const Architecture *architecture = architecture_of(target);
  unsigned flaws = 0;
  for (unsigned flaw = 0; flaw < FLAW_COUNT; flaw++) {
    const char *cure = target->tables->text + architecture->cures[flaw];
    if (architecture->flaws >> flaw & 1 &&
        (!*cure || billow_target_require(target, cure, "", NULL) != BILLOW_OK))
      flaws |= 1U << flaw;
  }
  return flaws;
}

/* A feature that nothing promises is taken to be missing, which is slower but as exact. */
unsigned flaws_of_function(const billow_target *target, LLVMValueRef function) {
  const char *triple = LLVMGetTarget(LLVMGetGlobalParent(function));
  billow_target *baseline = open_baseline(triple);
  const bool is_own =
      target && (baseline ? baseline->architecture == target->architecture : !*triple);
  const billow_target *base = is_own ? target : baseline;
  billow_target *own = base ? target_of_function(base, function, NULL) : NULL;
  unsigned flaws = base ? flaws_of_target(own ? own : base) : UNKNOWN_FLAWS;
  /* Its own builtins are instructions that flush. */
  if (is_own)
    flaws &= ~(1U << FLAW_VECTOR_SUBNORMALS);
  billow_target_close(own);
  billow_target_close(baseline);
  return flaws;
}

static LLVMValueRef first_from(LLVMBasicBlockRef block) {
  while (block && !LLVMGetFirstInstruction(block))
    block = LLVMGetNextBasicBlock(block);
  return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef following(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

LLVMValueRef first_of(const Stretch *stretch) {
  return stretch->start ? following(stretch->start)
                        : first_from(LLVMGetFirstBasicBlock(stretch->function));
}

bool apply_remedy(Stretch *stretch, Remedy *remedy) {
  bool has_replaced = false;
  for (LLVMValueRef next = first_of(stretch); next != stretch->end;) {
    LLVMValueRef instruction = next;
    LLVMPositionBuilderBefore(stretch->builder, instruction);
    LLVMValueRef replacement = remedy(stretch, instruction);
    next = following(instruction);
    if (replacement && replacement != instruction)
      LLVMReplaceAllUsesWith(instruction, replacement);
    if (replacement)
      LLVMInstructionEraseFromParent(instruction);
    has_replaced |= replacement != NULL;
  }
  return has_replaced;
}

enum { SLOT_BITS = 512, SLOT_ALIGNMENT = 4 };

static LLVMValueRef aligned_slot(const Stretch *stretch, unsigned bits) {
  LLVMTypeRef word = LLVMInt64TypeInContext(LLVMGetValueContext(stretch->function));
  return new_stack_slot(stretch->function, LLVMArrayType2(word, (bits + 63) / 64));
}

static LLVMValueRef as_volatile(LLVMValueRef access) {
  LLVMSetVolatile(access, true);
  LLVMSetAlignment(access, SLOT_ALIGNMENT);
  return access;
}

LLVMValueRef through_memory(Stretch *stretch, LLVMValueRef value, LLVMTypeRef type) {
  const unsigned bits = element_bits(type) * lane_count(type);
  if (!stretch->slot)
    stretch->slot = aligned_slot(stretch, SLOT_BITS);
  LLVMValueRef slot = bits > SLOT_BITS ? aligned_slot(stretch, bits) : stretch->slot;
  as_volatile(LLVMBuildStore(stretch->builder, value, slot));
  return as_volatile(LLVMBuildLoad2(stretch->builder, type, slot, ""));
}

static bool could_go_wrong(const Stretch *stretch) {
  for (LLVMValueRef next = first_of(stretch); next != stretch->end; next = following(next)) {
    if (has_float_lanes(LLVMTypeOf(next)) || is_narrow_shift(next))
      return true;
    for (int i = 0; i < LLVMGetNumOperands(next); i++)
      if (has_float_lanes(LLVMTypeOf(LLVMGetOperand(next, (unsigned)i))))
        return true;
  }
  return false;
}

void make_exact(const billow_target *target, Stretch stretch) {
  stretch.flaws = could_go_wrong(&stretch) ? flaws_of_function(target, stretch.function) : 0;
  stretch.flaws &= ~stretch.spared;
  if (!stretch.flaws)
    return;
  stretch.builder = LLVMCreateBuilderInContext(LLVMGetValueContext(stretch.function));
  make_shifts_exact(&stretch);
  make_arithmetic_exact(&stretch);
  make_moves_exact(&stretch);
  LLVMDisposeBuilder(stretch.builder);
}

LLVMValueRef begin_exact(LLVMBuilderRef builder) {
  LLVMTypeRef type = LLVMInt1TypeInContext(LLVMGetBuilderContext(builder));
  return LLVMBuildFreeze(builder, LLVMGetPoison(type), "");
}

/* The second mark uses the result, and so learns what replaces it. */
Stretch close_stretch(LLVMBuilderRef builder, LLVMValueRef start, LLVMValueRef result) {
  LLVMValueRef end = result ? LLVMBuildFreeze(builder, result, "") : begin_exact(builder);
  return (Stretch){.function = function_of(start), .start = start, .end = end};
}

LLVMValueRef remove_marks(const Stretch *stretch, bool has_result) {
  LLVMValueRef result = has_result ? LLVMGetOperand(stretch->end, 0) : NULL;
  LLVMInstructionEraseFromParent(stretch->start);
  LLVMInstructionEraseFromParent(stretch->end);
  return result;
}

LLVMValueRef end_exact(const billow_target *target, LLVMBuilderRef builder, LLVMValueRef start,
                       LLVMValueRef result) {
  const Stretch stretch = close_stretch(builder, start, result);
  make_exact(target, stretch);
  return remove_marks(&stretch, result != NULL);
}

void make_function_exact(LLVMValueRef function, bool is_final) {
  make_exact(NULL, (Stretch){.function = function, .is_final = is_final});
}

static bool calls_foreign_intrinsics(LLVMModuleRef module, const billow_target *target) {
  const char *own = target->tables->text + architecture_of(target)->intrinsics;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    size_t length;
    const char *name = LLVMGetValueName2(function, &length);
    if (strncmp(name, "llvm.", strlen("llvm.")) != 0)
      continue;
    name += strlen("llvm.");
    if (strchr(name, '.') && is_target_intrinsic(target->tables, name) &&
        (strncmp(name, own, strlen(own)) != 0 || name[strlen(own)] != '.'))
      return true;
  }
  return false;
}

/* A function that has come from another processor has lost its features on the way. */
static bool has_features(LLVMValueRef function) {
  static const char name[] = "target-features";
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, strlen(name));
}

/* In code that was compiled for the module's own processor, operators stand for its instructions.
 */
void make_module_exact(LLVMModuleRef module, bool is_final) {
  if (!module)
    return;
  billow_target *own = is_final ? NULL : open_baseline(LLVMGetTarget(module));
  const bool may_be_own = own && !calls_foreign_intrinsics(module, own);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    make_exact(may_be_own && has_features(function) ? own : NULL,
               (Stretch){.function = function, .is_final = is_final});
  billow_target_close(own);
}

void billow_module_keep_exact(LLVMModuleRef module) {
  make_module_exact(module, true);
}

static void remedy_only(LLVMModuleRef module, unsigned flaws) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    make_exact(NULL, (Stretch){.function = function, .is_final = true, .spared = ~flaws});
}

void keep_bfloats_exact(LLVMModuleRef module) {
  remedy_only(module, 1U << FLAW_BFLOAT);
}

void keep_halves_exact(LLVMModuleRef module) {
  remedy_only(module, UNKNOWN_FLAWS);
}

static unsigned flaws_for(LLVMValueRef value) {
  const unsigned of_halves =
      1U << FLAW_HALF_ARITHMETIC | 1U << FLAW_HALF_CONVERSIONS | 1U << FLAW_BFLOAT;
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!has_float_lanes(type))
    return 0;
  const LLVMTypeKind kind = LLVMGetTypeKind(
      LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type);
  return kind == LLVMHalfTypeKind || kind == LLVMBFloatTypeKind ? ~0U : ~of_halves;
}

static unsigned relevant_flaws(const Stretch *stretch) {
  unsigned flaws = 0;
  for (LLVMValueRef next = first_of(stretch); next; next = following(next)) {
    flaws |= is_narrow_shift(next) ? 1U << FLAW_NARROW_SHIFTS : flaws_for(next);
    for (int i = 0; i < LLVMGetNumOperands(next); i++)
      flaws |= flaws_for(LLVMGetOperand(next, (unsigned)i));
  }
  return flaws;
}

bool has_use_for_remedies(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    const unsigned flaws = relevant_flaws(&(Stretch){.function = function});
    if (flaws && flaws & flaws_of_function(NULL, function))
      return true;
  }
  return false;
}
