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

json_t *describe_form(const billow_target *target, const billow_builtin *form,
                      LLVMContextRef context) {
  static const char *const portabilities[] = {[BILLOW_NEVER_PORTABLE] = "never",
                                              [BILLOW_PARTLY_PORTABLE] = "partly",
                                              [BILLOW_ALWAYS_PORTABLE] = "always"};
  g_autoptr(GString) signature = g_string_new(billow_builtin_name(form));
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
  return json_pack("{ss ss so ss ss ss ss ss si}", "name", billow_builtin_name(form), "signature",
                   signature->str, "parameters", parameters, "result", result.spelling, "requires",
                   billow_builtin_requirement(form), "features", billow_builtin_features(form),
                   "portable", portabilities[billow_builtin_portability(form)], "file", file,
                   "line", (int)line);
}
