/* The attributes that billow admits. Ignoring one would be a silent miscompile, so any other is an
 * error, and __has_attribute denies it. Each row names its test in testsuite/effects, which fails
 * unless it shows, for each name, the effect that Clang gives that. */
#include "translate/target/target.h"

#include <stdio.h>

typedef struct {
  const char *test;
  const char *names; /* " one another " */
} Row;

// clang-format off
static const Row rows[] = {
    {"symbols",
     " alias common constructor destructor gnu_inline ifunc internal_linkage nocommon"
     " overloadable retain section tls_model used visibility weak weak_import weakref "},
    {"section-pragmas", " text-section data-section bss-section rodata-section relro-section "},
    {"layout",
     " address_space aligned ext_vector_type gcc_struct may_alias mode ms_struct packed"
     " transparent_union vector_size "},
    {"inlining",
     " always_inline disable_tail_calls flatten minsize musttail noinline not_tail_called optnone "},
    {"frames",
     " cleanup force_align_arg_pointer naked no_builtin no_stack_protector nocf_check nouwtable"
     " target zero_call_used_regs "},
    {"checking-options",
     " disable_sanitizer_instrumentation no_address_safety_analysis no_sanitize no_sanitize_address"
     " no_sanitize_thread "},
    {"profiling-options",
     " no_instrument_function no_profile_instrument_function patchable_function_entry "},
    {"kernel-options", " no_speculative_load_hardening no_split_stack "},
    {"protections", " uninitialized "},
    {"versions", " target_clones target_version "},
    {"windows", " code_seg noalias selectany strict_gs_check thread "},
    {"vector-width", " min_vector_width "},
    {"promises",
     " align_value alloc_align alloc_size assume assume_aligned const malloc noescape nonnull"
     " noreturn pure returns_nonnull returns_twice "},
    {"object-sizes",
     " counted_by counted_by_or_null pass_dynamic_object_size pass_object_size sized_by"
     " sized_by_or_null "},
    {"branches", " code_align likely loop unlikely "},
    {"notes-in-ir", " annotate callback loader_uninitialized "},
    {"debug-attributes", " artificial nodebug "},
    {"forbidden-calls", " error warning "},
    {"parser-attributes", " diagnose_if enable_if unavailable "},
    {"warning-attributes",
     " allocating analyzer_noreturn argument_with_type_tag availability blocking deprecated"
     " diagnose_as_builtin enforce_read_only_placement enforce_tcb enforce_tcb_leaf"
     " enum_extensibility fallthrough flag_enum format format_arg format_matches lifetimebound"
     " maybe_unused nodiscard noderef nonallocating nonblocking nonstring pointer_with_type_tag"
     " require_explicit_initialization sentinel type_tag_for_datatype unsafe_buffer_usage unused"
     " warn_unused_result "},
    {"lock-attributes",
     " acquire_capability acquire_shared_capability acquired_after acquired_before"
     " assert_capability assert_exclusive_lock assert_shared_capability assert_shared_lock"
     " capability exclusive_lock_function exclusive_locks_required exclusive_trylock_function"
     " guarded_by guarded_var lock_returned lockable locks_excluded no_thread_safety_analysis"
     " pt_guarded_by pt_guarded_var reentrant_capability release_capability"
     " release_generic_capability release_shared_capability requires_capability"
     " requires_shared_capability shared_capability shared_lock_function shared_locks_required"
     " shared_trylock_function try_acquire_capability try_acquire_shared_capability"
     " unlock_function "},
    {"other-tools",
     " acquire_handle cdecl cfi_canonical_jump_table no_randomize_layout no_sanitize_memory"
     " ownership_holds ownership_returns ownership_takes randomize_layout release_handle suppress"
     " type_visibility use_handle xray_never_instrument "},
    {"arm-attributes",
     " __clang_arm_builtin_alias __clang_arm_mve_strict_polymorphism "
     " clang_builtin_alias neon_polyvector_type neon_vector_type "},
    {"gpu-atomics", " atomic "},
};

