libfrontend_a_SOURCES += \
  %D%/clang.c \
  %D%/description.h \
  %D%/guest.c \
  %D%/guest.h \
  %D%/headers.c \
  %D%/places.c \
  %D%/prelude.c \
  %D%/probe.h \
  %D%/prototypes.c \
  %D%/state.h
CLANG_CXX_FILES += %D%/probe.cpp

%D%/places.$(OBJEXT): generated-places.h

noinst_PROGRAMS += billow-derive
billow_derive_SOURCES = %D%/derive.c
billow_derive_LDFLAGS = $(FRONT_END_LINK_FLAGS)
billow_derive_LDADD = libbackend.a $(FRONT_END_LIBS) libnovendors.la
billow_derive_DEPENDENCIES = libbackend.a $(FRONT_END_PARTS) libnovendors.la

# The headers for the user's own Clang. They are beside the plugins, here as in an installation.
CLEANFILES += generated-guests.stamp
noinst_DATA += generated-guests.stamp
EXTRA_DIST += $(ARM_SYSTEM_FILES)
generated-guests.stamp: billow-derive$(EXEEXT) $(ARM_SYSTEM_FILES)
	$(AM_V_GEN)rm -rf .libs/guests && ./billow-derive .libs/guests && \
	  cp -R --no-preserve=mode $(srcdir)/targets/arm/include .libs/guests/arm-system && touch $@

install-exec-local: generated-guests.stamp
	cd .libs && find guests -type f -exec install -D -m 644 {} '$(DESTDIR)$(pkglibdir)'/{} ';'
uninstall-local: uninstall-archivers
	rm -rf '$(DESTDIR)$(pkglibdir)/guests'

toolchaindir = $(pkgdatadir)/toolchains
dist_toolchain_DATA = %D%/toolchains/guest.cmake %D%/toolchains/neon.ini %D%/toolchains/x86.ini
