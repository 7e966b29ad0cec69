/* Functions with several versions, and the code that chooses one for the processor at hand. */
#include "translate/llvm/gaps.h"
#include "translate/target/target.h"

static const char *with_suffix(const char *symbol, const char *suffix) {
  g_autofree char *name = g_strconcat(symbol, suffix, NULL);
  return g_intern_string(name);
}

static bool is_default(const Decl *decl) {
  return !*decl->version->cpu && !*decl->version->features;
}

static const VersionRules *rules_for(Translator *t, const Decl *decl) {
  const VersionRules *rules = t->dialect->versions;
  if (!rules)
    error_at(t, decl->location, "billow does not support versions of a function on this target");
  return rules;
}

static Decl *named_version(Translator *t, Decl *version) {
  if (!version->translation) {
    g_autofree char *suffix = t->dialect->versions->suffix(version->version);
    version->symbol = with_suffix(version->symbol, suffix);
    (void)decl_translation(t, version);
  }
  return version;
}

static const Decl *default_version(Translator *t, const Decl *decl) {
  Decl *const *version = ast_versions(t->unit, decl);
  while (version[1] && !is_default(*version))
    version++;
  return *version;
}

Decl *dispatcher_of(Translator *t, Decl *decl) {
  if (!decl->has_versions || !rules_for(t, decl))
    return decl;
  const Decl *model = default_version(t, decl);
  DeclTranslation *shared = decl_translation(t, ast_declaration(t->unit, model->handle));
  if (shared->dispatcher)
    return shared->dispatcher;
  Decl *dispatcher = shared->dispatcher = NEW(t, Decl, 1);
  *dispatcher =
      (Decl){.kind = DECL_FUNCTION,
             .linkage = model->linkage == LINKAGE_INTERNAL ? LINKAGE_INTERNAL : LINKAGE_MERGEABLE,
             .visibility = model->visibility,
             .location = model->location,
             .name = decl->name,
             .symbol = decl->symbol,
             .type = model->type,
             .handle = model->handle,
             .has_static_storage = true,
             .processor = &t->settings->processor};
  /* With `target`, the default version has the function's own name. */
  if (model->version->kind == VERSIONED_BY_TARGET)
    dispatcher->symbol =
        with_suffix(decl->symbol, t->settings->has_indirect_functions ? ".ifunc" : ".resolver");
  dispatcher->is_defined =
      !t->dialect->versions->chooses_beside_default || (is_default(model) && model->contents);
  decl_translation(t, dispatcher)->is_dispatcher = dispatcher->is_defined;
  return dispatcher;
}

void require_versions(Translator *t, Decl *decl) {
  if (!rules_for(t, decl))
    return;
  for (Decl *const *version = ast_versions(t->unit, decl); *version; version++)
    if ((*version)->handle == decl->handle) {
      require_definition(t, named_version(t, *version));
      if (is_default(*version) && (*version)->version->kind != VERSIONED_BY_TARGET)
        require_definition(t, dispatcher_of(t, decl));
    }
}

/* Where the loader cannot choose, the dispatcher does so at each call. */
static void hand_over(Translator *t, LLVMValueRef resolver, LLVMValueRef version,
                      const Signature *signature) {
  if (t->settings->has_indirect_functions) {
    LLVMBuildRet(t->builder, version);
    return;
  }
  const unsigned count = LLVMCountParams(resolver);
  g_autofree LLVMValueRef *arguments = g_new(LLVMValueRef, count + 1);
  LLVMGetParams(resolver, arguments);
  LLVMValueRef call =
      LLVMBuildCall2(t->builder, signature->llvm_type, version, arguments, count, "");
  LLVMSetInstructionCallConv(call, signature->llvm_convention);
  add_abi_attributes(t, call, signature);
  LLVMSetTailCallKind(call, LLVMTailCallKindMustTail);
  LLVMBuildRet(t->builder, LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind ? NULL : call);
}

