/* Copies what LLVM knows of processors and features into the tables. */
#include "gen/subtargets.h"
#include "gen/targets.h"

#include <stdlib.h>
#include <string.h>

static void add_implication(void *context, const char *name, const char *implied) {
  Draft *draft = context;
  const Implication row = {add_text(draft, name), add_text(draft, implied)};
  g_array_append_val(draft->implications, row);
}

static int compare_names(const void *a, const void *b, void *text) {
  return strcmp((const char *)text + ((const Implication *)a)->name,
                (const char *)text + ((const Implication *)b)->name);
}

/* The rows from `first` on. */
static Implications sorted_rows(const Draft *draft, uint32_t first) {
  const Implications rows = {first, draft->implications->len - first};
  qsort_r(&g_array_index(draft->implications, Implication, first), rows.count, sizeof(Implication),
          compare_names, draft->text->str);
  return rows;
}

void add_processors(Draft *draft) {
  for (unsigned i = 0; i < draft->architectures->len; i++) {
    Architecture *architecture = &g_array_index(draft->architectures, Architecture, i);
    g_autofree char *triple =
        g_strconcat(draft->text->str + architecture->name, "-unknown-unknown", NULL);
    const uint32_t first_processor = draft->implications->len;
    visit_processors(triple, add_implication, draft);
    if (draft->implications->len == first_processor)
      add_implication(draft, "", "");
    architecture->processors = sorted_rows(draft, first_processor);
    const uint32_t first_feature = draft->implications->len;
    visit_features(triple, add_implication, draft);
    for (TextId name = architecture->own_features; draft->text->str[name];
         name += strlen(draft->text->str + name) + 1)
      add_implication(draft, g_intern_string(draft->text->str + name), "");
    architecture->features = sorted_rows(draft, first_feature);
  }
  draft->first_target_intrinsic = first_target_intrinsic();
}
