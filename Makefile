PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS := formulas dichotomies upper_bounds latency answers editing giving_up every_size rechecking reading grading desk deadline release
PYTEST_FLAGS ?= -n auto --dist worksteal

# Without cached bytecode, every worker process would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

# uv is much quicker, but does not read pip's settings, such as a mirror.
install = $(BIN)/uv pip install -q --python $(BIN)/python -e '$(1)' || $(BIN)/pip install -q -e '$(1)'

.PHONY: demo host-demo test test-slow lint messages bench caches campaign disguises mutated-sets mutants cvc5 fuzz wheel-check git-check oldest

# Grade the sample class.
demo: .venv/installed
	$(BIN)/vcproofs grade examples/homework.toml examples/class --out build/demo

# Start the class server, with the sample class's work handed in.
host-demo: .venv/installed
	$(BIN)/python examples/host_demo.py build/host-demo
	$(BIN)/vcproofs host --data build/host-demo

# The settings are a worker's: sets keep one order, and Z3's memory is not faulted in again for each context.
test: lint
	PYTHONHASHSEED=0 MALLOC_MMAP_THRESHOLD_=33554432 MALLOC_TRIM_THRESHOLD_=268435456 $(BIN)/pytest -q $(PYTEST_FLAGS)

test-slow:
	$(MAKE) test PYTEST_FLAGS='$(PYTEST_FLAGS) -m slow'

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Bring the catalogues up to date with the source. With NEW=de, start one for that language.
messages: .venv/installed-dev
	PATH="$(BIN):$$PATH" sh vcproofs/locales/update.sh $(NEW)

bench: .venv/installed-benchmark
	missed=0; for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || missed=1; done; exit $$missed

campaign: .venv/installed-dev
	$(BIN)/python -m checks.campaign --answers 200000 --seed 2 --jobs 2

caches: .venv/installed-dev
	PYTHONHASHSEED=0 $(BIN)/python -m checks.caches

disguises: .venv/installed-dev
	$(BIN)/python -m checks.disguises

mutated-sets: .venv/installed-dev
	$(BIN)/python -m checks.mutated_sets

mutants: .venv/installed-dev
	$(BIN)/python -m checks.mutants

cvc5: .venv/installed-dev
	$(BIN)/python -m checks.second_solver

fuzz: .venv/installed-fuzz
	$(BIN)/python -m checks.fuzz
	$(BIN)/python -m checks.fuzz.reach
	$(BIN)/python -m checks.fuzz.scaling

# Install a wheel, or the last commit from its git URL, outside the checkout, and use it there.
wheel-check git-check: %-check: .venv/installed-dev
	$(BIN)/python -m checks.install $*

# The tests, on the lowest version of each dependency that pyproject.toml allows. Those need Python 3.11.
oldest: .venv/tools
	$(PYTHON) -m venv --clear build/oldest
	$(BIN)/uv pip install --python build/oldest/bin/python --resolution lowest-direct -e '.[test]'
	build/oldest/bin/pytest -q $(PYTEST_FLAGS)

.venv/tools:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv
	touch $@

.venv/installed: pyproject.toml .venv/tools
	$(call install,.)
	touch $@

.venv/installed-%: pyproject.toml .venv/tools
	$(call install,.[$*])
	touch $@
