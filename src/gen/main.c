#include "gen/gen.h"

#include <stdlib.h>

int main(int argc, char **argv) {
  char *prelude = NULL;
  char *output = NULL;
  const GOptionEntry options[] = {
      {"prelude", 0, 0, G_OPTION_ARG_FILENAME, &prelude, "Helpers that every file sees", "FILE"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the tables; else only check",
       "FILE"},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) usage = g_option_context_new("DEFINITIONS... - compile definitions");
  g_option_context_add_main_entries(usage, options, NULL);
  GError *error = NULL;
  if (g_option_context_parse(usage, &argc, &argv, &error)) {
    Draft draft = new_draft();
    read_definitions(&draft, prelude, argv + 1);
    check_draft(&draft);
    add_processors(&draft);
    const GString *tables = format_tables(&draft);
    if (!output || g_file_set_contents(output, tables->str, (gssize)tables->len, &error))
      return EXIT_SUCCESS;
  }
  g_printerr("billow-gen: error: %s\n", error->message);
  return EXIT_FAILURE;
}
