PYTHON ?= python3
UV ?= $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN = $(UV) run --locked --all-extras

.PHONY: demo test lint

demo: $(UV)
	$(RUN) trainer run --simulate $(ARGS)

test: $(UV)
	$(RUN) pytest $(ARGS)

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv
