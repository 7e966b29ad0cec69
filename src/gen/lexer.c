/* Splits a definition file into tokens, and reports mistakes at their place. */
#include "gen/gen.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void print_report(Location location, const char *severity, const char *format,
                         va_list arguments) {
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  (void)fprintf(stderr, "%s:%u:%u: %s: %s\n", location.file, location.line, location.column,
                severity, message);
}

void report(Location location, const char *severity, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_report(location, severity, format, arguments);
  va_end(arguments);
}

void fail_at(Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_report(location, "error", format, arguments);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

static char blamed_place[1024];

static void report_signal(int signal_number) {
  const char *cause = signal_number == SIGXCPU
                          ? "error: checking the file takes too long; it had come this far\n"
                          : "error: emitting this crashed; check the types that it gives to LLVM\n";
  _exit(write(STDERR_FILENO, blamed_place, strlen(blamed_place)) < 0 ||
                write(STDERR_FILENO, cause, strlen(cause)) < 0
            ? 2
            : EXIT_FAILURE);
}

void blame_crash_on(Location location) {
  if (!*blamed_place) {
    static char stack[1 << 16];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGXCPU};
    (void)sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
      (void)sigaction(signals[i],
                      &(struct sigaction){.sa_handler = report_signal, .sa_flags = SA_ONSTACK},
                      NULL);
  }
  (void)snprintf(blamed_place, sizeof blamed_place, "%s:%u:%u: ", location.file, location.line,
                 location.column);
}

void limit_time(unsigned seconds) {
  (void)setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});
}

static bool is_word_character(char c) {
  return g_ascii_isalnum(c) || c == '_' || c == '{' || c == '}';
}

/* A dot joins two parts of a word, as in sse4.1; two dots make a range. */
static size_t word_length(const char *text) {
  size_t length = 0;
  while (is_word_character(text[length]) ||
         (length && text[length] == '.' && is_word_character(text[length + 1])))
    length++;
  return length;
}

static size_t symbol_length(const char *text) {
  static const char pairs[][3] = {"->", "=>", "..", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
    if (strncmp(text, pairs[i], 2) == 0)
      return 2;
  return *text && strchr("()[]<>,:;=+-*/%&|^~!@", *text);
}

static const char *intern(const char *text, size_t length) {
  g_autofree char *copy = g_strndup(text, length);
  return g_intern_string(copy);
}

/* Fills in the kind and the text, and returns the length. */
static size_t scan_token(const char *text, Token *token) {
  if (*text == '"') {
    const size_t length = strcspn(text + 1, "\"\n");
    if (text[1 + length] != '"')
      fail_at(token->location, "this text has no closing quote");
    size_t backslashes = 0;
    while (text[length - backslashes] == '\\')
      backslashes++;
    if (backslashes % 2)
      fail_at(token->location, "a text cannot hold a quote; write \\042");
    g_autofree char *unescaped = g_strcompress(intern(text + 1, length));
    token->kind = TOKEN_TEXT;
    token->text = g_intern_string(unescaped);
    return length + 2;
  }
  token->kind = is_word_character(*text) ? TOKEN_WORD : TOKEN_SYMBOL;
  const size_t length = token->kind == TOKEN_WORD ? word_length(text) : symbol_length(text);
  if (*text == '\t')
    fail_at(token->location, "a tab has no fixed width; use spaces");
  if (length == 0)
    fail_at(token->location, g_ascii_isgraph(*text) ? "stray '%c'" : "stray byte 0x%02x",
            (unsigned char)*text);
  token->text = intern(text, length);
  return length;
}

Span read_tokens(const char *path, const Location *from) {
  g_autofree char *contents = NULL;
  gsize size;
  GError *error = NULL;
  path = g_intern_string(path);
  if (!g_file_get_contents(path, &contents, &size, &error))
    fail_at(from ? *from : (Location){path, 1, 1}, "%s", error->message);

  GArray *tokens = g_array_new(true, true, sizeof(Token));
  const char *line_start = contents + (g_str_has_prefix(contents, "\xef\xbb\xbf") ? 3 : 0);
  unsigned line = 1;
  bool starts_line = true;
  for (const char *next = line_start; next < contents + size;) {
    if (*next == '\n') {
      line_start = ++next;
      line++;
      starts_line = true;
    } else if (*next == ' ' || *next == '\r') {
      next++;
    } else if (*next == '#') {
      next += strcspn(next, "\n");
    } else {
      Token token = {.location = {path, line, (unsigned)(next - line_start) + 1},
                     .starts_line = starts_line};
      next += scan_token(next, &token);
      g_array_append_val(tokens, token);
      starts_line = false;
    }
  }
  const Token *first = (const Token *)tokens->data;
  return (Span){first, first + tokens->len};
}
