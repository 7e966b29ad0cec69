ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -isystem $(LLVM_INCLUDEDIR) $(GLIB_CFLAGS) \
  $(JANSSON_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wmissing-prototypes -Wshadow $(WERROR) $(SANITIZERS)
AM_CXXFLAGS = -std=c++17 -fno-rtti -fno-exceptions -DNDEBUG -Wall -Wextra $(WERROR) $(SANITIZERS)

# Files in different folders may share a name, so a member must never replace another.
ARFLAGS = cq

CLEANFILES =
EXTRA_DIST = $(PRELUDE) $(DEFINITIONS) $(SHARED_DEFINITIONS) bootstrap
bin_PROGRAMS =
check_PROGRAMS =
noinst_LIBRARIES =
noinst_LTLIBRARIES =
noinst_PROGRAMS =
TESTS =

# Each folder of definitions adds its files here: its record, the files with entries, those that
# others `use`, its C, its corrections to Clang's headers, and what is derived from those headers.
PRELUDE = builtins/prelude.def
VOCABULARY = builtins/vocabulary.def
RECORDS =
DEFINITIONS = $(RECORDS)
SHARED_DEFINITIONS = targets/properties.def
TARGET_SOURCES = targets/formats.c
CORRECTION_SOURCES =
VENDOR_DEFINITIONS =
include builtins/Makefile.inc
include hosts/Makefile.inc
include targets/amdgpu/Makefile.inc
include targets/arm/Makefile.inc
include targets/directx/Makefile.inc
include targets/loongarch/Makefile.inc
include targets/nvptx/Makefile.inc
include targets/powerpc/Makefile.inc
include targets/riscv/Makefile.inc
include targets/spirv/Makefile.inc
include targets/systemz/Makefile.inc
include targets/wasm/Makefile.inc
include targets/x86/Makefile.inc

# Where the library and the programs find billow's other files, so that an installation can move.
CLEANFILES += generated-places.h
generated-places.h: Makefile
	$(AM_V_GEN)printf '#define %s "%s"\n' INSTALLED_FOLDER '$(pkglibdir)' \
	  OWN_FOLDER "$$(realpath -ms --relative-to='$(bindir)' '$(pkglibdir)')" \
	  OWN_FOLDER_FROM_LIBRARY '$(PACKAGE)' >$@

include src/lower/Makefile.inc
include src/gen/Makefile.inc
include src/plugin/Makefile.inc
include src/frontend/Makefile.inc
include src/records/Makefile.inc
include src/ast/Makefile.inc
include src/scanner/Makefile.inc
include src/slice/Makefile.inc
include src/headers/Makefile.inc
include src/guest/Makefile.inc
include src/steering/Makefile.inc
include src/translate/Makefile.inc
include src/backend/Makefile.inc
include src/driver/Makefile.inc
include src/vendors/Makefile.inc
include src/tool/Makefile.inc

include doc/Makefile.inc
include testsuite/Makefile.inc
