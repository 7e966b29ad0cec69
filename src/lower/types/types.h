/* The types of the definition language. They say more than LLVM's: a sign, whether an integer is a
 * polynomial, and what C calls the type. */
#ifndef BILLOW_LOWER_TYPES_H
#define BILLOW_LOWER_TYPES_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  ELEMENT_VOID,
  ELEMENT_SIGNED,
  ELEMENT_UNSIGNED,
  ELEMENT_POLYNOMIAL,
  ELEMENT_PREDICATE, /* u1 */
  ELEMENT_FLOAT,
  ELEMENT_BFLOAT,
  ELEMENT_DOUBLE_DOUBLE,
  ELEMENT_X86_AMX,
  ELEMENT_TOKEN,
  ELEMENT_POINTER,
  ELEMENT_OTHER /* a struct or an array, and what only LLVM knows */
} ElementKind;

enum { MAX_TUPLE = 16 };

/* For a tuple, all but `llvm` and `c_name` describe one of its vectors. */
typedef struct {
  LLVMTypeRef llvm;
  const char *c_name;  /* or NULL */
  uint32_t bits;       /* of a lane; 0 unless it is a number */
  uint32_t lanes;      /* 0 for a scalar; for a scalable vector, the fewest that it can have */
  uint8_t element;     /* ElementKind */
  uint8_t tuple_count; /* 0 unless it is a tuple */
  bool is_scalable;
  bool is_unsigned; /* for a pointer or an aggregate, said of the integers that it leads to */
} Type;

typedef enum {
  CLASS_INTEGER = 1,
  CLASS_FLOAT = 2,
  CLASS_POINTER = 4,
  CLASS_INTEGER_VECTOR = 8,
  CLASS_FLOAT_VECTOR = 16,
  CLASS_BOOL_VECTOR = 32,
  CLASS_POINTER_VECTOR = 64,
  CLASS_INTEGER_SCALABLE = 128,
  CLASS_FLOAT_SCALABLE = 256,
  CLASS_BOOL_SCALABLE = 512,
  CLASS_TARGET_TUPLE = 1024, /* a type of LLVM's for one target, made of a vector and a count */
  CLASS_COUNT = 11
} TypeClass;

extern const char type_class_names[CLASS_COUNT][20];

typedef struct {
  char text[96];
} Description;

/* A struct of equal scalable vectors is a tuple. */
Type type_from_llvm(LLVMTypeRef llvm, bool is_unsigned);
/* For a result that is made from a value of type `model`: integers keep its kind, and the same type
 * keeps its name. */
Type type_like(LLVMTypeRef llvm, Type model);
/* The element with the lanes of `shape`, which is not a tuple. */
Type with_shape(Type element, Type shape);
Type tuple_of(Type vector, unsigned count);
/* One lane, of a scalar, a vector or a tuple. */
Type element_of(Type type);
/* Names do not count, and nor does the sign of what is not an integer. */
bool is_same_type(Type a, Type b);

static inline bool is_vector(Type type) {
  return type.lanes && !type.tuple_count;
}

/* These three hold for scalars and for vectors. */
static inline bool is_integer(Type type) {
  return type.element >= ELEMENT_SIGNED && type.element <= ELEMENT_PREDICATE && !type.tuple_count;
}

static inline bool is_float(Type type) {
  return type.element >= ELEMENT_FLOAT && type.element <= ELEMENT_DOUBLE_DOUBLE &&
         !type.tuple_count;
}

static inline bool is_pointer(Type type) {
  return type.element == ELEMENT_POINTER && !type.tuple_count;
}

static inline unsigned lanes_of(Type type) {
  return type.lanes ? type.lanes : 1;
}

static inline bool have_same_shape(Type a, Type b) {
  return a.lanes == b.lanes && a.is_scalable == b.is_scalable && a.tuple_count == b.tuple_count;
}

/* Both are numbers, or vectors of them, and fill as many bits whatever the processor. */
bool have_same_size(Type a, Type b);
/* A TypeClass, or 0. */
unsigned class_of(Type type);
unsigned type_class(LLVMTypeRef type);

/* As a definition spells it, or by its name in C. */
Description describe_type(Type type);
Description describe_llvm_type(LLVMTypeRef type, bool is_unsigned);

/* The tables hold a type as a number. */
static inline int64_t type_literal(ElementKind kind, unsigned bits, unsigned lanes) {
  return (int64_t)kind | (int64_t)bits << 8 | (int64_t)lanes << 32;
}

static inline int64_t scalable_literal(int64_t literal) {
  return literal | (int64_t)1 << 56;
}

/* False unless it is a number or a vector of them, with no name. */
bool encode_type(Type type, int64_t *literal);
/* Its `llvm` is NULL if no float has that width. */
Type decode_type(LLVMContextRef context, int64_t literal);

#endif
