/* What the files of the translator share.
 *
 * A scalar, a vector or a complex number is an LLVM value: bool is i1 and a complex number is a
 * struct of two. An array or a record only ever lives in memory, and is handled as a Place.
 * After an error, translation goes on with poison, so that all errors are found in one run. */
#ifndef BILLOW_TRANSLATE_TRANSLATOR_H
#define BILLOW_TRANSLATE_TRANSLATOR_H

#include "ast/arena.h"
#include "lower/billow.h"
#include "records/records.h"
#include "translate/translate.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

typedef struct CallingConvention CallingConvention;
typedef struct ObjectFormat ObjectFormat;
typedef struct Dialect Dialect;
typedef struct Signature Signature;
typedef struct Cleanup Cleanup;
typedef struct Switch Switch;
typedef struct SimdLoop SimdLoop;
typedef struct DebugInfo DebugInfo;

typedef enum { PLACE_MEMORY, PLACE_BIT_FIELD, PLACE_LANE, PLACE_SWIZZLE, PLACE_REGISTER } PlaceKind;

/* A bit-field is read and written through an integer that holds it. */
typedef struct {
  uint64_t offset; /* of the integer in the record, in bytes */
  unsigned unit_bits, shift, width;
} BitField;

/* An object, or a part of one, that can be loaded and stored. Its size is size_of() its type, which
 * may be known only at run time. */
typedef struct {
  PlaceKind kind;
  unsigned alignment;
  bool is_volatile;
  bool may_alias;           /* whatever its type says */
  bool is_named_lane;       /* as in v.x */
  bool has_known_alignment; /* from a declaration, and not just from a pointer's type */
  Type *type;
  LLVMValueRef address;
  Type *enclosing; /* the outermost struct that it was reached through, or NULL */
  uint64_t offset; /* in that struct */
  union {
    BitField bit_field;
    struct {
      Type *vector;
      LLVMValueRef lane;
      const uint64_t *lanes;
    };
    const char *register_name;
  };
} Place;

/* An evaluated argument: an aggregate has a place, and anything else a value. */
typedef struct {
  Type *type;
  LLVMValueRef value;
  Place place;
} Argument;

typedef struct {
  LLVMBasicBlockRef block;
  Cleanup *cleanups; /* those that stay in force there */
} JumpTarget;

typedef struct {
  unsigned index; /* in the LLVM struct, or NO_INDEX */
  BitField bit_field;
  BitField container; /* its declared type's own unit; with no bits if that is not safe to write */
} FieldLayout;
enum { NO_INDEX = -1U };

typedef struct TypeTranslation {
  LLVMTypeRef value, memory;
  FieldLayout *fields;
  const Signature *signature;
  LLVMMetadataRef alias_descriptor;
  LLVMValueRef debug_type;
} TypeTranslation;

typedef struct DeclTranslation {
  LLVMValueRef address;      /* of a local variable */
  LLVMValueRef private_copy; /* that stands for a variable in a SIMD loop, or NULL */
  Decl *dispatcher;          /* that stands for a function with versions */
  bool is_dispatcher;
  LLVMValueRef *symbol;    /* of a global: a definition may replace its declaration */
  LLVMBasicBlockRef block; /* of a label */
  bool is_address_taken, is_queued;
  Decl *first_user; /* the function whose body first needed this one */
  Location first_use;
} DeclTranslation;

/* The function being translated. */
typedef struct {
  Decl *decl;
  LLVMValueRef value;
  const Signature *signature;
  const billow_target *target;
  LLVMBuilderRef alloca_builder;
  LLVMValueRef last_slot; /* a placeholder that the real slots go before */
  Place result;
  JumpTarget on_return, on_break, on_continue;
  Cleanup *cleanups;
  const Node *scope; /* the innermost block */
  Switch *current_switch;
  const Argument *shared;       /* what EXPR_SHARED stands for */
  GHashTable *bounds;           /* of VLAs, by their expression */
  GPtrArray *labels;            /* Decl */
  LLVMValueRef computed_goto;   /* the phi of the addresses */
  LLVMBasicBlockRef dead_block; /* the latest one after a call that does not return */
  const Node *body;
  GPtrArray *temporaries;   /* the slots whose lives end with the current statements */
  GHashTable *destinations; /* of the jumps that run cleanups, by their blocks */
  LLVMValueRef chosen_exit; /* the slot that says where such a jump is going */
  LLVMValueRef exception;   /* the slot of the one that is passing through */
  const SimdLoop *simd;     /* the innermost one, or NULL */
  bool has_returned;
  Location only_return; /* where that is, if there is just one and no cleanup follows it */
  Sanitizers sanitizers;
  const Node *accessed; /* the lvalue that is being evaluated in order to be read or written */
} Function;

