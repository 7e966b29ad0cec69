/* What a unit reaches. The translator is watched as it works, so unused functions, dead branches
 * and calls that fold to constants do not count. */
#include "tool/tool.h"

#include <llvm-c/Core.h>

typedef struct {
  Unit *unit;
  const billow_target *target;
  const GuestLowering *guest; /* or NULL */
  GHashTable *reaches;        /* a GArray of Observed for each function */
  GPtrArray *functions;       /* in the order in which they were translated */
} Survey;

typedef struct {
  Reach reach;
  json_t *form; /* as note_form() gives it; or NULL */
} Observed;

void note_form(json_t *use, const billow_target *target, const billow_builtin *form,
               const billow_operand *operands) {
  json_t *constants = json_array();
  billow_parameter parameter;
  for (size_t i = 0; i < billow_builtin_parameter_count(form); i++) {
    LLVMValueRef value = operands[i].value;
    const bool is_immediate = value && LLVMIsAConstantInt(value) &&
                              !billow_builtin_parameter(target, form, LLVMGetValueContext(value),
                                                        NULL, i, &parameter, NULL) &&
                              parameter.kind != BILLOW_VALUE;
    json_array_append_new(
        constants, !is_immediate ? json_null()
                                 : json_integer(parameter.flags & BILLOW_UNSIGNED
                                                    ? (json_int_t)LLVMConstIntGetZExtValue(value)
                                                    : LLVMConstIntGetSExtValue(value)));
  }
  json_array_append_new(json_object_get(use, "forms"),
                        json_pack("{ss ss si so}", "architecture",
                                  billow_target_architecture(target), "name",
                                  billow_builtin_name(form), "number",
                                  (int)number_of_form(target, form), "constants", constants));
}

static void clear_observed(gpointer observed) {
  json_decref(((Observed *)observed)->form);
}

/* Its builtins have portable meanings, which need nothing of the real target. */
static bool is_of_guest(const Survey *survey, const Reach *reach) {
  return survey->guest && g_hash_table_contains(survey->guest->builtins, reach->name);
}

static void free_reaches(gpointer reaches) {
  g_array_unref(reaches);
}

static void observe(void *observer, const Reach *reach) {
  Survey *survey = observer;
  GArray *reaches = g_hash_table_lookup(survey->reaches, reach->function);
  if (!reaches) {
    reaches = g_array_new(false, false, sizeof(Observed));
    g_array_set_clear_func(reaches, clear_observed);
    g_hash_table_insert(survey->reaches, (gpointer)reach->function, reaches);
    g_ptr_array_add(survey->functions, (gpointer)reach->function);
  }
  Observed copy = {.reach = *reach};
  copy.reach.name = g_intern_string(reach->name);
  if (reach->builtin) {
    copy.form = json_pack("{s[]}", "forms");
    note_form(copy.form, is_of_guest(survey, reach) ? survey->guest->target : survey->target,
              reach->builtin, reach->operands);
  }
  g_array_append_val(reaches, copy);
}

static bool is_intrinsic(const Survey *survey, const Decl *function) {
  return ast_is_in_compiler_header(survey->unit, function->location);
}

/* A guest's attribute is ignored, and the function has the unit's processor. */
static bool has_own_features(const Survey *survey, const Decl *function) {
  return find_attribute(function, "target") &&
         function->processor != &ast_settings(survey->unit)->processor;
}

static json_t *own_features(const Survey *survey, const Decl *function) {
  if (!has_own_features(survey, function))
    return json_string("");
  g_autofree char *named = named_features(function);
  const char *brought = attribute_features(ast_settings(survey->unit)->triple, function);
  g_autofree char *all = g_strconcat(named, *named && *brought ? "," : "", brought, NULL);
  return text_json(all);
}

