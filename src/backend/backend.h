/* LLVM's optimiser and code generator. */
#ifndef BILLOW_BACKEND_BACKEND_H
#define BILLOW_BACKEND_BACKEND_H

#include "frontend/frontend.h"

#include <llvm-c/Types.h>

typedef enum { FORMAT_NOTHING, FORMAT_IR, FORMAT_BITCODE, FORMAT_ASSEMBLY, FORMAT_OBJECT } Format;

typedef enum {
  PHASE_PARSE,
  PHASE_TRANSLATE,
  PHASE_OPTIMIZE,
  PHASE_EMIT,
  PHASE_WRITE,
  PHASES
} Phase;

typedef struct {
  gint64 last, times[PHASES]; /* in microseconds */
} Stopwatch;

/* The time since the last lap went to this phase. */
static inline void lap(Stopwatch *watch, Phase phase) {
  const gint64 now = g_get_monotonic_time();
  watch->times[phase] += now - watch->last;
  watch->last = now;
}

/* The contents of the files that a unit becomes. Each may be NULL. */
typedef struct {
  bool keeps_stages; /* is set beforehand, for -save-temps */
  GBytes *output, *split_debug;
  const char *split_debug_path;
  GBytes *first_bitcode, *assembly; /* the stages */
} Products;

/* ---- backend.c ---- */

void register_back_ends(void);
/* True if LLVM writes no objects for the target, but only text for the vendor's assembler. */
bool needs_assembler(const Settings *settings);
/* Optimises the module, and makes it into that format. After an error there are no products. */
void finish_module(Unit *unit, const Lowering *lowering, LLVMModuleRef module, Format format,
                   Products *products, Stopwatch *watch);
void clear_products(Products *products);

/* ---- messages.c ---- */

void watch_back_end(LLVMContextRef context, Unit *unit);

#endif
