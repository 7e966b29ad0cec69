/* Emits the native and the portable form of an architecture's builtins and intrinsics, for
 * portable/run.
 *
 *     write-pairs [OPTIONS] ARCHITECTURE MODULE.ll [PRELUDE DEFINITIONS...]
 *
 * The definitions are the library's own, unless some are given. Each sample prints a line with its
 * number, name, features, operands and results, which tabs separate. The module has @nativeN and
 * @portableN for it, unless it has no portable meaning. Both are `void (void **operands, void
 * *results)`: a pointer operand is in that list itself, any other by its address, and the results
 * are packed together.
 *
 * With --examples, the samples are the worked examples of the given definitions. A line then goes
 * on with the example's place, its result and its run-time operands, as bytes in hexadecimal, and
 * there is always a @nativeN. */
#include "gen/gen.h"
#include "lower/evaluator/samples.h"
#include "lower/plain/plain.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The edges of a byte have its bit fields nearly all clear or all set, so some values between them
 * are taken too. */
enum { SPARSE_STRIDE = 43 };

typedef struct {
  Evaluator sampler;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  const char *host_features; /* or NULL, for no host */
  const Entry *entry;
  bool is_meaning, is_strict;
  unsigned level; /* billow_emit_flag, for a host */
  unsigned stride, samples_seen, samples_written;
} Writer;

static LLVMValueRef address_after(const Writer *writer, LLVMValueRef base, LLVMTypeRef unit,
                                  unsigned count) {
  LLVMValueRef index = LLVMConstInt(LLVMInt32TypeInContext(writer->sampler.context), count, false);
  return LLVMBuildGEP2(writer->builder, unit, base, &index, 1, "");
}

/* In memory, a vector of predicates is an integer with a bit for each. */
static LLVMTypeRef predicate_bits(LLVMTypeRef type, unsigned least) {
  return LLVMIntTypeInContext(LLVMGetTypeContext(type), MAX(lane_count(type), least));
}

static LLVMValueRef load_operand(const Writer *writer, LLVMValueRef list, unsigned index,
                                 LLVMTypeRef type) {
  if (is_vector_type(type) && element_bits(type) == 1) {
    LLVMValueRef bits = load_operand(writer, list, index, predicate_bits(type, 8));
    bits = LLVMBuildTrunc(writer->builder, bits, predicate_bits(type, 1), "");
    return LLVMBuildBitCast(writer->builder, bits, type, "");
  }
  LLVMTypeRef pointer = LLVMTypeOf(list);
  LLVMValueRef address =
      LLVMBuildLoad2(writer->builder, pointer, address_after(writer, list, pointer, index), "");
  if (type == pointer)
    return address;
  LLVMValueRef value = LLVMBuildLoad2(writer->builder, type, address, "");
  LLVMSetAlignment(value, 1);
  return value;
}

/* Returns the address after what it stored, and adds the types of that to `types`. */
static LLVMValueRef store_results(const Writer *writer, LLVMValueRef value, LLVMValueRef address,
                                  GString *types) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMTypeRef byte = LLVMInt8TypeInContext(writer->sampler.context);
  if (is_aggregate_type(type)) {
    const uint64_t count = LLVMGetTypeKind(type) == LLVMArrayTypeKind
                               ? LLVMGetArrayLength2(type)
                               : LLVMCountStructElementTypes(type);
    for (unsigned i = 0; i < count; i++)
      address = store_results(writer, LLVMBuildExtractValue(writer->builder, value, i, ""), address,
                              types);
    return address;
  }
  if (element_bits(type) == 1) {
    LLVMValueRef bits = LLVMBuildBitCast(writer->builder, value, predicate_bits(type, 1), "");
    bits = LLVMBuildZExt(writer->builder, bits, predicate_bits(type, 8), "");
    return store_results(writer, bits, address, types);
  }
  LLVMSetAlignment(LLVMBuildStore(writer->builder, value, address), 1);
  g_string_append_printf(types, "%s%s", types->len ? ", " : "",
                         describe_llvm_type(type, false).text);
  return address_after(writer, address, byte, element_bits(type) * lane_count(type) / 8);
}

