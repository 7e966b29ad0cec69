/* Which options billow honours. Ignoring one that changes the code would be a silent miscompile,
 * so an option that is not here is an error. */
#include "driver/driver.h"

#include <stdio.h>

// clang-format off
/* Groups in Clang's table, whose options are for the parser, or are ignored by Clang too. */
static const char *const accepted_groups[] = {
    "<Preprocessor group>", "<W/R group>", "<pedantic group>", "<O group>", "<x86 features group>",
    "<x86 AVX10 features group>", "<ppc features group>", "<amdgpu features group>",
    "<wasm features group>", "<wasm driver features group>", "<clang ignored f group>",
    "<clang ignored m group>", "<clang_ignored_gcc_optimization_f_Group>", NULL};

/* The parser acts on these, or they reach the translator through its Settings. A name that starts
 * with -f or -m stands for its "no-" form too. */
static const char *const accepted_options[] = {
    /* The target */
    "--target=", "-target", "-march=", "-mcpu=", "-mtune=", "-mfpu=", "-mfloat-abi=", "-m32",
    "-m64", "-mthumb", "-mcrc", "-mnocrc", "-mstrict-align", "-munaligned-access",
    "-mgeneral-regs-only", "-msoft-float", "-mhard-float", "-mred-zone", "-mprefer-vector-width=",
    "-mfpmath=", "-moutline-atomics", "-mwavefrontsize64", "-nogpulib", "--no-offloadlib",
    "-nogpuinc", "--no-offload-inc", "-mms-bitfields", "--cuda-feature=", "--cuda-path=",
    "--ptxas-path=", "-mxnack", "-msram-ecc", "-mcode-object-version=", "-munsafe-fp-atomics",
    "-fatomic-remote-memory", "-fatomic-fine-grained-memory", "-fatomic-ignore-denormal-mode",
    "-faltivec-src-compat=",
    /* Where things are */
    "--sysroot=", "--gcc-toolchain=", "--gcc-install-dir=", "-B", "-resource-dir", "-nostdinc",
    "-nostdlibinc", "-nobuiltininc", "-undef", "-pthread", "-pipe", "-Qunused-arguments",
    "-no-canonical-prefixes", "-canonical-prefixes",
    /* The language */
    "-std=", "-ansi", "-trigraphs", "-ftrigraphs", "-fdigraphs", "-fasm", "-fgnu-keywords",
    "-fgnu89-inline", "-fgnuc-version=", "-fms-extensions", "-fdeclspec",
    "-fdollars-in-identifiers", "-ffreestanding", "-fhosted", "-fbuiltin", "-fno-builtin-",
    "-fsigned-char", "-funsigned-char", "-fshort-enums", "-fshort-wchar", "-fpack-struct",
    "-fpack-struct=", "-flax-vector-conversions=", "-fstrict-flex-arrays=", "-fbracket-depth=",
    "-finput-charset=", "-fexec-charset=", "-fpermissive", "-fsigned-bitfields", "-fexceptions",
    "-fcoroutines", "-fmacro-prefix-map=", "-fexperimental-max-bitint-width=",
    /* Diagnostics */
    "-w", "-ferror-limit=", "-fcolor-diagnostics", "-fdiagnostics-color=", "-fcaret-diagnostics",
    "-fdiagnostics-show-option", "-fdiagnostics-format=", "-fdiagnostics-absolute-paths",
    "-fdiagnostics-show-line-numbers", "-fdiagnostics-fixit-info", "-fmessage-length=",
    "-fshow-column", "-fshow-source-location", "-fmacro-backtrace-limit=", "-fspell-checking",
    "-fansi-escape-codes",
    /* What the optimiser may assume and do */
    "-fwrapv", "-fwrapv-pointer", "-fstrict-overflow", "-fstrict-aliasing",
    "-fdelete-null-pointer-checks", "-ffinite-loops", "-finline", "-finline-functions",
    "-funroll-loops", "-fvectorize", "-fslp-vectorize", "-fjump-tables", "-foptimize-sibling-calls",
    "-fmerge-all-constants", "-fno-lto", "-fno-semantic-interposition",
    /* Floating point */
    "-ffast-math", "-ffp-contract=", "-ffp-model=", "-fmath-errno", "-ffinite-math-only",
    "-fhonor-nans", "-fhonor-infinities", "-fsigned-zeros", "-fassociative-math",
    "-freciprocal-math", "-fapprox-func", "-funsafe-math-optimizations", "-ftrapping-math",
    "-frounding-math", "-ffp-exception-behavior=", "-fexcess-precision=", "-fcx-limited-range",
    /* The object file */
    "-fPIC", "-fpic", "-fPIE", "-fpie", "-fplt", "-fcommon", "-fvisibility=", "-ffunction-sections",
    "-fdata-sections", "-fstack-protector", "-fstack-protector-strong", "-fstack-protector-all",
    "-fstack-clash-protection", "-fomit-frame-pointer", "-momit-leaf-frame-pointer",
    "-funwind-tables", "-fasynchronous-unwind-tables", "-fdiscard-value-names", "-fident",
    "-fintegrated-as", "-fverbose-asm", "--param",
    "-fcf-protection=", "-mcmodel=",
    /* Debug information */
    "-fdebug-prefix-map=", "-ffile-prefix-map=",
    "-g", "-g0", "-g1", "-g2", "-g3", "-ggdb", "-ggdb0", "-ggdb1", "-ggdb2", "-ggdb3", "-gdwarf",
    "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-gline-tables-only",
    "-fdebug-compilation-dir=", NULL};

