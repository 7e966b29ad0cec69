/* Finding the entry that a call means, and emitting it. */
#include "lower/modes/modes.h"
#include "lower/plain/plain.h"
#include "lower/traits.h"
#include "lower/tuning/tuning.h"

#include <string.h>

const billow_builtin *billow_builtin_find(const billow_target *target, const char *name) {
  return target && name ? find_entry(target->top, target->architecture, name) : NULL;
}

const Entry *choose_form(const billow_target *target, const Entry *given,
                         const billow_operand *operands, size_t count, unsigned flags,
                         billow_error *error) {
  if (!target || !given || !has_layer(target, tables_of(given))) {
    refuse(error, BILLOW_UNKNOWN_BUILTIN, -1, "no such builtin");
    return NULL;
  }
  count = operands ? count : 0;
  const char *name = entry_text(given, given->name);
  const Entry *first = first_form(given, target->architecture);
  if (first && first->prototype && next_form(first, target->architecture))
    return choose_overload(target, given, operands, count, flags, error);
  int flag;
  const Entry *chosen = select_form(first, target->architecture, operands, count, &flag);
  if (chosen)
    return chosen;

  if (!first)
    refuse(error, BILLOW_UNKNOWN_BUILTIN, -1, "'%s' belongs to another target", name);
  else if (flag < 0 || !operands)
    refuse(error, BILLOW_WRONG_OPERAND_COUNT, -1, "'%s' takes %u arguments, not %zu", name,
           first->parameter_count, count);
  else if (constant_text(operands[flag].value))
    refuse(error, BILLOW_OUT_OF_RANGE, flag, "'%s' does not take \"%.200s\"", name,
           constant_text(operands[flag].value));
  else
    refuse(error, BILLOW_OUT_OF_RANGE, flag, "billow has no '%s' for the type flag %lld", name,
           LLVMConstIntGetSExtValue(operands[flag].value));
  return NULL;
}

const billow_builtin *billow_builtin_choose(const billow_target *target,
                                            const billow_builtin *builtin,
                                            const billow_operand *operands, size_t operand_count,
                                            billow_error *error) {
  return choose_form(target, builtin, operands, operand_count, 0, error);
}

void start_evaluator(Evaluator *e, const billow_target *target, const Entry *entry,
                     LLVMContextRef context, unsigned flags) {
  /* Clearing the message and the jump buffer too would be a tenth of a simple builtin's time. */
  memset(e, 0, offsetof(Evaluator, error));
  e->tables = entry ? tables_of(entry) : generated_tables;
  e->top = target ? target->top : generated_tables;
  e->architecture = &generated_tables->architectures[target ? target->architecture : 0];
  e->platform = target ? target->platform : 0;
  e->context = context;
  e->is_portable = flags & BILLOW_PORTABLE;
  e->features = target && !e->is_portable ? target->features : "";
  e->error.operand = -1;
}

static NodeId body_of(const Evaluator *e, const Entry *entry) {
  return e->is_portable ? portable_body(e->top, entry) : entry->native;
}

static void perform_entry(Evaluator *e, const billow_operand *operands, const void *entry) {
  (void)emit_entry(e, entry, body_of(e, entry), e->builder, operands);
}

static bool is_common_scalar(LLVMTypeRef type) {
  if (!type || is_vector_type(type))
    return false;
  const unsigned bits = element_bits(type);
  return bits == 32 || bits == 64;
}

/* The generator has checked each entry at common types. Others may fail halfway through a body. */
static bool has_unusual_type(const Entry *entry, const billow_operand *operands) {
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    const Parameter *parameter = &parameters_of(entry)[i];
    LLVMTypeRef type = LLVMTypeOf(operands[i].value);
    const bool is_pointer = parameter->kind == PARAMETER_POINTER;
    if (parameter->classes && !is_common_scalar(is_pointer ? operands[i].pointee : type))
      return true;
    if (is_pointer && parameter->address_space == ANY_ADDRESS_SPACE &&
        type_class(type) == CLASS_POINTER && LLVMGetPointerAddressSpace(type))
      return true;
  }
  return false;
}

