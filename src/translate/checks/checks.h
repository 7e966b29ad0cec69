/* The checks of -fsanitize=undefined and its kin, and of -ftrapv. Each function here does nothing
 * unless the current function asks for its check. */
#ifndef BILLOW_TRANSLATE_CHECKS_H
#define BILLOW_TRANSLATE_CHECKS_H

#include "translate/builtins/builtins.h"

static inline bool is_checked(const Translator *t, Sanitizer sanitizer) {
  return t->function && has_sanitizer(t->function->sanitizers, sanitizer) && is_reachable(t);
}

/* ---- reports.c ---- */

/* The routines of the run-time library. A trap has the same number, which debuggers know. */
typedef enum {
  HANDLER_ADD = 0,
  HANDLER_UNREACHABLE = 1,
  HANDLER_DIVIDE = 3,
  HANDLER_FLOAT_CAST = 5,
  HANDLER_FUNCTION = 6,
  HANDLER_CONVERSION = 7,
  HANDLER_BUILTIN = 8,
  HANDLER_INVALID_VALUE = 10,
  HANDLER_MULTIPLY = 12,
  HANDLER_NEGATE = 13,
  HANDLER_NULLABILITY_ARGUMENT = 14,
  HANDLER_NULLABILITY_RESULT = 15,
  HANDLER_NONNULL_ARGUMENT = 16,
  HANDLER_NONNULL_RESULT = 17,
  HANDLER_BOUNDS = 18,
  HANDLER_POINTER_OVERFLOW = 19,
  HANDLER_SHIFT = 20,
  HANDLER_SUBTRACT = 21,
  HANDLER_ACCESS = 22,
  HANDLER_ASSUMED_ALIGNMENT = 23,
  HANDLER_VLA_BOUND = 24
} Handler;

typedef struct {
  Sanitizer sanitizer;
  LLVMValueRef holds; /* NULL if it is not checked */
} Condition;

enum { MAX_CONDITIONS = 3, MAX_FACTS = 4, MAX_VALUES = 3 };

/* What is not used is NULL. */
typedef struct {
  Handler handler;
  Condition conditions[MAX_CONDITIONS];
  Location location;
  LLVMValueRef facts[MAX_FACTS]; /* the constants that follow the location in its record */
  LLVMValueRef values[MAX_VALUES];
} Check;

void emit_check(Translator *t, const Check *check);
LLVMValueRef location_fact(Translator *t, Location location);
LLVMValueRef type_fact(Translator *t, Type *type);
LLVMValueRef byte_fact(Translator *t, unsigned number);
/* The other sanitizers then leave it alone. */
LLVMValueRef exempt(Translator *t, LLVMValueRef instruction);

/* ---- arithmetic.c ---- */

/* For scalars. Returns the result if it has computed that on the way, and else NULL. */
LLVMValueRef check_operation(Translator *t, const Node *node, Operator op, Operand left,
                             Operand right, Type *result);
LLVMValueRef check_negation(Translator *t, Location location, Operand operand);
void check_vla_bound(Translator *t, const Node *bound, LLVMValueRef value);

/* ---- conversions.c ---- */

/* `node` is a cast, or an update whose result is converted to the type of its target. */
LLVMValueRef checked_conversion(Translator *t, const Node *node, Operand from, Type *to);
/* `stored` is what the bit-field of that place now holds. */
void check_bit_field(Translator *t, const Node *node, Operand given, Place place,
                     LLVMValueRef stored);
/* Like load_place(). `node` is the lvalue, or the update that reads it. */
LLVMValueRef checked_load(Translator *t, const Node *node, Place place);

/* ---- pointers.c ---- */

/* The numbers are the library's. */
typedef enum { ACCESS_LOAD = 0, ACCESS_STORE = 1, ACCESS_MEMBER = 3, ACCESS_NONNULL = 10 } Access;

/* Like emit_place(), for the first child of a node that reads or writes it. */
Place emit_accessed_place(Translator *t, const Node *parent, Access access);
void check_access(Translator *t, Location location, Access access, Place place);
/* `node` adds the index to `pointer`, or takes it from that. */
void check_index(Translator *t, const Node *node, const Node *pointer, LLVMValueRef address,
                 Operand index, bool is_accessed);
void check_offset(Translator *t, const Node *node, Operand pointer, Operand index,
                  bool is_subtraction);
void check_nonnull_target(Translator *t, Location location, Type *target, LLVMValueRef value);
/* `attribute` is where the promise is made, or 0. The offset may be NULL. */
void check_assumed_alignment(Translator *t, Location location, Location attribute, Operand pointer,
                             LLVMValueRef alignment, LLVMValueRef offset);

/* ---- calls.c ---- */

void mark_function_type(Translator *t, LLVMValueRef function, const Decl *decl);
void check_callee(Translator *t, const Node *call, LLVMValueRef callee);
/* `index` is that of the argument as it is written. */
void check_argument(Translator *t, const Node *call, unsigned index, LLVMValueRef value);
void check_result(Translator *t, const Node *statement, LLVMValueRef value);
/* Before and after a call of a function that is not to return. */
void prepare_for_no_return(Translator *t);
void check_unreachable(Translator *t, Location location);
void check_assumption(Translator *t, const Node *fact, LLVMValueRef holds);
void check_builtin_call(Translator *t, const BuiltinCall *call, const billow_operand *operands);

#endif
