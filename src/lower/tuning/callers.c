/* An intrinsic's function is tuned for the unit's processor, but is inlined even into a function
 * whose `target` attribute has taken features away. If the unit has one, the host's
 * instructions give way to their own meanings. */
#include "lower/passes/named_calls.h"
#include "lower/targets/features.h"
#include "lower/tuning/tuning.h"

#include <string.h>

static bool is_always_inlined(LLVMValueRef function) {
  static const char name[] = "alwaysinline";
  return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                     LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

static bool have_same(LLVMValueRef a, LLVMValueRef b, const char *key) {
  const unsigned length = (unsigned)strlen(key);
  return LLVMGetStringAttributeAtIndex(a, LLVMAttributeFunctionIndex, key, length) ==
         LLVMGetStringAttributeAtIndex(b, LLVMAttributeFunctionIndex, key, length);
}

static bool have_same_processor(LLVMValueRef a, LLVMValueRef b) {
  return have_same(a, b, "target-features") && have_same(a, b, "target-cpu");
}

static bool is_weaker(LLVMValueRef caller, LLVMValueRef callee) {
  if (have_same_processor(caller, callee))
    return false;
  billow_target *own = open_processor_of(caller);
  billow_target *other = open_processor_of(callee);
  bool lacks = !own || !other;
  for (const char *item = lacks ? NULL : strchr(other->features, '+'); item && !lacks;
       item = strchr(item + 1, '+'))
    lacks = !find_feature(own->features, item + 1, strcspn(item + 1, ","));
  billow_target_close(own);
  billow_target_close(other);
  return lacks;
}

/* The intrinsics of a unit share one processor, so the last answer mostly stands. */
typedef struct {
  LLVMValueRef function;
  bool answer;
} Memory;

static bool may_end_in_weaker(LLVMValueRef tuned, Memory *last) {
  if (!is_always_inlined(tuned))
    return false;
  if (last->function && have_same_processor(last->function, tuned))
    return last->answer;
  *last = (Memory){tuned, false};
  for (LLVMValueRef function = LLVMGetFirstFunction(LLVMGetGlobalParent(tuned));
       function && !last->answer; function = LLVMGetNextFunction(function))
    last->answer = !LLVMIsDeclaration(function) && is_weaker(function, tuned);
  return last->answer;
}

void settle_forms(LLVMModuleRef module) {
  Memory last = {0};
  const unsigned mark = form_mark(LLVMGetModuleContext(module));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
        LLVMValueRef call = next;
        next = LLVMGetNextInstruction(call);
        if (!LLVMIsACallInst(call) || !LLVMGetMetadata(call, mark))
          continue;
        LLVMSetMetadata(call, mark, NULL);
        if (may_end_in_weaker(function, &last))
          port_call(call);
      }
}
