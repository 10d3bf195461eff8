PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test install lint test-slow fuzz bench data leaves squares screenshots

run: install
	@$(BIN)/wordhive

# The delivery tests mostly wait and sit side by side, so an idle worker takes over a share of them.
test: install
	$(BIN)/pytest -q -n auto --dist worksteal

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) deploy/check_platform.py
	$(PYTHON) -m venv .venv
	$(PIP) -e ".[demo,dev]"
	@$(BIN)/python -m compileall -q bot cogs
	@touch $@

.venv/extras: .venv/installed
	$(PIP) -e ".[browser,platforms]"
	@touch $@

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# The demo in Chromium, installs from a wheel and from git, and the wheels for each platform.
test-slow: .venv/extras
	$(BIN)/pytest -q -m slow

fuzz: install
	$(BIN)/pytest -q -n auto --hypothesis-profile thorough tests/test_fuzz.py tests/solver

# Everything takes about two hours. For a part: make bench ONLY="racks boards"
bench: install
	$(BIN)/python -m benchmarks $(ONLY)

# Needs Debian's scowl and wordnet-base.
data: install
	$(BIN)/python -m data.build_standard
	$(BIN)/python -m data.build_definitions

# About 11 minutes for each game: make leaves ENABLE=enable1.txt
leaves: install
	$(BIN)/python -m data.learn_leaves $(ENABLE)

# The network that reads screenshots: about 25 minutes, and 3 GB of memory. Needs these of Debian's
# fonts-* packages: cabin clear-sans crosextra-carlito dejavu-core firacode go hack inter
# jetbrains-mono karla lato league-spartan liberation2 manrope noto-mono open-sans quicksand
# roboto-slab roboto-unhinted sora urw-base35.
squares: install
	$(PIP) torch==2.13.0
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m data.squares.train

screenshots: .venv/extras
	$(BIN)/python -m tests.screenshots
