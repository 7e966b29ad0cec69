/* From a convention's decisions to LLVM's function types and attributes. */
#include "translate/target/target.h"

bool is_indirect(const Passing *passing) {
  return passing->kind == PASS_BY_POINTER || passing->kind == PASS_ON_STACK ||
         passing->kind == PASS_BY_REFERENCE;
}

unsigned llvm_argument_count(const Passing *passing) {
  if (passing->kind == PASS_NOTHING)
    return 0;
  if (passing->skips_register)
    return 2;
  return passing->is_split ? LLVMCountStructElementTypes(passing->llvm_type) : 1;
}

LLVMTypeRef piece_type(Translator *t, const Passing *passing, unsigned index) {
  if (is_indirect(passing))
    return LLVMPointerTypeInContext(t->context, passing->address_space);
  if (passing->kind == PASS_DIRECT)
    return value_type(t, passing->type);
  return passing->is_split ? LLVMStructGetTypeAtIndex(passing->llvm_type, index)
                           : passing->llvm_type;
}

static LLVMTypeRef make_function_type(Translator *t, const Signature *signature) {
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  const Passing *result = &signature->result;
  if (is_indirect(result))
    g_ptr_array_add(types, piece_type(t, result, 0));
  for (unsigned i = 0; i < (signature->is_variadic ? signature->named_count : signature->count);
       i++)
    for (unsigned k = 0; k < llvm_argument_count(&signature->arguments[i]); k++)
      g_ptr_array_add(types, piece_type(t, &signature->arguments[i], k));
  return LLVMFunctionType(is_indirect(result) || result->kind == PASS_NOTHING
                              ? LLVMVoidTypeInContext(t->context)
                              : piece_type(t, result, 0),
                          (LLVMTypeRef *)types->pdata, types->len, signature->is_variadic);
}

/* A transparent union is passed as its first member. */
static Type *passed_type(Translator *t, Type *type) {
  type = without_atomic(type)->canonical;
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  return record && record->is_transparent ? record->fields[0].type->canonical : type;
}

/* These pass arguments in the usual way, and change only which registers a callee saves. */
static void choose_saved_registers(const Translator *t, Signature *signature) {
  enum { PRESERVE_NONE = 21 }; /* LLVM-C has no name for it */
  const char *name = signature->convention;
  if (!name || !t->convention->attributes || !is_listed(t->convention->attributes, name))
    return;
  if (g_str_equal(name, "preserve_most"))
    signature->llvm_convention = LLVMPreserveMostCallConv;
  else if (g_str_equal(name, "preserve_all"))
    signature->llvm_convention = LLVMPreserveAllCallConv;
  else if (g_str_equal(name, "preserve_none"))
    signature->llvm_convention = (LLVMCallConv)PRESERVE_NONE;
}

/* Swift's convention passes a scalar as it is, but takes aggregates and vectors apart by rules of
 * its own. */
static void classify_for_swift(Signature *signature, const Prototype *prototype) {
  signature->llvm_convention = LLVMSwiftCallConv;
  for (unsigned i = 0; i <= signature->count; i++) {
    Passing *passing = i ? &signature->arguments[i - 1] : &signature->result;
    const Type *type = passing->type;
    if (prototype->has_special_parameters || is_composite(passing->type) || has_lanes(type) ||
        type->bits > 64)
      signature->refusal = "'swiftcall' with other than plain scalars";
    *passing = (Passing){.kind = PASS_DIRECT, .type = passing->type};
  }
}

static Signature *make_signature(Translator *t, Type *function, const Argument *arguments,
                                 unsigned count, bool has_prototype) {
  const Prototype *prototype = &function->prototype;
  Signature *signature = NEW(t, Signature, 1);
  *signature = (Signature){.convention = prototype->convention,
                           .register_count = prototype->has_register_count
                                                 ? prototype->register_count
                                                 : t->settings->register_parameters,
                           .saves_every_register = prototype->saves_every_register,
                           .is_unchecked_target = prototype->is_unchecked_target,
                           .streaming = prototype->streaming,
                           .count = count,
                           .named_count = has_prototype ? prototype->parameter_count : count,
                           .has_prototype = has_prototype,
                           .result.type = without_atomic(function->inner)->canonical,
                           .result.address_space = t->record->generic_space,
                           .arguments = NEW(t, Passing, count),
                           .is_variadic = prototype->is_variadic};
  for (unsigned i = 0; i < count; i++)
    signature->arguments[i] =
        (Passing){.type = passed_type(t, i < prototype->parameter_count ? prototype->parameters[i]
                                                                        : arguments[i].type),
                  .address_space = t->record->generic_space};
  if (g_strcmp0(signature->convention, "swiftcall") == 0)
    classify_for_swift(signature, prototype);
  else
    t->convention->classify(t, signature);
  choose_saved_registers(t, signature);
  pass_guest_halves(t, signature);
  signature->result.is_split = false;
  if (signature->result.type->kind == TYPE_VOID)
    signature->result.kind = PASS_NOTHING;
  if (signature->refusal)
    error_at(t, t->location, "billow does not support %s on this target", signature->refusal);
  else if (signature->convention && signature->llvm_convention == LLVMCCallConv)
    error_at(t, t->location, "billow does not support the calling convention '%s'",
             signature->convention);
  signature->llvm_type = make_function_type(t, signature);
  return signature;
}

