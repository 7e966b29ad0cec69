/* A parsed unit as plain C data. The walker builds it on demand, and it is all that the
 * translator sees of Clang. Everything implicit in the source is explicit here. */
#ifndef BILLOW_AST_TREE_H
#define BILLOW_AST_TREE_H

#include "ast/settings.h"

#include <stddef.h>

/* NOLINTBEGIN(modernize-use-using): the bridge reads this header as C++. */

typedef uint32_t Location;  /* Clang's encoding; 0 is nowhere */
typedef const void *Handle; /* one of Clang's statements, declarations or types */
typedef struct Unit Unit;
typedef struct Type Type;
typedef struct Decl Decl;
typedef struct Node Node;

/* Lists of these end in one with no name, and an empty list is NULL. */
typedef struct {
  const char *name; /* without underscores; `#pragma clang section` gives "bss-section" and so on */
  const char *text; /* its string argument, or NULL */
  const int64_t *numbers; /* its integer arguments; 0 for one of the first three that is left out */
  unsigned count;         /* of those. A parameter is given by its position, from 1. */
  Handle operand;         /* the function of `cleanup`, or the condition of `assume` */
  Location location;
} Attribute;

/* A loop pragma is the attribute "loop". Its text is the option, and its numbers are one of these
 * and the value. */
typedef enum {
  HINT_ENABLE,
  HINT_DISABLE,
  HINT_NUMBER,
  HINT_FIXED_WIDTH,
  HINT_SCALABLE_WIDTH,
  HINT_ASSUME_SAFETY,
  HINT_FULL
} LoopHint;

/* ---- Types ---- */

typedef enum {
  TYPE_UNSUPPORTED,
  TYPE_VOID,
  TYPE_BOOL,
  TYPE_INTEGER, /* enumerations too */
  TYPE_FLOAT,
  TYPE_POINTER,
  TYPE_COMPLEX,
  TYPE_VECTOR,
  TYPE_SCALABLE, /* a vector whose length the processor decides, or a tuple of them */
  TYPE_ARRAY,
  TYPE_VLA,
  TYPE_RECORD,
  TYPE_ATOMIC,
  TYPE_FUNCTION,
  TYPE_OPAQUE /* one of a target's own, known by its name */
} TypeKind;

typedef enum {
  FLOAT_HALF,
  FLOAT_BFLOAT,
  FLOAT_SINGLE,
  FLOAT_DOUBLE,
  FLOAT_X87,
  FLOAT_QUAD,
  FLOAT_DOUBLE_DOUBLE
} FloatFormat;

typedef struct {
  const char *name; /* empty if it has none */
  Type *type;
  Location location;
  uint64_t bit_offset;
  unsigned bit_width;
  bool is_bit_field;
  Handle handle;
  const Attribute *attributes;
} Field;

typedef struct {
  const char *name;
  Location location;
  Field *fields;
  unsigned field_count;
  unsigned natural_alignment; /* without an attribute on the record itself */
  bool is_union, is_transparent, has_flexible_array, has_microsoft_layout;
  const Attribute *attributes;
} Record;

typedef enum { STREAMING_NEVER, STREAMING_ALWAYS, STREAMING_EITHER } StreamingMode;
typedef enum { STATE_PRIVATE, STATE_PRESERVED, STATE_READ, STATE_WRITTEN, STATE_CHANGED } StateUse;

/* What a function's type says of Arm's SME. */
typedef struct {
  uint8_t mode;     /* a StreamingMode */
  uint8_t za, zt0;  /* each a StateUse */
  bool is_agnostic; /* it keeps whatever state there is */
} Streaming;

typedef struct {
  Type **parameters;
  unsigned parameter_count;
  unsigned register_count; /* of regparm(n) */
  bool has_prototype, is_variadic, is_noreturn, is_unchecked_target, has_register_count;
  bool saves_every_register, has_special_parameters; /* the latter are Swift's */
  Streaming streaming;
  const char *convention; /* the name of its attribute, or NULL for the target's own */
} Prototype;

