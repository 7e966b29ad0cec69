/* One lane of a value as an expression of C. Each has exactly the lane's value, whatever C promotes
 * it to, and is in parentheses if it needs them. Arithmetic is unsigned, and so cannot overflow. */
#include "tool/export/c_writer.h"

#include <math.h>

static bool is_wide(LLVMTypeRef type) {
  return element_bits(type) > 64;
}

static bool is_whole_word(unsigned bits) {
  return bits >= 8 && !(bits & (bits - 1));
}

static LLVMTypeRef lane_type(LLVMValueRef value) {
  return element_type(LLVMTypeOf(value));
}

static const char *c_number(uint64_t number, unsigned bits) {
  return text_of(bits > 32      ? number < 256 ? "UINT64_C(%" G_GUINT64_FORMAT ")"
                                               : "UINT64_C(0x%" G_GINT64_MODIFIER "x)"
                 : number < 256 ? "%" G_GUINT64_FORMAT "u"
                                : "0x%" G_GINT64_MODIFIER "xu",
                 number);
}

static const char *c_constant(CBody *body, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  LLVMContextRef context = LLVMGetTypeContext(type);
  if (LLVMIsAGlobalVariable(constant))
    return text_of("(billow_pointer)%s", write_c_table(body->writer, constant));
  if (has_pointer_lanes(type) || LLVMIsAConstantExpr(constant) ||
      (is_wide(type) && has_float_lanes(type))) {
    body->writer->has_failed |= !LLVMIsNull(constant);
    return "0";
  }
  const unsigned bits = element_bits(type);
  LLVMValueRef integer = LLVMConstBitCast(constant, LLVMIntTypeInContext(context, bits));
  if (is_wide(type)) {
    LLVMBuilderRef folder = LLVMCreateBuilderInContext(context);
    LLVMValueRef high = LLVMBuildLShr(folder, integer, LLVMConstInt(type, 64, false), "");
    LLVMDisposeBuilder(folder);
    (void)c_type(body->writer, type);
    return text_of("billow_join(%s, %s)",
                   c_constant(body, LLVMConstTrunc(high, LLVMInt64TypeInContext(context))),
                   c_constant(body, LLVMConstTrunc(integer, LLVMInt64TypeInContext(context))));
  }
  const char *number = c_number(LLVMConstIntGetZExtValue(integer), bits);
  if (!has_float_lanes(type) || bits == 16)
    return number;
  (void)c_type(body->writer, type);
  LLVMBool is_inexact;
  const double real = LLVMConstRealGetDouble(constant, &is_inexact);
  /* TCC reads only short numbers exactly. */
  return real * 8 == trunc(real * 8) && !signbit(real) && real < 1e6
             ? text_of("%.3f%s", real, bits == 32 ? "f" : "")
             : text_of("billow_f%u(%s)", bits, number);
}

static bool is_uniform(LLVMValueRef vector) {
  for (unsigned i = 0; i < lane_count(LLVMTypeOf(vector)); i++)
    if (!LLVMGetAggregateElement(vector, i) ||
        LLVMGetAggregateElement(vector, i) != LLVMGetAggregateElement(vector, 0))
      return false;
  return true;
}

static const char *c_initializer(CBody *body, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (!is_vector_type(type) && !is_aggregate_type(type))
    return c_constant(body, constant);
  const char *parts = "";
  for (unsigned i = 0; LLVMGetAggregateElement(constant, i); i++)
    parts = text_of("%s%s%s", parts, i ? ", " : "",
                    c_initializer(body, LLVMGetAggregateElement(constant, i)));
  body->writer->has_failed |= !*parts;
  return text_of(LLVMGetTypeKind(type) == LLVMStructTypeKind ? *c_member(&type, 0) ? "{%s}" : "%s"
                                                             : "{{%s}}",
                 parts);
}

