/* libbillow: lowers C builtins to LLVM IR for a host compiler, through LLVM-C.
 *
 * Ownership. Targets and vector builders are released with their _close functions, which accept
 * NULL. Strings and arrays that the caller passes stay the caller's. Builtins, and the strings that
 * the library returns, are constant data. Values and types belong to the host's context.
 *
 * Errors. The library never prints, exits or aborts. A call that is refused fills in its `error`,
 * which may be NULL, and leaves the module as it was.
 *
 * Threads. There is no mutable global state. A target may be shared between threads, and each
 * thread needs an LLVM context of its own.
 *
 * Builders. A builder must be inside a function of a module, and may be in the middle of a block.
 */
#ifndef BILLOW_H
#define BILLOW_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum billow_status {
  BILLOW_OK = 0,
  BILLOW_NO_MEMORY = 1,
  BILLOW_UNKNOWN_TARGET = 2,
  BILLOW_UNKNOWN_BUILTIN = 3,
  BILLOW_MISSING_FEATURE = 4,
  BILLOW_WRONG_OPERAND_COUNT = 5,
  BILLOW_WRONG_OPERAND_TYPE = 6,
  BILLOW_NOT_CONSTANT = 7,
  BILLOW_OUT_OF_RANGE = 8,
  BILLOW_NOT_PORTABLE = 9,
  BILLOW_CANNOT_LOWER = 10,
  BILLOW_UNSUPPORTED_MODE = 11, /* a floating-point mode that the processor cannot honour, or a
                                   function in the wrong streaming mode */
  BILLOW_BAD_DEFINITIONS = 12   /* the message starts with the file, the line and the column */
} billow_status;

typedef struct billow_error {
  billow_status status;
  int operand;       /* the index of the operand at fault, or -1 */
  char message[504]; /* one line that names the builtin and the cause */
} billow_error;

/* ---- Targets ---- */

typedef struct billow_target billow_target;

/* Takes what LLVMCreateTargetMachine takes, and returns NULL on failure. `cpu` brings its features,
 * and may be NULL for the architecture's baseline. `features` ("+avx2,-fma") may be NULL too; each
 * brings those that it implies, or takes away those that need it. The triple's system decides what
 * `long` and `long double` are. A system, processor or feature that is not known is a failure. */
billow_target *billow_target_open(const char *triple, const char *cpu, const char *features,
                                  billow_error *error);
/* For a host that has worked the features out: the target has those in the list, and no others. */
billow_target *billow_target_open_exact(const char *triple, const char *features,
                                        billow_error *error);
void billow_target_close(billow_target *target);

/* Adds the definitions of a .def file, which hide any of the same name. Its builtins and their
 * strings last as long as the target. Call it before the target is shared between threads. The file
 * is checked by a program of billow's, so this starts a process and waits for it. */
billow_status billow_target_load(billow_target *target, const char *path, billow_error *error);
/* Gives `target` the files that `lender` has loaded, in place of its own. `lender` may be for
 * another architecture, and must outlast it. */
void billow_target_borrow(billow_target *target, const billow_target *lender);

/* Such as "x86_64". */
const char *billow_target_architecture(const billow_target *target);
/* All that it has, as "+a,+b". The text lasts as long as the target. */
const char *billow_target_features(const billow_target *target);
/* The name of each architecture that billow knows, from 0 on, and then NULL. Each also serves as
 * a triple, for its most usual system. */
const char *billow_architecture(size_t index);

/* Succeeds if the target has the features that `needed` lists ("avx,fma|fma4": a comma is "and",
 * a bar is "or", "!avx" is "not", and "sm_80+" is that version or a later one). Otherwise the
 * message says that `user` needs one, and how to enable it. */
billow_status billow_target_require(const billow_target *target, const char *needed,
                                    const char *user, billow_error *error);

/* The plainest processor with the features that the target lacks; NULL if there is none, or if the
 * target lacks nothing. */
const char *billow_target_suggest(const billow_target *target, const char *needed);

/* ---- Emitting a builtin ---- */

/* One form of a builtin, or of a vendor's intrinsic such as _mm_add_epi32. A name has several if
 * they differ in the number of operands, are chosen by a constant such as NEON's type flag, or are
 * overloads such as those of vec_add. */
typedef struct billow_builtin billow_builtin;

