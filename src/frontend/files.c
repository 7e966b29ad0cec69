/* Writing a file so that it is whole or absent, however the command ends. */
#include "frontend/frontend.h"

#include <errno.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* A link under /proc, as /dev/stdout leads to, stands for an open descriptor and not for a name. */
char *file_behind(const char *path) {
  if (g_str_equal(path, "-"))
    return NULL;
  g_autofree char *file = g_strdup(path);
  struct stat status;
  for (unsigned links = 0; lstat(file, &status) == 0 && !S_ISREG(status.st_mode); links++) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *target = g_file_read_link(file, NULL);
    struct statfs system;
    if (!target || links == MOST_LINKS ||
        (statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC))
      return NULL;
    g_free(file);
    file = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
  }
  return g_steal_pointer(&file);
}

bool is_stream(const char *path) {
  g_autofree char *file = file_behind(path);
  return !file;
}

static bool write_to_stream(const char *path, const void *data, size_t size) {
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
  g_autofree char *file = file_behind(path);
  if (!file)
    return write_to_stream(path, data, size);
  /* An interrupt waits, so that it cannot leave the half-written file behind. */
  sigset_t before;
  hold_interrupts(&before);
  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents_full(file, data, (gssize)size,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                0666, &error))
    report_error("cannot write '%s': %s", path, error->message);
  release_interrupts(&before);
  return !error;
}
