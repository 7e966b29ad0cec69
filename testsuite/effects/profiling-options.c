// ../packaging runs such programs, and uses their profiles.
// OPTION(-O1 -S): -coverage | -fprofile-arcs -fno-profile-arcs -ftest-coverage -fno-test-coverage | -fprofile-arcs -fprofile-update=atomic => (llvm_gcda_start_file)|(lock)\s
// OPTION(-O1 -S --coverage): | -fprofile-filter-files=other => inc.\s+__llvm_gcov_ctr
// OPTION(-O1 -S --coverage): | -fprofile-exclude-files=options => inc.\s+__llvm_gcov_ctr
// OPTION(-O1 -S): -fprofile-generate | -fprofile-generate=folder | -fprofile-generate -fno-profile-generate => (__profc_\w+):|"(.*profraw)"
// OPTION(-O1 -S): -fprofile-use=missing.profdata | -fprofile-instr-use | -fprofile-instr-use=gone.profdata | -fprofile-instr-use -fno-profile-instr-use => \w+\.profdata
// OPTION(-O1 -S -emit-llvm): | -fprofile-sample-use=tree/samples.txt => "function_entry_count", i64 (-1|100)
// OPTION(-O1): | -pg | -pg -mfentry | -finstrument-functions | -finstrument-functions-after-inlining | -fpatchable-function-entry=5,2
// OPTION(-O2): | -Rpass=inline | -Rpass-missed=inline | -Rpass-analysis=prologepilog => (\d+):\d+: remark: (.*)
// ATTRIBUTE(-O1 -pg): no_instrument_function patchable_function_entry
// ATTRIBUTE(-O1 -S -fprofile-generate): no_profile_instrument_function => __profc_\w+:
void other(int);
static int helper(int n) { return n * 3; }
__attribute__((noinline)) void apart(int n) { other(n); }
void caller(int n) { apart(helper(n)); }
__attribute__((__no_instrument_function__, __no_profile_instrument_function__)) int quiet(void) { return 1; }
__attribute__((__patchable_function_entry__(3, 1))) int patched(void) { return 2; }