/* A type as it was written: a typedef may change the alignment, or allow aliasing. */
struct Type {
  TypeKind kind;
  FloatFormat format;
  bool is_const, is_volatile, is_restrict, may_alias;
  bool is_signed, is_bit_precise, is_enum;
  bool is_complete, is_variably_modified, has_volatile_member;
  bool is_never_null;     /* it is `_Nonnull` */
  bool has_static_bound;  /* a parameter such as a[static 4] */
  bool has_address_space; /* that was written, and is not just the target's default */
  bool is_mask;           /* the lanes of `scaled_lanes` are bits */
  uint8_t tuple_count;    /* 0 unless it is a scalable tuple */
  uint16_t scaled_lanes; /* for each unit of the processor's length; also of a fixed vector that has
                            that length */
  unsigned bits;         /* the width of an integer's value */
  unsigned alignment;    /* in bytes, like the size */
  unsigned address_space; /* LLVM's number for where an object of this type lives */
  uint64_t size;
  uint64_t count;      /* of elements or lanes */
  uint64_t null_value; /* the bits of a null pointer */
  Type *inner;         /* pointee, element, atomic value or function result */
  Type *canonical;     /* without sugar or qualifiers */
  Type *underlying;    /* the integer type of an enumeration */
  Type *promoted;      /* the wider type that its arithmetic is done in, or NULL */
  Handle handle;
  Handle bound;                /* the expression that sizes a VLA */
  Handle operand;              /* of a typeof that has to be evaluated */
  Prototype prototype;         /* of a function */
  const Attribute *attributes; /* of the outermost typedef that it was written with */
  Record *record;              /* see ast_record() */
  struct TypeTranslation *translation;
};

/* ---- Declarations ---- */

typedef enum { DECL_OTHER, DECL_VARIABLE, DECL_FUNCTION, DECL_TYPEDEF, DECL_LABEL } DeclKind;

typedef enum {
  LINKAGE_INTERNAL,
  LINKAGE_EXTERNAL,
  LINKAGE_TENTATIVE,   /* external, and defined without an initializer */
  LINKAGE_INLINE_ONLY, /* the external definition is in another unit */
  LINKAGE_MERGEABLE,
  LINKAGE_DISCARDABLE /* mergeable, and left out unless it is used */
} Linkage;

typedef enum { VISIBILITY_DEFAULT, VISIBILITY_HIDDEN, VISIBILITY_PROTECTED } Visibility;

typedef struct {
  const char *name;         /* NULL unless the function is a builtin */
  const char *library_name; /* of the C library function that it stands for, or NULL */
  bool is_library_function; /* it was called by the library's own name */
  bool may_set_errno;       /* and would otherwise be free of side effects */
} Builtin;

typedef enum { VERSIONED_BY_TARGET, VERSIONED_BY_CLONES, VERSIONED_BY_VERSION } Versioning;

/* One of the forms of a function among which the program chooses as it is loaded. */
typedef struct {
  Versioning kind;
  Handle declaration;
  unsigned position;    /* in the list of `target_clones` */
  unsigned number;      /* the same, but with repeats left out */
  const char *cpu;      /* that it needs, or empty */
  const char *features; /* that it needs, as "a,b", the most telling first; or empty */
} Version;

/* Nodes are numbered in the order of the source. This is empty if `last` is 0. */
typedef struct {
  unsigned first, last;
} Span;

/* All the declarations of one entity, merged. */
struct Decl {
  DeclKind kind;
  Linkage linkage;
  Visibility visibility;
  Location location;
  const char *name;
  const char *symbol;        /* its name in the object file */
  const char *register_name; /* of a `register ... asm("name")` variable */
  Type *type;
  Type *written_type; /* a parameter's, before it decays */
  unsigned alignment;
  bool is_defined, has_static_storage, is_static_local, is_thread_local, is_read_only;
  bool is_inline, is_inline_builtin, has_strict_floats, has_size_parameters;
  bool is_main; /* of a hosted program */
  bool is_weak;
  bool has_versions; /* see ast_versions() */
  bool is_result;    /* every return in the variable's scope returns it */
  const Attribute *attributes;
  Handle handle;
  Handle contents; /* its initializer or its body */
  const Processor *processor;
  const Version *version; /* if it is one */
  Sanitizers sanitizers;  /* those that no attribute and no list keeps from it */
  Builtin builtin;
  Decl **parameters;
  unsigned parameter_count;
  uint16_t least_scale, most_scale; /* of scalable vectors in a function; 0 if it is not known */
  Decl *size_parameter;             /* the hidden one that follows a pass_object_size parameter */
  unsigned label_number;            /* labels are numbered in the order of the source */
  Span jumps;                       /* where the gotos to a label are */
  struct DeclTranslation *translation;
};

/* ---- Statements and expressions ---- */

