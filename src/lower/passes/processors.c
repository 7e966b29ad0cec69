/* Takes "target-cpu" and "target-features" from portable code, but for what still changes it: the
 * features that its record calls lasting, and those that decide how it passes its vectors. */
#include "lower/assembly/assembly.h"
#include "lower/exact/exact.h"
#include "lower/insights.h"
#include "lower/targets/triples.h"

#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NARROWEST_VECTOR = 128 };

static const char features_key[] = "target-features";

static unsigned widest_vector(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  unsigned widest = kind == LLVMArrayTypeKind ? widest_vector(LLVMGetElementType(type))
                    : is_vector_type(type)    ? element_bits(type) * lane_count(type)
                                              : 0;
  for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++) {
    const unsigned bits = widest_vector(LLVMStructGetTypeAtIndex(type, i));
    widest = bits > widest ? bits : widest;
  }
  return widest;
}

static void widen(unsigned *widest, LLVMTypeRef type) {
  *widest = widest_vector(type) > *widest ? widest_vector(type) : *widest;
}

static unsigned widest_passed(LLVMValueRef function) {
  unsigned widest = widest_vector(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    widen(&widest, LLVMTypeOf(LLVMGetParam(function, i)));
  for (LLVMValueRef next = first_of(&(Stretch){.function = function}); next;
       next = following(next)) {
    if ((!LLVMIsACallInst(next) && !LLVMIsAInvokeInst(next)) || LLVMIsAIntrinsicInst(next))
      continue;
    widen(&widest, LLVMTypeOf(next));
    for (unsigned i = 0; i < LLVMGetNumArgOperands(next); i++)
      widen(&widest, LLVMTypeOf(LLVMGetOperand(next, i)));
  }
  return widest;
}

/* One such function keeps them for all, since it may yet be inlined into any. A wide atomic
 * operation would take a lock without them, which other units' code does not. */
static bool needs_processor(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMValueRef next = first_of(&(Stretch){.function = function}); next;
         next = following(next)) {
      const bool is_call = LLVMIsACallInst(next) || LLVMIsACallBrInst(next);
      if (is_call && (LLVMIsAInlineAsm(LLVMGetCalledValue(next)) ||
                      (strchr(intrinsic_called_by(next), '.') &&
                       is_target_intrinsic(generated_tables, intrinsic_called_by(next)))))
        return true;
      LLVMValueRef datum = !LLVMIsAtomic(next) || LLVMIsAFenceInst(next) ? NULL
                           : LLVMIsALoadInst(next) ? next
                                                   : LLVMGetOperand(next, !LLVMIsAStoreInst(next));
      if (datum &&
          element_bits(LLVMTypeOf(datum)) > 8 * LLVMPointerSize(LLVMGetModuleDataLayout(module)))
        return true;
    }
  return false;
}

static void add_item(char *list, char sign, const char *name, size_t length) {
  char item[64];
  (void)snprintf(item, sizeof item, "%s%c%.*s", *list ? "," : "", sign, (int)length, name);
  memcpy(list + strlen(list), item, strlen(item) + 1);
}

/* Those of `one` that `other` lacks. If there are `patterns`, only those that fit. */
static void add_difference(char *list, char sign, const billow_target *one,
                           const billow_target *other, const char *patterns) {
  for (const char *item = one->features; *item; item += *item == ',') {
    const size_t length = strcspn(++item, ",");
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, item);
    if (billow_target_require(other, name, "", NULL) != BILLOW_OK && fits_any(patterns, name, 0))
      add_item(list, sign, item, length);
    item += length;
  }
}

static void add_passing_feature(char *list, const billow_target *own, const billow_target *baseline,
                                unsigned widest) {
  const char *needed = NULL;
  const char *feature = own->tables->text + architecture_of(own)->passing_features;
  for (unsigned bits = NARROWEST_VECTOR;
       *feature && widest > (bits > NARROWEST_VECTOR ? bits / 2 : 0);
       bits *= 2, feature += strlen(feature) + 1)
    needed = billow_target_require(own, feature, "", NULL) == BILLOW_OK ? feature : needed;
  if (needed && billow_target_require(baseline, needed, "", NULL) != BILLOW_OK &&
      !strstr(list, needed))
    add_item(list, '+', needed, strlen(needed));
}

static void remove_attribute(LLVMValueRef function, const char *key) {
  LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key,
                                   (unsigned)strlen(key));
}

/* A processor that the triple does not have is left over from another. */
static void shed_processor(LLVMValueRef function, const billow_target *baseline) {
  billow_target *own = target_of_function(baseline, function, NULL);
  const Architecture *architecture = architecture_of(baseline);
  char *list = calloc((own ? 2 * strlen(own->features) : 0) + strlen(baseline->features) + 2, 1);
  if (list && own && architecture->lasting_features) {
    const char *lasting = own->tables->text + architecture->lasting_features;
    add_difference(list, '+', own, baseline, lasting);
    add_difference(list, '-', baseline, own, lasting);
    add_passing_feature(list, own, baseline, widest_passed(function));
  }
  if (list && (!own || architecture->lasting_features)) {
    remove_attribute(function, "target-cpu");
    remove_attribute(function, "tune-cpu");
    remove_attribute(function, features_key);
  }
  if (list && *list)
    LLVMAddTargetDependentFunctionAttr(function, features_key, list);
  free(list);
  billow_target_close(own);
}

void shed_processors(LLVMModuleRef module) {
  billow_target *baseline = billow_target_open(LLVMGetTarget(module), NULL, NULL, NULL);
  if (baseline && !needs_processor(module)) {
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
      shed_processor(function, baseline);
    /* It may have counted on instructions for halves. */
    keep_halves_exact(module);
  }
  billow_target_close(baseline);
}
