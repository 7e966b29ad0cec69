if HAVE_CHECK
UNIT_BINARIES = %D%/language %D%/mistakes %D%/loading %D%/library %D%/entries %D%/helpers \
  %D%/vectors %D%/vendors
check_PROGRAMS += $(UNIT_BINARIES)
UNIT_TESTS = $(UNIT_BINARIES)
else
UNIT_TESTS = %D%/check-is-missing
endif
TESTS += $(UNIT_TESTS)
EXTRA_DIST += %D%/check-is-missing

%C%_language_SOURCES = %D%/language.c %D%/unit.c %D%/unit.h $(GENERATOR_PARTS)
%C%_language_CPPFLAGS = $(AM_CPPFLAGS) -DPRELUDE='"$(abs_srcdir)/$(PRELUDE)"'
%C%_language_LDADD = libevaluator.la $(LLVM_LIBS) $(GLIB_LIBS) $(CHECK_LIBS)

%C%_mistakes_SOURCES = %D%/mistakes.c %D%/unit.c %D%/unit.h
%C%_mistakes_CPPFLAGS = $(AM_CPPFLAGS) -DGENERATOR='"$(abs_builddir)/billow-gen$(EXEEXT)"'
%C%_mistakes_LDADD = $(GLIB_LIBS) $(CHECK_LIBS)

# These are hosts: they link the shared library, and so can reach only what billow.h offers.
HOST_FILES = %D%/host.c %D%/host.h %D%/unit.c %D%/unit.h
HOST_LIBS = libbillow.la $(LLVM_LIBS) $(GLIB_LIBS) $(CHECK_LIBS) -lm
%C%_library_SOURCES = %D%/library.c $(HOST_FILES)
%C%_library_LDADD = $(HOST_LIBS)
%C%_entries_SOURCES = %D%/entries.c $(HOST_FILES)
%C%_entries_LDADD = $(HOST_LIBS)
%C%_helpers_SOURCES = %D%/helpers.c $(HOST_FILES)
%C%_helpers_LDADD = $(HOST_LIBS)
%C%_loading_SOURCES = %D%/loading.c $(HOST_FILES)
%C%_loading_LDADD = $(HOST_LIBS)
%C%_vendors_SOURCES = %D%/vendors.c $(HOST_FILES)
%C%_vendors_LDADD = $(HOST_LIBS)
%C%_vectors_SOURCES = %D%/vectors.c $(HOST_FILES)
%C%_vectors_LDADD = $(HOST_LIBS)

EXTRA_PROGRAMS = %D%/speed
%C%_speed_SOURCES = %D%/speed.c
%C%_speed_LDADD = libbillow.la $(LLVM_LIBS) $(GLIB_LIBS)