/* A constant that has parts gets a variable where it is used. */
const char *c_value(CBody *body, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!is_vector_type(type) && !is_aggregate_type(type))
    return c_lane(body, value, NULL);
  if (!LLVMIsConstant(value))
    return g_hash_table_lookup(body->names, value);
  const char *name = text_of("k%u", ++body->name_count);
  if (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMBitCast) {
    LLVMValueRef source = LLVMGetOperand(value, 0);
    const char *bits = c_value(body, source);
    body->writer->has_failed |=
        !is_whole_word(element_bits(type)) || !is_whole_word(element_bits(LLVMTypeOf(source)));
    add_c_line(body->text,
               "%1$s %2$s; { const %3$s bits = %4$s; memcpy(&%2$s, &bits, sizeof bits); }",
               c_type(body->writer, type), name, c_type(body->writer, LLVMTypeOf(source)), bits);
  } else {
    add_c_line(body->text, "const %s %s = %s;", c_type(body->writer, type), name,
               c_initializer(body, value));
  }
  return name;
}

const char *c_lane(CBody *body, LLVMValueRef value, const char *lane) {
  const bool is_vector = is_vector_type(LLVMTypeOf(value));
  if (LLVMIsConstant(value) && (!is_vector || is_uniform(value)))
    return c_constant(body, is_vector ? LLVMGetAggregateElement(value, 0) : value);
  if (LLVMIsConstant(value) && lane && g_ascii_isdigit(*lane) &&
      !lane[strspn(lane, "0123456789")] && !LLVMIsAConstantExpr(value))
    return c_constant(body, LLVMGetAggregateElement(value, (unsigned)strtoul(lane, NULL, 10)));
  const char *name =
      LLVMIsConstant(value) ? c_value(body, value) : g_hash_table_lookup(body->names, value);
  if (!name)
    return c_operation(body, value, lane);
  return is_vector ? text_of("%s.lane[%s]", name, lane) : name;
}

static const char *wrapped(const char *expression, unsigned bits) {
  if (is_whole_word(bits))
    return text_of("(uint%u_t)%s", bits, expression);
  return text_of("(%s & %s)", expression, c_number(UINT64_MAX >> (64 - bits), bits));
}

static const char *as_signed(const char *expression, unsigned bits) {
  return is_whole_word(bits) ? text_of("(int%u_t)%s", bits, expression)
                             : text_of("billow_signed(%s, %u)", expression, bits);
}

static const struct {
  const char *symbol, *word;
  bool may_overflow, is_signed;
} operators[] = {[LLVMAdd] = {"+", "add", true},
                 [LLVMSub] = {"-", "sub", true},
                 [LLVMMul] = {"*", "mul", true},
                 [LLVMShl] = {"<<", "shl", true},
                 [LLVMAnd] = {"&", "and"},
                 [LLVMOr] = {"|", "or"},
                 [LLVMXor] = {"^", "xor"},
                 [LLVMLShr] = {">>", "shr"},
                 [LLVMUDiv] = {"/"},
                 [LLVMURem] = {"%"},
                 [LLVMAShr] = {">>", "sar", true, true},
                 [LLVMSDiv] = {"/", NULL, true, true},
                 [LLVMSRem] = {"%", NULL, true, true},
                 [LLVMFAdd] = {"+"},
                 [LLVMFSub] = {"-"},
                 [LLVMFDiv] = {"/"},
                 [LLVMFMul] = {"*"},
                 [LLVMFRem] = {0}};

