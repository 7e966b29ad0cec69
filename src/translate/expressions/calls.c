/* Calls, and va_arg. */
#include "translate/checks/checks.h"
#include "translate/target/target.h"

typedef struct {
  LLVMValueRef callee;
  Decl *decl; /* NULL for a call through a pointer */
  const Signature *signature;
  const Argument *arguments;
  LLVMValueRef chain; /* the static chain, or NULL */
  const Node *node;   /* NULL if the source has no such call */
} Call;

LLVMValueRef build_intrinsic(Translator *t, const char *name, LLVMTypeRef *overloads,
                             unsigned overload_count, LLVMValueRef *arguments, unsigned count) {
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
      t->module, LLVMLookupIntrinsicID(name, strlen(name)), overloads, overload_count);
  return LLVMBuildCall2(t->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

void attach_source_location(Translator *t, LLVMValueRef call) {
  LLVMMetadataRef number = number_item(t->i64, ast_number_location(t->unit, t->location));
  set_metadata(t, call, "srcloc", metadata_list(t, &number, 1));
}

static void check_passing(Translator *t, const Decl *callee, const Passing *passing) {
  const char *feature = t->convention->feature_for_passing(passing);
  if (!feature)
    return;
  billow_error error;
  const bool caller_has =
      !billow_target_require(t->function->target, feature, callee->name, &error);
  const bool callee_has =
      !billow_target_require(target_for(t, callee->processor), feature, callee->name, NULL);
  if (caller_has != callee_has)
    error_at(t, t->location,
             "only one of '%s' and '%s' has target feature '%s', so they pass '%s' differently",
             t->function->decl->name, callee->name, feature, ast_type_name(t->unit, passing->type));
}

/* A unit that has the feature would expect the vector in a register. */
static void warn_of_wide_vector(Translator *t, const Decl *callee, Type *type) {
  if (type->kind != TYPE_VECTOR)
    return;
  const char *feature =
      t->convention->feature_for_passing(&(Passing){.kind = PASS_DIRECT, .type = type});
  if (!feature || !billow_target_require(t->function->target, feature, callee->name, NULL))
    return;
  g_autofree char *message = g_strdup_printf("passing '%s' without '%s' enabled changes the ABI",
                                             ast_type_name(t->unit, type), feature);
  ast_warning(t->unit, WARNING_CHANGED_ABI, t->location, message);
}

/* That of the widest value, which implies the others. */
static const char *passing_feature(const Translator *t, const Signature *signature) {
  const Passing *widest = NULL;
  for (unsigned i = 0; t->convention->feature_for_passing && i <= signature->count; i++) {
    const Passing *passing = i < signature->count ? &signature->arguments[i] : &signature->result;
    if (t->convention->feature_for_passing(passing) &&
        (!widest || passing->type->size > widest->type->size))
      widest = passing;
  }
  return widest ? t->convention->feature_for_passing(widest) : NULL;
}

/* The back end would fail on the inlined instructions, or the two sides would use different
 * registers; neither would say why. */
static void check_features(Translator *t, const Call *call) {
  const Decl *callee = call->decl;
  if (callee)
    observe(t, (Reach){.location = t->location,
                       .callee = callee,
                       .passing_feature = passing_feature(t, call->signature),
                       .is_portable = true});
  if (!callee || t->lowering->observe)
    return;
  const bool is_alike = callee->processor == t->function->decl->processor;
  billow_error error;
  if (find_attribute(callee, "always_inline")) {
    if (!is_alike && billow_target_require(t->function->target, callee->processor->required,
                                           callee->name, &error))
      error_at(t, t->location, "%s", error.message);
  } else if (t->convention->feature_for_passing) {
    const Signature *signature = call->signature;
    for (unsigned i = 0; i <= signature->count; i++) {
      const Passing *passing = i ? &signature->arguments[i - 1] : &signature->result;
      if (is_alike)
        warn_of_wide_vector(t, callee, passing->type);
      else
        check_passing(t, callee, passing);
    }
  }
}

static void add_call_attributes(Translator *t, const Call *call, LLVMValueRef site) {
  const Decl *callee = call->decl;
  LLVMSetInstructionCallConv(site, call->signature->llvm_convention);
  add_abi_attributes(t, site, call->signature);
  /* LLVM takes the callee's attributes for the call's, as long as the types agree. */
  if (!LLVMIsAFunction(call->callee) ||
      LLVMGlobalGetValueType(call->callee) != call->signature->llvm_type ||
      (callee && (returns_twice(callee) || callee->builtin.library_name)))
    add_promises(t, site, callee, call->signature);
  add_flag_if(t, site, call->signature->is_unchecked_target, "nocf_check");
  if (!callee)
    return;
  if (find_attribute(callee, "error") || find_attribute(callee, "warning"))
    attach_source_location(t, site);
  if (find_attribute(callee, "not_tail_called") && LLVMIsACallInst(site))
    LLVMSetTailCallKind(site, LLVMTailCallKindNoTail);
  if (t->convention->may_inline && !t->convention->may_inline(t, callee))
    add_flag_if(t, site, find_attribute(callee, "always_inline"), "noinline");
  else if (find_attribute(t->function->decl, "flatten") && !find_attribute(callee, "noinline") &&
           callee->processor == t->function->decl->processor)
    add_attribute(t, site, LLVMAttributeFunctionIndex, "alwaysinline", 0);
}

/* The chain has a register of its own, so its place among the arguments does not matter. */
static LLVMTypeRef type_with_chain(const Call *call, const LLVMValueRef *pieces, unsigned count) {
  LLVMTypeRef type = call->signature->llvm_type;
  if (LLVMIsFunctionVarArg(type))
    return type;
  g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++)
    types[i] = LLVMTypeOf(pieces[i]);
  return LLVMFunctionType(LLVMGetReturnType(type), types, count, false);
}

