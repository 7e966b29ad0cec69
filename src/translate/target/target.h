/* The parts that a target's record names for the translator, and the helpers that they may use. A
 * list of attributes has those that the part deals with, as " one another ". */
#ifndef BILLOW_TRANSLATE_TARGET_H
#define BILLOW_TRANSLATE_TARGET_H

#include "translate/builtins/builtins.h"

typedef enum {
  PASS_DIRECT,       /* as its own LLVM type */
  PASS_COERCED,      /* its bytes from `offset` on, as `llvm_type` */
  PASS_BY_POINTER,   /* the address of a copy; for a result, of where it goes */
  PASS_ON_STACK,     /* a copy in the argument area */
  PASS_BY_REFERENCE, /* the address of the object, which the callee copies */
  PASS_SCALABLE,     /* as the scalable vectors of `llvm_type`, one for each of its `parts` */
  PASS_NOTHING
} PassKind;

/* A vector of the processor's own length, at its place in an object. */
typedef struct {
  Type *type;
  uint64_t offset;
} ScalablePart;

enum { MAX_SCALABLE_PARTS = 12 };

typedef struct {
  PassKind kind;
  Type *type;
  LLVMTypeRef llvm_type;
  unsigned offset;
  unsigned second_offset; /* if not 0, `llvm_type` has two members, and the second is from here */
  unsigned alignment; /* of the copy on the stack; for PASS_COERCED, of its stack slot if not 0 */
  unsigned address_space; /* of the address, if one is passed; set to the generic one at first */
  bool is_extended;       /* a narrow integer fills its register, according to its sign */
  bool extends_as_signed; /* whatever its sign */
  bool is_never_extended; /* a narrow integer that stands for a record */
  bool is_split;          /* each member of `llvm_type` is an argument */
  bool is_in_register;
  bool skips_register; /* a coerced word goes twice: in a register, and then where it counts */
  const ScalablePart *parts; /* NULL for a tuple, whose members they are */
} Passing;

struct Signature {
  /* Given to the ABI, with the `type` of each Passing. */
  const char *convention;
  unsigned count, named_count, register_count;
  bool has_prototype, is_unchecked_target, saves_every_register;
  Streaming streaming;
  /* Filled in by the ABI. */
  Passing result;
  Passing *arguments;
  bool is_variadic; /* set to begin with if the prototype is */
  LLVMCallConv llvm_convention;
  const char *refusal; /* what cannot be passed, if anything */
  /* Filled in afterwards. */
  LLVMTypeRef llvm_type;
};

typedef enum {
  STORAGE_VARIABLE,
  STORAGE_CONSTANT, /* a variable whose value is known, and never changes */
  STORAGE_LITERAL   /* the same, but with no name */
} Storage;

struct CallingConvention {
  void (*classify)(Translator *t, Signature *signature);

  /* The rest is optional. */
  /* Advances the list, and returns where the argument is. Without it, va_arg is an error. */
  Place (*next_argument)(Translator *t, Place list, Type *type, bool is_microsoft);
  const char *attributes;
  const char *wide_vector_feature; /* brings registers that are used only where they are needed */
  const char *half_feature;        /* brings registers for halves; see pass_guest_halves() */
  bool ignores_zero_width_fields;  /* in a homogeneous aggregate */
  unsigned variant;                /* for functions that several conventions share */
  /* The features that both sides must have, or both lack, to agree on how a value is passed. */
  const char *(*feature_for_passing)(const Passing *passing);
  /* The attributes that its types give a function and its calls; and those of a definition alone.
   */
  void (*describe_call)(Translator *t, LLVMValueRef function_or_call, const Signature *signature);
  void (*describe_function)(Translator *t, LLVMValueRef function, const Decl *decl);
  /* Whether the callee's code would run as well in the current function. It may report an error. */
  bool (*may_inline)(Translator *t, const Decl *callee);
  /* Once all else is in it: tells the back end and the linker which convention it follows. */
  void (*describe_module)(Translator *t);
};

