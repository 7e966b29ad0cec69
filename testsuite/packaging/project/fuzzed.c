#include <stddef.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  if (size > 5 && bytes[0] == 'b' && bytes[1] == 'i' && bytes[2] == 'l')
    if (bytes[3] == 'l' && bytes[4] == 'o' && bytes[5] == 'w')
      __builtin_trap();
  return 0;
}