/* Clang's own group for the linker also holds options that change the code, such as --coverage. */
static const char *const linker_options[] = {
    "-L", "-T", "-u", "-s", "-t", "-r", "-e", "-nostartfiles", "-static-pie", "-shared", "-static",
    "-static-libgcc", "-shared-libgcc", "-rdynamic", "-pie", "-no-pie", "-nostdlib",
    "-nodefaultlibs", "-nolibc", "-fuse-ld=", "--ld-path=", "-rtlib=", "-unwindlib=", NULL};

static const char *const questions[] = {
    "-dumpversion", "-dumpmachine", "-print-search-dirs", "-print-prog-name=", "-print-file-name=",
    "-print-libgcc-file-name", "-print-resource-dir", "-print-multi-lib", "-print-multi-directory",
    "-print-multi-os-directory", "-print-target-triple", "-print-effective-triple", NULL};
// clang-format on

static bool is_in_group(const CommandArgument *argument, const char *const *groups) {
  for (const char *const *group = argument->groups; *group; group++)
    if (g_strv_contains(groups, *group))
      return true;
  return false;
}

bool is_honoured(const CommandArgument *argument) {
  const char *name = argument->name;
  if (is_in_group(argument, accepted_groups) || g_strv_contains(accepted_options, name))
    return true;
  /* Some turn off what is off already. */
  if (g_str_has_prefix(name, "-fno-sanitize") ||
      (g_str_equal(name, "-mbranch-protection=") && g_str_equal(argument->value, "none")))
    return true;
  if (!g_str_has_prefix(name, "-fno-") && !g_str_has_prefix(name, "-mno-"))
    return false;
  g_autofree char *positive = g_strdup_printf("%.2s%s", name, name + strlen("-fno-"));
  return g_strv_contains(accepted_options, positive);
}

bool is_for_linker(const CommandArgument *argument) {
  return argument->is_linker_input || g_strv_contains(linker_options, argument->name);
}

const char *dependency_file_of(const CommandArgument *argument) {
  if (g_str_equal(argument->name, "-MF"))
    return argument->value;
  const bool is_passed_on =
      g_str_equal(argument->name, "-Wp,") && argument->value &&
      (g_str_equal(argument->value, "-MD") || g_str_equal(argument->value, "-MMD"));
  return is_passed_on ? strrchr(argument->words[0], ',') + 1 : NULL;
}

bool makes_preprocessor_print(const CommandArgument *argument) {
  const char *path = dependency_file_of(argument);
  if (path)
    return is_special_file(path);
  if (!g_str_equal(argument->name, "-Wp,"))
    return g_strv_contains((const char *const[]){"-H", "-MJ", "-Xpreprocessor", NULL},
                           argument->name);
  /* Anything can be passed on in this way. Distributions use it for macros. */
  for (const char *comma = argument->words[0]; (comma = strchr(comma, ',')); comma++)
    if (!g_str_has_prefix(comma, ",-D") && !g_str_has_prefix(comma, ",-U"))
      return true;
  return false;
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
      "  -fguest=x86|neon     compile code for <immintrin.h> or <arm_neon.h> on any target\n"
      "  -j [N]               compile the files on N threads, or on one for each processor\n"
      "  -ftime-report        show where the time goes\n"
      "  -fno-slice-headers   parse the intrinsic headers whole, which is only slower\n\n"
      "These are honoured too, with their -fno- and -mno- forms. Any other option that would "
      "change\n"
      "the code is an error.\n",
      stdout);
  size_t column = 0;
  for (const char *const *name = accepted_options; *name; name++) {
    const bool starts_line = column == 0 || column + strlen(*name) > 94;
    column = (starts_line ? 1 : column) + 1 + strlen(*name);
    (void)printf("%s %s", starts_line ? "\n " : "", *name);
  }
  (void)putchar('\n');
}
