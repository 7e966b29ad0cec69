libfrontend_a_SOURCES += \
  %D%/arena.h \
  %D%/assembly.c \
  %D%/ast.h \
  %D%/attributes.c \
  %D%/declarations.c \
  %D%/jumps.c \
  %D%/nodes.c \
  %D%/opening.h \
  %D%/processors.c \
  %D%/sanitizers.c \
  %D%/settings.h \
  %D%/tree.h \
  %D%/types.c \
  %D%/unit.c \
  %D%/unit.h \
  %D%/versions.c \
  %D%/walker.c \
  %D%/bridge/bridge.h \
  %D%/bridge/state.h
CLANG_CXX_FILES += \
  %D%/bridge/attributes.cpp \
  %D%/bridge/declarations.cpp \
  %D%/bridge/evaluation.cpp \
  %D%/bridge/nodes.cpp \
  %D%/bridge/openmp.cpp \
  %D%/bridge/sanitizers.cpp \
  %D%/bridge/unit.cpp \
  %D%/bridge/versions.cpp
