/* Builtins that need the syntax tree or C's types, which libbillow does not see. */
#ifndef BILLOW_TRANSLATE_BUILTINS_H
#define BILLOW_TRANSLATE_BUILTINS_H

#include "translate/translator.h"

typedef struct {
  const Node *node;
  const char *name;
  Node *const *arguments;
  unsigned count;
  const Place *result;              /* where an aggregate goes, or NULL */
  const billow_builtin *definition; /* once one is found */
} BuiltinCall;

typedef LLVMValueRef SyntaxBuiltin(Translator *t, const BuiltinCall *call);

SyntaxBuiltin *find_syntax_builtin(const char *name);

/* For the setjmp of Windows, whose routine also takes the frame that longjmp unwinds to. */
LLVMValueRef call_with_frame(Translator *t, const BuiltinCall *call, const char *routine,
                             LLVMValueRef frame);

/* sizes.c */
SyntaxBuiltin object_size, counted_by_ref;
/* What `counted_by` says of an array at that address, or NULL. */
LLVMValueRef counted_elements(Translator *t, const Node *array, LLVMValueRef address);

/* strings.c */
SyntaxBuiltin core_foundation_string;

/* observer.c */
LLVMValueRef keep_builtin(Translator *t, const BuiltinCall *call, const billow_operand *operands);
extern const CallingConvention keeping_convention;
void observe_builtin(Translator *t, const BuiltinCall *call, const billow_builtin *form,
                     const billow_operand *operands, bool is_portable);
void survey_builtin(Translator *t, const BuiltinCall *call, const billow_target *target,
                    const billow_builtin *builtin, const billow_operand *operands, unsigned count);

#endif
