/* Scans one file, and settles what it needs and whether --require gives that. */
#include "tool/scan.h"

#include <llvm-c/Core.h>
#include <unistd.h>

typedef struct {
  const Command *command;
  char *const *allowed_flags;
} Request;

/* What a compiler has with the flags of --require alone. */
typedef struct {
  const billow_target *target;
  const billow_target *guest; /* or NULL */
  bool is_portable;
} Allowance;

typedef struct {
  const char *triple;
  const char *architecture, *guest; /* the second may be NULL */
  const Allowance *allowed;         /* or NULL */
} Source;

static Allowance *open_allowed(const char *triple, char *const *allowed_flags, Log *log) {
  Lowering lowering = {0};
  log->input_name = "<flags of --require>";
  const Unit *unit = parse_for(triple, allowed_flags, "/dev/null", &lowering, log);
  const Settings *settings = unit ? ast_settings(unit) : NULL;
  const Allowance allowed = {
      unit ? billow_target_open_exact(settings->triple, settings->processor.features, NULL) : NULL,
      lowering.guest ? lowering.guest->target : NULL, lowering.is_portable};
  return allowed.target ? g_memdup2(&allowed, sizeof allowed) : NULL;
}

static gint compare_uses(gconstpointer first, gconstpointer second) {
  const json_t *a = *(json_t *const *)first;
  const json_t *b = *(json_t *const *)second;
  json_int_t order = strcmp(text_at(a, "file"), text_at(b, "file"));
  static const char *const keys[] = {"line", "column"};
  for (size_t i = 0; !order && i < G_N_ELEMENTS(keys); i++)
    order = json_integer_value(json_object_get(a, keys[i])) -
            json_integer_value(json_object_get(b, keys[i]));
  return (order > 0) - (order < 0);
}

static json_t *in_source_order(const json_t *uses) {
  g_autoptr(GPtrArray) order = g_ptr_array_new();
  for (size_t i = 0; i < json_array_size(uses); i++)
    g_ptr_array_add(order, json_array_get(uses, i));
  g_ptr_array_sort(order, compare_uses);
  json_t *sorted = json_array();
  for (unsigned i = 0; i < order->len; i++)
    json_array_append(sorted, order->pdata[i]);
  return sorted;
}

/* Whether another architecture has all that it uses, as it has the generic builtins. */
static bool is_known_on(const json_t *use, const billow_target *target) {
  const json_t *builtins = json_object_get(use, "builtins");
  for (size_t i = 0; i < json_array_size(builtins); i++)
    if (!billow_builtin_find(target, json_string_value(json_array_get(builtins, i))))
      return false;
  const char *intrinsic = text_at(use, "intrinsic");
  return (!intrinsic || billow_builtin_find(target, intrinsic)) &&
         !json_is_true(json_object_get(use, "assembly"));
}

/* `has_features` says whether the allowed target has those that the use needs. */
static bool is_allowed(const json_t *use, const Allowance *allowed, bool has_features) {
  const char *architecture = text_at(use, "architecture");
  const bool is_portable = json_is_true(json_object_get(use, "portable"));
  const bool is_own = g_str_equal(architecture, billow_target_architecture(allowed->target));
  if (g_strcmp0(architecture, billow_target_architecture(allowed->guest)) == 0)
    return is_portable;
  if (is_own)
    return allowed->is_portable && !json_is_true(json_object_get(use, "assembly")) ? is_portable
                                                                                   : has_features;
  return has_features && is_known_on(use, allowed->target);
}

