#include "lower/types/types.h"
#include "lower/types/llvm_types.h"

#include <stdio.h>

const char type_class_names[CLASS_COUNT][20] = {
    "integer",        "float",         "pointer",        "integer_vector",
    "float_vector",   "bool_vector",   "pointer_vector", "integer_scalable",
    "float_scalable", "bool_scalable", "target_tuple"};

static ElementKind kind_of(LLVMTypeRef element, unsigned bits, bool is_unsigned) {
  switch (LLVMGetTypeKind(element)) {
  case LLVMIntegerTypeKind:
    return !is_unsigned ? ELEMENT_SIGNED : bits == 1 ? ELEMENT_PREDICATE : ELEMENT_UNSIGNED;
  case LLVMBFloatTypeKind:
    return ELEMENT_BFLOAT;
  case LLVMPPC_FP128TypeKind:
    return ELEMENT_DOUBLE_DOUBLE;
  case LLVMPointerTypeKind:
    return ELEMENT_POINTER;
  case LLVMVoidTypeKind:
    return ELEMENT_VOID;
  case LLVMX86_AMXTypeKind:
    return ELEMENT_X86_AMX;
  case LLVMTokenTypeKind:
    return ELEMENT_TOKEN;
  default:
    return bits ? ELEMENT_FLOAT : ELEMENT_OTHER;
  }
}

static unsigned tuple_count(LLVMTypeRef structure) {
  const unsigned count = LLVMCountStructElementTypes(structure);
  for (unsigned i = 0; i < count; i++) {
    LLVMTypeRef member = LLVMStructGetTypeAtIndex(structure, i);
    if (LLVMGetTypeKind(member) != LLVMScalableVectorTypeKind ||
        member != LLVMStructGetTypeAtIndex(structure, 0))
      return 0;
  }
  return count > 1 && count <= MAX_TUPLE ? count : 0;
}

Type type_from_llvm(LLVMTypeRef llvm, bool is_unsigned) {
  Type type = {.llvm = llvm, .is_unsigned = is_unsigned};
  LLVMTypeRef part = llvm;
  LLVMTypeKind kind = LLVMGetTypeKind(part);
  if (kind == LLVMStructTypeKind && (type.tuple_count = (uint8_t)tuple_count(llvm))) {
    part = LLVMStructGetTypeAtIndex(llvm, 0);
    kind = LLVMScalableVectorTypeKind;
  }
  type.is_scalable = kind == LLVMScalableVectorTypeKind;
  if (type.is_scalable || kind == LLVMVectorTypeKind) {
    type.lanes = LLVMGetVectorSize(part);
    part = LLVMGetElementType(part);
  }
  type.bits = element_bits(part);
  type.element = (uint8_t)kind_of(part, type.bits, is_unsigned);
  return type;
}

Type type_like(LLVMTypeRef llvm, Type model) {
  if (llvm == model.llvm)
    return model;
  Type type = type_from_llvm(llvm, model.is_unsigned);
  if (type.element == ELEMENT_UNSIGNED && model.element == ELEMENT_POLYNOMIAL)
    type.element = ELEMENT_POLYNOMIAL;
  return type;
}

Type with_shape(Type element, Type shape) {
  element = element_of(element);
  if (!shape.lanes)
    return element;
  return type_like(
      (shape.is_scalable ? LLVMScalableVectorType : LLVMVectorType)(element.llvm, shape.lanes),
      element);
}

Type tuple_of(Type vector, unsigned count) {
  LLVMTypeRef members[MAX_TUPLE];
  for (unsigned i = 0; i < count; i++)
    members[i] = vector.llvm;
  Type tuple = vector;
  tuple.llvm = LLVMStructTypeInContext(LLVMGetTypeContext(vector.llvm), members, count, false);
  tuple.tuple_count = (uint8_t)count;
  tuple.c_name = NULL;
  return tuple;
}

Type element_of(Type type) {
  LLVMTypeRef vector = type.tuple_count ? LLVMStructGetTypeAtIndex(type.llvm, 0) : type.llvm;
  return type.lanes ? type_like(LLVMGetElementType(vector), type) : type;
}

bool is_same_type(Type a, Type b) {
  return a.llvm == b.llvm && (a.element == b.element || a.tuple_count != b.tuple_count);
}

bool have_same_size(Type a, Type b) {
  return a.bits && !a.tuple_count && !b.tuple_count && a.is_scalable == b.is_scalable &&
         (uint64_t)a.bits * lanes_of(a) == (uint64_t)b.bits * lanes_of(b);
}

unsigned class_of(Type type) {
  if (type.element == ELEMENT_OTHER && LLVMGetTypeKind(type.llvm) == LLVMTargetExtTypeKind)
    return LLVMGetTargetExtTypeNumTypeParams(type.llvm) == 1 &&
                   LLVMGetTargetExtTypeNumIntParams(type.llvm) == 1
               ? CLASS_TARGET_TUPLE
               : 0;
  if (type.is_scalable && is_integer(type))
    return type.bits == 1 ? CLASS_BOOL_SCALABLE : CLASS_INTEGER_SCALABLE;
  if (type.is_scalable)
    return is_float(type) ? CLASS_FLOAT_SCALABLE : 0;
  if (is_float(type))
    return type.lanes ? CLASS_FLOAT_VECTOR : CLASS_FLOAT;
  if (is_integer(type))
    return !type.lanes ? CLASS_INTEGER : type.bits == 1 ? CLASS_BOOL_VECTOR : CLASS_INTEGER_VECTOR;
  if (is_pointer(type))
    return type.lanes ? CLASS_POINTER_VECTOR : CLASS_POINTER;
  return 0;
}

