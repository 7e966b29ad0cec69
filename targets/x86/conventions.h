/* What x86's calling conventions share. On x86-64, an attribute chooses the other system's. */
#ifndef BILLOW_TARGETS_X86_CONVENTIONS_H
#define BILLOW_TARGETS_X86_CONVENTIONS_H

#include "translate/target/target.h"

#define X86_ATTRIBUTES " function_return intel_ocl_bicc interrupt no_caller_saved_registers "
#define X86_64_ATTRIBUTES                                                                          \
  X86_ATTRIBUTES                                                                                   \
  "ms_abi preserve_all preserve_most preserve_none regcall swiftcall sysv_abi vectorcall "

/* The variants: how Clang passes some types on other systems than Linux. */
enum {
  INT128_LANES_IN_REGISTERS = 1 << 0,
  ONE_LANE_IS_INTEGER = 1 << 1,
  KEEPS_HALF_OF_X87 =
      1 << 2, /* a union's second eightbyte of a long double is for an SSE register */
  LONG_DOUBLE_BY_POINTER = 1 << 3
};

/* ---- conventions.c ---- */

bool has_convention(const Signature *signature, const char *name);
/* Gives the signature LLVM's number for the convention that it names. */
void number_convention(Signature *signature);
/* How many vector registers vectorcall and regcall would give the type; 0 if it is not for them. */
uint64_t vector_register_count(Translator *t, Type *type);
/* For such an aggregate, whose members then take the registers that the scalars have left. */
void pass_in_spare_vectors(Translator *t, Passing *passing);
void describe_x86_function(Translator *t, LLVMValueRef function, const Decl *decl);

/* ---- convention_microsoft.c and convention_system_v.c ---- */

void classify_microsoft(Translator *t, Signature *signature);
void classify_system_v(Translator *t, Signature *signature);
Place next_microsoft_argument(Translator *t, Place list, Type *type);

#endif