typedef struct {
  Unit *unit;
  const Settings *settings;
  const Lowering *lowering;
  const TargetRecord *record;
  const CallingConvention *convention;
  const ObjectFormat *format;
  const Dialect *dialect;
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder; /* has no block where code is unreachable */
  LLVMTargetDataRef layout;
  LLVMTypeRef i1, i8, i32, i64, size_type, pointer;
  Arena memory;

  Location location; /* for errors and for line tables */
  Function *function;
  Decl *current;              /* the function or variable being defined */
  GQueue pending;             /* Decl: needed, and not yet defined */
  GHashTable *symbols;        /* by name: where its value is kept */
  GHashTable *literals;       /* anonymous globals, by their contents or their expression */
  GHashTable *string_objects; /* Core Foundation's, by their characters */
  GHashTable *facts;          /* the constants that checks report with, by their contents */
  GHashTable *targets;        /* billow_target, by Processor */
  GPtrArray *constructors, *destructors, *used, *retained; /* Decl */
  GPtrArray *annotated, *tentative;                        /* Decl */
  LLVMMetadataRef alias_char;
  unsigned float_formats;   /* a bit for each FloatFormat in use */
  bool may_change_rounding; /* in any function so far */
  DebugInfo *debug;
} Translator;

#define NEW(t, T, count) ARENA_NEW(&(t)->memory, T, count)

static inline uint64_t round_up(uint64_t number, uint64_t multiple) {
  return (number + multiple - 1) / multiple * multiple;
}

static inline bool is_big_endian(const Translator *t) {
  return LLVMByteOrder(t->layout) == LLVMBigEndian;
}

static inline bool is_call(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction) ||
         LLVMIsACallBrInst(instruction);
}

/* ---- errors.c ---- */

void error_at(Translator *t, Location location, const char *format, ...) G_GNUC_PRINTF(3, 4);
void refuse_node(Translator *t, const Node *node);
/* What stands in for a value after an error. NULL for void and for aggregates. */
LLVMValueRef error_value(Translator *t, Type *type);

/* ---- observer.c ---- */

void observe(Translator *t, Reach reach);

/* ---- portable.c ---- */

/* Reports it at the user's call of the intrinsic that `location` is in. */
void refuse_unportable(Translator *t, Location location, const char *cause);
/* On a target with no __bf16, a guest's headers have integers in its place. */
void restore_bfloats(Translator *t, const billow_target *guest, const billow_builtin *builtin,
                     billow_operand *operands, unsigned count);
/* A function with target("avx2") is compiled like any other if that is for the guest, or if it is a
 * header's intrinsic whose builtins are portable. */
void ignore_needless_target(Translator *t, Decl *decl);
/* For the finished module. */
void follow_modes(Translator *t);
/* Replaces the call of inline assembly if it is a guest's, or if builtins are portable and it has a
 * meaning. A guest's or an intrinsic's that has none is refused. Returns what has its value. */
LLVMValueRef make_assembly_portable(Translator *t, const Node *node, LLVMValueRef call);

/* ---- types.c ---- */

TypeTranslation *type_translation(Translator *t, Type *type);
Type *without_atomic(Type *type);
bool has_lanes(const Type *type); /* a vector, fixed or scalable */
Type *scalar_of(Type *type);      /* a vector's element, or the type itself */
bool is_aggregate(Type *type);
LLVMTypeRef value_type(Translator *t, Type *type);
LLVMTypeRef memory_type(Translator *t, Type *type);
LLVMTypeRef integer_type(Translator *t, uint64_t bits);
LLVMValueRef size_constant(Translator *t, uint64_t number);
LLVMValueRef int_constant(Translator *t, int64_t number);

/* ---- scalable.c ---- */

