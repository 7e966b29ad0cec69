/* Declares a guest's builtins, or a user's, as functions with the types that their definitions
 * give. */
#include "guest/state.h"
#include "lower/traits.h"

#include <llvm-c/Core.h>

typedef struct {
  const billow_target *target;
  const char *prefix, *half_type, *bool_type;
  LLVMContextRef context;
  bool is_for_clang;
  GString *typedefs, *functions;
  GHashTable *vectors; /* the names that `typedefs` has */
} Writer;

void find_builtins(Guest *guest) {
  for (const billow_builtin *builtin = billow_builtin_next(guest->lowering.target, NULL); builtin;
       builtin = billow_builtin_next(guest->lowering.target, builtin)) {
    const char *name = billow_builtin_name(builtin);
    if ((is_loaded(builtin) ||
         (!billow_builtin_prototype(builtin) && matches_any(guest->description->builtins, name))) &&
        !g_hash_table_contains(guest->lowering.builtins, name))
      g_hash_table_insert(guest->lowering.builtins, (gpointer)name, (gpointer)builtin);
  }
}

static const char *integer_name(unsigned bits, bool is_unsigned) {
  switch (bits) {
  case 8:
    return is_unsigned ? "unsigned char" : "signed char";
  case 16:
    return is_unsigned ? "unsigned short" : "short";
  case 32:
    return is_unsigned ? "unsigned" : "int";
  case 64:
    return is_unsigned ? "unsigned long long" : "long long";
  default:
    return "__uint128_t";
  }
}

static const char *scalar_name(const Writer *writer, LLVMTypeRef type, bool is_unsigned) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind:
    return LLVMGetIntTypeWidth(type) == 1 ? writer->bool_type
                                          : integer_name(LLVMGetIntTypeWidth(type), is_unsigned);
  case LLVMHalfTypeKind:
    return writer->half_type;
  case LLVMBFloatTypeKind:
    return "__bf16";
  case LLVMFloatTypeKind:
    return "float";
  case LLVMDoubleTypeKind:
    return "double";
  case LLVMPointerTypeKind:
    return "void *";
  case LLVMVoidTypeKind:
    return "void";
  default:
    return NULL;
  }
}

static const char *vector_name(Writer *writer, const char *element, unsigned lanes) {
  g_autofree char *spelling = g_strdup_printf("__billow_%s_%u", element, lanes);
  const char *name = g_intern_string(g_strdelimit(spelling, " ", '_'));
  if (g_hash_table_add(writer->vectors, (gpointer)name))
    g_string_append_printf(writer->typedefs,
                           "typedef %s %s __attribute__((__vector_size__(%u * sizeof(%s))));\n",
                           element, name, lanes, element);
  return name;
}

static unsigned scalar_bytes(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMIntegerTypeKind)
    return LLVMGetIntTypeWidth(type) / 8;
  return kind == LLVMDoubleTypeKind ? 8 : kind == LLVMFloatTypeKind ? 4 : 2;
}

/* NULL if C has no one type for it. Where a flag chooses the lanes, vectors are passed as bytes. */
static const char *type_name(Writer *writer, const billow_parameter *parameter, bool has_flag) {
  if (parameter->kind == BILLOW_TEXT)
    return "const char *";
  if (parameter->kind == BILLOW_POINTER)
    return parameter->flags & BILLOW_CONST ? "const void *" : "void *";
  LLVMTypeRef type = parameter->type;
  const bool is_unsigned = parameter->flags & BILLOW_UNSIGNED;
  if (!type || LLVMGetTypeKind(type) != LLVMVectorTypeKind)
    return type ? scalar_name(writer, type, is_unsigned) : NULL;
  LLVMTypeRef element = LLVMGetElementType(type);
  const unsigned lanes = LLVMGetVectorSize(type);
  return has_flag ? vector_name(writer, "signed char", lanes * scalar_bytes(element))
                  : vector_name(writer, scalar_name(writer, element, is_unsigned), lanes);
}

/* C++ folds a constant expression only where it has to, so immediates go through a template. */
static void define_macro(const Writer *writer, const char *name, const billow_parameter *parameters,
                         size_t count) {
  g_autoptr(GString) names = g_string_new("");
  g_autoptr(GString) arguments = g_string_new("");
  for (size_t i = 0; i < count; i++) {
    g_string_append_printf(names, "%s__%zu", i ? ", " : "", i);
    g_string_append_printf(arguments,
                           parameters[i].kind == BILLOW_IMMEDIATE ? "%s__billow_immediate(__%zu)"
                                                                  : "%s__%zu",
                           i ? ", " : "", i);
  }
  if (g_string_equal(names, arguments))
    g_string_append_printf(writer->functions, "#define %1$s " GUEST_PREFIX "%1$s\n", name);
  else
    g_string_append_printf(writer->functions, "#define %1$s(%2$s) " GUEST_PREFIX "%1$s(%3$s)\n",
                           name, names->str, arguments->str);
}

static void keep_example(void *kept, const billow_operand *operands, size_t count) {
  memcpy(kept, operands, count * sizeof *operands);
}