typedef enum {
  /* Kind                   Children                  Other members */
  NODE_UNSUPPORTED,      /*                           text: what it is, or NULL if reported */
  EXPR_INTEGER,          /*                           number */
  EXPR_CONSTANT,         /*                           for ast_evaluate() */
  EXPR_STRING,           /*                           text, and its bytes in number */
  EXPR_IMAGINARY,        /* value */
  EXPR_REFERENCE,        /*                           decl */
  EXPR_MEMBER,           /* record or pointer         number: the field's index */
  EXPR_SUBSCRIPT,        /* in the order written */
  EXPR_SWIZZLE,          /* vector or pointer         numbers: the lanes */
  EXPR_CALL,             /* callee, arguments         decl: the callee, if it is named */
  EXPR_BUILTIN,          /* arguments                 text: the name of an atomic builtin */
  EXPR_CAST,             /* operand                   cast */
  EXPR_UNARY,            /* operand                   op */
  EXPR_BINARY,           /* left, right               op */
  EXPR_ASSIGN,           /* target, value */
  EXPR_UPDATE,           /* target, value             op; the types that it computes in */
  EXPR_CONDITIONAL,      /* condition, then, else */
  EXPR_OR_ELSE,          /* a, condition, then, else  a ?: b; EXPR_SHARED stands for a */
  EXPR_SHARED,           /*                           */
  EXPR_COMPOUND_LITERAL, /* initializer               number: 1 if its storage is static */
  EXPR_LIST,             /* one for each member       number: the field of a union; or 1 if an
                                                        array keeps the elements after these */
  EXPR_OVERRIDE,         /* base, list                designators that change part of the base */
  EXPR_KEEP,             /*                           in such a list: a part left as it is */
  EXPR_ZERO,             /*                           */
  EXPR_EMBED,            /*                           text, number; the walker expands it */
  EXPR_VLA_SIZE,         /* operand or NULL           operand_type; number: 1 for _Countof */
  EXPR_LANE_COUNT,       /* -                         operand_type: a scalable vector */
  EXPR_OFFSET_OF,        /* indices                   numbers: their strides; number: the rest */
  EXPR_STATEMENT,        /* block */
  EXPR_LABEL_ADDRESS,    /*                           decl */
  EXPR_VA_ARG,           /* list                      number: 1 for Microsoft's kind */
  EXPR_SHUFFLE,          /* vectors, indices */
  EXPR_CONVERT_VECTOR,   /* vector */
  FIRST_STATEMENT,
  STMT_EMPTY = FIRST_STATEMENT,
  STMT_BLOCK,         /* statements */
  STMT_DECLARATIONS,  /* STMT_DECLARATION each */
  STMT_DECLARATION,   /* initializer or NULL       decl */
  STMT_IF,            /* condition, then, else or NULL */
  STMT_WHILE,         /* condition, body */
  STMT_DO,            /* body, condition */
  STMT_FOR,           /* start, condition, step (each may be NULL), body */
  STMT_SWITCH,        /* value, body               next_case: its first label */
  STMT_CASE,          /* first, last, statement    default has no first; only a range has a last */
  STMT_BREAK,         /* */
  STMT_CONTINUE,      /* */
  STMT_LABEL,         /* statement                 decl */
  STMT_GOTO,          /*                           decl */
  STMT_COMPUTED_GOTO, /* address */
  STMT_RETURN,        /* value or NULL */
  STMT_ASM,           /* outputs, inputs, labels   for ast_assembly() */
  STMT_DIRECTIVE      /* statement or NULL         of OpenMP's, for ast_directive() */
} NodeKind;

typedef enum {
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_LESS_OR_EQUAL,
  OP_GREATER,
  OP_GREATER_OR_EQUAL,
  OP_LOGICAL_AND,
  OP_LOGICAL_OR,
  OP_COMMA,
  OP_PLUS,
  OP_NEGATE,
  OP_COMPLEMENT,
  OP_NOT,
  OP_ADDRESS,
  OP_DEREFERENCE,
  OP_REAL,
  OP_IMAGINARY,
  OP_PRE_INCREMENT,
  OP_PRE_DECREMENT,
  OP_POST_INCREMENT,
  OP_POST_DECREMENT
} Operator;

typedef enum {
  CAST_NONE,        /* only qualifiers or _Atomic change */
  CAST_LOAD,        /* an lvalue becomes its value */
  CAST_DECAY,       /* an array or a function becomes a pointer */
  CAST_VALUE,       /* the two types say how */
  CAST_BITS,        /* between pointers, or to or from a vector */
  CAST_OBJECT_BITS, /* __builtin_bit_cast */
  CAST_BOOL_TO_MASK,
  CAST_NULL,
  CAST_SPLAT,
  CAST_TO_UNION,
  CAST_TO_VOID
} Cast;

/* The low bits are LLVM's fast-math flags. */
enum {
  FLOAT_REASSOCIATE = 1 << 0,
  FLOAT_NO_NANS = 1 << 1,
  FLOAT_NO_INFINITIES = 1 << 2,
  FLOAT_NO_SIGNED_ZEROS = 1 << 3,
  FLOAT_RECIPROCAL = 1 << 4,
  FLOAT_CONTRACT_ANYWHERE = 1 << 5,
  FLOAT_APPROXIMATE = 1 << 6,
  FLOAT_FAST_MATH_FLAGS = (1 << 7) - 1,
  FLOAT_CONTRACT_IN_EXPRESSION = 1 << 7,
  FLOAT_LIMITED_COMPLEX_RANGE = 1 << 8
};