/* For a type with `scaled_lanes`, which may be fixed itself. */
LLVMTypeRef scalable_type(Translator *t, const Type *type);
/* The same bits, as that LLVM type. */
LLVMValueRef scalable_lane_count(Translator *t, const Type *type);
LLVMValueRef fixed_to_scalable(Translator *t, LLVMValueRef fixed, LLVMTypeRef type);
LLVMValueRef scalable_to_fixed(Translator *t, LLVMValueRef scalable, LLVMTypeRef type);

/* ---- records.c ---- */

void lay_out_record(Translator *t, Type *type, TypeTranslation *translation);
const FieldLayout *field_layout(Translator *t, Type *record, unsigned index);
bool is_padding_field(const Field *field);
/* The bit-fields from `first` up to the index that is returned share one integer. */
unsigned share_unit(Translator *t, Type *type, unsigned first, BitField *unit);
bool takes_no_room(Translator *t, const Field *field);

/* ---- module.c and symbols.c ---- */

const billow_target *target_for(Translator *t, const Processor *processor);
/* The current function's, with a node's `atomic_options`. */
const billow_target *target_for_atomics(Translator *t, unsigned options);
DeclTranslation *decl_translation(Translator *t, Decl *decl);
/* The address of a function or of a variable with static storage, which is then translated too. */
LLVMValueRef global_address(Translator *t, Decl *decl);
LLVMValueRef declare_global(Translator *t, Decl *decl);
void require_definition(Translator *t, Decl *decl);
void define_global(Translator *t, Decl *decl);
/* The private copy of an inline function that redefines a builtin, as _FORTIFY_SOURCE's do. */
LLVMValueRef inline_builtin_copy(Translator *t, Decl *decl);
LLVMValueRef library_function(Translator *t, const char *name, LLVMTypeRef type);
LLVMValueRef anonymous_global(Translator *t, Type *type, LLVMValueRef contents, unsigned alignment,
                              bool is_constant);

/* A function of that type with no name yet; and the same as the declaration's symbol. */
LLVMValueRef new_function(Translator *t, const Decl *decl);
void replace_symbol(Translator *t, Decl *decl, LLVMValueRef value);

/* ---- linkage.c ---- */

/* Gives a new symbol its linkage, its visibility and its section. */
void mark_declared(Translator *t, Decl *decl, LLVMValueRef global);
void mark_defined(Translator *t, Decl *decl, LLVMValueRef global);

/* ---- versions.c ---- */

/* What a use of a function with versions refers to. Any other declaration stands for itself. */
Decl *dispatcher_of(Translator *t, Decl *decl);
/* Asks for what one declaration of such a function puts into the output. */
void require_versions(Translator *t, Decl *decl);
void define_dispatcher(Translator *t, Decl *dispatcher);

/* ---- instrumentation.c ---- */

/* What sanitizers, profiling and hardening add. */
void instrument_function(Translator *t, LLVMValueRef function, const Decl *decl);
void instrument_variable(Translator *t, LLVMValueRef variable, const Decl *decl);
void instrument_module(Translator *t);
void protect_branches(Translator *t, LLVMValueRef function, const Processor *processor);

/* ---- known_attributes.c ---- */

/* The name has no underscores around it. */
bool admits_attribute(const char *triple, const char *name);
/* Refuses those that would have no effect. `name` is that of what has them, or NULL. */
void check_attributes(Translator *t, const Attribute *list, const char *name, Location location);
/* For the attributes that simply stand for one of LLVM's. */
typedef enum { PROMISE_FLAG, DEFINITION_FLAG } FlagUse;
void add_flags(Translator *t, LLVMValueRef function_or_call, const Decl *decl, FlagUse use);

/* ---- attributes.c ---- */

void add_attribute(Translator *t, LLVMValueRef function_or_call, unsigned index, const char *name,
                   uint64_t number);
void add_type_attribute(Translator *t, LLVMValueRef function_or_call, unsigned index,
                        const char *name, LLVMTypeRef type);
void add_text_attribute(Translator *t, LLVMValueRef function_or_call, const char *name,
                        const char *text);
