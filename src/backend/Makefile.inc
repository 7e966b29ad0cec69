noinst_LIBRARIES += libbackend.a
libbackend_a_SOURCES = \
  %D%/backend.c \
  %D%/backend.h \
  %D%/machine.h \
  %D%/messages.c

# Reading LLVM's headers is most of their cost, so they are one unit.
LLVM_CXX_FILES = %D%/diagnostics.cpp %D%/machine.cpp %D%/optimizer.cpp
EXTRA_DIST += $(LLVM_CXX_FILES)
CLEANFILES += generated-backend.cpp
nodist_libbackend_a_SOURCES = generated-backend.cpp
generated-backend.cpp: Makefile
	$(AM_V_GEN)printf '#include "%s"\n' $(LLVM_CXX_FILES:src/%=%) >$@
