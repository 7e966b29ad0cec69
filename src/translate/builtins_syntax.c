/* Builtins that do not simply take values: they leave an argument unevaluated, take an lvalue, or
 * work on a complex number. */
#include "translate/builtins.h"

static LLVMValueRef call_on_lists(Translator *t, const char *intrinsic, const BuiltinCall *call,
                                  unsigned count) {
  LLVMValueRef lists[2];
  for (unsigned i = 0; i < count; i++)
    lists[i] = emit_va_list(t, call->arguments[i]).address;
  LLVMTypeRef type = LLVMTypeOf(lists[0]);
  (void)build_intrinsic(t, intrinsic, &type, 1, lists, count);
  return NULL;
}

static LLVMValueRef start_list(Translator *t, const BuiltinCall *call) {
  return call_on_lists(t, "llvm.va_start", call, 1);
}

static LLVMValueRef end_list(Translator *t, const BuiltinCall *call) {
  return call_on_lists(t, "llvm.va_end", call, 1);
}

/* llvm.va_copy would copy the kind of list that this function has, which may be the other kind. */
static LLVMValueRef copy_list(Translator *t, const BuiltinCall *call) {
  const Place to = emit_va_list(t, call->arguments[0]);
  copy_bytes(t, to, emit_va_list(t, call->arguments[1]), to.type->size);
  return NULL;
}

/* Clang's evaluator has settled what is constant now. The rest may become so when inlined. */
static LLVMValueRef constant_p(Translator *t, const BuiltinCall *call) {
  const Node *argument = call->arguments[0];
  const TypeKind kind = argument->type->kind;
  if (!t->settings->speed_level || ast_has_side_effects(t->unit, argument) ||
      (kind != TYPE_INTEGER && kind != TYPE_BOOL && kind != TYPE_FLOAT))
    return int_constant(t, 0);
  LLVMValueRef value = emit_value(t, argument);
  LLVMTypeRef type = LLVMTypeOf(value);
  return LLVMBuildZExt(t->builder, build_intrinsic(t, "llvm.is.constant", &type, 1, &value, 1),
                       t->i32, "");
}

/* The size that the caller passed for a pass_object_size parameter, if it answers the question. */
static LLVMValueRef passed_size(Translator *t, const Node *pointer, unsigned kind) {
  while (pointer->kind == EXPR_CAST && !pointer->is_explicit)
    pointer = pointer->children[0];
  Decl *size = pointer->kind == EXPR_REFERENCE ? pointer->decl->size_parameter : NULL;
  const int64_t passed = size ? find_attribute(pointer->decl, "pass_object_size")->numbers[0] : -1;
  if (passed == kind || (passed == 0 && kind == 1) || (passed == 3 && kind == 2))
    return load_place(t, variable_place(t, size));
  return NULL;
}

LLVMValueRef emit_object_size(Translator *t, const Node *pointer, LLVMValueRef value, unsigned kind,
                              bool is_dynamic) {
  const bool wants_least = kind & 2;
  uint64_t size;
  if (ast_object_size(t->unit, pointer, kind, &size))
    return size_constant(t, size);
  LLVMValueRef passed = passed_size(t, pointer, kind);
  if (passed)
    return passed;
  /* LLVM knows whole objects only, which is no lower bound for a member. */
  if (kind == 3 || (!value && ast_has_side_effects(t->unit, pointer)))
    return wants_least ? size_constant(t, 0) : LLVMConstAllOnes(t->size_type);
  LLVMValueRef arguments[] = {
      value ? value : emit_value(t, pointer), LLVMConstInt(t->i1, wants_least, false),
      LLVMConstInt(t->i1, 1, false), LLVMConstInt(t->i1, is_dynamic, false)};
  LLVMTypeRef overloads[] = {t->size_type, LLVMTypeOf(arguments[0])};
  return build_intrinsic(t, "llvm.objectsize", overloads, 2, arguments, 4);
}

static LLVMValueRef object_size(Translator *t, const BuiltinCall *call) {
  const unsigned kind = (unsigned)LLVMConstIntGetZExtValue(fold_value(t, call->arguments[1], true));
  return emit_object_size(t, call->arguments[0], NULL, kind,
                          g_str_has_prefix(call->name, "__builtin_dynamic"));
}

static LLVMValueRef assume(Translator *t, const BuiltinCall *call) {
  if (!ast_has_side_effects(t->unit, call->arguments[0])) {
    LLVMValueRef condition = emit_condition(t, call->arguments[0]);
    (void)build_intrinsic(t, "llvm.assume", NULL, 0, &condition, 1);
  }
  return NULL;
}

static LLVMValueRef address_of(Translator *t, const BuiltinCall *call) {
  return emit_place(t, call->arguments[0]).address;
}

static LLVMValueRef complex_from_parts(Translator *t, const BuiltinCall *call) {
  LLVMValueRef real = emit_value(t, call->arguments[0]);
  return make_complex(t, real, emit_value(t, call->arguments[1]));
}

static LLVMValueRef real_part(Translator *t, const BuiltinCall *call) {
  return complex_part(t, emit_value(t, call->arguments[0]), 0);
}

static LLVMValueRef imaginary_part(Translator *t, const BuiltinCall *call) {
  return complex_part(t, emit_value(t, call->arguments[0]), 1);
}

static LLVMValueRef conjugate(Translator *t, const BuiltinCall *call) {
  const Node *argument = call->arguments[0];
  return complex_negate(t, call->node, (Operand){argument->type, emit_value(t, argument)}, true);
}

SyntaxBuiltin *find_syntax_builtin(const char *name) {
  static const struct {
    const char *name;
    SyntaxBuiltin *emit;
  } builtins[] = {{"addressof", address_of},
                  {"assume", assume},
                  {"c23_va_start", start_list},
                  {"cimag", imaginary_part},
                  {"cimagf", imaginary_part},
                  {"cimagl", imaginary_part},
                  {"complex", complex_from_parts},
                  {"conj", conjugate},
                  {"conjf", conjugate},
                  {"conjl", conjugate},
                  {"constant_p", constant_p},
                  {"creal", real_part},
                  {"crealf", real_part},
                  {"creall", real_part},
                  {"dynamic_object_size", object_size},
                  {"ms_va_copy", copy_list},
                  {"ms_va_end", end_list},
                  {"ms_va_start", start_list},
                  {"object_size", object_size},
                  {"stdarg_start", start_list},
                  {"va_copy", copy_list},
                  {"va_end", end_list},
                  {"va_start", start_list}};
  if (g_str_has_prefix(name, "__builtin_"))
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
      if (g_str_equal(name + strlen("__builtin_"), builtins[i].name))
        return builtins[i].emit;
  return NULL;
}