/* Unless the text is NULL or empty. */
void add_text_if(Translator *t, LLVMValueRef function, const char *name, const char *text);
void add_number_text(Translator *t, LLVMValueRef function, const char *name, uint64_t number);
void add_flag_if(Translator *t, LLVMValueRef function_or_call, bool condition, const char *name);
bool call_has_flag(LLVMValueRef call, const char *name);
/* Whether the word is in a list such as " one another ". */
bool is_listed(const char *list, const char *word);
/* Whether the function must not take calls of that one for the builtin. */
bool forbids_builtin(const Decl *function, const char *name);
void add_definition_attributes(Translator *t, LLVMValueRef function, const Decl *decl);
/* Once the body is complete. */
void add_vector_width(Translator *t);

/* ---- metadata.c ---- */

LLVMMetadataRef text_item(Translator *t, const char *text);
LLVMMetadataRef number_item(LLVMTypeRef type, uint64_t number);
LLVMMetadataRef metadata_list(Translator *t, LLVMMetadataRef *items, size_t count);
/* A list that is equal to no other. It takes items[0] to refer to itself. */
LLVMMetadataRef unique_metadata(Translator *t, LLVMMetadataRef *items, size_t count);
unsigned metadata_kind(Translator *t, const char *name);
void set_metadata(Translator *t, LLVMValueRef instruction, const char *kind, LLVMMetadataRef list);
void add_module_metadata(Translator *t, const char *name, LLVMMetadataRef list);
void set_branch_weights(Translator *t, LLVMValueRef branch, const uint32_t *weights,
                        unsigned count);

/* ---- promises.c ---- */

bool never_returns(const Decl *decl, const Type *function_type);
bool returns_twice(const Decl *decl);
/* What a caller may rely on. `decl` is NULL for a call through a pointer. */
void add_promises(Translator *t, LLVMValueRef function_or_call, const Decl *decl,
                  const Signature *signature);
/* What the function being defined may rely on, for a pointer that is its LLVM parameter `index`. */
void add_parameter_promises(Translator *t, unsigned number, unsigned index);
/* From a position as an attribute writes it, to one that counts the hidden size parameters. */
unsigned argument_number(const Decl *decl, int64_t position);
const Attribute *nonnull_promise(const Decl *function, int64_t position);
/* The current function's, as it arrives; NULL if that is not as one value. */
LLVMValueRef given_argument(Translator *t, unsigned number);
void assume_alignment(Translator *t, LLVMValueRef pointer, LLVMValueRef alignment, int64_t offset);
void assume_result_alignment(Translator *t, LLVMValueRef call, const Node *node,
                             const Argument *arguments);
/* For the pointer that was loaded from that lvalue. */
void assume_value_alignment(Translator *t, LLVMValueRef pointer, const Node *lvalue);

/* ---- annotations.c ---- */

/* Each `annotate` in the list passes the value through that intrinsic. */
LLVMValueRef annotate(Translator *t, const char *intrinsic, LLVMValueRef value,
                      const Attribute *list, Location location);
LLVMValueRef annotate_integer(Translator *t, LLVMValueRef value, const Node *string,
                              Location location);
/* The entries of llvm.global.annotations. */
GPtrArray *global_annotations(Translator *t);

/* ---- functions.c ---- */

void define_function(Translator *t, Decl *decl, LLVMValueRef value);
Place result_place(Translator *t);
void emit_return(Translator *t, const Node *node);

/* ---- control.c ---- */

LLVMBasicBlockRef new_block(Translator *t, const char *name);
bool is_reachable(const Translator *t);
void ensure_block(Translator *t);
void end_block(Translator *t); /* after a terminator */
void branch_to(Translator *t, LLVMBasicBlockRef block);
/* Falls into the block. Later code may still branch to it. */
void start_block(Translator *t, LLVMBasicBlockRef block);
/* Falls into a block whose other branches all exist. If there are none, it is dropped. */
bool start_block_if_used(Translator *t, LLVMBasicBlockRef block);
/* In an expression, after which code goes on in a block that nothing reaches. */
void emit_unreachable(Translator *t);
void drop_dead_block(Translator *t);

LLVMBasicBlockRef label_block(Translator *t, Decl *label);
LLVMValueRef label_address(Translator *t, Decl *label);
void emit_computed_goto(Translator *t, LLVMValueRef address);
void finish_labels(Translator *t);
/* Each instruction from the start of that block on, which are those emitted since it was started.
 */
