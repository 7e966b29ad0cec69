/* Foretells which names of the headers a unit will use, by reading ahead of the parser.
 *
 * It takes every branch of every conditional and expands no macro, so it errs toward keeping too
 * much. It only stays out of files that are included for a switch which nothing defines. A wrong
 * forecast costs a second parse, and never a wrong result. */
#include "slice/slicer.h"

#include <sys/stat.h>

enum { FILTER_BITS = 1 << 19, RECENT_WORDS = 1 << 11, LONGEST_PASTE = 63 };

typedef struct {
  Slicer *slicer;
  const Sources *sources;
  uint8_t *words; /* a Bloom filter */
  bool has_pastes, has_unknown_include;
  GHashTable *requests, *files; /* what has been searched for; and read, by inode */
  /* For `#include NAME`: each NAME, and each `#define NAME "file"` as a pair of strings. */
  GHashTable *computed_includes, *other_macros;
  GPtrArray *path_macros;
  GHashTable *macros;            /* the hashes of all that have been defined so far */
  uint32_t recent[RECENT_WORDS]; /* hashes; most words come again soon, and need no second look */
} Forecast;

/* The conditionals around a place in one file, with a bit for each from the innermost up. */
typedef struct {
  uint64_t is_off;      /* this branch needs a switch that nothing defines */
  uint64_t rest_is_off; /* the later ones do */
} Branches;

static void scan_text(Forecast *forecast, const char *text, const char *folder);

static bool test_bit(const uint8_t *bits, uint32_t index) {
  return bits[index % FILTER_BITS / 8] >> index % 8 & 1;
}

static void set_bit(uint8_t *bits, uint32_t index) {
  bits[index % FILTER_BITS / 8] |= 1 << index % 8;
}

static bool has_seen(const Forecast *forecast, uint32_t hash) {
  return test_bit(forecast->words, hash) && test_bit(forecast->words, hash >> 13);
}

static void keep_new_word(Forecast *forecast, const char *word, size_t length, uint32_t hash) {
  forecast->recent[hash % RECENT_WORDS] = hash;
  set_bit(forecast->words, hash);
  set_bit(forecast->words, hash >> 13);
  keep_node(forecast->slicer, find_node(word, length, hash));
}

static inline void keep_word(Forecast *forecast, Token word) {
  const uint32_t hash = hash_word(word.text, word.length);
  if (forecast->recent[hash % RECENT_WORDS] != hash)
    keep_new_word(forecast, word.text, word.length, hash);
}

/* Whether the name can be put together from words of the sources. */
static bool can_be_pasted(const Forecast *forecast, const char *name, size_t length) {
  if (length > LONGEST_PASTE)
    return true;
  uint64_t reached = 1; /* a bit for each length of a beginning that can be */
  for (size_t start = 0; start < length; start++) {
    if (!(reached >> start & 1))
      continue;
    uint32_t hash = empty_hash;
    for (size_t end = start; end < length;) {
      hash = extend_hash(hash, name[end++]);
      reached |= (uint64_t)has_seen(forecast, hash) << end;
    }
  }
  return reached >> length & 1;
}

static void keep_pasted_names(const Forecast *forecast) {
  for (uint32_t i = 0; i < index_node_count; i++) {
    const IndexNode *node = &index_nodes[i];
    if (node->owns_pieces && node->families & forecast->slicer->family &&
        can_be_pasted(forecast, index_names + node->name, node->length))
      keep_node(forecast->slicer, i);
  }
}

/* The C library's headers are many, and have no intrinsics. */
static bool is_from_c_library(const char *name) {
  // clang-format off
  static const char *const names[] = {
      "assert.h", "complex.h", "ctype.h", "dirent.h", "dlfcn.h", "endian.h", "errno.h", "fcntl.h",
      "features.h", "fenv.h", "float.h", "inttypes.h", "limits.h", "locale.h", "malloc.h",
      "math.h", "pthread.h", "sched.h", "setjmp.h", "signal.h", "stdarg.h", "stdbool.h",
      "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "strings.h", "threads.h",
      "time.h", "unistd.h", "wchar.h", "wctype.h", NULL};
  // clang-format on
  return g_strv_contains(names, name) || g_str_has_prefix(name, "sys/");
}

