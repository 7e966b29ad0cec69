#include "conventions.h"

bool has_convention(const Signature *signature, const char *name) {
  return g_strcmp0(signature->convention, name) == 0;
}

void number_convention(Signature *signature) {
  static const struct {
    const char *name;
    LLVMCallConv number;
  } conventions[] = {
      {"fastcall", LLVMX86FastcallCallConv}, {"intel_ocl_bicc", LLVMIntelOCLBICallConv},
      {"ms_abi", LLVMWin64CallConv},         {"regcall", LLVMX86RegCallCallConv},
      {"stdcall", LLVMX86StdcallCallConv},   {"sysv_abi", LLVMX8664SysVCallConv},
      {"thiscall", LLVMX86ThisCallCallConv}, {"vectorcall", LLVMX86VectorCallCallConv}};
  for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++)
    if (has_convention(signature, conventions[i].name))
      signature->llvm_convention = conventions[i].number;
}

static bool fills_vector_register(const Type *type) {
  return type->kind == TYPE_FLOAT
             ? type->format != FLOAT_X87
             : type->kind == TYPE_VECTOR && type->size >= 16 && type->size <= 64;
}

uint64_t vector_register_count(Translator *t, Type *type) {
  Homogeneous members;
  if (is_homogeneous(t, type, fills_vector_register, &members))
    return members.count <= 4 ? members.count : 0;
  return fills_vector_register(type);
}

void pass_in_spare_vectors(Translator *t, Passing *passing) {
  pass_coerced(passing, members_type(t, passing->type));
  passing->is_split = false;
  passing->is_in_register = true;
  passing->alignment = 0;
}

/* The processor itself puts the frame that a handler's first parameter points to on the stack. */
void describe_x86_function(Translator *t, LLVMValueRef function, const Decl *decl) {
  if (!find_attribute(decl, "interrupt"))
    return;
  LLVMSetFunctionCallConv(function, LLVMX86INTRCallConv);
  Type *frame = decl->parameters[0]->type->inner;
  add_type_attribute(t, function, 1, "byval", frame->is_complete ? memory_type(t, frame) : t->i8);
}
