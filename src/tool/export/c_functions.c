/* A function of the export as C: a statement for each value that needs a variable. What works by
 * lane and has one use goes into the expression that uses it, so one loop does several steps. */
#include "tool/export/c_writer.h"

enum { LINE_WIDTH = 100, DEEPEST_EXPRESSION = 4 };

void add_c_line(GString *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const char *indent = "  ";
  for (const char *rest = line; *rest; indent = "      ") {
    const size_t room = LINE_WIDTH - strlen(indent);
    const char *gap = strlen(rest) > room ? g_strrstr_len(rest, (gssize)room, " ") : NULL;
    g_string_append_printf(text, "%s%.*s\n", indent, gap ? (int)(gap - rest) : (int)strlen(rest),
                           rest);
    rest = gap ? gap + 1 : "";
  }
}

const char *write_c_table(CWriter *writer, LLVMValueRef global) {
  const char *name = c_identifier(name_of_value(global));
  LLVMValueRef contents = LLVMGetInitializer(global);
  const bool is_table = contents && LLVMIsGlobalConstant(global) &&
                        LLVMGetTypeKind(LLVMTypeOf(contents)) == LLVMArrayTypeKind;
  writer->has_failed |= !is_table;
  if (!is_table || !g_hash_table_add(writer->written, global))
    return name;
  g_autoptr(GString) members = g_string_new("");
  for (unsigned i = 0; i < LLVMGetArrayLength2(LLVMTypeOf(contents)); i++) {
    const unsigned long long member =
        LLVMConstIntGetZExtValue(LLVMGetAggregateElement(contents, i));
    g_string_append_printf(members, member < 256 ? "%s%llu," : "%s0x%llxu,", i ? " " : "", member);
  }
  g_string_append_printf(writer->functions, "\nstatic const %s %s[] = {\n",
                         c_type(writer, LLVMGetElementType(LLVMTypeOf(contents))), name);
  add_c_line(writer->functions, "%s", members->str);
  g_string_append(writer->functions, "};\n");
  return name;
}

/* How many steps its expression would hold. */
static unsigned depth_of(const CBody *body, LLVMValueRef value) {
  unsigned depth = LLVMIsAInstruction(value) && !g_hash_table_contains(body->names, value);
  for (int i = 0; depth && i < LLVMGetNumOperands(value); i++)
    depth += depth_of(body, LLVMGetOperand(value, (unsigned)i));
  return depth;
}

static bool needs_variable(const CBody *body, LLVMValueRef instruction) {
  LLVMUseRef use = LLVMGetFirstUse(instruction);
  LLVMValueRef user = use ? LLVMGetUser(use) : NULL;
  return !works_by_lane(instruction) || !use || LLVMGetNextUse(use) || LLVMIsAPHINode(user) ||
         LLVMGetInstructionParent(user) != LLVMGetInstructionParent(instruction) ||
         (is_vector_type(LLVMTypeOf(instruction)) &&
          (!works_by_lane(user) || LLVMIsAExtractElementInst(user))) ||
         depth_of(body, instruction) >= DEEPEST_EXPRESSION;
}

/* Without the parentheses that are around all of it. */
static const char *bare(const char *expression) {
  int depth = 0;
  for (const char *next = expression; *next; next++) {
    depth += (*next == '(') - (*next == ')');
    if (!depth && next[1])
      return expression;
  }
  return *expression == '(' ? text_of("%.*s", (int)strlen(expression) - 2, expression + 1)
                            : expression;
}

/* Without the braces, GCC takes minutes to check the indentation of a large header. */
static void write_loop(CBody *body, const char *name, LLVMTypeRef type, const char *lane) {
  add_c_line(body->text, "%s %s;", c_type(body->writer, type), name);
  add_c_line(body->text, "for (int i = 0; i < %u; i++) { %s.lane[i] = %s; }", lane_count(type),
             name, bare(lane));
}

static void write_shuffle(CBody *body, LLVMValueRef shuffle, const char *name) {
  const unsigned count = lane_count(LLVMTypeOf(LLVMGetOperand(shuffle, 0)));
  g_autoptr(GString) lanes = g_string_new("");
  bool is_read[] = {false, false};
  for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++) {
    const unsigned source = (unsigned)LLVMGetMaskValue(shuffle, i);
    is_read[source / count] = true;
    g_string_append_printf(
        lanes, "%s%s", i ? ", " : "",
        c_lane(body, LLVMGetOperand(shuffle, source / count), text_of("%u", source % count)));
  }
  add_c_line(body->text, "%s %s = {{%s}};", c_type(body->writer, LLVMTypeOf(shuffle)), name,
             lanes->str);
  for (unsigned i = 0; i < G_N_ELEMENTS(is_read); i++)
    if (!is_read[i] && LLVMIsAInstruction(LLVMGetOperand(shuffle, i)))
      add_c_line(body->text, "(void)%s;", c_value(body, LLVMGetOperand(shuffle, i)));
}

