bin_PROGRAMS += billow-cc
billow_cc_LDFLAGS = $(FRONT_END_LINK_FLAGS)
billow_cc_LDADD = libbackend.a $(FRONT_END_LIBS) libnovendors.la
billow_cc_DEPENDENCIES = libbackend.a $(FRONT_END_PARTS) libnovendors.la
billow_cc_SOURCES = \
  %D%/compile.c \
  %D%/driver.h \
  %D%/heap.c \
  %D%/jobs.c \
  %D%/main.c \
  %D%/outputs.c