/* The first form of that name on the target's architecture, whatever the features, or NULL. */
const billow_builtin *billow_builtin_find(const billow_target *target, const char *name);

enum billow_operand_flag {
  BILLOW_UNSIGNED = 1, /* an unsigned integer, a vector of them, or a pointer to either */
  BILLOW_VOLATILE = 2, /* a pointer to a volatile object */
  BILLOW_CONST = 4     /* a pointer to a const object; it only ever describes a parameter */
};

/* An argument, with what C knows about it and an LLVM value does not. Only builtins that take
 * more than one type read the sign and the pointee. Zero means "not known". */
typedef struct billow_operand {
  LLVMValueRef value;
  LLVMTypeRef pointee;
  unsigned alignment; /* of the pointee, in bytes */
  unsigned flags;     /* billow_operand_flag */
} billow_operand;

enum billow_emit_flag {
  /* Three levels, each of which includes those before it. */
  BILLOW_PORTABLE = 1, /* use no target intrinsic and no assembly, and need no feature */
  BILLOW_PLAIN = 3,    /* use no intrinsic at all, and make no poison */
  BILLOW_SCALAR = 7    /* only move vectors, and compute on their lanes */
};

/* The form of that builtin which takes these operands, or NULL. Only their number and their
 * constants count here, but for overloads also their types, signs and pointees. */
const billow_builtin *billow_builtin_choose(const billow_target *target,
                                            const billow_builtin *builtin,
                                            const billow_operand *operands, size_t operand_count,
                                            billow_error *error);

/* Chooses the form, checks the operands and emits it. `*result` becomes the call's value, or NULL
 * if it has none; C's bool is i1, here and in the operands.
 * A builtin may add blocks, and leave the builder in another one. An operand that is a plain load
 * with no use yet may move later in its block, but never past anything that can write memory. */
billow_status billow_builtin_emit(const billow_target *target, const billow_builtin *builtin,
                                  LLVMBuilderRef builder, const billow_operand *operands,
                                  size_t operand_count, unsigned flags, LLVMValueRef *result,
                                  billow_error *error);

/* ---- Describing builtins ---- */

/* Every form on the target's architecture, in the order of their names. Start from NULL; NULL
 * follows the last. */
const billow_builtin *billow_builtin_next(const billow_target *target,
                                          const billow_builtin *previous);

typedef enum billow_portability {
  BILLOW_NEVER_PORTABLE = 0,
  BILLOW_PARTLY_PORTABLE = 1, /* for some operands */
  BILLOW_ALWAYS_PORTABLE = 2
} billow_portability;

const char *billow_builtin_name(const billow_builtin *builtin);
/* For a vendor's intrinsic, its type in C: "__m128i (__m128i a, int imm)". NULL for a builtin. */
const char *billow_builtin_prototype(const billow_builtin *builtin);
/* In the form that billow_target_require takes. */
const char *billow_builtin_features(const billow_builtin *builtin);
/* In words, what the operands must meet beyond their types; or "". */
const char *billow_builtin_requirement(const billow_builtin *builtin);
billow_portability billow_builtin_portability(const billow_builtin *builtin);
/* The definition file, from the top of billow's sources; or an intrinsic's header. `line` may be
 * NULL. */
const char *billow_builtin_source(const billow_builtin *builtin, unsigned *line);
size_t billow_builtin_parameter_count(const billow_builtin *builtin);

typedef enum billow_parameter_kind {
  BILLOW_VALUE = 0,
  BILLOW_POINTER = 1,
  BILLOW_IMMEDIATE = 2, /* a constant */
  BILLOW_TYPE_FLAG = 3, /* the one constant that chooses this form */
  BILLOW_TEXT = 4       /* a constant pointer to a constant C string */
} billow_parameter_kind;

typedef struct billow_range {
  int64_t first, last, step;
} billow_range;

enum { BILLOW_MAX_OPERANDS = 64, BILLOW_MAX_RANGES = 32, BILLOW_ANY_ADDRESS_SPACE = -1 };

typedef struct billow_parameter {
  const char *name;
  billow_parameter_kind kind;
  /* Of the value, or of a pointer's pointee. NULL for a text, and where the operands choose it. */
  LLVMTypeRef type;
  unsigned flags;    /* billow_operand_flag */
  int address_space; /* of a pointer */
  /* None if it takes every value of its type, or if the operands choose them. */
  size_t range_count;
  billow_range ranges[BILLOW_MAX_RANGES];
  char spelling[256]; /* as in a definition: "i16x8", "*const u8", "0..255", "any integer" */
} billow_parameter;

