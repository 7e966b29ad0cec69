/* What a user's file may have. Such files are kept, so a format never loses or changes anything: a
 * word that is listed here keeps its meaning, and so does each helper of builtins/vocabulary.def.
 */
#include "gen/gen.h"

#define FORMAT "1"

static const char statements[] = "target prefix feature let set";
static const char operations[] =
    "type element lanes bits vector with_element int float signed unsigned pointee is_signed "
    "is_float is_vector convert reinterpret poison freeze select fcmp shuffle build insert "
    "broadcast fold switch load store offset alignment call asm pure_asm";

Span after_format_line(Span file, const char *path) {
  const Token *first = file.first;
  if (first == file.end || !token_is(first, "format"))
    fail_at(first == file.end ? (Location){path, 1, 1} : first->location,
            "a file of definitions starts with the line 'format " FORMAT "'");
  if (first + 1 == file.end || first[1].starts_line)
    fail_at(first->location, "expected the format's number");
  if (!token_is(first + 1, FORMAT))
    fail_at(first[1].location, "this billow reads format " FORMAT ", and not %s", first[1].text);
  if (first + 2 < file.end && !first[2].starts_line)
    fail_at(first[2].location, "expected the end of the line, not '%s'", first[2].text);
  return (Span){first + 2, file.end};
}

void refuse_outside_format(const Parser *parser, const Token *token) {
  if (parser->is_users)
    fail_at(token->location,
            "'%s' is not part of format " FORMAT "; only billow's own files have it", token->text);
}

void expect_operation_in_format(const Parser *parser, const Token *name) {
  if (parser->is_users && word_position(name->text, operations) < 0)
    refuse_outside_format(parser, name);
}

void expect_statement_in_format(const Parser *parser, const Token *keyword) {
  if (word_position(keyword->text, statements) < 0)
    refuse_outside_format(parser, keyword);
}
