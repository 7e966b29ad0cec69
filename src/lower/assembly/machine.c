/* Runs one instruction on a statement's registers, which hold values of IR. */
#include "lower/assembly/parts.h"

#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An operand of the instruction. One with no shape fits no form. */
typedef struct {
  char shape[MAX_WORD];
  Register *place;    /* the register itself, or the one that has the address */
  LLVMValueRef value; /* an immediate, or an address */
} Operand;

Register *register_named(Machine *machine, const char *name) {
  for (unsigned i = 0; name && i < machine->register_count; i++)
    if (strcmp(machine->registers[i].name, name) == 0)
      return &machine->registers[i];
  if (machine->register_count == MAX_REGISTERS)
    evaluator_fail(machine->e, BILLOW_NOT_PORTABLE, "it has too many operands");
  Register *added = &machine->registers[machine->register_count++];
  (void)snprintf(added->name, sizeof added->name, "%s", name ? name : "");
  added->value = NULL;
  return added;
}

static unsigned size_of(const Machine *machine, LLVMTypeRef type) {
  if (has_unknown_size(type))
    evaluator_fail(machine->e, BILLOW_NOT_PORTABLE, "a scalable vector has no portable meaning");
  return (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(expect_module(machine->e)), type);
}

const char *describe_register(const Machine *machine, const char *name) {
  const Value argument = text_value(name);
  return ask_text(machine->e, machine->target, "assembly_register", &argument, 1);
}

const char *describe_binding(const Machine *machine, const Binding *binding, const char *modifier) {
  const Value arguments[] = {text_value(binding->letter), text_value(modifier),
                             number_value(size_of(machine, binding->type))};
  return ask_text(machine->e, machine->target, "assembly_operand", arguments, 3);
}

static LLVMValueRef recast(const Machine *machine, LLVMValueRef value, LLVMTypeRef type) {
  LLVMBuilderRef builder = machine->e->builder;
  LLVMTypeRef given = LLVMTypeOf(value);
  if (given == type)
    return value;
  LLVMTypeRef from = LLVMIntTypeInContext(machine->e->context, size_of(machine, given));
  LLVMTypeRef to = LLVMIntTypeInContext(machine->e->context, size_of(machine, type));
  value = LLVMBuildCast(builder, type_class(given) == CLASS_POINTER ? LLVMPtrToInt : LLVMBitCast,
                        value, from, "");
  return LLVMBuildCast(builder, type_class(type) == CLASS_POINTER ? LLVMIntToPtr : LLVMBitCast,
                       LLVMBuildIntCast2(builder, value, to, false, ""), type, "");
}

/* A register that was given nothing may hold anything. */
LLVMValueRef read_register(const Machine *machine, const Register *source, LLVMTypeRef type) {
  return source->value ? recast(machine, source->value, type) : LLVMConstNull(type);
}

/* A byte or a word leaves the rest of its register. Anything wider clears it. */
static void write_register(const Machine *machine, Register *place, LLVMValueRef value) {
  LLVMBuilderRef builder = machine->e->builder;
  LLVMTypeRef whole = LLVMInt64TypeInContext(machine->e->context);
  const unsigned size = size_of(machine, LLVMTypeOf(value));
  if (size < 32 && place->value) {
    LLVMValueRef rest = LLVMBuildAnd(builder, read_register(machine, place, whole),
                                     LLVMConstInt(whole, UINT64_MAX << size, false), "");
    value = LLVMBuildOr(builder, rest, recast(machine, value, whole), "");
  }
  place->value = value;
}

static Operand named_register(Machine *machine, const char *name) {
  const char *description = describe_register(machine, name);
  const int length = (int)strcspn(description, " ");
  Operand operand = {.place = length ? register_named(machine, description + length + 1) : NULL};
  (void)snprintf(operand.shape, sizeof operand.shape, "%.*s", length, description);
  return operand;
}

/* $0 or ${0:w}, and then perhaps an arrangement of lanes, as in $0.4s. */
static Operand bound_operand(Machine *machine, const char *text) {
  const bool has_braces = text[1] == '{';
  char *rest;
  const unsigned long index = strtoul(text + 1 + has_braces, &rest, 10);
  if (rest == text + 1 + has_braces || index >= machine->binding_count)
    return (Operand){0};
  char modifier[2] = "";
  if (has_braces && rest[0] == ':' && rest[1]) {
    modifier[0] = rest[1];
    rest += 2;
  }
  if (has_braces && *rest != '}')
    return (Operand){0};
  rest += has_braces;
  if (*rest && *rest != '.')
    return (Operand){0};
  const Binding *binding = &machine->bindings[index];
  if (binding->address)
    return *modifier || *rest ? (Operand){0} : (Operand){"m", NULL, binding->address};
  const char *description = describe_binding(machine, binding, modifier);
  Operand operand = {.place = binding->place, .value = binding->place->value};
  (void)snprintf(operand.shape, sizeof operand.shape, "%.*s%s", (int)strcspn(description, " "),
                 description, rest);
  return operand;
}

static Operand read_operand(Machine *machine, const char *text);

