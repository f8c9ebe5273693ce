PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

# The kernel module is not among them: it has the kernel's style, which checkpatch tests.
FOLDERS := common examples firmware hls linux-driver/board linux-driver/provider linux-driver/tool sha3soc soc sw-ref tests
C_FILES = $(shell find $(FOLDERS) -name '*.[ch]' -o -name '*.cpp' -o -name '*.java')
EXTENSION_SOURCES := $(shell find common sw-ref sha3soc/native -name '*.[ch]' -o -name '*.toml')

.PHONY: compare setup test test-long java-bench sum-bench results tables plot report notebooks lint format clean help

compare: setup ## Build everything, boot the virtual board, and print the comparison (default)
	@$(BIN)/sha3soc compare -a sha3-256

setup: $(INSTALLED) ## Create .venv and fetch the pinned tools
	@$(BIN)/sha3soc doctor --fetch >/dev/null

test: setup ## Run the tests
	$(BIN)/pytest --numprocesses auto --dist worksteal

test-long: setup ## Run the long tests, such as all vectors on every core
	$(BIN)/pytest --numprocesses auto -m long

results: setup ## Measure what is out of date into results.json, and render the docs from it
	$(BIN)/python -m sha3soc.present.manual --measure

tables plot: $(INSTALLED) ## Render the docs' tables and the README's plot from results.json
	$(BIN)/python -m sha3soc.present.manual

report: setup ## Measure and time every core, and write report.html
	@$(BIN)/sha3soc report --all

java-bench: $(INSTALLED) ## Time the Java provider beside its peers, in about 7 minutes
	@$(BIN)/sha3soc java bench

sum-bench: $(INSTALLED) ## Time `sum` beside `openssl dgst` on this computer, in about a minute
	@$(BIN)/python sw-ref/sum_bench.py

# The settings reach the command through the environment, so neither make nor the shell reads them.
SETTINGS := TOOL BOARD CORES DRIVER COMPILER PROGRAM FSBL OUT
$(foreach name,$(SETTINGS),$(eval override export $(name) := $$(value $(name))))
option = $(if $($2),$1="$$$2")
DESIGN = $(call option,--core,CORES) $(call option,-o,OUT)
BITSTREAM = bitstream $(DESIGN) $(call option,--board,BOARD) $(call option,--compiler,COMPILER) \
	$(call option,--tool,TOOL)
# Only Vivado writes the .xsa from which a boot loader is built.
BOOT_LOADERS_TOOL = $(if $(FSBL)$(TOOL),,--tool=vivado)

.PHONY: vitis bitstream bootbin ip dist board-wheel

vitis: $(INSTALLED) ## Take CORES through Vitis HLS; docs/bitstream.md has the settings
	@$(BIN)/sha3soc vitis $(DESIGN) $(call option,--board,BOARD)

bitstream: $(INSTALLED) ## Build CORES into a bitstream for BOARD, with TOOL: open or vivado
	@$(BIN)/sha3soc $(BITSTREAM) $(call option,--driver,DRIVER)

bootbin: $(INSTALLED) ## Build the bitstream and the benchmark into a BOOT.BIN for BOARD
	@folder=$${OUT:-dist/$${BOARD:-pynq-z2}-firmware} && \
		$(BIN)/sha3soc $(BITSTREAM) $(BOOT_LOADERS_TOOL) --driver=firmware -o="$$folder" && \
		$(BIN)/sha3soc bootbin $(call option,--program,PROGRAM) $(call option,--fsbl,FSBL) -- "$$folder"

ip: $(INSTALLED) ## Package CORES as IP for a design of your own, with no vendor tool
	@$(BIN)/sha3soc ip $(DESIGN) $(call option,--compiler,COMPILER)

dist: $(INSTALLED) ## Build the sdist, and from it the wheel, into dist/
	$(BIN)/python -m build

board-wheel: $(INSTALLED) ## Cross-build the wheel for a Zynq's Python into dist/
	@$(BIN)/python -m sha3soc.flows.wheel dist

notebooks: .venv/has-jupyter ## Open the PYNQ notebooks, with CORES in the virtual bitstream
	@$(BIN)/sha3soc notebooks $(call option,--core,CORES)

.venv/has-jupyter: pyproject.toml | $(INSTALLED)
	@echo "Installing JupyterLab into .venv." >&2
	@flock Makefile $(BIN)/pip install --quiet --editable '.[notebooks]'
	@touch $@

lint: $(INSTALLED) ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@$(BIN)/clang-format --dry-run -Werror $(C_FILES)
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: $(INSTALLED) ## Format the sources
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(C_FILES)

clean: ## Remove the builds, and keep .venv and the tools
	rm -rf build

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z -]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile

# Nothing is downloaded before these checks pass. The lock lets two makes run at once.
$(INSTALLED): pyproject.toml setup.py $(EXTENSION_SOURCES)
	@test "$$(uname -sm)" = "Linux x86_64" || \
		{ echo "The tools need x86-64 Linux: use WSL2 or the Containerfile." >&2; exit 2; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' || \
		{ echo "Python 3.10 or later is needed: name one with PYTHON=..." >&2; exit 2; }
	@command -v $(CXX) >/dev/null || \
		{ echo "A C++ compiler is needed: install g++, or name one with CXX=..." >&2; exit 2; }
	@test -e $@ || test "$$(df -Pm . | awk 'NR == 2 { print $$4 }')" -ge 1000 || \
		{ echo "The Python packages and the builds need 1 GB free in this folder." >&2; exit 2; }
	@echo "Installing sha3soc into .venv; the first time, this fetches about 150 MB." >&2
	@flock Makefile sh -c 'test -x $(BIN)/pip || $(PYTHON) -m venv .venv'
	@flock Makefile $(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
