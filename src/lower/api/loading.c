/* Loads a user's definitions. The generator reads and checks them in a process of its own, since it
 * ends at the first mistake, and since a wrong definition can make LLVM crash. */
#include "generated-places.h"
#include "lower/api/library.h"
#include "lower/image.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXTENDER "billow-extend"

/* From the file that holds this code, so that an installation can be moved: a program that is not
 * yet installed, a plugin, the shared library, an installed program, or a host that has linked it
 * in. */
static bool find_generator(char path[PATH_MAX]) {
  static const char places[][sizeof OWN_FOLDER + sizeof OWN_FOLDER_FROM_LIBRARY + sizeof ".libs"] =
      {".libs", ".", OWN_FOLDER_FROM_LIBRARY, OWN_FOLDER};
  Dl_info facts;
  struct link_map *object = NULL;
  char own[PATH_MAX];
  const bool is_placed = dladdr1(places, &facts, (void **)&object, RTLD_DL_LINKMAP) &&
                         realpath(*object->l_name ? object->l_name : "/proc/self/exe", own);
  for (size_t i = 0; is_placed && i < sizeof places / sizeof *places; i++)
    if (snprintf(path, PATH_MAX, "%.*s/%s/" EXTENDER, (int)(strrchr(own, '/') - own), own,
                 places[i]) < PATH_MAX &&
        access(path, X_OK) == 0)
      return true;
  (void)snprintf(path, PATH_MAX, "%s", INSTALLED_FOLDER "/" EXTENDER);
  return access(path, X_OK) == 0;
}

/* All that it prints goes to `output`. Returns 0, or an errno. */
static int run_generator(char *program, const char *path, int output) {
  posix_spawn_file_actions_t actions;
  int fault = posix_spawn_file_actions_init(&actions);
  if (fault)
    return fault;
  char *const words[] = {program, "--", (char *)path, NULL};
  pid_t child;
  fault = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  fault = fault ? fault : posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  fault = fault ? fault : posix_spawn(&child, program, &actions, NULL, words, environ);
  (void)posix_spawn_file_actions_destroy(&actions);
  /* A host may collect its children itself, so only the output says how it went. */
  while (!fault && waitpid(child, NULL, 0) < 0 && errno == EINTR)
    continue;
  return fault;
}

/* With a NUL after it. NULL sets errno. */
static char *read_whole(int file, size_t *size) {
  struct stat facts;
  char *bytes = fstat(file, &facts) == 0 ? calloc((size_t)facts.st_size + 1, 1) : NULL;
  if (bytes && pread(file, bytes, (size_t)facts.st_size, 0) != facts.st_size) {
    free(bytes);
    return NULL;
  }
  *size = bytes ? (size_t)facts.st_size : 0;
  return bytes;
}

static const Tables *open_image(char *bytes, const Tables *beneath) {
  const Image *image = (const Image *)bytes;
  TableBlock *block = (TableBlock *)(bytes + sizeof *image);
  Tables *tables = &block->tables;
  tables->beneath = beneath;
  tables->entries = block->rows;
  tables->meanings = block->rows + tables->entry_count;
  tables->nodes = (const Node *)(bytes + image->nodes);
  tables->children = (const NodeId *)(bytes + image->children);
  tables->parameters = (const Parameter *)(bytes + image->parameters);
  tables->intrinsics = (const Intrinsic *)(bytes + image->intrinsics);
  tables->text = bytes + image->text;
  return tables;
}

/* The error, and then its notes, on one line. */
static billow_status pass_on_messages(char *messages, const char *path, billow_error *error) {
  size_t length = strlen(messages);
  if (length && messages[length - 1] == '\n')
    messages[--length] = '\0';
  for (char *end = messages; (end = strchr(end, '\n')) != NULL;)
    *end = ' ';
  return length ? refuse(error, BILLOW_BAD_DEFINITIONS, -1, "%s", messages)
                : refuse(error, BILLOW_BAD_DEFINITIONS, -1,
                         "%s:1:1: error: " EXTENDER " ended without a result", path);
}

billow_status billow_target_load(billow_target *target, const char *path, billow_error *error) {
  if (!target || !path)
    return refuse(error, BILLOW_UNKNOWN_TARGET, -1, "a target and a path are needed");
  char program[PATH_MAX];
  if (!find_generator(program))
    return refuse(error, BILLOW_CANNOT_LOWER, -1, "cannot find '%s'", program);
  const int output = memfd_create(EXTENDER, MFD_CLOEXEC);
  int fault = output < 0 ? errno : run_generator(program, path, output);
  size_t size = 0;
  char *bytes = fault || output < 0 ? NULL : read_whole(output, &size);
  fault = fault ? fault : errno;
  if (output >= 0)
    (void)close(output);
  char cause[128];
  if (!bytes)
    return refuse(error, BILLOW_CANNOT_LOWER, -1, "cannot run '%s': %s", program,
                  strerror_r(fault, cause, sizeof cause));

  const Image *image = (const Image *)bytes;
  if (size > sizeof *image && strcmp(bytes, IMAGE_MARK) == 0 && image->size == size) {
    target->top = open_image(bytes, target->top);
    target->own_layers++;
    return BILLOW_OK;
  }
  const billow_status status = pass_on_messages(bytes, path, error);
  free(bytes);
  return status;
}

void unload_layers(billow_target *target) {
  for (; target->own_layers; target->own_layers--) {
    const Tables *layer = target->top;
    target->top = layer->beneath;
    free((char *)layer - sizeof(Image));
  }
}

void billow_target_borrow(billow_target *target, const billow_target *lender) {
  if (!target || !lender || target == lender)
    return;
  unload_layers(target);
  target->top = lender->top;
}
