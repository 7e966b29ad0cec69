libfrontend_a_SOURCES += %D%/steering.h
CLANG_CXX_FILES += %D%/assembly.cpp %D%/macros.cpp %D%/pragmas.cpp %D%/tokens.cpp

pkglib_LTLIBRARIES += billow-clang.la
billow_clang_la_SOURCES = %D%/plugin.cpp
billow_clang_la_LIBADD = liblower.la libnovendors.la $(LLVM_LIBS)
billow_clang_la_LDFLAGS = $(billow_plugin_la_LDFLAGS)
