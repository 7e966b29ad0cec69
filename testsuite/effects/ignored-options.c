// INERT GROUP <clang ignored f group>(-O2 -w): | -fpermissive -frandom-seed=1 -fno-stack-check
// INERT GROUP <clang ignored m group>(-O2 -w): | -mieee-fp -minline-all-stringops
// INERT GROUP <clang_ignored_gcc_optimization_f_Group>(-O2 -w): | -fgcse -fno-strength-reduce
// INERT OPTION(-O2 -w): | -specs=/usr/share/dpkg/pie-compile.specs
int add(int a, int b) { return a + b; }
