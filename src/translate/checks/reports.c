/* What a program does when a check fails: it traps, or calls UBSan's library with a record of the
 * place and the types. */
#include "translate/checks/checks.h"
#include "translate/llvm/gaps.h"

typedef enum { ENDING_TRAP, ENDING_ABORT, ENDING_RECOVERY, ENDINGS } Ending;

static const struct {
  const char *name;
  const char *version; /* the minimal library's names have none */
} handlers[] = {[HANDLER_ADD] = {"add_overflow", ""},
                [HANDLER_UNREACHABLE] = {"builtin_unreachable", ""},
                [HANDLER_DIVIDE] = {"divrem_overflow", ""},
                [HANDLER_FLOAT_CAST] = {"float_cast_overflow", ""},
                [HANDLER_FUNCTION] = {"function_type_mismatch", ""},
                [HANDLER_CONVERSION] = {"implicit_conversion", ""},
                [HANDLER_BUILTIN] = {"invalid_builtin", ""},
                [HANDLER_INVALID_VALUE] = {"load_invalid_value", ""},
                [HANDLER_MULTIPLY] = {"mul_overflow", ""},
                [HANDLER_NEGATE] = {"negate_overflow", ""},
                [HANDLER_NULLABILITY_ARGUMENT] = {"nullability_arg", ""},
                [HANDLER_NULLABILITY_RESULT] = {"nullability_return", "_v1"},
                [HANDLER_NONNULL_ARGUMENT] = {"nonnull_arg", ""},
                [HANDLER_NONNULL_RESULT] = {"nonnull_return", "_v1"},
                [HANDLER_BOUNDS] = {"out_of_bounds", ""},
                [HANDLER_POINTER_OVERFLOW] = {"pointer_overflow", ""},
                [HANDLER_SHIFT] = {"shift_out_of_bounds", ""},
                [HANDLER_SUBTRACT] = {"sub_overflow", ""},
                [HANDLER_ACCESS] = {"type_mismatch", "_v1"},
                [HANDLER_ASSUMED_ALIGNMENT] = {"alignment_assumption", ""},
                [HANDLER_VLA_BOUND] = {"vla_bound_not_positive", ""}};

LLVMValueRef exempt(Translator *t, LLVMValueRef instruction) {
  if (LLVMIsAInstruction(instruction))
    set_metadata(t, instruction, "nosanitize", metadata_list(t, NULL, 0));
  return instruction;
}

static LLVMValueRef private_data(Translator *t, LLVMValueRef contents, bool is_constant) {
  LLVMValueRef global = is_constant ? g_hash_table_lookup(t->facts, contents) : NULL;
  if (global)
    return global;
  global = LLVMAddGlobal(t->module, LLVMTypeOf(contents), ".check");
  LLVMSetInitializer(global, contents);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
  LLVMSetGlobalConstant(global, is_constant);
  keep_from_address_checks(global);
  if (is_constant)
    g_hash_table_insert(t->facts, contents, global);
  return global;
}

/* The root counts as a folder, and the file's own name always stays. */
static const char *stripped_path(const char *path, int count) {
  g_autoptr(GPtrArray) starts = g_ptr_array_new();
  for (const char *letter = path; letter == path || *letter; letter++)
    if (letter == path || (letter[-1] == '/' && *letter != '/'))
      g_ptr_array_add(starts, (gpointer)letter);
  const int parts = (int)starts->len;
  return starts->pdata[CLAMP(count < 0 ? parts + count : count, 0, parts - 1)];
}

LLVMValueRef location_fact(Translator *t, Location location) {
  const Position position = location ? ast_position(t->unit, location) : (Position){0};
  const char *path =
      location ? stripped_path(position.file, t->settings->checking.stripped_folders) : NULL;
  LLVMValueRef parts[] = {
      path ? private_data(t, LLVMConstStringInContext2(t->context, path, strlen(path), false), true)
           : LLVMConstNull(t->pointer),
      int_constant(t, position.line), int_constant(t, position.column)};
  return LLVMConstStructInContext(t->context, parts, G_N_ELEMENTS(parts), false);
}

LLVMValueRef type_fact(Translator *t, Type *type) {
  enum { INTEGER, FLOAT, BIT_PRECISE, OTHER = 0xffff };
  type = without_atomic(type);
  g_autoptr(GString) name = g_string_new(ast_reported_type(t->unit, type));
  unsigned kind = OTHER;
  uint64_t details = 0;
  if (type->kind == TYPE_FLOAT) {
    kind = FLOAT;
    details = 8 * type->size;
  } else if (type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL) {
    kind = type->is_bit_precise && type->is_signed ? BIT_PRECISE : INTEGER;
    details = (g_bit_storage(8 * type->size) - 1) << 1 | type->is_signed;
  }
  if (kind == BIT_PRECISE) {
    const uint32_t bits = is_big_endian(t) ? GUINT32_TO_BE(type->bits) : GUINT32_TO_LE(type->bits);
    g_string_append_len(g_string_append_c(name, '\0'), (const char *)&bits, sizeof bits);
  }
  LLVMTypeRef half_word = integer_type(t, 16);
  LLVMValueRef parts[] = {LLVMConstInt(half_word, kind, false),
                          LLVMConstInt(half_word, details, false),
                          LLVMConstStringInContext2(t->context, name->str, name->len, false)};
  return private_data(t, LLVMConstStructInContext(t->context, parts, 3, false), true);
}

