/* The options that billow admits. Ignoring one that changes the code would be a silent miscompile,
 * so any other is an error. Each row names its test in testsuite/effects, which fails unless it
 * shows, for each option, the effect that Clang gives that. */
#include "frontend/frontend.h"

#include <stdio.h>

typedef struct {
  const char *test, *names;
} Row;

// clang-format off
/* Groups in Clang's table, whose options are for the parser, choose features, or do nothing. */
static const Row groups[] = {
    {"preprocessor-options", "<Preprocessor group>"},
    {"message-options", "<W group>"},
    {"message-options", "<pedantic group>"},
    {"optimisations", "<O group>"},
    {"target-options", "<x86 features group>"},
    {"altivec-options", "<ppc features group>"},
    {"gpu-options", "<amdgpu features group>"},
    {"wasm-names", "<wasm features group>"},
    {"loongarch-options", "<loongarch features group>"},
    {"ignored-options", "<clang ignored f group>"},
    {"ignored-options", "<clang ignored m group>"},
    {"ignored-options", "<clang_ignored_gcc_optimization_f_Group>"},
};

/* The parser acts on these, or they reach the translator through its Settings. They have the names
 * of Clang's table, without aliases. A name with a value after it admits that value alone. */
static const Row options[] = {
    {"target-options",
     " --target= -march= -mcpu= -mtune= -m32 -m64 -mprefer-vector-width= -mgeneral-regs-only"
     " -mred-zone -mno-red-zone -mstackrealign -mno-stackrealign -mcmodel="
     " -mlarge-data-threshold= "},
    {"arm-options",
     " -mfpu= -mfloat-abi= -mfpmath= -mthumb -mno-thumb -mcrc -mnocrc -mstrict-align"
     " -mno-strict-align -munaligned-access -mno-unaligned-access -msoft-float -mno-soft-float"
     " -mhard-float -moutline-atomics -mno-outline-atomics -mbranch-protection="
     " -msign-return-address= -mlittle-endian -ffixed-x18 -mfix-cortex-a53-835769"
     " -mno-fix-cortex-a53-835769 "},
    {"gpu-options",
     " -mwavefrontsize64 -mno-wavefrontsize64 -mcode-object-version= --cuda-feature="
     " --no-offloadlib --no-offload-inc --cuda-path= --ptxas-path= "},
    {"gpu-atomics",
     " -fatomic-remote-memory -fno-atomic-remote-memory -fatomic-fine-grained-memory"
     " -fno-atomic-fine-grained-memory -fatomic-ignore-denormal-mode"
     " -fno-atomic-ignore-denormal-mode "},
    {"altivec-options", " -faltivec-src-compat= "},
    {"sve", " -msve-vector-bits= -msve-streaming-vector-bits= "},
    {"rvv", " -mrvv-vector-bits= -menable-experimental-extensions "},
    {"abi-options", " -mabi=lp64 -mabi=lp64s -mabi=lp64f -mabi=lp64d -mabi=ilp32 -mabi=ilp32f -mabi=ilp32d "},
    {"systemz-options", " -mvx -mno-vx -mhtm -mno-htm -fzvector -fno-zvector "},
    {"search-options",
     " --sysroot= --gcc-toolchain= --gcc-install-dir= -B -resource-dir -nostdinc -nostdlibinc"
     " -nobuiltininc -undef -pthread -pipe -Qunused-arguments -no-canonical-prefixes"
     " -canonical-prefixes "},
    {"language-options",
     " -std= -ansi -ftrigraphs -fno-trigraphs -fdigraphs -fno-digraphs -fasm -fno-asm"
     " -fgnu-keywords -fno-gnu-keywords -fgnu89-inline -fno-gnu89-inline -fgnuc-version="
     " -fms-extensions -fno-ms-extensions -fdeclspec -fno-declspec -fdollars-in-identifiers"
     " -fno-dollars-in-identifiers -ffreestanding -fhosted -fsigned-char -fno-signed-char"
     " -funsigned-char -fno-unsigned-char -fshort-enums -fno-short-enums -fshort-wchar"
     " -fno-short-wchar -fpack-struct -fno-pack-struct -fpack-struct= -mms-bitfields"
     " -mno-ms-bitfields -flax-vector-conversions= -fstrict-flex-arrays= -fbracket-depth="
     " -finput-charset= -fexec-charset= -fsigned-bitfields -fexceptions -fno-exceptions"
     " -fcoroutines -fno-coroutines -fmacro-prefix-map= "},
    {"message-options",
     " -w -ferror-limit= -fcolor-diagnostics -fno-color-diagnostics -fdiagnostics-color="
     " -fcaret-diagnostics -fno-caret-diagnostics -fdiagnostics-show-option"
     " -fno-diagnostics-show-option -fdiagnostics-format= -fdiagnostics-absolute-paths"
     " -fdiagnostics-show-line-numbers -fno-diagnostics-show-line-numbers"
     " -fdiagnostics-fixit-info -fno-diagnostics-fixit-info -fmessage-length= -fshow-column"
     " -fno-show-column -fshow-source-location -fno-show-source-location -fmacro-backtrace-limit="
     " -fspell-checking -fno-spell-checking -fansi-escape-codes "},
    {"assumptions",
     " -fwrapv -fno-wrapv -fwrapv-pointer -fno-wrapv-pointer -fstrict-overflow"
     " -fno-strict-overflow -fstrict-aliasing -fno-strict-aliasing -fdelete-null-pointer-checks"
     " -fno-delete-null-pointer-checks -ffinite-loops -fno-finite-loops -fbuiltin -fno-builtin"
     " -fno-builtin- "},
    {"optimisations",
     " -fno-inline -finline-hint-functions"
     " -finline-functions -fno-inline-functions -funroll-loops -fno-unroll-loops"
     " -fvectorize -fno-vectorize -fslp-vectorize -fno-slp-vectorize -fjump-tables"
     " -fno-jump-tables -foptimize-sibling-calls -fno-optimize-sibling-calls"
     " -fmerge-all-constants -fno-merge-all-constants "},
    {"lto-options", " -flto= -fno-lto -ffat-lto-objects -fno-fat-lto-objects "},
    {"checking-options",
     " -fsanitize= -fno-sanitize= -fsanitize-recover= -fno-sanitize-recover= -fsanitize-trap="
     " -fno-sanitize-trap= -fsanitize-minimal-runtime -fsanitize-coverage= -fno-sanitize-coverage="
     " -fsanitize-ignorelist= -fno-sanitize-ignorelist -fsanitize-address-use-after-scope"
     " -fno-sanitize-address-use-after-scope -fsanitize-address-use-after-return="
     " -fsanitize-undefined-strip-path-components= -ftrapv "},
    {"profiling-options",
     " -coverage -fprofile-arcs -fno-profile-arcs -ftest-coverage -fno-test-coverage"
     " -fprofile-filter-files= -fprofile-exclude-files= -fprofile-update= -fprofile-generate"
     " -fprofile-generate= -fno-profile-generate -fprofile-use= -fprofile-instr-use"
     " -fprofile-instr-use= -fno-profile-instr-use -fprofile-sample-use= -pg -mfentry"
     " -finstrument-functions -finstrument-functions-after-inlining -fpatchable-function-entry="
     " -Rpass= -Rpass-missed= -Rpass-analysis= "},
    {"kernel-options",
     " -mretpoline -mno-retpoline -mfunction-return= -mindirect-branch-cs-prefix -mharden-sls="
     " -mspeculative-load-hardening -mno-speculative-load-hardening -mregparm= -freg-struct-return"
     " -fpcc-struct-return -mstack-alignment= -mskip-rax-setup -mno-skip-rax-setup"
     " -mstack-protector-guard= -mstack-protector-guard-reg= -mstack-protector-guard-symbol="
     " -mstack-protector-guard-offset= -falign-functions= -falign-loops= -fsplit-stack"
     " -fno-split-stack -fstack-usage -fstack-size-section -fno-stack-size-section "},
    {"versions", " -rtlib= -mno-fmv "},
    {"simd-loops", " -fopenmp-simd -fno-openmp-simd "},
    {"windows",
     " -fms-compatibility -fno-ms-compatibility -fms-compatibility-version= -fms-runtime-lib="
     " -fauto-import -fno-auto-import -mstack-arg-probe -mno-stack-arg-probe -municode"
     " -gcodeview "},
    {"macos", " -arch -mmacos-version-min= "},
    {"float-options",
     " -ffast-math -fno-fast-math -ffp-contract= -ffp-model= -fmath-errno -fno-math-errno"
     " -ffinite-math-only -fno-finite-math-only -fhonor-nans -fno-honor-nans -fhonor-infinities"
     " -fno-honor-infinities -fsigned-zeros -fno-signed-zeros -fassociative-math"
     " -fno-associative-math -freciprocal-math -fno-reciprocal-math -fapprox-func"
     " -fno-approx-func -funsafe-math-optimizations -fno-unsafe-math-optimizations"
     " -ftrapping-math -fno-trapping-math -frounding-math -fno-rounding-math"
     " -ffp-exception-behavior= -fexcess-precision= -fcx-limited-range -fno-cx-limited-range "},
    {"object-options",
     " -fPIC -fno-PIC -fpic -fno-pic -fPIE -fno-PIE -fpie -fno-pie -fplt -fno-plt"
     " -fsemantic-interposition -fno-semantic-interposition -fdirect-access-external-data"
     " -fno-direct-access-external-data -femulated-tls -fno-emulated-tls -fcommon -fno-common"
     " -fvisibility= -ffunction-sections -fno-function-sections -fdata-sections"
     " -fno-data-sections -funwind-tables -fno-unwind-tables -fasynchronous-unwind-tables"
     " -fno-asynchronous-unwind-tables -faddrsig -fno-addrsig -fintegrated-as -Wa,--noexecstack"
     " -Xassembler--noexecstack -Wa,--fatal-warnings -Wa,-mrelax-relocations=no -mtls-dialect="
     " -ftls-model= -fzero-initialized-in-bss -fno-zero-initialized-in-bss -funique-section-names"
     " -fno-unique-section-names "},
    {"protections",
     " -fstack-protector -fno-stack-protector -fstack-protector-strong -fstack-protector-all"
     " --param -fstack-clash-protection -fno-stack-clash-protection -fcf-protection="
     " -fomit-frame-pointer -fno-omit-frame-pointer -momit-leaf-frame-pointer"
     " -mno-omit-leaf-frame-pointer -ftrivial-auto-var-init= -fzero-call-used-regs= "},
    {"text-options",
     " -fverbose-asm -fno-verbose-asm -fdiscard-value-names -fno-discard-value-names -Qy -Qn"
     " -frecord-command-line -fno-record-command-line "},
    {"debug-options",
     " -g -g0 -g2 -g3 -ggdb -ggdb0 -ggdb1 -ggdb2 -ggdb3 -gdwarf -gdwarf-2 -gdwarf-3 -gdwarf-4"
     " -gdwarf-5 -gline-tables-only -fdebug-prefix-map= -ffile-prefix-map="
     " -fdebug-compilation-dir= -ffile-compilation-dir= -fdebug-default-version="
     " -grecord-command-line -gno-record-command-line -gsplit-dwarf -gsplit-dwarf=split -gno-split-dwarf"
     " -gz= -gcolumn-info -gno-column-info -gstrict-dwarf -gno-strict-dwarf "},
    {"ignored-options", " -specs= "},
};