static bool try_call_intrinsic(Evaluator *e, const Entry *meaning, const billow_operand *operands,
                               LLVMValueRef *result) {
  Value values[MAX_OPERANDS];
  for (unsigned i = 0; i < meaning->parameter_count; i++)
    values[i] = ir_value(operands[i].value, false);
  if (setjmp(e->on_error))
    return false;
  LLVMTypeRef type = LLVMGetReturnType(meaning_signature(e, meaning));
  const Value call = call_intrinsic(e, &(IntrinsicCall){.name = e->tables->text + meaning->name,
                                                        .operands = values,
                                                        .operand_count = meaning->parameter_count,
                                                        .result = type});
  *result = LLVMGetTypeKind(type) == LLVMVoidTypeKind ? NULL : call.ir;
  return true;
}

/* Returns false if this form is refused for want of a portable meaning. */
static bool write_function(const Writer *writer, const billow_operand *samples, bool is_portable,
                           GString *result_types) {
  const Entry *entry = writer->entry;
  LLVMContextRef context = writer->sampler.context;
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
  g_autofree char *name =
      g_strdup_printf("%s%u", is_portable ? "portable" : "native", writer->samples_written);
  LLVMValueRef function =
      LLVMAddFunction(writer->module, name,
                      LLVMFunctionType(LLVMVoidTypeInContext(context),
                                       (LLVMTypeRef[]){pointer, pointer}, 2, false));
  if (writer->host_features)
    LLVMAddTargetDependentFunctionAttr(function, "target-features", writer->host_features);
  if (writer->is_strict) {
    const unsigned kind = LLVMGetEnumAttributeKindForName("strictfp", strlen("strictfp"));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(context, kind, 0));
  }
  LLVMPositionBuilderAtEnd(writer->builder, LLVMAppendBasicBlockInContext(context, function, ""));

  billow_operand operands[MAX_OPERANDS] = {0};
  for (unsigned i = 0, loaded = 0; i < entry->parameter_count; i++) {
    operands[i] = samples[i];
    operands[i].alignment = 1;
    if (LLVMIsPoison(samples[i].value))
      operands[i].value =
          load_operand(writer, LLVMGetParam(function, 0), loaded++, LLVMTypeOf(samples[i].value));
  }
  Evaluator e = {.tables = writer->sampler.tables,
                 .architecture = writer->sampler.architecture,
                 .features = is_portable ? "" : NULL,
                 .context = context,
                 .builder = writer->builder,
                 .is_rehearsal = true,
                 .is_portable = is_portable};
  LLVMValueRef result = NULL;
  LLVMValueRef start = writer->host_features ? begin_exact(writer->builder) : NULL;
  if (writer->is_meaning ? !try_call_intrinsic(&e, entry, operands, &result)
                         : !try_emit_entry(&e, entry, is_portable ? entry->portable : entry->native,
                                           writer->builder, operands, &result)) {
    if (e.error.status != BILLOW_NOT_PORTABLE)
      g_error("%s: %s", e.tables->text + entry->name, e.error.message);
    LLVMDeleteFunction(function);
    return false;
  }
  if (start)
    result = end_portable(NULL, writer->builder, start, result, writer->level);
  g_string_truncate(result_types, 0);
  if (result)
    (void)store_results(writer, result, LLVMGetParam(function, 1), result_types);
  LLVMBuildRetVoid(writer->builder);
  return true;
}

static void print_operand(const billow_operand *operand, Value bound) {
  if (bound.kind == VALUE_NUMBER)
    printf("%" PRId64, bound.number);
  else if (bound.kind != VALUE_IR)
    printf("constant");
  else if (operand->pointee)
    printf("*%s", describe_llvm_type(operand->pointee, bound.type.is_unsigned).text);
  else
    printf("%s", describe_type(bound.type).text);
}

