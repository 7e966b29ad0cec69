/* Drops from preprocessed text the intrinsics that nothing names. No macro is left to make a name,
 * so reading every word is the proof. */
#include "slice/slicer.h"

/* A static function of an intrinsic header: its definition, or a declaration. */
typedef struct {
  const char *start, *end;
  uint32_t node;
  bool has_been_read;
} Function;

typedef struct {
  Slicer *slicer;
  GArray *functions;
  const char *at;
  bool is_in_header;
  unsigned headers;
  const char *doubt;
} Reader;

static void read_line_marker(Reader *reader) {
  const Token path = scan_token(&reader->at);
  const char *name = path.text + path.length - 1;
  while (path.kind == TOKEN_QUOTED && name > path.text + 1 && name[-1] != '/')
    name--;
  bool is_entered = false;
  bool is_systems = false;
  for (Token flag = path; !ends_line(flag); flag = scan_token(&reader->at)) {
    is_entered |= token_is(flag, "1");
    is_systems |= token_is(flag, "3");
  }
  reader->is_in_header = is_systems && path.length > 2 &&
                         find_indexed_header(name, (size_t)(path.text + path.length - 1 - name));
  reader->headers += is_entered && reader->is_in_header;
}

/* After a #. Returns whether it was only a line marker, and otherwise leaves its words to read. */
static bool read_directive(Reader *reader) {
  const Token name = scan_token(&reader->at);
  if (name.kind == TOKEN_NUMBER)
    read_line_marker(reader);
  else if (!token_is(name, "pragma"))
    reader->doubt = "the text has a directive";
  else if (!reader->is_in_header &&
           (families_upset_by_pragma(reader->at) || pragma_needs_whole_headers(reader->at)))
    reader->doubt = "a macro or a pragma could change the header";
  return name.kind == TOKEN_NUMBER;
}

static bool acts_unused(Token word) {
  return TOKEN_IS_ONE_OF(word, "used", "__used__", "retain", "__retain__", "constructor",
                         "__constructor__", "destructor", "__destructor__", "alias", "__alias__",
                         "weakref", "__weakref__", "ifunc", "__ifunc__");
}

/* After `static`, up to the body or the semicolon. ALWAYS unless it is a plain function's. */
static uint32_t read_declarator(Reader *reader, Token *last) {
  Token name = {0};
  int depth = 0;
  for (Token before = {0};; before = *last) {
    do
      *last = scan_token(&reader->at);
    while (last->kind == TOKEN_NEWLINE || (*last->text == '#' && read_directive(reader)));
    const char mark = last->kind == TOKEN_MARK ? *last->text : '\0';
    if (last->kind == TOKEN_END || mark == '#' || (!depth && (mark == '=' || mark == ',')) ||
        (depth && !name.text && last->kind == TOKEN_WORD && acts_unused(*last)))
      return ALWAYS;
    if (!depth && (mark == '{' || mark == ';'))
      return name.text && *before.text == ')'
                 ? find_node(name.text, name.length, hash_word(name.text, name.length))
                 : ALWAYS;
    if (!depth && name.text && last->kind == TOKEN_WORD)
      return ALWAYS;
    if (!depth && mark == '(' && !name.text && before.kind == TOKEN_WORD &&
        !token_is(before, "__attribute__"))
      name = before;
    depth += (mark == '(') - (mark == ')');
  }
}

static bool skip_body(Reader *reader) {
  for (int depth = 1; depth;) {
    reader->at += strcspn(reader->at, "{}#\"'/");
    const Token token = scan_token(&reader->at);
    if (token.kind == TOKEN_END || (*token.text == '#' && !read_directive(reader)))
      return false;
    depth += (*token.text == '{') - (*token.text == '}');
  }
  return true;
}

/* Moves on only if it finds one. */
static bool read_function(Reader *reader, Token keyword) {
  Reader trial = *reader;
  Token last;
  const uint32_t node = read_declarator(&trial, &last);
  if (node == ALWAYS || (*last.text == '{' && !skip_body(&trial)) || !trial.is_in_header)
    return false;
  *reader = trial;
  const Function function = {keyword.text, reader->at, node, false};
  g_array_append_val(reader->functions, function);
  return true;
}