/* The types are made in `context`. `operands` may be NULL; otherwise it holds those before `index`,
 * which settle a type or a range that depends on them. */
billow_status billow_builtin_parameter(const billow_target *target, const billow_builtin *builtin,
                                       LLVMContextRef context, const billow_operand *operands,
                                       size_t index, billow_parameter *parameter,
                                       billow_error *error);
/* The same for the result, which is a BILLOW_VALUE and may be void. */
billow_status billow_builtin_result(const billow_target *target, const billow_builtin *builtin,
                                    LLVMContextRef context, const billow_operand *operands,
                                    billow_parameter *result, billow_error *error);

/* Calls `visit` with sets of operands that the form takes: each class of type, and the edges of
 * each range. A poison value stands for any value of its type, and a text is a constant array. */
typedef void billow_example_visitor(void *data, const billow_operand *operands, size_t count);
billow_status billow_builtin_examples(const billow_target *target, const billow_builtin *builtin,
                                      LLVMContextRef context, billow_example_visitor *visit,
                                      void *data, billow_error *error);

/* ---- Whole modules ---- */

/* Told of each failure, with the instruction, function or variable at fault. It must not change
 * them. For a module's own assembly it gets the first function, or NULL if there is none. */
typedef void billow_reporter(void *data, LLVMValueRef where, const billow_error *error);

/* Lowers each call of a declared function that is named after a builtin, and undoes what the
 * calling convention did to its vectors. A function's "target-cpu" and "target-features" replace
 * the target's. If any call is refused, none is lowered. Returns the status of the first failure.
 * `report` may be NULL.
 *
 * IR has no signs and no pointees, so a builtin with parameters of any integer type or any pointee
 * has those types after its name, one for each "any": __builtin_add_overflow.i32.u32.u64. */
billow_status billow_module_lower(const billow_target *target, LLVMModuleRef module, unsigned flags,
                                  billow_reporter *report, void *data);

/* Replaces each call of a target's intrinsic with target-independent IR. Those that have no such
 * meaning stay and are reported, and the result is then BILLOW_NOT_PORTABLE. So are assembly, and
 * the types, address spaces, calling conventions and atomic scopes that only some targets have.
 * Functions lose the "target-cpu" and "target-features" that they no longer need. */
billow_status billow_module_make_portable(LLVMModuleRef module, billow_reporter *report,
                                          void *data);

/* The same at any level of billow_emit_flag, and with the meanings that `definitions` has loaded;
 * it may be NULL. The plain and the scalar level apply to the module's own code too. */
billow_status billow_module_port(const billow_target *definitions, LLVMModuleRef module,
                                 unsigned flags, billow_reporter *report, void *data);

/* Some back ends depart from the IR: 32-bit Arm's vectors flush subnormal numbers,
 * for instance. The portable code that billow emits is rewritten to avoid that, on the target that
 * the module's triple and the function's attributes name. This does the same to all the rest, such
 * as the plain operators in which headers write some intrinsics. Call it after optimising. */
void billow_module_keep_exact(LLVMModuleRef module);

/* If the module has a portable _mm_getcsr or _mm_setcsr, or else if `always` is true, makes each of
 * its operations on floats obey the mode that is current there, as x86's would. Call it before
 * optimising; the two functions above that take a reporter do it themselves. A test of the flags of
 * exceptions, on a processor that has none, is reported. */
billow_status billow_module_follow_modes(LLVMModuleRef module, bool always, billow_reporter *report,
                                         void *data);

/* ---- Checked helpers. Each returns its instruction or its value, or NULL after an error. ---- */

/* Calls "llvm.smax" or "smax". The overload types come from the operands and from `result`, which
 * may be NULL where the operands settle it. LLVM's verifier checks the call before it is made, but
 * knows neither the features nor the ranges that a target's intrinsic needs. */
LLVMValueRef billow_call_intrinsic(LLVMBuilderRef builder, const char *name, LLVMTypeRef result,
                                   const LLVMValueRef *operands, size_t operand_count,
                                   billow_error *error);

