/* The portable meanings of target intrinsics. With them a builtin's native body is also its
 * portable one, and so is a call in IR from any other compiler. */
#include "lower/evaluator/evaluator.h"
#include "lower/targets/features.h"
#include "lower/targets/triples.h"

#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MEANING_DEPTH = 8 };

static bool belongs_to(const Tables *tables, unsigned architecture, const char *intrinsic) {
  const char *prefix = tables->text + tables->architectures[architecture].intrinsics;
  const size_t length = strcspn(intrinsic, ".");
  return strncmp(intrinsic, prefix, length) == 0 && prefix[length] == '\0';
}

bool is_target_intrinsic(const Tables *tables, const char *name) {
  /* These are shared by all targets, but their operand names a register of one. */
  if (word_position(name, "read_register read_volatile_register write_register") >= 0)
    return true;
  tables = lowest_layer(tables);
  for (unsigned i = 0; i < tables->architecture_count; i++)
    if (belongs_to(tables, i, name))
      return true;
  return false;
}

bool needs_meaning(const Evaluator *e, const char *intrinsic) {
  return e->is_portable && is_target_intrinsic(e->tables, intrinsic) &&
         !(e->host_form && belongs_to(lowest_layer(e->tables), e->host_architecture, intrinsic));
}

/* A user's file may give the meanings that billow lacked when it was built. */
NodeId portable_body(const Tables *top, const Entry *entry) {
  for (const Tables *tables = top; entry->gaps == GAPS_ALL && tables->beneath;
       tables = tables->beneath)
    if (tables->meaning_count)
      return entry->native;
  return entry->portable;
}

static LLVMTypeRef type_of_node(Evaluator *e, NodeId type) {
  return expect_type(e, evaluate(e, type, NULL)).llvm;
}

LLVMTypeRef meaning_signature(Evaluator *e, const Entry *meaning) {
  LLVMTypeRef types[MAX_OPERANDS];
  for (unsigned i = 0; i < meaning->parameter_count; i++) {
    const Parameter *parameter = &entry_parameters(e->tables, meaning)[i];
    types[i] = parameter->kind == PARAMETER_POINTER
                   ? LLVMPointerTypeInContext(e->context, parameter->address_space)
                   : type_of_node(e, parameter->type);
  }
  return LLVMFunctionType(type_of_node(e, meaning->result), types, meaning->parameter_count, false);
}

static bool has_namesake(const Tables *tables, const Entry *meaning) {
  return (meaning > tables->meanings && meaning[-1].name == meaning->name) ||
         (meaning + 1 < tables->meanings + tables->meaning_count &&
          meaning[1].name == meaning->name);
}

/* A late number cannot choose among namesakes. */
static bool takes_immediates(Evaluator *e, const Entry *meaning, const LLVMValueRef *arguments) {
  for (unsigned i = 0; i < meaning->parameter_count; i++)
    if (e->takes_late_numbers && !LLVMIsConstant(arguments[i])
            ? entry_parameters(e->tables, meaning)[i].kind == PARAMETER_IMMEDIATE &&
                  has_namesake(e->tables, meaning)
            : !immediate_takes(e, &entry_parameters(e->tables, meaning)[i], arguments[i]))
      return false;
  return true;
}

/* In the evaluator's own layer. Sets `*is_named` if any has that name. */
static const Entry *find_meaning(Evaluator *e, const char *name, LLVMTypeRef signature,
                                 const LLVMValueRef *arguments, bool *is_named) {
  const Tables *tables = e->tables;
  const Entry *first = first_named(tables, tables->meanings, tables->meaning_count, name);
  *is_named |= first != NULL;
  for (const Entry *meaning = first;
       first && meaning < tables->meanings + tables->meaning_count && meaning->name == first->name;
       meaning++)
    if (meaning_signature(e, meaning) == signature && takes_immediates(e, meaning, arguments))
      return meaning;
  return NULL;
}

