/* Builtins that do not simply take values: they leave an argument unevaluated, take an lvalue, or
 * work on a complex number. */
#include "translate/checks/checks.h"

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

static LLVMValueRef copy_list_bytes(Translator *t, const BuiltinCall *call) {
  const Place to = emit_va_list(t, call->arguments[0]);
  copy_place(t, to, emit_va_list(t, call->arguments[1]));
  return NULL;
}

/* llvm.va_copy copies the kind of list that this function has, which may be another kind. */
static LLVMValueRef copy_list(Translator *t, const BuiltinCall *call) {
  return t->function->decl->type->prototype.convention ? copy_list_bytes(t, call)
                                                       : call_on_lists(t, "llvm.va_copy", call, 2);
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

static LLVMValueRef call_with_static_chain(Translator *t, const BuiltinCall *call) {
  LLVMValueRef chain = emit_value(t, call->arguments[1]);
  return emit_chained_call(t, call->arguments[0], chain, call->result);
}

LLVMValueRef call_with_frame(Translator *t, const BuiltinCall *call, const char *routine,
                             LLVMValueRef frame) {
  const Argument buffer = emit_argument(t, call->arguments[0]);
  const Argument arguments[] = {buffer, {.type = buffer.type, .value = frame}};
  LLVMValueRef site =
      call_library(t, routine, call->node->type, arguments, G_N_ELEMENTS(arguments));
  add_flag_if(t, site, true, "returns_twice");
  return site;
}

/* The arguments are the pointer, and then the calls that print what it points to. */
static LLVMValueRef dump_struct(Translator *t, const BuiltinCall *call) {
  const Argument pointer = emit_argument(t, call->arguments[0]);
  const Argument *const outer = t->function->shared;
  t->function->shared = &pointer;
  for (unsigned i = 1; i < call->count; i++)
    emit_discarded(t, call->arguments[i]);
  t->function->shared = outer;
  return NULL;
}

void emit_assumption(Translator *t, const Node *fact) {
  if (ast_has_side_effects(t->unit, fact))
    return;
  LLVMValueRef condition = emit_condition(t, fact);
  check_assumption(t, fact, condition);
  (void)build_intrinsic(t, "llvm.assume", NULL, 0, &condition, 1);
}

static LLVMValueRef assume(Translator *t, const BuiltinCall *call) {
  emit_assumption(t, call->arguments[0]);
  return NULL;
}

static LLVMValueRef address_of(Translator *t, const BuiltinCall *call) {
  return emit_place(t, call->arguments[0]).address;
}

static LLVMValueRef function_start(Translator *t, const BuiltinCall *call) {
  const Node *function = call->arguments[0];
  while (function->kind == EXPR_CAST || function->kind == EXPR_UNARY)
    function = function->children[0];
  if (function->kind == EXPR_REFERENCE && function->decl->kind == DECL_FUNCTION)
    return global_address(t, function->decl);
  error_at(t, function->location, "billow needs the name of a function here");
  return error_value(t, call->node->type);
}

static LLVMValueRef annotation(Translator *t, const BuiltinCall *call) {
  LLVMValueRef value = emit_value(t, call->arguments[0]);
  const Node *note = call->arguments[1];
  while (note->kind == EXPR_CAST)
    note = note->children[0];
  return annotate_integer(t, value, note, call->node->location);
}

/* Microsoft's kind goes only into CodeView. Its arguments are wide strings. */
static LLVMValueRef debugger_annotation(Translator *t, const BuiltinCall *call) {
  if (!t->settings->writes_codeview)
    return NULL;
  g_autofree LLVMMetadataRef *texts = g_new(LLVMMetadataRef, call->count);
  for (unsigned i = 0; i < call->count; i++) {
    const Node *string = call->arguments[i];
    while (string->kind == EXPR_CAST)
      string = string->children[0];
    g_autofree gunichar2 *units = g_memdup2(string->text, string->number);
    g_autofree char *text =
        units ? g_utf16_to_utf8(units, (glong)string->number / 2, NULL, NULL, NULL) : NULL;
    texts[i] = text_item(t, text ? text : "");
  }
  LLVMValueRef list = LLVMMetadataAsValue(t->context, metadata_list(t, texts, call->count));
  (void)build_intrinsic(t, "llvm.codeview.annotation", NULL, 0, &list, 1);
  return NULL;
}

static LLVMValueRef fenced(Translator *t, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return build_intrinsic(t, "llvm.arithmetic.fence", &type, 1, &value, 1);
}

/* Where nothing may be reassociated, a fence would only hinder the optimiser. */
static LLVMValueRef arithmetic_fence(Translator *t, const BuiltinCall *call) {
  LLVMValueRef value = emit_value(t, call->arguments[0]);
  if (!(call->node->float_options & FLOAT_REASSOCIATE))
    return value;
  if (call->node->type->kind != TYPE_COMPLEX)
    return fenced(t, value);
  LLVMValueRef real = fenced(t, complex_part(t, value, 0));
  return make_complex(t, real, fenced(t, complex_part(t, value, 1)));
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

void mark_if_unpredictable(Translator *t, LLVMValueRef branch, const Node *condition) {
  while (condition->kind == EXPR_CAST && !condition->is_explicit)
    condition = condition->children[0];
  if (condition->kind == EXPR_CALL && condition->decl && t->settings->speed_level &&
      g_strcmp0(condition->decl->builtin.name, "__builtin_unpredictable") == 0)
    set_metadata(t, branch, "unpredictable", metadata_list(t, NULL, 0));
}

SyntaxBuiltin *find_syntax_builtin(const char *name) {
  static const struct {
    const char *name;
    SyntaxBuiltin *emit;
  } builtins[] = {{"__CFStringMakeConstantString", core_foundation_string},
                  {"__annotation", debugger_annotation},
                  {"__arithmetic_fence", arithmetic_fence},
                  {"__assume", assume},
                  {"__va_start", start_list},
                  {"addressof", address_of},
                  {"annotation", annotation},
                  {"assume", assume},
                  {"c23_va_start", start_list},
                  {"call_with_static_chain", call_with_static_chain},
                  {"cimag", imaginary_part},
                  {"cimagf", imaginary_part},
                  {"cimagl", imaginary_part},
                  {"complex", complex_from_parts},
                  {"conj", conjugate},
                  {"conjf", conjugate},
                  {"conjl", conjugate},
                  {"constant_p", constant_p},
                  {"counted_by_ref", counted_by_ref},
                  {"creal", real_part},
                  {"crealf", real_part},
                  {"creall", real_part},
                  {"dump_struct", dump_struct},
                  {"dynamic_object_size", object_size},
                  {"function_start", function_start},
                  {"ms_va_copy", copy_list_bytes},
                  {"ms_va_end", end_list},
                  {"ms_va_start", start_list},
                  {"object_size", object_size},
                  {"stdarg_start", start_list},
                  {"va_copy", copy_list},
                  {"va_end", end_list},
                  {"va_start", start_list}};
  if (g_str_has_prefix(name, "__builtin_"))
    name += strlen("__builtin_");
  for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
    if (g_str_equal(name, builtins[i].name))
      return builtins[i].emit;
  return NULL;
}
