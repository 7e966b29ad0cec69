/* Reads names, one on each line, and prints those that billow has on any of the given targets. */
#include "lower/billow.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  char name[256];
  while (scanf("%255s", name) == 1)
    for (int i = 1; i < argc; i++) {
      billow_error error;
      billow_target *target = billow_target_open_exact(argv[i], "", &error);
      if (!target) {
        (void)fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
      }
      if (billow_builtin_find(target, name))
        puts(name);
      billow_target_close(target);
    }
  return EXIT_SUCCESS;
}
