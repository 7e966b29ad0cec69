#include "lower/types/llvm_types.h"

#include <stddef.h>

bool is_vector_type(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

LLVMTypeRef element_type(LLVMTypeRef type) {
  return is_vector_type(type) ? LLVMGetElementType(type) : type;
}

unsigned lane_count(LLVMTypeRef type) {
  return is_vector_type(type) ? LLVMGetVectorSize(type) : 1;
}

unsigned element_bits(LLVMTypeRef type) {
  LLVMTypeRef element = element_type(type);
  switch (LLVMGetTypeKind(element)) {
  case LLVMIntegerTypeKind:
    return LLVMGetIntTypeWidth(element);
  case LLVMHalfTypeKind:
  case LLVMBFloatTypeKind:
    return 16;
  case LLVMFloatTypeKind:
    return 32;
  case LLVMDoubleTypeKind:
    return 64;
  case LLVMX86_FP80TypeKind:
    return 80;
  case LLVMFP128TypeKind:
  case LLVMPPC_FP128TypeKind:
    return 128;
  default:
    return 0;
  }
}

bool is_aggregate_type(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind || LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

bool has_unknown_size(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++)
    if (has_unknown_size(LLVMStructGetTypeAtIndex(type, i)))
      return true;
  return kind == LLVMScalableVectorTypeKind || kind == LLVMTargetExtTypeKind ||
         (kind == LLVMArrayTypeKind && has_unknown_size(LLVMGetElementType(type)));
}

bool has_integer_lanes(LLVMTypeRef type) {
  return LLVMGetTypeKind(element_type(type)) == LLVMIntegerTypeKind;
}

bool has_float_lanes(LLVMTypeRef type) {
  return element_bits(type) != 0 && !has_integer_lanes(type);
}

bool has_pointer_lanes(LLVMTypeRef type) {
  return LLVMGetTypeKind(element_type(type)) == LLVMPointerTypeKind;
}

LLVMTypeRef float_of_width(LLVMContextRef context, uint64_t bits) {
  switch (bits) {
  case 16:
    return LLVMHalfTypeInContext(context);
  case 32:
    return LLVMFloatTypeInContext(context);
  case 64:
    return LLVMDoubleTypeInContext(context);
  case 80:
    return LLVMX86FP80TypeInContext(context);
  case 128:
    return LLVMFP128TypeInContext(context);
  default:
    return NULL;
  }
}
