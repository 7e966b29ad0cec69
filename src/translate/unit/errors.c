/* Located errors, with the way to them from the user's own code. */
#include "translate/translator.h"

/* An error in a header's function means little without the call that brought it in. */
static void note_callers(Translator *t) {
  for (const Decl *decl = t->current; decl && decl->translation->first_use;
       decl = decl->translation->first_user) {
    if (ast_is_in_main_file(t->unit, decl->location))
      return;
    g_autofree char *note = g_strdup_printf("in '%s', used here", decl->name);
    ast_note(t->unit, decl->translation->first_use, note);
  }
}

void error_at(Translator *t, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ast_error(t->unit, location, message);
  note_callers(t);
}

static const char *in_users_words(const char *class) {
  static const struct {
    const char *pattern, *words;
  } kinds[] = {{"Block*", "blocks"},
               {"Defer*", "'_Defer'"},
               {"FixedPoint*", "fixed-point numbers"},
               {"MSAsm*", "Microsoft's '__asm' blocks"},
               {"Matrix*", "matrices"},
               {"NamedLoop", "named loops"},
               {"SEH*", "'__try' and '__leave'"}};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (g_pattern_match_simple(kinds[i].pattern, class))
      return kinds[i].words;
  return "this construct";
}

void refuse_node(Translator *t, const Node *node) {
  if (node->kind != NODE_UNSUPPORTED)
    error_at(t, node->location, "billow cannot translate this expression here");
  else if (node->text && g_str_equal(node->text, "RecoveryExpr"))
    /* Clang drops a GPU builtin with an impossible memory order, yet only warns. */
    error_at(t, node->location, "this call has an invalid argument, such as its memory order");
  else if (node->text)
    error_at(t, node->location, "billow does not support %s", in_users_words(node->text));
}

LLVMValueRef error_value(Translator *t, Type *type) {
  if (type->kind == TYPE_VOID || is_aggregate(type))
    return NULL;
  return LLVMGetPoison(value_type(t, type));
}
