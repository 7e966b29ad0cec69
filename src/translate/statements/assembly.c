/* Inline assembly. LLVM wants the outputs, the inputs, the inputs that read-write outputs imply,
 * the labels and the clobbers, in that order. */
#include "translate/translator.h"

typedef struct {
  GString *constraints;
  GPtrArray *values;
  GPtrArray *pointees; /* for each value: the type in memory, or NULL if it is direct */
} OperandList;

typedef struct {
  Translator *t;
  const Node *node;
  Assembly assembly;
  OperandList operands, implied;
  Place *places;          /* of the outputs */
  LLVMTypeRef *registers; /* for each output: its type, or NULL if it is in memory */
} Statement;

static OperandList new_list(void) {
  return (OperandList){g_string_new(""), g_ptr_array_new(), g_ptr_array_new()};
}

static void free_list(OperandList *list) {
  g_string_free(list->constraints, true);
  g_ptr_array_unref(list->values);
  g_ptr_array_unref(list->pointees);
}

static void add_constraint(OperandList *list, const char *prefix, const char *constraint) {
  if (*prefix || *constraint)
    g_string_append_printf(list->constraints, "%s%s%s", list->constraints->len ? "," : "", prefix,
                           constraint);
}

static void add_operand(OperandList *list, const char *prefix, const char *constraint,
                        LLVMValueRef value, LLVMTypeRef pointee) {
  add_constraint(list, prefix, constraint);
  g_ptr_array_add(list->values, value);
  g_ptr_array_add(list->pointees, pointee);
}

/* The type that holds a value in a register, or NULL if none can. */
static LLVMTypeRef register_type(Translator *t, Type *type) {
  if (type->kind == TYPE_BOOL)
    return t->i8;
  if (!is_aggregate(type) && type->kind != TYPE_COMPLEX)
    return value_type(t, type);
  const uint64_t size = type->size;
  return size && size <= 16 && (size & (size - 1)) == 0 ? integer_type(t, 8 * size) : NULL;
}

static bool is_copied_as_bytes(Type *type) {
  return is_aggregate(type) || type->kind == TYPE_COMPLEX;
}

/* A tied input and output of different sizes share a register of the larger size. */
static LLVMValueRef resize(Translator *t, LLVMValueRef value, LLVMTypeRef type) {
  if (LLVMTypeOf(value) == type)
    return value;
  LLVMBuilderRef builder = t->builder;
  const LLVMTypeKind from = LLVMGetTypeKind(LLVMTypeOf(value));
  const LLVMTypeKind to = LLVMGetTypeKind(type);
  const uint64_t from_bits = LLVMSizeOfTypeInBits(t->layout, LLVMTypeOf(value));
  const uint64_t to_bits = LLVMSizeOfTypeInBits(t->layout, type);
  if (from_bits != to_bits && from <= LLVMPPC_FP128TypeKind && to <= LLVMPPC_FP128TypeKind)
    return LLVMBuildFPCast(builder, value, type, "");
  value = LLVMBuildCast(builder, from == LLVMPointerTypeKind ? LLVMPtrToInt : LLVMBitCast, value,
                        integer_type(t, from_bits), "");
  value = LLVMBuildIntCast2(builder, value, integer_type(t, to_bits), false, "");
  return LLVMBuildCast(builder, to == LLVMPointerTypeKind ? LLVMIntToPtr : LLVMBitCast, value, type,
                       "");
}

static LLVMValueRef load_for_register(Translator *t, Place place, LLVMTypeRef type) {
  return resize(t,
                is_copied_as_bytes(place.type) ? load_as(t, place, register_type(t, place.type))
                                               : load_place(t, place),
                type);
}

static LLVMTypeRef output_register(const Statement *s, unsigned index) {
  Translator *t = s->t;
  const Assembly *assembly = &s->assembly;
  Type *type = s->places[index].type;
  if (assembly->operands[index].allows_memory && s->places[index].kind == PLACE_MEMORY)
    return NULL;
  LLVMTypeRef result = register_type(t, type);
  for (unsigned i = assembly->output_count; i < assembly->output_count + assembly->input_count; i++)
    if (assembly->operands[i].tied_output == (int)index && result &&
        s->node->children[i]->type->size > type->size)
      result = register_type(t, s->node->children[i]->type);
  if (!result)
    error_at(t, s->node->children[index]->location, "this operand does not fit in a register");
  return result;
}

