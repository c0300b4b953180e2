# Needs only Python 3.11+ and make. Each `uv run` line also works in PowerShell.
PYTHON ?= python3

# The uv on the PATH if it runs, or else our own copy.
OWN_UV := $(shell uv --version >/dev/null 2>&1 || echo .uv/bin/uv)
UV := $(or $(OWN_UV),uv)
RUN := $(UV) run --frozen --all-extras

.PHONY: book pdf test lab lint clean

book: $(OWN_UV)  # the site, in _build/html
	$(RUN) lplib book

pdf: $(OWN_UV)  # the built site as one file, _build/html/downloads/book.pdf
	$(RUN) python tools/pdf.py

test: $(OWN_UV)
	$(RUN) --group lab pytest

lab: $(OWN_UV)  # the chapters as notebooks, in JupyterLab
	$(RUN) --group lab python book/_ext/lab.py

lint: $(OWN_UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy lplib book/_ext

clean:  # keeps _build/runs, and the notebooks that you may have edited
	rm -rf _build/executed _build/html _build/source _build/sphinx

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv
