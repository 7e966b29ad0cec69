/* billow explain */
#include "tool/explain.h"

#include <llvm/Config/llvm-config.h>
#include <stdio.h>

enum { MAX_SUGGESTIONS = 5, MAX_NAME = 200 };

static GArray *showcases_from(const char *first_architecture) {
  GArray *showcases = g_array_new(false, false, sizeof(Showcase));
  for (const TargetRecord *record = target_records; record->architecture; record++) {
    if (g_strcmp0(record->architecture, record[1].architecture) == 0 || !record->showcase.triple)
      continue;
    Showcase showcase = record->showcase;
    showcase.architecture = record->architecture;
    const bool is_first = g_strcmp0(record->architecture, first_architecture) == 0;
    g_array_insert_val(showcases, is_first ? 0 : showcases->len, showcase);
  }
  return showcases;
}

/* The chosen target's own names come first, and then this machine's. */
static json_t *find_forms(const Question *question) {
  const TargetRecord *host = find_record(LLVM_HOST_TRIPLE);
  g_autoptr(GArray) showcases = showcases_from(host ? host->architecture : NULL);
  json_t *forms = json_array();
  for (int wants_own = 1; wants_own >= 0; wants_own--)
    for (unsigned i = 0; i < showcases->len && !json_array_size(forms); i++) {
      const Showcase *showcase = &g_array_index(showcases, Showcase, i);
      if (wants_own == (g_strcmp0(showcase->architecture, question->architecture) == 0))
        explain_forms(question, showcase, forms);
    }
  return forms;
}

/* The fewest changes, insertions and deletions that turn `text` into `name`, or into a part of it.
 * A part costs a little more. */
static unsigned distance(const char *text, const char *name) {
  const size_t length = strlen(text);
  if (length >= 4 && strstr(name, text))
    return 2;
  unsigned row[MAX_NAME + 1];
  for (size_t i = 0; i <= length; i++)
    row[i] = (unsigned)i;
  for (; *name; name++) {
    unsigned diagonal = row[0]++;
    for (size_t i = 1; i <= length; i++) {
      const unsigned changed = diagonal + (text[i - 1] != *name);
      diagonal = row[i];
      row[i] = MIN(changed, MIN(row[i], row[i - 1]) + 1);
    }
  }
  return row[length];
}

static size_t common_start(const char *a, const char *b) {
  size_t length = 0;
  while (a[length] && a[length] == b[length])
    length++;
  return length;
}

/* Mistakes are rarer at the start of a name. */
static gint compare_names(gconstpointer a, gconstpointer b, gpointer text) {
  if (common_start(a, text) != common_start(b, text))
    return common_start(a, text) > common_start(b, text) ? -1 : 1;
  if (strlen(a) != strlen(b))
    return strlen(a) < strlen(b) ? -1 : 1;
  return strcmp(a, b);
}

static json_t *suggest(const char *text) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; billow_architecture(i); i++) {
    g_autoptr(billow_target) target = open_target(billow_architecture(i), NULL, NULL, NULL);
    for (const billow_builtin *form = NULL; (form = billow_builtin_next(target, form)) != NULL;)
      g_hash_table_add(names, g_strdup(billow_builtin_name(form)));
    for (const billow_builtin *form = NULL; (form = next_meaning(target, form)) != NULL;)
      g_hash_table_add(names, g_strconcat("llvm.", intrinsic_of(form), NULL));
  }
  g_autoptr(GList) sorted =
      g_list_sort_with_data(g_hash_table_get_keys(names), compare_names, (gpointer)text);
  json_t *suggestions = json_array();
  const unsigned most = strlen(text) > MAX_NAME ? 0
                        : strlen(text) < 4      ? 1
                        : strlen(text) < 12     ? 2
                                                : 3;
  for (unsigned wanted = 1; wanted <= most; wanted++)
    for (const GList *name = sorted; name && json_array_size(suggestions) < MAX_SUGGESTIONS;
         name = name->next)
      if (distance(text, name->data) == wanted)
        add_once(suggestions, name->data);
  return suggestions;
}

static void print_lines(const json_t *lines) {
  for (size_t i = 0; i < json_array_size(lines); i++)
    (void)printf("    %s\n", json_string_value(json_array_get(lines, i)));
}