static void add_output(Statement *s, unsigned index) {
  Translator *t = s->t;
  const AsmOperand *operand = &s->assembly.operands[index];
  const Place place = s->places[index] = emit_place(t, s->node->children[index]);
  LLVMTypeRef in_register = s->registers[index] = output_register(s, index);
  if (in_register)
    add_constraint(&s->operands, "=", operand->constraint);
  else
    add_operand(&s->operands, "=*", operand->constraint, place.address, memory_type(t, place.type));
  if (!operand->is_read_write)
    return;
  /* A named register is simply named again, unless it is written early. */
  const bool is_tied = operand->allows_register && (operand->constraint[0] != '{');
  g_autofree char *number = g_strdup_printf("%u", index);
  const char *constraint = is_tied ? number : operand->constraint;
  LLVMTypeRef type = in_register ? in_register : register_type(t, place.type);
  if (operand->allows_register && type)
    add_operand(&s->implied, "", constraint, load_for_register(t, place, type), NULL);
  else
    add_operand(&s->implied, "*", constraint, place.address, memory_type(t, place.type));
}

static void add_input(Statement *s, unsigned index) {
  Translator *t = s->t;
  const AsmOperand *operand = &s->assembly.operands[index];
  const Node *node = s->node->children[index];
  LLVMTypeRef type = register_type(t, node->type);
  if (!type || (operand->allows_memory && !operand->allows_register)) {
    add_operand(&s->operands, "*", operand->constraint, emit_place(t, node).address,
                memory_type(t, node->type));
    return;
  }
  if (operand->tied_output >= 0 && s->registers[operand->tied_output] &&
      s->places[operand->tied_output].type->size > node->type->size)
    type = s->registers[operand->tied_output];
  LLVMValueRef value = operand->allows_register ? NULL : fold_value(t, node, operand->is_immediate);
  if (!value)
    value = is_copied_as_bytes(node->type) ? load_for_register(t, emit_place(t, node), type)
                                           : emit_value(t, node);
  add_operand(&s->operands, "", operand->constraint, resize(t, value, type), NULL);
}

static LLVMTypeRef result_type(const Statement *s, unsigned *count) {
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  for (unsigned i = 0; i < s->assembly.output_count; i++)
    if (s->registers[i])
      g_ptr_array_add(types, s->registers[i]);
  *count = types->len;
  if (types->len <= 1)
    return types->len ? types->pdata[0] : LLVMVoidTypeInContext(s->t->context);
  return LLVMStructTypeInContext(s->t->context, (LLVMTypeRef *)types->pdata, types->len, false);
}

static void store_outputs(const Statement *s, LLVMValueRef results, unsigned count) {
  Translator *t = s->t;
  for (unsigned i = 0, next = 0; i < s->assembly.output_count; i++) {
    if (!s->registers[i])
      continue;
    const Place place = s->places[i];
    LLVMValueRef value =
        count == 1 ? results : LLVMBuildExtractValue(t->builder, results, next++, "");
    /* A condition flag is 0 or 1. */
    if (g_str_has_prefix(s->assembly.operands[i].constraint, "{@cc") && t->settings->speed_level) {
      LLVMValueRef is_truth = LLVMBuildICmp(t->builder, LLVMIntULT, value,
                                            LLVMConstInt(LLVMTypeOf(value), 2, false), "");
      (void)build_intrinsic(t, "llvm.assume", NULL, 0, &is_truth, 1);
    }
    if (is_copied_as_bytes(place.type))
      (void)store_as(t, place, resize(t, value, register_type(t, place.type)));
    else
      (void)store_place(t, place, resize(t, value, value_type(t, place.type)));
  }
}