/* Pointers carry their alignment and BILLOW_VOLATILE. `byte` is an i8, and `size` any integer. */
LLVMValueRef billow_memset(LLVMBuilderRef builder, billow_operand to, LLVMValueRef byte,
                           LLVMValueRef size, billow_error *error);
LLVMValueRef billow_memcpy(LLVMBuilderRef builder, billow_operand to, billow_operand from,
                           LLVMValueRef size, billow_error *error);
LLVMValueRef billow_memmove(LLVMBuilderRef builder, billow_operand to, billow_operand from,
                            LLVMValueRef size, billow_error *error);

/* `slot` is an alloca. */
LLVMValueRef billow_lifetime_start(LLVMBuilderRef builder, LLVMValueRef slot, billow_error *error);
LLVMValueRef billow_lifetime_end(LLVMBuilderRef builder, LLVMValueRef slot, billow_error *error);

LLVMValueRef billow_assume(LLVMBuilderRef builder, LLVMValueRef condition, billow_error *error);
LLVMValueRef billow_assume_aligned(LLVMBuilderRef builder, LLVMValueRef pointer, unsigned alignment,
                                   billow_error *error);

/* `mask` is a vector of i1. Lanes that it leaves out touch no memory, and come from `otherwise`,
 * which may be poison. For a gather or a scatter, `pointers` is a vector. */
LLVMValueRef billow_masked_load(LLVMBuilderRef builder, LLVMValueRef pointer, unsigned alignment,
                                LLVMValueRef mask, LLVMValueRef otherwise, billow_error *error);
LLVMValueRef billow_masked_store(LLVMBuilderRef builder, LLVMValueRef pointer, unsigned alignment,
                                 LLVMValueRef mask, LLVMValueRef value, billow_error *error);
LLVMValueRef billow_masked_gather(LLVMBuilderRef builder, LLVMValueRef pointers, unsigned alignment,
                                  LLVMValueRef mask, LLVMValueRef otherwise, billow_error *error);
LLVMValueRef billow_masked_scatter(LLVMBuilderRef builder, LLVMValueRef pointers,
                                   unsigned alignment, LLVMValueRef mask, LLVMValueRef value,
                                   billow_error *error);

/* A private constant with these bytes and a NUL after them. It needs no builder. */
LLVMValueRef billow_global_string(LLVMModuleRef module, const char *bytes, size_t length,
                                  billow_error *error);

/* ---- Garbage collection. The function needs a strategy: see LLVMSetGC. ---- */

typedef struct billow_statepoint {
  uint64_t id; /* goes into the stack map */
  uint32_t patch_bytes;
  LLVMTypeRef function_type;
  LLVMValueRef callee;
  const LLVMValueRef *arguments;
  size_t argument_count;
  const LLVMValueRef *live; /* the pointers that the collector may move */
  size_t live_count;
  const LLVMValueRef *deoptimization; /* values to record for the runtime */
  size_t deoptimization_count;
} billow_statepoint;

LLVMValueRef billow_gc_call(LLVMBuilderRef builder, const billow_statepoint *statepoint,
                            billow_error *error);
/* Ends the block. The host starts `unwind` with a landingpad of type token. */
LLVMValueRef billow_gc_invoke(LLVMBuilderRef builder, const billow_statepoint *statepoint,
                              LLVMBasicBlockRef normal, LLVMBasicBlockRef unwind,
                              billow_error *error);
/* What the callee returned. `token` is the result of either function above. */
LLVMValueRef billow_gc_result(LLVMBuilderRef builder, LLVMValueRef token, billow_error *error);
/* Where `derived`, which points into the object `base`, is afterwards. Both must be among the live
 * pointers, and may be the same. On the unwinding path, `token` is the landingpad. */
LLVMValueRef billow_gc_relocate(LLVMBuilderRef builder, LLVMValueRef token, LLVMValueRef base,
                                LLVMValueRef derived, billow_error *error);

/* ---- The vector builder ----
 *
 * It emits operations on one vector type, and refuses values of any other. After an error, that
 * function and all later ones emit nothing and return NULL, so a host can check once, at the end.
 */

typedef struct billow_vectors billow_vectors;

/* `element` is i8 to i64, half, float or double, and there are 1 to 256 lanes. `flags` may be
 * BILLOW_UNSIGNED. `target` only chooses between forms with the same meaning, and may be NULL.
 * The builder and the target must outlive the result. */
