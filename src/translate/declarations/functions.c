/* A function's definition: its parameters, its body and its returns. */
#include "translate/checks/checks.h"
#include "translate/target/target.h"

/* An old-style definition receives its arguments promoted. */
static void receive_promoted(Translator *t, const Passing *passing, const LLVMValueRef *pieces,
                             Place variable) {
  const Place promoted = new_temporary(t, passing->type);
  unpack_into(t, passing, pieces, promoted);
  (void)store_place(t, variable, convert(t, load_place(t, promoted), passing->type, variable.type));
}

static void receive_parameter(Translator *t, unsigned number, unsigned first_piece) {
  const Function *function = t->function;
  Decl *decl = function->decl->parameters[number];
  const Passing *passing = &function->signature->arguments[number];
  g_autofree LLVMValueRef *pieces = g_new0(LLVMValueRef, llvm_argument_count(passing) + 1);
  for (unsigned i = 0; i < llvm_argument_count(passing); i++)
    pieces[i] = LLVMGetParam(function->value, first_piece + i);
  check_attributes(t, decl->attributes, decl->name, decl->location);
  if (passing->kind == PASS_DIRECT && decl->type->kind == TYPE_POINTER)
    add_parameter_promises(t, number, first_piece + 1);

  /* The caller's copy can be the variable, if it is aligned well enough. A scalar is better loaded
   * at once, since it can then stay in a register. */
  const unsigned alignment =
      passing->kind == PASS_ON_STACK ? passing->alignment : passing->type->alignment;
  DeclTranslation *translation = decl_translation(t, decl);
  if (is_indirect(passing) && passing->kind != PASS_BY_REFERENCE && alignment >= decl->alignment &&
      decl->type->canonical == passing->type &&
      (is_aggregate(decl->type) || passing->kind == PASS_ON_STACK)) {
    translation->address = as_generic(t, pieces[0]);
  } else {
    translation->address = new_slot(t, memory_type(t, decl->type), decl->alignment, decl->name);
    const Place variable = non_atomic_place(variable_place(t, decl));
    if (!is_aggregate(decl->type) && value_type(t, decl->type) != value_type(t, passing->type))
      receive_promoted(t, passing, pieces, variable);
    else
      unpack_into(t, passing, pieces, variable);
  }
  debug_local(t, decl, translation->address, number + 1);
  (void)annotate(t, "llvm.var.annotation", translation->address, decl->attributes, decl->location);
}

static void receive_parameters(Translator *t) {
  Function *function = t->function;
  const Signature *signature = function->signature;
  unsigned piece = 0;
  if (is_indirect(&signature->result)) {
    Type *type = signature->result.type;
    function->result =
        place_at(type, as_generic(t, LLVMGetParam(function->value, piece++)), type->alignment);
    add_attribute(t, function->value, piece, "noalias", 0);
  }
  if (find_attribute(function->decl, "naked"))
    return;
  if (function->decl->parameter_count != signature->count) {
    error_at(t, function->decl->location, "the parameters of '%s' do not match its prototype",
             function->decl->name);
    return;
  }
  for (unsigned i = 0; i < signature->count; i++) {
    receive_parameter(t, i, piece);
    piece += llvm_argument_count(&signature->arguments[i]);
  }
  for (unsigned i = 0; i < signature->count; i++)
    evaluate_bounds(t, function->decl->parameters[i]->written_type);
}

Place result_place(Translator *t) {
  Function *function = t->function;
  if (!function->result.address)
    function->result = new_temporary(t, function->signature->result.type);
  return function->result;
}

/* With no value, the result is in its place already. */
static void leave_function(Translator *t, LLVMValueRef value) {
  const Passing *passing = &t->function->signature->result;
  if (!is_indirect(passing) && passing->kind != PASS_NOTHING) {
    const Argument result = {passing->type, value, value ? (Place){0} : result_place(t)};
    pack_argument(t, passing, &result, &value);
    LLVMBuildRet(t->builder, value);
  } else {
    LLVMBuildRetVoid(t->builder);
  }
  end_block(t);
}

static bool is_in_result_place(Translator *t, const Node *operand) {
  while (operand->kind == EXPR_CAST && (operand->cast == CAST_LOAD || operand->cast == CAST_NONE))
    operand = operand->children[0];
  return operand->kind == EXPR_REFERENCE && operand->decl->is_result &&
         decl_translation(t, operand->decl)->address == result_place(t).address;
}

