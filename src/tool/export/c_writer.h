/* Writes the export's module as C99. An integer is unsigned, a half is its bits, and a vector is a
 * struct with an array of lanes. */
#ifndef BILLOW_TOOL_EXPORT_C_WRITER_H
#define BILLOW_TOOL_EXPORT_C_WRITER_H

#include "tool/export/export.h"

typedef struct {
  Export *export;
  GString *types, *functions; /* the second has the tables too */
  GHashTable *written;        /* types, tables and functions; for a function, whether it could be */
  bool uses_floats, uses_wide_integers;
  bool has_failed; /* the function that is being written has what C lacks */
} CWriter;

/* One function, as it is written. */
typedef struct {
  CWriter *writer;
  GString *text;
  GHashTable *names; /* of the values that are variables */
  unsigned name_count;
} CBody;

/* ---- c_types.c ---- */

const char *c_type(CWriter *writer, LLVMTypeRef type);
/* Of memory, as IR lays it out. */
uint64_t size_in_memory(const CWriter *writer, LLVMTypeRef type);
/* What selects a member of a struct or an array, and the member's type. */
const char *c_member(LLVMTypeRef *type, unsigned index);
const char *c_identifier(const char *name);

/* ---- c_expressions.c ---- */

/* It can be computed for one lane at a time, in a loop over `i`. */
bool works_by_lane(LLVMValueRef instruction);
/* A scalar, or the lane of a vector that `lane` names. */
const char *c_lane(CBody *body, LLVMValueRef value, const char *lane);
/* The same, for an instruction that works by lane, whether or not it has a variable. */
const char *c_operation(CBody *body, LLVMValueRef instruction, const char *lane);
/* All of a value. */
const char *c_value(CBody *body, LLVMValueRef value);
const char *c_call(CBody *body, LLVMValueRef call, const char *lane);

/* ---- c_functions.c ---- */

/* Writes it after all that it needs, unless that has been done. NULL if C cannot say it. */
const char *write_c_function(CWriter *writer, LLVMValueRef function);
const char *write_c_table(CWriter *writer, LLVMValueRef global);
/* Adds a statement, in as many lines as it needs. */
void add_c_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
