PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-windows lint bench

run: .venv/installed
	$(BIN)/pentomata watch

test: .venv/installed-dev
	$(BIN)/pytest -n auto

test-slow: .venv/installed-dev
	$(BIN)/pytest -n auto -m slow

test-windows: | $(BIN)/python
	PYTHON=$(BIN)/python bash .ci/try-windows

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
