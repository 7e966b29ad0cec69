/* Parses worked examples and checks their shapes. testsuite/portable/run runs them. */
#include "gen/gen.h"

#include <math.h>
#include <string.h>

typedef struct {
  NodeId value;
  bool is_hexadecimal;
} Lane;

/* An operand or the result, as it is written. */
typedef struct {
  Location location;
  unsigned count;
  Lane *lanes;
} List;

/* ["-"] ("inf" | "nan") | expression */
static Lane lane(Parser *parser) {
  const Token *first = parser->next;
  const Token *word = first + token_is(first, "-");
  if (!token_is(word, "inf") && !token_is(word, "nan"))
    return (Lane){parse_expression(parser), g_str_has_prefix(first->text, "0x")};
  parser->next = word + 1;
  const double real = copysign(token_is(word, "inf") ? INFINITY : NAN, word == first ? 1 : -1);
  int64_t bits;
  memcpy(&bits, &real, sizeof bits);
  return (Lane){add_literal(parser->draft, first->location, NODE_REAL, bits), false};
}

/* lane | "[" lane {"," lane} "]" */
static List list(Parser *parser) {
  const Location location = parser->next->location;
  GArray *lanes = g_array_new(false, false, sizeof(Lane));
  const bool has_brackets = consume(parser, "[");
  do {
    const Lane next = lane(parser);
    g_array_append_val(lanes, next);
  } while (has_brackets && consume(parser, ","));
  if (has_brackets)
    expect(parser, "]");
  const unsigned count = lanes->len;
  return (List){location, count, (Lane *)g_array_free(lanes, false)};
}

static LLVMValueRef lane_constant(Evaluator *e, Lane written, LLVMTypeRef type) {
  Value variables[MAX_VARIABLES];
  LLVMTypeRef integer = LLVMIntTypeInContext(e->context, element_bits(type));
  return LLVMConstBitCast(expect_ir_of_type(e, evaluate(e, written.value, variables),
                                            written.is_hexadecimal ? integer : type),
                          type);
}

static void expect_plain_type(Evaluator *e, Value type) {
  const unsigned bits = expect_type(e, type).bits;
  if (!class_of(type.type) || bits < 8 || bits > 64)
    ILL_FORMED(e, "an example cannot give a value of type %s", describe_type(type.type).text);
}

static LLVMValueRef repeated(Evaluator *e, List written, Value type) {
  expect_plain_type(e, type);
  const unsigned count = lanes_of(type.type);
  if (count % written.count)
    ILL_FORMED(e, "%u lanes do not repeat to fill %s", written.count,
               describe_type(type.type).text);
  LLVMValueRef *lanes = g_new(LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    lanes[i] = lane_constant(e, written.lanes[i % written.count], element_of(type.type).llvm);
  LLVMValueRef constant = is_vector(type.type) ? LLVMConstVector(lanes, count) : lanes[0];
  g_free((void *)lanes);
  return constant;
}

/* `blamed` follows the work, for the message if the evaluator fails. */
static void fill_example(Evaluator *e, Example *example, const List *operands, List result,
                         Location *blamed) {
  const Entry *entry = &example->entry;
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    const Parameter *parameter = &entry_parameters(e->tables, entry)[i];
    const List written = parameter->kind == PARAMETER_FLAG
                             ? (List){example->location, 1, &(Lane){parameter->values, false}}
                             : *operands++;
    *blamed = written.location;
    if (!parameter->type || parameter->kind == PARAMETER_POINTER)
      ILL_FORMED(e, "an example cannot give a pointer, a text or a value of any type");
    const Value type = evaluate(e, parameter->type, example->bound);
    example->operands[i] = (billow_operand){.value = repeated(e, written, type),
                                            .flags = type.type.is_unsigned ? BILLOW_UNSIGNED : 0};
    example->bound[i] = bind_operand(e, entry, i, &example->operands[i], example->bound);
  }
  *blamed = example->location;
  if (entry->requirement && !expect_number(e, evaluate(e, entry->requirement, example->bound)))
    ILL_FORMED(e, "this entry requires %s", e->tables->text + entry->requirement_text);
  *blamed = result.location;
  example->result = repeated(e, result, evaluate(e, entry->result, example->bound));
}

static void add_example(Draft *draft, Example *example, const GArray *operands, List result) {
  const Tables tables = view_draft(draft);
  const Entry *entry = &example->entry;
  unsigned wanted = 0;
  for (unsigned i = 0; i < entry->parameter_count; i++)
    wanted += entry_parameters(&tables, entry)[i].kind != PARAMETER_FLAG;
  if (operands->len != wanted)
    fail_at(example->location, "this example needs %u operands, not %u", wanted, operands->len);

  g_autofree Location *blamed = g_new0(Location, 1);
  Evaluator evaluator = {.tables = &tables,
                         .architecture = first_architecture(&tables, entry),
                         .context = draft->context};
  if (setjmp(evaluator.on_error))
    fail_at(*blamed, "%s", evaluator.error.message);
  fill_example(&evaluator, example, (const List *)operands->data, result, blamed);
  g_queue_push_tail(&draft->examples, example);
}

/* {"example" "(" [list {"," list}] ")" "->" list guard} */
void parse_examples(Parser *parser, const GArray *entries, unsigned first_row) {
  /* Its numbers cannot come from the parameters. */
  parser->variable_count = 0;
  for (const Token *keyword = parser->next; consume(parser, "example"); keyword = parser->next) {
    refuse_outside_format(parser, keyword);
    parser->slot_count = 0;
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(List));
    expect(parser, "(");
    while (!consume(parser, ")")) {
      if (operands->len)
        expect(parser, ",");
      const List operand = list(parser);
      g_array_append_val(operands, operand);
    }
    expect(parser, "->");
    const List result = list(parser);
    if (!parse_guard(parser))
      continue;
    for (unsigned row = first_row; row < entries->len; row++) {
      Example *example = g_new0(Example, 1);
      example->entry = g_array_index(entries, Entry, row);
      example->is_meaning = entries == parser->draft->meanings;
      example->location = keyword->location;
      add_example(parser->draft, example, operands, result);
    }
  }
}