typedef void InstructionVisitor(Translator *t, LLVMValueRef instruction, void *context);
void visit_instructions(Translator *t, LLVMBasicBlockRef first, InstructionVisitor *visit,
                        void *context);

/* ---- cleanups.c ---- */

typedef enum { CLEANUP_LIFETIME, CLEANUP_STACK, CLEANUP_CALL } CleanupKind;
/* `declaration` is the STMT_DECLARATION that it belongs to. */
void push_cleanup(Translator *t, CleanupKind kind, const Node *declaration, LLVMValueRef value);
void pop_cleanups(Translator *t, const Cleanup *keep);
bool has_cleanup_calls(const Translator *t);
/* Where an exception from a call here has to go; NULL if nothing has to run for it. */
LLVMBasicBlockRef landing_block(Translator *t);
JumpTarget new_jump_target(Translator *t, const char *name);
JumpTarget label_target(Translator *t, Decl *label);
void emit_jump(Translator *t, JumpTarget target);

/* ---- statements.c, loops.c, simd.c, switches.c, locals.c and assembly.c ---- */

/* What `likely` and `unlikely` say of a statement. */
typedef enum { UNLIKELY = -1, AS_LIKELY = 0, LIKELY = 1 } Likelihood;
Likelihood likelihood_of(const Node *statement);

void emit_statement(Translator *t, const Node *node);
/* With `result`, the block is a statement expression. */
void emit_block(Translator *t, const Node *block, const Place *result);
/* After the first clause of a `for`. The condition and the step may be NULL. */
void emit_loop(Translator *t, const Node *node, const Node *condition, const Node *step,
               const Node *body);
void emit_do(Translator *t, const Node *node);
void emit_directive(Translator *t, const Node *node);
void start_simd_iteration(Translator *t, const Node *loop);
void emit_switch(Translator *t, const Node *node);
void emit_case(Translator *t, const Node *node);
void emit_declaration(Translator *t, const Node *node);
/* Those that are `used`, which count even where no code reaches them. */
void define_kept_statics(Translator *t, const Node *node);
void emit_assembly(Translator *t, const Node *node);

/* For a slot of the entry block or a parameter: the stack may have an address space of its own. */
LLVMValueRef as_generic(Translator *t, LLVMValueRef slot);
LLVMValueRef new_slot(Translator *t, LLVMTypeRef type, unsigned alignment, const char *name);
Place new_temporary(Translator *t, Type *type);
/* The slot is in use from here until end_temporaries(), so that others can share its room. */
void start_temporary(Translator *t, LLVMValueRef address);
/* `kept` is how many the function had before. Each statement ends its own. */
void end_temporaries(Translator *t, unsigned kept);
/* Evaluates the bounds of the VLAs in a type, unless that has been done. */
void evaluate_bounds(Translator *t, Type *type);
LLVMValueRef element_count(Translator *t, Type *vla);
LLVMValueRef size_of(Translator *t, Type *type);
/* How many objects of a fixed size an array holds, through all its variable dimensions. */
LLVMValueRef fixed_element_count(Translator *t, Type *vla, Type **element);

/* ---- places.c, memory.c, aliasing.c and atomics.c ---- */

Place place_at(Type *type, LLVMValueRef address, unsigned alignment);
Place place_at_offset(Translator *t, Place whole, uint64_t offset, Type *type);
Place field_place(Translator *t, Place record, unsigned index);
Place element_place(Translator *t, Place array, uint64_t index);
Place variable_place(Translator *t, Decl *decl);
/* An lvalue. Any other expression is put into a temporary. */
Place emit_place(Translator *t, const Node *node);
/* The same, for a value that is used at once: it may be the target of an assignment. */
Place emit_source(Translator *t, const Node *node);
/* What a pointer points to, with all that its expression shows of the alignment. */
Place emit_pointee(Translator *t, const Node *pointer);
LLVMValueRef byte_offset(Translator *t, LLVMValueRef address, LLVMValueRef bytes);
LLVMValueRef offset_pointer(Translator *t, LLVMValueRef pointer, Type *pointee, LLVMValueRef index,
                            bool is_signed, bool is_subtraction);

