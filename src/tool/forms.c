/* One form of a builtin, as JSON. */
#include "tool/tool.h"

static json_t *describe_parameter(const billow_parameter *parameter) {
  static const char *const kinds[] = {[BILLOW_VALUE] = "value",
                                      [BILLOW_POINTER] = "pointer",
                                      [BILLOW_IMMEDIATE] = "immediate",
                                      [BILLOW_TYPE_FLAG] = "type flag",
                                      [BILLOW_TEXT] = "text"};
  json_t *ranges = json_array();
  for (size_t i = 0; i < parameter->range_count; i++) {
    const billow_range range = parameter->ranges[i];
    json_array_append_new(ranges,
                          json_pack("{sI sI sI}", "first", (json_int_t)range.first, "last",
                                    (json_int_t)range.last, "step", (json_int_t)range.step));
  }
  return json_pack("{ss ss ss so}", "name", parameter->name, "kind", kinds[parameter->kind], "type",
                   parameter->spelling, "ranges", ranges);
}

char *named_prototype(const billow_builtin *form) {
  const char *type = billow_builtin_prototype(form);
  const char *parameters = type ? g_strrstr(type, " (") : NULL;
  return type ? g_strdup_printf("%.*s%s%s%s", (int)(parameters - type), type,
                                parameters[-1] == '*' ? "" : " ", billow_builtin_name(form),
                                parameters + 1)
              : NULL;
}

json_t *describe_form(const billow_target *target, const billow_builtin *form,
                      LLVMContextRef context) {
  static const char *const portabilities[] = {[BILLOW_NEVER_PORTABLE] = "never",
                                              [BILLOW_PARTLY_PORTABLE] = "partly",
                                              [BILLOW_ALWAYS_PORTABLE] = "always"};
  g_autofree char *name =
      g_strconcat(intrinsic_of(form) ? "llvm." : "", billow_builtin_name(form), NULL);
  g_autoptr(GString) signature = g_string_new(name);
  g_string_append_c(signature, '(');
  json_t *parameters = json_array();
  billow_parameter parameter;
  for (size_t i = 0; !billow_builtin_parameter(target, form, context, NULL, i, &parameter, NULL);
       i++) {
    g_string_append_printf(signature, "%s%s: %s", i ? ", " : "", parameter.name,
                           parameter.spelling);
    json_array_append_new(parameters, describe_parameter(&parameter));
  }
  g_string_append_c(signature, ')');
  billow_parameter result = {.spelling = "void"};
  (void)billow_builtin_result(target, form, context, NULL, &result, NULL);
  if (!g_str_equal(result.spelling, "void"))
    g_string_append_printf(signature, " -> %s", result.spelling);

  unsigned line;
  const char *file = billow_builtin_source(form, &line);
  g_autofree char *prototype = named_prototype(form);
  return json_pack(
      "{ss ss* ss so ss ss ss ss so si}", "name", name, "prototype", prototype, "signature",
      signature->str, "parameters", parameters, "result", result.spelling, "requires",
      billow_builtin_requirement(form), "features", billow_builtin_features(form), "portable",
      portabilities[billow_builtin_portability(form)], "file", text_json(file), "line", (int)line);
}

static const billow_builtin *next_namesake(const billow_target *target, const char *name,
                                           const billow_builtin *form) {
  if (form ? !intrinsic_of(form) : billow_builtin_find(target, name) != NULL) {
    form = form ? billow_builtin_next(target, form) : billow_builtin_find(target, name);
    return g_strcmp0(billow_builtin_name(form), name) == 0 ? form : NULL;
  }
  do
    form = next_meaning(target, form);
  while (form && !g_str_equal(billow_builtin_name(form), name));
  return form;
}

unsigned number_of_form(const billow_target *target, const billow_builtin *form) {
  const char *name = billow_builtin_name(form);
  unsigned number = 0;
  for (const billow_builtin *other = next_namesake(target, name, NULL); other && other != form;
       other = next_namesake(target, name, other))
    number++;
  return number;
}

const billow_builtin *numbered_form(const billow_target *target, const char *name,
                                    unsigned number) {
  const billow_builtin *form = next_namesake(target, name, NULL);
  while (form && number--)
    form = next_namesake(target, name, form);
  return form;
}
