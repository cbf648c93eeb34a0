# make bench-peers: the same work on kinetty and on REBOUND, Bullet, FFTW and Gerris, in one run.
# Only tests/peers/adapters includes their headers, so that no other target needs them.

MICROMAMBA ?= micromamba
REBOUND_VERSION := 5.0.1
REBOUND := $(BUILD)/rebound-$(REBOUND_VERSION)
PEERS := $(BUILD)/tests/peers/peers
ADAPTERS := $(sort $(wildcard tests/peers/adapters/*))
PEER_OBJECTS := $(patsubst %,$(BUILD)/%.o,$(basename $(sort $(wildcard tests/peers/*.c)) $(ADAPTERS)))

.PHONY: bench-peers
bench-peers:
	@$(PACKAGES) install $(TEST_NEEDS) c++ bullet fftw gerris2D >&2
	@$(MAKE) $(PARALLEL) $(PEERS) >&2
	@LD_LIBRARY_PATH=$(REBOUND)/lib $(PEERS) $(ONLY)

# The package is for Python, but its C library and headers need nothing else.
$(REBOUND)/lib/librebound.so:
	@command -v $(MICROMAMBA) > /dev/null || { echo 'kinetty: missing: micromamba, which' \
		'fetches REBOUND from conda-forge. Install it, or set MICROMAMBA to its path.' >&2; exit 1; }
	@rm -rf $(REBOUND)
	@$(MICROMAMBA) create --quiet --yes --prefix $(abspath $(REBOUND)) --no-deps \
		--override-channels --channel conda-forge rebound=$(REBOUND_VERSION)
	@cp -R $(REBOUND)/lib/python*/site-packages/src $(REBOUND)/include
	@cp $(REBOUND)/lib/python*/site-packages/librebound*.so $@

$(BUILD)/tests/peers/adapters/rebound.o: $(REBOUND)/lib/librebound.so
# What the adapters compute for a peer is vectorised for this very processor.
$(BUILD)/tests/peers/adapters/%.o: OBJECT_FLAGS = -O3 -march=native -Itests -isystem $(REBOUND)/include \
	$(shell $(PACKAGES) cflags fftw) $(shell $(PACKAGES) cflags bullet)

$(BUILD)/tests/peers/%.o: tests/peers/%.cpp $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  c++  $<"
	@$(CXX) -Wall -Wextra $(WERROR) $(CPPFLAGS) $(CFLAGS) $(OBJECT_FLAGS) -MMD -MP -c -o $@ $<

$(PEERS): $(PEER_OBJECTS) $(SUPPORT) $(LIBRARY)
	@$(CXX) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ -L$(REBOUND)/lib -lrebound \
		$(shell $(PACKAGES) libs bullet) $(shell $(PACKAGES) libs fftw) $(TEST_LIBS) $(LIBS)

# clang-tidy would need the peers' headers; clang-format does not.
.PHONY: lint-adapters format-adapters
run-lint: lint-adapters
format: format-adapters
lint-adapters:
	@clang-format --dry-run --Werror $(ADAPTERS)
format-adapters:
	@clang-format -i $(ADAPTERS)
