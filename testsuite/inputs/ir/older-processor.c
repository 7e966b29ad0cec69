// A function for an older processor has none of the features that the unit's processor brings.
// COMPILE: --target=x86_64-linux-gnu -march=x86-64-v3

// CHECK: "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87"
__attribute__((target("arch=x86-64")))
int older(int a) { return a + a; }
