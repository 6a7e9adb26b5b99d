# `make` installs everything into .venv and builds the dataset and its site in data/.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
TEST := pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

# For `make test-versions`: the interpreters, where their environments are kept, and more arguments for pytest.
OLDEST_PYTHON ?= python3.11
NEWEST_PYTHON ?= python3.14
ENVIRONMENTS ?= .venv/versions
PYTEST_ARGS ?=
UV ?= $(BIN)/uv

.PHONY: build ui test test-versions test-oldest test-newest lint constraints

build: .venv/installed
	$(BIN)/boardmath build

ui: .venv/installed
	$(BIN)/boardmath ui

# The workers fill the cores already.
test test-oldest test-newest: export OPENBLAS_NUM_THREADS := 1

# Without npm, the tests of accessibility are skipped.
test: .venv/installed-dev .venv/duckdb-1 $(if $(shell command -v npm),node_modules/installed)
	BOARDMATH_TEST_DUCKDB_1="$(CURDIR)/.venv/duckdb-1" $(BIN)/$(TEST) $(PYTEST_ARGS)

# The oldest Python with the oldest libraries that pyproject.toml allows, and the newest Python with the pins.
test-versions: test-oldest test-newest

test-oldest: $(ENVIRONMENTS)/oldest/pyvenv.cfg
	$(UV) pip compile pyproject.toml --python $(<D) --resolution lowest-direct --quiet --no-header > $(<D)/floors.txt
	$(UV) pip install --python $(<D) --quiet --constraint $(<D)/floors.txt --editable '.[dev,env,train]'
	$(<D)/bin/$(TEST) $(PYTEST_ARGS)

test-newest: $(ENVIRONMENTS)/newest/pyvenv.cfg
	$(UV) pip install --python $(<D) --quiet --constraint constraints.txt --editable '.[dev,env,train]'
	$(<D)/bin/$(TEST) $(PYTEST_ARGS)

$(ENVIRONMENTS)/oldest/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet --python $(OLDEST_PYTHON) $(@D)

$(ENVIRONMENTS)/newest/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet --python $(NEWEST_PYTHON) $(@D)

$(BIN)/uv: | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv

# For the test that an old client can read the dataset. Python 3.14 has nothing older than this 1.4.
.venv/duckdb-1: | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --no-deps --target $@ \
		'duckdb==1.1.3; python_version < "3.14"' 'duckdb==1.4.2; python_version >= "3.14"'

node_modules/installed: package-lock.json
	npm ci --silent
	@touch $@

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	npx biome ci --error-on-warnings .
	npx tsc

# Moves every pin to the newest version that pyproject.toml allows.
constraints: | $(UV)
	$(UV) pip compile pyproject.toml --extra dev --extra env --extra train --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "boardmath needs Python 3.11 to 3.14. Try: make PYTHON=python3.14")'
	$(PYTHON) -m venv .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	@echo "Installing boardmath into .venv. The first time, this takes a few minutes."
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/pyvenv.cfg pyproject.toml constraints.txt
	@echo "Installing boardmath and its test tools into .venv. The first time, this takes a few minutes."
	$(INSTALL) --editable '.[dev,env,train]'
	@touch .venv/installed $@
