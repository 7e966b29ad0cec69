/* Copies what LLVM knows of processors and features into the tables. */
#include "gen/gen.h"
#include "gen/subtargets.h"

static void add_implication(void *context, const char *name, const char *implied) {
  Draft *draft = context;
  const Implication row = {add_text(draft, name), add_text(draft, implied)};
  g_array_append_val(draft->implications, row);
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
    const uint32_t first_feature = draft->implications->len;
    visit_features(triple, add_implication, draft);
    architecture->processors = (Implications){first_processor, first_feature - first_processor};
    architecture->features =
        (Implications){first_feature, draft->implications->len - first_feature};
  }
}
