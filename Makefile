PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test lint schemas bench pins

run: .venv/run.installed
	$(BIN)/mastermind serve --host $(HOST) --port $(PORT)

test: .venv/dev.installed
	$(BIN)/python -m tests.run

# The checks load the settings, which would otherwise make a data folder in the user's home.
lint schemas: export MASTERMIND_DATA_DIR := .venv/data

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mastermind makemigrations --check --dry-run

schemas: .venv/run.installed
	$(BIN)/mastermind schemas docs

bench: .venv/dev.installed
	$(BIN)/python -m tests.load $(BENCH)

# Moves every pin to the newest version that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/dev.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/run.installed
