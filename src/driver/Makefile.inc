bin_PROGRAMS = billow-cc
billow_cc_LDFLAGS = -pthread -Wl,--gc-sections $(SANITIZERS)
billow_cc_LDADD = libslice.la
billow_cc_SOURCES = \
  %D%/backend.c \
  %D%/compile.c \
  %D%/driver.h \
  %D%/guard.c \
  %D%/jobs.c \
  %D%/known_options.c \
  %D%/main.c \
  %D%/options.c \
  %D%/parse.c \
  %D%/system.c

include src/slice/Makefile.inc