static void write_late_shuffle(CBody *body, LLVMValueRef call, const char *name) {
  const unsigned count = lane_count(LLVMTypeOf(LLVMGetOperand(call, 0)));
  const char *source = c_lane(body, LLVMGetOperand(call, 2), "i");
  const char *first = c_lane(body, LLVMGetOperand(call, 0), text_of("%s %% %u", source, count));
  const char *second = c_lane(body, LLVMGetOperand(call, 1), text_of("%s %% %u", source, count));
  write_loop(body, name, LLVMTypeOf(call),
             text_of("%s < %u ? %s : %s", source, count, first, second));
}

/* Where nothing else uses the whole, it is changed in place. */
static const char *copy_for_change(CBody *body, LLVMValueRef instruction, const char *name) {
  LLVMValueRef whole = LLVMGetOperand(instruction, 0);
  if (LLVMIsAInstruction(whole) && !LLVMGetNextUse(LLVMGetFirstUse(whole)) &&
      LLVMGetInstructionParent(whole) == LLVMGetInstructionParent(instruction))
    return c_value(body, whole);
  if (LLVMIsNull(whole) || LLVMIsUndef(whole))
    add_c_line(body->text, "%1$s %2$s; memset(&%2$s, 0, sizeof %2$s);",
               c_type(body->writer, LLVMTypeOf(whole)), name);
  else
    add_c_line(body->text, "%s %s = %s;", c_type(body->writer, LLVMTypeOf(whole)), name,
               c_value(body, whole));
  return name;
}

static const char *path_of(LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  const char *path = "";
  for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++)
    path = text_of("%s%s", path, c_member(&type, LLVMGetIndices(instruction)[i]));
  return path;
}

static const char *write_insertion(CBody *body, LLVMValueRef insertion, const char *name) {
  const char *part = bare(c_value(body, LLVMGetOperand(insertion, 1)));
  LLVMValueRef lane = LLVMIsAInsertElementInst(insertion) ? LLVMGetOperand(insertion, 2) : NULL;
  const char *path = !lane ? path_of(insertion)
                     : LLVMIsAConstantInt(lane)
                         ? text_of(".lane[%llu]", LLVMConstIntGetZExtValue(lane))
                         : text_of(".lane[%s]", bare(c_value(body, lane)));
  name = copy_for_change(body, insertion, name);
  add_c_line(body->text, "%s%s = %s;", name, path, part);
  return name;
}

/* Its bytes in C are those that IR would store. */
static bool has_own_bytes(LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return is_vector_type(LLVMGetElementType(type)) && has_own_bytes(LLVMGetElementType(type));
  for (unsigned i = 0;
       LLVMGetTypeKind(type) == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++)
    if (LLVMStructGetTypeAtIndex(type, i) != LLVMStructGetTypeAtIndex(type, 0) ||
        !has_own_bytes(LLVMStructGetTypeAtIndex(type, i)))
      return false;
  const unsigned bits = element_bits(type);
  return is_aggregate_type(type) || (bits >= 8 && !(bits & (bits - 1)));
}

/* A variable, whose address can be taken. */
static const char *in_variable(CBody *body, LLVMValueRef value) {
  const char *text = c_value(body, value);
  if (is_vector_type(LLVMTypeOf(value)) || is_aggregate_type(LLVMTypeOf(value)) ||
      g_hash_table_contains(body->names, value))
    return text;
  const char *name = text_of("t%u", ++body->name_count);
  add_c_line(body->text, "%s %s = %s;", c_type(body->writer, LLVMTypeOf(value)), name, bare(text));
  return name;
}

