PYTHON ?= python3
BIN := .venv/bin
UV := $(or $(shell command -v uv),$(BIN)/uv)
INSTALL := $(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --constraint requirements.lock

STAGE ?= prod
MARKS ?= not soak

# Imports are several times slower without bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: deploy synth bootstrap redrive chat test soak quick services lint lock

chat: .venv/.chat  ## Talk to Mia
	@$(BIN)/mia chat

test: .venv/.test  ## Every test but those of `make soak`; MARKS= adds those
	$(BIN)/pytest -m "$(MARKS)" -n 3 --dist loadgroup

soak: .venv/.test  ## The longest tests on the emulated stack
	$(BIN)/pytest -m soak

quick: .venv/.test  ## The tests that are not marked slow
	$(BIN)/pytest -m "not slow" -n 2 --dist worksteal

services: | $(BIN)/python $(UV)  ## Install OpenSearch and ministack, which the slow tests start
	.ci/install-services

deploy: .venv/.deploy  ## Deploy deploy.toml to AWS; CDK="..." adds options for `cdk deploy`
	@$(BIN)/python -m infra deploy $(STAGE) $(CDK)

synth: .venv/.deploy  ## Build the functions and the template into cdk.out, without an AWS account
	@$(BIN)/python -m infra synth $(STAGE) $(CDK)

bootstrap: .venv/.deploy  ## Prepare an account's region for the CDK, once
	@$(BIN)/python -m infra bootstrap $(STAGE) $(CDK)

redrive: .venv/.deploy  ## Send a deployment's dead letters again
	@$(BIN)/python -m infra redrive $(STAGE)

lint: .venv/.test node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint layers/core/mia/channels/web/static

lock: | $(UV)  ## Pin the dependencies after a change to pyproject.toml
	$(UV) pip compile --quiet pyproject.toml --all-extras --group test --universal --python-version 3.11 \
		--generate-hashes --no-header --no-annotate --output-file requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mia needs Python 3.11 or newer: name one, as in make PYTHON=python3.12")'
	@$(if $(shell command -v uv),uv venv --quiet --python $(PYTHON),$(PYTHON) -m venv) .venv

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

$(BIN)/uv: | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/.chat: pyproject.toml requirements.lock | $(BIN)/python $(UV)
	@echo "Installing Mia into .venv ..." >&2
	@$(INSTALL) --editable .
	@touch $@

.venv/.deploy: pyproject.toml requirements.lock | $(BIN)/python $(UV)
	@echo "Installing Mia and the CDK into .venv ..." >&2
	@$(INSTALL) --editable ".[aws]" --group deploy
	@touch $@ .venv/.chat

.venv/.test: pyproject.toml requirements.lock | $(BIN)/python $(UV)
	@echo "Installing Mia and its test tools into .venv ..." >&2
	@$(INSTALL) --editable ".[aws]" --group test
	@touch $@ .venv/.chat
