PYTHON ?= python3
# Two environments: playing uses a compiled copy, and testing uses the source itself.
PLAY := .venv-play
DEV := .venv
SHIPPED := pyproject.toml hatch_build.py $(shell find tabletop widgets notebooks docs share \
	-type f -not -path '*/__pycache__/*' -not -path '*/.*' -not -path '* *')

.PHONY: play lab test lint

play: $(PLAY)/installed
	$(PLAY)/bin/tabletop serve $(ARGS)

lab: $(PLAY)/installed
	$(PLAY)/bin/tabletop lab $(ARGS)

test: lint
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

$(PLAY)/installed: $(SHIPPED)
	@echo "Installing. With a C compiler this takes a few minutes; TABLETOP_COMPILE=0 skips that part."
	$(PYTHON) -m venv $(PLAY)
	TABLETOP_COMPILE=$${TABLETOP_COMPILE:-auto} $(PLAY)/bin/pip install --disable-pip-version-check .
	touch $@

$(DEV)/installed: pyproject.toml
	$(PYTHON) -m venv $(DEV)
	TABLETOP_COMPILE=0 $(DEV)/bin/pip install --disable-pip-version-check --quiet -e '.[test]'
	touch $@
