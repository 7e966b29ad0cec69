/* From builtins to the intrinsics of LLVM's that they call, and back. */
#include "tool/explain.h"

#include <llvm-c/Core.h>

typedef struct {
  const billow_target *target;
  const billow_builtin *form;
  LLVMModuleRef module;
} Trial;

/* With no check of features. */
static void try_example(void *data, const billow_operand *operands, size_t count) {
  const Trial *trial = data;
  Example example = {.count = count};
  for (size_t i = 0; i < count; i++)
    example.operands[i] = operands[i];
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(trial->module));
  LLVMValueRef value;
  if (intrinsic_of(trial->form))
    (void)emit_example(trial->target, trial->form, example, 0, trial->module, NULL);
  else if (start_example(trial->target, trial->form, &example, trial->module, builder, NULL))
    (void)emit_bare(&(BareCall){.target = trial->target,
                                .form = trial->form,
                                .builder = builder,
                                .operands = example.operands},
                    &value, NULL);
  LLVMDisposeBuilder(builder);
}

static GPtrArray *intrinsics_in(const billow_target *target, const billow_builtin *form,
                                LLVMContextRef context) {
  Trial trial = {target, form, LLVMModuleCreateWithNameInContext(EXAMPLE, context)};
  (void)billow_builtin_examples(target, form, context, try_example, &trial, NULL);
  GPtrArray *names = g_ptr_array_new();
  size_t length;
  for (LLVMValueRef function = LLVMGetFirstFunction(trial.module); function;
       function = LLVMGetNextFunction(function))
    if (LLVMGetIntrinsicID(function))
      g_ptr_array_add(names, g_strdup(LLVMGetValueName2(function, &length)));
  LLVMDisposeModule(trial.module);
  return names;
}

GPtrArray *native_intrinsics(const billow_target *target, const billow_builtin *form) {
  static GHashTable *answers;
  static LLVMContextRef context;
  if (!answers) {
    answers = g_hash_table_new(NULL, NULL);
    context = LLVMContextCreate();
  }
  if (!g_hash_table_contains(answers, form))
    g_hash_table_insert(answers, (gpointer)form, intrinsics_in(target, form, context));
  return g_hash_table_lookup(answers, form);
}

bool is_named(const char *full_name, const char *name) {
  size_t length;
  const unsigned id =
      g_str_has_prefix(full_name, name) ? LLVMLookupIntrinsicID(full_name, strlen(full_name)) : 0;
  return id &&
         (g_str_equal(full_name, name) || g_str_equal(LLVMIntrinsicGetName(id, &length), name));
}

static bool calls(const billow_target *target, const billow_builtin *form, const char *name) {
  const GPtrArray *names = native_intrinsics(target, form);
  for (unsigned i = 0; i < names->len; i++)
    if (is_named(names->pdata[i], name))
      return true;
  return false;
}

GPtrArray *forms_for_intrinsic(const billow_target *target, const char *name) {
  GPtrArray *forms = g_ptr_array_new();
  if (!g_str_has_prefix(name, "llvm.") || !LLVMLookupIntrinsicID(name, strlen(name)))
    return forms;
  for (const billow_builtin *form = NULL; (form = billow_builtin_next(target, form)) != NULL;)
    if (!billow_builtin_prototype(form) && calls(target, form, name))
      g_ptr_array_add(forms, (gpointer)form);
  const bool has_builtin = forms->len;
  for (const billow_builtin *form = NULL;
       !has_builtin && (form = next_meaning(target, form)) != NULL;)
    if (g_str_has_prefix(name + strlen("llvm."), intrinsic_of(form)) && calls(target, form, name))
      g_ptr_array_add(forms, (gpointer)form);
  return forms;
}
