/* Writes C functions that call every entry of the tables, for tables/run to compile.
 *
 *     write-calls                                   lists the architectures
 *     write-calls ARCHITECTURE edges|every-value    lists its entries
 *
 * An entry is a line with its name and its features. Each of its samples follows on an indented
 * line, with the operands in short and then a function. Tabs separate the fields. Types have the
 * names that definitions give them, and tables/run declares those. */
#include "lower/evaluator/samples.h"
#include "lower/traits.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Evaluator evaluator;
  const Entry *entry;
  bool has_int128;
  unsigned function_count;
} Writer;

/* The pieces of one function. */
typedef struct {
  GString *summary, *parameters, *arguments;
} Call;

static void append_type(GString *text, LLVMTypeRef type, bool is_unsigned) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMPointerTypeKind) {
    g_string_append_printf(text, "ptr%u", LLVMGetPointerAddressSpace(type));
  } else if (kind == LLVMPPC_FP128TypeKind) {
    g_string_append(text, "double_double");
  } else if (kind == LLVMStructTypeKind && LLVMCountStructElementTypes(type) == 1) {
    append_type(text, LLVMStructGetTypeAtIndex(type, 0), is_unsigned);
  } else if (kind == LLVMArrayTypeKind || (is_vector_type(type) && has_pointer_lanes(type))) {
    append_type(text, LLVMGetElementType(type), is_unsigned);
    g_string_append_printf(text, "x%" PRIu64,
                           kind == LLVMArrayTypeKind ? LLVMGetArrayLength2(type)
                                                     : lane_count(type));
  } else {
    g_string_append(text, describe_llvm_type(type, is_unsigned).text);
  }
}

static void append_literal(GString *text, Value value) {
  if (value.kind == VALUE_TEXT) {
    g_autofree char *escaped = g_strescape(value.text, NULL);
    g_string_append_printf(text, "\"%s\"", escaped);
  } else if (value.kind == VALUE_REAL) {
    g_string_append_printf(text, "%a", value.real);
  } else {
    g_string_append_printf(text, "%" PRId64, value.number);
  }
}

/* A value comes through a pointer, so that no calling convention is involved. */
static void add_operand(const Call *call, unsigned index, const Parameter *parameter,
                        const billow_operand *operand, Value bound) {
  g_autoptr(GString) text = g_string_new("");
  if (bound.kind != VALUE_IR) {
    append_literal(text, bound);
    g_string_append(call->summary, text->str);
    g_string_append(call->arguments, text->str);
    return;
  }
  const bool is_pointer = parameter->kind == PARAMETER_POINTER;
  const unsigned space = is_pointer ? LLVMGetPointerAddressSpace(bound.type.llvm) : 0;
  append_type(text, is_pointer ? operand->pointee : bound.type.llvm, bound.type.is_unsigned);
  g_string_append_printf(call->summary, "%s%s", is_pointer ? "*" : "", text->str);
  g_string_append_printf(call->arguments, "%sa%u", is_pointer ? "" : "*", index);
  g_string_append_printf(call->parameters, "%s%s", parameter->points_to_const ? "const " : "",
                         text->str);
  if (space)
    g_string_append_printf(call->parameters, " __attribute__((address_space(%u)))", space);
  g_string_append_printf(call->parameters, " *a%u, ", index);
}

static bool takes_int128(const Entry *entry, const billow_operand *operands) {
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    LLVMTypeRef type = operands[i].pointee ? operands[i].pointee : LLVMTypeOf(operands[i].value);
    if (type_class(type) == CLASS_INTEGER && element_bits(type) == 128)
      return true;
  }
  return false;
}

static bool returns_void(const Entry *entry) {
  const Node *result = &generated_tables->nodes[entry->result];
  return result->kind == NODE_TYPE && result->payload == type_literal(ELEMENT_VOID, 0, 0);
}

static void write_sample(void *context, const billow_operand *operands, Value *bound) {
  Writer *writer = context;
  const Entry *entry = writer->entry;
  if (!writer->has_int128 && takes_int128(entry, operands))
    return;
  g_autoptr(GString) summary = g_string_new("");
  g_autoptr(GString) parameters = g_string_new("");
  g_autoptr(GString) arguments = g_string_new("");
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    g_string_append(summary, i ? ", " : "");
    g_string_append(arguments, i ? ", " : "");
    add_operand(&(Call){summary, parameters, arguments}, i,
                &entry_parameters(generated_tables, entry)[i], &operands[i], bound[i]);
  }
  /* The result has the type that Clang gives it, whatever the entry says. */
  const bool is_void = returns_void(entry);
  printf("\t%s\tvoid t%u(%svoid *out) { %s%s(%s);%s }\n", summary->str, writer->function_count++,
         parameters->str, is_void ? "" : "__auto_type r = ", generated_tables->text + entry->name,
         arguments->str, is_void ? "" : " *(__typeof__(r) *)out = r;");
}

static bool write_entries(unsigned architecture, SampleDepth depth) {
  Writer writer = {.evaluator = {.tables = generated_tables,
                                 .architecture = &generated_tables->architectures[architecture],
                                 .context = LLVMContextCreate()}};
  Evaluator *e = &writer.evaluator;
  const Value size_type = evaluate_property(e, PROPERTY_USIZE, NULL);
  writer.has_int128 = size_type.type.bits == 64;
  bool succeeded = true;
  for (unsigned row = 0; row < generated_tables->entry_count && succeeded; row++) {
    writer.entry = &generated_tables->entries[row];
    if (!(writer.entry->architectures >> architecture & 1) ||
        writer.entry->traits & TRAIT_NOT_FOR_C)
      continue;
    printf("%s\t%s\n", generated_tables->text + writer.entry->name,
           generated_tables->text + writer.entry->features);
    succeeded = visit_samples(e, writer.entry, depth, write_sample, &writer);
  }
  if (!succeeded)
    (void)fprintf(stderr, "write-calls: %s\n", e->error.message);
  LLVMContextDispose(e->context);
  return succeeded;
}

int main(int argc, char **argv) {
  const bool every_value = argc == 3 && strcmp(argv[2], "every-value") == 0;
  const bool is_request = every_value || (argc == 3 && strcmp(argv[2], "edges") == 0);
  for (unsigned i = 0; i < generated_tables->architecture_count; i++) {
    const char *name = generated_tables->text + generated_tables->architectures[i].name;
    if (argc == 1)
      puts(name);
    else if (is_request && strcmp(name, argv[1]) == 0)
      return write_entries(i, every_value ? SAMPLE_VALUES : SAMPLE_EDGES) ? EXIT_SUCCESS
                                                                          : EXIT_FAILURE;
  }
  if (argc == 1)
    return EXIT_SUCCESS;
  (void)fputs("usage: write-calls [ARCHITECTURE edges|every-value]\n", stderr);
  return EXIT_FAILURE;
}
