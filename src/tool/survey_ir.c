/* What a module of IR needs: its target intrinsics, its calls of builtins by name, and its
 * assembly. */
#include "tool/tool.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm/Config/llvm-config.h>

typedef struct {
  const billow_target *target;
  const char *path;
  GHashTable *uses; /* by their calls */
} Survey;

bool is_ir_file(const char *path) {
  return g_str_has_suffix(path, ".ll") || g_str_has_suffix(path, ".bc");
}

LLVMModuleRef read_ir(const char *path, LLVMContextRef context, Log *log) {
  g_autofree char *bytes = NULL;
  gsize size;
  g_autoptr(GError) error = NULL;
  if (!g_file_get_contents(path, &bytes, &size, &error)) {
    log_error(log, "%s", error->message);
    return NULL;
  }
  const size_t mark = g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0;
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes + mark, size - mark, path);
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (LLVMParseIRInContext2(context, buffer, &module, &message) ||
      LLVMVerifyModule(module, LLVMReturnStatusAction, &message)) {
    g_string_append_printf(log->text, "%s%s%s", module ? path : "", module ? ": error: " : "",
                           message);
    module = NULL;
  }
  LLVMDisposeMessage(message);
  LLVMDisposeMemoryBuffer(buffer);
  return module;
}

const char *triple_of_module(LLVMModuleRef module) {
  return *LLVMGetTarget(module) ? LLVMGetTarget(module) : LLVM_HOST_TRIPLE;
}

bool has_code(LLVMModuleRef module) {
  LLVMValueRef function = LLVMGetFirstFunction(module);
  while (function && LLVMIsDeclaration(function))
    function = LLVMGetNextFunction(function);
  return function != NULL;
}

json_t *new_use(const char *file, unsigned line, unsigned column, const char *function,
                const char *intrinsic) {
  return json_pack("{so si si so so s[] s[] sb s[] sb ss}", "file", text_json(file), "line",
                   (int)line, "column", (int)column, "function", text_json(function), "intrinsic",
                   text_json(intrinsic), "builtins", "forms", "assembly", false, "needs",
                   "portable", true, "own_features", "");
}

static const char *name_of(LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? name : "";
}

static json_t *use_at(const Survey *survey, LLVMValueRef call, const char *intrinsic) {
  unsigned length = 0;
  const char *start = LLVMGetDebugLocFilename(call, &length);
  g_autofree char *file = length ? g_strndup(start, length) : g_strdup(survey->path);
  json_t *use =
      new_use(file, LLVMGetDebugLocLine(call), LLVMGetDebugLocColumn(call),
              name_of(LLVMGetBasicBlockParent(LLVMGetInstructionParent(call))), intrinsic);
  g_hash_table_insert(survey->uses, call, use);
  return use;
}

static Example operands_of(LLVMValueRef call) {
  Example example = {.count = MIN(LLVMGetNumArgOperands(call), BILLOW_MAX_OPERANDS)};
  for (unsigned i = 0; i < example.count; i++)
    example.operands[i].value = LLVMGetOperand(call, i);
  return example;
}

/* Of the builtins that call it, the one that needs least says what it needs itself. */
static json_t *note_intrinsic(const Survey *survey, LLVMValueRef call, const char *name) {
  json_t *use = use_at(survey, call, name);
  g_autoptr(GPtrArray) forms = forms_for_intrinsic(survey->target, name);
  const char *least = NULL;
  for (unsigned i = 0; i < forms->len; i++)
    if (!least || strlen(billow_builtin_features(forms->pdata[i])) < strlen(least))
      least = billow_builtin_features(forms->pdata[i]);
  add_once(json_object_get(use, "needs"), least ? least : "");
  for (const billow_builtin *meaning = NULL;
       (meaning = next_meaning(survey->target, meaning)) != NULL;)
    if (g_str_has_prefix(name + strlen("llvm."), intrinsic_of(meaning)) &&
        !json_array_size(json_object_get(use, "forms")) &&
        g_ptr_array_find_with_equal_func(native_intrinsics(survey->target, meaning), name,
                                         g_str_equal, NULL))
      note_form(use, survey->target, meaning, operands_of(call).operands);
  return use;
}

static json_t *note_builtin(const Survey *survey, LLVMValueRef call, const billow_builtin *first) {
  const Example example = operands_of(call);
  const billow_builtin *form =
      billow_builtin_choose(survey->target, first, example.operands, example.count, NULL);
  const bool is_vendors = billow_builtin_prototype(first);
  json_t *use = use_at(survey, call, is_vendors ? billow_builtin_name(first) : NULL);
  if (!is_vendors)
    add_once(json_object_get(use, "builtins"), billow_builtin_name(first));
  add_once(json_object_get(use, "needs"), billow_builtin_features(form ? form : first));
  if (form)
    note_form(use, survey->target, form, example.operands);
  json_object_set_new(use, "portable",
                      json_boolean(billow_builtin_portability(form ? form : first)));
  return use;
}

/* NULL for an ordinary call. */
static json_t *note_call(const Survey *survey, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (LLVMIsAInlineAsm(callee)) {
    json_t *use = use_at(survey, call, NULL);
    json_object_set_new(use, "assembly", json_true());
    return use;
  }
  const char *name = LLVMIsAFunction(callee) ? name_of(callee) : "";
  if (g_str_has_prefix(name, "llvm."))
    return names_target_intrinsic(name + strlen("llvm.")) ? note_intrinsic(survey, call, name)
                                                          : NULL;
  const billow_builtin *builtin = *name ? builtin_declared_by(survey->target, callee) : NULL;
  return builtin ? note_builtin(survey, call, builtin) : NULL;
}

typedef struct {
  Survey survey;
  json_t *list;
} Obstacles;

/* Whatever else ties the module to its processor is a use too. */
static void note_obstacle(void *data, LLVMValueRef where, const billow_error *error) {
  const Obstacles *obstacles = data;
  json_t *use = g_hash_table_lookup(obstacles->survey.uses, where);
  if (!use) {
    g_autofree char *what = g_strndup(
        error->message, (gsize)(g_strrstr(error->message, " has no")
                                    ? g_strrstr(error->message, " has no") - error->message
                                    : (gssize)strlen(error->message)));
    use = where && LLVMIsAInstruction(where) ? use_at(&obstacles->survey, where, what)
                                             : new_use(obstacles->survey.path, 0, 0, "", what);
    json_array_append_new(obstacles->list, use);
  }
  json_object_set_new(use, "portable", json_false());
}

json_t *survey_module(LLVMModuleRef module, const char *path, Log *log) {
  billow_error error;
  g_autoptr(billow_target) target = open_target(triple_of_module(module), NULL, NULL, &error);
  if (!target) {
    log_error(log, "%s", error.message);
    return NULL;
  }
  g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
  Obstacles obstacles = {{target, path, uses}, json_array()};
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef step = LLVMGetFirstInstruction(block); step;
           step = LLVMGetNextInstruction(step)) {
        json_t *use = LLVMIsACallInst(step) || LLVMIsAInvokeInst(step) || LLVMIsACallBrInst(step)
                          ? note_call(&obstacles.survey, step)
                          : NULL;
        if (use)
          json_array_append_new(obstacles.list, use);
      }
  (void)billow_module_port(target, module, BILLOW_PORTABLE, note_obstacle, &obstacles);
  return obstacles.list;
}
