PYTHON ?= python3
BIN := .venv/bin
PSN := $(BIN)/psn

.PHONY: demo test suite check format clean

# The example library has bugs on purpose, so `psn lint` answers with status 1.
demo: .venv/installed
	$(PSN) lint examples/library || test $$? -eq 1
	$(PSN) refactor examples/library
	rm -rf build/demo
	$(PSN) learn build/demo --model symbolic --iterations 12
	$(PSN) report build/demo --out build/demo.html

test:
	$(MAKE) --jobs 2 check suite

# The tests start psn hundreds of times, and Python may be set to keep no bytecode. Those with a real
# bot mostly wait, so even two cores have room for three workers.
suite: .venv/installed-dev node_modules/installed
	$(BIN)/python -m compileall -q -j 0 analyzer bridge psn_tools rewriter sandbox
	$(BIN)/pytest --numprocesses 3 --dist loadfile

check: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint --max-warnings 0

format: .venv/installed-dev
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

clean:
	rm -rf .venv node_modules build dist

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed

node_modules/installed: package-lock.json
	npm ci --no-audit --no-fund --loglevel error
	touch $@