/* Lanes of less than a byte are packed into an integer, and taken from one. */
static void write_bit_cast(CBody *body, LLVMValueRef cast, const char *name) {
  LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(cast, 0));
  LLVMTypeRef to = LLVMTypeOf(cast);
  const char *source = in_variable(body, LLVMGetOperand(cast, 0));
  const char *type = c_type(body->writer, to);
  if (has_own_bytes(from) && has_own_bytes(to)) {
    add_c_line(body->text, "%1$s %2$s; memcpy(&%2$s, &%3$s, sizeof %2$s);", type, name, source);
    return;
  }
  body->writer->has_failed |=
      element_bits(from) > 64 || element_bits(to) > 64 || has_float_lanes(from) ||
      has_float_lanes(to) ||
      (element_bits(from) > element_bits(to) ? element_bits(from) % element_bits(to)
                                             : element_bits(to) % element_bits(from));
  const unsigned narrow = MIN(element_bits(from), element_bits(to));
  const unsigned ratio = MAX(element_bits(from), element_bits(to)) / narrow;
  const char *own_lane = is_vector_type(to) ? text_of(".lane[i / %u]", ratio) : "";
  const char *source_lane = !is_vector_type(from)          ? ""
                            : element_bits(from) == narrow ? ".lane[i]"
                                                           : text_of(".lane[i / %u]", ratio);
  if (element_bits(from) > narrow || (ratio == 1 && is_vector_type(to))) {
    write_loop(body, name, to,
               text_of("%s%s >> i %% %u * %u & %lluu", source, source_lane, ratio, narrow,
                       (1ULL << narrow) - 1));
    return;
  }
  add_c_line(body->text, "%1$s %2$s; memset(&%2$s, 0, sizeof %2$s);", type, name);
  add_c_line(body->text, "for (int i = 0; i < %u; i++) { %s%s |= (uint64_t)%s%s << i %% %u * %u; }",
             lane_count(from), name, own_lane, source, source_lane, ratio, narrow);
}

static void write_access(CBody *body, LLVMValueRef access, const char *name) {
  const bool is_load = LLVMIsALoadInst(access);
  LLVMTypeRef type = LLVMTypeOf(is_load ? access : LLVMGetOperand(access, 0));
  body->writer->has_failed |= !has_own_bytes(type);
  const char *address = bare(c_value(body, LLVMGetOperand(access, !is_load)));
  if (is_load)
    add_c_line(body->text, "%1$s %2$s; memcpy(&%2$s, %3$s, sizeof %2$s);",
               c_type(body->writer, type), name, address);
  else
    add_c_line(body->text, "memcpy(%1$s, &%2$s, sizeof %2$s);", address,
               in_variable(body, LLVMGetOperand(access, 0)));
}

static void write_value(CBody *body, LLVMValueRef instruction, const char *name,
                        const char *expression) {
  if (LLVMGetFirstUse(instruction))
    add_c_line(body->text, "%s %s = %s;", c_type(body->writer, LLVMTypeOf(instruction)), name,
               bare(expression));
  else
    add_c_line(body->text, "%s;", expression);
}

static bool is_returned(LLVMValueRef call) {
  LLVMValueRef next = LLVMGetNextInstruction(call);
  return LLVMIsAReturnInst(next) && LLVMGetNumOperands(next) && LLVMGetOperand(next, 0) == call;
}

/* Returns what stands for its value. */
static const char *write_step(CBody *body, LLVMValueRef step) {
  const char *name = text_of("t%u", ++body->name_count);
  if (works_by_lane(step) && is_vector_type(LLVMTypeOf(step)))
    write_loop(body, name, LLVMTypeOf(step), c_operation(body, step, "i"));
  else if (works_by_lane(step))
    write_value(body, step, name, c_operation(body, step, NULL));
  else if (LLVMIsAShuffleVectorInst(step))
    write_shuffle(body, step, name);
  else if (LLVMIsAInsertElementInst(step) || LLVMIsAInsertValueInst(step))
    return write_insertion(body, step, name);
  else if (LLVMIsAExtractValueInst(step))
    write_value(body, step, name,
                text_of("%s%s", c_value(body, LLVMGetOperand(step, 0)), path_of(step)));
  else if (LLVMIsABitCastInst(step))
    write_bit_cast(body, step, name);
  else if (LLVMIsAAllocaInst(step))
    add_c_line(body->text, "unsigned char %s[%" G_GUINT64_FORMAT "] = {0};", name,
               size_in_memory(body->writer, LLVMGetAllocatedType(step)));
  else if (LLVMIsAStoreInst(step) || (LLVMIsALoadInst(step) && LLVMGetFirstUse(step)))
    write_access(body, step, name);
  else if (LLVMIsACallInst(step) &&
           g_str_has_prefix(name_of_value(LLVMGetCalledValue(step)), LATE_SHUFFLE))
    write_late_shuffle(body, step, name);
  else if (LLVMIsACallInst(step) && is_returned(step))
    return c_call(body, step, NULL);
  else if (LLVMIsACallInst(step))
    write_value(body, step, name, c_call(body, step, NULL));
  else
    body->writer->has_failed |= !LLVMIsALoadInst(step);
  return name;
}

static const char *label_of(CBody *body, LLVMBasicBlockRef block) {
  if (!g_hash_table_contains(body->names, block))
    g_hash_table_insert(body->names, block, (gpointer)text_of("part%u", ++body->name_count));
  return g_hash_table_lookup(body->names, block);
}

