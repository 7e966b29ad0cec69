/* billow export. The meanings first become a module of functions, in which an immediate is an
 * ordinary parameter. That is then written as C or as IR. The work is done in a process of its own,
 * so it frees little, and its texts are interned. */
#ifndef BILLOW_TOOL_EXPORT_EXPORT_H
#define BILLOW_TOOL_EXPORT_EXPORT_H

#include "lower/types/llvm_types.h"
#include "tool/tool.h"

/* A function that the user asked for, under one name. */
typedef struct {
  const billow_target *target;
  const billow_builtin *form;
  const char *name;
  LLVMValueRef function;
} Exported;

typedef struct {
  LLVMModuleRef module;
  LLVMContextRef context;
  bool is_for_c;         /* which has loops, so an intrinsic on lanes stays one operation */
  GHashTable *functions; /* by their forms and constants */
  GArray *exported;
  GString *omissions; /* a line for each */
} Export;

/* A shuffle whose sources are a third operand. */
#define LATE_SHUFFLE "billow.shuffle"

const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *name_of_value(LLVMValueRef value);

/* ---- functions.c ---- */

/* One that takes each operand that `example` has as poison. NULL after an error. */
LLVMValueRef function_for(Export *export, const billow_target *target, const billow_builtin *form,
                          Example example, billow_error *error);
/* With every operand left open, but for a type flag. False if the operands choose its types. */
bool open_example(const billow_target *target, const billow_builtin *form, LLVMContextRef context,
                  Example *example);
/* The next form of a builtin, if only the range of an immediate tells the two apart; else NULL. */
const billow_builtin *next_by_range(const billow_target *target, const billow_builtin *form,
                                    LLVMContextRef context);
/* The plain function of one lane for a call of an intrinsic. */
LLVMValueRef lane_function(Export *export, LLVMValueRef call);
/* Every instruction of a function, in order. */
GPtrArray *instructions_of(LLVMValueRef function);

/* ---- variants.c ---- */

/* Emits a function with the open operands as its parameters, but `fixed` in place of those that it
 * has. NULL after an error. */
typedef LLVMValueRef VariantMaker(void *data, const Example *fixed, billow_error *error);

/* One function for all the values of the open immediates. NULL after an error. */
LLVMValueRef merge_variants(Export *export, const billow_target *target, const billow_builtin *form,
                            const Example *example, VariantMaker *make, void *data,
                            billow_error *error);

/* ---- c_header.c and ir_text.c ---- */

GString *format_c_header(Export *export);
GString *format_ir_text(Export *export);

#endif
