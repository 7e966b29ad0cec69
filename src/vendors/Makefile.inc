noinst_PROGRAMS += billow-vendors
billow_vendors_LDFLAGS = $(FRONT_END_LINK_FLAGS)
billow_vendors_LDADD = libbackend.a $(FRONT_END_LIBS) libnovendors.la
billow_vendors_DEPENDENCIES = libbackend.a $(FRONT_END_PARTS) libnovendors.la
billow_vendors_SOURCES = \
  %D%/aliases.c \
  %D%/catalogue.c \
  %D%/constants.c \
  %D%/control.c \
  %D%/description.h \
  %D%/entries.c \
  %D%/immediates.c \
  %D%/instructions.c \
  %D%/macros.c \
  %D%/main.c \
  %D%/probes.c \
  %D%/transcript.c \
  %D%/transcript.h \
  %D%/types.c \
  %D%/vendors.h

# A file's name has its architectures, which share what they have in common.
CLEANFILES += $(VENDOR_DEFINITIONS) generated-vendors.c
$(VENDOR_DEFINITIONS): billow-vendors$(EXEEXT)
	$(AM_V_GEN)ASAN_OPTIONS=detect_leaks=0 ./billow-vendors $@ \
	  $$(echo $@ | sed 's/^generated-vendor-//; s/\.def$$//; s/+/ /g')
VENDOR_INPUTS = billow-extend$(EXEEXT) $(VENDOR_DEFINITIONS)
generated-vendors.c: $(VENDOR_INPUTS)
	$(AM_V_GEN)./billow-extend --vendors $@ $(VENDOR_DEFINITIONS)
