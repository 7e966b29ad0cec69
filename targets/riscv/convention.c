/* RISC-V's ILP32 and LP64, with no registers for floats, or with those of either width. */
#include "isa.h"
#include "translate/target/target.h"

static void classify(Translator *t, Signature *signature) {
  const char variant = t->settings->abi[strlen(t->settings->abi) - 1];
  if (variant == 'e')
    signature->refusal = "the calling conventions for RVE";
  if (g_strcmp0(signature->convention, "riscv_vector_cc") == 0)
    signature->llvm_convention = (LLVMCallConv)110; /* RISCV_VectorCall */
  classify_in_word_pairs(t, signature, variant == 'd' ? 8 : variant == 'f' ? 4 : 0, 2);
}

/* With these, a back end that is given only the IR marks the object as Clang's is marked. */
static void describe_module(Translator *t) {
  g_autofree char *isa =
      riscv_isa_name(8 * LLVMPointerSize(t->layout), t->settings->processor.features);
  add_module_flag_item(t, MERGE_MUST_AGREE, "target-abi", text_item(t, t->settings->abi));
  if (isa)
    add_module_flag_item(t, MERGE_UNITE, "riscv-isa",
                         metadata_list(t, (LLVMMetadataRef[]){text_item(t, isa)}, 1));
  add_module_flag(t, MERGE_MIN, "SmallDataLimit", 0);
}

static void describe_function(Translator *t, LLVMValueRef function, const Decl *decl) {
  const Attribute *handler = find_attribute(decl, "interrupt");
  if (handler)
    add_text_attribute(t, function, "interrupt", *handler->text ? handler->text : "machine");
}

const CallingConvention riscv_convention = {.classify = classify,
                                            .next_argument = next_in_word_pairs,
                                            .describe_function = describe_function,
                                            .attributes =
                                                " interrupt riscv_rvv_vector_bits riscv_vector_cc ",
                                            .describe_module = describe_module};

/* It knows only how many bytes each member has. */
static LLVMTypeRef tuple_type(Translator *t, LLVMTypeRef vector, unsigned count) {
  const uint64_t lane_size = LLVMABISizeOfType(t->layout, LLVMGetElementType(vector));
  LLVMTypeRef bytes =
      LLVMScalableVectorType(t->i8, (unsigned)lane_size * LLVMGetVectorSize(vector));
  return LLVMTargetExtTypeInContext(t->context, "riscv.vector.tuple", &bytes, 1, &count, 1);
}

/* The register is vlenb. */
const Dialect riscv_dialect = {.tuple_type = tuple_type, .length_register = 7202, .length_unit = 8};