/* The optimiser is tuned for one return, and gcov counts it as the last line. Without those,
 * several are quicker to compile. */
static bool shares_return(const Translator *t) {
  return t->function->cleanups || t->settings->profiling.gcov_notes ||
         (t->settings->speed_level && !find_attribute(t->function->decl, "optnone"));
}

void emit_return(Translator *t, const Node *node) {
  Function *function = t->function;
  const Passing *passing = &function->signature->result;
  const Node *operand = node->children[0];
  const unsigned temporaries = function->temporaries->len;
  LLVMValueRef value = NULL;
  if (attribute_named(node->attributes, "musttail")) {
    emit_tail_call(t, operand);
    return;
  }
  if (operand && passing->type->kind == TYPE_VOID)
    emit_discarded(t, operand);
  else if (operand && !shares_return(t) && !is_aggregate(passing->type) && !is_indirect(passing))
    value = emit_value(t, operand);
  else if (operand && !is_in_result_place(t, operand))
    emit_initializer(t, result_place(t), operand);
  set_location(t, node->location);
  if (operand)
    check_result(t, node, value);
  end_temporaries(t, temporaries);
  function->only_return = function->has_returned || function->cleanups ? 0 : node->location;
  function->has_returned = true;
  if (shares_return(t))
    emit_jump(t, function->on_return);
  else
    leave_function(t, value);
}

static void emit_body(Translator *t, const Node *body) {
  Function *function = t->function;
  const Decl *decl = function->decl;
  Type *result = function->signature->result.type;
  function->on_return = new_jump_target(t, "return");
  define_kept_statics(t, body);
  if (body->kind == STMT_BLOCK)
    emit_block(t, body, NULL);
  if (is_reachable(t) && g_str_equal(decl->name, "main") && result->kind == TYPE_INTEGER)
    (void)store_place(t, result_place(t), LLVMConstNull(value_type(t, result)));
  if (!is_reachable(t))
    set_location(t, function->only_return);
  /* Falling off the end needs no block of its own. */
  if (!LLVMGetFirstUse(LLVMBasicBlockAsValue(function->on_return.block)))
    LLVMDeleteBasicBlock(function->on_return.block);
  else
    start_block(t, function->on_return.block);
  if (is_reachable(t)) {
    if (decl->type->prototype.is_noreturn)
      check_unreachable(t, body->end_location);
    if (find_attribute(decl, "naked") || decl->type->prototype.is_noreturn)
      LLVMBuildUnreachable(t->builder);
    else
      leave_function(t, NULL);
    end_block(t);
  }
  finish_labels(t);
}

void define_function(Translator *t, Decl *decl, LLVMValueRef value) {
  Function function = {
      .decl = decl,
      .value = value,
      .signature = signature_of(t, decl->type, true),
      .sanitizers = find_attribute(decl, "naked") || t->lowering->keep ? 0 : decl->sanitizers,
      .target = target_for(t, decl->processor),
      .alloca_builder = LLVMCreateBuilderInContext(t->context),
      .bounds = g_hash_table_new(NULL, NULL),
      .body = ast_walk(t->unit, decl->contents),
      .temporaries = g_ptr_array_new(),
      .labels = g_ptr_array_new()};
  t->function = &function;
  add_definition_attributes(t, value, decl);
  mark_function_type(t, value, decl);
  LLVMPositionBuilderAtEnd(t->builder, new_block(t, "entry"));
  function.last_slot = LLVMBuildAlloca(t->builder, t->i8, "");
  LLVMPositionBuilderBefore(function.alloca_builder, function.last_slot);

  debug_start_function(t);
  receive_parameters(t);
  emit_body(t, function.body);
  add_vector_width(t);
  if (decl->has_strict_floats)
    constrain_floats(t);
  debug_end_function(t);

  LLVMInstructionEraseFromParent(function.last_slot);
  LLVMDisposeBuilder(function.alloca_builder);
  g_hash_table_unref(function.bounds);
  /* Another version of the function may have the same body. */
  for (unsigned i = 0; i < function.labels->len; i++)
    ((Decl *)function.labels->pdata[i])->translation = NULL;
  g_ptr_array_unref(function.labels);
  g_ptr_array_unref(function.temporaries);
  g_clear_pointer(&function.destinations, g_hash_table_unref);
  t->function = NULL;
}
