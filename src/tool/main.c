#include "config.h"

#include "tool/tool.h"

#include <locale.h>
#include <stdio.h>

static const struct {
  const char *name, *summary;
  Status (*run)(int argc, char **argv);
} commands[] = {
    {"list", "list the builtins and intrinsics, by target, feature and name", run_list},
    {"explain", "show what a builtin or an intrinsic becomes", run_explain},
    {"scan", "find what C or IR needs, and what it costs on another processor", run_scan},
    {"export", "write meanings as a C header, or as IR for an older LLVM", run_export},
    {"flags", "print the flags with which Clang compiles for a guest", run_flags},
    {"wrap", "run Clang with billow-cc's flags for a guest", run_wrap}};

static void print_usage(FILE *stream) {
  (void)fputs("Usage: billow COMMAND [options]\n\n", stream);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    (void)fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
  (void)fputs("\n'billow COMMAND --help' shows a command's options.\n", stream);
}

static Status run(int argc, char **argv) {
  if (argc < 2) {
    print_usage(stderr);
    return STATUS_TROUBLE;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(argv[1], commands[i].name)) {
      g_autofree char *name = g_strconcat("billow ", argv[1], NULL);
      g_set_prgname(name);
      return commands[i].run(argc - 1, argv + 1);
    }
  if (g_str_equal(argv[1], "--version"))
    (void)puts(PACKAGE_STRING);
  else if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h"))
    print_usage(stdout);
  else
    return complain("there is no command '%s'; try list, explain, scan, export, flags or wrap",
                    argv[1]);
  return STATUS_YES;
}

int main(int argc, char **argv) {
  (void)setlocale(LC_CTYPE, "");
  install_guards();
  const Status status = run(argc, argv);
  remove_temporaries();
  if (fflush(stdout) != 0 || ferror(stdout))
    return complain("cannot write the output");
  return status;
}