/* These are admitted where the target's convention or format lists them. */
static const Row target_rows[] = {
    {"x86-conventions", 
     " fastcall function_return intel_ocl_bicc interrupt ms_abi no_caller_saved_registers regcall"
     " regparm stdcall sysv_abi thiscall vectorcall "},
    {"windows", " dllexport dllimport "},
    {"saving-conventions", " preserve_all preserve_most preserve_none swiftcall "},
    {"arm-conventions", " pcs "},
    {"sve",
     " aarch64_sve_pcs aarch64_vector_pcs arm_sve_vector_bits __arm_locally_streaming __arm_new "},
    {"rvv", " riscv_rvv_vector_bits riscv_vector_cc "},
    {"gpu-kernels",
     " amdgpu_flat_work_group_size amdgpu_kernel amdgpu_max_num_work_groups amdgpu_num_sgpr"
     " amdgpu_num_vgpr amdgpu_waves_per_eu device_kernel nvptx_kernel "},
    {"wasm-names", " export_name import_module import_name "},
};
// clang-format on

/* These need no code of their own. */
static const struct {
  const char *test, *name, *in_llvm;
  FlagUse use;
} flags[] = {
    {"notes-in-ir", "cold", "cold", PROMISE_FLAG},
    {"notes-in-ir", "convergent", "convergent", PROMISE_FLAG},
    {"notes-in-ir", "hot", "hot", PROMISE_FLAG},
    {"notes-in-ir", "leaf", "nocallback", PROMISE_FLAG},
    {"notes-in-ir", "noduplicate", "noduplicate", PROMISE_FLAG},
    {"unmerged-calls", "nomerge", "nomerge", PROMISE_FLAG},
    {"notes-in-ir", "nothrow", "nounwind", PROMISE_FLAG},
    {"frames", "speculative_load_hardening", "speculative_load_hardening", DEFINITION_FLAG}};

/* Other spellings, which the bridge does not tell apart. */
static const struct {
  const char *spelling, *name;
} synonyms[] = {{"_Noreturn", "noreturn"},
                {"__const", "const"},
                {"align", "aligned"},
                {"allocate", "section"},
                {"builtin_alias", "clang_builtin_alias"},
                {"restrict", "malloc"},
                {"safebuffers", "no_stack_protector"}};

static bool is_in_rows(const Row *table, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (is_listed(table[i].names, name))
      return true;
  return false;
}

static bool is_dealt_with(const TargetRecord *record, const char *name) {
  const char *const lists[] = {record && record->convention ? record->convention->attributes : NULL,
                               record && record->format ? record->format->attributes : NULL};
  return (lists[0] && is_listed(lists[0], name)) || (lists[1] && is_listed(lists[1], name));
}

static bool is_admitted(const TargetRecord *record, const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
    if (g_str_equal(flags[i].name, name))
      return true;
  return is_in_rows(rows, G_N_ELEMENTS(rows), name) ||
         (is_dealt_with(record, name) && is_in_rows(target_rows, G_N_ELEMENTS(target_rows), name));
}

bool admits_attribute(const char *triple, const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
    if (g_str_equal(name, synonyms[i].spelling))
      name = synonyms[i].name;
  return is_admitted(find_record(triple), name);
}

void check_attributes(Translator *t, const Attribute *list, const char *name, Location location) {
  for (; list && list->name; list++)
    if (!is_admitted(t->record, list->name))
      error_at(t, list->location ? list->location : location,
               name && *name ? "billow does not support the attribute '%s' on '%s'"
                             : "billow does not support the attribute '%s'",
               list->name, name);
}

void add_flags(Translator *t, LLVMValueRef function_or_call, const Decl *decl, FlagUse use) {
  for (size_t i = 0; decl->attributes && i < G_N_ELEMENTS(flags); i++)
    add_flag_if(t, function_or_call, flags[i].use == use && find_attribute(decl, flags[i].name),
                flags[i].in_llvm);
}

static void print_rows(const Row *table, size_t count) {
  for (size_t i = 0; i < count; i++)
    (void)printf("attribute %s%s\n", table[i].test, table[i].names);
}

void print_admitted_attributes(void) {
  print_rows(rows, G_N_ELEMENTS(rows));
  print_rows(target_rows, G_N_ELEMENTS(target_rows));
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
    (void)printf("attribute %s %s\n", flags[i].test, flags[i].name);
}
