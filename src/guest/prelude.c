/* What the preprocessor must know of the guest. */
#include "guest/state.h"
#include "records/records.h"

/* "__SSE4_2__" and "+sse4.2" both give "sse42". */
static char *letters_and_digits(const char *name) {
  GString *kept = g_string_new("");
  for (; *name; name++)
    if (g_ascii_isalnum(*name))
      g_string_append_c(kept, g_ascii_tolower(*name));
  return g_string_free(kept, false);
}

static GHashTable *feature_names(const Probe *probe) {
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_auto(GStrv) features = g_strsplit(probe->features, ",", 0);
  for (char **feature = features; *feature; feature++)
    g_hash_table_add(names, letters_and_digits(*feature));
  return names;
}

/* Adds a -D or a -U for each feature macro that the probe found. The rest of what Clang predefines
 * for the guest would misdescribe the real target. */
static void add_macros(const Guest *guest, const Probe *probe, bool defines, GPtrArray *words) {
  g_autoptr(GHashTable) features = feature_names(guest->own);
  for (const char *next = probe->predefines; find_directive(&next); skip_line(&next)) {
    if (!token_is(scan_token(&next), "define"))
      continue;
    const Token token = scan_token(&next);
    g_autofree char *name = g_strndup(token.text, token.length);
    g_autofree char *feature = letters_and_digits(name);
    if (*next != ' ' || !(g_hash_table_contains(features, feature) ||
                          matches_any(guest->description->macros, name)))
      continue;
    g_autofree char *word =
        defines ? g_strdup_printf("-D%s=%.*s", name, (int)strcspn(next + 1, "\n"), next + 1)
                : g_strconcat("-U", name, NULL);
    add_word(words, word);
  }
}

void add_feature_macros(const Guest *guest, GPtrArray *words) {
  g_autofree char *name = g_strconcat("-D", guest->description->macro, NULL);
  add_word(words, name);
  g_autofree char *limit = g_strconcat("-D__BILLOW_GUEST_CPU__=", guest->limit, NULL);
  add_word(words, limit);
  if (guest->shows_macros)
    add_word(words, "-D__BILLOW_GUEST_MACROS__");
  if (guest->displaces_headers)
    add_macros(guest, guest->real, false, words);
  add_macros(guest, guest->own, true, words);
}

bool offers_builtin(const void *context, const char *name) {
  const Guest *guest = context;
  const billow_builtin *builtin = g_hash_table_lookup(guest->lowering.builtins, name);
  return builtin && billow_builtin_portability(builtin) != BILLOW_NEVER_PORTABLE &&
         billow_target_require(guest->lowering.target, billow_builtin_features(builtin), "",
                               NULL) == BILLOW_OK;
}

/* Nothing can add to what __has_builtin knows, and a macro that replaces it cannot ask it any more.
 * So it is first asked about all that the real target may have. */
char *has_builtin_macros(const Guest *guest) {
  GString *text = g_string_new("");
  g_autoptr(Probe) real = probe_clang(guest->real_words, true, NULL);
  for (unsigned i = 0; real && i < real->builtins->len; i++) {
    const char *name = real->builtins->pdata[i];
    g_string_append_printf(text, "#if __has_builtin(%s)\n#define __billow_has_%s ,1\n#endif\n",
                           name, name);
  }
  GHashTableIter builtins;
  gpointer name;
  for (g_hash_table_iter_init(&builtins, guest->lowering.builtins);
       g_hash_table_iter_next(&builtins, &name, NULL);)
    if (offers_builtin(guest, name))
      g_string_append_printf(text, "#define __billow_has_%s ,1\n", (const char *)name);
  g_string_append(text, "#define __billow_second(first, second, ...) second\n"
                        "#define __billow_answer(known) __billow_second(known, 0, )\n"
                        "#undef __has_builtin\n"
                        "#define __has_builtin(name) __billow_answer(__billow_has_##name)\n");
  return g_string_free(text, false);
}

/* The real target's builtins cannot be declared again, so the guest's go by other names. */
static void rename_builtins(const Guest *guest, GString *text) {
  GHashTableIter builtins;
  gpointer name;
  for (g_hash_table_iter_init(&builtins, guest->lowering.builtins);
       g_hash_table_iter_next(&builtins, &name, NULL);)
    g_string_append_printf(text, "#define %1$s " GUEST_PREFIX "%1$s\n", (const char *)name);
}

