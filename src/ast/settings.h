/* What the command line asks of the translator and the back end, as plain C data. */
#ifndef BILLOW_AST_SETTINGS_H
#define BILLOW_AST_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

/* NOLINTBEGIN(modernize-use-using): the bridge reads this header as C++. */

/* What code is generated for: the command line's choice, or a function's `target` attribute. */
typedef struct {
  /* `features`, those that LLVM derives from the CPU alone, and the code object's version. */
  const char *builtin_features;
  const char *cpu, *tune;
  const char *features;          /* all of them, as "+a,-b" */
  const char *branch_protection; /* what the attribute says of it, or NULL */
  const char *required;          /* those that a caller needs in order to inline it, as "a,b" */
  unsigned code_object_version;  /* of the format that a GPU's driver loads, times 100 */
} Processor;

typedef enum { PROTECT_NONE, PROTECT_BUFFERS, PROTECT_STRONG, PROTECT_ALL } StackProtector;
typedef enum {
  DEBUG_NONE,
  DEBUG_LOCATIONS /* only for LLVM */,
  DEBUG_LINES,
  DEBUG_FULL
} DebugLevel;
typedef enum { INLINE_FREELY, INLINE_IF_HINTED, INLINE_IF_DEMANDED } Inlining;
typedef enum { LOOPS_END_AS_C_SAYS, LOOPS_ALWAYS_END, LOOPS_MAY_NOT_END } FiniteLoops;

/* In LLVM's order. */
typedef enum {
  CODE_MODEL_TINY,
  CODE_MODEL_SMALL,
  CODE_MODEL_KERNEL,
  CODE_MODEL_MEDIUM,
  CODE_MODEL_LARGE,
  CODE_MODEL_DEFAULT
} CodeModel;

/* What -fsanitize= may name. Those from ENUM on need nothing of a compiler of C. */
// clang-format off
#define EVERY_SANITIZER(X)                                                                         \
  X(ADDRESS, "address") X(KERNEL_ADDRESS, "kernel-address") X(THREAD, "thread")                    \
  X(SAFE_STACK, "safe-stack") X(SHADOW_CALL_STACK, "shadow-call-stack")                            \
  X(FUZZER, "fuzzer") X(FUZZER_NO_LINK, "fuzzer-no-link") X(LOCAL_BOUNDS, "local-bounds")          \
  X(ALIGNMENT, "alignment") X(ARRAY_BOUNDS, "array-bounds") X(BOOL, "bool") X(BUILTIN, "builtin")  \
  X(FLOAT_CAST, "float-cast-overflow") X(FLOAT_DIVISION, "float-divide-by-zero")                   \
  X(FUNCTION, "function") X(DIVISION, "integer-divide-by-zero") X(NULL_POINTER, "null")            \
  X(NONNULL_ARGUMENT, "nonnull-attribute") X(NONNULL_RESULT, "returns-nonnull-attribute")          \
  X(NULLABILITY_ARGUMENT, "nullability-arg") X(NULLABILITY_ASSIGNMENT, "nullability-assign")       \
  X(NULLABILITY_RESULT, "nullability-return") X(OBJECT_SIZE, "object-size")                        \
  X(POINTER_OVERFLOW, "pointer-overflow") X(SHIFT_BASE, "shift-base")                              \
  X(SHIFT_EXPONENT, "shift-exponent") X(UNSIGNED_SHIFT_BASE, "unsigned-shift-base")                \
  X(SIGNED_OVERFLOW, "signed-integer-overflow") X(UNSIGNED_OVERFLOW, "unsigned-integer-overflow")  \
  X(UNREACHABLE, "unreachable") X(VLA_BOUND, "vla-bound")                                          \
  X(SIGNED_TRUNCATION, "implicit-signed-integer-truncation")                                       \
  X(UNSIGNED_TRUNCATION, "implicit-unsigned-integer-truncation")                                   \
  X(SIGN_CHANGE, "implicit-integer-sign-change") X(BIT_FIELD, "implicit-bitfield-conversion")      \
  X(ENUM, "enum") X(RETURN, "return") X(VPTR, "vptr") X(OBJC_CAST, "objc-cast") X(LEAK, "leak")    \
  X(SCUDO, "scudo")
// clang-format on

typedef enum {
#define AS_ENUMERATOR(name, spelling) SANITIZE_##name,
  EVERY_SANITIZER(AS_ENUMERATOR)
#undef AS_ENUMERATOR
      SANITIZE_COVERAGE,
  SANITIZE_TRAPV /* -ftrapv, which is a check of signed overflow that always traps */
} Sanitizer;

typedef uint64_t Sanitizers; /* a bit for each */

static inline Sanitizers only_sanitizer(Sanitizer sanitizer) {
  return UINT64_C(1) << sanitizer;
}

static inline bool has_sanitizer(Sanitizers set, Sanitizer sanitizer) {
  return (set & only_sanitizer(sanitizer)) != 0;
}

static inline bool checks_addresses(Sanitizers set) {
  return has_sanitizer(set, SANITIZE_ADDRESS) || has_sanitizer(set, SANITIZE_KERNEL_ADDRESS);
}

/* What -fsanitize-coverage= or -fsanitize=fuzzer has a program report. */
typedef struct {
  unsigned granularity; /* none, functions, blocks or edges */
  bool indirect_calls, comparisons, divisions, indices, loads, stores, stack_depth, control_flow;
  bool calls_back, calls_back_with_guard, counts_inline, flags_inline, lists_addresses;
  bool keeps_every_block;
} Tracing;

