/* The parts of `billow explain`. */
#ifndef BILLOW_TOOL_EXPLAIN_H
#define BILLOW_TOOL_EXPLAIN_H

#include "tool/tool.h"

typedef struct {
  const char *triple, *cpu;
  const char *features; /* as "+a,+b" */
} Machine;

typedef struct {
  const char *name;
  Machine chosen;           /* the user's, and NULL where there was no choice */
  const char *architecture; /* of the chosen triple, or NULL */
} Question;

/* ---- listing.c ---- */

/* The name of the function that the listings show. */
#define EXAMPLE "example"

/* The user's machine if it is of the showcase's architecture, and otherwise the showcase's. */
Machine native_machine(const Question *question, const Showcase *showcase);
/* The user's machine, or else the showcase's. */
Machine portable_machine(const Question *question, const Showcase *showcase);
void optimize_example(LLVMModuleRef module);
/* The "target", the "ir" of one function, and its "instructions" there; those are null if LLVM
 * cannot compile it. */
json_t *make_listing(LLVMValueRef function, Machine machine);
void prepare_module(LLVMModuleRef module, Machine machine);

/* ---- explain_forms.c ---- */

/* Adds an object for each form. */
void explain_forms(const Question *question, const Showcase *showcase, json_t *forms);

#endif
