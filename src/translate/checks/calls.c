/* Checks of what a function or a builtin is given, and of what it gives back. */
#include "lower/traits.h"
#include "translate/checks/checks.h"

/* A function that may be checked has this word before its code, and then the hash of its type. */
static const uint32_t type_marker = 0xc105cafe;

/* The library's numbers for the builtins that it reports. */
typedef enum { BUILTIN_TRAILING_ZEROS, BUILTIN_LEADING_ZEROS, BUILTIN_ASSUMPTION } BuiltinKind;

void mark_function_type(Translator *t, LLVMValueRef function, const Decl *decl) {
  if (!has_sanitizer(decl->sanitizers, SANITIZE_FUNCTION))
    return;
  LLVMMetadataRef words[] = {number_item(t->i32, type_marker),
                             number_item(t->i32, ast_type_hash(t->unit, decl->type))};
  LLVMGlobalSetMetadata(function, metadata_kind(t, "func_sanitize"), metadata_list(t, words, 2));
}

static LLVMValueRef has_word_at(Translator *t, LLVMValueRef code, int64_t offset, uint32_t word) {
  LLVMValueRef address = byte_offset(t, code, LLVMConstInt(t->size_type, (uint64_t)offset, true));
  LLVMValueRef found = exempt(t, LLVMBuildLoad2(t->builder, t->i32, address, ""));
  LLVMSetAlignment(found, 1);
  return exempt(t,
                LLVMBuildICmp(t->builder, LLVMIntEQ, found, LLVMConstInt(t->i32, word, false), ""));
}

void check_callee(Translator *t, const Node *call, LLVMValueRef callee) {
  Type *pointer = without_atomic(call->children[0]->type);
  if (call->decl || !is_checked(t, SANITIZE_FUNCTION) || !pointer->inner->prototype.has_prototype)
    return;
  LLVMValueRef code = callee;
  if (t->record->has_mode_in_code_pointers)
    code = build_intrinsic(t, "llvm.ptrmask", (LLVMTypeRef[]){t->pointer, t->size_type}, 2,
                           (LLVMValueRef[]){callee, LLVMConstNot(size_constant(t, 1))}, 2);
  LLVMBasicBlockRef marked = new_block(t, "marked");
  LLVMBasicBlockRef end = new_block(t, "checked");
  (void)exempt(t, LLVMBuildCondBr(t->builder, has_word_at(t, code, -8, type_marker), marked, end));
  end_block(t);
  start_block(t, marked);
  LLVMValueRef agrees = has_word_at(t, code, -4, ast_type_hash(t->unit, pointer->inner));
  emit_check(t, &(Check){HANDLER_FUNCTION,
                         {{SANITIZE_FUNCTION, agrees}},
                         ast_start(call),
                         {type_fact(t, pointer->canonical)},
                         {callee}});
  start_block(t, end);
}

void check_argument(Translator *t, const Node *call, unsigned index, LLVMValueRef value) {
  const Decl *callee = call->decl;
  if (!t->function->sanitizers || !callee || call->children[index + 1]->type->kind != TYPE_POINTER)
    return;
  const unsigned number = argument_number(callee, index + 1);
  const Decl *parameter = number < callee->parameter_count ? callee->parameters[number] : NULL;
  const Attribute *promise =
      is_checked(t, SANITIZE_NONNULL_ARGUMENT) ? nonnull_promise(callee, index + 1) : NULL;
  if (!promise && !(parameter && parameter->type->is_never_null &&
                    is_checked(t, SANITIZE_NULLABILITY_ARGUMENT)))
    return;
  emit_check(
      t, &(Check){promise ? HANDLER_NONNULL_ARGUMENT : HANDLER_NULLABILITY_ARGUMENT,
                  {{promise ? SANITIZE_NONNULL_ARGUMENT : SANITIZE_NULLABILITY_ARGUMENT,
                    LLVMBuildIsNotNull(t->builder, value, "")}},
                  ast_reported_location(call, (int)index + 1),
                  {location_fact(t, promise ? promise->location : ast_nonnull_location(parameter)),
                   int_constant(t, index + 1)},
                  {NULL}});
}

/* A function that was given a null pointer in spite of `_Nonnull` is not to blame for its result.
 */
static LLVMValueRef was_misused(Translator *t) {
  const Function *function = t->function;
  LLVMValueRef is_null = LLVMConstNull(t->i1);
  for (unsigned i = 0; i < function->decl->parameter_count; i++) {
    LLVMValueRef given =
        function->decl->parameters[i]->type->is_never_null ? given_argument(t, i) : NULL;
    if (given)
      is_null = LLVMBuildOr(t->builder, is_null, LLVMBuildIsNull(t->builder, given, ""), "");
  }
  return is_null;
}