static void print_listing(const char *title, const json_t *listing) {
  if (!json_object_get(listing, "ir")) {
    if (text_at(listing, "error"))
      (void)printf("  No %s: %s\n", title, text_at(listing, "error"));
    return;
  }
  (void)printf("  %c%s:\n", g_ascii_toupper(*title), title + 1);
  print_lines(json_object_get(listing, "ir"));
  const json_t *instructions = json_object_get(listing, "instructions");
  const char *cpu = text_at(listing, "cpu");
  g_autofree char *machine = g_strconcat(text_at(listing, "target"), cpu ? ", " : "", cpu, NULL);
  const size_t count = json_array_size(instructions);
  if (json_is_array(instructions))
    (void)printf("  %zu instruction%s on %s%s\n", count, count == 1 ? "" : "s", machine,
                 count ? ":" : "");
  else
    (void)printf("  LLVM cannot compile this alone for %s.\n", machine);
  print_lines(instructions);
}

static void print_form(const json_t *form) {
  const char *features = text_at(form, "features");
  const bool is_builtin = g_str_equal(text_at(form, "kind"), "builtin");
  (void)printf("%s\n  Architecture: %s\n  Features: %s\n", text_at(form, "signature"),
               text_at(form, "architecture"), *features ? features : "none");
  if (!is_builtin)
    (void)printf("  In the library: %s\n",
                 text_at(json_object_get(form, "in_library"), "signature"));
  const json_t *builtins = json_object_get(form, "builtins");
  for (size_t i = 0; i < json_array_size(builtins); i++) {
    const json_t *builtin = json_array_get(builtins, i);
    if (!is_builtin)
      (void)printf("  Builtin: %s\n", text_at(builtin, "signature"));
    if (*text_at(builtin, "requires"))
      (void)printf("  Requires: %s\n", text_at(builtin, "requires"));
    (void)printf("  Defined at: %s:%lld\n", text_at(builtin, "file"),
                 json_integer_value(json_object_get(builtin, "line")));
  }
  if (text_at(form, "header"))
    (void)printf("  Declared at: %s\n", text_at(form, "header"));
  print_listing("IR", json_object_get(form, "native"));
  print_listing("portable IR", json_object_get(form, "portable"));
}

static Status answer(const Question *question, bool wants_json) {
  g_autoptr(json_t) forms = find_forms(question);
  g_autoptr(json_t) suggestions = json_array_size(forms) ? json_array() : suggest(question->name);
  g_autoptr(json_t) report = json_pack("{so sO sO}", "name", text_json(question->name), "forms",
                                       forms, "suggestions", suggestions);
  if (wants_json)
    print_json(report);
  for (size_t i = 0; !wants_json && i < json_array_size(forms); i++) {
    (void)fputs(i ? "\n" : "", stdout);
    print_form(json_array_get(forms, i));
  }
  if (json_array_size(forms))
    return STATUS_YES;
  g_autofree char *similar = join_texts_of(suggestions, ", ");
  complain("no definition or vendor's header has '%s'%s%s%s", question->name,
           *similar ? "; did you mean " : "", similar, *similar ? "?" : "");
  return STATUS_NO;
}

Status run_explain(int argc, char **argv) {
  g_autofree char *triple = NULL;
  g_autofree char *cpu = NULL;
  gboolean wants_json = false;
  const GOptionEntry options[] = {
      {"target", 't', 0, G_OPTION_ARG_STRING, (void *)&triple,
       "Compile for this target; for another's builtin, its portable meaning", "TRIPLE"},
      {"cpu", 'c', 0, G_OPTION_ARG_STRING, (void *)&cpu, "The target's processor", "CPU"},
      DEFINITIONS_OPTION,
      G_OPTION_ENTRY_NULL};
  if (!read_options(&argc, &argv, "NAME",
                    "Shows what a builtin, an intrinsic such as _mm_madd_epi16, or one of LLVM's "
                    "takes and becomes.",
                    options, &wants_json))
    return STATUS_TROUBLE;
  if (argc != 2)
    return complain("explain takes one name");
  if (!check_machine(triple, cpu))
    return STATUS_TROUBLE;
  g_autoptr(billow_target) target = triple ? open_target(triple, cpu, NULL, NULL) : NULL;
  return answer(
      &(Question){without_types(argv[1]), {triple, cpu, ""}, billow_target_architecture(target)},
      wants_json);
}
