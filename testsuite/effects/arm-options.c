// OPTION(-O2 --target=aarch64-linux-gnu): -mbranch-protection=standard | -mbranch-protection=pac-ret+leaf+b-key | -mbranch-protection=bti | -msign-return-address=all | -mbranch-protection=pac-ret+pc
// OPTION(-O2 --target=thumbv8.1m.main-none-eabi): | -mbranch-protection=standard
// OPTION(-O2 --target=aarch64-linux-gnu -S -emit-llvm): | -ffixed-x18 | -mfix-cortex-a53-835769 | -mno-fix-cortex-a53-835769 => attributes #0 .*?(.reserve-x18|.fix-cortex)
// OPTION(-O2 --target=aarch64_be-linux-gnu -E -dM): -mlittle-endian | -mlittle-endian -U__AARCH64EL__ => __AARCH64E.__
// OPTION(-O2 --target=armv7a-linux-gnueabihf): -mfpu=vfpv3 | -mfpu=neon -mno-thumb -munaligned-access | -mfpu=neon -mthumb | -mfpu=neon -mno-unaligned-access
// OPTION(-O2 --target=armv7a-linux-gnueabihf -mfpu=neon): -mfpmath=neon | -mfpmath=vfp
// OPTION(-O2 --target=armv7a-linux-gnueabi -mfpu=neon): -mfloat-abi=softfp | -msoft-float | -mhard-float
// INERT OPTION(-O2): | -mno-soft-float
// OPTION(-O2 --target=armv8a-linux-gnueabihf): -mcrc | -mnocrc
// OPTION(-O2 --target=aarch64-linux-gnu): -mno-strict-align -mno-outline-atomics | -mstrict-align -mno-outline-atomics | -moutline-atomics
// INERT OPTION(-O2 --target=aarch64-linux-gnu): | -mbranch-protection=none
struct __attribute__((packed)) Odd { char c; int n; };
typedef int Lanes __attribute__((vector_size(16)));
#ifdef __ARM_FEATURE_CRC32
int has_crc;
#endif
int misaligned(struct Odd *odd) { return odd->n; }
float subtract(float a, float b) { return a - b; }
void add(Lanes *a, Lanes *b) { *a += *b; }
int bump(_Atomic int *n) { return (*n)++; }
#ifdef __aarch64__
void other(void);
__attribute__((target("branch-protection=standard"))) void standard(void) { other(); other(); }
__attribute__((target("branch-protection=pac-ret+leaf+b-key"))) void signed_leaf(void) {}
__attribute__((target("branch-protection=bti"))) void landing(void) {}
#endif