static void keep_words(Slicer *slicer, const char *text, const char *end) {
  for (Token word; (word = scan_inner_word(&text, end)).kind != TOKEN_END;)
    (void)slicer_keep(slicer, word.text, word.length);
}

/* A symbol's name may be joined from several strings. */
static void keep_string(Reader *reader, Token first) {
  g_autoptr(GString) joined = g_string_new("");
  const char *next = reader->at;
  for (Token part = first; part.kind == TOKEN_QUOTED || part.kind == TOKEN_NEWLINE;
       part = scan_token(&next)) {
    if (part.kind == TOKEN_NEWLINE)
      continue;
    g_string_append_len(joined, part.text + 1, part.length > 2 ? (gssize)part.length - 2 : 0);
    reader->at = next;
  }
  keep_words(reader->slicer, joined->str, joined->str + joined->len);
}

static void read_text(Reader *reader) {
  int depth = 0;
  bool starts_declaration = true;
  for (Token token; !reader->doubt && (token = scan_token(&reader->at)).kind != TOKEN_END;) {
    if (token.kind == TOKEN_NEWLINE || (*token.text == '#' && read_directive(reader)) ||
        (reader->is_in_header && !depth && starts_declaration && token_is(token, "static") &&
         read_function(reader, token)))
      continue;
    if (token.kind == TOKEN_WORD)
      (void)slicer_keep(reader->slicer, token.text, token.length);
    else if (token.kind == TOKEN_QUOTED)
      keep_string(reader, token);
    depth += (*token.text == '{') - (*token.text == '}');
    starts_declaration = *token.text == ';' || *token.text == '}';
  }
}

/* The index foretells nearly all that a kept function names, but the text decides. */
static void keep_callees(const Reader *reader) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (unsigned i = 0; i < reader->functions->len; i++) {
      Function *function = &g_array_index(reader->functions, Function, i);
      if (function->has_been_read || !(reader->slicer->states[function->node] & KEPT))
        continue;
      keep_words(reader->slicer, function->start, function->end);
      has_grown = function->has_been_read = true;
    }
  }
}

/* Its lines stay, and so do its line markers. What follows on its last line keeps its column. */
static void add_blank(GString *result, const Function *function) {
  const char *line = function->start;
  for (const char *end; (end = memchr(line, '\n', (size_t)(function->end - line))); line = end + 1)
    if (*line == '#')
      g_string_append_len(result, line, end + 1 - line);
    else
      g_string_append_c(result, '\n');
  for (; line < function->end && *function->end != '\n'; line++)
    g_string_append_c(result, ' ');
}

GBytes *slice_preprocessed(GBytes *whole, unsigned *headers, const char **doubt) {
  gsize size;
  const char *text = g_bytes_get_data(whole, &size);
  if (!size || !strstr(text, ".h\" 1 3") || strlen(text) != size)
    return NULL;
  g_autoptr(GArray) functions = g_array_new(false, false, sizeof(Function));
  Reader reader = {.slicer = slicer_new(0), .functions = functions, .at = text};
  if (strstr(text, "\\\n") || strstr(text, "\\\r"))
    reader.doubt = "a line is spliced";
  read_text(&reader);
  GString *result = reader.doubt || !functions->len ? NULL : g_string_new("");
  keep_callees(&reader);
  for (unsigned i = 0; result && i < functions->len; i++) {
    const Function *function = &g_array_index(functions, Function, i);
    if (function->has_been_read)
      continue;
    g_string_append_len(result, text, function->start - text);
    add_blank(result, function);
    text = function->end;
  }
  slicer_free(reader.slicer);
  *headers = result ? reader.headers : 0;
  *doubt = reader.doubt;
  return result ? g_string_free_to_bytes(g_string_append(result, text)) : NULL;
}
