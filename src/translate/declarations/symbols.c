/* Functions and static variables as symbols: declaring them on first use, and defining them. */
#include "translate/target/target.h"

DeclTranslation *decl_translation(Translator *t, Decl *decl) {
  if (!decl->translation) {
    decl->translation = NEW(t, DeclTranslation, 1);
    ignore_needless_target(t, decl);
  }
  return decl->translation;
}

/* Declarations with one assembler name share a symbol, and libbillow declares some by itself. */
static LLVMValueRef *symbol_named(Translator *t, const char *name) {
  LLVMValueRef *symbol = g_hash_table_lookup(t->symbols, name);
  if (!symbol) {
    symbol = NEW(t, LLVMValueRef, 1);
    g_hash_table_insert(t->symbols, obstack_copy0(&t->memory, name, strlen(name)), symbol);
  }
  if (!*symbol)
    *symbol = LLVMGetNamedFunction(t->module, name);
  if (!*symbol)
    *symbol = LLVMGetNamedGlobal(t->module, name);
  return symbol;
}

static const char *symbol_name(const Decl *decl) {
  const Attribute *target = find_attribute(decl, "weakref") ? find_attribute(decl, "alias") : NULL;
  return target ? target->text : decl->symbol;
}

static bool has_private_name(const Decl *decl) {
  return decl->is_static_local && decl->symbol == decl->name;
}

static LLVMValueRef *symbol_of(Translator *t, Decl *decl) {
  DeclTranslation *translation = decl_translation(t, decl);
  if (!translation->symbol)
    translation->symbol =
        has_private_name(decl) ? NEW(t, LLVMValueRef, 1) : symbol_named(t, symbol_name(decl));
  return translation->symbol;
}

void replace_symbol(Translator *t, Decl *decl, LLVMValueRef value) {
  LLVMValueRef *symbol = symbol_of(t, decl);
  if (*symbol) {
    LLVMReplaceAllUsesWith(*symbol, LLVMConstPointerCast(value, LLVMTypeOf(*symbol)));
    (LLVMIsAFunction(*symbol) ? LLVMDeleteFunction : LLVMDeleteGlobal)(*symbol);
  }
  *symbol = value;
  g_autofree char *local_name = has_private_name(decl) && t->function
                                    ? g_strconcat(t->function->decl->name, ".", decl->name, NULL)
                                    : NULL;
  const char *name = local_name ? local_name : symbol_name(decl);
  LLVMSetValueName2(value, name, strlen(name));
}

static void set_thread_mode(const Translator *t, LLVMValueRef variable, const Decl *decl) {
  static const struct {
    const char *name;
    LLVMThreadLocalMode mode;
  } models[] = {[TLS_GENERAL] = {"global-dynamic", LLVMGeneralDynamicTLSModel},
                [TLS_LOCAL_DYNAMIC] = {"local-dynamic", LLVMLocalDynamicTLSModel},
                [TLS_INITIAL_EXEC] = {"initial-exec", LLVMInitialExecTLSModel},
                [TLS_LOCAL_EXEC] = {"local-exec", LLVMLocalExecTLSModel}};
  const Attribute *own = decl->is_thread_local ? find_attribute(decl, "tls_model") : NULL;
  for (ThreadModel i = 0; decl->is_thread_local && i < G_N_ELEMENTS(models); i++)
    if (own ? g_str_equal(own->text, models[i].name) : i == t->settings->thread_model)
      LLVMSetThreadLocalMode(variable, models[i].mode);
}

static bool never_changes(const Decl *decl) {
  return decl->is_read_only && !decl->type->is_volatile;
}

static unsigned static_space(Translator *t, Type *type, Storage storage) {
  return t->dialect->static_space ? t->dialect->static_space(t, type, storage) : 0;
}

static unsigned address_space_of(Translator *t, const Decl *decl) {
  if (decl->type->has_address_space)
    return decl->type->address_space;
  return static_space(t, decl->type, never_changes(decl) ? STORAGE_CONSTANT : STORAGE_VARIABLE);
}

static LLVMValueRef new_variable(Translator *t, const Decl *decl, LLVMTypeRef type) {
  LLVMValueRef variable =
      LLVMAddGlobalInAddressSpace(t->module, type, "", address_space_of(t, decl));
  LLVMSetAlignment(variable, decl->alignment);
  LLVMSetGlobalConstant(variable, decl->is_read_only);
  set_thread_mode(t, variable, decl);
  return variable;
}

LLVMValueRef new_function(Translator *t, const Decl *decl) {
  const Signature *signature = signature_of(t, decl->type, decl->contents != NULL);
  LLVMValueRef function = LLVMAddFunction(t->module, "", signature->llvm_type);
  LLVMSetFunctionCallConv(function, signature->llvm_convention);
  add_abi_attributes(t, function, signature);
  add_promises(t, function, decl, signature);
  if (decl->version && t->dialect->versions->describe)
    t->dialect->versions->describe(t, function, decl->version);
  if (t->settings->no_plt && !decl->is_defined)
    add_attribute(t, function, LLVMAttributeFunctionIndex, "nonlazybind", 0);
  return function;
}

