/* The evaluator of the definition language. Numbers and types are computed as it runs; everything
 * else becomes LLVM instructions. The generator runs the same code to check each definition. */
#ifndef BILLOW_LOWER_EVALUATOR_H
#define BILLOW_LOWER_EVALUATOR_H

#include "lower/billow.h"
#include "lower/tables.h"
#include "lower/types/llvm_types.h"

#include <llvm-c/Core.h>
#include <setjmp.h>

typedef enum {
  VALUE_NUMBER,
  VALUE_REAL,
  VALUE_TEXT,
  VALUE_TYPE,
  VALUE_IR,
  VALUE_FUNCTION,
  VALUE_LATE_NUMBER /* an immediate of an export, which can only become an integer's IR */
} ValueKind;

typedef struct Value {
  ValueKind kind;
  bool is_volatile;   /* the pointee */
  bool loads_late;    /* an operand of an entry with that trait */
  unsigned alignment; /* of the pointee, or 0 */
  Type type;          /* VALUE_TYPE and VALUE_IR */
  union {
    int64_t number;
    double real;
    const char *text;
    struct {
      LLVMValueRef ir;
      LLVMTypeRef pointee;
    };
    struct {
      const Node *function;
      struct Value *variables; /* of the entry or helper that wrote the function */
    };
  };
} Value;

typedef struct Evaluator Evaluator;

/* Emits what stands for a builtin that a vendor's intrinsic calls. */
typedef LLVMValueRef StandIn(Evaluator *e, const Entry *builtin, const billow_operand *operands);

struct Evaluator {
  const Tables *tables;             /* of the node that is being evaluated */
  const Tables *top;                /* where a search for a name starts; NULL for `tables` */
  const Architecture *architecture; /* NULL while the generator folds constants */
  unsigned platform;                /* among the architecture's */
  const char *features;             /* those of the target, as "+a,+b"; NULL for all there are */
  bool has_asked_for_feature, has_asked_for_host;
  const char *host_features; /* of the processor whose forms a meaning may take; or NULL */
  unsigned host_architecture;
  const char *host_form; /* the intrinsic whose form for the host is being evaluated; or NULL */
  LLVMContextRef context;
  LLVMBuilderRef builder; /* NULL where nothing may be emitted */
  bool is_rehearsal;      /* one entry is being emitted into an empty function, as a check */
  bool is_portable;       /* a target intrinsic gives way to its meaning */
  bool may_change_mode;   /* so the builder must not fold arithmetic on constant operands */
  bool takes_late_numbers;
  StandIn *stand_in; /* or NULL */
  void *host;        /* for that */

  NodeId node;       /* being evaluated */
  NodeId entry_node; /* the same, or the entry's own call of the helper that holds it */
  unsigned helper_depth;
  unsigned function_depth;
  unsigned meaning_depth;
  unsigned layer_depth;     /* how often it has gone on to other tables */
  LLVMValueRef last_effect; /* what the body of the latest void entry ended with */

  billow_error error;
  jmp_buf on_error;
};

static inline const Tables *top_layer(const Evaluator *e) {
  return e->top ? e->top : e->tables;
}

/* evaluator.c */
/* Returns the tables to go back to. */
const Tables *enter_layer(Evaluator *e, const Tables *layer);
void leave_layer(Evaluator *e, const Tables *former);
Value evaluate(Evaluator *e, NodeId id, Value *variables);
Value apply_function(Evaluator *e, Value function, const Value *arguments, unsigned count);
/* Of the evaluator's platform. `arguments` has room for MAX_VARIABLES, or is NULL if it takes none.
 */