LLVMValueRef load_as(Translator *t, Place place, LLVMTypeRef type);
LLVMValueRef store_as(Translator *t, Place place, LLVMValueRef value);
LLVMValueRef load_place(Translator *t, Place place);
/* Returns the value that a load would now give. */
LLVMValueRef store_place(Translator *t, Place place, LLVMValueRef value);
LLVMValueRef to_memory(Translator *t, Type *type, LLVMValueRef value);
/* As much as `to` holds. */
void copy_place(Translator *t, Place to, Place from);
void copy_bytes(Translator *t, Place to, Place from, uint64_t size);
void fill_bytes(Translator *t, Place place, LLVMValueRef byte, LLVMValueRef size);
void zero_bytes(Translator *t, Place place, LLVMValueRef size);
void add_alias_tag(Translator *t, LLVMValueRef access, Place place);
void describe_errno(Translator *t);

/* The same object as its value type, for access that need not be atomic. */
Place non_atomic_place(Place place);
Place atomic_load(Translator *t, Place place); /* into a temporary */
Place atomic_temporary(Translator *t, Type *atomic);
void atomic_store(Translator *t, Place place, Place temporary);
typedef LLVMValueRef Updater(Translator *t, LLVMValueRef old, const void *context);
typedef struct {
  LLVMValueRef old, new;
} Change;
Change atomic_update(Translator *t, Place place, Updater *update, const void *context);
/* One instruction, for + - & | ^ on an integer, or + - on a float. Returns the old value. */
LLVMValueRef atomic_modify(Translator *t, Place place, Operator op, LLVMValueRef operand,
                           unsigned options);

/* ---- expressions.c, operators.c, assignments.c, conversions.c, floats.c and complex.c ---- */

LLVMValueRef emit_value(Translator *t, const Node *node); /* NULL for void */
void emit_discarded(Translator *t, const Node *node);
Argument emit_argument(Translator *t, const Node *node);
/* With `result`, an aggregate is put there. */
LLVMValueRef emit_conditional(Translator *t, const Node *node, const Place *result);
void emit_branch(Translator *t, const Node *condition, LLVMBasicBlockRef if_true,
                 LLVMBasicBlockRef if_false, Likelihood likelihood);
/* 1 or 0 if the condition is a constant, and otherwise -1. */
int known_truth(Translator *t, const Node *condition);
void mark_if_unpredictable(Translator *t, LLVMValueRef branch, const Node *condition);
LLVMValueRef emit_condition(Translator *t, const Node *node);

typedef struct {
  Type *type;
  LLVMValueRef value;
} Operand;

/* `node` gives the operator and the floating-point options. */
LLVMValueRef emit_operation(Translator *t, const Node *node, Operator op, Operand left,
                            Operand right, Type *result);
LLVMValueRef emit_binary(Translator *t, const Node *node);
LLVMValueRef emit_unary(Translator *t, const Node *node);
/* In the type's wider format, if it has one. */
Operand emit_promoted(Translator *t, const Node *node);
LLVMValueRef emit_assignment(Translator *t, const Node *node);
Place emit_aggregate_assignment(Translator *t, const Node *node);
LLVMValueRef emit_update(Translator *t, const Node *node);
LLVMValueRef emit_increment(Translator *t, const Node *node);

LLVMValueRef emit_cast(Translator *t, const Node *node);
LLVMValueRef convert(Translator *t, LLVMValueRef value, Type *from, Type *to);
LLVMValueRef is_nonzero(Translator *t, LLVMValueRef value, Type *type);
/* With as many lanes as that type of vector has. */
LLVMValueRef splat(Translator *t, LLVMValueRef scalar, const Type *shape);
LLVMValueRef null_pointer(Translator *t, Type *type);
/* True if an object that C sets to zero holds a null pointer whose bits are not zero. */
bool has_special_null(Translator *t, Type *type);

LLVMValueRef with_float_options(LLVMValueRef value, const Node *node);
LLVMValueRef float_operation(Translator *t, const Node *node, Operator op, LLVMValueRef left,
                             LLVMValueRef right);
/* Keeps LLVM's builder from folding a constant where the rounding mode may change. */
LLVMValueRef guard_from_folding(Translator *t, LLVMValueRef value);
/* Whether no pragma in the tree takes back any of those fast-math flags. */
bool keeps_float_options(const Node *node, unsigned options);
void constrain_floats(Translator *t);

