/* The export as IR text that LLVM 14 reads as well as this one. 14 has no opaque pointers, so each
 * is an i8* that is cast where it is used; later ones take that for their own `ptr`. */
#include "config.h"

#include "tool/export/export.h"

#include <llvm-c/Transforms/PassBuilder.h>

static void expand_late_shuffle(LLVMBuilderRef builder, LLVMValueRef call) {
  LLVMPositionBuilderBefore(builder, call);
  LLVMTypeRef index = LLVMInt32TypeInContext(LLVMGetValueContext(call));
  const unsigned count = 2 * lane_count(LLVMTypeOf(LLVMGetOperand(call, 0)));
  g_autofree LLVMValueRef *all = g_new(LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    all[i] = LLVMConstInt(index, i, false);
  LLVMValueRef both = LLVMBuildShuffleVector(
      builder, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1), LLVMConstVector(all, count), "");
  LLVMValueRef result = LLVMConstNull(LLVMTypeOf(call));
  for (unsigned i = 0; i < lane_count(LLVMTypeOf(call)); i++) {
    LLVMValueRef lane = LLVMConstInt(index, i, false);
    LLVMValueRef source = LLVMBuildZExt(
        builder, LLVMBuildExtractElement(builder, LLVMGetOperand(call, 2), lane, ""), index, "");
    result = LLVMBuildInsertElement(builder, result,
                                    LLVMBuildExtractElement(builder, both, source, ""), lane, "");
  }
  LLVMReplaceAllUsesWith(call, result);
  LLVMInstructionEraseFromParent(call);
}

/* Every value gets a name, since the casts that are added must not upset any numbers. */
static void prepare_function(LLVMValueRef function, LLVMBuilderRef builder) {
  g_autoptr(GPtrArray) calls = instructions_of(function);
  for (unsigned i = 0; i < calls->len; i++)
    if (LLVMIsACallInst(calls->pdata[i]) &&
        g_str_has_prefix(name_of_value(LLVMGetCalledValue(calls->pdata[i])), LATE_SHUFFLE))
      expand_late_shuffle(builder, calls->pdata[i]);
  g_autoptr(GPtrArray) steps = instructions_of(function);
  for (unsigned i = 0; i < steps->len; i++) {
    char name[16];
    const size_t length = (size_t)g_snprintf(name, sizeof name, "t%u", i);
    if (LLVMTypeIsSized(LLVMTypeOf(steps->pdata[i])))
      LLVMSetValueName2(steps->pdata[i], name, length);
    if (LLVMHasMetadata(steps->pdata[i]))
      LLVMSetMetadata(steps->pdata[i],
                      LLVMGetMDKindIDInContext(LLVMGetValueContext(function), "nontemporal",
                                               strlen("nontemporal")),
                      NULL);
  }
}

static void add_public_function(const Export *export, const char *name, LLVMValueRef body,
                                const LLVMValueRef *constants, unsigned count) {
  LLVMTypeRef types[BILLOW_MAX_OPERANDS];
  LLVMValueRef arguments[BILLOW_MAX_OPERANDS];
  for (unsigned i = 0, own = 0; i < count; i++)
    types[i] = LLVMTypeOf(LLVMIsPoison(constants[i]) ? LLVMGetParam(body, own++) : constants[i]);
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(body));
  LLVMValueRef function =
      LLVMAddFunction(export->module, name, LLVMFunctionType(result, types, count, false));
  unsigned passed = 0;
  for (unsigned i = 0; i < count; i++)
    if (LLVMIsPoison(constants[i])) {
      const char *own_name = name_of_value(LLVMGetParam(body, passed));
      LLVMSetValueName2(arguments[passed++] = LLVMGetParam(function, i), own_name,
                        strlen(own_name));
    }
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(export->context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(export->context, function, ""));
  LLVMValueRef call =
      LLVMBuildCall2(builder, LLVMGlobalGetValueType(body), body, arguments, passed, "");
  (void)(LLVMTypeIsSized(result) ? LLVMBuildRet(builder, call) : LLVMBuildRetVoid(builder));
  LLVMDisposeBuilder(builder);
}

/* With typed pointers, an overloaded name also had the pointee: a byte, a lane or a vector. */
static GPtrArray *spellings_of(const char *name) {
  GPtrArray *names = g_ptr_array_new();
  g_ptr_array_add(names, (gpointer)name);
  g_auto(GStrv) vector = first_groups("\\.(v\\d+(?:[if]|bf)\\d+)", name);
  if (!strstr(name, ".p0") || !*vector)
    return names;
  const char *const pointees[] = {"i8", *vector + 1 + strspn(*vector + 1, "0123456789"), *vector};
  for (size_t i = 0; i < G_N_ELEMENTS(pointees); i++) {
    const char *pointer = strstr(name, ".p0") + strlen(".p0");
    const char *older = text_of("%.*s%s%s", (int)(pointer - name), name, pointees[i], pointer);
    if (!g_ptr_array_find(names, older, NULL))
      g_ptr_array_add(names, (gpointer)older);
  }
  return names;
}

/* No function may be defined under a name that starts with "llvm.". */
static void publish(const Export *export, const Exported *exported) {
  Example example;
  (void)open_example(exported->target, exported->form, export->context, &example);
  LLVMValueRef constants[BILLOW_MAX_OPERANDS];
  for (size_t i = 0; i < example.count; i++)
    constants[i] = example.operands[i].value;
  const char *name = intrinsic_of(exported->form)
                         ? text_of("billow%s", exported->name + strlen("llvm"))
                         : exported->name;
  g_autoptr(GPtrArray) names = spellings_of(name);
  for (unsigned i = 0; i < names->len; i++)
    add_public_function(export, names->pdata[i], exported->function, constants,
                        (unsigned)example.count);
}

