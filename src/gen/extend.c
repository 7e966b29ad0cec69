/* billow-extend: the generator, for a layer on top of billow's own tables. The library runs it on a
 * user's file, and the build on what is derived from the vendors' headers. */
#include "gen/gen.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_SECONDS = 10 };

/* It frees nothing on its way out, so a sanitized one must not look for leaks. */
const char *__asan_default_options(void); // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void) {
  return "detect_leaks=0";
}

static void read_users_file(Draft *draft, const char *path) {
  const Location start = {path, 1, 1};
  struct stat facts;
  if (stat(path, &facts) == 0 && (facts.st_size > MAX_FILE_BYTES || S_ISCHR(facts.st_mode)))
    fail_at(start, "expected a file of at most %d bytes", MAX_FILE_BYTES);
  blame_crash_on(start);
  limit_time(MAX_SECONDS);
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program ? program : "");
  g_autofree char *vocabulary = g_build_filename(folder, "vocabulary.def", NULL);
  read_users_definitions(draft, vocabulary, path);
}

static int fail(const char *message) {
  (void)fprintf(stderr, "billow-extend: error: %s\n", message);
  return EXIT_FAILURE;
}

int main(int argc, char **argv) {
  char *output = NULL;
  char **paths = NULL;
  const GOptionEntry options[] = {
      {"vendors", 0, 0, G_OPTION_ARG_FILENAME, &output, "Write the vendors' tables as C", "FILE"},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "DEFINITIONS"},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) usage = g_option_context_new("- check definitions, and print tables");
  g_option_context_add_main_entries(usage, options, NULL);
  GError *error = NULL;
  if (!g_option_context_parse(usage, &argc, &argv, &error))
    return fail(error->message);
  if (!paths || (!output && paths[1]))
    return fail("expected one file of definitions");

  Draft draft = new_draft();
  draft.beneath = generated_tables;
  if (output)
    read_definitions(&draft, NULL, paths);
  else
    read_users_file(&draft, paths[0]);
  refuse_unknown_features(&draft);
  check_draft(&draft);
  const GString *bytes = output ? format_tables(&draft) : format_image(&draft);
  if (output)
    return g_file_set_contents(output, bytes->str, (gssize)bytes->len, &error)
               ? EXIT_SUCCESS
               : fail(error->message);
  return fwrite(bytes->str, 1, bytes->len, stdout) == bytes->len ? EXIT_SUCCESS : EXIT_FAILURE;
}
