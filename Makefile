# `make audit` and `make test` do their own set-up. Choose the interpreter with `make PYTHON=python3.12 ...`.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
SECOND := zhou_gu_szepesvari_2021

.PHONY: audit test lint publish

audit: $(READY)
	$(BIN)/pytest properties/ -n auto $(ARGS)

# To run the slow tests too, as .ci/run does, add ARGS="-m ''".
test: $(READY)
	$(BIN)/pytest tests/ -n auto -m "not slow" $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Regenerates the committed reports, in under an hour on two cores. To go on with the first, add ARGS=--resume.
publish: $(READY)
	$(BIN)/linrl audit --profile deep --seed 2021 --out reports/audit $(ARGS)
	$(BIN)/linrl audit examples/$(SECOND)/paper.py --seed 2021 --out reports/$(SECOND)
	$(BIN)/python benchmarks/faults.py
	$(BIN)/python benchmarks/publish.py

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "linrl needs Python 3.11 or later, and '$(PYTHON)' is older or missing." \
			"Name another, as in: make PYTHON=python3.12 $(MAKECMDGOALS)" >&2; exit 2; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv; the first time takes a minute or two."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --editable '.[dev]'
	@touch $@
