#include "gen/targets.h"

#include <stdlib.h>

static bool write_file(const char *path, GString *(*format)(const Draft *), const Draft *draft,
                       GError **error) {
  const GString *text = path ? format(draft) : NULL;
  return !text || g_file_set_contents(path, text->str, (gssize)text->len, error);
}

int main(int argc, char **argv) {
  char *prelude = NULL;
  char *llvm_tables = NULL;
  char *output = NULL;
  char *registries = NULL;
  char *test_targets = NULL;
  const GOptionEntry options[] = {
      {"prelude", 0, 0, G_OPTION_ARG_FILENAME, &prelude, "Helpers that every file sees", "FILE"},
      {"llvm-tables", 0, 0, G_OPTION_ARG_FILENAME, &llvm_tables, "More of those", "FILE"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the tables", "FILE"},
      {"registries", 0, 0, G_OPTION_ARG_FILENAME, &registries, "Write the records as C", "FILE"},
      {"test-targets", 0, 0, G_OPTION_ARG_FILENAME, &test_targets, "Write them as JSON", "FILE"},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) usage = g_option_context_new("DEFINITIONS... - check definitions");
  g_option_context_add_main_entries(usage, options, NULL);
  GError *error = NULL;
  if (g_option_context_parse(usage, &argc, &argv, &error)) {
    Draft draft = new_draft();
    draft.llvm_tables = llvm_tables;
    read_definitions(&draft, prelude, argv + 1);
    add_processors(&draft);
    refuse_unknown_features(&draft);
    check_draft(&draft);
    if (write_file(output, format_tables, &draft, &error) &&
        write_file(registries, format_registries, &draft, &error) &&
        write_file(test_targets, format_test_targets, &draft, &error))
      return EXIT_SUCCESS;
  }
  g_printerr("billow-gen: error: %s\n", error->message);
  return EXIT_FAILURE;
}
