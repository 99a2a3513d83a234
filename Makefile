PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo quick test lint bench

demo: $(VENV)/has-judge
	"$(BIN)/judge" demo

quick: $(VENV)/has-tools
	"$(BIN)/pytest" -n 2 -m "not slow" $(ARGS)

# Three processes keep two cores busy, since many tests wait for a program that sleeps.
test: $(VENV)/has-tools
	PATH="$(abspath $(BIN)):$$PATH" pytest -n 3 --dist worksteal $(ARGS)

lint: $(VENV)/has-tools
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

bench: $(VENV)/has-tools
	"$(BIN)/python" -m benchmarks $(ARGS)

$(VENV)/has-judge: pyproject.toml
	$(PYTHON) -m venv "$(VENV)"
	"$(BIN)/pip" install --quiet --editable .
	"$(BIN)/python" -m compileall -q judge
	touch $@

$(VENV)/has-tools: $(VENV)/has-judge
	"$(BIN)/pip" install --quiet --no-compile --editable '.[dev]'
	touch $@
