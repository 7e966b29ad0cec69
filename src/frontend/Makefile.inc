# All from the command line to a module of IR. The folders of its parts add their files.
noinst_LIBRARIES += libfrontend.a
libfrontend_a_SOURCES = $(TARGET_SOURCES) \
  %D%/definitions.c \
  %D%/embedded.c \
  %D%/features.c \
  %D%/files.c \
  %D%/frontend.h \
  %D%/guard.c \
  %D%/known_options.c \
  %D%/options.c \
  %D%/parse.c \
  %D%/system.c \
  %D%/parser/arguments.h \
  %D%/parser/collector.h \
  %D%/parser/embedding.h \
  %D%/parser/parser.h \
  %D%/parser/private_members.h \
  %D%/parser/units.c

# Reading Clang's headers takes longer than compiling any one of these, so they are one unit.
CLANG_CXX_FILES = \
  %D%/parser/arguments.cpp \
  %D%/parser/diagnostics.cpp \
  %D%/parser/instrumentation.cpp \
  %D%/parser/parsing.cpp \
  %D%/parser/preprocessing.cpp \
  %D%/parser/questions.cpp \
  %D%/parser/settings.cpp
EXTRA_DIST += $(CLANG_CXX_FILES)
CLEANFILES += generated-clang.cpp
nodist_libfrontend_a_SOURCES = generated-clang.cpp
generated-clang.cpp: Makefile
	$(AM_V_GEN)printf '#include "%s"\n' $(CLANG_CXX_FILES:src/%=%) >$@

# The static parts of Clang that libclang keeps to itself. None generates code.
CLANG_LIBS = -lclangFrontend -lclangEdit -lclangOptions -lclangAST -lclangLex -lclangBasic -lclang

# What a program needs in order to link it. libclang looks for Clang's headers beside the path that
# it was loaded by, and Debian mends that only for Linux targets.
FRONT_END_LINK_FLAGS = -pthread -Wl,--gc-sections -Wl,-rpath,$(LLVM_LIBDIR) $(SANITIZERS)
FRONT_END_PARTS = libfrontend.a libslice.la libheaders.a libscanner.a liblower.la
FRONT_END_LIBS = $(FRONT_END_PARTS) $(CLANG_LIBS) $(LLVM_LIBS) $(GLIB_LIBS) -lstdc++ -lm
