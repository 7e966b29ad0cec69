check_PROGRAMS += %D%/write-pairs
%C%_write_pairs_SOURCES = %D%/write-pairs.c
%C%_write_pairs_LDADD = liblower.la $(LLVM_LIBS) $(GLIB_LIBS)

TESTS += %D%/run-portable
EXTRA_DIST += %D%/aarch64.py %D%/cases.py %D%/driver.c %D%/operands.py %D%/run-portable \
  %D%/running.py %D%/x86.py

# Every value of each immediate, and then the builtins that are plain IR as well, on more targets.
.PHONY: check-portable
check-portable: all %D%/write-pairs$(EXEEXT)
	$(TEST_TOOLS) $(srcdir)/%D%/run-portable --every-value
	$(TEST_TOOLS) $(srcdir)/%D%/run-portable --plain --host x86_64 --host aarch64 --host ppc64le
