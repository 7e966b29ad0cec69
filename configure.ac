AC_PREREQ([2.69])
AC_INIT([billow], [0.1.0])
AC_CONFIG_SRCDIR([src/lower/billow.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([disable-static])

PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.70])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.14])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_WITH([llvm-config],
  [AS_HELP_STRING([--with-llvm-config=PROGRAM], [the llvm-config of the LLVM 22 to build with])],
  [LLVM_CONFIG=$withval],
  [AC_PATH_PROGS([LLVM_CONFIG], [llvm-config-22 llvm-config], [llvm-config-22])])
llvm_version=$("$LLVM_CONFIG" --version 2>/dev/null) ||
  AC_MSG_ERROR([cannot run $LLVM_CONFIG; install llvm-22-dev or pass --with-llvm-config])
AS_CASE([$llvm_version], [22.*], [],
  [AC_MSG_ERROR([billow needs LLVM 22, and $LLVM_CONFIG is version $llvm_version])])
AC_SUBST([LLVM_BINDIR], [$("$LLVM_CONFIG" --bindir)])
AC_SUBST([LLVM_INCLUDEDIR], [$("$LLVM_CONFIG" --includedir)])
AC_SUBST([LLVM_LIBDIR], [$("$LLVM_CONFIG" --libdir)])
AC_SUBST([LLVM_LIBS], ["-L$("$LLVM_CONFIG" --libdir) $("$LLVM_CONFIG" --libs)"])
AC_DEFINE_UNQUOTED([CLANG_PATH], ["$LLVM_BINDIR/clang"],
  [Clang's driver. It preprocesses, assembles and links, and its place tells libclang where its headers are.])
clang_headers=$("$LLVM_BINDIR/clang" -print-resource-dir)/include
AS_IF([test ! -f "$clang_headers/stddef.h"], [AC_MSG_ERROR([cannot find Clang's own headers; install clang-22])])
AC_DEFINE_UNQUOTED([CLANG_HEADERS], ["$clang_headers"], [The folder of Clang's own headers.])

# The bridge reads libclang's own objects through Clang's headers, so the two must be one build.
AC_MSG_CHECKING([that libclang and Clang's headers have the same version])
CPPFLAGS_before=$CPPFLAGS LIBS_before=$LIBS
CPPFLAGS="$CPPFLAGS -isystem $LLVM_INCLUDEDIR" LIBS="$LLVM_LIBS -lclang $LIBS"
AC_RUN_IFELSE(
  [AC_LANG_PROGRAM([[#include <clang-c/Index.h>
                     #include <clang/Basic/Version.inc>
                     #include <string.h>]],
    [[return !strstr(clang_getCString(clang_getClangVersion()), "version " CLANG_VERSION_STRING);]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([libclang or its headers are missing, or differ in version; install libclang-22-dev])],
  [AC_MSG_RESULT([not known when cross-compiling])])
CPPFLAGS=$CPPFLAGS_before LIBS=$LIBS_before

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build billow with ASan and UBSan])])
# The check of vptrs needs RTTI, and the C++ is built without it.
AS_IF([test "$enable_sanitizers" = yes],
  [SANITIZERS="-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all"
   AC_DEFINE([BILLOW_CHECKS_LEAKS], [1], [Free everything before exiting, so that leaks show.])])
AC_SUBST([SANITIZERS])

AC_ARG_ENABLE([static-llvm],
  [AS_HELP_STRING([--disable-static-llvm], [make billow-cc load libLLVM: it is smaller, and starts later])])
AS_IF([test "$enable_sanitizers" = yes], [enable_static_llvm=no])
AC_MSG_CHECKING([whether LLVM can be linked into billow-cc])
# Debian lists Polly's archives, and does not ship them.
AC_SUBST([LLVM_ARCHIVES],
  [$("$LLVM_CONFIG" --link-static --libs --system-libs 2>/dev/null | tr '\n' ' ' | sed 's/-lPolly[[A-Z]]*//g')])
AC_SUBST([LLVM_SONAME], [libLLVM.so.${llvm_version%.*}])
LIBS="-fuse-ld=lld -B$LLVM_BINDIR -L$LLVM_LIBDIR -lLLVMCore $LLVM_ARCHIVES -lsupc++"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [], [enable_static_llvm=no])
LIBS=$LIBS_before
AC_MSG_RESULT([${enable_static_llvm:-yes}])
AM_CONDITIONAL([STATIC_LLVM], [test "$enable_static_llvm" != no])

AC_CONFIG_FILES([Makefile billow.pc:src/lower/billow.pc.in])
AC_OUTPUT