billow_vectors *billow_vectors_open(const billow_target *target, LLVMBuilderRef builder,
                                    LLVMTypeRef element, unsigned lanes, unsigned flags,
                                    billow_error *error);
void billow_vectors_close(billow_vectors *v);
/* The first error, or NULL. It lasts as long as `v`. */
const billow_error *billow_vectors_error(const billow_vectors *v);
LLVMTypeRef billow_vectors_type(const billow_vectors *v);

LLVMValueRef billow_vector_add(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef billow_vector_sub(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef billow_vector_mul(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef billow_vector_div(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
/* Where either lane is a NaN, these give b's, as x86's instructions do. */
LLVMValueRef billow_vector_max(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef billow_vector_min(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
/* a * b + c, fused where that is faster. */
LLVMValueRef billow_vector_multiply_add(billow_vectors *v, LLVMValueRef a, LLVMValueRef b,
                                        LLVMValueRef c);
LLVMValueRef billow_vector_floor(billow_vectors *v, LLVMValueRef a);
/* A NaN becomes `low`. */
LLVMValueRef billow_vector_clamp(billow_vectors *v, LLVMValueRef a, LLVMValueRef low,
                                 LLVMValueRef high);

typedef enum billow_comparison {
  BILLOW_EQUAL = 0,
  BILLOW_NOT_EQUAL = 1, /* the only one that holds for a NaN */
  BILLOW_LESS = 2,
  BILLOW_LESS_OR_EQUAL = 3,
  BILLOW_GREATER = 4,
  BILLOW_GREATER_OR_EQUAL = 5
} billow_comparison;

/* A mask of the same type: all ones where the comparison holds, and zero elsewhere. */
LLVMValueRef billow_vector_compare(billow_vectors *v, billow_comparison comparison, LLVMValueRef a,
                                   LLVMValueRef b);
/* These work on the bits, of floats too. */
LLVMValueRef billow_vector_and(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef billow_vector_or(billow_vectors *v, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef billow_vector_not(billow_vectors *v, LLVMValueRef a);

LLVMValueRef billow_vector_splat(billow_vectors *v, LLVMValueRef scalar);

/* `offset` is a signed integer that counts elements, or NULL for none. The address need only be
 * aligned for an element. A store returns its instruction. */
LLVMValueRef billow_vector_load(billow_vectors *v, LLVMValueRef pointer, LLVMValueRef offset);
LLVMValueRef billow_vector_load_scalar(billow_vectors *v, LLVMValueRef pointer,
                                       LLVMValueRef offset);
LLVMValueRef billow_vector_load_broadcast(billow_vectors *v, LLVMValueRef pointer,
                                          LLVMValueRef offset);
LLVMValueRef billow_vector_store(billow_vectors *v, LLVMValueRef pointer, LLVMValueRef offset,
                                 LLVMValueRef vector);
LLVMValueRef billow_vector_store_scalar(billow_vectors *v, LLVMValueRef pointer,
                                        LLVMValueRef offset, LLVMValueRef scalar);
LLVMValueRef billow_vector_store_broadcast(billow_vectors *v, LLVMValueRef pointer,
                                           LLVMValueRef offset, LLVMValueRef scalar);

/* The number of lanes must be even. */
LLVMValueRef billow_vector_low_half(billow_vectors *v, LLVMValueRef a);
LLVMValueRef billow_vector_high_half(billow_vectors *v, LLVMValueRef a);

/* These add floats in whichever order is fastest. */
LLVMValueRef billow_vector_sum(billow_vectors *v, LLVMValueRef a);
/* A vector of `count` lanes, from 1 to 256, in which lane i is the sum of vectors[i]. */
LLVMValueRef billow_vector_sums(billow_vectors *v, const LLVMValueRef *vectors, size_t count);

/* A mutable vector or scalar, which LLVM's optimiser keeps in a register. It is set here. */
LLVMValueRef billow_vector_variable(billow_vectors *v, LLVMValueRef initial);
LLVMValueRef billow_vector_get(billow_vectors *v, LLVMValueRef variable);
LLVMValueRef billow_vector_set(billow_vectors *v, LLVMValueRef variable, LLVMValueRef value);

#ifdef __cplusplus
}
#endif

#endif