/* One with no C type is never portable. It need only parse, and is refused if it is called. */
static void declare(Writer *writer, const char *name, const billow_builtin *builtin) {
  const billow_target *target = writer->target;
  const size_t count = billow_builtin_parameter_count(builtin);
  billow_parameter parameters[BILLOW_MAX_OPERANDS];
  bool has_flag = false;
  /* A user's types may be those of earlier parameters. */
  billow_operand examples[BILLOW_MAX_OPERANDS] = {0};
  const billow_operand *operands =
      is_loaded(builtin) && !billow_builtin_examples(target, builtin, writer->context, keep_example,
                                                     examples, NULL)
          ? examples
          : NULL;
  for (size_t i = 0; i < count; i++) {
    billow_builtin_parameter(target, builtin, writer->context, operands, i, &parameters[i], NULL);
    has_flag |= parameters[i].kind == BILLOW_TYPE_FLAG;
  }
  billow_parameter result;
  billow_builtin_result(target, builtin, writer->context, operands, &result, NULL);
  const char *result_name = type_name(writer, &result, has_flag);
  g_string_append_printf(writer->functions, "%s %s%s(%s", result_name ? result_name : "long long",
                         writer->prefix, name, count ? "" : "void");
  for (size_t i = 0; i < count; i++) {
    const char *type = type_name(writer, &parameters[i], has_flag);
    g_string_append(writer->functions, i ? ", " : "");
    g_string_append(writer->functions, type ? type : "long long");
  }
  g_string_append(writer->functions, writer->is_for_clang ? ") __billow_builtin;\n" : ");\n");
  if (writer->is_for_clang)
    define_macro(writer, name, parameters, count);
}

static gint compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(a, b);
}

static char *declare_all(const Guest *guest, const GList *names, bool is_for_clang) {
  g_autoptr(GString) functions = g_string_new("");
  g_autoptr(GHashTable) vectors = g_hash_table_new(NULL, NULL);
  Writer writer = {guest->lowering.target,
                   guest->displaces_headers || is_for_clang ? GUEST_PREFIX : "",
                   guest->description->half_type,
                   "__billow_bool",
                   LLVMContextCreate(),
                   is_for_clang,
                   g_string_new(""),
                   functions,
                   vectors};
  for (const GList *name = names; name; name = name->next)
    if (needs_prototype(guest, name->data))
      declare(&writer, name->data, g_hash_table_lookup(guest->lowering.builtins, name->data));
  LLVMContextDispose(writer.context);
  g_autoptr(GString) text = g_string_append(writer.typedefs, functions->str);
  return rewritten(guest, text->str);
}

/* The headers declare those with other names, such as _mm_pause. */
bool needs_prototype(const void *guest, const char *name) {
  const billow_builtin *builtin =
      g_hash_table_lookup(((const Guest *)guest)->lowering.builtins, name);
  return builtin && (g_str_has_prefix(name, "__") || is_loaded(builtin));
}

char *builtin_declarations(const Guest *guest, bool is_for_clang) {
  g_autoptr(GList) names =
      g_list_sort(g_hash_table_get_keys(guest->lowering.builtins), compare_names);
  return declare_all(guest, names, is_for_clang);
}

char *declarations_for(const Guest *guest, const char *text, GHashTable *declared) {
  g_autoptr(GList) names = NULL;
  for (Token token; (token = scan_token(&text)).kind != TOKEN_END;) {
    g_autofree char *word = token.kind == TOKEN_WORD ? g_strndup(token.text, token.length) : NULL;
    gpointer name;
    if (word && g_hash_table_lookup_extended(guest->lowering.builtins, word, &name, NULL) &&
        g_hash_table_add(declared, name))
      names = g_list_prepend(names, name);
  }
  return names ? g_strdelimit(declare_all(guest, names, false), "\n", ' ') : g_strdup("");
}

char *loaded_declarations(const billow_target *target, const char *path) {
  g_autoptr(GString) functions = g_string_new("");
  g_autoptr(GHashTable) vectors = g_hash_table_new(NULL, NULL);
  g_autoptr(billow_target) unloaded =
      billow_target_open(billow_target_architecture(target), NULL, NULL, NULL);
  Writer writer = {target,           "",        "_Float16", "_Bool", LLVMContextCreate(), false,
                   g_string_new(""), functions, vectors};
  for (const billow_builtin *form = NULL; (form = billow_builtin_next(target, form)) != NULL;) {
    const char *name = billow_builtin_name(form);
    const billow_builtin *known = billow_builtin_find(unloaded, name);
    unsigned line;
    if (form != billow_builtin_find(target, name) || !is_loaded(form) ||
        (known && !billow_builtin_prototype(known)) ||
        !g_str_equal(billow_builtin_source(form, &line), path))
      continue;
    g_string_append_printf(functions, "#if !__has_builtin(%s)\n#line %u\n", name, line);
    declare(&writer, name, form);
    g_string_append(functions, "#endif\n");
  }
  LLVMContextDispose(writer.context);
  return g_string_free(g_string_append(writer.typedefs, functions->str), false);
}