/* Returns whether the file exists. A pipe or a device is left for the parser alone to open. */
static bool scan_file(Forecast *forecast, const char *folder, const char *name) {
  g_autofree char *path = name[0] == '/' ? g_strdup(name) : g_strconcat(folder, "/", name, NULL);
  struct stat status;
  if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
    return false;
  if (!S_ISREG(status.st_mode) ||
      (g_str_equal(folder, forecast->sources->compiler_folder) && !strchr(name, '/')) ||
      !g_hash_table_add(forecast->files, g_strdup_printf("%jx %jx", (uintmax_t)status.st_dev,
                                                         (uintmax_t)status.st_ino)))
    return true;
  g_autofree char *text = NULL;
  g_autofree char *own_folder = g_path_get_dirname(path);
  if (g_file_get_contents(path, &text, NULL, NULL))
    scan_text(forecast, text, own_folder);
  return true;
}

/* `operand` starts with a quote or an angle bracket. */
static void follow_include(Forecast *forecast, const char *operand, const char *folder,
                           bool takes_every_match) {
  const bool is_angled = *operand == '<';
  g_autofree char *name = header_name(scan_token(&operand));
  if (is_angled ? is_from_c_library(name) : scan_file(forecast, folder, name) && !takes_every_match)
    return;
  if (!g_hash_table_add(forecast->requests,
                        g_strdup_printf("%d%d%s", is_angled, takes_every_match, name)))
    return;
  const Sources *sources = forecast->sources;
  for (size_t i = is_angled ? sources->first_angled_folder : 0; sources->folders[i]; i++)
    if (scan_file(forecast, sources->folders[i], name) && !takes_every_match)
      return;
}

static bool starts_path(Token token) {
  return *token.text == '"' || *token.text == '<';
}

static bool is_word_or_number(Token token) {
  return token.kind == TOKEN_WORD || token.kind == TOKEN_NUMBER;
}

static void scan_include(Forecast *forecast, const char *text, const char *folder,
                         bool is_include_next) {
  const Token operand = scan_token(&text);
  if (starts_path(operand))
    follow_include(forecast, operand.text, folder, is_include_next);
  else if (is_word_or_number(operand) && !token_is(scan_token(&text), "("))
    g_hash_table_insert(forecast->computed_includes, g_strndup(operand.text, operand.length),
                        g_strdup(folder));
  else
    forecast->has_unknown_include = true;
}

static void scan_define(Forecast *forecast, const char *text) {
  const Token name = scan_token(&text);
  const Token body = scan_token(&text);
  g_hash_table_add(forecast->macros, GUINT_TO_POINTER(hash_word(name.text, name.length)));
  if (starts_path(body)) {
    g_ptr_array_add(forecast->path_macros, g_strndup(name.text, name.length));
    g_ptr_array_add(forecast->path_macros, g_strndup(body.text, strcspn(body.text, "\n")));
  } else if (is_word_or_number(body)) {
    g_hash_table_add(forecast->other_macros, GUINT_TO_POINTER(hash_word(name.text, name.length)));
  }
}

/* Other names may be the compiler's or the system's, which are not read. */
static bool is_unset_switch(const Forecast *forecast, Token name) {
  return name.kind == TOKEN_WORD && g_ascii_isupper(*name.text) &&
         !families_that_mention(name.text, name.length) &&
         !g_hash_table_contains(forecast->macros,
                                GUINT_TO_POINTER(hash_word(name.text, name.length)));
}

/* The NAME of a condition that is only `defined(NAME)`. */
static Token only_defined_name(const char *text) {
  const char *end = text + strcspn(text, "\r\n");
  const bool asks = token_is(scan_token(&text), "defined") && token_is(scan_token(&text), "(");
  const Token name = scan_token(&text);
  return asks && token_is(scan_token(&text), ")") && text == end ? name : (Token){0};
}

