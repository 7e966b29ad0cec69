/* Sorts the command line. An option is passed on only if billow is known to honour it: ignoring
 * one that changes the code would be a silent miscompile. */
#include "ast/bridge/options.h"
#include "driver/driver.h"

#include <stdio.h>

/* Groups in Clang's table, whose options are for the parser, or are ignored by Clang too. */
static const char *const accepted_groups[] = {"<Preprocessor group>",
                                              "<W/R group>",
                                              "<pedantic group>",
                                              "<O group>",
                                              "<x86 features group>",
                                              "<x86 AVX10 features group>",
                                              "<ppc features group>",
                                              "<clang ignored f group>",
                                              "<clang ignored m group>",
                                              "<clang_ignored_gcc_optimization_f_Group>",
                                              NULL};

/* The parser acts on these, or they reach the translator through its Settings. A name that starts
 * with -f or -m stands for its "no-" form too. */
static const char *const accepted_options[] = {
    /* The target */
    "--target=", "-target", "-march=", "-mcpu=", "-mtune=", "-mfpu=", "-mfloat-abi=", "-m32",
    "-m64", "-mthumb", "-mcrc", "-mnocrc", "-mstrict-align", "-munaligned-access",
    "-mgeneral-regs-only", "-msoft-float", "-mhard-float", "-mred-zone",
    "-mprefer-vector-width=", "-mfpmath=", "-moutline-atomics", "-mwavefrontsize64", "-mcumode",
    "-nogpulib", "--no-offloadlib", "-nogpuinc", "--no-offload-inc", "-mms-bitfields",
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
    "-fdiagnostics-show-line-numbers", "-fdiagnostics-fixit-info",
    "-fmessage-length=", "-fshow-column", "-fshow-source-location",
    "-fmacro-backtrace-limit=", "-fspell-checking", "-fansi-escape-codes",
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
    /* Debug information */
    "-g", "-g0", "-g1", "-g2", "-g3", "-ggdb", "-ggdb0", "-ggdb1", "-ggdb2", "-ggdb3", "-gdwarf",
    "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-gline-tables-only",
    "-fdebug-compilation-dir=", NULL};

/* Clang's own group for the linker also holds options that change the code, such as --coverage. */
static const char *const linker_options[] = {"-L",
                                             "-T",
                                             "-u",
                                             "-s",
                                             "-t",
                                             "-r",
                                             "-e",
                                             "-nostartfiles",
                                             "-static-pie",
                                             "-shared",
                                             "-static",
                                             "-static-libgcc",
                                             "-shared-libgcc",
                                             "-rdynamic",
                                             "-pie",
                                             "-no-pie",
                                             "-nostdlib",
                                             "-nodefaultlibs",
                                             "-nolibc",
                                             "-fuse-ld=",
                                             "--ld-path=",
                                             "-rtlib=",
                                             "-unwindlib=",
                                             NULL};

static const char *const questions[] = {"-dumpversion",
                                        "-dumpmachine",
                                        "-print-search-dirs",
                                        "-print-prog-name=",
                                        "-print-file-name=",
                                        "-print-libgcc-file-name",
                                        "-print-resource-dir",
                                        "-print-multi-lib",
                                        "-print-multi-directory",
                                        "-print-multi-os-directory",
                                        "-print-target-triple",
                                        "-print-effective-triple",
                                        NULL};

static const struct {
  const char *name;
  Stage stage;
} stage_options[] = {{"-E", STAGE_PREPROCESS},  {"-M", STAGE_PREPROCESS},
                     {"-MM", STAGE_PREPROCESS}, {"-fsyntax-only", STAGE_CHECK},
                     {"-S", STAGE_ASSEMBLY},    {"-c", STAGE_OBJECT}};

static const struct {
  const char *suffix, *language;
  InputKind kind;
} languages[] = {{".c", "c", INPUT_C},
                 {".i", "cpp-output", INPUT_C},
                 {".h", "c-header", INPUT_C},
                 {".s", "assembler", INPUT_ASSEMBLY},
                 {".S", "assembler-with-cpp", INPUT_ASSEMBLY},
                 {".sx", "assembler-with-cpp", INPUT_ASSEMBLY}};

static const char *const foreign_suffixes[] = {
    ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C",  ".CC", ".CPP", ".CXX",  ".ii", ".cppm", ".hpp",
    ".hh", ".m",  ".mi",  ".mm",  ".M",   ".cl", ".cu", ".hip", ".hlsl", ".ll", ".bc",   NULL};

typedef struct {
  Options *options;
  const char *language;  /* of the latest -x */
  GPtrArray *unhonoured; /* they do not matter if nothing is translated */
  bool is_valid;
} Sorter;

static void add_words(GPtrArray *list, const CommandArgument *argument) {
  for (const char *const *word = argument->words; *word; word++)
    g_ptr_array_add(list, (gpointer)g_intern_string(*word));
}

static void add_input(Sorter *sorter, const char *path) {
  Options *options = sorter->options;
  const char *suffix = strrchr(path, '.') ? strrchr(path, '.') : "";
  const char *language = sorter->language ? sorter->language : g_str_equal(path, "-") ? "c" : NULL;
  Input input = {INPUT_FOR_LINKER, g_intern_string(path), NULL, options->link_words->len};
  for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
    if (language ? g_str_equal(language, languages[i].language)
                 : g_str_equal(suffix, languages[i].suffix)) {
      input.kind = languages[i].kind;
      input.language = languages[i].language;
    }
  if (!input.language && (language || g_strv_contains(foreign_suffixes, suffix))) {
    report_error("'%s' is not C or assembly, the only languages that billow-cc takes", path);
    sorter->is_valid = false;
  }
  g_array_append_val(options->inputs, input);
  g_ptr_array_add(options->link_words, (gpointer)input.path);
}

static bool is_in_group(const CommandArgument *argument, const char *const *groups) {
  for (const char *const *group = argument->groups; *group; group++)
    if (g_strv_contains(groups, *group))
      return true;
  return false;
}

static bool is_accepted(const CommandArgument *argument) {
  const char *name = argument->name;
  if (is_in_group(argument, accepted_groups) || g_strv_contains(accepted_options, name))
    return true;
  /* Some turn off what is off already. */
  if (g_str_has_prefix(name, "-fno-sanitize") ||
      (argument->value && g_str_equal(argument->value, "none") &&
       (g_str_equal(name, "-fcf-protection=") || g_str_equal(name, "-mbranch-protection="))))
    return true;
  if (!g_str_has_prefix(name, "-fno-") && !g_str_has_prefix(name, "-mno-"))
    return false;
  g_autofree char *positive = g_strdup_printf("%.2s%s", name, name + strlen("-fno-"));
  return g_strv_contains(accepted_options, positive);
}

/* Returns false if it is not one of the driver's own. */
static bool read_driver_option(Sorter *sorter, const char *name, const char *value) {
  Options *options = sorter->options;
  for (size_t i = 0; i < G_N_ELEMENTS(stage_options); i++)
    if (g_str_equal(name, stage_options[i].name)) {
      options->stage = MIN(options->stage, stage_options[i].stage);
      return true;
    }
  if (g_str_equal(name, "-o"))
    options->output = g_intern_string(value);
  else if (g_str_equal(name, "-x"))
    sorter->language = g_str_equal(value, "none") ? NULL : g_intern_string(value);
  else if (g_str_equal(name, "-emit-llvm"))
    options->emits_llvm = true;
  else if (g_str_equal(name, "-v"))
    options->is_verbose = true;
  else if (g_str_equal(name, "-help"))
    options->wants_help = true;
  else if (g_str_equal(name, "--version"))
    options->wants_version = true;
  else if (g_strv_contains(questions, name))
    options->is_question = true;
  else
    return false;
  return true;
}

static void sort_option(Sorter *sorter, const CommandArgument *argument) {
  Options *options = sorter->options;
  if (read_driver_option(sorter, argument->name, argument->value))
    return;
  add_words(options->link_words, argument);
  options->has_linker_inputs |= argument->is_linker_input;
  if (is_accepted(argument)) {
    /* Clang's driver would keep this one from C. */
    if (g_str_equal(argument->name, "-fcoroutines"))
      g_ptr_array_add(options->compile_words, "-Xclang");
    add_words(options->compile_words, argument);
  } else if (g_str_equal(argument->name, "-Wa,") || g_str_equal(argument->name, "-Xassembler")) {
    add_words(options->assembler_words, argument);
  } else if (!argument->is_linker_input && !g_strv_contains(linker_options, argument->name)) {
    g_autofree char *written = g_strjoinv(" ", (char **)argument->words);
    g_ptr_array_add(sorter->unhonoured, (gpointer)g_intern_string(written));
  }
}

static void sort_argument(void *context, const CommandArgument *argument) {
  Sorter *sorter = context;
  if (argument->words)
    add_words(sorter->options->all_words, argument);
  if (argument->kind == ARGUMENT_INPUT) {
    add_input(sorter, argument->value);
  } else if (argument->kind == ARGUMENT_OPTION) {
    sort_option(sorter, argument);
  } else {
    report_error(argument->kind == ARGUMENT_UNKNOWN      ? "unknown argument: '%s'"
                 : argument->kind == ARGUMENT_INCOMPLETE ? "argument to '%s' is missing"
                                                         : "%s",
                 argument->kind == ARGUMENT_UNKNOWN ? argument->value : argument->name);
    sorter->is_valid = false;
  }
}

static bool translates_something(const Options *options) {
  for (unsigned i = 0; i < options->inputs->len; i++)
    if (g_array_index(options->inputs, Input, i).kind == INPUT_C)
      return options->stage != STAGE_PREPROCESS;
  return false;
}

bool parse_options(int argc, char **argv, Options *options) {
  *options = (Options){.stage = STAGE_LINK,
                       .inputs = g_array_new(false, false, sizeof(Input)),
                       .compile_words = g_ptr_array_new(),
                       .assembler_words = g_ptr_array_new(),
                       .link_words = g_ptr_array_new(),
                       .all_words = g_ptr_array_new()};
  g_autoptr(GPtrArray) unhonoured = g_ptr_array_new();
  Sorter sorter = {options, NULL, unhonoured, true};
  bridge_split_arguments((const char *const *)argv + 1, argc - 1, sort_argument, &sorter);
  if (!translates_something(options))
    return sorter.is_valid;
  /* LLVM marks the stack as not executable anyway. */
  for (unsigned i = 0; i < options->assembler_words->len; i++)
    if (!g_str_equal(options->assembler_words->pdata[i], "-Wa,--noexecstack"))
      g_ptr_array_add(unhonoured, options->assembler_words->pdata[i]);
  for (unsigned i = 0; i < unhonoured->len; i++)
    report_error("billow does not support the option '%s'", (const char *)unhonoured->pdata[i]);
  return sorter.is_valid && unhonoured->len == 0;
}

void free_options(Options *options) {
  g_array_unref(options->inputs);
  g_ptr_array_unref(options->compile_words);
  g_ptr_array_unref(options->assembler_words);
  g_ptr_array_unref(options->link_words);
  g_ptr_array_unref(options->all_words);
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
