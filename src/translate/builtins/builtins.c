/* Hands calls of builtins to libbillow, through the API that any other compiler would use. */
#include "translate/builtins/builtins.h"
#include "lower/traits.h"
#include "lower/tuning/tuning.h"
#include "translate/checks/checks.h"
#include "translate/target/target.h"

/* Atomic builtins treat what is neither a number nor a pointer as one integer. It leaves out
 * the padding of _Atomic, which the other operands lack. */
static bool travels_as_integer(Type *type, bool is_atomic) {
  type = without_atomic(type);
  return type->size && (is_aggregate(type) ||
                        (is_atomic && (type->kind == TYPE_COMPLEX || type->kind == TYPE_VECTOR)));
}

static bool is_atomic_call(const BuiltinCall *call) {
  return has_trait(call->definition, TRAIT_ATOMIC);
}

static unsigned sign_flag(Type *type) {
  return scalar_of(type)->is_signed || scalar_of(type)->kind == TYPE_FLOAT ? 0 : BILLOW_UNSIGNED;
}

/* A builtin's parameter may point to volatile only so that it takes either kind of pointer. */
static bool points_to_volatile(const Node *argument) {
  if (!argument->type->inner->is_volatile)
    return false;
  const bool is_converted = argument->kind == EXPR_CAST && !argument->is_explicit &&
                            (argument->cast == CAST_NONE || argument->cast == CAST_BITS);
  return !is_converted || points_to_volatile(argument->children[0]);
}

/* A builtin with no prototype may leave an array undecayed. */
static billow_operand pointer_operand(Translator *t, const Node *argument, bool is_atomic) {
  const Place place =
      (argument->type->kind == TYPE_POINTER ? emit_pointee : emit_place)(t, argument);
  Type *type = argument->type->inner;
  billow_operand operand = {.value = place.address,
                            .alignment = place.alignment,
                            .flags = sign_flag(type) |
                                     (points_to_volatile(argument) ? BILLOW_VOLATILE : 0)};
  if (!type->is_complete || type->is_variably_modified)
    return operand;
  if (travels_as_integer(type, is_atomic))
    operand.pointee =
        is_atomic ? integer_type(t, 8 * without_atomic(type)->size) : memory_type(t, type);
  else
    operand.pointee =
        is_atomic && without_atomic(type)->kind == TYPE_BOOL ? t->i8 : value_type(t, type);
  return operand;
}

static LLVMValueRef emit_as_integer(Translator *t, const Node *argument, Type *object) {
  const Place temporary = atomic_temporary(t, object);
  emit_initializer(t, temporary, argument);
  return load_as(t, temporary, integer_type(t, 8 * object->size));
}

/* The definitions know a struct by its members, and not by its name. */
static LLVMTypeRef literal_type(Translator *t, Type *type) {
  LLVMTypeRef named = memory_type(t, type);
  if (LLVMGetTypeKind(named) != LLVMStructTypeKind)
    return named;
  const unsigned count = LLVMCountStructElementTypes(named);
  g_autofree LLVMTypeRef *members = g_new(LLVMTypeRef, count);
  LLVMGetStructElementTypes(named, members);
  return LLVMStructTypeInContext(t->context, members, count, LLVMIsPackedStruct(named));
}

static billow_operand emit_operand(Translator *t, const BuiltinCall *call, unsigned index) {
  const Node *argument = call->arguments[index];
  Type *type = argument->type;
  const bool is_atomic = is_atomic_call(call);
  if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY || type->kind == TYPE_VLA)
    return pointer_operand(t, argument, is_atomic);
  billow_operand operand = {.flags = sign_flag(type)};
  if (is_atomic && travels_as_integer(type, true)) {
    operand.value = emit_as_integer(t, argument, without_atomic(call->arguments[0]->type->inner));
  } else if (is_aggregate(type)) {
    operand.value = load_as(t, emit_place(t, argument), literal_type(t, type));
  } else {
    operand.value = type->kind == TYPE_INTEGER ? fold_value(t, argument, false) : NULL;
    operand.value = operand.value ? operand.value : emit_value(t, argument);
    /* The flag that makes an exchange weak is a bool too, but comes later. */
    if (is_atomic && type->kind == TYPE_BOOL && index <= 2)
      operand.value = to_memory(t, type, operand.value);
  }
  return operand;
}

