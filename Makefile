PYTHON ?= python3
# Two environments: playing uses a compiled copy, and testing uses the source itself.
PLAY := .venv-play
DEV := .venv
SHIPPED := pyproject.toml hatch_build.py $(shell find compiling tabletop widgets notebooks docs share \
	-type f -not -path '*/__pycache__/*' -not -path '*/.*' -not -path '* *')

.PHONY: play lab test quick lint

play: $(PLAY)/installed
	@$(PLAY)/bin/python tools/compile_later.py
	$(PLAY)/bin/tabletop serve $(ARGS)

lab: $(PLAY)/installed
	@$(PLAY)/bin/python tools/compile_later.py
	$(PLAY)/bin/tabletop lab $(ARGS)

test: lint
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

quick: lint
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist worksteal -m "not browser and not install" $(ARGS)

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports --no-logo
	$(DEV)/bin/python -m tools.check_scripts

$(PLAY)/installed: $(SHIPPED)
	$(PYTHON) -m venv $(PLAY)
	TABLETOP_COMPILE=0 $(PLAY)/bin/pip install --disable-pip-version-check .
	touch $@

$(DEV)/installed: pyproject.toml
	$(PYTHON) -m venv $(DEV)
	TABLETOP_COMPILE=0 $(DEV)/bin/pip install --disable-pip-version-check --quiet -e '.[test]'
	touch $@