/* (base), 8(base) or [base]. Intel's may have a size before it. */
static Operand memory_operand(Machine *machine, const char *text, size_t opening) {
  char part[MAX_WORD];
  (void)snprintf(part, sizeof part, "%.*s", (int)opening, text);
  int64_t offset = 0;
  const bool is_size = machine->is_intel && opening > 3 && strcmp(part + opening - 3, "ptr") == 0;
  const size_t length = strcspn(text + opening, ")]");
  if ((opening && !is_size && !read_number(part, &offset)) || strlen(text + opening + length) != 1)
    return (Operand){0};
  (void)snprintf(part, sizeof part, "%.*s", (int)length - 1, text + opening + 1);
  const Operand base = read_operand(machine, part);
  if (*base.shape != 'r' || !base.place || !base.place->value)
    return (Operand){0};
  LLVMContextRef context = machine->e->context;
  LLVMValueRef address = read_register(machine, base.place, LLVMPointerTypeInContext(context, 0));
  LLVMValueRef step = LLVMConstInt(LLVMInt64TypeInContext(context), (uint64_t)offset, true);
  return (Operand){
      "m", base.place,
      LLVMBuildGEP2(machine->e->builder, LLVMInt8TypeInContext(context), address, &step, 1, "")};
}

static Operand read_operand(Machine *machine, const char *text) {
  const size_t opening = strcspn(text, "([");
  int64_t number;
  if (text[opening])
    return memory_operand(machine, text, opening);
  if (*text == '$')
    return bound_operand(machine, text);
  /* Without its sign, a number is an address to AT&T. */
  if (read_number(text, &number) && (*text == '#' || machine->is_intel))
    return (Operand){
        "imm", NULL,
        LLVMConstInt(LLVMInt64TypeInContext(machine->e->context), (uint64_t)number, true)};
  if (*text == '%' || machine->is_intel)
    return named_register(machine, text + (*text == '%'));
  return (Operand){0};
}

typedef struct {
  const Written *written;
  Operand operands[2 * MAX_WRITTEN_OPERANDS];
} Instruction;

/* A form may also spell an operand out, as a word or a number. */
static bool is_spelt_out(const Role *role, const char *text) {
  return (*role->shape == '0' && is_same_number(role->shape, text)) ||
         (word_position(role->shape, "m v imm") < 0 && !strpbrk(role->shape, ".") &&
          !(strchr("rv", *role->shape) && strspn(role->shape + 1, "0123456789")) &&
          strcmp(role->shape, text) == 0);
}

static bool fits(const Form *form, const void *context) {
  const Instruction *instruction = context;
  for (unsigned i = 0; i < form->written_count; i++) {
    const Role *role = &form->roles[i];
    const Operand *operand = &instruction->operands[i];
    if (!is_spelt_out(role, instruction->written->operands[i]) &&
        (strcmp(role->shape, operand->shape) != 0 || (role->is_written && !operand->place)))
      return false;
  }
  return true;
}

static LLVMValueRef argument_for(const Machine *machine, const Parameter *parameter,
                                 const Operand *operand) {
  if (parameter->kind != PARAMETER_VALUE)
    return operand->value;
  LLVMTypeRef type = expect_type(machine->e, evaluate(machine->e, parameter->type, NULL)).llvm;
  return operand->place ? read_register(machine, operand->place, type)
                        : recast(machine, operand->value, type);
}

/* The definition takes the operands that are read, and gives those that are written, in order. */
static void emit_form(Machine *machine, const Form *form, const Instruction *instruction) {
  Evaluator *e = machine->e;
  billow_operand arguments[MAX_OPERANDS] = {
      {.value = LLVMConstStringInContext2(e->context, form->text, strlen(form->text), false)}};
  unsigned count = 1;
  for (unsigned i = 0; i < form->count; i++)
    if (form->roles[i].is_read && *instruction->operands[i].shape) {
      arguments[count].value =
          argument_for(machine, &parameters_of(form->entry)[count], &instruction->operands[i]);
      count++;
    }
  LLVMValueRef result = emit_entry(e, form->entry, form->entry->native, e->builder, arguments);
  const bool has_several = result && LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMStructTypeKind;
  for (unsigned i = 0, next = 0; i < form->count; i++)
    if (form->roles[i].is_written)
      write_register(machine, instruction->operands[i].place,
                     has_several ? LLVMBuildExtractValue(e->builder, result, next++, "") : result);
}

void execute(Machine *machine, const Written *written) {
  Instruction instruction = {.written = written};
  for (unsigned i = 0; i < written->count; i++)
    instruction.operands[i] = read_operand(machine, written->operands[i]);
  Form form;
  if (!find_form(machine->target, written, fits, &instruction, &form))
    evaluator_fail(machine->e, BILLOW_NOT_PORTABLE,
                   "the guest's instruction '%s' has no portable meaning%s", written->mnemonic,
                   has_mnemonic(machine->target, written) ? " for these operands" : "");
  for (unsigned i = 0; i < form.count; i++)
    if (i >= form.written_count)
      instruction.operands[i] = named_register(machine, form.roles[i].shape);
    else if (is_spelt_out(&form.roles[i], written->operands[i]))
      instruction.operands[i] = (Operand){0};
  emit_form(machine, &form, &instruction);
}
