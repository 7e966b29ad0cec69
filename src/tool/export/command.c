/* billow export: chooses the forms, and has them written. */
#include "tool/export/export.h"
#include "tool/scan.h"

#include <fnmatch.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>

typedef struct {
  bool is_for_c;
  char **patterns;
  GPtrArray *architectures; /* in the order in which a name is looked for */
  GPtrArray *needed;        /* the names that files need; each has its architecture before it */
  GPtrArray *ir_files;      /* the bytes of those that are IR */
} Request;

typedef struct {
  Export export;
  GHashTable *owners; /* the target that gives each name */
  GHashTable *done;   /* forms */
  GString *errors;
} Selection;

/* An intrinsic is known by the name that IR calls it by, with its types. */
static const char *public_name(const billow_target *target, const billow_builtin *form) {
  if (!intrinsic_of(form))
    return g_intern_string(billow_builtin_name(form));
  const GPtrArray *names = is_older_intrinsic(form) ? NULL : native_intrinsics(target, form);
  return names && names->len ? names->pdata[0] : text_of("llvm.%s", intrinsic_of(form));
}

static void export_form(Selection *selection, const billow_target *target,
                        const billow_builtin *form, bool is_demanded) {
  Export *export = &selection->export;
  const char *name = public_name(target, form);
  const billow_target *owner = g_hash_table_lookup(selection->owners, name);
  if ((owner && owner != target) || !g_hash_table_add(selection->done, (gpointer)form))
    return;
  g_hash_table_insert(selection->owners, (gpointer)name, (gpointer)target);
  Example example;
  billow_error error = {.message = "its operands choose its types"};
  const Exported exported = {target, form, name,
                             open_example(target, form, export->context, &example)
                                 ? function_for(export, target, form, example, &error)
                                 : NULL};
  if (exported.function)
    g_array_append_val(export->exported, exported);
  else
    g_string_append_printf(is_demanded ? selection->errors : export->omissions, "%s: %s\n", name,
                           error.message);
}

static bool shares_intrinsic(const billow_target *target, const billow_builtin *form,
                             const GHashTable *called) {
  const GPtrArray *names = native_intrinsics(target, form);
  return names->len && g_hash_table_contains((GHashTable *)called, names->pdata[names->len - 1]);
}

/* IR from a compiler has the intrinsics, and not the names that they came from. */
static void export_intrinsics(Selection *selection, const billow_target *target) {
  g_autoptr(GHashTable) called = g_hash_table_new(g_str_hash, g_str_equal);
  const GArray *exported = selection->export.exported;
  for (unsigned n = 0; n < exported->len; n++) {
    const Exported *one = &g_array_index(exported, Exported, n);
    const GPtrArray *names = one->target == target ? native_intrinsics(target, one->form) : NULL;
    for (unsigned i = 0; names && i < names->len; i++)
      g_hash_table_add(called, names->pdata[i]);
  }
  for (const billow_builtin *form = NULL;
       g_hash_table_size(called) && (form = next_meaning(target, form)) != NULL;)
    if (shares_intrinsic(target, form, called))
      export_form(selection, target, form, false);
  for (const billow_builtin *form = NULL;
       g_hash_table_size(called) && (form = next_older_intrinsic(target, form)) != NULL;)
    if (shares_intrinsic(target, form, called))
      export_form(selection, target, form, false);
}

static bool has_wildcard(const char *pattern) {
  return strpbrk(pattern, "*?[") != NULL;
}

static bool fits(const billow_target *target, const billow_builtin *form, const char *pattern) {
  if (intrinsic_of(form) && !g_str_has_prefix(pattern, "llvm."))
    return false;
  if (has_wildcard(pattern))
    return fnmatch(pattern,
                   intrinsic_of(form) ? public_name(target, form) : billow_builtin_name(form),
                   0) == 0;
  if (!intrinsic_of(form))
    return g_str_equal(billow_builtin_name(form), pattern);
  return g_str_has_prefix(pattern + strlen("llvm."), intrinsic_of(form)) &&
         (g_str_equal(public_name(target, form), pattern) ||
          is_named(public_name(target, form), pattern));
}

static bool have_one_signature(const billow_target *target, const billow_builtin *a,
                               const billow_builtin *b, LLVMContextRef context) {
  bool is_alike = billow_builtin_parameter_count(a) == billow_builtin_parameter_count(b);
  for (size_t i = 0; is_alike && i < billow_builtin_parameter_count(a); i++) {
    billow_parameter first = {0};
    billow_parameter second = {0};
    (void)billow_builtin_parameter(target, a, context, NULL, i, &first, NULL);
    (void)billow_builtin_parameter(target, b, context, NULL, i, &second, NULL);
    is_alike = first.type == second.type && first.flags == second.flags &&
               first.range_count == second.range_count &&
               memcmp(first.ranges, second.ranges, first.range_count * sizeof *first.ranges) == 0;
  }
  return is_alike;
}

/* NEON and MVE share names. The first form that has a meaning stands for both. */
static bool gives_way(const billow_target *target, const GPtrArray *forms, unsigned own,
                      LLVMContextRef context) {
  const billow_builtin *form = forms->pdata[own];
  for (unsigned i = own ? own - 1 : 0;
       billow_builtin_prototype(form) && i < forms->len && i <= own + 1; i++) {
    const billow_builtin *other = forms->pdata[i];
    if (billow_builtin_name(other) == billow_builtin_name(form) &&
        billow_builtin_portability(other) && (i < own || !billow_builtin_portability(form)) &&
        !g_str_equal(billow_builtin_features(other), billow_builtin_features(form)) &&
        have_one_signature(target, form, other, context))
      return true;
  }
  return false;
}

/* Returns whether any name fits. A namesake that has no meaning may give way to one that has. */
static bool export_pattern(Selection *selection, const billow_target *target, const char *pattern) {
  static const billow_builtin *(*const lists[])(const billow_target *, const billow_builtin *) = {
      billow_builtin_next, next_meaning, next_older_intrinsic};
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  bool has_meaning = false;
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (const billow_builtin *form = NULL; (form = lists[i](target, form)) != NULL;)
      if (fits(target, form, pattern)) {
        g_ptr_array_add(found, (gpointer)form);
        has_meaning |= billow_builtin_portability(form) != BILLOW_NEVER_PORTABLE;
      }
  for (unsigned i = 0; i < found->len; i++)
    if (!gives_way(target, found, i, selection->export.context))
      export_form(selection, target, found->pdata[i],
                  !has_wildcard(pattern) &&
                      (!has_meaning || billow_builtin_portability(found->pdata[i])));
  return found->len;
}

/* This LLVM renames them as it reads a file, so they are looked for in its bytes. */
static void export_older(Selection *selection, const billow_target *target, GBytes *file) {
  gsize size;
  const void *bytes = g_bytes_get_data(file, &size);
  for (const billow_builtin *form = NULL; (form = next_older_intrinsic(target, form)) != NULL;) {
    const char *name = public_name(target, form);
    if (!g_str_has_suffix(name, ".old") && memmem(bytes, size, name, strlen(name)))
      export_form(selection, target, form, true);
  }
}

static void export_all(Selection *selection, const Request *request) {
  g_autofree bool *has_match = g_new0(bool, g_strv_length(request->patterns) + 1);
  for (unsigned n = 0; n < request->architectures->len; n++) {
    const billow_target *target = open_target(request->architectures->pdata[n], NULL, NULL, NULL);
    for (unsigned i = 0; i < request->needed->len; i += 2)
      if (g_str_equal(request->needed->pdata[i], billow_target_architecture(target)) &&
          !export_pattern(selection, target, request->needed->pdata[i + 1]))
        g_string_append_printf(selection->errors, "%s: it has no portable meaning\n",
                               (const char *)request->needed->pdata[i + 1]);
    for (unsigned i = 0; i < request->ir_files->len; i++)
      export_older(selection, target, request->ir_files->pdata[i]);
    for (unsigned i = 0; request->patterns[i]; i++)
      has_match[i] = has_match[i] || export_pattern(selection, target, request->patterns[i]);
    if (!request->is_for_c)
      export_intrinsics(selection, target);
  }
  for (unsigned i = 0; request->patterns[i]; i++)
    if (!has_match[i])
      g_string_append_printf(selection->errors, "%s: no builtin or intrinsic has such a name\n",
                             request->patterns[i]);
}

static json_t *export_apart(const void *data) {
  const Request *request = data;
  LLVMContextRef context = LLVMContextCreate();
  Selection selection = {{LLVMModuleCreateWithNameInContext("billow", context), context,
                          request->is_for_c, g_hash_table_new(NULL, NULL),
                          g_array_new(false, false, sizeof(Exported)), g_string_new("")},
                         g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL),
                         g_string_new("")};
  export_all(&selection, request);
  const GString *text =
      selection.errors->len
          ? selection.errors
          : (request->is_for_c ? format_c_header : format_ir_text)(&selection.export);
  return json_pack("{so so}", selection.errors->len ? "errors" : "text", text_json(text->str),
                   "omissions", text_json(selection.export.omissions->str));
}

static void add_needed(Request *request, const json_t *use, const char *name) {
  g_ptr_array_add(request->needed, (gpointer)g_intern_string(text_at(use, "architecture")));
  g_ptr_array_add(request->needed, (gpointer)g_intern_string(name));
}

