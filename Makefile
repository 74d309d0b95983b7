PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: play test lint catalogue schema fixtures screenshots bench soak

play: $(VENV)/.installed
	@$(BIN)/battleboard

test: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n auto $(TESTS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-dev
	$(BIN)/python -m compileall -q engine tui
	$(BIN)/python -m tests.bench $(PARTS)

soak: $(VENV)/.installed-dev
	SOAK=1 $(BIN)/pytest -q -s tests/soak

catalogue: $(VENV)/.installed-dev
	$(BIN)/python -m tests.catalogue

schema: $(VENV)/.installed-dev
	$(BIN)/python -m tests.schema

fixtures: $(VENV)/.installed-dev
	$(BIN)/python -m tests.fixtures.record

screenshots: $(VENV)/.installed-dev
	$(BIN)/python -m tests.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Battleboard needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q engine tui
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.installed
