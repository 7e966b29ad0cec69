/* What the command line, or a function's `target` attribute, has code generated for. */
#include "ast/unit.h"

#include <stdlib.h>

static int compare_features(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_required(GString *required, GStrv candidates, GStrv sorted_features) {
  const size_t count = g_strv_length(sorted_features);
  for (; *candidates; candidates++)
    if (**candidates == '+' &&
        bsearch(candidates, sorted_features, count, sizeof *sorted_features, compare_features))
      g_string_append_printf(required, "%s%s", required->len ? "," : "", *candidates + 1);
}

static Processor read_processor(Unit *unit, Handle function, unsigned position) {
  const ProcessorFacts facts = bridge_processor(unit->bridge, function, position);
  g_auto(GStrv) features = g_strsplit(facts.settable, ",", -1);
  qsort(features, g_strv_length(features), sizeof *features, compare_features);
  g_autofree char *joined = g_strjoinv(",", features);
  g_autoptr(GString) required = g_string_new("");
  if (function) {
    /* Those that were written come first, since an error should name one of them. */
    g_auto(GStrv) written = g_strsplit(facts.written, ",", -1);
    add_required(required, written, features);
    add_required(required, features, features);
  }
  return (Processor){.builtin_features = g_intern_string(facts.known),
                     .cpu = facts.cpu,
                     .tune = facts.tune,
                     .features = g_intern_string(joined),
                     .branch_protection = facts.branch_protection,
                     .required = g_intern_string(required->str),
                     .code_object_version = facts.code_object_version};
}

const Processor *find_processor(Unit *unit, const Decl *function) {
  const Attribute *target = function ? find_attribute(function, "target") : NULL;
  const char *text = target ? target->text : "";
  Processor *processor = g_hash_table_lookup(unit->processors, text);
  if (processor)
    return processor;
  processor = ARENA_NEW(&unit->memory, Processor, 1);
  *processor = read_processor(unit, target ? bridge_latest_declaration(function->handle) : NULL, 0);
  g_hash_table_insert(unit->processors, (gpointer)text, processor);
  return processor;
}

const Processor *version_processor(Unit *unit, const Version *version) {
  Processor *processor = ARENA_NEW(&unit->memory, Processor, 1);
  *processor = read_processor(unit, version->declaration, version->position);
  return processor;
}
