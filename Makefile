PYTHON ?= python3
UV ?= $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN = $(UV) run --locked --all-extras

PAGE = trainer/web/page
NPM = $(RUN) npm --prefix $(PAGE)

.PHONY: demo test test-slow test-install test-windows test-faults lint

demo: $(UV)
	$(RUN) trainer run --simulate $(ARGS)

test: $(UV)
	$(RUN) pytest -m "not slow" -n auto $(ARGS)

test-slow: $(UV)
	$(RUN) pytest -m slow $(ARGS)

test-install: $(UV)
	$(RUN) pytest tests/install/test_install.py $(ARGS)

test-windows: $(UV)
	$(RUN) .ci/install-windows
	.ci/with-programs .ci/with-wine $(CURDIR)/.venv/bin/pytest tests/windows/test_main_job.py
	.ci/with-programs .ci/with-wine wine python -m pytest -n 2 $(or $(ARGS),@$(CURDIR)/.ci/windows-tests)

test-faults: $(UV)
	$(RUN) python -m tests.stress.virtual --faults 1000 $(ARGS)
	.ci/with-programs .venv/bin/python -m tests.stress.real --minutes 30 $(ARGS)

lint: $(UV) $(PAGE)/node_modules
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) mypy --platform win32 --cache-dir .mypy_cache/win32
	$(RUN) lint-imports
	$(RUN) python -m trainer.web.page_schema | $(NPM) run --silent types
	$(NPM) run --silent check

$(PAGE)/node_modules: $(PAGE)/package-lock.json | $(UV)
	$(NPM) ci

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv
