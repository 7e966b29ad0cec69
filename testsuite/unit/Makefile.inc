if HAVE_CHECK
UNIT_TESTS = %D%/language %D%/library %D%/mistakes
check_PROGRAMS += $(UNIT_TESTS)
TESTS += $(UNIT_TESTS)
endif

UNIT_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS)

%C%_language_SOURCES = %D%/language.c %D%/unit.c %D%/unit.h $(GENERATOR_PARTS)
%C%_language_CPPFLAGS = $(UNIT_CPPFLAGS) -DPRELUDE='"$(abs_srcdir)/$(PRELUDE)"'
%C%_language_LDADD = libevaluator.la $(LLVM_LIBS) $(GLIB_LIBS) $(CHECK_LIBS)

%C%_mistakes_SOURCES = %D%/mistakes.c %D%/unit.c %D%/unit.h
%C%_mistakes_CPPFLAGS = $(UNIT_CPPFLAGS) -DGENERATOR='"$(abs_builddir)/billow-gen$(EXEEXT)"'
%C%_mistakes_LDADD = $(GLIB_LIBS) $(CHECK_LIBS)

# This one is a host: it links the shared library, and so can reach only what billow.h offers.
%C%_library_SOURCES = %D%/library.c %D%/unit.c %D%/unit.h
%C%_library_CPPFLAGS = $(UNIT_CPPFLAGS)
%C%_library_LDADD = libbillow.la $(LLVM_LIBS) $(GLIB_LIBS) $(CHECK_LIBS)