/* For an atomic builtin, Clang evaluates the object, the order and the scope before the rest. */
static void emit_operands(Translator *t, const BuiltinCall *call, billow_operand *operands) {
  const unsigned order = is_atomic_call(call) ? order_parameter(call->definition) : 0;
  if (order) {
    operands[0] = emit_operand(t, call, 0);
    operands[order] = emit_operand(t, call, order);
    if (has_trait(call->definition, TRAIT_SCOPED))
      operands[call->count - 1] = emit_operand(t, call, call->count - 1);
  }
  for (unsigned i = 0; i < call->count; i++)
    if (!operands[i].value)
      operands[i] = emit_operand(t, call, i);
}

static void scale_addend(Translator *t, const BuiltinCall *call, billow_operand *operands) {
  Type *value = without_atomic(call->arguments[0]->type->inner);
  if (value->kind == TYPE_POINTER)
    operands[1].value = LLVMBuildMul(t->builder, operands[1].value,
                                     LLVMBuildZExtOrBitCast(t->builder, size_of(t, value->inner),
                                                            LLVMTypeOf(operands[1].value), ""),
                                     "");
}

bool is_typed_by_operand(Translator *t, const Node *node) {
  return node->kind == EXPR_CALL && node->decl && node->decl->builtin.name && t->function &&
         has_trait(billow_builtin_find(t->function->target, node->decl->builtin.name),
                   TRAIT_TYPED_BY_OPERAND) &&
         value_type(t, node->children[1]->type) != t->i32;
}

/* A conversion gives the call its true type. Without one, the result has to fit in Clang's. */
static LLVMValueRef receive_operand_type(Translator *t, const BuiltinCall *call,
                                         LLVMValueRef value) {
  Type *given = call->arguments[0]->type;
  Type *wanted = call->node->type;
  if (given == wanted || (given->kind != TYPE_FLOAT && given->size <= wanted->size))
    return convert(t, value, given, wanted);
  error_at(t, call->node->location, "'%s' gives '%s' here, but is declared to give '%s'; cast it",
           call->name, ast_type_name(t->unit, given), ast_type_name(t->unit, wanted));
  return error_value(t, wanted);
}

static LLVMValueRef receive_result(Translator *t, const BuiltinCall *call, LLVMValueRef value) {
  if (has_trait(call->definition, TRAIT_TYPED_BY_OPERAND) && is_typed_by_operand(t, call->node))
    return receive_operand_type(t, call, value);
  Type *type = without_atomic(call->node->type);
  LLVMTypeRef given = LLVMTypeOf(value);
  LLVMTypeRef wanted = value_type(t, type);
  if (given == wanted && !is_aggregate(type))
    return value;
  if (travels_as_integer(type, is_atomic_call(call))) {
    const Place temporary = place_at(type, new_slot(t, given, 16, "result"), 16);
    (void)store_as(t, temporary, value);
    if (call->result)
      copy_bytes(t, *call->result, temporary,
                 MIN(type->size, LLVMStoreSizeOfType(t->layout, given)));
    return is_aggregate(type) ? NULL : load_place(t, temporary);
  }
  if (LLVMGetTypeKind(given) == LLVMIntegerTypeKind &&
      LLVMGetTypeKind(wanted) == LLVMIntegerTypeKind)
    return LLVMBuildIntCast2(t->builder, value, wanted, type->is_signed && given != t->i1, "");
  if (LLVMGetTypeKind(given) == LLVMPointerTypeKind && type->kind == TYPE_POINTER)
    return LLVMBuildPointerCast(t->builder, value, wanted, "");
  if ((type->kind == TYPE_VECTOR || LLVMGetTypeKind(given) == LLVMBFloatTypeKind) &&
      LLVMSizeOfTypeInBits(t->layout, given) == LLVMSizeOfTypeInBits(t->layout, wanted))
    return LLVMBuildBitCast(t->builder, value, wanted, "");
  error_at(t, call->node->location, "billow's '%s' does not give the type '%s'", call->name,
           ast_type_name(t->unit, type));
  return error_value(t, type);
}

