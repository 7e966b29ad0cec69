/* LLVM switches modes and saves ZA itself, given these attributes. */
#include "streaming.h"

static void add_state(Translator *t, LLVMValueRef function_or_call, const char *use,
                      const char *state) {
  g_autofree char *name = g_strdup_printf("aarch64_%s_%s", use, state);
  add_text_attribute(t, function_or_call, name, "");
}

void describe_streaming_call(Translator *t, LLVMValueRef function_or_call,
                             const Signature *signature) {
  static const char *const uses[] = {[STATE_PRESERVED] = "preserves",
                                     [STATE_READ] = "in",
                                     [STATE_WRITTEN] = "out",
                                     [STATE_CHANGED] = "inout"};
  const Streaming streaming = signature->streaming;
  if (streaming.mode)
    add_state(t, function_or_call, "pstate_sm",
              streaming.mode == STREAMING_ALWAYS ? "enabled" : "compatible");
  if (streaming.za)
    add_state(t, function_or_call, uses[streaming.za], "za");
  if (streaming.zt0)
    add_state(t, function_or_call, uses[streaming.zt0], "zt0");
  if (streaming.is_agnostic)
    add_state(t, function_or_call, "za_state", "agnostic");
}

void describe_streaming_body(Translator *t, LLVMValueRef function, const Decl *decl) {
  if (find_attribute(decl, "__arm_locally_streaming"))
    add_state(t, function, "pstate_sm", "body");
  for (const Attribute *attribute = decl->attributes; attribute && attribute->name; attribute++) {
    g_auto(GStrv) states =
        g_str_equal(attribute->name, "__arm_new") ? g_strsplit(attribute->text, ",", 0) : NULL;
    for (char **state = states; state && *state; state++)
      add_state(t, function, "new", *state);
  }
}

static StreamingMode mode_of_body(const Decl *function) {
  return find_attribute(function, "__arm_locally_streaming")
             ? STREAMING_ALWAYS
             : function->type->prototype.streaming.mode;
}

bool may_inline_across_modes(Translator *t, const Decl *callee) {
  const StreamingMode mode = mode_of_body(callee);
  const bool keeps_mode = mode == STREAMING_EITHER || mode == mode_of_body(t->function->decl);
  if (find_attribute(callee, "always_inline") &&
      (find_attribute(callee, "__arm_new") || (!keeps_mode && mode == STREAMING_ALWAYS)))
    error_at(t, t->location,
             "the always_inline function '%s' cannot be inlined into '%s', since it %s",
             callee->name, t->function->decl->name, keeps_mode ? "has new state" : "is streaming");
  return keeps_mode && !find_attribute(callee, "__arm_new");
}