void check_result(Translator *t, const Node *statement, LLVMValueRef value) {
  const Decl *function = t->function->decl;
  const Attribute *promise =
      is_checked(t, SANITIZE_NONNULL_RESULT) ? find_attribute(function, "returns_nonnull") : NULL;
  if (!promise &&
      !(function->type->inner->is_never_null && is_checked(t, SANITIZE_NULLABILITY_RESULT)))
    return;
  LLVMValueRef holds =
      LLVMBuildIsNotNull(t->builder, value ? value : load_place(t, result_place(t)), "");
  emit_check(t, &(Check){promise ? HANDLER_NONNULL_RESULT : HANDLER_NULLABILITY_RESULT,
                         {{promise ? SANITIZE_NONNULL_RESULT : SANITIZE_NULLABILITY_RESULT,
                           promise ? holds : LLVMBuildOr(t->builder, holds, was_misused(t), "")}},
                         promise ? promise->location : ast_nonnull_location(function),
                         {NULL},
                         {location_fact(t, statement->location)}});
}

/* ASan would do this itself, but the callee is not marked if its return is to be reported. */
void prepare_for_no_return(Translator *t) {
  if (!checks_addresses(t->function->sanitizers) ||
      !has_sanitizer(t->settings->checking.enabled, SANITIZE_UNREACHABLE))
    return;
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(t->context), NULL, 0, false);
  (void)exempt(t,
               LLVMBuildCall2(t->builder, type,
                              library_function(t, "__asan_handle_no_return", type), NULL, 0, ""));
}

void check_unreachable(Translator *t, Location location) {
  if (is_checked(t, SANITIZE_UNREACHABLE))
    emit_check(t, &(Check){.handler = HANDLER_UNREACHABLE,
                           .conditions = {{SANITIZE_UNREACHABLE, LLVMConstNull(t->i1)}},
                           .location = location});
}

static void check_builtin_operand(Translator *t, Location location, BuiltinKind kind,
                                  LLVMValueRef value) {
  if (is_checked(t, SANITIZE_BUILTIN))
    emit_check(t, &(Check){HANDLER_BUILTIN,
                           {{SANITIZE_BUILTIN, LLVMBuildIsNotNull(t->builder, value, "")}},
                           location,
                           {byte_fact(t, kind)},
                           {NULL}});
}

void check_assumption(Translator *t, const Node *fact, LLVMValueRef holds) {
  check_builtin_operand(t, ast_reported_location(fact, ITSELF), BUILTIN_ASSUMPTION, holds);
}

static const Node *before_conversions(const Node *node) {
  while (node->kind == EXPR_CAST && !node->is_explicit &&
         node->children[0]->type->kind == TYPE_POINTER && node->cast != CAST_LOAD)
    node = node->children[0];
  return node;
}

/* A copy relies on the alignment of the types that its operands are written with. */
static void check_copied(Translator *t, const BuiltinCall *call, const billow_operand *operands) {
  const Sanitizers all = t->function->sanitizers;
  t->function->sanitizers &= only_sanitizer(SANITIZE_ALIGNMENT);
  for (unsigned i = 0; i < 2; i++)
    check_access(t, ast_reported_location(call->node, (int)i + 1), i ? ACCESS_LOAD : ACCESS_STORE,
                 place_at(before_conversions(call->arguments[i])->type, operands[i].value,
                          operands[i].alignment));
  t->function->sanitizers = all;
}

void check_builtin_call(Translator *t, const BuiltinCall *call, const billow_operand *operands) {
  const billow_builtin *builtin = call->definition;
  const Node *node = call->node;
  if (!t->function->sanitizers || node->kind != EXPR_CALL)
    return;
  for (unsigned i = 0; i < call->count; i++)
    check_argument(t, node, i, operands[i].value);
  const bool counts_leading = has_trait(builtin, TRAIT_COUNTS_LEADING);
  if (call->count == 1 && (counts_leading || has_trait(builtin, TRAIT_COUNTS_TRAILING)))
    check_builtin_operand(t, ast_reported_location(node, 1),
                          counts_leading ? BUILTIN_LEADING_ZEROS : BUILTIN_TRAILING_ZEROS,
                          operands[0].value);
  if (has_trait(builtin, TRAIT_NEGATES))
    (void)check_negation(t, ast_reported_location(node, 1),
                         (Operand){node->type, operands[0].value});
  if (has_trait(builtin, TRAIT_NEVER_REACHED))
    check_unreachable(t, ast_reported_location(node, ITSELF));
  if (has_trait(builtin, TRAIT_COPIES))
    check_copied(t, call, operands);
  if (has_trait(builtin, TRAIT_ASSUMES_ALIGNMENT)) {
    const Node *pointer = before_conversions(call->arguments[0]);
    check_assumed_alignment(t, ast_reported_location(pointer, ITSELF), 0,
                            (Operand){pointer->type, operands[0].value}, operands[1].value,
                            call->count > 2 ? operands[2].value : NULL);
  }
}