/* With nothing to vary but the values, the generator has tried the very IR that will be made. */
static bool is_surely_portable(const billow_target *target, const Entry *entry, unsigned flags) {
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (parameters_of(entry)[i].classes || (parameters_of(entry)[i].kind != PARAMETER_VALUE &&
                                            parameters_of(entry)[i].kind != PARAMETER_FLAG))
      return false;
  return entry->gaps == GAPS_NONE && entry->architectures != UINT32_MAX && !entry->traits &&
         target->top == installed_tables && !has_level(flags, BILLOW_PLAIN);
}

static billow_status check_operands(const Entry *entry, LLVMValueRef function,
                                    const billow_operand *operands, billow_error *error) {
  const char *name = entry_text(entry, entry->name);
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    if (!check_usable(function, operands[i].value, i, name, error))
      return BILLOW_WRONG_OPERAND_TYPE;
    if (operands[i].pointee &&
        LLVMGetTypeContext(operands[i].pointee) != LLVMGetValueContext(function))
      return refuse(error, BILLOW_WRONG_OPERAND_TYPE, (int)i,
                    "the pointee of argument %u of '%s' belongs to another context", i + 1, name);
  }
  return BILLOW_OK;
}

static bool has_attribute(LLVMValueRef function, const char *name) {
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name,
                                       (unsigned)strlen(name));
}

static billow_status check_streaming(const Entry *entry, LLVMValueRef function,
                                     billow_error *error) {
  if (!(entry->traits & (TRAIT_STREAMING | TRAIT_NOT_STREAMING)))
    return BILLOW_OK;
  const bool is_streaming = has_attribute(function, STREAMING_ATTRIBUTE) ||
                            has_attribute(function, "aarch64_pstate_sm_body");
  const bool may_be = is_streaming || has_attribute(function, "aarch64_pstate_sm_compatible");
  if (entry->traits & TRAIT_STREAMING ? is_streaming : !may_be)
    return BILLOW_OK;
  return refuse(
      error, BILLOW_UNSUPPORTED_MODE, -1, "'%s' needs a function that is %s in streaming mode",
      entry_text(entry, entry->name), entry->traits & TRAIT_STREAMING ? "always" : "never");
}

static billow_status check_availability(const billow_target *target, const Entry *entry,
                                        LLVMValueRef function, const billow_operand *operands,
                                        unsigned flags, billow_error *error) {
  const char *name = entry_text(entry, entry->name);
  if (!(flags & BILLOW_PORTABLE)) {
    const billow_status status =
        billow_target_require(target, entry_text(entry, entry->features), name, error);
    return status != BILLOW_OK ? status : check_streaming(entry, function, error);
  }
  if (has_level(flags, BILLOW_PLAIN) &&
      (has_trait(entry, TRAIT_USES_MODES) || uses_modes(LLVMGetGlobalParent(function))))
    return refuse(error, BILLOW_UNSUPPORTED_MODE, -1,
                  "'%s' has no plain form, since plain code cannot change the floating-point modes",
                  name);
  if (has_trait(entry, TRAIT_USES_MODES))
    return check_modes(target, function, name, entry->parameter_count ? operands[0].value : NULL,
                       error);
  return portable_body(target->top, entry)
             ? BILLOW_OK
             : refuse(error, BILLOW_NOT_PORTABLE, -1, "'%s' has no portable meaning", name);
}

static void perform_plainly(Evaluator *e, const billow_operand *operands, const void *entry) {
  LLVMBuilderRef builder = e->builder;
  LLVMValueRef start = begin_exact(builder);
  LLVMValueRef value = emit_entry(e, entry, body_of(e, entry), builder, operands);
  (void)end_portable(NULL, builder, start, value, BILLOW_PLAIN);
  LLVMValueRef leftover = find_intrinsic_call(expect_function(e));
  if (leftover)
    evaluator_fail(e, BILLOW_NOT_PORTABLE, "'llvm.%s' has no plain form",
                   intrinsic_called_by(leftover));
}

static billow_status rehearse_entry(Evaluator *e, const Entry *entry, LLVMValueRef function,
                                    const billow_operand *operands, unsigned flags,
                                    billow_error *error) {
  return rehearse(e, function, operands, entry->parameter_count,
                  has_level(flags, BILLOW_PLAIN) ? perform_plainly : perform_entry, entry)
             ? BILLOW_OK
             : refuse_evaluation(error, e, entry_text(entry, entry->name));
}

