/* The primitive operations of the definition language; doc/definitions.md describes them.
 * What can be written with these belongs in builtins/prelude.def instead. */
#ifndef BILLOW_LOWER_OPERATIONS_H
#define BILLOW_LOWER_OPERATIONS_H

#include "lower/evaluator/evaluator.h"

/* X(identifier, spelling, fewest operands, most operands, function) */
#define OPERATIONS(X)                                                                              \
  /* types.c */                                                                                    \
  X(TYPE, "type", 1, 1, op_type)                                                                   \
  X(ELEMENT, "element", 1, 1, op_element)                                                          \
  X(LANES, "lanes", 1, 1, op_lanes)                                                                \
  X(BITS, "bits", 1, 1, op_bits)                                                                   \
  X(VECTOR, "vector", 2, 2, op_vector)                                                             \
  X(SCALABLE, "scalable", 2, 2, op_vector)                                                         \
  X(WITH_ELEMENT, "with_element", 2, 2, op_with_element)                                           \
  X(TUPLE, "tuple", 2, 2, op_tuple)                                                                \
  X(TUPLE_COUNT, "tuple_count", 1, 1, op_tuple_count)                                              \
  X(TARGET_TYPE, "target_type", 1, 3, op_target_type)                                              \
  X(PARAMETER_OF, "parameter_of", 2, 2, op_parameter_of)                                           \
  X(C_TYPE, "c_type", 2, 2, op_c_type)                                                             \
  X(ARRAY, "array", 2, 2, op_array)                                                                \
  X(STRUCT, "struct", 1, MAX_OPERANDS, op_struct)                                                  \
  X(INT, "int", 1, 1, op_int)                                                                      \
  X(FLOAT, "float", 1, 1, op_float)                                                                \
  X(POINTER, "pointer", 1, 1, op_pointer)                                                          \
  X(SIGNED, "signed", 1, 1, op_with_kind)                                                          \
  X(UNSIGNED, "unsigned", 1, 1, op_with_kind)                                                      \
  X(POLYNOMIAL, "polynomial", 1, 1, op_with_kind)                                                  \
  X(POINTEE, "pointee", 1, 1, op_pointee)                                                          \
  X(IS_SIGNED, "is_signed", 1, 1, op_type_test)                                                    \
  X(IS_POLYNOMIAL, "is_polynomial", 1, 1, op_type_test)                                            \
  X(IS_SCALABLE, "is_scalable", 1, 1, op_type_test)                                                \
  X(IS_FLOAT, "is_float", 1, 1, op_type_test)                                                      \
  X(IS_POINTER, "is_pointer", 1, 1, op_type_test)                                                  \
  X(IS_VECTOR, "is_vector", 1, 1, op_type_test)                                                    \
  /* arithmetic.c */                                                                               \
  X(ADD, "+", 2, 2, op_arithmetic)                                                                 \
  X(SUBTRACT, "-", 2, 2, op_arithmetic)                                                            \
  X(MULTIPLY, "*", 2, 2, op_arithmetic)                                                            \
  X(DIVIDE, "/", 2, 2, op_arithmetic)                                                              \
  X(REMAINDER, "%", 2, 2, op_arithmetic)                                                           \
  X(AND, "&", 2, 2, op_arithmetic)                                                                 \
  X(OR, "|", 2, 2, op_arithmetic)                                                                  \
  X(XOR, "^", 2, 2, op_arithmetic)                                                                 \
  X(SHIFT_LEFT, "<<", 2, 2, op_arithmetic)                                                         \
  X(SHIFT_RIGHT, ">>", 2, 2, op_arithmetic)                                                        \
  X(EQUAL, "==", 2, 2, op_comparison)                                                              \
  X(NOT_EQUAL, "!=", 2, 2, op_comparison)                                                          \
  X(LESS, "<", 2, 2, op_comparison)                                                                \
  X(LESS_OR_EQUAL, "<=", 2, 2, op_comparison)                                                      \
  X(GREATER, ">", 2, 2, op_comparison)                                                             \
  X(GREATER_OR_EQUAL, ">=", 2, 2, op_comparison)                                                   \
  X(NEGATE, "negate", 1, 1, op_negate)                                                             \
  X(IS_STRICT, "is_strict", 0, 0, op_is_strict)                                                    \
  X(FCMP, "fcmp", 3, 4, op_fcmp)                                                                   \
  X(SELECT, "select", 3, 3, op_select)                                                             \
  X(NSW, "nsw", 1, 1, op_no_wrap)                                                                  \
  X(NUW, "nuw", 1, 1, op_no_wrap)                                                                  \
  X(IN_BOUNDS, "in_bounds", 1, 1, op_in_bounds)                                                    \
  X(FAST_MATH, "fast_math", 2, 8, op_fast_math)                                                    \
  X(IS_CONSTANT, "is_constant", 1, 1, op_is_constant)                                              \
  /* texts.c */                                                                                    \
  X(MATCHES, "matches", 2, 2, op_matches)                                                          \
  X(POSITION, "position", 2, 2, op_position)                                                       \
  X(HAS_FEATURE, "has_feature", 1, 1, op_has_feature)                                              \
  X(ON_HOST, "on_host", 1, 1, op_on_host)                                                          \
  X(HOST_SYSTEM, "host_system", 0, 0, op_host_system)                                              \
  X(NOT_PORTABLE, "not_portable", 1, 1, op_not_portable)                                           \
  X(FIELD, "field", 3, 3, op_field)                                                                \
  X(C_NUMBER, "c_number", 1, 1, op_c_number)                                                       \
  X(NUMBER, "number", 1, 1, op_number)                                                             \
  /* conversions.c */                                                                              \
  X(CONVERT, "convert", 2, 2, op_convert)                                                          \
  X(REINTERPRET, "reinterpret", 2, 2, op_reinterpret)                                              \
  X(POISON, "poison", 1, 1, op_unspecified)                                                        \
  X(UNDEF, "undef", 1, 1, op_unspecified)                                                          \
  X(FREEZE, "freeze", 1, 1, op_freeze)                                                             \
  /* vectors.c */                                                                                  \
  X(SHUFFLE, "shuffle", 2, 4, op_shuffle)                                                          \
  X(BUILD, "build", 2, 2, op_build)                                                                \
  X(VECTOR_OF, "vector_of", 2, MAX_OPERANDS + 1, op_vector_of)                                     \
  X(SHUFFLE_BY, "shuffle_by", 3, MAX_OPERANDS + 2, op_shuffle_by)                                  \
  X(EXTRACT, "extract", 2, 2, op_extract)                                                          \
  X(INSERT, "insert", 3, 3, op_insert)                                                             \
  X(HAS_ONE_LANE, "has_one_lane", 1, 1, op_has_one_lane)                                           \
  X(BROADCAST, "broadcast", 2, 2, op_broadcast)                                                    \
  X(FOLD, "fold", 3, 3, op_fold)                                                                   \
  /* branches.c */                                                                                 \
  X(SWITCH, "switch", 3, 4, op_switch)                                                             \
  X(RETRY, "retry", 2, 2, op_retry)                                                                \
  /* memory.c */                                                                                   \
  X(ALIGNMENT, "alignment", 1, 1, op_alignment)                                                    \
  X(LOAD, "load", 3, 3, op_load)                                                                   \
  X(STORE, "store", 3, 3, op_store)                                                                \
  X(IS_VOLATILE, "is_volatile", 1, 1, op_is_volatile)                                              \
  X(OFFSET, "offset", 2, 3, op_offset)                                                             \
  X(LOCAL, "local", 1, 2, op_local)                                                                \
  X(SIZE, "size", 1, 1, op_size)                                                                   \
  X(POINTING_TO, "pointing_to", 2, 2, op_pointing_to)                                              \
  X(ALIGNED, "aligned", 2, 2, op_aligned)                                                          \
  X(VOLATILE, "volatile", 1, 2, op_volatile)                                                       \
  X(ALLOCATE, "allocate", 2, 2, op_allocate)                                                       \
  X(STRING, "string", 1, 1, op_string)                                                             \
  X(GLOBAL, "global", 2, 3, op_global)                                                             \
  X(THREAD_VARIABLE, "thread_variable", 2, 2, op_thread_variable)                                  \
  X(TABLE, "table", 4, 4, op_table)                                                                \
  /* atomics.c */                                                                                  \
  X(ATOMIC, "atomic", 2, 3, op_atomic)                                                             \
  X(ATOMICRMW, "atomicrmw", 4, 5, op_atomicrmw)                                                    \
  X(CMPXCHG, "cmpxchg", 6, 7, op_cmpxchg)                                                          \
  X(FENCE, "fence", 1, 2, op_fence)                                                                \
  /* patterns.c */                                                                                 \
  X(MAKER, "maker", 1, 1, op_maker)                                                                \
  X(INPUT, "input", 2, 2, op_input)                                                                \
  X(SOURCE_LANE, "source_lane", 2, 2, op_source_lane)                                              \
  X(IS_SAME, "is_same", 2, 2, op_is_same)                                                          \
  X(RELATION, "relation", 1, 1, op_relation)                                                       \
  X(IS_LITERAL, "is_literal", 1, 1, op_is_literal)                                                 \
  X(IS_TUNED, "is_tuned", 0, 0, op_is_tuned)                                                       \
  /* builtins.c */                                                                                 \
  X(BUILTIN, "builtin", 1, MAX_OPERANDS + 1, op_builtin)                                           \
  X(TAKES, "takes", 1, MAX_OPERANDS + 1, op_takes)                                                 \
  /* calls.c */                                                                                    \
  X(CALL, "call", 2, MAX_OPERANDS, op_call)                                                        \
  X(CONVENTION, "convention", 2, 2, op_convention)                                                 \
  X(ASM, "asm", 3, MAX_OPERANDS, op_asm)                                                           \
  X(PURE_ASM, "pure_asm", 3, MAX_OPERANDS, op_asm)                                                 \
  X(ASSUME_BUNDLE, "assume_bundle", 2, MAX_OPERANDS, op_assume_bundle)                             \
  X(INTRINSIC, "intrinsic", 3, 3, op_intrinsic)                                                    \
  X(EARLIER, "earlier", 1, 1, op_earlier)                                                          \
  X(METADATA, "metadata", 0, MAX_OPERANDS, op_metadata)                                            \
  X(ATTRIBUTE, "attribute", 3, 5, op_attribute)                                                    \
  X(ANNOTATE, "annotate", 2, MAX_OPERANDS, op_annotate)

typedef enum {
#define X(identifier, spelling, fewest, most, function) OP_##identifier,
  OPERATIONS(X)
#undef X
      OPERATION_COUNT
} OperationId;

typedef struct {
  Evaluator *evaluator;
  OperationId id;
  unsigned count;
  const Value *operands;
} OperationCall;

#define X(identifier, spelling, fewest, most, function) Value function(const OperationCall *call);
OPERATIONS(X) // NOLINT(readability-redundant-declaration): some functions serve several rows
#undef X

#endif