static void follow_conditional(const Forecast *forecast, Branches *branches, Token directive,
                               const char *text) {
  if (TOKEN_IS_ONE_OF(directive, "if", "ifdef", "ifndef")) {
    const bool is_negated = token_is(directive, "ifndef");
    const bool is_unset = is_unset_switch(
        forecast, token_is(directive, "if") ? only_defined_name(text) : scan_token(&text));
    branches->is_off = branches->is_off << 1 | (is_unset && !is_negated);
    branches->rest_is_off = branches->rest_is_off << 1 | (is_unset && is_negated);
  } else if (TOKEN_IS_ONE_OF(directive, "else", "elif", "elifdef", "elifndef")) {
    branches->is_off = (branches->is_off & ~(uint64_t)1) | (branches->rest_is_off & 1);
  } else if (token_is(directive, "endif")) {
    branches->is_off >>= 1;
    branches->rest_is_off >>= 1;
  }
}

/* `text` follows a #. */
static void scan_directive(Forecast *forecast, Branches *branches, const char *text,
                           const char *folder) {
  forecast->has_pastes |= *text == '#';
  const Token name = scan_token(&text);
  follow_conditional(forecast, branches, name, text);
  if (token_is(name, "define"))
    scan_define(forecast, text);
  else if (branches->is_off)
    return;
  else if (token_is(name, "include") || token_is(name, "import") ||
           token_is(name, "__include_macros"))
    scan_include(forecast, text, folder, false);
  else if (token_is(name, "include_next"))
    scan_include(forecast, text, folder, true);
}

/* Strings have names too, in `alias("name")` and `push_macro("name")`. */
static void keep_quoted_words(Forecast *forecast, const char *text, const char *end) {
  for (Token word; (word = scan_inner_word(&text, end)).kind != TOKEN_END;)
    keep_word(forecast, word);
}

static void scan_text(Forecast *forecast, const char *text, const char *folder) {
  Branches branches = {0};
  for (Token token; (token = scan_token(&text)).kind != TOKEN_END;)
    if (is_word_or_number(token))
      keep_word(forecast, token);
    else if (token.kind == TOKEN_QUOTED)
      keep_quoted_words(forecast, token.text, text);
    else if (*token.text == '#')
      scan_directive(forecast, &branches, text, folder);
}

/* A file that one of them brings in may define or use more such macros. */
static void follow_computed_includes(Forecast *forecast) {
  for (unsigned files = ~0U; files != g_hash_table_size(forecast->files);) {
    files = g_hash_table_size(forecast->files);
    for (unsigned i = 0; i < forecast->path_macros->len; i += 2) {
      g_autofree char *folder = g_strdup(
          g_hash_table_lookup(forecast->computed_includes, forecast->path_macros->pdata[i]));
      if (folder)
        follow_include(forecast, forecast->path_macros->pdata[i + 1], folder, false);
    }
  }
  /* A name that nothing defines is in a branch that is not taken. */
  GHashTableIter includes;
  g_hash_table_iter_init(&includes, forecast->computed_includes);
  for (gpointer name; g_hash_table_iter_next(&includes, &name, NULL);)
    forecast->has_unknown_include |= g_hash_table_contains(
        forecast->other_macros, GUINT_TO_POINTER(hash_word(name, strlen(name))));
}

static GHashTable *new_string_table(GDestroyNotify free_value) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

bool slicer_forecast(Slicer *slicer, const Sources *sources) {
  g_autofree uint8_t *words = g_malloc0(FILTER_BITS / 8);
  g_autoptr(GHashTable) requests = new_string_table(NULL);
  g_autoptr(GHashTable) files = new_string_table(NULL);
  g_autoptr(GHashTable) computed_includes = new_string_table(g_free);
  g_autoptr(GHashTable) other_macros = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) macros = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) path_macros = g_ptr_array_new_with_free_func(g_free);
  Forecast forecast = {.slicer = slicer,
                       .sources = sources,
                       .words = words,
                       .requests = requests,
                       .files = files,
                       .computed_includes = computed_includes,
                       .other_macros = other_macros,
                       .path_macros = path_macros,
                       .macros = macros};
  g_autofree char *main_folder = g_path_get_dirname(sources->main_path);
  scan_text(&forecast, sources->command_line, ".");
  scan_text(&forecast, sources->main_text, main_folder);
  follow_computed_includes(&forecast);
  static const char library_paste[] = "__CONCAT";
  if (forecast.has_pastes || has_seen(&forecast, hash_word(library_paste, strlen(library_paste))))
    keep_pasted_names(&forecast);
  return !forecast.has_unknown_include;
}
