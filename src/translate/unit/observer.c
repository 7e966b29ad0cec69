/* Tells the Lowering's observer what each function reaches, and lets it keep the builtins. */
#include "translate/target/target.h"

void observe(Translator *t, Reach reach) {
  reach.function = t->function->decl;
  if (t->lowering->observe)
    t->lowering->observe(t->lowering->observer, &reach);
}

void observe_builtin(Translator *t, const BuiltinCall *call, const billow_builtin *form,
                     const billow_operand *operands, bool is_portable) {
  const Node *node = call->node;
  const bool is_alias = node->kind == EXPR_CALL && node->decl->builtin.name &&
                        !g_str_equal(node->decl->name, node->decl->builtin.name);
  /* To its user, memcpy is a function. */
  if (node->kind != EXPR_CALL || !node->decl->builtin.is_library_function)
    observe(t, (Reach){.location = node->location,
                       .name = call->name,
                       .alias = is_alias ? node->decl->name : NULL,
                       .builtin = form,
                       .operands = operands,
                       .is_portable = is_portable});
}

/* A portable builtin needs no feature, and trying it shows whether it is one. */
void survey_builtin(Translator *t, const BuiltinCall *call, const billow_target *target,
                    const billow_builtin *builtin, const billow_operand *operands, unsigned count) {
  billow_error error;
  const billow_status status = billow_builtin_emit(target, builtin, t->builder, operands, count,
                                                   BILLOW_PORTABLE, NULL, &error);
  if (status == BILLOW_OK || status == BILLOW_NOT_PORTABLE || status == BILLOW_UNSUPPORTED_MODE)
    observe_builtin(t, call, billow_builtin_choose(target, builtin, operands, count, NULL),
                    operands, status == BILLOW_OK);
  else
    error_at(t, call->node->location, "%s", error.message);
}

/* See KeptCall. */
static LLVMValueRef late_value(Translator *t, const Node *argument) {
  const Node *choice = argument;
  while (choice->kind == EXPR_CAST)
    choice = choice->children[0];
  if (choice->kind != EXPR_CONDITIONAL || choice->children[0]->kind != EXPR_CALL ||
      g_strcmp0(choice->children[0]->decl->builtin.name, "__builtin_constant_p") != 0)
    return NULL;
  const Node *value = choice->children[1];
  return convert(t, emit_value(t, value), value->type, argument->type);
}

LLVMValueRef keep_builtin(Translator *t, const BuiltinCall *call, const billow_operand *operands) {
  g_autofree LLVMValueRef *late_values = g_new0(LLVMValueRef, call->count + 1);
  for (unsigned i = 0; i < call->count; i++)
    late_values[i] = late_value(t, call->arguments[i]);
  return t->lowering->keep(t->lowering->observer,
                           &(KeptCall){t->builder, t->function->target, call->definition, operands,
                                       call->count, late_values});
}

static void pass_as_it_is(Translator *t, Passing *passing) {
  if (is_composite(passing->type))
    pass_coerced(passing, members_type(t, passing->type));
  else
    pass_directly(passing, 0);
  passing->is_split = false;
}

static void classify(Translator *t, Signature *signature) {
  pass_as_it_is(t, &signature->result);
  for (unsigned i = 0; i < signature->count; i++)
    pass_as_it_is(t, &signature->arguments[i]);
}

const CallingConvention keeping_convention = {.classify = classify};
