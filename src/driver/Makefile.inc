bin_PROGRAMS += billow-cc
# Clang's tables have thousands of pointers, which would be relocated at each start.
billow_cc_LDFLAGS = $(FRONT_END_LINK_FLAGS) -no-pie
billow_cc_LDADD = libbackend.a $(FRONT_END_PARTS) libnovendors.la
billow_cc_DEPENDENCIES = libbackend.a $(FRONT_END_PARTS) libnovendors.la
billow_cc_SOURCES = \
  %D%/compile.c \
  %D%/driver.h \
  %D%/heap.c \
  %D%/jobs.c \
  %D%/main.c \
  %D%/outputs.c

# Loading libLLVM is a fifth of a small file's time. So billow-cc has LLVM linked in, and stands in
# for that library: it takes its name, and exports what libclang needs of it. With libsupc++, the
# type information of LLVM's classes needs no relocation.
CLEANFILES += generated-exports.ld
EXTRA_DIST += %D%/exports.awk
generated-exports.ld: $(srcdir)/%D%/exports.awk $(LLVM_LIBDIR)/libclang.so
	$(AM_V_GEN)$(NM) -Du '$(LLVM_LIBDIR)/libclang.so' | $(AWK) -f '$(srcdir)/%D%/exports.awk' >$@.new && mv $@.new $@
if STATIC_LLVM
billow_cc_DEPENDENCIES += generated-exports.ld
billow_cc_LDFLAGS += -fuse-ld=lld -Wc,-B$(LLVM_BINDIR) -Wl,generated-exports.ld,--export-dynamic,--as-needed \
  -Wl,-soname,$(LLVM_SONAME)
billow_cc_LDADD += -L$(LLVM_LIBDIR) $(CLANG_LIBS) $(LLVM_ARCHIVES) -lsupc++
else
billow_cc_LDADD += $(CLANG_LIBS) $(LLVM_LIBS)
endif
billow_cc_LDADD += $(GLIB_LIBS) -lstdc++ -lm

# CMake takes "billow-" for a cross compiler's prefix, and for LTO wants archivers with the same.
ARCHIVERS = billow-llvm-ar billow-llvm-ranlib
CLEANFILES += $(ARCHIVERS)
all-local: $(ARCHIVERS)
$(ARCHIVERS):
	$(AM_V_GEN)ln -sf '$(LLVM_BINDIR)/$(@:billow-%=%)' $@
install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(bindir)' && cp -Pf $(ARCHIVERS) '$(DESTDIR)$(bindir)'
.PHONY: uninstall-archivers
uninstall-archivers:
	for name in $(ARCHIVERS); do rm -f '$(DESTDIR)$(bindir)'/$$name; done
