/* The life of libclang's unit, from the request to its release. */
#include "ast/ast.h"
#include "frontend/parser/parser.h"

#include <string.h>

typedef struct {
  CXIndex index;
  CXTranslationUnit parsed;
  Reporter reporter;
  Settings settings;
} Source;

/* The first index registers LLVM's targets, and a handler of its fatal errors. */
void initialize_libclang(void) {
  clang_disposeIndex(clang_createIndex(false, false));
}

static bool versions_match(GString *messages) {
  const CXString version = clang_getClangVersion();
  const char *loaded = clang_getCString(version);
  g_autofree char *expected = g_strconcat("version ", ast_clang_version(), NULL);
  const char *found = strstr(loaded, expected);
  const bool is_same = found && !g_ascii_isdigit(found[strlen(expected)]);
  if (!is_same)
    g_string_append_printf(messages, "billow-cc: error: built for Clang %s, but libclang is '%s'\n",
                           ast_clang_version(), loaded);
  clang_disposeString(version);
  return is_same;
}

static void release_source(void *owner) {
  Source *source = owner;
  g_strfreev((GStrv)source->settings.include_folders);
  g_strfreev((GStrv)source->settings.debug_prefixes);
  close_reporter(&source->reporter);
  clang_disposeTranslationUnit(source->parsed);
  clang_disposeIndex(source->index);
  g_free(source);
}

static void finish_source(Source *source) {
  source->reporter.print_totals(source->reporter.printer);
  release_source(source);
}

/* With `text`, it is only preprocessed. NULL after an error. */
static Source *read_source(const ParseRequest *request, ParseReport *report, GString *text) {
  *report = (ParseReport){0};
  if (!versions_match(request->messages))
    return NULL;
  CXIndex index = clang_createIndex(false, false);
  CXTranslationUnit parsed =
      text ? parser_set_up(index, request) : parser_parse(index, request, report);
  if (!parsed) {
    report->are_options_refused = true;
    clang_disposeIndex(index);
    return NULL;
  }
  if (text)
    parser_preprocess(parsed, request, text);
  Source *source = g_new(Source, 1);
  *source = (Source){
      .index = index, .parsed = parsed, .reporter = open_reporter(parsed, request->messages)};
  if (print_parser_diagnostics(&source->reporter) == 0)
    return source;
  finish_source(source);
  return NULL;
}

Unit *parse_request(const ParseRequest *request, ParseReport *report) {
  Source *source = read_source(request, report, NULL);
  if (!source)
    return NULL;
  source->settings = read_settings(source->parsed, request->command);
  return ast_open(source->parsed, &source->settings,
                  (Origin){source->reporter, source, release_source});
}

bool preprocess_request(const ParseRequest *request, ParseReport *report, GString *text) {
  Source *source = read_source(request, report, text);
  if (!source)
    return false;
  finish_source(source);
  return true;
}