/* What the command line and the statement change in one instruction of a builtin. */
static void adjust(Translator *t, const Node *node, LLVMValueRef instruction, bool is_exact) {
  if (!is_exact)
    (void)with_float_options(instruction, node);
  if (t->settings->pointer_overflow_wraps && LLVMIsAGetElementPtrInst(instruction))
    LLVMGEPSetNoWrapFlags(instruction, 0);
  if (t->settings->register_parameters && LLVMIsACallInst(instruction) &&
      LLVMIsAFunction(LLVMGetCalledValue(instruction)) && !LLVMIsAIntrinsicInst(instruction) &&
      LLVMGetNumArgOperands(instruction))
    error_at(t, node->location, "billow does not support this builtin with -mregparm");
  /* Its second operand makes poison of the least integer. */
  if ((t->settings->signed_overflow_wraps || is_checked(t, SANITIZE_SIGNED_OVERFLOW)) &&
      LLVMIsAIntrinsicInst(instruction) &&
      LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)) == LLVMLookupIntrinsicID("llvm.abs", 8))
    LLVMSetOperand(instruction, 1, LLVMConstNull(t->i1));
}

/* With a run-time choice, they are in the blocks between `first` and the builder's. */
static void adjust_all(Translator *t, const Node *node, LLVMBasicBlockRef first,
                       LLVMValueRef last_before, bool is_exact) {
  LLVMBasicBlockRef end = LLVMGetNextBasicBlock(LLVMGetInsertBlock(t->builder));
  for (LLVMBasicBlockRef block = first; block && block != end; block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef instruction = LLVMGetLastInstruction(block);
         instruction && instruction != last_before;
         instruction = LLVMGetPreviousInstruction(instruction))
      adjust(t, node, instruction, is_exact);
}

/* The library that such an operation calls may take a lock. */
static void warn_of_slow_atomic(Translator *t, const BuiltinCall *call,
                                const billow_operand *object) {
  const uint64_t size = call->arguments[0]->type->inner->size;
  const unsigned widest = t->settings->widest_inline_atomic;
  const char *const causes[] = {size && object->alignment % size ? "misaligned" : NULL,
                                size > widest ? "large" : NULL};
  for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
    if (!causes[i])
      continue;
    g_autofree char *message = g_strdup_printf(
        "%s atomic operation may incur significant performance penalty; it has %" G_GUINT64_FORMAT
        " bytes, aligned to %u, and at most %u are lock-free",
        causes[i], size, object->alignment, widest);
    ast_warning(t->unit, WARNING_ATOMIC_ALIGNMENT, call->node->location, message);
  }
}