/* The line is left open. */
static void print_sample(Writer *writer, const billow_operand *samples, const Value *bound,
                         const GString *result_types) {
  const Entry *entry = writer->entry;
  const char *text = writer->sampler.tables->text;
  printf("%u\t%s%s\t%s\t", writer->samples_written++, writer->is_meaning ? "llvm." : "",
         text + entry->name, text + entry->features);
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    printf("%s", i ? ", " : "");
    print_operand(&samples[i], bound[i]);
  }
  printf("\t%s", result_types->str);
}

static void write_sample(void *context, const billow_operand *samples, Value *bound) {
  Writer *writer = context;
  const Entry *entry = writer->entry;
  if (++writer->samples_seen % writer->stride)
    return;
  g_autoptr(GString) result_types = g_string_new("");
  if (entry->portable && write_function(writer, samples, true, result_types) &&
      !writer->host_features)
    (void)write_function(writer, samples, false, result_types);
  print_sample(writer, samples, bound, result_types);
  printf("\n");
}

static void print_bytes(LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  LLVMTypeRef integer = LLVMIntTypeInContext(LLVMGetTypeContext(type), element_bits(type));
  printf("\t");
  for (unsigned i = 0; i < lane_count(type); i++) {
    LLVMValueRef lane = is_vector_type(type) ? LLVMGetAggregateElement(constant, i) : constant;
    const uint64_t bits = LLVMConstIntGetZExtValue(LLVMConstBitCast(lane, integer));
    for (unsigned shift = 0; shift < element_bits(type); shift += 8)
      printf("%02" PRIx64, bits >> shift & 255);
  }
}

static void write_example(Writer *writer, const Example *example) {
  const Entry *entry = writer->entry = &example->entry;
  writer->is_meaning = example->is_meaning;
  billow_operand samples[MAX_OPERANDS];
  memcpy(samples, example->operands, sizeof samples);
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (example->bound[i].kind == VALUE_IR)
      samples[i].value = LLVMGetPoison(example->bound[i].type.llvm);
  g_autoptr(GString) result_types = g_string_new("");
  if (entry->portable)
    (void)write_function(writer, samples, true, result_types);
  if (!writer->host_features)
    (void)write_function(writer, samples, false, result_types);
  print_sample(writer, samples, example->bound, result_types);
  printf("\t%s:%u", example->location.file, example->location.line);
  print_bytes(example->result);
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (example->bound[i].kind == VALUE_IR)
      print_bytes(example->operands[i].value);
  printf("\n");
}

static void write_samples(Writer *writer, SampleDepth depth, unsigned stride) {
  writer->stride = stride;
  writer->samples_seen = 0;
  if (!visit_samples(&writer->sampler, writer->entry, depth, write_sample, writer))
    g_error("%s: %s", writer->sampler.tables->text + writer->entry->name,
            writer->sampler.error.message);
}

/* Entries that serve every architecture belong to no processor, and are left out. */
static bool is_wanted(const Writer *writer, const Entry *entry, const GRegex *names) {
  const Tables *own = writer->sampler.tables;
  const ptrdiff_t architecture = writer->sampler.architecture - own->architectures;
  return entry->architectures >> architecture & 1 && entry->architectures != UINT32_MAX &&
         g_regex_match(names, own->text + entry->name, 0, NULL);
}

static void write_examples(Writer *writer, const Draft *draft, const GRegex *names) {
  for (const GList *link = draft->examples.head; link; link = link->next) {
    const Example *example = link->data;
    if (is_wanted(writer, &example->entry, names))
      write_example(writer, example);
  }
}