/* The outputs are stored on the way to each label too. */
static LLVMValueRef build_goto(const Statement *s, LLVMTypeRef type, LLVMValueRef callee,
                               unsigned result_count) {
  Translator *t = s->t;
  const unsigned count = s->assembly.label_count;
  g_autofree LLVMBasicBlockRef *blocks = g_new(LLVMBasicBlockRef, count);
  for (unsigned i = 0; i < count; i++)
    blocks[i] = new_block(t, "asm.jump");
  LLVMBasicBlockRef next = new_block(t, "asm.next");
  LLVMValueRef call = LLVMBuildCallBr(t->builder, type, callee, next, blocks, count,
                                      (LLVMValueRef *)s->operands.values->pdata,
                                      s->operands.values->len, NULL, 0, "");
  end_block(t);
  for (unsigned i = 0; i < count; i++) {
    start_block(t, blocks[i]);
    store_outputs(s, call, result_count);
    Decl *label = s->node->children[s->node->count - count + i]->decl;
    emit_jump(t, label_target(t, label));
  }
  start_block(t, next);
  return call;
}

static void build_statement(Statement *s) {
  Translator *t = s->t;
  const Assembly *assembly = &s->assembly;
  OperandList *operands = &s->operands;
  g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, operands->values->len + 1);
  bool touches_memory = strstr(assembly->clobbers, "{memory}");
  for (unsigned i = 0; i < operands->values->len; i++) {
    types[i] = LLVMTypeOf(operands->values->pdata[i]);
    touches_memory = touches_memory || operands->pointees->pdata[i];
  }
  unsigned result_count;
  LLVMTypeRef type =
      LLVMFunctionType(result_type(s, &result_count), types, operands->values->len, false);
  const bool has_side_effects =
      assembly->is_volatile || !assembly->output_count || assembly->label_count;
  LLVMValueRef callee = LLVMGetInlineAsm(type, assembly->text, strlen(assembly->text),
                                         operands->constraints->str, operands->constraints->len,
                                         has_side_effects, false, LLVMInlineAsmDialectATT, false);
  set_location(t, s->node->location);
  LLVMValueRef call =
      assembly->label_count
          ? build_goto(s, type, callee, result_count)
          : LLVMBuildCall2(t->builder, type, callee, (LLVMValueRef *)operands->values->pdata,
                           operands->values->len, "");
  for (unsigned i = 0; i < operands->pointees->len; i++)
    if (operands->pointees->pdata[i])
      add_type_attribute(t, call, i + 1, "elementtype", operands->pointees->pdata[i]);
  attach_source_location(t, call);
  add_attribute(t, call, LLVMAttributeFunctionIndex, "nounwind", 0);
  if (!has_side_effects && !touches_memory)
    add_attribute(t, call, LLVMAttributeFunctionIndex, "memory", 0);
  if (t->settings->is_convergent)
    add_attribute(t, call, LLVMAttributeFunctionIndex, "convergent", 0);
  store_outputs(s, make_assembly_portable(t, s->node, call), result_count);
}

void emit_assembly(Translator *t, const Node *node) {
  Statement s = {t, node, ast_assembly(t->unit, node), new_list(), new_list(), NULL, NULL};
  const Assembly *assembly = &s.assembly;
  s.places = NEW(t, Place, assembly->output_count);
  s.registers = NEW(t, LLVMTypeRef, assembly->output_count);
  for (unsigned i = 0; i < assembly->output_count; i++)
    add_output(&s, i);
  for (unsigned i = 0; i < assembly->input_count; i++)
    add_input(&s, assembly->output_count + i);
  add_constraint(&s.operands, "", s.implied.constraints->str);
  g_ptr_array_extend(s.operands.values, s.implied.values, NULL, NULL);
  g_ptr_array_extend(s.operands.pointees, s.implied.pointees, NULL, NULL);
  for (unsigned i = 0; i < assembly->label_count; i++)
    add_constraint(&s.operands, "", "!i");
  add_constraint(&s.operands, "", assembly->clobbers);
  build_statement(&s);
  free_list(&s.implied);
  free_list(&s.operands);
}
