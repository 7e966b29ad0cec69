noinst_PROGRAMS += billow-gen
billow_gen_SOURCES = %D%/main.c %D%/processors.c %D%/registries.c %D%/subtargets.cpp \
  %D%/subtargets.h $(GENERATOR_PARTS)
GENERATOR_PARTS = \
  %D%/check.c \
  %D%/draft.c \
  %D%/examples.c \
  %D%/expressions.c \
  %D%/features.c \
  %D%/format.c \
  %D%/gen.h \
  %D%/lexer.c \
  %D%/meanings.c \
  %D%/namesakes.c \
  %D%/output.c \
  %D%/properties.c \
  %D%/signatures.c \
  %D%/statements.c \
  %D%/targets.c \
  %D%/targets.h
billow_gen_LDFLAGS = $(SANITIZERS)
billow_gen_LDADD = libevaluator.la $(LLVM_LIBS) $(GLIB_LIBS) $(JANSSON_LIBS)

# It is beside the plugins, with its helpers, here as in an installation.
extenderdir = $(pkglibdir)
extender_PROGRAMS = billow-extend
extender_DATA = $(VOCABULARY)
billow_extend_SOURCES = %D%/extend.c $(GENERATOR_PARTS)
billow_extend_LDFLAGS = $(SANITIZERS)
billow_extend_LDADD = liblower.la libnovendors.la $(LLVM_LIBS) $(GLIB_LIBS)
CLEANFILES += generated-extender.stamp
generated-extender.stamp: billow-extend$(EXEEXT) $(VOCABULARY)
	$(AM_V_GEN)mkdir -p .libs && cp -f billow-extend$(EXEEXT) $(srcdir)/$(VOCABULARY) .libs && touch $@

noinst_PROGRAMS += billow-llvm-tables
billow_llvm_tables_SOURCES = %D%/llvm_tables.cpp
billow_llvm_tables_LDADD = $(LLVM_LIBS)

CLEANFILES += generated-llvm.def
generated-llvm.def: billow-llvm-tables$(EXEEXT)
	$(AM_V_GEN)./billow-llvm-tables >$@.new && mv $@.new $@

# The generator frees nothing on its way out, so a sanitized one must not look for leaks.
GENERATE = out=$$PWD && cd $(srcdir) && ASAN_OPTIONS=detect_leaks=0 "$$out/billow-gen" --prelude $(PRELUDE)
GENERATOR_INPUTS = billow-gen$(EXEEXT) $(PRELUDE) $(SHARED_DEFINITIONS) Makefile
CLEANFILES += generated-tables.c generated-registries.h generated-targets.json
noinst_DATA = generated-targets.json generated-extender.stamp

TABLE_INPUTS = $(GENERATOR_INPUTS) $(DEFINITIONS) generated-llvm.def
generated-tables.c: $(TABLE_INPUTS)
	$(AM_V_GEN)$(GENERATE) --llvm-tables "$$out/generated-llvm.def" --output "$$out/$@" $(DEFINITIONS)
generated-registries.h: $(GENERATOR_INPUTS) $(RECORDS)
	$(AM_V_GEN)$(GENERATE) --registries "$$out/$@" $(RECORDS)
generated-targets.json: $(GENERATOR_INPUTS) $(RECORDS)
	$(AM_V_GEN)$(GENERATE) --test-targets "$$out/$@" $(RECORDS)