LLVMValueRef declare_global(Translator *t, Decl *decl) {
  decl = dispatcher_of(t, decl);
  LLVMValueRef *symbol = symbol_of(t, decl);
  if (!*symbol)
    symbol = has_private_name(decl) ? symbol : symbol_named(t, symbol_name(decl));
  if (!*symbol) {
    replace_symbol(t, decl,
                   decl->kind == DECL_FUNCTION ? new_function(t, decl)
                                               : new_variable(t, decl, memory_type(t, decl->type)));
    mark_declared(t, decl, *symbol);
  } else if (LLVMGetLinkage(*symbol) == LLVMExternalWeakLinkage && !decl->is_weak) {
    LLVMSetLinkage(*symbol, LLVMExternalLinkage); /* a weakref's target is also used directly */
  }
  return *symbol;
}

void require_definition(Translator *t, Decl *decl) {
  DeclTranslation *translation = decl_translation(t, decl);
  if (translation->is_queued)
    return;
  translation->is_queued = true;
  translation->first_user = t->current;
  translation->first_use = t->current ? t->location : 0;
  check_attributes(t, decl->attributes, decl->name, decl->location);
  if (find_attribute(decl, "annotate") && (decl->is_defined || decl->kind == DECL_FUNCTION) &&
      !decl->is_inline_builtin)
    g_ptr_array_add(t->annotated, decl);
  /* Its initializer may take the address of a label. */
  if (decl->is_static_local)
    define_global(t, decl);
  else if (!decl->register_name)
    g_queue_push_tail(&t->pending, decl);
}

LLVMValueRef global_address(Translator *t, Decl *decl) {
  decl = dispatcher_of(t, decl);
  /* The address of a builtin's inline copy is that of the library's function. */
  if (!decl->is_inline_builtin)
    require_definition(t, decl);
  return LLVMConstPointerCast(declare_global(t, decl),
                              LLVMPointerTypeInContext(t->context, decl->type->address_space));
}

LLVMValueRef inline_builtin_copy(Translator *t, Decl *decl) {
  DeclTranslation *translation = decl_translation(t, decl);
  if (!translation->address) {
    g_autofree char *name = g_strconcat(decl->symbol, ".inline", NULL);
    translation->address = new_function(t, decl);
    LLVMSetValueName2(translation->address, name, strlen(name));
    require_definition(t, decl);
  }
  return translation->address;
}

LLVMValueRef library_function(Translator *t, const char *name, LLVMTypeRef type) {
  LLVMValueRef *symbol = symbol_named(t, name);
  if (!*symbol)
    *symbol = LLVMAddFunction(t->module, name, type);
  return *symbol;
}

LLVMValueRef anonymous_global(Translator *t, Type *type, LLVMValueRef contents, unsigned alignment,
                              bool is_constant) {
  LLVMValueRef global = is_constant ? g_hash_table_lookup(t->literals, contents) : NULL;
  if (!global || LLVMGetInitializer(global) != contents) {
    global = LLVMAddGlobalInAddressSpace(
        t->module, LLVMTypeOf(contents), is_constant ? ".const" : ".literal",
        static_space(t, type, is_constant ? STORAGE_LITERAL : STORAGE_VARIABLE));
    LLVMSetInitializer(global, contents);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(global, is_constant);
    LLVMSetUnnamedAddress(global, is_constant ? LLVMGlobalUnnamedAddr : LLVMNoUnnamedAddr);
    if (is_constant)
      g_hash_table_insert(t->literals, contents, global);
  }
  LLVMSetAlignment(global, MAX(alignment, LLVMGetAlignment(global)));
  return LLVMConstPointerCast(global, t->pointer);
}

static LLVMValueRef initial_contents(Translator *t, const Decl *decl) {
  LLVMTypeRef type = memory_type(t, decl->type);
  if (find_attribute(decl, "loader_uninitialized"))
    return LLVMGetUndef(type);
  const Node *initializer = ast_walk(t->unit, decl->contents);
  LLVMValueRef contents = fold_initializer(t, decl->type, initializer, true);
  if (contents)
    return contents;
  error_at(t, decl->location, "billow cannot make a constant of the initializer of '%s'",
           decl->name);
  return LLVMConstNull(type);
}

