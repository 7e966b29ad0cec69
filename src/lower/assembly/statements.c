/* Replaces a whole call of inline assembly: binds its operands to registers, runs its instructions
 * and collects its outputs. */
#include "lower/assembly/parts.h"
#include "lower/exact/exact.h"
#include "lower/passes/named_calls.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const billow_target *target;
  LLVMValueRef call, assembly;
  const char *letters; /* the guest's constraints, from its mark; or NULL */
  const char *text;
  LLVMValueRef *result;
} Statement;

/* Both texts end in a NUL. */
static const char *text_of(LLVMValueRef assembly) {
  size_t length;
  const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
  return length ? text : "";
}

static const char *constraints_of(LLVMValueRef assembly) {
  size_t length;
  const char *text = LLVMGetInlineAsmConstraintString(assembly, &length);
  return length ? text : "";
}

static LLVMValueRef assembly_of(LLVMValueRef instruction) {
  const bool is_call = LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction) ||
                       LLVMIsACallBrInst(instruction);
  return is_call ? LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) : NULL;
}

bool is_guest_assembly(LLVMValueRef instruction) {
  LLVMValueRef assembly = assembly_of(instruction);
  return assembly && strncmp(text_of(assembly), GUEST_MARK, strlen(GUEST_MARK)) == 0;
}

/* Every target has these constraints, and passes over a clobber that it does not know. */
static bool are_shared_constraints(const char *text) {
  for (bool is_clobber = false; *text; text++) {
    is_clobber = *text == '~' || (is_clobber && *text != ',');
    if (!is_clobber && !strchr("=*&%!,|0123456789imnrX", *text))
      return false;
  }
  return true;
}

bool is_tied_assembly(LLVMValueRef instruction) {
  LLVMValueRef assembly = assembly_of(instruction);
  const char *text = assembly ? text_of(assembly) : "";
  return assembly &&
         (text[strspn(text, " \t\n")] || !are_shared_constraints(constraints_of(assembly)));
}

bool is_bare_assembly(LLVMValueRef instruction) {
  LLVMValueRef assembly = assembly_of(instruction);
  return assembly && strchr("~", *constraints_of(assembly));
}

static LLVMTypeRef output_type(const Statement *statement, unsigned index) {
  LLVMTypeRef type = LLVMTypeOf(statement->call);
  return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index) : type;
}

/* Of alternatives such as "imr", a register will do for any value. There is no letter for a choice
 * between registers, nor for a longer name. */
static char best_letter(const char *code) {
  char best = '\0';
  for (const char *letter = code; !strchr(", \n", *letter); letter++) {
    if (strchr("imnoV<>|", *letter) || *letter == best)
      continue;
    if (best)
      return '?';
    best = *letter;
  }
  return best ? best : *code;
}

static void bind_register(Machine *machine, Binding *binding, const char *code) {
  if (*code >= '0' && *code <= '9') {
    const unsigned long index = strtoul(code, NULL, 10);
    if (index >= machine->binding_count || !machine->bindings[index].place)
      evaluator_fail(machine->e, BILLOW_NOT_PORTABLE, "an input is tied to an output in memory");
    binding->place = machine->bindings[index].place;
    binding->letter[0] = machine->bindings[index].letter[0];
    return;
  }
  char name[MAX_WORD];
  (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(code + 1, "},"), code + 1);
  binding->letter[0] = *code == '{' ? 'r' : best_letter(code);
  const char *description =
      *code == '{' ? describe_register(machine, name) : describe_binding(machine, binding, "");
  if (!*description)
    evaluator_fail(machine->e, BILLOW_NOT_PORTABLE, "the constraint '%.*s' has no portable meaning",
                   (int)strcspn(code, ", \n"), code);
  const char *fixed = strchr(description, ' ');
  binding->place = register_named(machine, fixed ? fixed + 1 : NULL);
}

/* Returns how many of the outputs are in registers, and puts those in `outputs`. */
static unsigned bind_operands(Machine *machine, const Statement *statement,
                              const billow_operand *arguments, Binding **outputs) {
  unsigned output_count = 0;
  const char *letters = statement->letters ? statement->letters : "";
  for (const char *code = constraints_of(statement->assembly); *code && *code != '~';) {
    if (machine->binding_count == MAX_OPERANDS)
      evaluator_fail(machine->e, BILLOW_NOT_PORTABLE, "it has too many operands");
    const size_t marks = strspn(code, "=&*%");
    const bool is_in_memory = memchr(code, '*', marks);
    const bool is_output = *code == '=' && !is_in_memory;
    Binding *binding = &machine->bindings[machine->binding_count];
    LLVMValueRef argument = is_output ? NULL : arguments++->value;
    *binding =
        (Binding){.type = argument ? LLVMTypeOf(argument) : output_type(statement, output_count),
                  .address = is_in_memory ? argument : NULL};
    letters += strspn(letters, " ");
    const bool has_own_letter = *letters && *letters != '\n' && !strspn(code + marks, "0123456789");
    if (!is_in_memory)
      bind_register(machine, binding, has_own_letter ? letters : code + marks);
    if (is_output)
      outputs[output_count++] = binding;
    else if (!is_in_memory)
      binding->place->value = argument;
    machine->binding_count++;
    letters += strcspn(letters, " \n");
    code += strcspn(code, ",");
    code += *code == ',';
  }
  return output_count;
}