static bool is_suited(const Tables *tables, const Entry *form, unsigned architecture,
                      const char *features) {
  return form->architectures >> architecture & 1 &&
         meets_features(features, tables->text + form->features, NULL);
}

unsigned form_mark(LLVMContextRef context) {
  static const char name[] = "billow.form";
  return LLVMGetMDKindIDInContext(context, name, strlen(name));
}

bool suits_host(const Entry *form, unsigned architecture, const char *features) {
  return is_suited(tables_of(form), form, architecture, features);
}

/* The first that suits the host, if any. In a form, a call of its own intrinsic is the meaning. */
static const Entry *find_host_form(Evaluator *e, const char *name, LLVMTypeRef signature,
                                   const LLVMValueRef *arguments) {
  const Tables *tables = e->tables;
  if (!e->host_features || tables->beneath || (e->host_form && strcmp(e->host_form, name) == 0))
    return NULL;
  char marked[128];
  (void)snprintf(marked, sizeof marked, HOST_FORM_MARK "%s", name);
  const Entry *first = first_named(tables, tables->services, tables->service_count, marked);
  for (const Entry *form = first;
       first && form < tables->services + tables->service_count && form->name == first->name;
       form++)
    if (is_suited(tables, form, e->host_architecture, e->host_features) &&
        meaning_signature(e, form) == signature && takes_immediates(e, form, arguments))
      return form;
  return NULL;
}

static LLVMValueRef emit_best_form(Evaluator *e, const Entry *meaning, LLVMTypeRef signature,
                                   const LLVMValueRef *arguments) {
  const char *name = e->tables->text + meaning->name;
  const Entry *form = find_host_form(e, name, signature, arguments);
  const Entry *best = form ? form : meaning;
  billow_operand operands[MAX_OPERANDS];
  for (unsigned i = 0; i < best->parameter_count; i++)
    operands[i] = (billow_operand){.value = arguments[i]};
  const char *outer_form = e->host_form;
  e->host_form = form ? name : NULL;
  LLVMValueRef result = emit_entry(e, best, best->native, e->builder, operands);
  e->host_form = outer_form;
  return result;
}

/* Code for a little-endian processor reads the same bytes as lanes of several widths, both in its
 * meanings and in its callers. No order of bytes here would suit all of those. */
void expect_byte_order(Evaluator *e, const Entry *entry) {
  LLVMModuleRef module = expect_module(e);
  if (entry->architectures == UINT32_MAX ||
      LLVMByteOrder(LLVMGetModuleDataLayout(module)) == LLVMLittleEndian)
    return;
  unsigned host;
  unsigned platform;
  if (!match_triple(lowest_layer(e->tables), LLVMGetTarget(module), &host, &platform) ||
      !(entry->architectures >> host & 1))
    evaluator_fail(e, BILLOW_NOT_PORTABLE, "'%s' has no meaning on a big-endian target",
                   e->tables->text + entry->name);
}

LLVMValueRef emit_meaning(Evaluator *e, const char *name, LLVMTypeRef signature,
                          const LLVMValueRef *arguments) {
  if (++e->meaning_depth > MAX_MEANING_DEPTH)
    ILL_FORMED(e, "the meaning of 'llvm.%s' depends on itself", name);
  bool is_named = false;
  for (const Tables *layer = top_layer(e); layer; layer = layer->beneath) {
    const Tables *former = enter_layer(e, layer);
    const Entry *meaning = find_meaning(e, name, signature, arguments, &is_named);
    LLVMValueRef result = meaning ? emit_best_form(e, meaning, signature, arguments) : NULL;
    leave_layer(e, former);
    if (meaning) {
      e->meaning_depth--;
      return result;
    }
  }
  evaluator_fail(e, BILLOW_NOT_PORTABLE, "'llvm.%s' has no portable meaning%s", name,
                 is_named ? " for these operands" : "");
}