/* The contents come first, because their LLVM type is seldom the declared one. */
static void define_variable(Translator *t, Decl *decl) {
  LLVMValueRef contents = initial_contents(t, decl);
  LLVMValueRef variable = new_variable(t, decl, LLVMTypeOf(contents));
  LLVMSetInitializer(variable, contents);
  replace_symbol(t, decl, variable);
  mark_defined(t, decl, variable);
  if (LLVMGetLinkage(variable) == LLVMCommonLinkage)
    LLVMSetGlobalConstant(variable, false);
  instrument_variable(t, variable, decl);
  debug_global(t, decl, variable);
}

static bool refers_to_itself(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
    if (LLVMIsAInstruction(LLVMGetUser(use)) &&
        LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use))) == function)
      return true;
  return false;
}

static void define_named_function(Translator *t, Decl *decl) {
  if (decl->is_inline_builtin) {
    LLVMSetLinkage(inline_builtin_copy(t, decl), LLVMInternalLinkage);
    define_function(t, decl, inline_builtin_copy(t, decl));
    return;
  }
  /* An inline-only body is there to be inlined. */
  const bool is_optional = decl->linkage == LINKAGE_INLINE_ONLY;
  /* An imported one may refer to what its library keeps to itself. */
  if (is_optional && (!t->settings->speed_level || find_attribute(decl, "dllimport")) &&
      !find_attribute(decl, "always_inline"))
    return;
  LLVMValueRef function = new_function(t, decl);
  replace_symbol(t, decl, function);
  mark_defined(t, decl, function);
  define_function(t, decl, function);
  /* A header's inline wrapper may call the real function under the same symbol. */
  if (is_optional && refers_to_itself(function))
    replace_symbol(t, decl, new_function(t, decl));
}

static Decl *find_alias_target(Translator *t, const Attribute *attribute) {
  Decl *target = ast_find_global(t->unit, attribute->text);
  for (unsigned steps = 0; target && steps < 100; steps++) {
    const Attribute *next = find_attribute(target, "alias");
    if (!next)
      return target->is_defined && target->linkage != LINKAGE_INLINE_ONLY ? target : NULL;
    target = ast_find_global(t->unit, next->text);
  }
  return NULL;
}

static void define_alias(Translator *t, Decl *decl, const Attribute *attribute, bool is_ifunc) {
  Decl *target = find_alias_target(t, attribute);
  if (!target || (is_ifunc && target->kind != DECL_FUNCTION)) {
    error_at(t, attribute->location, "%s must point to a defined %s", attribute->name,
             is_ifunc ? "function" : "variable or function");
    return;
  }
  (void)global_address(t, target);
  LLVMValueRef aliasee = declare_global(t, target);
  const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(aliasee));
  LLVMTypeRef type = decl->kind == DECL_FUNCTION ? signature_of(t, decl->type, false)->llvm_type
                                                 : memory_type(t, decl->type);
  LLVMValueRef alias = is_ifunc ? LLVMAddGlobalIFunc(t->module, "", 0, type, space, aliasee)
                                : LLVMAddAlias2(t->module, type, space, aliasee, "");
  replace_symbol(t, decl, alias);
  mark_defined(t, decl, alias);
  if (!is_ifunc)
    set_thread_mode(t, alias, decl);
}

/* `#pragma weak a = b` may come twice. */
static bool repeats_alias(Translator *t, const Decl *decl, LLVMValueRef existing) {
  const Attribute *alias = find_attribute(decl, "alias");
  Decl *target = alias && LLVMIsAGlobalAlias(existing) ? find_alias_target(t, alias) : NULL;
  return target && LLVMAliasGetAliasee(existing) == *symbol_of(t, target);
}

void define_global(Translator *t, Decl *decl) {
  const Attribute *alias = find_attribute(decl, "alias");
  const Attribute *ifunc = find_attribute(decl, "ifunc");
  if (decl_translation(t, decl)->is_dispatcher) {
    define_dispatcher(t, decl);
    return;
  }
  if (find_attribute(decl, "weakref") || !decl->is_defined) {
    /* It may be another name for something that this unit does define. */
    Decl *target =
        symbol_name(decl) == decl->name ? NULL : ast_find_global(t->unit, symbol_name(decl));
    if (target && target->is_defined && !target->is_inline_builtin && !target->has_versions)
      require_definition(t, target);
    return;
  }
  LLVMValueRef existing = *symbol_of(t, decl);
  if (existing && !LLVMIsDeclaration(existing) &&
      LLVMGetLinkage(existing) != LLVMAvailableExternallyLinkage) {
    if (decl->linkage != LINKAGE_INLINE_ONLY && decl->linkage != LINKAGE_TENTATIVE &&
        !repeats_alias(t, decl, existing))
      error_at(t, decl->location, "the symbol '%s' is already defined", decl->symbol);
  } else if (alias || ifunc) {
    define_alias(t, decl, alias ? alias : ifunc, !alias);
  } else if (decl->kind == DECL_VARIABLE) {
    define_variable(t, decl);
  } else if (decl->contents) {
    define_named_function(t, decl);
  }
}