/* A phi's next value waits in a variable of its own, so any edge may set it. */
static void prepare_phis(CBody *body, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi)) {
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != from)
      i++;
    const char *value = c_value(body, LLVMGetIncomingValue(phi, i));
    add_c_line(body->text, "next_%s = %s;", (const char *)g_hash_table_lookup(body->names, phi),
               value);
  }
}

static void write_switch(CBody *body, LLVMValueRef jump, const char *operand) {
  add_c_line(body->text, "switch ((uint64_t)%s) {", operand);
  for (unsigned i = 1; i < LLVMGetNumSuccessors(jump); i++)
    add_c_line(body->text, "case %llu: goto %s;",
               LLVMConstIntGetZExtValue(LLVMGetSwitchCaseValue(jump, i)),
               label_of(body, LLVMGetSuccessor(jump, i)));
  add_c_line(body->text, "}");
}

static void write_end(CBody *body, LLVMValueRef end) {
  for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
    prepare_phis(body, LLVMGetInstructionParent(end), LLVMGetSuccessor(end, i));
  const char *operand = LLVMGetNumOperands(end) > !!LLVMIsABranchInst(end)
                            ? c_value(body, LLVMGetOperand(end, 0))
                            : NULL;
  if (LLVMIsAReturnInst(end) && (operand || LLVMGetNextBasicBlock(LLVMGetInstructionParent(end))))
    add_c_line(body->text, "return%s%s;", operand ? " " : "", operand ? bare(operand) : "");
  body->writer->has_failed |= LLVMIsAUnreachableInst(end) != NULL;
  if (LLVMIsASwitchInst(end))
    write_switch(body, end, operand);
  else if (LLVMGetNumSuccessors(end) > 1)
    add_c_line(body->text, "if (!%s) { goto %s; }", operand,
               label_of(body, LLVMGetSuccessor(end, 1)));
  if (LLVMGetNumSuccessors(end))
    add_c_line(body->text, "goto %s;", label_of(body, LLVMGetSuccessor(end, 0)));
}

static void write_body(CBody *body, LLVMValueRef function) {
  g_autoptr(GPtrArray) steps = instructions_of(function);
  for (unsigned i = 0; i < steps->len; i++)
    if (LLVMIsAPHINode(steps->pdata[i])) {
      g_hash_table_insert(body->names, steps->pdata[i],
                          (gpointer)text_of("t%u", ++body->name_count));
      add_c_line(body->text, "%s next_t%u;", c_type(body->writer, LLVMTypeOf(steps->pdata[i])),
                 body->name_count);
    }
  for (unsigned i = 0; i < steps->len; i++) {
    LLVMValueRef step = steps->pdata[i];
    if (i && !LLVMGetPreviousInstruction(step))
      g_string_append_printf(body->text, "%s:;\n", label_of(body, LLVMGetInstructionParent(step)));
    if (LLVMIsAPHINode(step))
      add_c_line(body->text, "%1$s %2$s = next_%2$s;", c_type(body->writer, LLVMTypeOf(step)),
                 (const char *)g_hash_table_lookup(body->names, step));
    else if (LLVMIsATerminatorInst(step))
      write_end(body, step);
    else if (needs_variable(body, step))
      g_hash_table_insert(body->names, step, (gpointer)write_step(body, step));
  }
}

static const char *parameter_name(LLVMValueRef parameter) {
  const char *name = c_identifier(name_of_value(parameter));
  return g_regex_match_simple("^(i|[tk]\\d+|bits|signed|unsigned|long|short|int|char|float|double|"
                              "default|case|switch|register|bool|I|)$",
                              name, 0, 0)
             ? text_of("%s_", name)
             : name;
}

const char *write_c_function(CWriter *writer, LLVMValueRef function) {
  gpointer known;
  if (g_hash_table_lookup_extended(writer->written, function, NULL, &known))
    return known;
  const bool caller_has_failed = writer->has_failed;
  writer->has_failed = false;
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) text = g_string_new("");
  const char *parameters = LLVMCountParams(function) ? "" : "void";
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    g_hash_table_insert(names, parameter, (gpointer)parameter_name(parameter));
    parameters = text_of("%s%s%s %s", parameters, i ? ", " : "",
                         c_type(writer, LLVMTypeOf(parameter)), parameter_name(parameter));
  }
  const char *name = c_identifier(name_of_value(function));
  add_c_line(text, "static inline %s %s(%s) {",
             c_type(writer, LLVMGetReturnType(LLVMGlobalGetValueType(function))), name, parameters);
  write_body(&(CBody){writer, text, names, 0}, function);
  name = writer->has_failed ? NULL : name;
  if (name)
    g_string_append_printf(writer->functions, "\n%s}\n", text->str + strspn(text->str, " "));
  g_hash_table_insert(writer->written, function, (gpointer)name);
  writer->has_failed = caller_has_failed;
  return name;
}
