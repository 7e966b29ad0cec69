include %D%/unit/Makefile.inc
include %D%/tables/Makefile.inc
include %D%/inventory/Makefile.inc
include %D%/portable/Makefile.inc
include %D%/slicing/Makefile.inc

TEST_TOOLS = BILLOW_CC='$(abs_builddir)/billow-cc$(EXEEXT)' LLVM_BINDIR='$(LLVM_BINDIR)' \
  LLVM_INCLUDEDIR='$(LLVM_INCLUDEDIR)' PYTHONDONTWRITEBYTECODE=1 \
  BILLOW_PLUGIN='$(abs_builddir)/.libs/billow-plugin.so'
BRIEF = yes
AM_TESTS_ENVIRONMENT = export $(TEST_TOOLS) BILLOW_BRIEF=$(BRIEF);

# Suites that are a script named `run` and its inputs, with nothing to build.
SUITES = %D%/calls %D%/checking %D%/command %D%/csmith %D%/definitions %D%/driver %D%/effects %D%/guest \
  %D%/headers %D%/hosts %D%/inputs %D%/kernels %D%/modes %D%/mve %D%/packaging \
  %D%/platforms %D%/plugin %D%/twins %D%/wrappers
TESTS += %D%/calls/run %D%/command/run %D%/csmith/run %D%/driver/run %D%/effects/run %D%/guest/run \
  %D%/headers/run %D%/inputs/run %D%/kernels/run %D%/modes/run %D%/mve/run %D%/platforms/run \
  %D%/plugin/run %D%/twins/run %D%/wrappers/run %D%/command/run-reports %D%/definitions/run \
  %D%/checking/run %D%/packaging/run %D%/hosts/run
EXTRA_DIST += $(SUITES) %D%/installed %D%/porting %D%/bench %D%/bench-guest \
  %D%/README.md %D%/commands.py %D%/harness.py %D%/objects.py %D%/run-wasm.js %D%/run-wine

.PHONY: check-programs check-and-count check-whole check-sanitized check-threads check-staged check-self-built \
  check-csmith bench costs

# `all` runs a make of its own, so as fellow prerequisites the two would race to link the same files.
check-programs: all
	@$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)

check-whole: check-programs
	@$(MAKE) $(AM_MAKEFLAGS) check-and-count BRIEF=

# Automake counts scripts; this adds up the cases in them. Each script leaves a core idle at times.
check-and-count:
	@$(MAKE) $(AM_MAKEFLAGS) -j2 check VERBOSE=1
	@for test in $(TESTS); do cat $$test.log; done | $(AWK) \
	  '/^[0-9]+ passed, [0-9]+ failed/ { passed += $$1; failed += $$3 } \
	   END { print passed " passed, " failed " failed" }'

# A second build in a subfolder.
CONFIGURE_VARIANT = mkdir -p "$$variant" && cd "$$variant" && \
  '$(abs_srcdir)/configure' --quiet --with-llvm-config='$(LLVM_CONFIG)'
BUILD_VARIANT = $(MAKE) $(AM_MAKEFLAGS) -j"$$(nproc)" check-programs

SANITIZED_TESTS = $(UNIT_TESTS) %D%/calls/run %D%/command/run %D%/command/run-reports %D%/definitions/run
# The generator, the library and the compiler under ASan and UBSan. The C++ compiles fastest at -O0.
# The tables would take minutes there, and are copied.
COPIED_TABLES = TABLE_INPUTS= VENDOR_INPUTS=
check-sanitized: all
	variant=sanitized; $(CONFIGURE_VARIANT) --enable-sanitizers CFLAGS='-O1 -g1' CXXFLAGS='-O0 -g1' && \
	  cp ../generated-tables.c ../generated-vendors.c . && $(BUILD_VARIANT) $(COPIED_TABLES) && \
	  $(MAKE) $(AM_MAKEFLAGS) check-and-count $(COPIED_TABLES) TESTS='$(SANITIZED_TESTS)' && \
	  $(TEST_TOOLS) BILLOW_CC=./billow-cc$(EXEEXT) '$(abs_srcdir)/%D%/inputs/run' --target x86_64

# The library under TSan, which cannot see the locks of GLib's own allocator.
CLEANFILES += threads
check-threads: generated-tables.c generated-vendors.c generated-places.h
	$(CC) $(AM_CPPFLAGS) -I. -std=c11 -O1 -g -fsanitize=thread -o threads generated-tables.c \
	  generated-vendors.c $(srcdir)/src/lower/*/*.c $(srcdir)/%D%/unit/entries.c \
	  $(srcdir)/%D%/unit/host.c $(srcdir)/%D%/unit/unit.c $(LLVM_LIBS) $(GLIB_LIBS) $(CHECK_LIBS)
	G_SLICE=always-malloc BILLOW_ONLY_THREADS=1 TSAN_OPTIONS=halt_on_error=1 ./threads

installcheck-local:
	$(TEST_TOOLS) $(srcdir)/%D%/installed/run '$(prefix)'
	$(TEST_TOOLS) $(srcdir)/%D%/porting/run '$(prefix)'

# The same, without installing for real.
check-staged: all
	rm -rf staged
	$(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(abs_builddir)/staged' >/dev/null
	$(TEST_TOOLS) $(srcdir)/%D%/installed/run '$(abs_builddir)/staged$(prefix)' --moved
	$(TEST_TOOLS) $(srcdir)/%D%/porting/run '$(abs_builddir)/staged$(prefix)'

# billow's C as compiled by billow.
check-self-built: all
	variant=self-built; $(CONFIGURE_VARIANT) CC='$(abs_builddir)/billow-cc$(EXEEXT)' CXXFLAGS=-O0 && \
	  $(BUILD_VARIANT) && $(MAKE) $(AM_MAKEFLAGS) check-and-count

check-csmith: all
	$(TEST_TOOLS) $(srcdir)/%D%/csmith/run --count 1000

bench: all
	$(MAKE) $(AM_MAKEFLAGS) %D%/unit/speed$(EXEEXT)
	%D%/unit/speed
	$(TEST_TOOLS) $(srcdir)/%D%/bench/run
	$(TEST_TOOLS) $(srcdir)/%D%/bench-guest/run

# PEERS adds others to Debian's SIMDe, as in PEERS='--peer x86 sse2neon path/sse2neon.h'.
costs: all
	$(TEST_TOOLS) $(srcdir)/%D%/bench-guest/costs $(PEERS)

# A folder in EXTRA_DIST also brings what the tests left in the build folder of that name.
dist-hook:
	find '$(distdir)/%D%' \( -name '*.log' -o -name '*.trs' \) -delete

distclean-local:
	rm -rf sanitized self-built staged mypy
