# Whatever needs the SDK builds the whole workspace in one profile. Any other choice of packages or
# profile changes the SDK's features, and so builds most of it again.
CARGO := cargo
PROFILE := --release --locked
FLAGS := $(PROFILE) --workspace
PRIMITIVES := $(patsubst primitives/%,-p pairlane-%,$(wildcard primitives/*))
TARGET = $(shell $(CARGO) metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
# Tests of outside data run if the data is there, and are listed as ignored if it is not.
TEST_FLAGS := --no-fail-fast $(if $(wildcard $(or $(PAIRLANE_VECTORS),../shared/vectors)),-- --include-ignored)
# An x86-64 CPU without IFMA checks that arithmetic on a model of its instructions.
MODEL := --cfg pairlane_ifma_model
export MODEL_IF_NEEDED := $(shell [ $$(uname -m) != x86_64 ] || grep -qs avx512ifma /proc/cpuinfo || echo $(MODEL))
WITH_MODEL := RUSTFLAGS="$(RUSTFLAGS) $(MODEL)"
MODEL_FLAGS = $(PROFILE) -p pairlane-engine --tests --target-dir $(TARGET)/ifma-model
# Clippy compiles the workspace's crates in an ordinary build, which reuses the compiled
# dependencies. `cargo clippy` would check every dependency again.
WITH_CLIPPY := RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings

.PHONY: build cli demo test test-primitives lint ci weights fuzz faults adoption packages setup

build: setup
	@echo "Building. The first time takes about half an hour on two cores."
	$(CARGO) build $(FLAGS) --bin pairlane

# The client commands alone, with no node or runtime.
cli:
	$(CARGO) build $(PROFILE) -p pairlane-client --bin pairlane-cli

demo: build
	$(TARGET)/release/pairlane demo

test: setup node/js/node_modules
	$(CARGO) test $(FLAGS) $(TEST_FLAGS)
	$(if $(MODEL_IF_NEEDED),$(WITH_MODEL) $(CARGO) test $(MODEL_FLAGS))
	cd node/js && PAIRLANE=$(TARGET)/release/pairlane npm test

# The engine, the host functions and the schemes, with no pallet, runtime or node.
test-primitives:
	$(CARGO) test $(PROFILE) $(PRIMITIVES) $(TEST_FLAGS)

lint: setup node/js/node_modules
	$(CARGO) fmt --all --check
	$(WITH_CLIPPY) $(CARGO) build $(FLAGS) --all-targets
	$(WITH_CLIPPY) $(WITH_MODEL) $(CARGO) build $(MODEL_FLAGS)
	cd node/js && npm run lint

# The tests run the binaries that `lint` built, so each crate is compiled once.
ci: lint
	$(WITH_CLIPPY) $(MAKE) test
	scripts/package.sh $(TARGET)/adoption --no-verify

weights: build
	scripts/weights.sh $(TARGET)/release

fuzz: build
	scripts/fuzz.sh $(TARGET)/release

# Breaks a copy of the code in several ways, each of which the tests must notice.
faults: setup
	scripts/faults.sh $(TARGET)/faults

# A new runtime outside the checkout, which takes Pairlane from git, or from its packages.
adoption: setup
	scripts/adoption.sh git $(TARGET)/adoption

packages: setup
	scripts/adoption.sh packages $(TARGET)/adoption

setup:
	@scripts/setup.sh

node/js/node_modules: node/js/package-lock.json | setup
	@echo "Installing the JavaScript module's packages."
	cd node/js && npm ci --no-audit --no-fund && touch node_modules