/* With no instructions, a statement is there to hold the optimiser back. */
static void hide_values(Machine *machine, bool is_volatile) {
  LLVMBuilderRef builder = machine->e->builder;
  for (Register *each = machine->registers; each < machine->registers + machine->register_count;
       each++) {
    LLVMTypeRef type = each->value ? LLVMTypeOf(each->value) : NULL;
    if (type && is_volatile) {
      LLVMValueRef slot = new_stack_slot(expect_function(machine->e), type);
      LLVMSetVolatile(LLVMBuildStore(builder, each->value, slot), true);
      each->value = LLVMBuildLoad2(builder, type, slot, "");
      LLVMSetVolatile(each->value, true);
    } else if (type && has_float_lanes(type)) {
      each->value = build_fence(builder, each->value);
    }
  }
}

static void keep_order(const Evaluator *e, const Statement *statement) {
  if (strstr(constraints_of(statement->assembly), "~{memory}"))
    (void)LLVMBuildFence(e->builder, LLVMAtomicOrderingSequentiallyConsistent, true, "");
}

static void perform_statement(Evaluator *e, const billow_operand *arguments, const void *data) {
  const Statement *statement = data;
  Machine machine = {.e = e,
                     .target = statement->target,
                     .is_intel =
                         LLVMGetInlineAsmDialect(statement->assembly) == LLVMInlineAsmDialectIntel};
  Binding *outputs[MAX_OPERANDS];
  const unsigned output_count = bind_operands(&machine, statement, arguments, outputs);
  Reader reader = {.next = statement->text,
                   .comment = ask_text(e, statement->target, "assembly_comment", NULL, 0),
                   .is_intel = machine.is_intel};
  keep_order(e, statement);
  bool is_empty = true;
  for (Written written; read_instruction(&reader, &written); is_empty = false)
    execute(&machine, &written);
  if (is_empty)
    hide_values(&machine, LLVMGetInlineAsmHasSideEffects(statement->assembly));
  else
    keep_order(e, statement);
  if (e->has_asked_for_feature && !statement->letters)
    evaluator_fail(e, BILLOW_NOT_PORTABLE, "it asks about the processor");

  LLVMValueRef result = output_count > 1 ? LLVMGetPoison(LLVMTypeOf(statement->call)) : NULL;
  for (unsigned i = 0; i < output_count; i++) {
    LLVMValueRef value = read_register(&machine, outputs[i]->place, outputs[i]->type);
    result = output_count > 1 ? LLVMBuildInsertValue(e->builder, result, value, i, "") : value;
  }
  *statement->result = result;
}

static bool replace_statement(const Statement *statement, billow_error *error) {
  LLVMValueRef call = statement->call;
  const unsigned count = LLVMGetNumArgOperands(call);
  if (!LLVMIsACallInst(call) || count > MAX_OPERANDS) {
    refuse(error, BILLOW_NOT_PORTABLE, -1, "it jumps, or has too many operands");
    return false;
  }
  billow_operand arguments[MAX_OPERANDS];
  for (unsigned i = 0; i < count; i++)
    arguments[i] = (billow_operand){.value = LLVMGetOperand(call, i)};
  Evaluator evaluator;
  start_evaluator(&evaluator, statement->target, NULL, LLVMGetValueContext(call), BILLOW_PORTABLE);
  evaluator.features = statement->target->features;
  if (!rehearse(&evaluator, function_of(call), arguments, count, perform_statement, statement)) {
    refuse(error, BILLOW_NOT_PORTABLE, -1, "%s", evaluator.error.message);
    return false;
  }
  evaluator.builder = LLVMCreateBuilderInContext(evaluator.context);
  LLVMPositionBuilderBefore(evaluator.builder, call);
  LLVMSetCurrentDebugLocation2(evaluator.builder, LLVMInstructionGetDebugLoc(call));
  LLVMValueRef start = begin_exact(evaluator.builder);
  const bool is_emitted = try_perform(&evaluator, perform_statement, arguments, statement);
  *statement->result =
      end_exact(NULL, evaluator.builder, start, is_emitted ? *statement->result : NULL);
  LLVMDisposeBuilder(evaluator.builder);
  if (!is_emitted) {
    refuse(error, BILLOW_NOT_PORTABLE, -1, "%s", evaluator.error.message);
    return false;
  }
  if (*statement->result)
    LLVMReplaceAllUsesWith(call, *statement->result);
  LLVMInstructionEraseFromParent(call);
  return true;
}

static bool replace_guests(Statement statement, billow_error *error) {
  statement.letters = statement.text + strlen(GUEST_MARK);
  billow_target *processor = open_marked_processor(&statement.letters, error);
  statement.target = processor;
  statement.text += strcspn(statement.text, "\n");
  const bool is_replaced = processor && replace_statement(&statement, error);
  billow_target_close(processor);
  return is_replaced;
}

/* IR may have been given another triple already, so that does not say whose its assembly is. */
static bool replace_anyones(Statement statement, billow_error *error) {
  bool is_replaced = false;
  for (size_t i = 0; !is_replaced && billow_architecture(i); i++) {
    billow_target *target = billow_target_open_exact(billow_architecture(i), "", NULL);
    statement.target = target;
    is_replaced = target && next_service(target, "assembly_operand", NULL) &&
                  replace_statement(&statement, error);
    billow_target_close(target);
  }
  return is_replaced;
}

bool lower_assembly(const billow_target *guest, LLVMValueRef call, LLVMValueRef *result,
                    billow_error *error) {
  LLVMValueRef assembly = LLVMGetCalledValue(call);
  const Statement statement = {guest, call, assembly, NULL, text_of(assembly), result};
  if (is_guest_assembly(call))
    return replace_guests(statement, error);
  return guest ? replace_statement(&statement, error) : replace_anyones(statement, error);
}
