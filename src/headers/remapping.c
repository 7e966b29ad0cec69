/* Texts in memory that stand for files. */
#include "config.h"

#include "headers/headers.h"
#include "records/records.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

GHashTable *corrected_headers(const char *triple) {
  GHashTable *files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  const TargetRecord *own = triple ? find_record(triple) : NULL;
  for (const TargetRecord *record = target_records; record->architecture; record++) {
    for (const FaultyHeader *header = !triple || record == own ? record->corrections : NULL; header;
         header = header->next) {
      GString *text = read_corrected_header(CLANG_HEADERS, header->name);
      if (text)
        g_hash_table_insert(files, g_build_filename(CLANG_HEADERS, header->name, NULL),
                            g_string_free_to_bytes(text));
    }
  }
  return files;
}

/* The descriptor stays open until the program ends. */
static int file_in_memory(GBytes *contents) {
  gsize size;
  const void *text = g_bytes_get_data(contents, &size);
  const int descriptor = memfd_create("billow-header", 0);
  return descriptor >= 0 && write(descriptor, text, size) == (ssize_t)size ? descriptor : -1;
}

bool add_remappings(GHashTable *files, GPtrArray *words, GError **error) {
  GHashTableIter next;
  gpointer path;
  gpointer contents;
  for (g_hash_table_iter_init(&next, files); g_hash_table_iter_next(&next, &path, &contents);) {
    const int descriptor = file_in_memory(contents);
    if (descriptor < 0) {
      g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot keep '%s' in memory: %s",
                  (const char *)path, g_strerror(errno));
      return false;
    }
    g_autofree char *pair = g_strdup_printf("%s;/dev/fd/%d", (const char *)path, descriptor);
    const char *const options[] = {
        "--start-no-unused-arguments", "-Xclang", "-remap-file", "-Xclang", g_intern_string(pair),
        "--end-no-unused-arguments"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
      g_ptr_array_add(words, (gpointer)options[i]);
  }
  return true;
}
