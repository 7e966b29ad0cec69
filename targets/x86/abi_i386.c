/* The System V calling convention for i386: everything but vectors goes on the stack. */
#include "translate/abi.h"

enum { SLOT = 4 };

static bool is_wide_bit_int(const Type *type) {
  return type->is_bit_precise && type->bits > 64;
}

static void classify_result(Translator *t, Passing *passing) {
  Type *type = passing->type;
  if (type->kind == TYPE_COMPLEX && type->size <= 8)
    pass_coerced(passing, type->inner->kind == TYPE_FLOAT && type->inner->format == FLOAT_HALF
                              ? LLVMVectorType(value_type(t, type->inner), 2)
                              : integer_type(t, 8 * type->size));
  else if (is_composite(type) || is_wide_bit_int(type))
    passing->kind = PASS_BY_POINTER;
  else
    pass_directly(passing, 32);
}

static void classify_argument(Translator *t, Passing *passing) {
  Type *type = passing->type;
  const bool is_mmx = type->kind == TYPE_VECTOR && type->size == 8 &&
                      type->inner->kind != TYPE_FLOAT && type->inner->size < 8;
  if (is_empty_record(t, type))
    passing->kind = PASS_NOTHING;
  else if (is_composite(type))
    pass_on_stack(passing, SLOT);
  else if (is_mmx)
    pass_coerced(passing, t->i64);
  else if (is_wide_bit_int(type))
    passing->kind = PASS_BY_POINTER;
  else
    pass_directly(passing, 32);
}

static void classify(Translator *t, Signature *signature) {
  if (signature->convention && g_str_equal(signature->convention, "stdcall"))
    signature->llvm_convention = LLVMX86StdcallCallConv;
  classify_result(t, &signature->result);
  for (unsigned i = 0; i < signature->count; i++)
    classify_argument(t, &signature->arguments[i]);
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  if (is_empty_record(t, type))
    return new_temporary(t, type);
  const bool is_aligned = !is_composite(type) && type->alignment >= 16;
  return next_in_memory(t, list, type, is_wide_bit_int(type), SLOT,
                        is_aligned ? type->alignment : SLOT);
}

const Abi i386_abi = {.triples = (const char *const[]){"i[3-6]86-*-linux*", "i[3-6]86-*-none*",
                                                       "i[3-6]86-*-elf", NULL},
                      .classify = classify,
                      .next_argument = next_argument,
                      .attributes = " cdecl stdcall "};
