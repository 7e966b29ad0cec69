// What billow cannot do is refused at its place, and never guessed at.
// COMPILE: --target=aarch64-linux-gnu

// CHECK: unsupported.c:[[@LINE+1]]:16: error: billow does not support the attribute 'xray_always_instrument' on 'patched'
__attribute__((xray_always_instrument)) void patched(void) {}

// CHECK: unsupported.c:[[@LINE+1]]:{{[0-9]+}}: error: billow does not support the builtin '__builtin_os_log_format'
void logging(char *buffer) { __builtin_os_log_format(buffer, "text"); }

// CHECK: unsupported.c:[[@LINE+1]]:{{[0-9]+}}: error: billow does not support the calling convention 'swiftasynccall'
__attribute__((swiftasynccall)) void waiting(void) {}

// CHECK: unsupported.c:[[@LINE+1]]:{{[0-9]+}}: error: alias must point to a defined variable or function
void nickname(void) __attribute__((alias("nothing")));