/* In those groups, yet they would do what billow cannot. */
static const char *const exceptions[] = {"-include-pch", "-fmodule-file=", NULL};

/* Clang's own group for the linker also holds options that change the code, such as --coverage. */
static const char *const linker_options[] = {
    "-L", "-T", "-u", "-s", "-t", "-r", "-e", "-nostartfiles", "-static-pie", "-shared", "-static",
    "-static-libgcc", "-shared-libgcc", "-rdynamic", "-pie", "-no-pie", "-nostdlib",
    "-nodefaultlibs", "-nolibc", "-fuse-ld=", "--ld-path=", "-mthreads", "-unwindlib=",
    "-mexec-model=", "-static-libsan", "-shared-libsan", "-flto-jobs=", "-mwindows", "-mconsole",
    "-mdll", "-dynamiclib", "-bundle", "-install_name", "-current_version",
    "-compatibility_version", "-undefined", "-dead_strip", "-exported_symbols_list",
    "-headerpad_max_install_names", "-flat_namespace", NULL};

static const char *const questions[] = {
    "-dumpversion", "-dumpmachine", "-print-search-dirs", "-print-prog-name=", "-print-file-name=",
    "-print-libgcc-file-name", "-print-resource-dir", "-print-multi-lib", "-print-multi-directory",
    "-print-multi-os-directory", "-print-target-triple", "-print-effective-triple",
    "-print-runtime-dir", "-###", NULL};
