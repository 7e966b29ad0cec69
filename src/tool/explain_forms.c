/* Explains a builtin or an intrinsic, by emitting an example of each of its forms. */
#include "tool/explain.h"

#include <llvm-c/Core.h>

static json_t *list_example(const billow_target *target, const billow_builtin *form,
                            const Example *example, unsigned flags, Machine machine,
                            LLVMContextRef context) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext(EXAMPLE, context);
  prepare_module(module, machine);
  billow_error error;
  LLVMValueRef function = emit_example(target, form, *example, flags, module, &error);
  /* An intrinsic's body has what its header's C does, such as a variable for its result. */
  if (function && billow_builtin_prototype(form))
    optimize_example(module);
  json_t *listing =
      function ? make_listing(function, machine) : json_pack("{ss}", "error", error.message);
  LLVMDisposeModule(module);
  return listing;
}

/* The machine, with what the form needs. */
static billow_target *open_capable(const Question *question, const Showcase *showcase,
                                   const billow_builtin *form, Machine *machine) {
  const char *needed = billow_builtin_features(form);
  g_autoptr(billow_target) plain = open_target(machine->triple, machine->cpu, NULL, NULL);
  const char *better = showcase->picks_processor && !question->chosen.cpu
                           ? billow_target_suggest(plain, needed)
                           : NULL;
  machine->cpu = better ? better : machine->cpu;
  g_autoptr(json_t) needs = json_pack("[ss*]", needed, showcase->feature);
  g_autoptr(json_t) features = least_features(machine->triple, needs);
  billow_target *target = open_with(machine->triple, machine->cpu, features, NULL);
  machine->features = target ? billow_target_features(target) : "";
  return target;
}

static json_t *describe_parts(const billow_target *target, const billow_builtin *form,
                              const Example *example, LLVMContextRef context) {
  if (!billow_builtin_prototype(form))
    return json_pack("[o]", describe_form(target, form, context));
  json_t *parts = json_array();
  g_autoptr(GArray) called = called_builtins(target, form, *example, context);
  for (unsigned i = 0; i < called->len; i++)
    add_new_once(parts, describe_form(target, g_array_index(called, Called, i).form, context));
  return parts;
}

static json_t *explain_form(const Question *question, const Showcase *showcase,
                            const billow_builtin *form, LLVMContextRef context) {
  Machine machine = native_machine(question, showcase);
  g_autoptr(billow_target) target = open_capable(question, showcase, form, &machine);
  const Example example = typical_example(target, form, context);
  g_autoptr(json_t) own = describe_form(target, form, context);
  const char *prototype = text_at(own, "prototype");
  json_t *report = json_pack("{ss ss ss ss so so}", "kind", prototype ? "intrinsic" : "builtin",
                             "architecture", showcase->architecture, "signature",
                             prototype ? prototype : text_at(own, "signature"), "features",
                             billow_builtin_features(form), "builtins",
                             describe_parts(target, form, &example, context), "native",
                             list_example(target, form, &example, 0, machine, context));
  json_object_set_new(report, "portable",
                      list_example(target, form, &example, BILLOW_PORTABLE,
                                   portable_machine(question, showcase), context));
  if (prototype) {
    json_object_set_new(report, "header",
                        json_sprintf("%s:%lld", text_at(own, "file"),
                                     json_integer_value(json_object_get(own, "line"))));
    json_object_set(report, "in_library", own);
  }
  return report;
}

void explain_forms(const Question *question, const Showcase *showcase, json_t *forms) {
  g_autoptr(billow_target) target = open_target(showcase->triple, NULL, NULL, NULL);
  g_autoptr(GPtrArray) found = forms_for_intrinsic(target, question->name);
  for (const billow_builtin *form = billow_builtin_find(target, question->name);
       form && g_str_equal(billow_builtin_name(form), question->name);
       form = billow_builtin_next(target, form))
    g_ptr_array_add(found, (gpointer)form);
  LLVMContextRef context = LLVMContextCreate();
  for (unsigned i = 0; i < found->len; i++)
    json_array_append_new(forms, explain_form(question, showcase, found->pdata[i], context));
  LLVMContextDispose(context);
}