typedef struct {
  Sanitizers enabled, recovered, trapped, merged;
  bool has_minimal_runtime;
  int stripped_folders; /* from a report's path; if it is negative, how many are kept */
  bool finds_use_after_scope, lets_linker_drop_globals, marks_definitions;
  unsigned use_after_return, destructor; /* in the orders of LLVM's options for ASan */
  Tracing tracing;
} Checking;

/* Each text is NULL unless it is asked for. */
typedef struct {
  const char *counts_file;                /* that the program writes, for -fprofile-generate */
  const char *used_counts, *used_samples; /* that the optimiser reads */
  const char *gcov_notes, *gcov_data, *gcov_filter, *gcov_exclusions;
  char gcov_version[4];
  bool counts_atomically;
  const char *entry_hook; /* of -pg */
  bool hooks_before_prologue, brackets_functions, brackets_after_inlining;
  unsigned patchable_nops, nops_before_entry;
} Profiling;

typedef enum { PREFILL_NOTHING, PREFILL_ZEROS, PREFILL_PATTERN } Prefill;

/* Each text is NULL unless it is asked for. */
typedef struct {
  const char *branch_protection; /* in the words of -mbranch-protection */
  const char *cleared_registers;
  const char *guard_kind, *guard_register, *guard_symbol;
  int guard_offset; /* INT32_MAX for the usual one */
  Prefill prefill;  /* of automatic variables */
  bool thunks_returns, prefixes_indirect_branches, hardens_loads;
} Hardening;

/* Patterns of the passes that -Rpass and its kin ask about; or NULL. */
typedef struct {
  const char *done, *missed, *analyses;
} Remarks;

typedef enum { LTO_NONE, LTO_FULL, LTO_THIN } LinkTimeOptimization;
typedef enum { TLS_GENERAL, TLS_LOCAL_DYNAMIC, TLS_INITIAL_EXEC, TLS_LOCAL_EXEC } ThreadModel;

/* What Clang's driver made of the command line. */
typedef struct {
  const char *triple, *data_layout;
  const char *abi, *backend_abi; /* the variant, as the front end and as LLVM name it */
  const char *float_abi;         /* "soft", "hard" or empty */
  const char *denormal_mode;     /* or NULL for IEEE */
  const char *vector_width;      /* the preferred one, or empty */
  const char *no_builtins;       /* names, separated by commas */
  const char *frame_pointer;     /* as LLVM names the choice, or NULL for none */
  const char *source_name, *directory;
  const char *const *include_folders; /* for the assembler; then NULL */
  const char *const *debug_prefixes;  /* each old one and its new one, the last first; then NULL */
  Processor processor;
  unsigned frame_pointer_rank; /* LLVM's number for that choice */
  unsigned speed_level, size_level;
  unsigned pic_level, unwind_tables, dwarf_version, wchar_size, enum_size, protector_buffer_size;
  unsigned global_address_space, register_size;
  unsigned largest_quiet_frame;                          /* UINT32_MAX for any */
  unsigned widest_inline_atomic, least_global_alignment; /* in bytes */
  uint64_t large_data_threshold;
  uint16_t float_options;
  CodeModel code_model;
  StackProtector stack_protector;
  DebugLevel debug_level;
  Inlining inlining;
  FiniteLoops finite_loops;
  bool is_pie, is_c99, is_c11;
  bool signed_overflow_wraps, pointer_overflow_wraps, strict_aliasing, null_is_valid;
  bool no_builtins_at_all, no_red_zone, no_plt, no_jump_tables, no_tail_calls;
  bool has_exceptions, is_convergent, soft_float, keeps_value_names, floats_may_trap;
  bool function_sections, data_sections, common_symbols, merges_constants, probes_stack;
  bool functions_bind_locally, interposition_is_semantic, accesses_extern_data_directly;
  bool no_implicit_float, protects_branches, protects_returns, realigns_stack;
  bool vectorize_loops, vectorize_straight_code, unroll_loops;
  bool has_cheap_unaligned_access, volatile_bit_fields_keep_width;
  bool uses_init_array, emulates_tls, uses_tls_descriptors, lists_significant_addresses;
  bool has_external_assembler, comments_assembly, no_executable_stack, tunes_for_gdb;
  bool has_indirect_functions, has_comdats;
  bool has_fat_objects, splits_lto_unit, names_compiler, splits_stack, skips_vector_count;
  bool returns_records_in_registers, imports_automatically, probes_no_arguments;
  bool zeros_in_bss, unique_section_names, relaxes_relocations, lists_stack_sizes;
  bool writes_codeview, has_debug_columns, is_strict_dwarf, assembler_warnings_are_errors;
  unsigned debug_compression;                                   /* none, zlib or zstd */
  unsigned function_alignment, loop_alignment, stack_alignment; /* in bytes; 0 for the usual */
  unsigned register_parameters;                                 /* of -mregparm */
  LinkTimeOptimization lto;
  ThreadModel thread_model;
  /* Each of these texts is NULL unless it is asked for. */
  const char *split_debug_name, *split_debug_output, *stack_usage_output;
  const char *recorded_command, *command_in_debug_info;
  const char *libraries; /* that the objects are to ask the linker for, between commas */
  const char *refusal;   /* what the options ask for that billow cannot do */
  Checking checking;
  Profiling profiling;
  Hardening hardening;
  Remarks remarks;
} Settings;

/* NOLINTEND(modernize-use-using) */

#endif
