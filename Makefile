PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
SHARED ?= ../shared
BIN := .venv/bin

.PHONY: demo test test-agents lint regression benchmark

demo: .venv/train.installed
	$(BIN)/mondegreen demo

test: .venv/dev.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-agents: .venv/agents/installed
	.venv/agents/bin/pytest --noconftest tests/integrations/test_voice_frameworks.py

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

regression: .venv/train.installed
	$(BIN)/python benchmarks/regression.py $(SHARED)

benchmark: .venv/benchmark.installed
	$(BIN)/python benchmarks/run.py $(SHARED) --fresh

# The interpreter's versioned name is the target, so an environment of another Python version is replaced.
$(BIN)/python$(PYTHON_VERSION):
	@$(PYTHON) -c "" 2>/dev/null || { echo "Python $(PYTHON_VERSION) is required: install it, or set PYTHON to its path." >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv

# uv installs torch in a fraction of pip's time.
$(BIN)/uv: | $(BIN)/python$(PYTHON_VERSION)
	$(BIN)/pip install --quiet uv

.venv/%.installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable ".[train,serve,audio,speech,$*]"
	touch $@

# Pipecat pins older versions of libraries that the other extras use, so the frameworks get their own environment.
# Without the bound on numba, uv chooses an old beta of it in order to keep the newest numpy.
.venv/agents/installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/agents
	$(BIN)/uv pip install --quiet --python .venv/agents/bin/python --editable ".[pipecat,livekit]" pytest "numba>=0.68"
	touch $@