static bool may_unwind(const Call *call) {
  const Decl *callee = call->decl;
  return !callee || !(find_attribute(callee, "nothrow") || find_attribute(callee, "const") ||
                      find_attribute(callee, "pure"));
}

static LLVMValueRef build_site(Translator *t, const Call *call, LLVMValueRef *pieces,
                               unsigned count) {
  if (call->chain)
    pieces[count++] = call->chain;
  LLVMTypeRef type =
      call->chain ? type_with_chain(call, pieces, count) : call->signature->llvm_type;
  LLVMBasicBlockRef landing =
      t->settings->has_exceptions && may_unwind(call) ? landing_block(t) : NULL;
  LLVMBasicBlockRef next = landing ? new_block(t, "returned") : NULL;
  LLVMValueRef site =
      landing ? LLVMBuildInvoke2(t->builder, type, call->callee, pieces, count, next, landing, "")
              : LLVMBuildCall2(t->builder, type, call->callee, pieces, count, "");
  if (landing) {
    end_block(t);
    start_block(t, next);
  }
  if (call->chain)
    add_attribute(t, site, count, "nest", 0);
  return site;
}

static LLVMValueRef build_call(Translator *t, const Call *call, LLVMValueRef result_address) {
  const Signature *signature = call->signature;
  unsigned room = 2; /* for the result and the chain */
  for (unsigned i = 0; i < signature->count; i++)
    room += llvm_argument_count(&signature->arguments[i]);
  g_autofree LLVMValueRef *pieces = g_new(LLVMValueRef, room);
  const unsigned temporaries = t->function->temporaries->len;
  unsigned count = 0;
  if (is_indirect(&signature->result))
    pieces[count++] = LLVMBuildPointerCast(
        t->builder, result_address,
        LLVMPointerTypeInContext(t->context, signature->result.address_space), "");
  for (unsigned i = 0; i < signature->count; i++) {
    pack_argument(t, &signature->arguments[i], &call->arguments[i], pieces + count);
    count += llvm_argument_count(&signature->arguments[i]);
  }
  check_features(t, call);
  LLVMValueRef site = build_site(t, call, pieces, count);
  add_call_attributes(t, call, site);
  end_temporaries(t, temporaries);
  return site;
}