Value evaluate_property(Evaluator *e, unsigned property, Value *arguments);
/* Evaluates an expression that has no variables. On failure, e->error says why. */
bool try_evaluate(Evaluator *e, NodeId id, Value *result);
_Noreturn void evaluator_fail(Evaluator *e, billow_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define ILL_FORMED(e, ...) evaluator_fail(e, BILLOW_CANNOT_LOWER, __VA_ARGS__)

/* values.c */
Value number_value(int64_t number);
Value type_value(Type type);
Value ir_value(LLVMValueRef ir, bool is_unsigned);
/* See type_like(). */
Value ir_like(LLVMValueRef ir, Type model);
/* An integer of one bit that LLVM gives is a predicate, whatever it came from. */
Value truth_if_one_bit(Value value);
/* A number, or a run-time integer of at most 64 bits that happens to be a constant. */
bool is_known_integer(Value value);
int64_t known_integer(Value value);
int64_t expect_number(Evaluator *e, Value value);
unsigned expect_count(Evaluator *e, Value value, unsigned least, unsigned most);
const char *expect_text(Evaluator *e, Value value);
Type expect_type(Evaluator *e, Value type_or_ir);
LLVMValueRef expect_ir(Evaluator *e, Value value);
LLVMValueRef expect_pointer(Evaluator *e, Value value);
/* IR of exactly that type. A number becomes a constant, in every lane. */
LLVMValueRef expect_ir_of_type(Evaluator *e, Value value, LLVMTypeRef type);
LLVMBuilderRef expect_builder(Evaluator *e);
LLVMValueRef expect_function(Evaluator *e);
LLVMModuleRef expect_module(Evaluator *e);
Description describe_value(Value value);

/* texts.c */
Value text_value(const char *text);
/* The C string that a constant array holds, or that a constant global starts with; else NULL. */
const char *constant_text(LLVMValueRef value);
Value join_texts(Evaluator *e, Value left, Value right);
/* The index of `word` in a list that spaces separate, or -1. */
int64_t word_position(const char *word, const char *words);

/* patterns.c */
/* The kind of instruction, or the intrinsic without "llvm."; or "" for what no fold looks into. */
const char *maker_of(LLVMValueRef value);

/* memory.c */
LLVMValueRef new_stack_slot(LLVMValueRef function, LLVMTypeRef type);

/* late_loads.c */
/* Moves the operand's load to the builder, unless it has a use or would pass what may write. */
void load_here(LLVMBuilderRef builder, LLVMValueRef operand);

/* intrinsics.c */
typedef struct {
  const char *name;   /* without "llvm." */
  const Value *types; /* the leading overload types; the operands and the result give the others */
  unsigned type_count;
  const Value *operands;
  unsigned operand_count;
  LLVMTypeRef result;     /* or NULL */
  bool is_from_host;      /* and so not tried by the generator */
  const Intrinsic *known; /* or NULL */
} IntrinsicCall;

Value call_intrinsic(Evaluator *e, const IntrinsicCall *call);
/* LLVM's numbers may differ from those that the generator saw. `name` has no "llvm.". */
bool is_intrinsic_named(unsigned id, const char *name);
/* All but its name. */
Intrinsic study_intrinsic(LLVMContextRef context, const char *name);

/* lookup.c */
/* In a sorted list: the first whose name is not before that one, which may be past the end. */
const Entry *first_from_name(const Tables *tables, const Entry *entries, size_t count,
                             const char *name);
/* NULL if there is none. */
const Entry *first_named(const Tables *tables, const Entry *entries, size_t count,
                         const char *name);
/* The architecture's first form of that name, in the highest layer that has one; or NULL. */
const Entry *find_entry(const Tables *top, unsigned architecture, const char *name);
/* These two stay with one name and one layer. NULL if there is none. */
const Entry *first_form(const Entry *entry, unsigned architecture);
const Entry *next_form(const Entry *entry, unsigned architecture);
/* False if a constant is below or above all that the form takes there. */
bool spans_immediates(const Entry *entry, const billow_operand *operands);
/* The form that the number of operands and their constants select, or NULL. `*flag` is then the
 * operand that no form takes, or -1. */
const Entry *select_form(const Entry *first, unsigned architecture, const billow_operand *operands,
                         size_t count, int *flag);

/* meanings.c */
bool is_target_intrinsic(const Tables *tables, const char *name);
/* None if it has no portable form. */
NodeId portable_body(const Tables *top, const Entry *entry);
LLVMTypeRef meaning_signature(Evaluator *e, const Entry *meaning);
/* The kind of metadata that a form leaves on the host's intrinsics, for settle_forms(). */
unsigned form_mark(LLVMContextRef context);
bool suits_host(const Entry *form, unsigned architecture, const char *features);
/* Whether a call of it must give way to its meaning. */
bool needs_meaning(const Evaluator *e, const char *intrinsic);
/* Whether an operand or the result is a scalable vector, or another type of one target's. */
bool has_unknown_length(const Entry *entry, const Value *bound, LLVMTypeRef result);
void expect_byte_order(Evaluator *e, const Entry *entry);
/* Emits what a call of that target intrinsic means. Returns NULL for one that has no value. */
LLVMValueRef emit_meaning(Evaluator *e, const char *name, LLVMTypeRef signature,
                          const LLVMValueRef *arguments);

/* entries.c */
typedef struct {
  int64_t first, last, step;
} Range;

bool text_parameter_takes(const Tables *tables, const Parameter *parameter, const char *text);
/* From the least value of an immediate to the greatest, unless these depend on other operands. */
bool immediate_span(const Tables *tables, const Parameter *parameter, Range *span);
/* The index-th range of an immediate parameter, given the operands before it. */
bool immediate_range(Evaluator *e, const Parameter *parameter, Value *variables, unsigned index,
                     Range *range);
/* False if the parameter is an immediate, with ranges of its own, and the operand is not in them.
 */
bool immediate_takes(Evaluator *e, const Parameter *parameter, LLVMValueRef operand);
Value bind_operand(Evaluator *e, const Entry *entry, unsigned index, const billow_operand *operand,
                   Value *variables);
/* Checks the operands, then evaluates `body` with `builder`. */
LLVMValueRef emit_entry(Evaluator *e, const Entry *entry, NodeId body, LLVMBuilderRef builder,
                        const billow_operand *operands);
/* The same. On failure, e->error says why. */
bool try_emit_entry(Evaluator *e, const Entry *entry, NodeId body, LLVMBuilderRef builder,
                    const billow_operand *operands, LLVMValueRef *result);

#endif
