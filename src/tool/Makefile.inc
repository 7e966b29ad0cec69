bin_PROGRAMS += billow
billow_LDFLAGS = $(FRONT_END_LINK_FLAGS)
billow_LDADD = libbackend.a $(FRONT_END_LIBS) libvendors.la $(JANSSON_LIBS)
billow_DEPENDENCIES = libbackend.a $(FRONT_END_PARTS) libvendors.la
billow_SOURCES = \
  %D%/attributes.c \
  %D%/command_lines.c \
  %D%/commands.c \
  %D%/costs.c \
  %D%/database.c \
  %D%/examples.c \
  %D%/explain.c \
  %D%/explain.h \
  %D%/explain_forms.c \
  %D%/export/c_expressions.c \
  %D%/export/c_functions.c \
  %D%/export/c_header.c \
  %D%/export/c_types.c \
  %D%/export/c_writer.h \
  %D%/export/command.c \
  %D%/export/export.h \
  %D%/export/functions.c \
  %D%/export/ir_text.c \
  %D%/export/variants.c \
  %D%/features.c \
  %D%/flags.c \
  %D%/forms.c \
  %D%/intrinsics.c \
  %D%/list.c \
  %D%/listing.c \
  %D%/main.c \
  %D%/scan.c \
  %D%/scan.h \
  %D%/scan_file.c \
  %D%/scan_text.c \
  %D%/support.c \
  %D%/survey.c \
  %D%/survey_ir.c \
  %D%/targets.c \
  %D%/tool.h
