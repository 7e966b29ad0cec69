noinst_PROGRAMS += billow-index
billow_index_SOURCES = %D%/index.h %D%/indexer.c %D%/indexer.h %D%/pieces.c %D%/slice.h
billow_index_LDADD = libheaders.a libscanner.a $(GLIB_LIBS)

# The index is part of the program, which checks it against each header that it meets.
CLEANFILES += generated-index.c
generated-index.c: billow-index$(EXEEXT) $(LLVM_BINDIR)/clang
	$(AM_V_GEN)ASAN_OPTIONS=detect_leaks=0 ./billow-index \
	  "$$('$(LLVM_BINDIR)/clang' -print-resource-dir)/include" $@

noinst_LTLIBRARIES += libslice.la
libslice_la_SOURCES = %D%/forecast.c %D%/index.h %D%/preprocessed.c %D%/slice.h %D%/slicer.c \
  %D%/slicer.h
nodist_libslice_la_SOURCES = generated-index.c
libslice_la_LIBTOOLFLAGS = --tag=disable-shared

libfrontend_a_SOURCES += %D%/hook.h
CLANG_CXX_FILES += %D%/hook.cpp
