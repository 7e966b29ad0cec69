pkglib_LTLIBRARIES = billow-plugin.la
billow_plugin_la_SOURCES = %D%/entry.cpp %D%/passes.c %D%/passes.h
billow_plugin_la_LIBADD = liblower.la libvendors.la $(LLVM_LIBS)
billow_plugin_la_LDFLAGS = -module -avoid-version -Wl,--exclude-libs,ALL
