# The evaluator, which the generator also runs.
noinst_LTLIBRARIES += libevaluator.la
libevaluator_la_SOURCES = \
  %D%/evaluator/entries.c \
  %D%/evaluator/evaluator.c \
  %D%/evaluator/evaluator.h \
  %D%/evaluator/intrinsics.c \
  %D%/evaluator/late_loads.c \
  %D%/evaluator/lookup.c \
  %D%/evaluator/meanings.c \
  %D%/evaluator/samples.c \
  %D%/evaluator/samples.h \
  %D%/evaluator/values.c \
  %D%/image.h \
  %D%/operations/arithmetic.c \
  %D%/operations/atomics.c \
  %D%/operations/branches.c \
  %D%/operations/builtins.c \
  %D%/operations/calls.c \
  %D%/operations/conversions.c \
  %D%/operations/memory.c \
  %D%/operations/operations.h \
  %D%/operations/patterns.c \
  %D%/operations/texts.c \
  %D%/operations/types.c \
  %D%/operations/vectors.c \
  %D%/tables.h \
  %D%/targets/features.c \
  %D%/targets/features.h \
  %D%/targets/triples.c \
  %D%/targets/triples.h \
  %D%/traits.h \
  %D%/types/llvm_types.c \
  %D%/types/llvm_types.h \
  %D%/types/types.c \
  %D%/types/types.h

# The whole library. billow's own programs link it directly, which saves them a load at start-up.
noinst_LTLIBRARIES += liblower.la
liblower_la_SOURCES = \
  %D%/api/builtins.c \
  %D%/api/direct.c \
  %D%/api/errors.c \
  %D%/api/helpers.c \
  %D%/api/insights.c \
  %D%/api/library.h \
  %D%/api/loading.c \
  %D%/api/overloads.c \
  %D%/api/queries.c \
  %D%/api/rehearsal.c \
  %D%/api/statepoints.c \
  %D%/api/targets.c \
  %D%/api/vector_builder.c \
  %D%/assembly/assembly.h \
  %D%/assembly/forms.c \
  %D%/assembly/machine.c \
  %D%/assembly/parts.h \
  %D%/assembly/processors.c \
  %D%/assembly/statements.c \
  %D%/assembly/text.c \
  %D%/exact/finishing.h \
  %D%/exact/computations.c \
  %D%/exact/exact.h \
  %D%/exact/flaws.c \
  %D%/exact/float_operations.c \
  %D%/exact/moves.c \
  %D%/exact/shifts.c \
  %D%/insights.h \
  %D%/modes/flushing.c \
  %D%/modes/following.c \
  %D%/modes/hosts.c \
  %D%/modes/known_bits.c \
  %D%/modes/modes.h \
  %D%/modes/pins.c \
  %D%/modes/register.c \
  %D%/passes/guests.c \
  %D%/passes/guests.h \
  %D%/passes/modules.c \
  %D%/passes/named_calls.c \
  %D%/passes/named_calls.h \
  %D%/passes/processors.c \
  %D%/passes/ties.c \
  %D%/tuning/callers.c \
  %D%/tuning/folds.c \
  %D%/tuning/tuning.h \
  %D%/plain/expansions.c \
  %D%/plain/lanes.c \
  %D%/plain/levels.c \
  %D%/plain/plain.h \
  %D%/plain/poison.c \
  %D%/plain/tidying.c
nodist_liblower_la_SOURCES = generated-tables.c
liblower_la_LIBADD = libevaluator.la

%D%/api/loading.lo: generated-places.h

# Whatever links it also links one of these, for its highest layer of tables.
noinst_LTLIBRARIES += libvendors.la libnovendors.la
nodist_libvendors_la_SOURCES = generated-vendors.c
libnovendors_la_SOURCES = %D%/without_vendors.c

lib_LTLIBRARIES = libbillow.la
libbillow_la_SOURCES =
libbillow_la_LIBADD = liblower.la libvendors.la $(LLVM_LIBS)
libbillow_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^billow_'
include_HEADERS = %D%/billow.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = billow.pc