static const char *c_binary(CBody *body, LLVMValueRef instruction, const char *a, const char *b) {
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  LLVMTypeRef type = lane_type(instruction);
  const unsigned bits = element_bits(type);
  const char *symbol = operators[opcode].symbol;
  body->writer->has_failed |= !symbol || (is_wide(type) && !operators[opcode].word) ||
                              (has_float_lanes(type) && bits == 16);
  if (is_wide(type))
    return text_of("billow_wide_%s(%s, %s)", operators[opcode].word, a, b);
  if (has_float_lanes(type))
    return opcode == LLVMFMul ? text_of("billow_product_f%u(%s, %s)", bits, a, b)
                              : text_of("(%s %s %s)", a, symbol, b);
  if (bits == 1 && (opcode == LLVMAnd || opcode == LLVMOr))
    return text_of("(%1$s %2$s%2$s %3$s)", a, symbol, b);
  if (operators[opcode].is_signed)
    return wrapped(text_of("(%s %s %s)", as_signed(a, bits), symbol,
                           opcode == LLVMAShr ? b : as_signed(b, bits)),
                   bits);
  /* A narrow operand would be promoted to an int, and one from a comparison is an int already. */
  const bool needs_word = operators[opcode].may_overflow &&
                          (opcode == LLVMMul || opcode == LLVMShl || !is_whole_word(bits)) &&
                          (bits < 32 || !is_whole_word(bits));
  const char *result = text_of("(%s%s %s %s)",
                               !needs_word ? ""
                               : bits > 32 ? "(uint64_t)"
                                           : "(uint32_t)",
                               a, symbol, b);
  return operators[opcode].may_overflow && bits != 32 && bits != 64 ? wrapped(result, bits)
                                                                    : result;
}

static const char *compare_integers(LLVMValueRef instruction, const char *a, const char *b) {
  /* In the order of LLVMIntPredicate. */
  static const char *const symbols[] = {"==", "!=", ">", ">=", "<", "<=", ">", ">=", "<", "<="};
  const LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
  const char *symbol = symbols[predicate - LLVMIntEQ];
  const unsigned bits = element_bits(lane_type(LLVMGetOperand(instruction, 0)));
  const bool is_signed = predicate >= LLVMIntSGT;
  if (bits > 64)
    return text_of("(billow_wide_order(%s, %s, %d) %s 0)", a, b, is_signed, symbol);
  return text_of("(%s %s %s)", is_signed ? as_signed(a, bits) : a, symbol,
                 is_signed ? as_signed(b, bits) : b);
}

/* The bits of a predicate say whether it holds for equal, greater, less and unordered operands. */
static const char *compare_floats(CBody *body, LLVMValueRef instruction, const char *a,
                                  const char *b) {
  static const char *const symbols[16] = {[LLVMRealOEQ] = "==",
                                          [LLVMRealOGT] = ">",
                                          [LLVMRealOGE] = ">=",
                                          [LLVMRealOLT] = "<",
                                          [LLVMRealOLE] = "<="};
  const LLVMRealPredicate predicate = LLVMGetFCmpPredicate(instruction);
  body->writer->has_failed |= element_bits(lane_type(LLVMGetOperand(instruction, 0))) == 16;
  return symbols[predicate] ? text_of("(%s %s %s)", a, symbols[predicate], b)
                            : text_of("billow_holds(%u, %s, %s)", predicate, a, b);
}

static const char *resize(CBody *body, const char *a, LLVMTypeRef from, LLVMTypeRef to,
                          bool is_signed) {
  if (is_wide(from))
    return wrapped(text_of("%s.low", a), element_bits(to));
  const char *number = is_signed ? as_signed(a, element_bits(from)) : a;
  if (is_wide(to))
    return text_of(is_signed ? "billow_widen(%s)" : "billow_join(0, %s)", number);
  return is_signed || element_bits(to) < element_bits(from)
             ? wrapped(number, element_bits(to))
             : text_of("(%s)%s", c_type(body->writer, to), a);
}

static const char *c_cast(CBody *body, LLVMValueRef cast, const char *a) {
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(cast);
  LLVMTypeRef from = lane_type(LLVMGetOperand(cast, 0));
  LLVMTypeRef to = lane_type(cast);
  const char *name = c_type(body->writer, to);
  const unsigned bits = element_bits(to);
  if (opcode == LLVMTrunc || opcode == LLVMZExt || opcode == LLVMSExt)
    return resize(body, a, from, to, opcode == LLVMSExt);
  if (opcode == LLVMBitCast)
    return bits == 16
               ? a
               : text_of(has_float_lanes(to) ? "billow_f%u(%s)" : "billow_bits_f%u(%s)", bits, a);
  body->writer->has_failed |= is_wide(from) || is_wide(to) || (has_float_lanes(to) && bits == 16) ||
                              (has_float_lanes(from) && element_bits(from) == 16);
  if (opcode == LLVMFPToSI)
    return wrapped(text_of("(int%d_t)%s", bits > 32 ? 64 : 32, a), bits);
  if (opcode == LLVMFPTrunc)
    return text_of("billow_narrow(%s)", a);
  if (opcode == LLVMPtrToInt || opcode == LLVMIntToPtr)
    return text_of("(%s)(uintptr_t)%s", name, a);
  return text_of("(%s)%s", name, opcode == LLVMSIToFP ? as_signed(a, element_bits(from)) : a);
}

