/* Keeps results exact where LLVM's back end, or a library that it calls, would not. An architecture
 * lists its flaws in its record, and each has a remedy here that is target-independent IR too. */
#ifndef BILLOW_LOWER_EXACT_H
#define BILLOW_LOWER_EXACT_H

#include "lower/api/library.h"

/* ---- flaws.c ---- */

/* The instructions of a function from one mark to another, in the order of their blocks. */
typedef struct {
  LLVMValueRef function;
  LLVMValueRef start, end; /* the marks, or NULL for the whole function */
  bool is_final;           /* no optimiser follows, which could undo a remedy */
  LLVMBuilderRef builder;
  unsigned flaws;    /* a bit for each Flaw */
  unsigned spared;   /* those that are left alone */
  LLVMValueRef slot; /* see through_memory() */
} Stretch;

/* What replaces the instruction, or NULL to keep it; itself if nothing does. The builder stands
 * before it. */
typedef LLVMValueRef Remedy(Stretch *stretch, LLVMValueRef instruction);

static inline bool has_flaw(const Stretch *stretch, Flaw flaw) {
  return stretch->flaws >> flaw & 1;
}

/* `stretch->end` follows the last. */
LLVMValueRef first_of(const Stretch *stretch);
LLVMValueRef following(LLVMValueRef instruction);
/* Not to what the remedy itself emits before an instruction. Returns whether it replaced any. */
bool apply_remedy(Stretch *stretch, Remedy *remedy);

/* Stores the value, and loads it as `type`. That rounds it, hides it from the optimiser, and keeps
 * it in order with calls. */
LLVMValueRef through_memory(Stretch *stretch, LLVMValueRef value, LLVMTypeRef type);

/* `target` is as for end_exact(). */
unsigned flaws_of_function(const billow_target *target, LLVMValueRef function);
void make_exact(const billow_target *target, Stretch stretch);
void make_function_exact(LLVMValueRef function, bool is_final);
void keep_halves_exact(LLVMModuleRef module);
void make_module_exact(LLVMModuleRef module, bool is_final);

/* Brackets portable code as the builder emits it. `target` is the builtin's, or NULL. It
 * describes the processor only if the module is for its architecture, or has no triple. Returns
 * what stands for `result`, which may be NULL. */
LLVMValueRef begin_exact(LLVMBuilderRef builder);
LLVMValueRef end_exact(const billow_target *target, LLVMBuilderRef builder, LLVMValueRef start,
                       LLVMValueRef result);

/* The first and the last step of end_exact(). */
Stretch close_stretch(LLVMBuilderRef builder, LLVMValueRef start, LLVMValueRef result);
LLVMValueRef remove_marks(const Stretch *stretch, bool has_result);

/* ---- float_operations.c ---- */

enum { MAX_FLOAT_OPERANDS = 3 };

/* An instruction or an intrinsic that computes with floats, lane by lane. */
typedef struct {
  const char *name;      /* as a constrained intrinsic would have it */
  LLVMOpcode opcode;     /* LLVMCall for an intrinsic */
  const char *intrinsic; /* without "llvm.", or "" */
  LLVMRealPredicate predicate;
  bool is_constrained;
  unsigned count;
  LLVMValueRef operands[MAX_FLOAT_OPERANDS];
  LLVMTypeRef type;
} FloatOperation;

/* Without "llvm." and the types; "" if it calls none. */
const char *intrinsic_called_by(LLVMValueRef instruction);
LLVMValueRef build_overloaded(LLVMBuilderRef builder, const char *name, LLVMTypeRef *overloads,
                              unsigned overload_count, LLVMValueRef *operands, unsigned count);
bool read_float_operation(LLVMValueRef instruction, FloatOperation *operation);
/* Under fast-math, the program has asked for speed. */
bool may_be_inexact(LLVMValueRef instruction);
/* It is never constrained. */
LLVMValueRef build_float_operation(LLVMBuilderRef builder, FloatOperation operation);
/* The same float or vector, but hidden from the optimiser and from the back end's patterns. */
LLVMValueRef build_fence(LLVMBuilderRef builder, LLVMValueRef value);
bool is_fence(LLVMValueRef value);
/* The same for integers, as doubles. It does nothing unless they fill whole ones. */
LLVMValueRef build_integer_fence(LLVMBuilderRef builder, LLVMValueRef bits);

bool has_lanes_of(LLVMTypeRef type, LLVMTypeKind kind);
/* The shape of `type`, scalar or vector, with other elements. */
LLVMTypeRef with_element(LLVMTypeRef type, LLVMTypeRef element);
LLVMTypeRef as_integer(LLVMTypeRef type);

/* ---- shifts.c ---- */

bool is_narrow_shift(LLVMValueRef instruction);
void make_shifts_exact(Stretch *stretch);

/* ---- computations.c and moves.c, in this order ---- */

void make_arithmetic_exact(Stretch *stretch);
void make_moves_exact(Stretch *stretch);

#endif
