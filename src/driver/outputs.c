/* Which files a command writes, and what must be checked or removed before it does. */
#include "driver/driver.h"

#include <sys/stat.h>
#include <unistd.h>

Format output_format(const Options *options) {
  if (options->stage <= STAGE_CHECK)
    return FORMAT_NOTHING;
  if (options->stage == STAGE_ASSEMBLY)
    return options->emits_llvm ? FORMAT_IR : FORMAT_ASSEMBLY;
  return options->emits_llvm ? FORMAT_BITCODE : FORMAT_OBJECT;
}

const char *default_output(const Input *input, Format format) {
  static const char *const suffixes[] = {[FORMAT_NOTHING] = "",
                                         [FORMAT_IR] = ".ll",
                                         [FORMAT_BITCODE] = ".bc",
                                         [FORMAT_ASSEMBLY] = ".s",
                                         [FORMAT_OBJECT] = ".o"};
  g_autofree char *name = g_path_get_basename(input->path);
  char *dot = strrchr(name, '.');
  if (dot)
    *dot = '\0';
  g_autofree char *output = g_strconcat(name, suffixes[format], NULL);
  return g_intern_string(output);
}

const char *stage_path(const Options *options, const Input *input, const char *suffix) {
  const bool is_beside_output = options->output && g_str_equal(options->kept_stages, "obj");
  g_autofree char *folder = g_path_get_dirname(is_beside_output ? options->output : "");
  g_autofree char *path =
      g_strconcat(folder, "/", default_output(input, FORMAT_NOTHING), suffix, NULL);
  return g_intern_string(path + (is_beside_output ? 0 : strlen("./")));
}

static bool makes_file(const Options *options, const Input *input) {
  return input->kind == INPUT_C ||
         (input->kind == INPUT_ASSEMBLY && options->stage == STAGE_OBJECT);
}

static GPtrArray *list_outputs(const Options *options) {
  GPtrArray *paths = g_ptr_array_new();
  if (options->stage == STAGE_LINK)
    g_ptr_array_add(paths, (gpointer)(options->output ? options->output : "a.out"));
  else if (options->output && options->stage != STAGE_CHECK)
    g_ptr_array_add(paths, (gpointer)options->output);
  else if (output_format(options) != FORMAT_NOTHING)
    for (unsigned i = 0; i < options->inputs->len; i++) {
      const Input *input = &g_array_index(options->inputs, Input, i);
      if (makes_file(options, input))
        g_ptr_array_add(paths, (gpointer)default_output(input, output_format(options)));
    }
  return paths;
}

static void list_stages(const Options *options, GPtrArray *paths) {
  static const char *const suffixes[] = {".i", ".bc", ".s", ".o"};
  for (unsigned i = 0; i < options->inputs->len; i++) {
    const Input *input = &g_array_index(options->inputs, Input, i);
    for (size_t k = 0; input->kind == INPUT_C && k < G_N_ELEMENTS(suffixes); k++)
      if (!g_str_has_suffix(input->path, suffixes[k]))
        g_ptr_array_add(paths, (gpointer)stage_path(options, input, suffixes[k]));
  }
}

/* NULL unless it is a regular file. */
static char *identity_of(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode)
             ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
             : NULL;
}

bool check_outputs(const Options *options) {
  g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (unsigned i = 0; i < options->inputs->len; i++) {
    char *identity = identity_of(g_array_index(options->inputs, Input, i).path);
    if (identity)
      g_hash_table_add(inputs, identity);
  }
  g_autoptr(GPtrArray) outputs = list_outputs(options);
  if (options->kept_stages && options->stage >= STAGE_ASSEMBLY)
    list_stages(options, outputs);
  for (unsigned i = 0; i < outputs->len; i++) {
    g_autofree char *identity = identity_of(outputs->pdata[i]);
    if (identity && g_hash_table_contains(inputs, identity)) {
      report_error("the output '%s' is also an input", (const char *)outputs->pdata[i]);
      return false;
    }
  }
  return true;
}

/* `cc -o main.c util.c` is a slip, which must not cost the source before anything is built. */
static bool looks_like_source(const char *path) {
  return g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h") ||
         g_str_has_suffix(path, ".S");
}

void remove_old_outputs(const Options *options) {
  g_autoptr(GPtrArray) outputs = list_outputs(options);
  for (unsigned i = 0; options->inputs->len && i < outputs->len; i++) {
    g_autofree char *file = file_behind(outputs->pdata[i]);
    if (file && !looks_like_source(file))
      (void)unlink(file);
  }
}
