/* What the unit tests share. Each program defines its tests, and unit.c runs them. */
#ifndef BILLOW_TESTSUITE_UNIT_H
#define BILLOW_TESTSUITE_UNIT_H

#include <check.h>
#include <glib.h>

void add_tests(TCase *tests);

/* Each test starts in an empty folder of its own. */
void write_file(const char *name, const char *contents);

/* The architectures that the definitions of the tests may name. */
extern const char test_architectures[];

#endif
