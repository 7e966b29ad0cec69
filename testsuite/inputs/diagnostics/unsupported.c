// What billow cannot do is refused at its place, and never guessed at.
// COMPILE: --target=aarch64-linux-gnu

// CHECK: unsupported.c:[[@LINE+1]]:16: error: billow does not support the attribute 'patchable_function_entry' on 'patched'
__attribute__((patchable_function_entry(4))) void patched(void) {}

// CHECK: unsupported.c:[[@LINE+1]]:{{[0-9]+}}: error: billow does not support the builtin '__builtin_os_log_format'
void logging(char *buffer) { __builtin_os_log_format(buffer, "text"); }

// CHECK: unsupported.c:[[@LINE+1]]:{{[0-9]+}}: error: billow does not support the calling convention 'preserve_none'
__attribute__((preserve_none)) void preserving(void) {}

// CHECK: unsupported.c:[[@LINE+1]]:{{[0-9]+}}: error: alias must point to a defined variable or function
void nickname(void) __attribute__((alias("nothing")));
