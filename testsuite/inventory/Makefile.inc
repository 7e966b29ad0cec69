check_PROGRAMS += %D%/known-names
%C%_known_names_SOURCES = %D%/known-names.c
%C%_known_names_LDADD = liblower.la

TESTS += %D%/run-inventory
EXTRA_DIST += %D%/run-inventory %D%/arm.txt %D%/builtins.txt %D%/x86.txt
