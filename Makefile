PYTHON ?= python3
# Two environments: playing uses a compiled copy, and testing uses the source itself.
PLAY := .venv-play
DEV := .venv
SHIPPED := CHANGELOG.md pyproject.toml constraints.txt hatch_build.py $(shell find compiling tabletop widgets notebooks docs share \
	-type f -not -path '*/__pycache__/*' -not -path '*/.*' -not -path '* *')

INSTALL := install --disable-pip-version-check --constraint constraints.txt

# Many containers set this, and each of the tests' servers would then compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play lab test quick lint style constraints weights

play: $(PLAY)/installed
	@$(PLAY)/bin/python tools/compile_later.py
	$(PLAY)/bin/tabletop serve $(ARGS)

lab: $(PLAY)/installed
	@$(PLAY)/bin/python tools/compile_later.py
	$(PLAY)/bin/tabletop lab $(ARGS)

test: lint
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

quick: style
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist worksteal -m "not slow" $(ARGS)

lint: style
	$(DEV)/bin/mypy
	$(DEV)/bin/python -m tools.check_scripts

style: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/lint-imports --no-logo

# After a change to a built-in game's rules, cards or features. ARGS names some of the games.
weights: $(DEV)/installed
	$(DEV)/bin/python -m tabletop.bots.learning.own_features $(ARGS)

# The newest of everything that fits together, for every Python and platform that is supported.
# It then checks that on none of them would playing need a package to be compiled.
RESOLVE := $(DEV)/bin/uv pip compile pyproject.toml --quiet --system-certs --no-annotate
constraints: | $(DEV)/installed
	$(RESOLVE) --upgrade --all-extras --universal --python-version 3.11 \
		--custom-compile-command "make constraints" --output-file constraints.txt
	for python in 3.11 3.12 3.13 3.14; do \
		for system in linux aarch64-unknown-linux-gnu macos x86_64-apple-darwin windows; do \
			$(RESOLVE) --constraint constraints.txt --only-binary :all: \
				--python-version $$python --python-platform $$system > /dev/null || exit 1; \
		done; \
	done

$(PLAY)/installed: $(SHIPPED)
	$(PYTHON) -m venv $(PLAY)
	TABLETOP_COMPILE=0 $(PLAY)/bin/pip $(INSTALL) .
	touch $@

$(DEV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(DEV)
	TABLETOP_COMPILE=0 $(DEV)/bin/pip $(INSTALL) --quiet -e '.[test]'
	touch $@
