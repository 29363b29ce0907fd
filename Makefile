# Each target works alone on a fresh machine: it creates .venv/ and installs what it needs.
BIN := .venv/bin
# An older wheel is better than a source release, which needs a compiler. On a brand-new Python, scikit-image may have a
# wheel only as a pre-release, which pip takes only if it may not build one.
export PIP_PREFER_BINARY := 1
export PIP_ONLY_BINARY := scikit-image
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# As pip does for a plain install, but not for an editable one.
COMPILE := $(BIN)/python -m compileall -q kuromasu solver vision
TOOLS := sh scripts/tools.sh
# On a Mac, Homebrew and what it installs may not be on the PATH yet.
export PATH := $(PATH):/opt/homebrew/bin:/usr/local/bin
# The labelled sets for bench, score and check-released: the folder that holds cases/, puzzles/, released/ and score.py.
CASES ?= ../shared
# Training needs only PyTorch's CPU build. Where pip would bring gigabytes of CUDA, name PyTorch's CPU index here.
TORCH_INDEX ?=

.PHONY: demo test test-train test-browsers lint debug serve site bench score simulate train check-install check-released clean tesseract

demo: .venv/.installed tesseract
	$(BIN)/kuromasu solve samples/photo.jpg -o out/

test: .venv/.installed-dev site tesseract
	@$(TOOLS) chromium clipboard peers
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-train: .venv/.installed-dev .venv/.installed-train tesseract
	$(BIN)/python -m pytest -q -m torch $(ARGS)

test-browsers: .venv/.installed-dev site
	@$(TOOLS) browsers
	$(BIN)/python -m pytest -q -m elsewhere $(ARGS)

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

debug: .venv/.installed tesseract
	$(BIN)/kuromasu debug samples -o out/debug

serve: .venv/.installed tesseract
	$(BIN)/kuromasu serve $(ARGS)

site: .venv/.installed node_modules/.installed build/site-packages/.installed
	$(BIN)/python -m kuromasu.site

bench: .venv/.installed-dev site build/puzzlekit/.installed build/release/.installed tesseract
	@$(COMPILE)
	$(BIN)/python -m tests.benchmarks $(CASES) $(ARGS)

score: .venv/.installed tesseract
	sh scripts/score.sh $(CASES)

simulate: .venv/.installed-dev tesseract
	$(BIN)/python -m tests.benchmarks.simulated $(ARGS)

train: .venv/.installed-train
	@$(TOOLS) npm chromium
	$(BIN)/python -m vision.training $(ARGS)

check-install: .venv/.installed $(if $(QUICK),,$(if $(filter oldest newest,$(FROM)),site)) tesseract
	sh scripts/check_install.sh $(or $(FROM),wheel) $(if $(QUICK),quick)

check-released: .venv/.installed tesseract
	@if [ -f $(CASES)/released/check.py ]; then $(BIN)/python $(CASES)/released/check.py; \
	else echo "Skipping the check against the release: there is no $(CASES)/released/check.py."; fi

clean:
	rm -rf .venv node_modules build dist out *.egg-info

tesseract:
	@$(TOOLS) tesseract

$(BIN)/pip:
	@$(TOOLS) venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing the package in .venv/"
	$(PIP) --editable .
	@$(COMPILE)
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing the package and its test tools in .venv/"
	$(PIP) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/.installed

node_modules/.installed: package.json package-lock.json
	@$(TOOLS) npm
	@echo "Installing the JavaScript checks and the static site's libraries in node_modules/"
	npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@

# These wheels are for the browser's Python. The second platform is for packages that also work without their compiled part.
build/site-packages/.installed: kuromasu/site/requirements.txt | $(BIN)/pip
	@echo "Installing the static site's Python packages in $(@D)/"
	@rm -rf $(@D)
	$(PIP) --no-deps --no-compile --only-binary :all: --ignore-requires-python --python-version 3.14 \
		--platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64 --target $(@D) --requirement $<
	@touch $@

.venv/.installed-train: .venv/.installed
	@echo "Installing PyTorch. If pip starts on CUDA packages, stop it and set TORCH_INDEX to PyTorch's CPU index."
	$(PIP) $(if $(TORCH_INDEX),--extra-index-url $(TORCH_INDEX)) --editable '.[train]'
	@touch $@

# The solver's baseline lives apart: it brings pandas, which pytesseract would then import for every picture.
build/puzzlekit/.installed: | $(BIN)/pip
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check puzzlekit
	@touch $@

build/release/.installed: | $(BIN)/pip
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check "git+file://$(CURDIR)@e72a9c8"
	@touch $@
