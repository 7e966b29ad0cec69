// ATTRIBUTE(-O1): preserve_all preserve_most preserve_none swiftcall
// ATTRIBUTE(-O1 --target=aarch64-linux-gnu): preserve_all preserve_most preserve_none
__attribute__((__preserve_most__)) void rare(int);
__attribute__((__preserve_all__)) void rarer(int);
int first(int a, int b, int c) { rare(a); return b * c; }
double second(int a, double b) { rarer(a); return b * b; }
__attribute__((__preserve_none__)) void reckless(int);
int third(int a) { reckless(a); return a; }
__attribute__((__swiftcall__)) int swift(char a, double b) { return a + b; }
