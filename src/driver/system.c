/* Files and other programs. */
#include "config.h"

#include "driver/driver.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A signal handler reads these, so a path is complete before it is linked in. */
typedef struct Temporary {
  const char *path;
  struct Temporary *next;
} Temporary;
static Temporary *volatile temporaries;
static const char *volatile temporary_folder;

void report_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  (void)fprintf(stderr, "billow-cc: error: %s\n", message);
}

void prepare_heap(void) {
  /* Past the reserve pages are small again, so that a large unit has no half-used one at its peak.
   */
  enum { RESERVE = 32 << 20, LARGE_BLOCK = 256 << 10 };
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
  mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
  /* The advice holds only for what is mapped, so the heap is made to grow first. */
  char *start = sbrk(0);
  mallopt(M_TOP_PAD, RESERVE);
  void *volatile block = malloc(LARGE_BLOCK / 2);
  free(block);
  mallopt(M_TOP_PAD, LARGE_BLOCK);
  (void)madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
}

bool is_special_file(const char *path) {
  struct stat status;
  return g_str_equal(path, "-") || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* A pipe, a device or a link must not be replaced by a rename. */
static bool write_in_place(const char *path, const void *data, size_t size) {
  FILE *stream = g_str_equal(path, "-") ? stdout : fopen(path, "wb");
  bool is_written = stream && fwrite(data, 1, size, stream) == size && fflush(stream) == 0;
  if (stream && stream != stdout)
    is_written = fclose(stream) == 0 && is_written;
  if (!is_written)
    report_error("cannot write '%s': %s", path, g_strerror(errno));
  return is_written;
}

bool write_output(const char *path, GBytes *contents) {
  gsize size;
  const char *data = g_bytes_get_data(contents, &size);
  if (is_special_file(path))
    return write_in_place(path, data, size);
  /* An interrupt waits, so that it cannot leave the half-written file behind. */
  sigset_t before;
  hold_interrupts(&before);
  (void)unlink(path); /* GLib would flush to the disk before it replaced a file */
  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                &error))
    report_error("cannot write '%s': %s", path, error->message);
  release_interrupts(&before);
  return !error;
}

void remove_output(const char *path) {
  if (!is_special_file(path))
    (void)unlink(path);
}

bool run_clang(const GPtrArray *words, bool is_verbose) {
  g_autoptr(GPtrArray) command = g_ptr_array_new();
  g_ptr_array_add(command, CLANG_PATH);
  if (is_verbose)
    g_ptr_array_add(command, "-v");
  g_ptr_array_extend(command, (GPtrArray *)words, NULL, NULL);
  g_ptr_array_add(command, NULL);
  g_autoptr(GError) error = NULL;
  int status;
  /* A make jobserver or a process substitution hands down descriptors. */
  if (!g_spawn_sync(NULL, (char **)command->pdata, NULL,
                    G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                    NULL, &status, &error) ||
      (!g_spawn_check_wait_status(status, &error) && error->domain != G_SPAWN_EXIT_ERROR))
    report_error("%s: %s", CLANG_PATH, error->message);
  return !error;
}

const char *temporary_path(const char *name) {
  static unsigned count;
  g_autoptr(GError) error = NULL;
  if (!temporary_folder)
    temporary_folder = g_dir_make_tmp("billow-XXXXXX", &error);
  if (error) {
    report_error("%s", error->message);
    return NULL;
  }
  Temporary *temporary = g_new(Temporary, 1);
  *temporary =
      (Temporary){g_strdup_printf("%s/%u-%s", temporary_folder, count++, name), temporaries};
  temporaries = temporary;
  return temporary->path;
}

void remove_temporaries(void) {
  for (const Temporary *temporary = temporaries; temporary; temporary = temporary->next)
    (void)unlink(temporary->path);
  if (temporary_folder)
    (void)rmdir(temporary_folder);
}
