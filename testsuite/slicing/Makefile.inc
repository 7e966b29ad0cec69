TESTS += %D%/run
EXTRA_DIST += %D%/run %D%/hard_cases.py

.PHONY: check-slicing-options
check-slicing-options: all
	$(TEST_TOOLS) $(srcdir)/%D%/run --every-option
