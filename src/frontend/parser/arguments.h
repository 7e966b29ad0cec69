/* Splits a command line as Clang does, with Clang's own table of options. */
#ifndef BILLOW_FRONTEND_PARSER_ARGUMENTS_H
#define BILLOW_FRONTEND_PARSER_ARGUMENTS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is a C header too. */

typedef enum {
  ARGUMENT_INPUT,
  ARGUMENT_OPTION,
  ARGUMENT_UNKNOWN,
  ARGUMENT_INCOMPLETE, /* an option without its value */
  ARGUMENT_UNREADABLE  /* a response file; `name` is the message */
} ArgumentKind;

/* The strings last until the visitor returns, and the lists end in NULL. */
typedef struct {
  ArgumentKind kind;
  const char *name;          /* with aliases resolved: "-o" for --output=x */
  const char *value;         /* the first one, or NULL */
  const char *const *values; /* all of them */
  const char *const *groups; /* such as "<W group>" */
  const char *const *words;  /* to pass it on with */
  bool is_linker_input;      /* such as -lm */
} CommandArgument;

typedef void ArgumentVisitor(void *context, const CommandArgument *argument);

/* Response files (@file) are read in their place, and those of --config first. */
void split_arguments(const char *const *words, int count, ArgumentVisitor *visit, void *context);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif
