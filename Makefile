PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint notebooks bench

lab: .venv/.installed  ## Open the lessons in JupyterLab
	$(BIN)/python -m jupyterlab notebooks/00_start_here.ipynb

test: .venv/.installed-test  ## The tests, the notebooks and the browser tests
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict gamecore

notebooks: .venv/.installed  ## Run every notebook and save it with pictures
	$(BIN)/python tools/refresh_notebooks.py

bench: .venv/.installed-bench  ## The quick benchmarks; docs/benchmarks.md has the others
	$(BIN)/python -m benchmarks.random_play
	$(BIN)/python -m benchmarks.widgets
	$(BIN)/python -m benchmarks.clicks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e '.[$*]'
	touch $@ .venv/.installed
