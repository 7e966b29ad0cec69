include %D%/unit/Makefile.inc
include %D%/tables/Makefile.inc
include %D%/inventory/Makefile.inc
include %D%/portable/Makefile.inc

TEST_TOOLS = BILLOW_CC='$(abs_builddir)/billow-cc$(EXEEXT)' LLVM_BINDIR='$(LLVM_BINDIR)' \
  LLVM_INCLUDEDIR='$(LLVM_INCLUDEDIR)' PYTHONDONTWRITEBYTECODE=1
AM_TESTS_ENVIRONMENT = export $(TEST_TOOLS);

COMPILER_TESTS = %D%/run-inputs %D%/calls %D%/csmith %D%/driver %D%/mve/run
TESTS += $(COMPILER_TESTS)
EXTRA_DIST += %D%/README.md %D%/harness.py %D%/signatures.py %D%/run-inputs %D%/calls %D%/csmith \
  %D%/driver %D%/bench %D%/builtins %D%/diagnostics %D%/execute %D%/ir %D%/mve

.PHONY: check-programs check-and-count check-sanitized check-self-built check-csmith bench

# `all` runs a make of its own, so as fellow prerequisites the two would race to link the same files.
check-programs: all
	@$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)

# Automake counts scripts; this adds up the cases in them.
check-and-count:
	@$(MAKE) $(AM_MAKEFLAGS) check VERBOSE=1
	@for test in $(TESTS); do cat $$test.log; done | $(AWK) \
	  '/^[0-9]+ passed, [0-9]+ failed/ { passed += $$1; failed += $$3 } \
	   END { print passed " passed, " failed " failed" }'

# A second build in a subfolder. It shares the bridge's objects, which are slow to compile.
BRIDGE_OBJECTS = src/ast/bridge/*.$(OBJEXT)
CONFIGURE_VARIANT = mkdir -p "$$variant" && cd "$$variant" && \
  '$(abs_srcdir)/configure' --quiet --with-llvm-config='$(LLVM_CONFIG)'
BUILD_VARIANT = mkdir -p src/ast/bridge && touch src/ast/bridge/.dirstamp src/ast/bridge/.deps/.dirstamp && \
  cp ../$(BRIDGE_OBJECTS) src/ast/bridge && $(MAKE) $(AM_MAKEFLAGS) -j"$$(nproc)" check-programs

# The generator, the library and the compiler under ASan and UBSan.
check-sanitized: all
	variant=sanitized; $(CONFIGURE_VARIANT) --enable-sanitizers CFLAGS='-O1 -g' && $(BUILD_VARIANT) && \
	  $(MAKE) $(AM_MAKEFLAGS) check-and-count TESTS='$(UNIT_TESTS) %D%/run-inputs %D%/calls'

# billow's C as compiled by billow.
check-self-built: all
	variant=self-built; $(CONFIGURE_VARIANT) CC='$(abs_builddir)/billow-cc$(EXEEXT)' && $(BUILD_VARIANT) && \
	  $(MAKE) $(AM_MAKEFLAGS) check-and-count

check-csmith: all
	$(TEST_TOOLS) $(srcdir)/%D%/csmith --count 1000

bench: all
	$(TEST_TOOLS) $(srcdir)/%D%/bench/run

distclean-local:
	rm -rf sanitized self-built mypy
