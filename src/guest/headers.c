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
  Guest *guest;
  GPtrArray *patterns, *replacements;
  GHashTable *visited; /* the names of headers */
} Rewriter;

static void add_rewrites(Rewriter *rewriter, const Rewrite *rewrite) {
  for (; rewrite->pattern; rewrite++) {
    g_ptr_array_add(rewriter->patterns,
                    g_regex_new(rewrite->pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    g_ptr_array_add(rewriter->replacements, (gpointer)rewrite->replacement);
  }
}

static char *rewritten(const Rewriter *rewriter, const char *original) {
  char *text = g_strdup(original);
  for (unsigned i = 0; i < rewriter->patterns->len; i++) {
    g_autofree char *before = text;
    text = g_regex_replace(rewriter->patterns->pdata[i], before, -1, 0,
                           rewriter->replacements->pdata[i], 0, NULL);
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
static void replace_header(Guest *guest, const char *name, char *text) {
  g_hash_table_insert(guest->files, header_path(guest, name), g_bytes_new_take(text, strlen(text)));
}

static bool rewrite_header(Rewriter *rewriter, const char *name, GError **error) {
  /* These belong to the real target, or to Windows. */
  static const char *const not_the_guests[] = {"std*", "malloc.h", "intrin*", NULL};
  if (matches_any(not_the_guests, name) || !g_hash_table_add(rewriter->visited, g_strdup(name)))
    return true;
  g_autofree char *text = read_header(rewriter->guest, name, error);
  if (!text)
    return false;
  replace_header(rewriter->guest, name, rewritten(rewriter, text));
  for (const char *next = text; find_directive(&next);) {
    g_autofree char *included =
        token_is(scan_token(&next), "include") ? header_name(scan_token(&next)) : NULL;
    if (included && !rewrite_header(rewriter, included, error))
      return false;
  }
  return true;
}

/* The first inclusion, which is ours, reads the prelude, and any other the header itself. */
bool carry_prelude(Guest *guest, const char *prelude, GError **error) {
  g_autofree char *original = read_header(guest, carrier_header, error);
  if (original)
    replace_header(guest, carrier_header,
                   g_strconcat("#ifndef __billow_prelude\n#define __billow_prelude\n", prelude,
                               "#else\n#line 1\n", original, "\n#endif\n", NULL));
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

static bool separate_namesakes(Guest *guest, GError **error) {
  const Namesakes *namesakes = &guest->description->namesakes;
  if (!namesakes->names)
    return true;
  g_autofree char *original = read_header(guest, namesakes->other_header, error);
  if (!original)
    return false;
  g_autofree char *own_path = header_path(guest, namesakes->own_header);
  gsize size;
  const char *rewritten_text = g_bytes_get_data(g_hash_table_lookup(guest->files, own_path), &size);
  GString *own = g_string_new_len(rewritten_text, (gssize)size);
  GString *other = g_string_new("");
  for (const char *const *name = namesakes->names; *name; name++) {
    g_autofree char *call = g_strconcat("\n", *name, "(", NULL);
    g_autofree char *renamed = g_strconcat("\n__billow_guest", *name, "(", NULL);
    g_string_replace(own, call, renamed, 0);
    g_string_append_printf(other, "#undef %s\n", *name);
  }
  g_string_append_printf(other, "#line 1\n%s", original);
  settle_namesakes(own, namesakes, "guest");
  settle_namesakes(other, namesakes, "real");
  replace_header(guest, namesakes->own_header, g_string_free(own, false));
  replace_header(guest, namesakes->other_header, g_string_free(other, false));
  return true;
}

bool rewrite_headers(Guest *guest, char **declarations, GError **error) {
  g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
  g_autoptr(GPtrArray) replacements = g_ptr_array_new();
  g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Rewriter rewriter = {guest, patterns, replacements, visited};
  add_rewrites(&rewriter, for_every_guest);
  for (const Rewrite *const *list = guest->description->rewrites; *list; list++)
    add_rewrites(&rewriter, *list);
  for (const char *const *name = guest->description->headers; *name; name++)
    if (!rewrite_header(&rewriter, *name, error))
      return false;
  g_autofree char *original = *declarations;
  *declarations = rewritten(&rewriter, original);
  return separate_namesakes(guest, error);
}
