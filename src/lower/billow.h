/* libbillow: lowers calls of C builtins to LLVM IR at the position of a host's builder.
 *
 * The library never prints, exits or aborts, and has no mutable global state. A target may be
 * shared between threads and LLVM contexts. */
#ifndef BILLOW_H
#define BILLOW_H

#include <llvm-c/Types.h>
#include <stddef.h>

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
  BILLOW_CANNOT_LOWER = 10
} billow_status;

/* Filled in on failure. Every function accepts NULL in its place. */
typedef struct billow_error {
  billow_status status;
  int operand;       /* the index of the operand at fault, or -1 */
  char message[504]; /* one line that names the builtin and the cause */
} billow_error;

/* ---- Targets ---- */

typedef struct billow_target billow_target;

/* Opens an architecture with a set of features, or returns NULL. `features` is in LLVM's form
 * ("+sse2,+avx") and must be complete: no feature implies another here. Both strings stay the
 * caller's. Release the result with billow_target_close. */
billow_target *billow_target_open(const char *triple, const char *features, billow_error *error);
void billow_target_close(billow_target *target);

/* Succeeds if the target has the features that `needed` lists ("avx,fma|fma4": a comma is "and",
 * a bar is "or", and "sm_80+" is that version or a later one). Otherwise the message says that
 * `user` needs one, and which flag enables it. */
billow_status billow_target_require(const billow_target *target, const char *needed,
                                    const char *user, billow_error *error);

/* ---- Builtins ---- */

typedef struct billow_builtin billow_builtin;

/* The builtin of that name on the target's architecture, whatever the features, or NULL.
 * The result is constant data and needs no release. */
const billow_builtin *billow_builtin_find(const billow_target *target, const char *name);

enum billow_operand_flag {
  BILLOW_UNSIGNED = 1, /* an unsigned integer, a vector of them, or a pointer to either */
  BILLOW_VOLATILE = 2  /* a pointer to a volatile object */
};

/* An argument, with what C knows about it and an LLVM value does not. Only builtins that take
 * more than one type read the flags and the pointee. Zero means "not known". */
typedef struct billow_operand {
  LLVMValueRef value;
  LLVMTypeRef pointee;
  unsigned alignment; /* of the pointee, in bytes */
  unsigned flags;     /* billow_operand_flag */
} billow_operand;

enum billow_emit_flag {
  BILLOW_PORTABLE = 1 /* use no target intrinsic, and need no feature */
};

/* Checks the operands and emits the builtin. The builder must be inside a function of a module.
 * `*result` becomes the call's value, or NULL if it has none; C's bool is i1, here and in the
 * operands. With any status but BILLOW_OK and BILLOW_CANNOT_LOWER, nothing has been emitted.
 * A builtin may add blocks, and leave the builder in another one. An operand that is a plain load
 * with no use yet may move later in its block, but never past anything that can write memory. */
billow_status billow_builtin_emit(const billow_target *target, const billow_builtin *builtin,
                                  LLVMBuilderRef builder, const billow_operand *operands,
                                  size_t operand_count, unsigned flags, LLVMValueRef *result,
                                  billow_error *error);

#ifdef __cplusplus
}
#endif

#endif
