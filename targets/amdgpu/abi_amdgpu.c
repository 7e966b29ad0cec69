/* Kernels and functions on AMDGPU, with scalars, pointers and vectors as their arguments. */
#include "translate/abi.h"

enum { CODE_OBJECT_VERSION = 600 };

static void classify_value(Signature *signature, Passing *passing) {
  if (is_composite(passing->type))
    signature->refusal = "passing or returning a record or a complex number by value";
  pass_directly(passing, signature->convention ? 0 : 32);
}

static void classify(Translator *t, Signature *signature) {
  (void)t;
  if (signature->convention && g_str_equal(signature->convention, "device_kernel"))
    signature->llvm_convention = LLVMAMDGPUKERNELCallConv;
  classify_value(signature, &signature->result);
  for (unsigned i = 0; i < signature->count; i++)
    classify_value(signature, &signature->arguments[i]);
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  return next_in_memory(t, list, type, false, 4, 4);
}

static void describe_module(Translator *t) {
  add_module_flag(t, MERGE_MUST_AGREE, "amdhsa_code_object_version", CODE_OBJECT_VERSION);
}

static void describe_function(Translator *t, LLVMValueRef function, const Decl *decl) {
  const Attribute *sizes = find_attribute(decl, "amdgpu_flat_work_group_size");
  if (sizes && sizes->numbers[0]) {
    g_autofree char *text =
        g_strdup_printf("%d,%d", (int)sizes->numbers[0], (int)sizes->numbers[1]);
    add_text_attribute(t, function, "amdgpu-flat-work-group-size", text);
  }
}

const Abi amdgpu_abi = {.triples = (const char *const[]){"amdgcn-*", NULL},
                        .classify = classify,
                        .next_argument = next_argument,
                        .attributes = " amdgpu_kernel device_kernel amdgpu_flat_work_group_size ",
                        .describe_module = describe_module,
                        .describe_function = describe_function};