/* A function's own `target` attribute supplies some needs. The rest are the file's. */
static void settle_use(json_t *use, const Source *source, json_t *file_needs) {
  const json_t *needs = json_object_get(use, "needs");
  const char *own = text_at(use, "own_features");
  bool is_guarded = *own != '\0';
  bool has_features = true;
  g_autofree char *all = join_texts_of(needs, ",");
  g_auto(GStrv) groups = feature_groups(all);
  for (char **group = groups; *group; group++) {
    if (is_implied(source->triple, own, *group))
      continue;
    is_guarded = false;
    has_features = has_features && source->allowed &&
                   !billow_target_require(source->allowed->target, *group, "", NULL);
    add_once(file_needs, *group);
  }
  json_t *features = least_features(source->triple, needs);
  json_object_set_new(use, "guarded", json_boolean(is_guarded && json_array_size(features)));
  json_object_set_new(use, "features", features);
  json_object_set_new(use, "architecture",
                      json_string(json_is_true(json_object_get(use, "guest"))
                                      ? source->guest
                                      : source->architecture));
  if (source->allowed)
    json_object_set_new(use, "allowed",
                        json_boolean(is_allowed(use, source->allowed, has_features)));
  static const char *const used_up[] = {"needs", "own_features", "guest"};
  for (size_t i = 0; i < G_N_ELEMENTS(used_up); i++)
    json_object_del(use, used_up[i]);
}

static bool is_true_of_all(const json_t *uses, const char *key) {
  for (size_t i = 0; i < json_array_size(uses); i++)
    if (json_is_false(json_object_get(json_array_get(uses, i), key)))
      return false;
  return true;
}

static json_t *summarize(const json_t *uses, const Source *source, bool reaches_code) {
  g_autoptr(json_t) needs = json_array();
  for (size_t i = 0; i < json_array_size(uses); i++)
    settle_use(json_array_get(uses, i), source, needs);
  json_t *report = json_pack("{ss sb so sb so}", "target", source->triple, "reached", reaches_code,
                             "features", least_features(source->triple, needs), "portable",
                             is_true_of_all(uses, "portable"), "uses", in_source_order(uses));
  if (source->allowed)
    json_object_set_new(report, "allowed", json_boolean(is_true_of_all(uses, "allowed")));
  return report;
}

static json_t *survey_file(const Command *command, Source *source, bool *reaches_code, Log *log) {
  if (is_ir_file(command->path)) {
    LLVMModuleRef module = read_ir(command->path, LLVMContextCreate(), log);
    source->triple = module ? triple_of_module(module) : NULL;
    *reaches_code = module && has_code(module);
    return module ? survey_module(module, command->path, log) : NULL;
  }
  Lowering lowering = {0};
  add_definition_flags(command->flags);
  Unit *unit = parse_with(command->flags, command->path, &lowering, log);
  source->triple = unit ? ast_settings(unit)->triple : NULL;
  source->guest = lowering.guest ? billow_target_architecture(lowering.guest->target) : NULL;
  return unit ? survey_unit(unit, lowering, reaches_code, log) : NULL;
}

/* It runs in a process of its own, and so frees nothing. */
static json_t *scan_apart(const void *data) {
  const Request *request = data;
  const Command *command = request->command;
  Log log;
  open_log(&log, command->path, false);
  Source source = {0};
  bool reaches_code = false;
  const json_t *uses = NULL;
  if (command->fault)
    g_string_append_printf(log.text, "billow: error: %s\n", command->fault);
  else if (!command->directory || chdir(command->directory) == 0)
    uses = survey_file(command, &source, &reaches_code, &log);
  if (uses)
    source.architecture = find_record(source.triple)->architecture;
  if (uses && request->allowed_flags)
    source.allowed = open_allowed(source.triple, request->allowed_flags, &log);
  return uses && (source.allowed || !request->allowed_flags)
             ? summarize(uses, &source, reaches_code)
             : json_pack("{so}", "error",
                         text_json(log.text->len ? log.text->str : "its flags were refused\n"));
}

json_t *scan_file(const Command *command, char *const *allowed_flags) {
  json_t *report = run_apart(scan_apart, &(Request){command, allowed_flags});
  return report ? report : json_pack("{ss}", "error", "");
}