typedef enum {
  ROUND_TOWARD_ZERO,
  ROUND_TO_NEAREST,
  ROUND_UPWARD,
  ROUND_DOWNWARD,
  ROUND_TIES_AWAY,
  ROUND_DYNAMIC = 7
} Rounding;

typedef enum { EXCEPTIONS_IGNORED, EXCEPTIONS_MAY_TRAP, EXCEPTIONS_STRICT } FloatExceptions;

/* What an atomic operation has to cope with, or may ignore, on a GPU. */
enum {
  ATOMIC_REMOTE_MEMORY = 1 << 0,
  ATOMIC_FINE_GRAINED_MEMORY = 1 << 1,
  ATOMIC_IGNORES_DENORMAL_MODE = 1 << 2
};

struct Node {
  NodeKind kind;
  union {
    Operator op;
    Cast cast;
  };
  Location location;
  uint16_t float_options;
  uint8_t atomic_options;
  bool is_lvalue;
  bool is_explicit;       /* a cast that was written */
  bool has_entry;         /* a goto or a switch outside it can jump into it */
  bool has_temporaries;   /* a full expression, to whose end some object lives */
  bool has_kept_static;   /* it declares a static variable that is `used` */
  bool has_cleanup_calls; /* it declares a variable with `cleanup` */
  bool is_never_bypassed; /* a declaration that no jump passes over or comes back before */
  uint8_t rounding, float_exceptions; /* a Rounding and a FloatExceptions */
  Span span;                          /* the numbers of this node and of the last one under it */
  unsigned first_label;               /* how many labels come before it */
  unsigned count;
  const Attribute *attributes; /* of a statement */
  Node **children;
  Type *type;
  Handle handle;
  uint64_t number; /* for a block or a `for`: how many labels there are up to its end;
                       for a case: the number of its switch */
  union {
    const char *text;
    const uint64_t *numbers;
    Decl *decl;
    Node *next_case;
    Location end_location; /* of a block */
    struct {
      Type *operand_type, *result_type;
    };
  };
};

/* ---- What is asked for separately ---- */

typedef enum {
  CONSTANT_BITS,            /* an integer or a float: `count` words, the lowest first */
  CONSTANT_LANES,           /* a vector or a complex number: `count` parts */
  CONSTANT_ADDRESS,         /* `offset` bytes from `decl`, from `object`, or from zero */
  CONSTANT_LABEL_DIFFERENCE /* `object` minus `other_object` */
} ConstantKind;

typedef struct Constant {
  ConstantKind kind;
  unsigned count;
  const uint64_t *words;
  const struct Constant *parts;
  Handle decl;
  Handle object, other_object; /* a string, a compound literal or a label's address */
  int64_t offset;
} Constant;

typedef struct {
  const char *constraint; /* in LLVM's syntax, without = + or * */
  int tied_output;        /* or -1 */
  bool allows_register, allows_memory, is_read_write, is_immediate;
} AsmOperand;

typedef struct {
  const char *text;     /* in LLVM's syntax */
  const char *clobbers; /* likewise, with the target's own */
  const AsmOperand *operands;
  unsigned output_count, input_count, label_count;
  bool is_volatile;
} Assembly;

typedef enum {
  SHARING_PRIVATE, /* the loop has a copy of its own */
  SHARING_CARRIED, /* and the variable then gets that copy's last value */
  SHARING_LINEAR,  /* and it also grows by a step with each iteration */
  SHARING_ALIGNED  /* it is a pointer with that alignment */
} Sharing;

typedef struct {
  Sharing sharing;
  Handle variable; /* a declaration; NULL for a part of an array */
  Handle step;     /* or NULL for 1 */
  unsigned alignment;
} ClauseItem;

typedef struct {
  bool is_simd;     /* with -fopenmp-simd, the others are just their statements */
  bool has_limit;   /* on how many iterations may run at once */
  unsigned width;   /* or 0 */
  unsigned depth;   /* of the loops that it collapses into one */
  Handle condition; /* of its `if`, or NULL */
  const ClauseItem *items;
  unsigned item_count;
} Directive;

/* The warnings that Clang's code generator gives, and so billow must. Each has its -W option. */
typedef enum {
  WARNING_BACK_END,
  WARNING_ASSEMBLY,
  WARNING_ATTRIBUTE,
  WARNING_FRAME_SIZE,
  WARNING_PASS_FAILED,
  WARNING_ATOMIC_ALIGNMENT,
  WARNING_CHANGED_ABI
} WarningKind;

typedef enum { SEVERITY_NOTE, SEVERITY_REMARK, SEVERITY_ERROR } Severity;

/* What __has_attribute and its kin ask about. */
typedef enum { ASKS_ATTRIBUTE, ASKS_BUILTIN, ASKS_TARGET_BUILTIN, ASKS_FEATURE } Query;

/* NOLINTEND(modernize-use-using) */

#endif