LLVMValueRef byte_fact(Translator *t, unsigned number) {
  return LLVMConstInt(t->i8, number, false);
}

/* What does not fit in a word goes by its address. */
static LLVMValueRef as_word(Translator *t, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  const uint64_t bits = LLVMSizeOfTypeInBits(t->layout, type);
  if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
    return LLVMBuildPtrToInt(t->builder, value, t->size_type, "");
  if (bits <= LLVMGetIntTypeWidth(t->size_type))
    return LLVMBuildZExtOrBitCast(t->builder,
                                  LLVMBuildBitCast(t->builder, value, integer_type(t, bits), ""),
                                  t->size_type, "");
  LLVMValueRef slot = new_slot(t, type, 16, "checked");
  (void)exempt(t, LLVMBuildStore(t->builder, value, slot));
  return LLVMBuildPtrToInt(t->builder, slot, t->size_type, "");
}

/* The library writes to the record, so that it reports each place once. */
static unsigned gather_arguments(Translator *t, const Check *check, LLVMValueRef *arguments) {
  LLVMValueRef record[1 + MAX_FACTS] = {location_fact(t, check->location)};
  unsigned length = 1;
  for (; length <= MAX_FACTS && check->facts[length - 1]; length++)
    record[length] = check->facts[length - 1];
  unsigned count = 0;
  arguments[count++] =
      private_data(t, LLVMConstStructInContext(t->context, record, length, false), false);
  for (unsigned i = 0; i < MAX_VALUES && check->values[i]; i++)
    arguments[count++] = as_word(t, LLVMIsAConstantStruct(check->values[i])
                                        ? private_data(t, check->values[i], false)
                                        : check->values[i]);
  return count;
}

static LLVMValueRef call_handler(Translator *t, const Check *check, bool returns) {
  const bool is_minimal = t->settings->checking.has_minimal_runtime;
  LLVMValueRef arguments[1 + MAX_VALUES] = {NULL};
  LLVMTypeRef types[1 + MAX_VALUES] = {NULL};
  const unsigned count = is_minimal ? 0 : gather_arguments(t, check, arguments);
  for (unsigned i = 0; i < count; i++)
    types[i] = LLVMTypeOf(arguments[i]);
  g_autofree char *name =
      g_strconcat("__ubsan_handle_", handlers[check->handler].name,
                  is_minimal ? "_minimal" : handlers[check->handler].version,
                  returns || check->handler == HANDLER_UNREACHABLE ? "" : "_abort", NULL);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(t->context), types, count, false);
  LLVMValueRef call =
      LLVMBuildCall2(t->builder, type, library_function(t, name, type), arguments, count, "");
  for (unsigned i = 0; i < MIN(count, t->settings->register_parameters); i++)
    add_attribute(t, call, i + 1, "inreg", 0);
  add_flag_if(t, call, true, "nounwind");
  add_flag_if(t, call, !returns, "noreturn");
  return call;
}

static Ending ending_of(const Translator *t, const Check *check, Sanitizer sanitizer) {
  const Checking *checking = &t->settings->checking;
  if (has_sanitizer(checking->trapped, sanitizer))
    return ENDING_TRAP;
  return has_sanitizer(checking->recovered, sanitizer) && check->handler != HANDLER_UNREACHABLE
             ? ENDING_RECOVERY
             : ENDING_ABORT;
}

static void branch_on_failure(Translator *t, const Check *check, Ending ending, LLVMValueRef holds,
                              bool may_merge) {
  static const uint32_t weights[] = {(1U << 20) - 1, 1};
  LLVMBasicBlockRef failed = new_block(t, "failed");
  LLVMBasicBlockRef passed = new_block(t, "passed");
  set_branch_weights(t, exempt(t, LLVMBuildCondBr(t->builder, holds, passed, failed)), weights, 2);
  end_block(t);
  start_block(t, failed);
  LLVMValueRef number = byte_fact(t, check->handler);
  LLVMValueRef call = ending == ENDING_TRAP
                          ? build_intrinsic(t, "llvm.ubsantrap", NULL, 0, &number, 1)
                          : call_handler(t, check, ending == ENDING_RECOVERY);
  add_flag_if(t, exempt(t, call), !may_merge || !t->settings->speed_level, "nomerge");
  if (ending != ENDING_RECOVERY) {
    (void)exempt(t, LLVMBuildUnreachable(t->builder));
    end_block(t);
  }
  start_block(t, passed);
}

void emit_check(Translator *t, const Check *check) {
  for (Ending ending = ENDING_TRAP; ending < ENDINGS; ending++) {
    LLVMValueRef holds = NULL;
    bool may_merge = true;
    for (const Condition *c = check->conditions; c < check->conditions + MAX_CONDITIONS; c++) {
      if (!c->holds || ending_of(t, check, c->sanitizer) != ending)
        continue;
      holds =
          exempt(t, holds ? LLVMBuildAnd(t->builder, holds, exempt(t, c->holds), "") : c->holds);
      may_merge &= has_sanitizer(t->settings->checking.merged, c->sanitizer);
    }
    if (holds && holds != LLVMConstAllOnes(t->i1))
      branch_on_failure(t, check, ending, holds, may_merge);
  }
}
