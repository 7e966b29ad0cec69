/* Makes the copies of Clang's headers that the parser reads. Each keeps its path and its lines. */
#include "headers/headers.h"
#include "guest/state.h"

const char carrier_header[] = "__stddef_null.h";

/* The prelude defines these names. The real target would refuse the guest's features and registers,
 * even in a function that nothing calls, and may lack some of its types. */
static const Rewrite for_every_guest[] = {
    {"\\b(?:__target__|target)\\(", "__billow_target("},
    {"\\b__asm(?:__)?\\b", "__billow_asm"},
    {"\\b(?:unsigned __int128|__uint128_t)\\b", "__billow_uint128"},
    {"\\b(?:signed )?__int128\\b", "__billow_int128"},
    {"\\b__bf16\\b", "__billow_bfloat"},
    {0}};

typedef struct {
  const Guest *guest;
  GHashTable *files;   /* which it fills in */
  GHashTable *visited; /* the names of headers */
  bool takes_indexed;
} Rewriter;

static void add_rewrites(Guest *guest, const Rewrite *rewrite) {
  for (; rewrite->pattern; rewrite++) {
    g_ptr_array_add(guest->patterns,
                    g_regex_new(rewrite->pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    g_ptr_array_add(guest->replacements, (gpointer)rewrite->replacement);
  }
}

char *rewritten(const Guest *guest, const char *original) {
  char *text = g_strdup(original);
  for (unsigned i = 0; i < guest->patterns->len; i++) {
    g_autofree char *before = text;
    text = g_regex_replace(guest->patterns->pdata[i], before, -1, 0, guest->replacements->pdata[i],
                           0, NULL);
  }
  return text;
}

static char *header_path(const Guest *guest, const char *name) {
  return g_build_filename(guest->own->header_folder, name, NULL);
}

static char *read_header(const Guest *guest, const char *name, GError **error) {
  GString *text = read_corrected_header(guest->own->header_folder, name);
  if (!text)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot read '%s' in '%s'", name,
                guest->own->header_folder);
  return text ? g_string_free(text, false) : NULL;
}

/* Takes the text. */
static void replace_header(const Guest *guest, GHashTable *files, const char *name, char *text) {
  g_hash_table_insert(files, header_path(guest, name), g_bytes_new_take(text, strlen(text)));
}

/* The first inclusion, which is ours, reads the prelude, and any other the header itself. */
static bool carry_prelude(const Guest *guest, GHashTable *files, bool has_prototypes,
                          GError **error) {
  g_autofree char *prototypes = has_prototypes ? builtin_declarations(guest, false) : g_strdup("");
  g_autofree char *original = read_header(guest, carrier_header, error);
  if (original)
    replace_header(guest, files, carrier_header,
                   g_strconcat("#ifndef __billow_prelude\n#define __billow_prelude\n",
                               guest->prelude, prototypes, "#else\n#line 1\n", original,
                               "\n#endif\n", NULL));
  return original != NULL;
}

/* Goes at the end of both headers. A name is the guest's function or the real target's, whichever
 * has been included. Once both have, either could be meant. */
static void settle_namesakes(GString *text, const Namesakes *namesakes, const char *side) {
  g_string_append_printf(text, "\n#define __billow_%s_namesakes\n", side);
  for (const char *const *name = namesakes->names; *name; name++)
    g_string_append_printf(
        text,
        "#undef %1$s\n"
        "#if defined __billow_guest_namesakes && defined __billow_real_namesakes\n"
        "#define %1$s _Pragma(\"GCC error \\\"'%1$s' is ambiguous: <%2$s> and <%3$s> give it "
        "different meanings\\\"\") %1$s\n"
        "#elif defined __billow_guest_namesakes\n"
        "#define %1$s __billow_guest%1$s\n"
        "#endif\n",
        *name, namesakes->own_header, namesakes->other_header);
}

static char *rewrite_text(const Guest *guest, const char *header, const char *original) {
  const Namesakes *namesakes = &guest->description->namesakes;
  char *changed = rewritten(guest, original);
  if (g_strcmp0(header, namesakes->own_header) != 0)
    return changed;
  GString *text = g_string_new(changed);
  g_free(changed);
  for (const char *const *name = namesakes->names; *name; name++) {
    g_autofree char *call = g_strconcat("\n", *name, "(", NULL);
    g_autofree char *renamed = g_strconcat("\n__billow_guest", *name, "(", NULL);
    g_string_replace(text, call, renamed, 0);
  }
  settle_namesakes(text, namesakes, "guest");
  return g_string_free(text, false);
}

/* A slice starts with the prototypes that it needs, in the place of its first comment. */
static char *rewrite_slice(const void *context, const char *header, const char *original,
                           GHashTable *declared) {
  const Guest *guest = context;
  g_autofree char *text = rewrite_text(guest, header, original);
  g_autofree char *prototypes =
      guest->headers.needs_prototype ? declarations_for(guest, text, declared) : g_strdup("");
  return g_strconcat(prototypes, text, NULL);
}

static bool rewrite_other_header(Guest *guest, GError **error) {
  const Namesakes *namesakes = &guest->description->namesakes;
  g_autofree char *original = read_header(guest, namesakes->other_header, error);
  if (!original)
    return false;
  GString *text = g_string_new("");
  for (const char *const *name = namesakes->names; *name; name++)
    g_string_append_printf(text, "#undef %s\n", *name);
  g_string_append_printf(text, "#line 1\n%s", original);
  settle_namesakes(text, namesakes, "real");
  replace_header(guest, guest->files, namesakes->other_header, g_string_free(text, false));
  return true;
}

static bool owns_header(const char *name) {
  /* These belong to the real target, or to Windows. */
  static const char *const not_the_guests[] = {"std*", "*malloc.h", "intrin*", NULL};
  return !matches_any(not_the_guests, name);
}

static bool rewrite_header(const Rewriter *rewriter, const char *name, GError **error) {
  const bool is_indexed = find_indexed_header(name, strlen(name));
  if (!owns_header(name) || (is_indexed && !rewriter->takes_indexed) ||
      !g_hash_table_add(rewriter->visited, g_strdup(name)))
    return true;
  const Guest *guest = rewriter->guest;
  g_autofree char *text = read_header(guest, name, error);
  if (!text)
    return false;
  replace_header(guest, rewriter->files, name, rewrite_text(guest, name, text));
  for (const char *next = text; find_directive(&next);) {
    g_autofree char *included =
        token_is(scan_token(&next), "include") ? header_name(scan_token(&next)) : NULL;
    if (included && !rewrite_header(rewriter, included, error))
      return false;
  }
  return true;
}

static bool rewrite_all(Rewriter rewriter, GError **error) {
  g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  rewriter.visited = visited;
  for (const char *const *name = rewriter.guest->description->headers; *name; name++)
    if (!rewrite_header(&rewriter, *name, error))
      return false;
  return true;
}

/* The parser reports a header that cannot be read. */
GHashTable *whole_guest_headers(const void *context) {
  Guest *guest = (Guest *)context;
  if (g_once_init_enter(&guest->whole_headers)) {
    GHashTable *files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    (void)rewrite_all((Rewriter){.guest = guest, .files = files, .takes_indexed = true}, NULL);
    (void)carry_prelude(guest, files, guest->declares_builtins, NULL);
    g_once_init_leave(&guest->whole_headers, files);
  }
  return guest->whole_headers;
}

static bool defines_macro(const void *context, const char *name) {
  const GPtrArray *words = ((const Guest *)context)->words_before;
  for (unsigned i = 0; i < words->len; i++) {
    const char *macro = (const char *)words->pdata[i] + strlen("-D");
    if (g_str_has_prefix(macro, name) && strchr("=", macro[strlen(name)]))
      return true;
  }
  return false;
}

/* The index is of the corrected texts. */
static void add_corrected_headers(Guest *guest) {
  g_autoptr(GHashTable) corrected = corrected_headers(guest->description->triple);
  GHashTableIter files;
  gpointer path;
  gpointer text;
  for (g_hash_table_iter_init(&files, corrected); g_hash_table_iter_next(&files, &path, &text);)
    g_hash_table_insert(guest->files, g_strdup(path), g_bytes_ref(text));
}

bool rewrite_headers(Guest *guest, bool leaves_indexed, GError **error) {
  /* Where it displaces the real target's builtins, the prelude names them all. */
  const bool declares_late = guest->declares_builtins && !guest->displaces_headers;
  guest->headers = (GuestHeaders){.header = guest->description->headers[0],
                                  .prelude_file = carrier_header,
                                  .owns = owns_header,
                                  .defines = defines_macro,
                                  .offers_builtin = offers_builtin,
                                  .needs_prototype = declares_late ? needs_prototype : NULL,
                                  .rewrite = rewrite_slice,
                                  .guest = guest};
  guest->patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
  guest->replacements = g_ptr_array_new();
  add_rewrites(guest, for_every_guest);
  for (const Rewrite *const *list = guest->description->rewrites; *list; list++)
    add_rewrites(guest, *list);
  if (leaves_indexed)
    add_corrected_headers(guest);
  return rewrite_all(
             (Rewriter){.guest = guest, .files = guest->files, .takes_indexed = !leaves_indexed},
             error) &&
         (!guest->description->namesakes.names || rewrite_other_header(guest, error)) &&
         (!guest->prelude ||
          carry_prelude(guest, guest->files, guest->declares_builtins && !declares_late, error));
}