const Signature *signature_of(Translator *t, Type *function, bool is_definition) {
  const Prototype *prototype = &function->prototype;
  if (!prototype->has_prototype) {
    Signature *signature = make_signature(t, function, NULL, 0, is_definition);
    /* A declaration leaves it to each call to say what the function takes. */
    signature->is_variadic = !is_definition;
    signature->llvm_type = make_function_type(t, signature);
    return signature;
  }
  TypeTranslation *translation = type_translation(t, function->canonical);
  if (!translation->signature)
    translation->signature = make_signature(t, function, NULL, prototype->parameter_count, true);
  return translation->signature;
}

const Signature *signature_of_call(Translator *t, Type *function, const Argument *arguments,
                                   unsigned count) {
  const Prototype *prototype = &function->prototype;
  if (prototype->has_prototype && count == prototype->parameter_count)
    return signature_of(t, function, false);
  return make_signature(t, function, arguments, count, prototype->has_prototype);
}

/* Under fast-math, no argument or result is a NaN or an infinity. */
static void exclude_float_classes(Translator *t, LLVMValueRef f, unsigned index,
                                  const Passing *passing) {
  enum { NANS = 0x003, INFINITIES = 0x204 };
  const unsigned options = t->settings->float_options;
  const unsigned classes =
      (options & FLOAT_NO_NANS ? NANS : 0) | (options & FLOAT_NO_INFINITIES ? INFINITIES : 0);
  /* A vector's lanes may hold masks, and a portable meaning is exact even so. */
  if (classes && passing->kind == PASS_DIRECT && passing->type->kind == TYPE_FLOAT &&
      !t->lowering->guest && !t->lowering->is_portable)
    add_attribute(t, f, index, "nofpclass", classes);
}

static void add_passing_attributes(Translator *t, LLVMValueRef f, unsigned index,
                                   const Passing *passing) {
  if (passing->is_extended)
    add_attribute(t, f, index,
                  passing->type->is_signed || passing->extends_as_signed ? "signext" : "zeroext",
                  0);
  if (passing->is_never_extended)
    add_attribute(t, f, index, "noext", 0);
  if (passing->is_in_register)
    add_attribute(t, f, index, "inreg", 0);
  if (passing->kind == PASS_ON_STACK || passing->kind == PASS_BY_REFERENCE)
    add_type_attribute(t, f, index, passing->kind == PASS_ON_STACK ? "byval" : "byref",
                       memory_type(t, passing->type));
  if (passing->alignment)
    add_attribute(t, f, index, passing->kind == PASS_COERCED ? "alignstack" : "align",
                  passing->alignment);
  exclude_float_classes(t, f, index, passing);
  /* Only the optimiser has a use for this. */
  if (passing->kind == PASS_DIRECT && passing->type->size && index != LLVMAttributeReturnIndex &&
      t->settings->speed_level)
    add_attribute(t, f, index, "noundef", 0);
}

void add_abi_attributes(Translator *t, LLVMValueRef function_or_call, const Signature *signature) {
  const Passing *result = &signature->result;
  unsigned index = 1;
  if (t->convention->describe_call)
    t->convention->describe_call(t, function_or_call, signature);
  if (signature->saves_every_register)
    add_text_attribute(t, function_or_call, "no_caller_saved_registers", "");
  if (is_indirect(result)) {
    add_type_attribute(t, function_or_call, index, "sret", memory_type(t, result->type));
    add_attribute(t, function_or_call, index, "dead_on_unwind", 0);
    add_attribute(t, function_or_call, index, "writable", 0);
    if (result->is_in_register)
      add_attribute(t, function_or_call, index, "inreg", 0);
    add_attribute(t, function_or_call, index++, "align", result->type->alignment);
  } else if (result->kind == PASS_DIRECT) {
    add_passing_attributes(t, function_or_call, LLVMAttributeReturnIndex, result);
  }
  for (unsigned i = 0; i < signature->count; i++) {
    if (signature->arguments[i].skips_register)
      add_attribute(t, function_or_call, index, "inreg", 0);
    for (unsigned k = 0; k < llvm_argument_count(&signature->arguments[i]); k++)
      add_passing_attributes(t, function_or_call, index++, &signature->arguments[i]);
  }
}
