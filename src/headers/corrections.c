/* Applies the corrections that each target has for Clang's headers. */
#include "generated-registries.h"
#include "headers/headers.h"

#define DECLARATION(name) extern const FaultyHeader name;
#define ADDRESS(name) &(name),
EVERY_CORRECTIONS(DECLARATION)
static const FaultyHeader *const faulty_headers[] = {EVERY_CORRECTIONS(ADDRESS) NULL};

GString *read_corrected_header(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *contents = NULL;
  gsize size;
  if (!g_file_get_contents(path, &contents, &size, NULL))
    return NULL;
  GString *text = g_string_new_len(contents, (gssize)size);
  for (const FaultyHeader *const *first = faulty_headers; *first; first++)
    for (const FaultyHeader *header = *first; header; header = header->next)
      for (const Correction *row = header->corrections;
           g_str_equal(name, header->name) && row->wrong; row++)
        g_string_replace(text, row->wrong, row->right, 0);
  return text;
}