static LLVMValueRef finish_call(Translator *t, const Call *call, const Place *result) {
  const Passing *passing = &call->signature->result;
  if (passing->type->kind == TYPE_VOID || (passing->kind == PASS_DIRECT && !result)) {
    LLVMValueRef site = build_call(t, call, NULL);
    if (call->node && call->decl && passing->type->kind == TYPE_POINTER)
      assume_result_alignment(t, site, call->node, call->arguments);
    return passing->type->kind == TYPE_VOID ? NULL : site;
  }
  const bool is_suitable =
      result && !result->is_volatile && result->alignment >= passing->type->alignment &&
      LLVMTypeOf(result->address) == t->pointer &&
      (!is_indirect(passing) || passing->address_space == t->record->generic_space);
  const Place place = is_suitable ? *result : new_temporary(t, passing->type);
  const unsigned temporaries = t->function->temporaries->len;
  if (!is_suitable && is_indirect(passing))
    start_temporary(t, place.address);
  LLVMValueRef site = build_call(t, call, place.address);
  if (!is_indirect(passing))
    unpack_into(t, passing, &site, place);
  if (result && !is_suitable && passing->type->kind == TYPE_SCALABLE)
    (void)store_place(t, *result, load_place(t, place));
  else if (result && !is_suitable)
    copy_bytes(t, *result, place, passing->type->size);
  LLVMValueRef value = is_aggregate(passing->type) ? NULL : load_place(t, place);
  end_temporaries(t, temporaries);
  return value;
}

LLVMValueRef call_function(Translator *t, Decl *function, const Argument *arguments) {
  const Call call = {global_address(t, function),
                     function,
                     signature_of_call(t, function->type, arguments, function->parameter_count),
                     arguments,
                     NULL,
                     NULL};
  return finish_call(t, &call, NULL);
}

LLVMValueRef call_library(Translator *t, const char *name, Type *result, const Argument *arguments,
                          unsigned count) {
  Type *type = NEW(t, Type, 1);
  *type = (Type){.kind = TYPE_FUNCTION, .inner = result, .canonical = type};
  type->prototype = (Prototype){
      .parameters = NEW(t, Type *, count), .parameter_count = count, .has_prototype = true};
  for (unsigned i = 0; i < count; i++)
    type->prototype.parameters[i] = arguments[i].type;
  const Signature *signature = signature_of(t, type, false);
  const Call call = {
      library_function(t, name, signature->llvm_type), NULL, signature, arguments, NULL, NULL};
  return finish_call(t, &call, NULL);
}

/* A call without a prototype is as good as one with, if it fits a definition in the unit. LLVM
 * inlines only where the types agree. */
static bool fits_definition(const Decl *callee, const Argument *arguments, unsigned count) {
  const Prototype *defined = callee && callee->contents ? &callee->type->prototype : NULL;
  if (!defined || defined->is_variadic || defined->parameter_count != count)
    return false;
  for (unsigned i = 0; i < count; i++)
    if (arguments[i].type->canonical != defined->parameters[i]->canonical)
      return false;
  return true;
}

static Call prepare_call(Translator *t, const Node *node, LLVMValueRef callee, Type *type,
                         Argument *arguments) {
  const Decl *decl = node->decl && node->decl->has_size_parameters ? node->decl : NULL;
  unsigned count = 0;
  for (unsigned i = 1; i < node->count; i++) {
    const Decl *parameter = decl && count < decl->parameter_count ? decl->parameters[count] : NULL;
    const Argument argument = arguments[count++] = emit_argument(t, node->children[i]);
    check_argument(t, node, i - 1, argument.value);
    if (parameter && parameter->size_parameter) {
      const int64_t *request = find_attribute(parameter, "pass_object_size")->numbers;
      arguments[count++] =
          (Argument){.type = parameter->size_parameter->type,
                     .value = emit_object_size(t, node->children[i], argument.value,
                                               (unsigned)request[0], request[1])};
    }
  }
  type = decl ? decl->type : type;
  set_location(t, node->location);
  const Signature *signature =
      !type->prototype.has_prototype && fits_definition(node->decl, arguments, count)
          ? signature_of(t, node->decl->type, true)
          : signature_of_call(t, type, arguments, count);
  return (Call){callee, node->decl, signature, arguments, NULL, node};
}