/* All is optional. */
struct ObjectFormat {
  bool has_local_binding;     /* a symbol can be known to be in the same program or library */
  bool lets_linker_drop_used; /* `used` binds only the compiler, and `retain` the linker too */
  /* For Core Foundation's strings: their objects, and their characters in ASCII and in UTF-16. */
  const char *string_sections[3];
  const char *attributes;
  /* If it has other rules than ELF's for which symbols are known to be local. */
  bool (*binds_locally)(const Translator *t, const Decl *decl, bool is_defined);
  /* For `#pragma comment`. Without the second, options are ignored as they are by Clang. */
  void (*ask_for_library)(Translator *t, const char *name);
  void (*pass_to_linker)(Translator *t, const char *option);
  void (*describe_module)(Translator *t); /* once all else is in it */
  /* A function or a variable, when it is declared and again when it is defined. */
  void (*describe_symbol)(Translator *t, LLVMValueRef global, Decl *decl);
  /* A function that is being defined. */
  void (*describe_function)(Translator *t, LLVMValueRef function, const Decl *decl);
};

void list_dependent_library(Translator *t, const char *name);

#define ELF_RULES                                                                                  \
  .has_local_binding = true, .lets_linker_drop_used = true,                                        \
  .ask_for_library = list_dependent_library, .string_sections = {"cfstring", ".rodata", ".rodata"}

/* How the target's ABI names the versions of a function, and how a program chooses one. */
typedef struct {
  const char *setup_routine;   /* that finds out about the processor */
  bool chooses_beside_default; /* the dispatcher is where that is defined, and not where it is used
                                */
  const char *alias_of_clones; /* the suffix of a second name for their dispatcher, or NULL */
  char *(*suffix)(const Version *version);
  LLVMValueRef (*is_usable)(Translator *t, const Version *version);
  void (*describe)(Translator *t, LLVMValueRef function, const Version *version); /* optional */
} VersionRules;

/* How the target's C departs from the usual one. All is optional. */
struct Dialect {
  /* The address space of a static object whose type names none, if it is not 0. */
  unsigned (*static_space)(Translator *t, Type *type, Storage storage);
  /* The null pointer of a type, or NULL if it is LLVM's. */
  LLVMValueRef (*null_pointer)(Translator *t, Type *type);
  /* A builtin of the target's that needs C's types, and so cannot be a definition; or NULL. */
  SyntaxBuiltin *(*find_builtin)(const char *name);
  /* For one of the target's own types, such as a matrix register; NULL if it is not supported. */
  LLVMTypeRef (*opaque_type)(Translator *t, const char *name);
  /* For a tuple of that scalable vector, if it is not a struct of them. */
  LLVMTypeRef (*tuple_type)(Translator *t, LLVMTypeRef vector, unsigned count);
  /* DWARF's number for the register with the length of scalable vectors, and what one unit adds to
   * it. */
  unsigned length_register, length_unit;
  /* Where a comparison of vectors gives one int: its truth, as an i1. */
  LLVMValueRef (*compare_vectors)(Translator *t, Operator op, Operand left, Operand right);
  /* Whether Clang may have folded the expression wrongly, so that it is better run. */
  bool (*doubts_folding)(Translator *t, const Node *node);
  const VersionRules *versions;
};

/* ---- signatures.c ---- */

/* A definition takes no more than its parameters, even without a prototype. */
const Signature *signature_of(Translator *t, Type *function, bool is_definition);
const Signature *signature_of_call(Translator *t, Type *function, const Argument *arguments,
                                   unsigned count);
bool is_indirect(const Passing *passing);
unsigned llvm_argument_count(const Passing *passing);
LLVMTypeRef piece_type(Translator *t, const Passing *passing, unsigned index);
void add_abi_attributes(Translator *t, LLVMValueRef function_or_call, const Signature *signature);

/* ---- pieces.c ---- */

/* Between a value and its form in a call. `pieces` has llvm_argument_count() values. */
void pack_argument(Translator *t, const Passing *passing, const Argument *argument,
                   LLVMValueRef *pieces);
void unpack_into(Translator *t, const Passing *passing, const LLVMValueRef *pieces, Place place);

/* ---- module.c ---- */

