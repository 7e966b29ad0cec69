/* How the front end hands over what libclang has parsed. */
#ifndef BILLOW_AST_OPENING_H
#define BILLOW_AST_OPENING_H

#include "ast/tree.h"

#include <clang-c/Index.h>

/* NOLINTBEGIN(modernize-use-using): the front end's C++ reads this header too. */

/* Where diagnostics go. */
typedef struct {
  void *printer;
  void (*report)(void *printer, Location location, Severity severity, const char *message);
  /* Returns true if the options make it an error. */
  bool (*warn)(void *printer, WarningKind kind, Location location, const char *message);
  bool (*is_warning_on)(void *printer, WarningKind kind, Location location);
  void (*print_totals)(void *printer);
} Reporter;

/* The owner keeps libclang's unit, the printer and the settings' lists, until ast_close(). */
typedef struct {
  Reporter reporter;
  void *owner;
  void (*release)(void *owner);
} Origin;

/* NOLINTEND(modernize-use-using) */

/* The unit must have no errors, and have been parsed with attributed types and implicit attributes.
 * This adds the processor and the float options to the settings, since it reads them as it does a
 * function's. */
Unit *ast_open(CXTranslationUnit parsed, const Settings *settings, Origin origin);

#endif
