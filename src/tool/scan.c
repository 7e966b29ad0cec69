/* billow scan */
#include "tool/scan.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
  char **allowed_flags; /* of --require, or NULL */
  Machine destination;  /* its triple is NULL without --target */
  bool wants_json;
} Choices;

static json_t *scan_with_progress(const Command *command, const Choices *choices, unsigned index,
                                  unsigned count) {
  const bool shows_progress = isatty(STDERR_FILENO);
  if (shows_progress)
    (void)fprintf(stderr, "[%u/%u] %.60s\r", index + 1, count, command->path);
  g_autoptr(json_t) found = scan_file(command, choices->allowed_flags);
  if (shows_progress)
    (void)fputs("\033[K", stderr);
  json_t *report = json_pack("{so so}", "file", text_json(command->path), "directory",
                             text_json(command->directory));
  json_object_update(report, found);
  if (text_at(report, "error"))
    (void)fprintf(stderr, "%sbillow: error: cannot scan '%s'\n", text_at(report, "error"),
                  command->path);
  return report;
}

/* Returns whether any use blocks the port. */
static bool finish_uses(const json_t *uses, const Choices *choices, json_t *known_costs) {
  bool is_blocked = false;
  for (size_t i = 0; i < json_array_size(uses); i++) {
    json_t *use = json_array_get(uses, i);
    if (choices->destination.triple)
      add_cost(use, choices->destination, known_costs);
    is_blocked |= text_at(use, "blocker") != NULL;
    json_object_del(use, "forms");
  }
  return is_blocked;
}

static Status scan_all(const GArray *commands, const Choices *choices) {
  g_autoptr(json_t) reports = json_array();
  g_autoptr(json_t) known_costs = json_object();
  Status status = STATUS_YES;
  for (unsigned i = 0; i < commands->len; i++) {
    json_t *report =
        scan_with_progress(&g_array_index(commands, Command, i), choices, i, commands->len);
    const bool is_blocked = finish_uses(json_object_get(report, "uses"), choices, known_costs);
    if (text_at(report, "error"))
      status = STATUS_TROUBLE;
    else if (!choices->wants_json)
      print_file(report);
    if (is_blocked || json_is_false(json_object_get(report, "allowed")))
      status = MAX(status, STATUS_NO);
    json_array_append_new(reports, report);
  }
  if (choices->wants_json)
    print_json(reports);
  else if (choices->destination.triple)
    print_summary(reports, choices->destination);
  return status;
}

static bool is_chosen(const Command *command, char *const *files) {
  g_autofree char *path = path_from(command->directory, command->path);
  for (char *const *file = files; *file; file++)
    if (is_same_path(path, *file))
      return true;
  return !*files;
}

static bool find_commands(GArray *commands, const char *database, char *const *files,
                          char *const *flags) {
  for (char *const *file = files; !database && *file; file++) {
    const Command command = read_command(*file, flags);
    g_array_append_val(commands, command);
  }
  if (database && !read_compile_commands(commands, database, flags))
    return false;
  for (char *const *file = files; database && *file; file++) {
    unsigned i = 0;
    while (i < commands->len &&
           !is_chosen(&g_array_index(commands, Command, i), (char *[]){*file, NULL}))
      i++;
    if (i == commands->len)
      return !complain("'%s' has no command for '%s'", database, *file);
  }
  for (unsigned i = commands->len; database && i--;)
    if (!is_chosen(&g_array_index(commands, Command, i), files))
      g_array_remove_index(commands, i);
  return commands->len || !complain("there are no C files to scan");
}

Status run_scan(int argc, char **argv) {
  char **flags = cut_compiler_flags(&argc, argv);
  g_autofree char *database = NULL;
  g_autofree char *required = NULL;
  g_autofree char *triple = NULL;
  g_autofree char *cpu = NULL;
  gboolean wants_json = false;
  const GOptionEntry options[] = {
      {"project", 'p', 0, G_OPTION_ARG_FILENAME, (void *)&database,
       "A compile_commands.json, or its folder", "PATH"},
      {"require", 0, 0, G_OPTION_ARG_STRING, (void *)&required,
       "Exit with 1 if the code needs more than these flags give, such as -march=x86-64-v2",
       "FLAGS"},
      {"target", 't', 0, G_OPTION_ARG_STRING, (void *)&triple,
       "Say what each use costs there, and what blocks the port", "TRIPLE"},
      {"cpu", 'c', 0, G_OPTION_ARG_STRING, (void *)&cpu, "That target's processor", "CPU"},
      DEFINITIONS_OPTION,
      G_OPTION_ENTRY_NULL};
  if (!read_options(
          &argc, &argv, "[FILE...] [-- COMPILER-FLAGS]",
          "Reports the builtins that C or IR files reach, and the features that they need.",
          options, &wants_json))
    return STATUS_TROUBLE;
  if (!check_machine(triple, cpu))
    return STATUS_TROUBLE;
  g_auto(GStrv) allowed_flags =
      required ? g_regex_split_simple("\\s+", g_strstrip(required), 0, 0) : NULL;
  for (char **flag = allowed_flags; flag && *flag; flag++)
    if (**flag != '-')
      return complain("--require takes compiler flags, such as -mavx2, and not '%s'", *flag);
  g_autoptr(GArray) commands = new_commands();
  return find_commands(commands, database, argv + 1, flags)
             ? scan_all(commands, &(Choices){allowed_flags, {triple, cpu, ""}, wants_json})
             : STATUS_TROUBLE;
}