typedef enum {
  MERGE_MUST_AGREE = 1,
  MERGE_WARN = 2,
  MERGE_OVERRIDE = 4,
  MERGE_UNITE = 6,
  MERGE_MAX = 7,
  MERGE_MIN = 8
} ModuleFlagMerge;
void add_module_flag(Translator *t, ModuleFlagMerge merge, const char *name, unsigned number);
void add_module_text(Translator *t, const char *list, const char *text);
void add_module_flag_item(Translator *t, ModuleFlagMerge merge, const char *name,
                          LLVMMetadataRef value);

/* ---- builtins.c ---- */

/* Lowers a builtin for operands that are not the user's. Reports an error, and then returns NULL.
 */
LLVMValueRef call_builtin(Translator *t, const billow_target *target, const char *name,
                          const billow_operand *operands, unsigned count);

/* ---- versions.c ---- */

/* __builtin_cpu_supports or its kin, for that text. */
LLVMValueRef query_processor(Translator *t, const char *builtin, const char *text);

/* ---- members.c ---- */

/* The LLVM type that Clang gives an object, for conventions that pass it member by member. */
LLVMTypeRef members_type(Translator *t, Type *type);

/* ---- portable.c ---- */

/* Under -fguest, if the convention has a `half_feature`: bf16 travels as halves, in the same
 * registers, since the back end would convert it. Without that feature, both travel as integers. */
void pass_guest_halves(Translator *t, Signature *signature);

/* ---- word_pairs.c ---- */

/* `float_size` is that of the widest float that a register takes, or 0. An integer is extended to
 * fill its words if it has no more than `extended_words`. */
void classify_in_word_pairs(Translator *t, Signature *signature, unsigned float_size,
                            unsigned extended_words);
Place next_in_word_pairs(Translator *t, Place list, Type *type, bool is_microsoft);

/* ---- passing.c ---- */

void pass_directly(Passing *passing, unsigned extend_below_bits);
void pass_coerced(Passing *passing, LLVMTypeRef type);
void pass_on_stack(Passing *passing, unsigned alignment);
/* Those of a type that is made of nothing but vectors of the processor's own length, a scalable
 * tuple too. Returns how many it has, or 0 if it is no such type or has too many. */
unsigned find_scalable_parts(Translator *t, Type *type, ScalablePart parts[MAX_SCALABLE_PARTS]);
void pass_as_scalable(Translator *t, Passing *passing);
/* What most targets without rules of their own do: all but small scalars and vectors go in memory.
 */
void pass_plainly(Passing *passing, unsigned widest_integer, bool is_result);
/* A record, an array or a complex number, which no ABI takes for a scalar. */
bool is_composite(Type *type);
/* An unnamed bit-field, an empty record, or an array of those or of no elements. */
bool is_empty_field(Translator *t, const Field *field);
/* It has no data: only unnamed bit-fields, and empty records and arrays. */
bool is_empty_record(Translator *t, Type *type);
/* It is a record that ends in a flexible array, or has a member that does. */
bool has_flexible_array(Translator *t, Type *type);
/* The one scalar or vector that is all of the type, or NULL. Empty members do not count. */
Type *only_member(Translator *t, Type *type);
unsigned natural_alignment(Translator *t, Type *type);

/* An aggregate of `count` floats or vectors of one kind, with no padding. */
typedef struct {
  Type *base;
  uint64_t count;
} Homogeneous;
bool is_homogeneous(Translator *t, Type *type, bool (*is_base)(const Type *), Homogeneous *result);

/* One member of a va_list. */
Place list_member(Translator *t, Place list, uint64_t offset);
LLVMValueRef align_pointer(Translator *t, LLVMValueRef pointer, unsigned alignment);
/* Takes an argument from memory, given the place of the pointer to it. It starts at a multiple of
 * `alignment` and fills whole slots. */
Place next_in_memory(Translator *t, Place cursor, Type *type, bool is_by_pointer,
                     unsigned slot_size, unsigned alignment);
/* Takes it with `from_registers` if the condition holds, and else with `from_memory`. */
typedef Place ArgumentReader(Translator *t, Place list, const Passing *passing);
Place choose_source(Translator *t, LLVMValueRef is_in_registers, Place list, const Passing *passing,
                    ArgumentReader *from_registers, ArgumentReader *from_memory);

#endif
