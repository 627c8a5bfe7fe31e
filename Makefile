# The tasks live in tools/make.py, so Windows can run them as `py -m tools.make TASK`.
PYTHON ?= python3
TASKS = serve lab book test test-all bench dist notebooks

.PHONY: help $(TASKS)
.NOTPARALLEL:

help:
	@$(PYTHON) -m tools.make --help

$(TASKS):
	@command -v $(PYTHON) >/dev/null || { echo "Missing: Python 3.11 or newer (https://www.python.org)."; exit 1; }
	@$(PYTHON) -m tools.make $@