billow_status check_builtin(const billow_target *target, const Entry *entry, LLVMValueRef function,
                            const billow_operand *operands, unsigned flags, billow_error *error) {
  const billow_status status = check_availability(target, entry, function, operands, flags, error);
  Evaluator evaluator;
  start_evaluator(&evaluator, target, entry, LLVMGetValueContext(function), flags);
  return status != BILLOW_OK ? status
                             : rehearse_entry(&evaluator, entry, function, operands, flags, error);
}

/* The operands and the target have been checked. `host` is NULL unless its forms may be used. */
static billow_status emit_checked(const billow_target *target, const billow_target *host,
                                  const Entry *entry, LLVMBuilderRef builder, LLVMValueRef function,
                                  const billow_operand *operands, unsigned flags,
                                  LLVMValueRef *result, billow_error *error) {
  Evaluator evaluator;
  start_evaluator(&evaluator, target, entry, LLVMGetValueContext(function), flags);
  if (host) {
    evaluator.host_architecture = host->architecture;
    evaluator.host_features = host->features;
  }
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  evaluator.may_change_mode = evaluator.is_portable && uses_modes(module);
  if (((evaluator.is_portable && !is_surely_portable(target, entry, flags)) ||
       has_trait(entry, TRAIT_REHEARSED) || has_unusual_type(entry, operands)) &&
      rehearse_entry(&evaluator, entry, function, operands, flags, error) != BILLOW_OK)
    return error->status;
  LLVMValueRef start = evaluator.is_portable ? begin_exact(builder) : NULL;
  LLVMValueRef value = NULL;
  const bool is_emitted =
      try_emit_entry(&evaluator, entry, body_of(&evaluator, entry), builder, operands, &value);
  if (start)
    value = end_portable(target, builder, start, value, flags);
  if (!is_emitted)
    return refuse_evaluation(error, &evaluator, entry_text(entry, entry->name));
  if (evaluator.is_portable && has_trait(entry, TRAIT_USES_MODES))
    bind_modes(target, module);
  if (result)
    *result = value;
  return BILLOW_OK;
}

billow_status billow_builtin_emit(const billow_target *target, const billow_builtin *builtin,
                                  LLVMBuilderRef builder, const billow_operand *operands,
                                  size_t operand_count, unsigned flags, LLVMValueRef *result,
                                  billow_error *error) {
  billow_error ignored;
  error = error ? error : &ignored;
  const Entry *entry = choose_form(target, builtin, operands, operand_count, flags, error);
  LLVMValueRef function = entry ? function_of_builder(builder, error) : NULL;
  if (!function ||
      check_availability(target, entry, function, operands, flags, error) != BILLOW_OK ||
      check_operands(entry, function, operands, error) != BILLOW_OK)
    return error->status;

  if (!(flags & BILLOW_PORTABLE) && emit_directly(entry, builder, function, operands, result))
    return BILLOW_OK;
  billow_target *host = has_level(flags, EMIT_TUNED) ? open_processor_of(function) : NULL;
  const billow_status status =
      emit_checked(target, host, entry, builder, function, operands, flags, result, error);
  if (host)
    billow_target_close(host);
  return status;
}

LLVMValueRef emit_service(const billow_target *target, LLVMBuilderRef builder, const char *name,
                          const billow_operand *operands, bool are_types_checked,
                          billow_error *error) {
  const Tables *tables = generated_tables;
  const Entry *entry = first_named(tables, tables->services, tables->service_count, name);
  LLVMValueRef function = function_of_builder(builder, error);
  if (!function || check_operands(entry, function, operands, error) != BILLOW_OK)
    return NULL;
  Evaluator evaluator;
  start_evaluator(&evaluator, target, entry, LLVMGetValueContext(function), 0);
  if (!are_types_checked &&
      rehearse_entry(&evaluator, entry, function, operands, 0, error) != BILLOW_OK)
    return NULL;
  LLVMValueRef value;
  if (!try_emit_entry(&evaluator, entry, entry->native, builder, operands, &value)) {
    refuse_evaluation(error, &evaluator, name);
    return NULL;
  }
  return value ? value : evaluator.last_effect;
}
