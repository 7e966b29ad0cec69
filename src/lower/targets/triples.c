#include "lower/targets/triples.h"

#include <fnmatch.h>
#include <limits.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

static bool fits(const char *pattern, const char *text, unsigned long version) {
  const size_t stem = strcspn(pattern, digits);
  if (pattern[strlen(pattern) - 1] != '+')
    return fnmatch(pattern, text, 0) == 0;
  return strlen(text) == stem && strncmp(pattern, text, stem) == 0 &&
         version >= strtoul(pattern + stem, NULL, 10);
}

bool fits_any(const char *patterns, const char *text, unsigned long version) {
  for (const char *pattern = patterns; *pattern; pattern += strlen(pattern) + 1)
    if (fits(pattern + (*pattern == '!'), text, version))
      return *pattern != '!';
  return false;
}

/* "linux5.10-android21" becomes "linux-android", and "linux-unknown" becomes "linux". Returns the
 * first version. A system without one is the latest. */
static unsigned long take_versions(char *system) {
  unsigned long version = 0;
  char *end = system;
  for (const char *next = system; *next;) {
    const char *after = next + strspn(next, "0123456789.");
    if (after != next && (*after == '-' || !*after)) {
      version = version ? version : strtoul(next, NULL, 10);
      next = after;
    } else {
      *end++ = *next++;
    }
  }
  *end = '\0';
  char *last = strrchr(system, '-');
  if (last && strcmp(last, "-unknown") == 0)
    *last = '\0';
  return version ? version : ULONG_MAX;
}

/* Takes the triple apart: the architecture, the vendor, and the rest. */
static bool match_normal(const Tables *tables, char *triple, unsigned *index, unsigned *platform) {
  char *vendor = strchr(triple, '-');
  char *system = vendor ? strchr(vendor + 1, '-') : NULL;
  if (vendor && !system && strcmp(vendor, "-unknown") != 0)
    return false;
  if (vendor)
    *vendor = '\0';
  const unsigned long version = system ? take_versions(++system) : 0;
  for (*index = 0; *index < tables->architecture_count; ++*index) {
    const Architecture *architecture = &tables->architectures[*index];
    if (!fits_any(tables->text + architecture->names, triple, 0))
      continue;
    for (*platform = 0; *platform < architecture->platform_count; ++*platform)
      if (!system ||
          fits_any(tables->text + architecture->platforms[*platform].systems, system, version))
        return true;
  }
  return false;
}

bool match_triple(const Tables *tables, const char *triple, unsigned *architecture,
                  unsigned *platform) {
  char *normal = LLVMNormalizeTargetTriple(triple);
  const bool is_found = match_normal(tables, normal, architecture, platform);
  LLVMDisposeMessage(normal);
  return is_found;
}