unsigned type_class(LLVMTypeRef type) {
  return class_of(type_from_llvm(type, false));
}

static Description describe_numbers(Type type) {
  static const char letters[][3] = {[ELEMENT_SIGNED] = "i",       [ELEMENT_UNSIGNED] = "u",
                                    [ELEMENT_POLYNOMIAL] = "p",   [ELEMENT_PREDICATE] = "u",
                                    [ELEMENT_FLOAT] = "f",        [ELEMENT_BFLOAT] = "bf",
                                    [ELEMENT_DOUBLE_DOUBLE] = "f"};
  Description result = {"double_double"};
  if (type.lanes)
    (void)snprintf(result.text, sizeof result.text, "%s%ux%u%s", letters[type.element], type.bits,
                   type.lanes, type.is_scalable ? "n" : "");
  else if (type.element != ELEMENT_DOUBLE_DOUBLE)
    (void)snprintf(result.text, sizeof result.text, "%s%u", letters[type.element], type.bits);
  return result;
}

static Description describe_aggregate(Type type) {
  Description result;
  if (LLVMGetTypeKind(type.llvm) == LLVMArrayTypeKind) {
    (void)snprintf(result.text, sizeof result.text, "array(%.64s, %u)",
                   describe_llvm_type(LLVMGetElementType(type.llvm), type.is_unsigned).text,
                   (unsigned)LLVMGetArrayLength2(type.llvm));
    return result;
  }
  size_t used = (size_t)snprintf(result.text, sizeof result.text, "struct()") - 1;
  for (unsigned i = 0; i < LLVMCountStructElementTypes(type.llvm) && used < sizeof result.text; i++)
    used += (size_t)snprintf(
                result.text + used, sizeof result.text - used, "%s%s)", i ? ", " : "",
                describe_llvm_type(LLVMStructGetTypeAtIndex(type.llvm, i), type.is_unsigned).text) -
            1;
  return result;
}

Description describe_type(Type type) {
  Description result;
  if (type.c_name) {
    (void)snprintf(result.text, sizeof result.text, "%s", type.c_name);
  } else if (!type.bits && is_aggregate_type(type.llvm)) {
    result = describe_aggregate(type);
  } else if (LLVMGetTypeKind(type.llvm) == LLVMTargetExtTypeKind && !class_of(type)) {
    (void)snprintf(result.text, sizeof result.text, "target_type(\"%.64s\")",
                   LLVMGetTargetExtTypeName(type.llvm));
  } else if (!type.bits) {
    char *spelling = LLVMPrintTypeToString(type.llvm);
    (void)snprintf(result.text, sizeof result.text, "%s", spelling);
    LLVMDisposeMessage(spelling);
  } else if (type.tuple_count) {
    (void)snprintf(result.text, sizeof result.text, "tuple(%.64s, %u)", describe_numbers(type).text,
                   type.tuple_count);
  } else {
    result = describe_numbers(type);
  }
  return result;
}

Description describe_llvm_type(LLVMTypeRef type, bool is_unsigned) {
  return describe_type(type_from_llvm(type, is_unsigned));
}

bool encode_type(Type type, int64_t *literal) {
  *literal = type_literal(type.element, type.bits, type.lanes);
  if (type.is_scalable)
    *literal = scalable_literal(*literal);
  return type.bits && !type.tuple_count && !type.c_name;
}

static LLVMTypeRef element_from(LLVMContextRef context, ElementKind kind, unsigned bits) {
  switch (kind) {
  case ELEMENT_VOID:
    return LLVMVoidTypeInContext(context);
  case ELEMENT_FLOAT:
    return float_of_width(context, bits);
  case ELEMENT_BFLOAT:
    return LLVMBFloatTypeInContext(context);
  case ELEMENT_DOUBLE_DOUBLE:
    return LLVMPPCFP128TypeInContext(context);
  case ELEMENT_X86_AMX:
    return LLVMX86AMXTypeInContext(context);
  case ELEMENT_TOKEN:
    return LLVMTokenTypeInContext(context);
  default:
    return LLVMIntTypeInContext(context, bits);
  }
}

Type decode_type(LLVMContextRef context, int64_t literal) {
  Type type = {.element = (uint8_t)literal,
               .bits = (uint32_t)literal >> 8,
               .lanes = (uint32_t)(literal >> 32) & 0xffffff,
               .is_scalable = literal == scalable_literal(literal)};
  type.is_unsigned = type.element >= ELEMENT_UNSIGNED && type.element <= ELEMENT_PREDICATE;
  if (type.is_unsigned && type.bits == 1)
    type.element = ELEMENT_PREDICATE;
  type.llvm = element_from(context, type.element, type.bits);
  if (type.llvm && type.lanes)
    type.llvm = (type.is_scalable ? LLVMScalableVectorType : LLVMVectorType)(type.llvm, type.lanes);
  return type;
}