static gboolean cast_global(const GMatchInfo *match, GString *out, gpointer module) {
  g_autofree char *name = g_match_info_fetch(match, 1);
  char *type = LLVMPrintTypeToString(LLVMGlobalGetValueType(LLVMGetNamedGlobal(module, name)));
  g_string_append_printf(out, "ptr bitcast (%s* @%s to i8*)", type, name);
  LLVMDisposeMessage(type);
  return false;
}

/* LLVM leaves out the type of a splat that follows another operand, or that is a phi's. */
static gboolean spell_splats(const GMatchInfo *match, GString *out, gpointer unused) {
  (void)unused;
  g_autofree char *line = g_match_info_fetch(match, 0);
  const unsigned long count = strtoul(strchr(line, '<') + 1, NULL, 10);
  const char *rest = line;
  for (const char *splat; (splat = strstr(rest, "splat (")) != NULL;
       rest = strchr(splat, ')') + 1) {
    const char *type = splat[-2] == '>' ? g_strrstr_len(line, splat - line, "<") : NULL;
    g_string_append_len(out, rest, splat - rest);
    g_string_append_c(out, '<');
    for (unsigned long i = type ? strtoul(type + 1, NULL, 10) : count; i--;)
      g_string_append_printf(out, "%.*s%s", (int)strcspn(splat + strlen("splat ("), ")"),
                             splat + strlen("splat ("), i ? ", " : ">");
  }
  g_string_append(out, rest);
  return false;
}

#define TYPE "(<\\d+ x \\w+>|\\[[^=]*?\\]|\\{[^=]*?\\}|\\w+)"
#define ADDRESS "ptr (%[\\w.]+|null|bitcast \\(.*?\\))"

static char *rewrite(char *text, const char *pattern, const char *replacement,
                     GRegexEvalCallback evaluate, gpointer data) {
  g_autoptr(GRegex) regex =
      g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
  char *result = replacement ? g_regex_replace(regex, text, -1, 0, replacement, 0, NULL)
                             : g_regex_replace_eval(regex, text, -1, 0, 0, evaluate, data, NULL);
  g_free(text);
  return result;
}

static gboolean cast_for_store(const GMatchInfo *match, GString *out, gpointer count) {
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  g_string_append_printf(
      out, "  %%s%1$u = bitcast ptr %5$s to %3$s*\n  store %2$s%3$s %4$s, %3$s* %%s%1$u",
      ++*(unsigned *)count, parts[1], parts[2], parts[3], parts[4]);
  return false;
}

static char *with_typed_pointers(char *text, LLVMModuleRef module) {
  text = rewrite(text, "ptr @([\\w.]+)", NULL, cast_global, module);
  text = rewrite(text, "^  (%\\w+) = alloca " TYPE "(, align \\d+)",
                 "  \\1.p = alloca \\2\\3\n  \\1 = bitcast \\2* \\1.p to i8*", NULL, NULL);
  text = rewrite(text, "^  (%\\w+) = load ((?:atomic |volatile )*)" TYPE ", " ADDRESS,
                 "  \\1.p = bitcast ptr \\4 to \\3*\n  \\1 = load \\2\\3, \\3* \\1.p", NULL, NULL);
  text = rewrite(text, "^  store ((?:atomic |volatile )*)" TYPE " (.*), " ADDRESS, NULL,
                 cast_for_store, &(unsigned){0});
  text = rewrite(text, "^  (%\\w+) = ((?:atomicrmw|cmpxchg) (?:\\w+ )*?)" ADDRESS ", (\\w+)",
                 "  \\1.p = bitcast ptr \\3 to \\4*\n  \\1 = \\2\\4* \\1.p, \\4", NULL, NULL);
  text = rewrite(text, "^  (%\\w+) = getelementptr " TYPE ", " ADDRESS ", (\\w+ [^,\\n]+)$",
                 "  \\1.p = bitcast ptr \\3 to \\2*\n  \\1.q = getelementptr \\2, \\2* \\1.p, "
                 "\\4\n  \\1 = bitcast \\2* \\1.q to i8*",
                 NULL, NULL);
  return rewrite(text, "(?<![%@\\w.])ptr\\b", "i8*", NULL, NULL);
}

GString *format_ir_text(Export *export) {
  for (unsigned i = 0; i < export->exported->len; i++)
    publish(export, &g_array_index(export->exported, Exported, i));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(export->context);
  for (LLVMValueRef function = LLVMGetFirstFunction(export->module); function;
       function = LLVMGetNextFunction(function))
    prepare_function(function, builder);
  LLVMConsumeError(
      LLVMRunPasses(export->module, "globaldce", NULL, LLVMCreatePassBuilderOptions()));
  char *text = rewrite(g_strdup(LLVMPrintModuleToString(export->module)),
                       "^(; ModuleID|source_filename).*\\n", "", NULL, NULL);
  text = with_typed_pointers(rewrite(text, "^.*splat \\(.*$", NULL, spell_splats, NULL),
                             export->module);
  GString *out = g_string_new("; Meanings of builtins and intrinsics, exported by " PACKAGE_STRING
                              ". They are for a little-endian target.\n"
                              "; An intrinsic is defined with \"billow.\" in place of \"llvm.\". "
                              "An immediate must be in its range.\n");
  return g_string_append(out, text);
}
