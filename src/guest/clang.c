/* A guest for the user's own Clang. It reads the same headers as billow-cc, but from files that the
 * build has written, and loads two plugins: one steers its preprocessor, and one lowers the IR. */
#include "guest/state.h"
#include "lower/assembly/assembly.h"

#include <errno.h>

/* Clang gives a call a place in the IR only if its function has such an attribute. */
static const char before_declarations[] =
    "#define __billow_builtin __attribute__((__nothrow__, __error__(\"billow's pass has not "
    "run\")))\n"
    "#ifdef __cplusplus\n"
    "template <long long __n> struct __billow_constant { static const long long __value = __n; };\n"
    "#define __billow_immediate(...) (+__billow_constant<static_cast<long "
    "long>(__VA_ARGS__)>::__value)\n"
    "extern \"C\" {\n"
    "#else\n"
    "#define __billow_immediate(...) __VA_ARGS__\n"
    "#endif\n";

static const char after_declarations[] = "#ifdef __cplusplus\n}\n#endif\n";

/* After a precompiled header, only the first part is read again. */
static char *prelude_for_clang(const Guest *guest, const char *declarations) {
  g_autofree char *macros = prelude_macros(guest);
  return g_strdup_printf("#ifndef __ASSEMBLER__\n"
                         "#pragma clang system_header\n"
                         "%s"
                         "#ifndef __billow_prelude\n"
                         "#define __billow_prelude\n"
                         "__asm__(\"" GUEST_MARK " %s \" __billow_text(__BILLOW_GUEST_CPU__));\n"
                         "%s%s%s%s"
                         "#endif\n#endif\n",
                         macros, guest->description->triple, prelude_types, before_declarations,
                         declarations, after_declarations);
}

static bool write_header(const char *folder, const char *name, const char *text, gssize size,
                         GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_file_set_contents_full(path, text, size, G_FILE_SET_CONTENTS_NONE, 0644, error);
}

bool guest_write_headers(Guest *guest, const char *folder, GError **error) {
  if (g_mkdir_with_parents(folder, 0755) != 0) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "cannot make '%s': %s", folder,
                g_strerror(errno));
    return false;
  }
  find_builtins(guest);
  if (!rewrite_headers(guest, false, error))
    return false;
  g_autofree char *declarations = builtin_declarations(guest, true);
  GHashTableIter files;
  gpointer path;
  gpointer contents;
  for (g_hash_table_iter_init(&files, guest->files);
       g_hash_table_iter_next(&files, &path, &contents);) {
    g_autofree char *name = g_path_get_basename(path);
    if (!write_header(folder, name, g_bytes_get_data(contents, NULL),
                      (gssize)g_bytes_get_size(contents), error))
      return false;
  }
  g_autofree char *prelude = prelude_for_clang(guest, declarations);
  return write_header(folder, GUEST_PRELUDE, prelude, -1, error);
}

bool guest_add_clang_options(const Guest *guest, GPtrArray *words, GError **error) {
  g_autofree char *folder = g_strconcat("guests/", guest->description->name, NULL);
  /* So the same flags can be given to a link. */
  add_word(words, "--start-no-unused-arguments");
  add_feature_macros(guest, words);
  add_word(words, "-include" GUEST_PRELUDE);
  const bool is_found = add_own_file(words, "-isystem", folder, error) &&
                        add_own_file(words, "-fplugin=", "billow-clang.so", error) &&
                        add_own_file(words, "-fpass-plugin=", "billow-plugin.so", error) &&
                        add_parser_options(guest, words, error);
  add_word(words, "--end-no-unused-arguments");
  return is_found;
}
