/* Opening targets. Each has the files of --definitions. */
#include "tool/tool.h"

static billow_target *lender;
static GPtrArray *own_flags;

gboolean add_definitions(const char *option, const char *path, gpointer unused, GError **error) {
  (void)option;
  (void)unused;
  if (!lender) {
    lender = billow_target_open(billow_architecture(0), NULL, NULL, NULL);
    own_flags = g_ptr_array_new();
  }
  billow_error fault;
  const billow_status status = billow_target_load(lender, path, &fault);
  if (status != BILLOW_OK)
    g_set_error_literal(error, G_MARKUP_ERROR, (int)status, fault.message);
  /* `scan` may change its folder. */
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  g_autofree char *flag = g_strconcat("-fdefinitions=", whole, NULL);
  g_ptr_array_add(own_flags, (gpointer)g_intern_string(flag));
  return status == BILLOW_OK;
}

void add_definition_flags(GPtrArray *flags) {
  if (own_flags)
    g_ptr_array_extend(flags, own_flags, NULL, NULL);
}

billow_target *open_target(const char *triple, const char *cpu, const char *features,
                           billow_error *error) {
  billow_target *target = billow_target_open(triple, cpu, features, error);
  billow_target_borrow(target, lender);
  return target;
}

bool check_machine(const char *triple, const char *cpu) {
  billow_error error = {.message = "--cpu needs --target"};
  g_autoptr(billow_target) target = triple ? open_target(triple, cpu, NULL, &error) : NULL;
  return target || (!triple && !cpu) || !complain("%s", error.message);
}

const char *without_types(const char *name) {
  for (const TargetRecord *record = target_records; record->architecture; record++) {
    g_autoptr(GRegex) regex =
        record->typed_names ? g_regex_new(record->typed_names, G_REGEX_RAW, 0, NULL) : NULL;
    if (regex && g_regex_match(regex, name, 0, NULL)) {
      g_autofree char *builtin = g_regex_replace(regex, name, -1, 0, record->untyped_name, 0, NULL);
      return g_intern_string(builtin);
    }
  }
  return name;
}
