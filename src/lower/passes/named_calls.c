/* One call of a function that is named after a builtin: what its name says, and what the calling
 * convention did to its vectors. Each step can be taken with no builder, as a check. */
#include "lower/passes/named_calls.h"

#include "lower/traits.h"

#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 256 };

typedef struct {
  const billow_target *target;
  LLVMValueRef call;
  LLVMContextRef context;
  LLVMTargetDataRef layout;
  LLVMBuilderRef builder; /* NULL for a check */
  billow_error *error;
  const Entry *entry;
  const char *suffix; /* what is left of the types after the name */
  unsigned first;     /* 1 if the result goes through a pointer */
  billow_operand operands[MAX_OPERANDS];
} Site;

static bool takes_any_type(const Entry *entry) {
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (parameters_of(entry)[i].classes)
      return true;
  return false;
}

static bool has_vector(LLVMValueRef function) {
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    if (is_vector_type(LLVMTypeOf(LLVMGetParam(function, i))))
      return true;
  return is_vector_type(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

/* A name that is not reserved may be the program's own, as vec_add or asrl often is. */
static bool is_surely_meant(const Entry *entry, LLVMValueRef function) {
  const char *name = entry_text(entry, entry->name);
  if (*name == '_' || is_loaded(entry))
    return true;
  const bool has_type_in_name = strpbrk(name, "0123456789") && strchr(name, '_');
  return entry->prototype && (has_type_in_name || has_vector(function));
}

const Entry *builtin_declared_by(const billow_target *target, LLVMValueRef function) {
  const char *symbol = symbol_of(function);
  const size_t length = strcspn(symbol, ".");
  char name[MAX_NAME];
  if (length >= sizeof name || !LLVMIsDeclaration(function))
    return NULL;
  memcpy(name, symbol, length);
  name[length] = '\0';
  const Entry *entry = billow_builtin_find(target, name);
  if (entry && !is_surely_meant(entry, function))
    return NULL;
  /* With no types after it, __atomic_load is libatomic's, which has other parameters. */
  if (entry && !symbol[length] && strncmp(name, "__atomic_", strlen("__atomic_")) == 0 &&
      takes_any_type(entry))
    return NULL;
  /* One of another architecture, so that the error can say so. */
  const bool is_reserved = strncmp(name, "__builtin_", strlen("__builtin_")) == 0 ||
                           (*name == '_' && has_vector(function));
  for (const Tables *layer = target->top; layer && !entry && is_reserved; layer = layer->beneath)
    entry = first_named(layer, layer->entries, layer->entry_count, name);
  return entry;
}

static LLVMAttributeRef attribute_of(const Site *site, unsigned argument, const char *name) {
  const unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  LLVMAttributeRef attribute = LLVMGetCallSiteEnumAttribute(site->call, argument + 1, kind);
  return attribute
             ? attribute
             : LLVMGetEnumAttributeAtIndex(LLVMGetCalledValue(site->call), argument + 1, kind);
}

static unsigned alignment_of(const Site *site, unsigned argument) {
  LLVMAttributeRef alignment = attribute_of(site, argument, "align");
  return alignment ? (unsigned)LLVMGetEnumAttributeValue(alignment) : 1;
}

static LLVMTypeRef scalar_named(LLVMContextRef context, const char *letters, unsigned long bits) {
  if (*letters == 'i' || *letters == 'u')
    return bits >= 1 && bits <= UINT16_MAX ? LLVMIntTypeInContext(context, (unsigned)bits) : NULL;
  if (*letters == 'b')
    return bits == 16 ? LLVMBFloatTypeInContext(context) : NULL;
  return float_of_width(context, bits);
}

/* Reads ".i32", ".u8x16", ".i32x2n", ".bf16" or ".ptr". */
static LLVMTypeRef read_suffix_type(Site *site, unsigned *flags) {
  const char *letters = site->suffix + 1;
  if (strncmp(letters, "ptr", 3) == 0) {
    site->suffix = letters + 3;
    return LLVMPointerTypeInContext(site->context, 0);
  }
  const size_t length = strncmp(letters, "bf", 2) == 0 ? 2 : *letters && strchr("iuf", *letters);
  char *end;
  LLVMTypeRef type = scalar_named(site->context, letters, strtoul(letters + length, &end, 10));
  const unsigned long lanes = *end == 'x' ? strtoul(end + 1, &end, 10) : 0;
  const bool is_scalable = lanes && *end == 'n';
  end += is_scalable;
  if (!length || !type || lanes > UINT16_MAX || (*end && *end != '.'))
    return NULL;
  site->suffix = end;
  *flags = *letters == 'u' ? BILLOW_UNSIGNED : 0;
  return lanes ? (is_scalable ? LLVMScalableVectorType : LLVMVectorType)(type, (unsigned)lanes)
               : type;
}

/* A float, a pointer or a scalable vector says all there is to know, so it may go without a suffix.
 */
static bool read_any_type(Site *site, unsigned index, bool is_pointee, LLVMTypeRef *type) {
  billow_operand *operand = &site->operands[index];
  *type = LLVMTypeOf(operand->value);
  if (*site->suffix)
    *type = read_suffix_type(site, &operand->flags);
  else if (is_pointee || (has_integer_lanes(*type) && element_bits(*type) > 1) ||
           !(type_class(*type) & parameters_of(site->entry)[index].classes) ||
           /* A small vector may have travelled as a double. */
           (LLVMGetTypeKind(*type) == LLVMDoubleTypeKind &&
            parameters_of(site->entry)[index].classes &
                (CLASS_INTEGER_VECTOR | CLASS_FLOAT_VECTOR)))
    *type = NULL;
  if (!*type)
    refuse(site->error, BILLOW_WRONG_OPERAND_TYPE, (int)index,
           "'%s' needs the %s of argument %u after its name, as in '%s.u32'",
           entry_text(site->entry, site->entry->name), is_pointee ? "pointee" : "type", index + 1,
           entry_text(site->entry, site->entry->name));
  return *type != NULL;
}

/* 0 if the processor decides it. LLVM would end the program. */
static uint64_t bits_in(const Site *site, LLVMTypeRef type) {
  return has_unknown_size(type) ? 0 : LLVMSizeOfTypeInBits(site->layout, type);
}

/* A vector travels as another vector, as a double, or in the low bits of an integer. */
static bool can_carry(const Site *site, LLVMTypeRef carrier, LLVMTypeRef vector) {
  if (!is_vector_type(vector) || !element_bits(vector) || !element_bits(carrier))
    return false;
  if (type_class(carrier) == CLASS_INTEGER && bits_in(site, carrier) <= 64 &&
      LLVMByteOrder(site->layout) == LLVMLittleEndian)
    return bits_in(site, carrier) >= bits_in(site, vector);
  return bits_in(site, carrier) == bits_in(site, vector);
}

static LLVMValueRef recast(const Site *site, LLVMValueRef value, LLVMTypeRef type) {
  if (!site->builder)
    return LLVMGetPoison(type);
  if (bits_in(site, LLVMTypeOf(value)) != bits_in(site, type)) {
    LLVMTypeRef from =
        LLVMIntTypeInContext(site->context, (unsigned)bits_in(site, LLVMTypeOf(value)));
    LLVMTypeRef to = LLVMIntTypeInContext(site->context, (unsigned)bits_in(site, type));
    value = LLVMBuildIntCast2(site->builder, LLVMBuildBitCast(site->builder, value, from, ""), to,
                              false, "");
  }
  return LLVMBuildBitCast(site->builder, value, type, "");
}

/* Vectors that travel together, as NEON's do: in an array, or in a struct with or without one. */
static unsigned count_rows(LLVMTypeRef type, LLVMTypeRef *row) {
  const bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
  const unsigned count = is_struct                 ? LLVMCountStructElementTypes(type)
                         : is_aggregate_type(type) ? (unsigned)LLVMGetArrayLength2(type)
                                                   : 0;
  *row = !count ? NULL : is_struct ? LLVMStructGetTypeAtIndex(type, 0) : LLVMGetElementType(type);
  for (unsigned i = 1; is_struct && i < count; i++)
    if (LLVMStructGetTypeAtIndex(type, i) != *row)
      return 0;
  return count == 1 && is_aggregate_type(*row) ? count_rows(*row, row) : count;
}

static bool can_regroup(const Site *site, LLVMTypeRef from, LLVMTypeRef to) {
  LLVMTypeRef rows[2];
  const unsigned count = count_rows(from, &rows[0]);
  return count > 1 && count == count_rows(to, &rows[1]) &&
         (rows[0] == rows[1] || can_carry(site, rows[0], rows[1]));
}

static bool is_wrapper(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMCountStructElementTypes(type) == 1;
}

static LLVMValueRef regroup(const Site *site, LLVMValueRef value, LLVMTypeRef type) {
  LLVMValueRef result = LLVMGetPoison(type);
  if (!site->builder)
    return result;
  if (is_wrapper(LLVMTypeOf(value)))
    return regroup(site, LLVMBuildExtractValue(site->builder, value, 0, ""), type);
  if (is_wrapper(type))
    return LLVMBuildInsertValue(site->builder, result,
                                regroup(site, value, LLVMStructGetTypeAtIndex(type, 0)), 0, "");
  LLVMTypeRef row;
  for (unsigned i = 0; i < count_rows(type, &row); i++)
    result = LLVMBuildInsertValue(
        site->builder, result,
        recast(site, LLVMBuildExtractValue(site->builder, value, i, ""), row), i, "");
  return result;
}

/* Any other mismatch is left for the operand checks to report. */
static LLVMValueRef receive(const Site *site, unsigned index, LLVMTypeRef wanted) {
  LLVMValueRef value = site->operands[index].value;
  LLVMTypeRef given = LLVMTypeOf(value);
  if (given != wanted && can_carry(site, given, wanted))
    return recast(site, value, wanted);
  if (given != wanted && can_regroup(site, given, wanted))
    return regroup(site, value, wanted);
  if (type_class(given) != CLASS_POINTER || !(is_vector_type(wanted) || is_aggregate_type(wanted)))
    return value;
  LLVMAttributeRef copy = attribute_of(site, site->first + index, "byval");
  if (copy ? bits_in(site, LLVMGetTypeAttributeValue(copy)) != bits_in(site, wanted)
           : bits_in(site, wanted) < 128)
    return value;
  if (!site->builder)
    return LLVMGetPoison(wanted);
  LLVMValueRef load = LLVMBuildLoad2(site->builder, wanted, value, "");
  LLVMSetAlignment(load, alignment_of(site, site->first + index));
  return load;
}

static bool receive_operand(Site *site, unsigned index) {
  billow_parameter parameter;
  billow_operand *operand = &site->operands[index];
  if (billow_builtin_parameter(site->target, site->entry, site->context, site->operands, index,
                               &parameter, site->error) != BILLOW_OK)
    return false;
  const bool is_pointer = parameter.kind == BILLOW_POINTER;
  LLVMTypeRef type = parameter.type;
  if (parameters_of(site->entry)[index].classes && !read_any_type(site, index, is_pointer, &type))
    return false;
  if (is_pointer && attribute_of(site, site->first + index, "align"))
    operand->alignment = alignment_of(site, site->first + index);
  if (is_pointer && !parameter.type)
    operand->pointee = type;
  if (parameter.kind != BILLOW_VALUE)
    return true;
  operand->value = receive(site, index, type);
  if (parameter.type || LLVMTypeOf(operand->value) == type)
    return true;
  refuse(site->error, BILLOW_WRONG_OPERAND_TYPE, (int)index,
         "argument %u of '%s' does not have the type that its name gives", index + 1,
         symbol_of(LLVMGetCalledValue(site->call)));
  return false;
}

/* The types after an overloaded name give each operand's sign, or a pointer's pointee. They may
 * stop once they have settled it. */
static void read_overload_types(Site *site, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    billow_operand *operand = &site->operands[i];
    LLVMTypeRef type = *site->suffix ? read_suffix_type(site, &operand->flags) : NULL;
    if (!type)
      operand->flags = OPERAND_HAS_NO_SIGN;
    else if (type_class(LLVMTypeOf(operand->value)) == CLASS_POINTER)
      operand->pointee = type;
    else if (type != LLVMTypeOf(operand->value) &&
             can_carry(site, LLVMTypeOf(operand->value), type))
      operand->value = recast(site, operand->value, type);
  }
}

static bool receive_operands(Site *site, const Entry *builtin, unsigned flags) {
  const char *symbol = symbol_of(LLVMGetCalledValue(site->call));
  const unsigned total = LLVMGetNumArgOperands(site->call);
  site->suffix = symbol + strcspn(symbol, ".");
  site->first = total && attribute_of(site, 0, "sret");
  const unsigned count = total - site->first;
  for (unsigned i = 0; i < count && i < MAX_OPERANDS; i++)
    site->operands[i] = (billow_operand){.value = LLVMGetOperand(site->call, site->first + i)};
  if (builtin->prototype && count <= MAX_OPERANDS)
    read_overload_types(site, count);
  site->entry = choose_form(site->target, builtin, site->operands, count, flags, site->error);
  for (unsigned i = 0; site->entry && i < count; i++)
    if (!receive_operand(site, i))
      return false;
  if (site->entry && *site->suffix)
    refuse(site->error, BILLOW_WRONG_OPERAND_TYPE, -1, "'%s' has more types than '%s' takes",
           symbol, entry_text(builtin, builtin->name));
  return site->entry && !*site->suffix;
}

static LLVMTypeRef declared_result(const Site *site) {
  return site->first ? LLVMGetTypeAttributeValue(attribute_of(site, 0, "sret"))
                     : LLVMTypeOf(site->call);
}

static bool check_result(const Site *site) {
  billow_parameter result;
  if (billow_builtin_result(site->target, site->entry, site->context, site->operands, &result,
                            site->error) != BILLOW_OK)
    return false;
  LLVMTypeRef declared = declared_result(site);
  const bool is_bool = type_class(result.type) == CLASS_INTEGER && element_bits(result.type) == 1;
  if (declared == result.type || LLVMGetTypeKind(declared) == LLVMVoidTypeKind ||
      can_carry(site, declared, result.type) || can_regroup(site, declared, result.type) ||
      (is_bool && type_class(declared) == CLASS_INTEGER) ||
      (site->first && LLVMTypeIsSized(result.type) && bits_in(site, declared) &&
       bits_in(site, declared) == bits_in(site, result.type)))
    return true;
  refuse(site->error, BILLOW_WRONG_OPERAND_TYPE, -1, "'%s' gives %s, and is declared to give %s",
         entry_text(site->entry, site->entry->name), result.spelling,
         describe_llvm_type(declared, false).text);
  return false;
}

static LLVMValueRef deliver_result(const Site *site, LLVMValueRef value) {
  if (site->first) {
    LLVMSetAlignment(LLVMBuildStore(site->builder, value, LLVMGetOperand(site->call, 0)),
                     alignment_of(site, 0));
    return NULL;
  }
  LLVMTypeRef declared = LLVMTypeOf(site->call);
  if (LLVMGetTypeKind(declared) == LLVMVoidTypeKind)
    return NULL;
  if (declared == LLVMTypeOf(value))
    return value;
  return is_aggregate_type(declared) ? regroup(site, value, declared)
                                     : recast(site, value, declared);
}

bool lower_named_call(const billow_target *target, const Entry *builtin, LLVMValueRef call,
                      LLVMBuilderRef builder, unsigned flags, LLVMValueRef *value,
                      billow_error *error) {
  LLVMValueRef function = function_of(call);
  Site site = {.target = target,
               .call = call,
               .context = LLVMGetValueContext(call),
               .layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)),
               .builder = builder,
               .error = error};
  if (!receive_operands(&site, builtin, flags))
    return false;
  if (!builder)
    return check_builtin(target, site.entry, function, site.operands, flags, error) == BILLOW_OK &&
           check_result(&site);
  if (billow_builtin_emit(target, site.entry, builder, site.operands, site.entry->parameter_count,
                          flags, value, error) != BILLOW_OK)
    return false;
  *value = deliver_result(&site, *value);
  return true;
}
