/* What a use costs on another processor: the instructions of a function that holds only that call.
 */
#include "tool/scan.h"

#include <llvm-c/Core.h>

enum { MOST_TRIALS = 4096 };

static Example with_constants(Example example, const json_t *constants) {
  for (size_t i = 0; i < example.count; i++)
    if (json_is_integer(json_array_get(constants, i)) &&
        LLVMIsAConstantInt(example.operands[i].value))
      example.operands[i].value =
          LLVMConstInt(LLVMTypeOf(example.operands[i].value),
                       (uint64_t)json_integer_value(json_array_get(constants, i)), true);
  return example;
}

/* Whether the intrinsic then calls its builtins as the use did, in any order. */
static bool gives_calls(const billow_target *target, const billow_builtin *form,
                        const Example *example, const json_t *seen, LLVMContextRef context) {
  g_autoptr(GArray) called = called_builtins(target, form, *example, context);
  g_autoptr(json_t) own = json_pack("{s[]}", "forms");
  for (unsigned i = 0; i < called->len; i++)
    note_form(own, target, g_array_index(called, Called, i).form,
              g_array_index(called, Called, i).example.operands);
  g_autoptr(json_t) all = json_copy((json_t *)seen);
  for (unsigned i = 0; i < called->len; i++)
    add_new_once(all, json_incref(json_array_get(json_object_get(own, "forms"), i)));
  return json_array_size(all) == json_array_size(seen);
}

/* The translator sees only the builtins' operands, so the intrinsic's own are searched for. */
static bool find_immediates(const billow_target *target, const billow_builtin *form,
                            Example *example, size_t index, const json_t *seen,
                            LLVMContextRef context, unsigned *trials) {
  if (index == example->count)
    return ++*trials <= MOST_TRIALS && gives_calls(target, form, example, seen, context);
  billow_parameter parameter;
  (void)billow_builtin_parameter(target, form, context, NULL, index, &parameter, NULL);
  if (parameter.kind != BILLOW_IMMEDIATE || !parameter.range_count)
    return find_immediates(target, form, example, index + 1, seen, context, trials);
  for (const billow_range *range = parameter.ranges;
       range < parameter.ranges + parameter.range_count; range++)
    for (int64_t number = range->first; number <= range->last && *trials < MOST_TRIALS;
         number += range->step) {
      example->operands[index].value = LLVMConstInt(parameter.type, (uint64_t)number, true);
      if (find_immediates(target, form, example, index + 1, seen, context, trials))
        return true;
    }
  return false;
}

/* The number of instructions, null if LLVM cannot compile it alone, or the text of an error. */
static json_t *cost_of_form(const billow_target *target, const billow_builtin *form,
                            const Example *example, Machine machine, LLVMContextRef context) {
  g_autoptr(billow_target) host = open_target(machine.triple, machine.cpu, NULL, NULL);
  const bool is_native =
      g_str_equal(billow_target_architecture(host), billow_target_architecture(target)) &&
      !intrinsic_of(form) && !billow_target_require(host, billow_builtin_features(form), "", NULL);
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext(EXAMPLE, context);
  prepare_module(module, machine);
  billow_error error;
  LLVMValueRef function = emit_example(is_native ? host : target, form, *example,
                                       is_native ? 0 : BILLOW_PORTABLE, module, &error);
  g_autoptr(json_t) listing = function ? make_listing(function, machine) : NULL;
  const json_t *instructions = json_object_get(listing, "instructions");
  LLVMDisposeModule(module);
  if (!function)
    return text_json(error.message);
  return json_is_array(instructions) ? json_integer((json_int_t)json_array_size(instructions))
                                     : json_null();
}

static json_t *cost_of_intrinsic(const billow_target *target, const char *name, const json_t *seen,
                                 Machine machine, LLVMContextRef context) {
  const billow_builtin *form;
  for (unsigned number = 0; (form = numbered_form(target, name, number)) != NULL; number++) {
    Example example = typical_example(target, form, context);
    if (find_immediates(target, form, &example, 0, seen, context, &(unsigned){0}))
      return cost_of_form(target, form, &example, machine, context);
  }
  form = billow_builtin_find(target, name);
  const Example example = typical_example(target, form, context);
  return cost_of_form(target, form, &example, machine, context);
}

static json_t *cost_of_builtins(const json_t *forms, Machine machine, LLVMContextRef context) {
  json_int_t total = 0;
  for (size_t i = 0; i < json_array_size(forms); i++) {
    const json_t *seen = json_array_get(forms, i);
    g_autoptr(billow_target) target = open_target(text_at(seen, "architecture"), NULL, NULL, NULL);
    const billow_builtin *form =
        numbered_form(target, text_at(seen, "name"),
                      (unsigned)json_integer_value(json_object_get(seen, "number")));
    if (!form)
      return json_null();
    const Example example =
        with_constants(typical_example(target, form, context), json_object_get(seen, "constants"));
    g_autoptr(json_t) cost = cost_of_form(target, form, &example, machine, context);
    if (!json_is_integer(cost))
      return json_incref(cost);
    total += json_integer_value(cost);
  }
  return json_array_size(forms) ? json_integer(total) : json_null();
}

static json_t *find_cost(const json_t *use, Machine machine) {
  const json_t *forms = json_object_get(use, "forms");
  const char *name = text_at(use, "intrinsic");
  g_autoptr(billow_target) target = open_target(text_at(use, "architecture"), NULL, NULL, NULL);
  const bool is_whole = billow_builtin_prototype(billow_builtin_find(target, name)) &&
                        g_strcmp0(text_at(json_array_get(forms, 0), "name"), name) != 0;
  LLVMContextRef context = LLVMContextCreate();
  json_t *cost = is_whole ? cost_of_intrinsic(target, name, forms, machine, context)
                          : cost_of_builtins(forms, machine, context);
  LLVMContextDispose(context);
  return cost;
}

void add_cost(json_t *use, Machine machine, json_t *known) {
  g_autoptr(json_t) question =
      json_pack("[OOO]", json_object_get(use, "architecture"), json_object_get(use, "intrinsic"),
                json_object_get(use, "forms"));
  char *key = json_dumps(question, JSON_COMPACT);
  if (!json_object_get(known, key))
    json_object_set_new(known, key, find_cost(use, machine));
  json_t *cost = json_object_get(known, key);
  free(key);
  const bool is_blocked = json_is_string(cost) || (!json_is_integer(cost) &&
                                                   json_is_false(json_object_get(use, "portable")));
  json_object_set(use, "cost", json_is_integer(cost) ? cost : json_null());
  json_object_set_new(use, "blocker",
                      !is_blocked            ? json_null()
                      : json_is_string(cost) ? json_incref(cost)
                                             : json_string("it has no portable meaning"));
}
