check_PROGRAMS += %D%/write-pairs
%C%_write_pairs_SOURCES = %D%/write-pairs.c $(GENERATOR_PARTS)
%C%_write_pairs_LDADD = liblower.la libnovendors.la $(LLVM_LIBS) $(GLIB_LIBS)

TESTS += %D%/run %D%/run-exports %D%/run-floats %D%/run-headers %D%/run-plain
EXTRA_DIST += %D%/aarch64.py %D%/aarch64_models.py %D%/arm.py %D%/bochs %D%/bochs.py %D%/cases.py \
  %D%/bochs_faults.py %D%/formats.py %D%/x86_float_models.py %D%/x86_integer_models.py \
  %D%/definitions.py %D%/driver.c %D%/equivalents.txt %D%/examples.py %D%/expectations.py \
  %D%/guests.py %D%/headers.py %D%/hosts.py %D%/judging.py %D%/mutate %D%/mutations.py \
  %D%/operands.py %D%/recordings.py %D%/run %D%/run-floats %D%/run-headers %D%/running.py \
  %D%/sampling.py %D%/signatures.py %D%/system.c %D%/system.h %D%/wasm.py %D%/wasm_models.py \
  %D%/x86-headers.recordings %D%/x86.py %D%/x86_64.recordings %D%/x86_estimates.py %D%/x86_models.py \
  %D%/interpreted.c %D%/run-exports %D%/run-plain

.PHONY: check-portable check-exact check-guests check-plain check-mutants recordings

# Every value of each immediate, and then constants and the builtins that are plain IR, on more targets.
PORTABLE_HOSTS = --host x86_64 --host x87 --host aarch64 --host armv7a --host power8 --host wasm32
check-portable: check-programs
	$(TEST_TOOLS) $(srcdir)/%D%/run --every-value
	$(TEST_TOOLS) $(srcdir)/%D%/run --plain $(PORTABLE_HOSTS)
	$(TEST_TOOLS) $(srcdir)/%D%/run --constants 1 $(PORTABLE_HOSTS)

# All that touches floats, on every host.
check-exact: check-programs
	$(TEST_TOOLS) $(srcdir)/%D%/run-floats --count 0 --constants 2 --level 0 --level 2
	$(TEST_TOOLS) $(srcdir)/%D%/run-headers --floats --count 0 --level 0 --level 2
	$(TEST_TOOLS) $(srcdir)/%D%/run-headers --floats --count 0 --constants 0 --level 2 --strict

# Every intrinsic of every guest, on another architecture.
WHOLE_GUEST = $(TEST_TOOLS) $(srcdir)/%D%/run-headers --count 0 --constants 0 --level 2
check-guests: check-programs
	$(WHOLE_GUEST) --guest x86 --host aarch64
	$(WHOLE_GUEST) --guest neon --guest arm --guest wasm --host x86_64-v3

# Every meaning in the interpreter, and every export.
check-plain: check-programs
	$(TEST_TOOLS) $(srcdir)/%D%/run-plain
	$(TEST_TOOLS) $(srcdir)/%D%/run-exports

recordings: check-programs
	$(TEST_TOOLS) $(srcdir)/%D%/run --architecture x86_64 --host x86_64-v3 --record
	$(WHOLE_GUEST) --guest x86 --host aarch64 --record

MUTANT_SEED = 1
check-mutants: check-programs
	$(TEST_TOOLS) $(srcdir)/%D%/mutate --seed $(MUTANT_SEED)
