# Each target does its own set-up. It takes Python 3.11 or later, and make.

NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python3.14; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile

# Modules are compiled when first used, and the tests start hundreds of processes.
unexport PYTHONDONTWRITEBYTECODE
export SAM_CLI_TELEMETRY = 0
# Only `make deploy` may see the operator's own credentials.
OFFLINE = AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy AWS_EC2_METADATA_DISABLED=true

.PHONY: run mobile demo test test-mobile lint format contract simulate bench fuzz mutate build deploy rehearse lock js-tools build-tools

# `make mobile` also serves the app as a page, from an origin of its own.
run: $(VENV)/run.installed
	@$(BIN)/dealt serve --parameter AllowedOrigins=http://localhost:8081 $(ARGS)

APP = clients/mobile
EXPO = cd $(APP) && EXPO_NO_TELEMETRY=1 EXPO_OFFLINE=1

# Start `make run` first. An Android phone or emulator reaches it through adb.
mobile: $(APP)/node_modules/installed
	@if command -v adb >/dev/null; then adb reverse tcp:8000 tcp:8000 || true; fi
	$(EXPO) npx expo start $(ARGS)

demo: $(VENV)/run.installed
	@$(BIN)/dealt demo $(ARGS)

# One more than the cores, since a browser's test mostly waits.
WORKERS ?= $(shell cores=$$(getconf _NPROCESSORS_ONLN); echo $$((cores < 4 ? cores + 1 : 4)))

# A suite that lacks a tool is skipped, and the summary names the suite and the tool.
test: lint js-tools
	$(OFFLINE) $(BIN)/pytest --numprocesses $(WORKERS) --dist loadgroup $(ARGS)

test-mobile: $(VENV)/test.installed node_modules/installed $(APP)/node_modules/installed
	cd $(APP) && npm run --silent lint && npm run --silent types
	$(EXPO) DEALT_URL= npx expo export --platform all
	$(OFFLINE) $(BIN)/pytest tests/mobile --fail-on-skip $(ARGS)

lint: $(VENV)/test.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/test.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

contract: $(VENV)/test.installed
	$(OFFLINE) $(BIN)/python -m tools.contract $(ARGS)
	@if [ -d node_modules ]; then npm run --silent --if-present generate; \
	else echo "For the web client's types, run make js-tools and then this again."; fi

simulate: $(VENV)/test.installed
	$(OFFLINE) $(BIN)/python -m tools.simulation $(ARGS)

bench: $(VENV)/test.installed
	$(OFFLINE) $(BIN)/python -m tools.bench $(ARGS)

fuzz: $(VENV)/fuzz.installed
	$(OFFLINE) $(BIN)/python -m tools.fuzz $(ARGS)

mutate: $(VENV)/mutate.installed
	$(OFFLINE) $(BIN)/python -m tools.mutation $(ARGS)

build: $(VENV)/run.installed
	$(OFFLINE) $(BIN)/python -m dealt_infra.build $(ARGS)

deploy: $(VENV)/run.installed
	$(BIN)/python -m dealt_infra.build deploy $(ARGS)

rehearse: $(VENV)/run.installed
	$(OFFLINE) $(BIN)/python -m tools.rehearsal $(ARGS)

# Rewrites the hashed requirements from their .in files. It takes uv.
LOCK = uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) requirements/test.in -o requirements/test.txt
	$(LOCK) requirements/run.in -c requirements/test.txt -o requirements/run.txt
	$(LOCK) requirements/fuzz.in -c requirements/test.txt -o requirements/fuzz.txt
	$(LOCK) requirements/mutate.in -c requirements/test.txt -o requirements/mutate.txt
	$(LOCK) requirements/lambda.in -c requirements/test.txt -o layers/core/requirements.txt
	$(LOCK) requirements/rehearse.in -c requirements/test.txt -o requirements/rehearse.txt
	$(LOCK) requirements/sam.in -o requirements/sam.txt

# The build and the rehearsal install these when they first need them. CI does it sooner.
build-tools: $(VENV)/run.installed
	$(BIN)/python -c 'from tools.rehearsal import emulator; emulator.install_tools()'

js-tools:
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules/installed; \
	else echo "npm is missing: the suites that need Node.js will be skipped."; fi

node_modules/installed: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(APP)/node_modules/installed: $(APP)/package-lock.json
	@command -v npm >/dev/null || { echo "The app needs Node.js 20.19 or later, with npm."; exit 1; }
	cd $(APP) && npm ci --ignore-scripts
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later was not found. Set PYTHON to it."; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/run.installed: requirements/run.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV), once..."
	@$(INSTALL) --require-hashes -r $<
	@$(INSTALL) --no-build-isolation --editable .
	@touch $@

$(VENV)/%.installed: requirements/%.txt $(VENV)/run.installed
	$(INSTALL) --require-hashes -r $<
	@touch $@