static LLVMValueRef lower(Translator *t, const BuiltinCall *call, const billow_target *target) {
  const billow_builtin *builtin = call->definition;
  const Node *node = call->node;
  g_autofree billow_operand *operands = g_new0(billow_operand, call->count + 1);
  emit_operands(t, call, operands);
  unsigned count = call->count;
  if (has_trait(builtin, TRAIT_TYPED_BY_RESULT))
    operands[count++] = (billow_operand){.value = LLVMGetPoison(value_type(t, node->type)),
                                         .flags = sign_flag(node->type)};
  if (has_trait(builtin, TRAIT_COUNTS_ELEMENTS))
    scale_addend(t, call, operands);
  if (has_trait(builtin, TRAIT_MAY_LOCK))
    warn_of_slow_atomic(t, call, &operands[0]);
  if (target != t->function->target)
    restore_bfloats(t, target, builtin, operands, call->count);
  set_location(t, node->location);
  if (t->lowering->keep) {
    LLVMValueRef kept = keep_builtin(t, call, operands);
    return node->type->kind == TYPE_VOID ? NULL
           : kept                        ? receive_result(t, call, kept)
                                         : error_value(t, node->type);
  }
  if (t->lowering->observe) {
    survey_builtin(t, call, target, builtin, operands, count);
    return error_value(t, node->type);
  }

  check_builtin_call(t, call, operands);
  LLVMBasicBlockRef first = LLVMGetInsertBlock(t->builder);
  LLVMValueRef last_before = LLVMGetLastInstruction(first);
  LLVMValueRef value = NULL;
  billow_error error;
  const bool is_portable = t->lowering->is_portable || target != t->function->target;
  if (is_atomic_call(call))
    target = target_for_atomics(t, node->atomic_options);
  const unsigned flags = t->lowering->is_portable ? BILLOW_PORTABLE : is_portable ? EMIT_TUNED : 0;
  if (billow_builtin_emit(target, builtin, t->builder, operands, count, flags, &value, &error) !=
      BILLOW_OK) {
    const Location operand =
        (unsigned)error.operand < call->count ? call->arguments[error.operand]->location : 0;
    if (error.status == BILLOW_NOT_PORTABLE ||
        (error.status == BILLOW_UNSUPPORTED_MODE && is_portable))
      refuse_unportable(t, node->location, error.message);
    else
      error_at(t, operand ? operand : node->location, "%s", error.message);
    return error_value(t, node->type);
  }
  /* Fast-math does not change an instruction's result, so it must not change its meaning's. */
  adjust_all(t, node, first, last_before, is_portable && *billow_builtin_features(builtin));
  if (has_trait(builtin, TRAIT_ALLOCATES))
    prefill_bytes(t, value, operands[0].value);
  /* Clang marks some builtins noreturn by mistake, and uses their values all the same. */
  if (node->kind == EXPR_CALL && !value && never_returns(node->decl, node->decl->type))
    emit_unreachable(t);
  if (node->type->kind == TYPE_VOID)
    return NULL;
  return value ? receive_result(t, call, value) : error_value(t, node->type);
}

LLVMValueRef call_builtin(Translator *t, const billow_target *target, const char *name,
                          const billow_operand *operands, unsigned count) {
  const billow_builtin *builtin = billow_builtin_find(target, name);
  LLVMValueRef value = NULL;
  billow_error error;
  if (!builtin)
    error_at(t, t->location, "billow does not support the builtin '%s'", name);
  else if (billow_builtin_emit(target, builtin, t->builder, operands, count, 0, &value, &error))
    error_at(t, t->location, "%s", error.message);
  return value;
}

/* Clang renames some atomic builtins after the size of their operand, as in __sync_swap_4. */
static const billow_builtin *find_definition(const Translator *t, const char *name) {
  const billow_builtin *builtin = billow_builtin_find(t->function->target, name);
  const char *suffix = strrchr(name, '_');
  if (builtin || !suffix || !g_ascii_isdigit(suffix[1]))
    return builtin;
  g_autofree char *stem = g_strndup(name, (gsize)(suffix - name));
  builtin = billow_builtin_find(t->function->target, stem);
  return has_trait(builtin, TRAIT_ATOMIC) ? builtin : NULL;
}

/* __builtin_puts is puts, under the assembler name that the unit gives that. */
static LLVMValueRef call_library_namesake(Translator *t, const Node *node, const Place *result) {
  const Decl *builtin = node->decl;
  Decl *declared = ast_find_global(t->unit, builtin->builtin.library_name);
  LLVMValueRef callee = declared && declared->kind == DECL_FUNCTION
                            ? global_address(t, declared)
                            : library_function(t, builtin->builtin.library_name,
                                               signature_of(t, builtin->type, false)->llvm_type);
  /* Or else LLVM would assume of it what it knows of the C library's. */
  if (t->settings->no_builtins_at_all && LLVMIsAFunction(callee))
    add_text_attribute(t, callee, "no-builtins", "");
  return emit_call_of(t, node, callee, builtin->type, result);
}

