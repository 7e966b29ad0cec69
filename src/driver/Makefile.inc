bin_PROGRAMS += billow-cc
# Clang's tables have thousands of pointers, which would be relocated at each start.
billow_cc_LDFLAGS = $(FRONT_END_LINK_FLAGS) -no-pie
billow_cc_LDADD = libbackend.a $(FRONT_END_LIBS) libnovendors.la
billow_cc_DEPENDENCIES = libbackend.a $(FRONT_END_PARTS) libnovendors.la
billow_cc_SOURCES = \
  %D%/compile.c \
  %D%/driver.h \
  %D%/heap.c \
  %D%/jobs.c \
  %D%/main.c \
  %D%/outputs.c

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