static void emit_choice(Translator *t, LLVMValueRef resolver, const Decl *dispatcher,
                        Decl *const *versions) {
  const VersionRules *rules = t->dialect->versions;
  const Signature *signature = signature_of(t, dispatcher->type, true);
  LLVMTypeRef setup = LLVMFunctionType(LLVMVoidTypeInContext(t->context), NULL, 0, false);
  LLVMValueRef routine = library_function(t, rules->setup_routine, setup);
  /* The loader calls the resolver before it has filled in the table of other libraries' functions.
   */
  set_binds_locally(routine);
  LLVMPositionBuilderAtEnd(t->builder,
                           LLVMAppendBasicBlockInContext(t->context, resolver, "entry"));
  LLVMBuildCall2(t->builder, setup, routine, NULL, 0, "");
  for (; *versions && !is_default(*versions); versions++) {
    LLVMBasicBlockRef chosen = LLVMAppendBasicBlockInContext(t->context, resolver, "chosen");
    LLVMBasicBlockRef next = LLVMAppendBasicBlockInContext(t->context, resolver, "next");
    LLVMBuildCondBr(t->builder, rules->is_usable(t, (*versions)->version), chosen, next);
    LLVMPositionBuilderAtEnd(t->builder, chosen);
    hand_over(t, resolver, global_address(t, named_version(t, *versions)), signature);
    LLVMPositionBuilderAtEnd(t->builder, next);
  }
  if (*versions) {
    hand_over(t, resolver, global_address(t, named_version(t, *versions)), signature);
  } else {
    (void)build_intrinsic(t, "llvm.trap", NULL, 0, NULL, 0);
    LLVMBuildUnreachable(t->builder);
  }
  end_block(t);
}

LLVMValueRef query_processor(Translator *t, const char *builtin, const char *text) {
  LLVMValueRef contents = LLVMConstStringInContext2(t->context, text, strlen(text), false);
  LLVMValueRef string = LLVMAddGlobal(t->module, LLVMTypeOf(contents), "");
  LLVMSetInitializer(string, contents);
  LLVMSetGlobalConstant(string, true);
  LLVMSetLinkage(string, LLVMPrivateLinkage);
  LLVMValueRef answer = call_builtin(t, target_for(t, &t->settings->processor), builtin,
                                     &(billow_operand){.value = string}, 1);
  if (!LLVMGetFirstUse(string))
    LLVMDeleteGlobal(string);
  return answer ? answer : LLVMGetPoison(t->i1);
}

void define_dispatcher(Translator *t, Decl *dispatcher) {
  const Decl *function = ast_declaration(t->unit, dispatcher->handle);
  const bool is_indirect_function = t->settings->has_indirect_functions;
  LLVMValueRef resolver =
      is_indirect_function ? LLVMAddFunction(t->module, with_suffix(function->symbol, ".resolver"),
                                             LLVMFunctionType(t->pointer, NULL, 0, false))
                           : new_function(t, dispatcher);
  LLVMValueRef symbol =
      is_indirect_function
          ? LLVMAddGlobalIFunc(t->module, "", 0, signature_of(t, dispatcher->type, true)->llvm_type,
                               0, resolver)
          : resolver;
  replace_symbol(t, dispatcher, symbol);
  mark_defined(t, dispatcher, symbol);
  if (is_indirect_function)
    mark_defined(t, dispatcher, resolver);
  add_flag_if(t, resolver, true, "disable_sanitizer_instrumentation");
  protect_branches(t, resolver, dispatcher->processor);
  emit_choice(t, resolver, dispatcher, ast_versions(t->unit, function));
  const char *alias = t->dialect->versions->alias_of_clones;
  if (alias && is_indirect_function &&
      default_version(t, function)->version->kind == VERSIONED_BY_CLONES)
    mark_defined(t, dispatcher,
                 LLVMAddAlias2(t->module, LLVMGlobalGetValueType(symbol), 0, symbol,
                               with_suffix(function->symbol, alias)));
}