// clang-format on

static bool has_row(const char *name, const char *value) {
  g_autofree char *word = g_strconcat(" ", name, value, " ", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (strstr(options[i].names, word))
      return true;
  return false;
}

bool is_honoured(const CommandArgument *argument) {
  for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
    if (g_strv_contains(argument->groups, groups[i].names))
      return !g_strv_contains(exceptions, argument->name);
  return has_row(argument->name, "") ||
         (argument->value && !argument->values[1] && !strchr(argument->value, ' ') &&
          has_row(argument->name, argument->value));
}

bool is_for_preprocessor(const CommandArgument *argument) {
  return g_strv_contains(argument->groups, "<Preprocessor group>");
}

bool is_for_linker(const CommandArgument *argument) {
  return argument->is_linker_input || g_strv_contains(linker_options, argument->name);
}

bool is_question(const char *name) {
  return g_strv_contains(questions, name);
}

void print_help(void) {
  (void)fputs(
      "Usage: billow-cc [options] file...\n"
      "Translates C to LLVM IR, and on to assembly, objects or programs. The options are "
      "Clang's.\n\n"
      "  -S -emit-llvm      write IR as text          -o FILE            where to write; - is "
      "stdout\n"
      "  -c -emit-llvm      write bitcode             -O0 ... -O3, -Os   optimise\n"
      "  -S                 write assembly            -g                 add debug information\n"
      "  -c                 write an object file      --target=TRIPLE    compile for another "
      "machine\n"
      "  -E                 only preprocess           -march=, -mcpu=    choose the processor\n"
      "  -fsyntax-only      only check                -I, -D, -std=, -W  as in Clang\n\n"
      "  -fportable-builtins  lower builtins to IR that any target can compile\n"
      "  -fportable-builtins=plain|scalar\n"
      "                       also use no intrinsic of LLVM's; or no vector arithmetic either\n"
      "  -fdefinitions=FILE   add the builtins and meanings of a .def file\n"
      "  -fguest=NAME         compile code for the intrinsics of x86, neon (AArch64), arm "
      "(32-bit)\n"
      "                       or wasm on any target\n"
      "  -fguest-macros       show the project's files the guest's macros, such as __x86_64__\n"
      "  -fguest-cpu=CPU      limit the features that the program finds, as with cpuid\n"
      "  -j [N]               compile the files on N threads, or on one for each processor\n"
      "  -save-temps[=obj]    keep the preprocessed text, the first IR and the assembly\n"
      "  -ftime-report        show where the time goes\n"
      "  -fno-slice-headers   parse the intrinsic headers whole, which is only slower\n"
      "  --print-admitted     list the options and attributes that billow takes\n\n"
      "These are honoured too. Any other option that would change the code is an error.\n",
      stdout);
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
    g_auto(GStrv) names = g_strsplit(options[i].names + 1, " ", 0);
    size_t column = 0;
    for (char **name = names; **name; name++) {
      const bool starts_line = column == 0 || column + strlen(*name) > 94;
      column = (starts_line ? 1 : column) + 1 + strlen(*name);
      (void)printf("%s %s", starts_line ? "\n " : "", *name);
    }
  }
  (void)putchar('\n');
}

void print_admitted(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
    (void)printf("group %s %s\n", groups[i].test, groups[i].names);
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    (void)printf("option %s%s\n", options[i].test, options[i].names);
  print_admitted_attributes();
}