char *builtin_macros(const Guest *guest) {
  GString *text = g_string_new("");
  if (guest->displaces_headers)
    rename_builtins(guest, text);
  /* A slice must have these, since its rewritten text names them. */
  g_string_append(text, "#define __billow_namesakes");
  for (const char *const *name = guest->description->namesakes.names; name && *name; name++)
    g_string_append_printf(text, " %s", *name);
  g_string_append_c(text, '\n');
  return g_string_free(text, false);
}

/* src/steering/steering.h describes the pragmas. */
static const char steering_macros[] =
    "#define __billow_target(...)\n"
    "#define __billow_asm _Pragma(\"billow guest_asm\")\n"
    "#define __asm__ _Pragma(\"billow asm\")\n"
    "#define __asm _Pragma(\"billow asm\")\n"
    "#if !__is_identifier(asm)\n"
    "#define asm _Pragma(\"billow asm\")\n"
    "#endif\n"
    "#define __builtin_cpu_init() _Pragma(\"billow ask\") __builtin_cpu_init()\n"
    "#define __builtin_cpu_is(name) _Pragma(\"billow ask\") __builtin_cpu_is(name)\n"
    "#define __builtin_cpu_supports(name) _Pragma(\"billow ask\") __builtin_cpu_supports(name)\n"
    "#define __billow_quote(...) #__VA_ARGS__\n"
    "#define __billow_text(...) __billow_quote(__VA_ARGS__)\n";

static void add_identity(const Guest *guest, GString *text) {
  const GuestDescription *description = guest->description;
  if (description->pointer_size)
    g_string_append_printf(
        text,
        "#if __SIZEOF_POINTER__ != %1$u\n#error \"the macros of the guest '%2$s' "
        "promise pointers of %1$u bytes, which this target does not have\"\n#endif\n",
        description->pointer_size, description->name);
  for (const char *const *name = description->identity; *name; name++) {
    g_autofree char *start = g_strdup_printf("#define %s ", *name);
    const char *line = strstr(guest->own->predefines, start);
    const char *definition = line ? line + strlen("#define ") : NULL;
    if (definition)
      g_string_append_printf(text, "#define __billow_shown_%.*s\n", (int)strcspn(definition, "\n"),
                             definition);
  }
  g_string_append(text, "#pragma billow macros \"");
  for (const TargetRecord *record = target_records; record->architecture; record++)
    if (record->processor_macros && !strstr(text->str, record->processor_macros))
      g_string_append_printf(text, " %s", record->processor_macros);
  g_string_append(text, "\"\n");
}

char *prelude_macros(const Guest *guest) {
  GString *text = g_string_new(steering_macros);
  g_string_append_printf(text,
                         "#pragma billow guest \"%s\", __billow_text(__BILLOW_GUEST_CPU__)\n"
                         "#ifndef __billow_has_halves\n"
                         "#error \"billow's plugin for Clang's front end has not started\"\n"
                         "#endif\n"
                         "#ifdef __BILLOW_GUEST_MACROS__\n",
                         guest->description->triple);
  add_identity(guest, text);
  return g_string_free(g_string_append(text, "#endif\n"), false);
}

/* Where the real target lacks a type of 16-bit floats, an integer lets the headers parse. */
const char prelude_types[] = "#if __billow_has_halves\n"
                             "typedef _Float16 __billow_half;\n"
                             "typedef __bf16 __billow_bfloat;\n"
                             "#else\n"
                             "typedef unsigned short __billow_half, __billow_bfloat;\n"
                             "#endif\n"
                             "#ifdef __SIZEOF_INT128__\n"
                             "typedef __int128 __billow_int128;\n"
                             "typedef unsigned __int128 __billow_uint128;\n"
                             "#else\n"
                             "typedef _BitInt(128) __billow_int128;\n"
                             "typedef unsigned _BitInt(128) __billow_uint128;\n"
                             "#endif\n"
                             "#ifdef __cplusplus\n"
                             "typedef bool __billow_bool;\n"
                             "#else\n"
                             "typedef _Bool __billow_bool;\n"
                             "#endif\n";
