// ATTRIBUTE(-O0 -S -emit-llvm): target_clones => (?:ret ptr|musttail call i32) @(clones[\w.-]*)
// ATTRIBUTE(-O0 -S -emit-llvm --target=x86_64-linux-musl): target_clones => (?:ret ptr|musttail call i32) @(clones[\w.-]*)
// ATTRIBUTE(-O0 -S -emit-llvm --target=aarch64-linux-gnu -rtlib=compiler-rt -w): target_clones target_version => ret ptr @(clones[\w.-]*)|(ifunc)
// OPTION(-O0 -S -emit-llvm -rtlib=compiler-rt): | --target=x86_64-linux-musl | --target=aarch64-linux-gnu => (ret ptr|musttail call i32) @(chosen[\w.-]*)
// OPTION(-O0 -S -emit-llvm --target=aarch64-linux-gnu -w): -rtlib=compiler-rt | -rtlib=compiler-rt -mno-fmv => ifunc
#ifdef __x86_64__
__attribute__((__target_clones__("sse4.2", "default", "arch=x86-64-v3", "arch=znver2"))) int clones(int n) { return __builtin_popcount(n); }
__attribute__((target("default"))) int chosen(void) { return 1; }
__attribute__((target("avx2,bmi"))) int chosen(void) { return 2; }
__attribute__((target("arch=haswell"))) int chosen(void);
#else
__attribute__((__target_clones__("sve", "default", "rdma+crc"))) int clones(int n) { return __builtin_popcount(n); }
#ifndef WITHOUT_target_version
__attribute__((target_version("sve2+aes"))) int chosen(void) { return 2; }
__attribute__((target_version("dotprod"))) int chosen(void);
#endif
int chosen(void) { return 1; }
#endif
int user(void) { return clones(3) + chosen(); }