/* Adds to the use what that reach leads to, inside the compiler's headers. */
static void follow(const Survey *survey, const Observed *observed, json_t *use, GHashTable *seen) {
  const Reach *reach = &observed->reach;
  if (reach->name)
    add_once(json_object_get(use, "builtins"), reach->name);
  if (reach->builtin && is_of_guest(survey, reach))
    json_object_set_new(use, "guest", json_true());
  else if (reach->builtin)
    add_once(json_object_get(use, "needs"), billow_builtin_features(reach->builtin));
  if (reach->builtin)
    json_array_extend(json_object_get(use, "forms"), json_object_get(observed->form, "forms"));
  if (reach->is_assembly)
    json_object_set_new(use, "assembly", json_true());
  if (!reach->is_portable)
    json_object_set_new(use, "portable", json_false());
  if (!reach->callee || !g_hash_table_add(seen, (gpointer)reach->callee))
    return;
  g_autofree char *features = named_features(reach->callee);
  add_once(json_object_get(use, "needs"), features);
  const GArray *reaches = g_hash_table_lookup(survey->reaches, reach->callee);
  for (unsigned i = 0; reaches && i < reaches->len; i++)
    follow(survey, &g_array_index(reaches, Observed, i), use, seen);
}

/* One intrinsic may be a macro that reaches several things; they make one use. */
static json_t *use_at(const Survey *survey, const Reach *reach, json_t *uses, GHashTable *places) {
  Location location = reach->location;
  const char *intrinsic = ast_intrinsic_macro(survey->unit, &location);
  if (!intrinsic)
    intrinsic = reach->callee ? reach->callee->name : reach->alias;
  json_t *use = g_hash_table_lookup(places, GUINT_TO_POINTER(location));
  if (use)
    return use;
  const Position position = ast_position(survey->unit, location);
  use = new_use(position.file, position.line, position.column, reach->function->name, intrinsic);
  const bool is_guests = survey->guest && intrinsic &&
                         !billow_builtin_find(survey->target, intrinsic) &&
                         billow_builtin_find(survey->guest->target, intrinsic);
  json_object_set_new(use, "guest", json_boolean(is_guests));
  json_object_set_new(use, "own_features", own_features(survey, reach->function));
  g_hash_table_insert(places, GUINT_TO_POINTER(location), use);
  json_array_append_new(uses, use);
  return use;
}

/* A call of the user's own function is a use if the compiler would refuse it without some feature:
 * one that the callee needs to be inlined, or that decides how it takes a vector. */
static void add_call(const Survey *survey, const Reach *reach, json_t *uses, GHashTable *places) {
  if (!has_own_features(survey, reach->callee))
    return;
  const char *triple = ast_settings(survey->unit)->triple;
  g_autofree char *features = NULL;
  if (find_attribute(reach->callee, "always_inline"))
    features = inlining_features(triple, reach->callee);
  else if (reach->passing_feature &&
           is_implied(triple, attribute_features(triple, reach->callee), reach->passing_feature))
    features = g_strdup(reach->passing_feature);
  if (features && *features)
    add_once(json_object_get(use_at(survey, reach, uses, places), "needs"), features);
}

static json_t *list_uses(const Survey *survey) {
  json_t *uses = json_array();
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  for (unsigned i = 0; i < survey->functions->len; i++) {
    const Decl *function = survey->functions->pdata[i];
    const GArray *reaches = g_hash_table_lookup(survey->reaches, function);
    for (unsigned n = 0; !is_intrinsic(survey, function) && n < reaches->len; n++) {
      const Observed *observed = &g_array_index(reaches, Observed, n);
      const Reach *reach = &observed->reach;
      if (reach->callee && !(is_intrinsic(survey, reach->callee) && reach->callee->is_defined)) {
        add_call(survey, reach, uses, places);
        continue;
      }
      g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
      follow(survey, observed, use_at(survey, reach, uses, places), seen);
    }
  }
  return uses;
}

json_t *survey_unit(Unit *unit, Lowering lowering, bool *reaches_code, Log *log) {
  g_autoptr(GHashTable) reaches = g_hash_table_new_full(NULL, NULL, NULL, free_reaches);
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  g_autoptr(billow_target) target = billow_target_open_exact(
      ast_settings(unit)->triple, ast_settings(unit)->processor.features, NULL);
  LLVMContextRef context = LLVMContextCreate();
  Survey survey = {unit, target, lowering.guest, reaches, functions};
  billow_target_borrow(target, lowering.definitions);
  lowering.observe = observe;
  lowering.observer = &survey;
  LLVMModuleRef module = translate_with(unit, &lowering, context, log);
  json_t *uses = module ? list_uses(&survey) : NULL;
  *reaches_code = module && has_code(module);
  LLVMContextDispose(context);
  return uses;
}
