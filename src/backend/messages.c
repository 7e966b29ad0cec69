/* Puts what LLVM has to say at its place in the C source, under Clang's warning options. */
#include "backend/backend.h"
#include "backend/machine.h"

#include <llvm-c/Core.h>

/* The unit whose code this thread is generating. */
static _Thread_local Unit *watched_unit;

static Location function_location(Unit *unit, const char *symbol) {
  const Decl *function = symbol ? ast_find_global(unit, symbol) : NULL;
  return function ? function->location : 0;
}

static Location location_of(Unit *unit, const BackEndMessage *message) {
  Location location = ast_numbered_location(unit, message->numbered_location);
  if (!location && message->file)
    location = ast_location_at(unit, (Position){message->file, message->line, message->column});
  if (!location)
    location = function_location(unit, message->function);
  return location || message->file ? location : ast_assembly_location(unit, message->line);
}

/* Code generation claims success even after one of these, such as bad inline assembly. */
static void handle_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *unit) {
  const LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
  if (severity == LLVMDSNote)
    return;
  const BackEndMessage message = read_message(diagnostic);
  if (severity == LLVMDSError)
    ast_error(unit, location_of(unit, &message), g_strchomp(message.text));
  else if (severity == LLVMDSWarning)
    ast_warning(unit, message.kind, location_of(unit, &message), g_strchomp(message.text));
  else if (message.text)
    ast_remark(unit, location_of(unit, &message), g_strchomp(message.text));
  g_free(message.text);
  g_free(message.function);
  g_free(message.file);
}

/* "file:line:column" of the function that this thread's back end is at, or NULL. */
static const char *back_end_place(void) {
  g_autofree char *function = function_in_progress();
  const Location location = function_location(watched_unit, function);
  if (!location)
    return NULL;
  const Position position = ast_position(watched_unit, location);
  g_autofree char *place =
      g_strdup_printf("%s:%u:%u", position.file, position.line, position.column);
  return g_intern_string(place);
}

void watch_back_end(LLVMContextRef context, Unit *unit) {
  watched_unit = unit;
  locate_fatal_errors(back_end_place);
  ask_for_remarks(context, &ast_settings(unit)->remarks);
  LLVMContextSetDiagnosticHandler(context, handle_diagnostic, unit);
}