/* A compiler has the generic builtins itself. */
static void add_use(Request *request, const json_t *use, bool is_ir) {
  const json_t *builtins = json_object_get(use, "builtins");
  const char *intrinsic = text_at(use, "intrinsic");
  g_autoptr(billow_target) target = open_target(text_at(use, "architecture"), NULL, NULL, NULL);
  if (intrinsic &&
      (billow_builtin_find(target, intrinsic) || g_str_has_prefix(intrinsic, "llvm."))) {
    add_needed(request, use, intrinsic);
    return;
  }
  for (size_t i = 0; i < json_array_size(builtins); i++) {
    const char *name = json_string_value(json_array_get(builtins, i));
    const billow_builtin *form = billow_builtin_find(target, name);
    if (form && (is_ir || !g_str_has_prefix(billow_builtin_source(form, NULL), "builtins/")))
      add_needed(request, use, name);
  }
}

static bool read_needs(Request *request, const char *path, char *const *flags) {
  Command command = read_command(path, flags);
  g_autoptr(json_t) report = scan_file(&command, NULL);
  g_ptr_array_unref(command.flags);
  if (text_at(report, "error")) {
    (void)fputs(text_at(report, "error"), stderr);
    return !complain("cannot read what '%s' needs", path);
  }
  const json_t *uses = json_object_get(report, "uses");
  for (size_t i = 0; i < json_array_size(uses); i++)
    add_use(request, json_array_get(uses, i), is_ir_file(path));
  char *bytes;
  gsize size;
  if (is_ir_file(path) && g_file_get_contents(path, &bytes, &size, NULL))
    g_ptr_array_add(request->ir_files, g_bytes_new_take(bytes, size));
  return true;
}

/* A pattern belongs to the first architecture that has such a name, and this machine's comes first.
 */
static void list_architectures(GPtrArray *architectures, const char *triple) {
  const TargetRecord *host = find_record(LLVM_HOST_TRIPLE);
  if (triple)
    g_ptr_array_add(architectures, (gpointer)triple);
  for (size_t i = 0; !triple && billow_architecture(i); i++)
    g_ptr_array_insert(architectures,
                       host && g_str_equal(host->architecture, billow_architecture(i)) ? 0 : -1,
                       (gpointer)billow_architecture(i));
}

static void print_each(const char *lines, const char *start) {
  g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
  for (char **line = each; *line && **line; line++)
    (void)fprintf(stderr, "billow: %s %s\n", start, *line);
}

static Status deliver(const Request *request, const char *output) {
  g_autoptr(json_t) result = run_apart(export_apart, request);
  if (!result)
    return complain("the export failed");
  if (text_at(result, "errors")) {
    print_each(text_at(result, "errors"), "error: cannot export");
    return STATUS_NO;
  }
  print_each(text_at(result, "omissions"), "warning: leaving out");
  g_autoptr(GBytes) text =
      g_bytes_new_static(text_at(result, "text"), strlen(text_at(result, "text")));
  return write_output(output ? output : "-", text) ? STATUS_YES : STATUS_TROUBLE;
}

Status run_export(int argc, char **argv) {
  char **flags = cut_compiler_flags(&argc, argv);
  g_autofree char *format = NULL;
  g_autofree char *triple = NULL;
  g_autofree char *output = NULL;
  g_auto(GStrv) sources = NULL;
  const GOptionEntry options[] = {
      {"format", 'f', 0, G_OPTION_ARG_STRING, (void *)&format,
       "c for a C99 header, or ll for IR that LLVM 14 reads", "FORMAT"},
      {"from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&sources,
       "Also what this C or IR file needs", "FILE"},
      {"target", 't', 0, G_OPTION_ARG_STRING, (void *)&triple,
       "The architecture whose names the patterns are", "TRIPLE"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&output, "Write to this file", "FILE"},
      DEFINITIONS_OPTION,
      G_OPTION_ENTRY_NULL};
  if (!read_options(&argc, &argv, "[NAME-OR-PATTERN...] [-- COMPILER-FLAGS]",
                    "Writes the meanings of builtins and intrinsics as C or as IR.", options,
                    NULL) ||
      !check_machine(triple, NULL))
    return STATUS_TROUBLE;
  if (g_strcmp0(format, "c") != 0 && g_strcmp0(format, "ll") != 0)
    return complain("export needs --format=c or --format=ll");
  if (!sources && (argc < 2 || *flags))
    return complain(*flags ? "the compiler's flags need --from"
                           : "export needs a name, a pattern or --from");
  g_autoptr(GPtrArray) architectures = g_ptr_array_new();
  g_autoptr(GPtrArray) needed = g_ptr_array_new();
  g_autoptr(GPtrArray) ir_files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  Request request = {g_str_equal(format, "c"), argv + 1, architectures, needed, ir_files};
  list_architectures(architectures, triple);
  for (char **source = sources; source && *source; source++)
    if (!read_needs(&request, *source, flags))
      return STATUS_TROUBLE;
  for (unsigned i = 0; triple && i < needed->len; i += 2)
    if (!g_str_equal(needed->pdata[i], find_record(triple)->architecture))
      return complain("'%s' is for %s, and not for %s", (const char *)needed->pdata[i + 1],
                      (const char *)needed->pdata[i], triple);
  return deliver(&request, output);
}
