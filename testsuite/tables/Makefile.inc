check_PROGRAMS += %D%/write-calls %D%/write-vendor-calls
%C%_write_calls_SOURCES = %D%/write-calls.c
%C%_write_calls_LDADD = liblower.la libnovendors.la $(LLVM_LIBS) $(GLIB_LIBS)
%C%_write_vendor_calls_SOURCES = %D%/write-vendor-calls.c
%C%_write_vendor_calls_LDADD = libbillow.la $(LLVM_LIBS) $(GLIB_LIBS)

TESTS += %D%/run %D%/run-rvv %D%/run-vendors
EXTRA_DIST += %D%/builds.py %D%/calls.py %D%/compare.py %D%/differences.py %D%/run \
  %D%/run-rvv %D%/run-vendors %D%/targets

# The same test with every value of each immediate, which takes too long for `make check`.
.PHONY: check-every-value
check-every-value: all %D%/write-calls$(EXEEXT)
	BILLOW_CC=./billow-cc$(EXEEXT) LLVM_BINDIR=$(LLVM_BINDIR) $(srcdir)/%D%/run --every-value
