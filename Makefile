PYTHON ?= python3
BIN := .venv/bin
HAS_WORDNET := $(BIN)/python -c \
	'from dstdict.lexicon.wordnet import find_wordnet; raise SystemExit(not find_wordnet())'
# On Linux, pip's usual torch brings gigabytes of CUDA libraries. So a wheel in pip's `find-links`
# comes first, and then the build that uv picks, which is the CPU's where it finds no GPU.
TORCH := --quiet --constraint requirements.txt torch
TORCH_ON_DISK := $(BIN)/pip install --no-index --no-deps $(TORCH) 2>/dev/null
TORCH_FOR_THIS_MACHINE := $(BIN)/pip install --quiet 'uv>=0.8' \
	&& $(BIN)/uv pip install --python $(BIN)/python --torch-backend auto $(TORCH)

.PHONY: install wordnet demo test lint

install: .venv/installed wordnet

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(TORCH_ON_DISK) || ($(TORCH_FOR_THIS_MACHINE)) || echo "Taking pip's usual build of torch." >&2
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

# Each way is tried only if WordNet is still missing. Builds go on without it, and say so.
wordnet: .venv/installed
	@$(HAS_WORDNET) || $(BIN)/python -m nltk.downloader -q -e -d .venv/nltk_data wordnet \
		</dev/null >/dev/null 2>&1 || true
	@$(HAS_WORDNET) || (apt-get update -qq && apt-get install -y -qq wordnet-base) >/dev/null || true
	@$(HAS_WORDNET) || echo "WordNet is missing. On Debian: sudo apt-get install wordnet-base" >&2

demo: install
	$(BIN)/dstdict build recipes/restaurant.yaml -o out/restaurant.json
	$(BIN)/dstdict show out/restaurant.json "price range"
	echo "nothing too pricey, near the center" | $(BIN)/dstdict tag out/restaurant.json
	echo "um, somewhere a student could afford" | $(BIN)/dstdict resolve out/restaurant.json "price range"
	$(BIN)/dstdict tune recipes/demo.yaml -o out/demo
	$(BIN)/dstdict evaluate recipes/demo.yaml --dictionary out/demo/dictionary.json

# Idle numeric threads would spin, and take the other process's core.
test: install
	OMP_WAIT_POLICY=passive OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