static void write_list(Writer *writer, const Entry *entries, unsigned count, const GRegex *names,
                       bool every_value) {
  for (const Entry *entry = entries; entry < entries + count; entry++) {
    if (!is_wanted(writer, entry, names))
      continue;
    writer->entry = entry;
    write_samples(writer, every_value && entry->portable ? SAMPLE_VALUES : SAMPLE_EDGES, 1);
    if (!every_value && entry->portable)
      write_samples(writer, SAMPLE_VALUES, SPARSE_STRIDE);
  }
}

static const Architecture *find_architecture(const Tables *own, const char *name) {
  for (unsigned i = 0; i < own->architecture_count; i++)
    if (strcmp(own->text + own->architectures[i].name, name) == 0)
      return &own->architectures[i];
  return NULL;
}

/* It exits where the build would stop. */
static Tables read_tables(Draft *draft, char *const *paths) {
  read_definitions(draft, paths[0], paths + 1);
  check_draft(draft);
  return view_draft(draft);
}

static _Noreturn void fail(const char *message) {
  g_printerr("write-pairs: %s\n", message);
  exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  char *only = "";
  char *host = NULL;
  char *features = "";
  char *level = "";
  gboolean every_value = false;
  gboolean is_final = false;
  gboolean is_strict = false;
  gboolean wants_examples = false;
  const GOptionEntry options[] = {
      {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Search for this in the names", "REGEX"},
      {"every-value", 0, 0, G_OPTION_ARG_NONE, &every_value, "Not only edges of ranges", NULL},
      {"host", 0, 0, G_OPTION_ARG_STRING, &host, "Only portable forms, exact there", "TRIPLE"},
      {"features", 0, 0, G_OPTION_ARG_STRING, &features, "Those of the host", "LIST"},
      {"level", 0, 0, G_OPTION_ARG_STRING, &level, "For the host", "plain|scalar"},
      {"final", 0, 0, G_OPTION_ARG_NONE, &is_final, "Make the loads and stores exact too", NULL},
      {"strict", 0, 0, G_OPTION_ARG_NONE, &is_strict, "The rounding mode may change", NULL},
      {"examples", 0, 0, G_OPTION_ARG_NONE, &wants_examples, "Those of the definitions", NULL},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) usage =
      g_option_context_new("ARCHITECTURE MODULE.ll [PRELUDE DEFINITIONS...]");
  g_option_context_add_main_entries(usage, options, NULL);
  if (!g_option_context_parse(usage, &argc, &argv, NULL) || argc < 3)
    fail(g_option_context_get_help(usage, true, NULL));
  Draft draft = new_draft();
  const Tables own = argc > 3 ? read_tables(&draft, argv + 3) : *generated_tables;
  const Architecture *architecture = find_architecture(&own, argv[1]);
  g_autoptr(GRegex) names = g_regex_new(only, 0, 0, NULL);
  if (!architecture || !names)
    fail(names ? "no such architecture" : "not a regular expression");

  LLVMContextRef context = draft.context;
  Writer writer = {.sampler = {.tables = &own, .architecture = architecture, .context = context},
                   .module = LLVMModuleCreateWithNameInContext("pairs", context),
                   .builder = LLVMCreateBuilderInContext(context),
                   .host_features = host ? features : NULL,
                   .is_strict = is_strict,
                   .level = g_str_equal(level, "scalar") ? BILLOW_SCALAR
                            : *level                     ? BILLOW_PLAIN
                                                         : BILLOW_PORTABLE};
  LLVMSetTarget(writer.module, host ? host : "");
  if (wants_examples) {
    write_examples(&writer, &draft, names);
  } else {
    write_list(&writer, own.entries, own.entry_count, names, every_value);
    writer.is_meaning = true;
    write_list(&writer, own.meanings, own.meaning_count, names, every_value);
  }
  if (is_final)
    billow_module_keep_exact(writer.module);

  char *complaint = NULL;
  if (LLVMPrintModuleToFile(writer.module, argv[2], &complaint))
    fail(complaint);
  LLVMDisposeBuilder(writer.builder);
  LLVMContextDispose(context);
  return EXIT_SUCCESS;
}