LLVMValueRef emit_call_of(Translator *t, const Node *node, LLVMValueRef callee, Type *type,
                          const Place *result) {
  g_autofree Argument *arguments = g_new(Argument, (size_t)2 * node->count);
  check_callee(t, node, callee);
  const Call call = prepare_call(t, node, callee, type, arguments);
  if (never_returns(node->decl, type))
    prepare_for_no_return(t);
  LLVMValueRef value = finish_call(t, &call, result);
  if (never_returns(node->decl, type)) {
    check_unreachable(t, ast_reported_location(node, ITSELF));
    emit_unreachable(t);
  }
  return value && LLVMIsACallInst(value) ? with_float_options(value, node) : value;
}

static Type *callee_type(const Node *call) {
  return without_atomic(call->children[0]->type)->inner;
}

LLVMValueRef emit_call(Translator *t, const Node *node, const Place *result) {
  Decl *decl = node->kind == EXPR_CALL ? node->decl : NULL;
  set_location(t, node->location);
  if (decl && decl->is_inline_builtin && decl != t->function->decl)
    return emit_call_of(t, node, inline_builtin_copy(t, decl), callee_type(node), result);
  LLVMValueRef value = NULL;
  if ((node->kind == EXPR_BUILTIN || (decl && decl->builtin.name)) &&
      emit_builtin(t, node, result, &value))
    return value;
  if (decl && emit_declared_builtin(t, node, result, &value))
    return value;
  return emit_call_of(t, node, emit_value(t, node->children[0]), callee_type(node), result);
}

LLVMValueRef emit_chained_call(Translator *t, const Node *node, LLVMValueRef chain,
                               const Place *result) {
  g_autofree Argument *arguments = g_new(Argument, (size_t)2 * node->count);
  Call call = prepare_call(t, node, emit_value(t, node->children[0]), callee_type(node), arguments);
  call.chain = chain;
  return finish_call(t, &call, result);
}

void emit_tail_call(Translator *t, const Node *node) {
  while (node->kind == EXPR_CAST)
    node = node->children[0];
  g_autofree Argument *arguments = g_new(Argument, (size_t)2 * node->count);
  const Call call =
      prepare_call(t, node, emit_value(t, node->children[0]), callee_type(node), arguments);
  bool passes_copy = false;
  for (unsigned i = 0; i < call.signature->count; i++)
    passes_copy = passes_copy || is_indirect(&call.signature->arguments[i]);
  if (passes_copy || has_cleanup_calls(t)) {
    error_at(t, node->location, "billow cannot make this a tail call: %s",
             passes_copy ? "an argument is passed in memory" : "a cleanup has to run after it");
    return;
  }
  LLVMValueRef site = build_call(t, &call, t->function->result.address);
  LLVMSetTailCallKind(site, LLVMTailCallKindMustTail);
  if (LLVMGetTypeKind(LLVMTypeOf(site)) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(t->builder);
  else
    LLVMBuildRet(t->builder, site);
  end_block(t);
}

Place emit_va_list(Translator *t, const Node *list) {
  /* Where va_list is an array it has decayed. */
  return list->is_lvalue ? emit_place(t, list) : emit_pointee(t, list);
}

Place emit_va_arg(Translator *t, const Node *node) {
  evaluate_bounds(t, node->type);
  const Place list = emit_va_list(t, node->children[0]);
  if (!t->convention->next_argument) {
    error_at(t, node->location, "this target has no way to read variable arguments");
    return new_temporary(t, node->type);
  }
  Place place =
      t->convention->next_argument(t, list, without_atomic(node->type)->canonical, node->number);
  place.may_alias = true;
  return place;
}