static const char *c_address(CBody *body, LLVMValueRef address) {
  LLVMValueRef index = LLVMGetOperand(address, 1);
  body->writer->has_failed |= LLVMGetNumOperands(address) != 2;
  return text_of("billow_offset(%s, %s, %" G_GUINT64_FORMAT ")",
                 c_lane(body, LLVMGetOperand(address, 0), NULL),
                 as_signed(c_lane(body, index, NULL), element_bits(LLVMTypeOf(index))),
                 size_in_memory(body->writer, LLVMGetGEPSourceElementType(address)));
}

/* With a lane, it is a call of an intrinsic. */
const char *c_call(CBody *body, LLVMValueRef call, const char *lane) {
  LLVMValueRef callee = LLVMIsAIntrinsicInst(call) ? lane_function(body->writer->export, call)
                                                   : LLVMGetCalledValue(call);
  const char *name = write_c_function(body->writer, callee);
  body->writer->has_failed |= !name;
  const char *arguments = "";
  for (unsigned i = 0; i < LLVMCountParams(callee); i++)
    arguments = text_of("%s%s%s", arguments, i ? ", " : "",
                        lane ? c_lane(body, LLVMGetOperand(call, i), lane)
                             : c_value(body, LLVMGetOperand(call, i)));
  return text_of("%s(%s)", name, arguments);
}

bool works_by_lane(LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  if (LLVMIsABitCastInst(instruction))
    return element_bits(type) == element_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0))) &&
           is_vector_type(type) == is_vector_type(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
         LLVMIsACmpInst(instruction) ||
         (LLVMIsASelectInst(instruction) && !is_aggregate_type(type)) ||
         LLVMGetInstructionOpcode(instruction) == LLVMFNeg || LLVMIsAIntrinsicInst(instruction) ||
         LLVMIsAGetElementPtrInst(instruction) || LLVMIsAExtractElementInst(instruction);
}

const char *c_operation(CBody *body, LLVMValueRef instruction, const char *lane) {
  (void)c_type(body->writer, lane_type(instruction));
  if (LLVMIsAGetElementPtrInst(instruction))
    return c_address(body, instruction);
  if (LLVMIsACallInst(instruction))
    return c_call(body, instruction, lane ? lane : "0");
  LLVMValueRef last = LLVMGetOperand(instruction, (unsigned)LLVMGetNumOperands(instruction) - 1);
  if (LLVMIsAExtractElementInst(instruction))
    return c_lane(body, LLVMGetOperand(instruction, 0),
                  LLVMIsAConstantInt(last) ? text_of("%llu", LLVMConstIntGetZExtValue(last))
                                           : c_lane(body, last, NULL));
  const char *a = c_lane(body, LLVMGetOperand(instruction, 0), lane);
  if (LLVMIsACastInst(instruction))
    return c_cast(body, instruction, a);
  if (LLVMGetInstructionOpcode(instruction) == LLVMFNeg)
    return text_of("billow_negate_f%u(%s)", element_bits(LLVMTypeOf(instruction)), a);
  const char *b = c_lane(body, LLVMGetOperand(instruction, 1), lane);
  if (LLVMIsASelectInst(instruction))
    return text_of("(%s ? %s : %s)", a, b, c_lane(body, last, lane));
  if (LLVMIsACmpInst(instruction))
    return LLVMIsAICmpInst(instruction) ? compare_integers(instruction, a, b)
                                        : compare_floats(body, instruction, a, b);
  return c_binary(body, instruction, a, b);
}
