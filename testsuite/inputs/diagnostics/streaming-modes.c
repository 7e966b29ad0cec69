// COMPILE: --target=aarch64-linux-gnu -march=armv9-a+sme2
#include <arm_sme.h>

// CHECK: streaming-modes.c:[[@LINE+1]]:{{.*}}error: {{.*}}non-streaming function
svbool_t faults(void) __arm_streaming { return svrdffr(); }

// CHECK: streaming-modes.c:[[@LINE+1]]:{{.*}}error: {{.*}}a streaming function
svint8x2_t zipped(svint8x2_t pair) { return svzip(pair); }