LLVMValueRef make_complex(Translator *t, LLVMValueRef real, LLVMValueRef imaginary);
LLVMValueRef complex_part(Translator *t, LLVMValueRef value, unsigned index);
LLVMValueRef complex_operation(Translator *t, const Node *node, Operator op, Operand left,
                               Operand right);
LLVMValueRef complex_negate(Translator *t, const Node *node, Operand operand, bool only_imaginary);

/* ---- initializers.c, constant_stores.c, constants.c and prefill.c ---- */

/* Evaluates any expression into a place that nothing else can see yet. */
void emit_initializer(Translator *t, Place place, const Node *node);
/* The same for a variable, which is often copied from a constant. */
void initialize_variable(Translator *t, Place place, const Node *node);
void prefill_variable(Translator *t, Place place);
void prefill_bytes(Translator *t, LLVMValueRef address, LLVMValueRef size);
void store_constant(Translator *t, Place place, LLVMValueRef constant);
LLVMValueRef emit_vector_list(Translator *t, const Node *list);
/* The value of a scalar, or NULL if it is not known now. */
LLVMValueRef fold_value(Translator *t, const Node *node, bool is_required);
/* The contents of an object, in some LLVM type of its size; NULL if they are not constant. With no
 * node, they are zero. */
LLVMValueRef fold_initializer(Translator *t, Type *type, const Node *node, bool is_required);
LLVMValueRef string_address(Translator *t, const Node *string);
LLVMValueRef static_literal_address(Translator *t, const Node *literal);

/* ---- calls.c and builtins.c ---- */

/* An aggregate result is put into `result`. */
LLVMValueRef emit_call(Translator *t, const Node *node, const Place *result);
LLVMValueRef emit_call_of(Translator *t, const Node *node, LLVMValueRef callee, Type *type,
                          const Place *result);
LLVMValueRef emit_chained_call(Translator *t, const Node *node, LLVMValueRef chain,
                               const Place *result);
void emit_tail_call(Translator *t, const Node *node);
LLVMValueRef call_function(Translator *t, Decl *function, const Argument *arguments);
LLVMValueRef call_library(Translator *t, const char *name, Type *result, const Argument *arguments,
                          unsigned count);
LLVMValueRef build_intrinsic(Translator *t, const char *name, LLVMTypeRef *overloads,
                             unsigned overload_count, LLVMValueRef *arguments, unsigned count);
void attach_source_location(Translator *t, LLVMValueRef call);
void emit_assumption(Translator *t, const Node *fact);
Place emit_va_list(Translator *t, const Node *list);
Place emit_va_arg(Translator *t, const Node *node);
/* `value` is the pointer's, or NULL if it has not been evaluated. */
LLVMValueRef emit_object_size(Translator *t, const Node *pointer, LLVMValueRef value, unsigned kind,
                              bool is_dynamic);
/* False if it is to be an ordinary call after all. */
bool emit_builtin(Translator *t, const Node *node, const Place *result, LLVMValueRef *value);
/* Whether it is a call of a builtin with TRAIT_TYPED_BY_OPERAND, on other than 32-bit integers. */
bool is_typed_by_operand(Translator *t, const Node *node);
/* Likewise, for a call of a function that may be one of the guest's builtins. */
bool emit_declared_builtin(Translator *t, const Node *node, const Place *result,
                           LLVMValueRef *value);

/* ---- debug/; without -g they do nothing ---- */

void debug_open(Translator *t);
void debug_close(Translator *t);
void debug_start_function(Translator *t);
void debug_end_function(Translator *t);
void debug_enter_scope(Translator *t, Location location);
void debug_leave_scope(Translator *t);
/* `argument_number` counts from 1, and is 0 for other variables. */
void debug_local(Translator *t, const Decl *decl, LLVMValueRef slot, unsigned argument_number);
void debug_global(Translator *t, const Decl *decl, LLVMValueRef global);
/* Only ASan's reports have a use for it. */
void debug_string(Translator *t, const Node *string, LLVMValueRef global);
void debug_bound(Translator *t, const Type *vla, LLVMValueRef count);
void debug_set_location(Translator *t);

static inline void set_location(Translator *t, Location location) {
  if (!location)
    return;
  t->location = location;
  if (t->debug)
    debug_set_location(t);
}

#endif
