PYTHON ?= python3
BIN := .venv/bin
RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
HAS_NUMBA := -c 'import sys, platform; sys.exit((sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (3, 14))'

.PHONY: lab site test test-slow test-all test-site lint notebooks bench

lab: .venv/.installed  ## Open a copy of the lessons in JupyterLab. In French: ARGS="--lang fr"
	$(BIN)/python -m gamecore lab gamecore-lessons $(ARGS)

site: .venv/.installed-site  ## Build the static site. To serve it too: ARGS=--serve
	$(BIN)/python -m gamecore site build/site $(ARGS)

test: .venv/.installed-test  ## The rules, the lessons under nbval, and a few browser tests
	$(BIN)/python -m pytest -n 2 --dist loadfile -m "not slow"

test-slow: .venv/.installed-test
	$(BIN)/python -m pytest -n 2 --dist loadfile -m slow

test-all: test test-slow  ## Those, then all the others but the site's

test-site: .venv/.installed-test .venv/.installed-site  ## Build the site and drive it in Chromium and Firefox
	$(BIN)/python -m pytest -n 2 tests/site/in_*.py

lint: .venv/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict gamecore

notebooks: .venv/.installed-test  ## Make the French notebooks, then run all and save their pictures
	$(BIN)/python tools/refresh_notebooks.py

bench: .venv/.installed-bench  ## The quick benchmarks; docs/contributing/benchmarks.md has the others
	$(BIN)/python -m benchmarks.random_play
	$(BIN)/python -m benchmarks.widgets
	$(BIN)/python -m benchmarks.clicks

# An environment that is missing, broken, or made by too old a Python is made anew.
ifneq ($(shell $(BIN)/python $(RECENT) 2>/dev/null && $(BIN)/python -c "import pip" 2>/dev/null && echo usable),usable)
.PHONY: .venv/pyvenv.cfg
endif
.venv/pyvenv.cfg:
	@$(PYTHON) $(RECENT) || { echo "gamecore needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) $(HAS_NUMBA) || { echo "On an Intel Mac, Numba needs Python 3.11 to 3.13. Name one: make PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/.installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.installed-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install -e '.[$*]'
	touch $@ .venv/.installed