static bool emit_named(Translator *t, BuiltinCall call, bool may_use_tables, LLVMValueRef *value) {
  SyntaxBuiltin *emit = find_syntax_builtin(call.name);
  if (!emit && t->dialect->find_builtin)
    emit = t->dialect->find_builtin(call.name);
  if (emit) {
    observe_builtin(t, &call, NULL, NULL, true);
    *value = emit(t, &call);
    return true;
  }
  call.definition = may_use_tables ? find_definition(t, call.name) : NULL;
  if (!call.definition || has_trait(call.definition, TRAIT_NOT_FOR_C))
    return false;
  call.name = billow_builtin_name(call.definition);
  /* Those that are declared as functions take more arguments, which mean nothing. */
  const Prototype *prototype =
      call.node->kind == EXPR_CALL ? &call.node->decl->type->prototype : NULL;
  if (is_atomic_call(&call) && prototype && prototype->is_variadic)
    call.count = MIN(call.count, prototype->parameter_count);
  *value = lower(t, &call, t->function->target);
  return true;
}

/* An old-style declaration leaves the arguments unconverted, and an assembler name may stand for
 * another function than the library's. */
static bool is_plain_library_call(const Node *call) {
  return call->children[0]->type->inner->prototype.has_prototype &&
         g_str_equal(call->decl->symbol, call->decl->name);
}

bool emit_builtin(Translator *t, const Node *node, const Place *result, LLVMValueRef *value) {
  const bool is_forbidden = node->kind == EXPR_CALL && node->decl->builtin.is_library_function &&
                            forbids_builtin(t->function->decl, node->decl->name);
  if (is_forbidden)
    return false;
  *value = fold_value(t, node, false);
  if (*value)
    return true;
  const char *name = node->text;
  if (node->kind == EXPR_BUILTIN) {
    if (emit_named(t, (BuiltinCall){node, name, node->children, node->count, result, NULL}, true,
                   value))
      return true;
  } else {
    const Builtin *builtin = &node->decl->builtin;
    const BuiltinCall call = {node,   builtin->name, node->children + 1, node->count - 1,
                              result, NULL};
    name = builtin->name;

    if (builtin->is_library_function && !is_plain_library_call(node))
      return false;
    if (emit_named(t, call, !builtin->may_set_errno, value))
      return true;
    if (builtin->is_library_function)
      return false;
    if (builtin->library_name) {
      *value = call_library_namesake(t, node, result);
      return true;
    }
  }
  error_at(t, node->location, "billow does not support the builtin '%s'", name);
  *value = error_value(t, node->type);
  return true;
}

bool emit_declared_builtin(Translator *t, const Node *node, const Place *result,
                           LLVMValueRef *value) {
  const GuestLowering *guest = t->lowering->guest;
  const Decl *callee = node->decl;
  if ((!guest && !t->lowering->definitions) || callee->is_defined)
    return false;
  const char *name =
      callee->name + (g_str_has_prefix(callee->name, GUEST_PREFIX) ? strlen(GUEST_PREFIX) : 0);
  const billow_builtin *own = billow_builtin_find(t->function->target, name);
  const billow_builtin *builtin = is_loaded(own) ? own
                                  : guest        ? g_hash_table_lookup(guest->builtins, name)
                                                 : NULL;
  const BuiltinCall call = {node, name, node->children + 1, node->count - 1, result, builtin};
  if (builtin)
    *value = lower(t, &call, is_loaded(own) || !guest ? t->function->target : guest->target);
  return builtin != NULL;
}
