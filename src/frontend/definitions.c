/* -fdefinitions. The parser includes each file, and is given prototypes in place of its text. So -M
 * names the file, and a compiler cache sees when it changes. */
#include "frontend/frontend.h"
#include "guest/probe.h"

#include <stdio.h>

static billow_target *open_real_target(const Options *options) {
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  for (unsigned i = 0; i < options->compile_words->len; i++)
    if (g_regex_match_simple("^(--?target|-m(32|64)$)", options->compile_words->pdata[i],
                             G_REGEX_RAW, 0) ||
        (i && g_str_equal(options->compile_words->pdata[i - 1], "-target")))
      g_ptr_array_add(words, options->compile_words->pdata[i]);
  g_autoptr(GError) error = NULL;
  Probe *probe = probe_clang(words, false, &error);
  billow_error fault;
  billow_target *target = probe ? billow_target_open_exact(probe->triple, "", &fault) : NULL;
  if (!target)
    report_error("%s", error ? error->message : fault.message);
  probe_free(probe);
  return target;
}

static bool load_file(Options *options, const char *path) {
  billow_error error;
  const billow_status status = billow_target_load(options->lowering.definitions, path, &error);
  if (status == BILLOW_BAD_DEFINITIONS)
    (void)fprintf(stderr, "%s\n", error.message);
  else if (status != BILLOW_OK)
    report_error("%s", error.message);
  return status == BILLOW_OK;
}

bool load_definitions(Options *options) {
  const GPtrArray *paths = options->definition_paths;
  if (!paths->len)
    return true;
  options->lowering.definitions = open_real_target(options);
  for (unsigned i = 0; i < paths->len; i++)
    if (!options->lowering.definitions || !load_file(options, paths->pdata[i]))
      return false;
  guest_borrow(options->guest, options->lowering.definitions);
  options->own_files = options->guest ? g_hash_table_ref(guest_files(options->guest))
                                      : g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                              (GDestroyNotify)g_bytes_unref);
  for (unsigned i = 0; i < paths->len; i++) {
    char *path = g_canonicalize_filename(paths->pdata[i], NULL);
    char *text = loaded_declarations(options->lowering.definitions, paths->pdata[i]);
    g_ptr_array_insert(options->compile_words, 0, (gpointer)g_intern_string(path));
    g_ptr_array_insert(options->compile_words, 0, "-include");
    g_hash_table_insert(options->own_files, path, g_bytes_new_take(text, strlen(text)));
  }
  return true;
}
