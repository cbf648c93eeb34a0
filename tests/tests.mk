# Tests, lint, benchmarks and fuzzing. Each tests/*/test_*.c, bench_*.c and fuzz_*.c is a program
# of its own, linked with the product's archive and with tests/support.
# ONLY=word keeps the programs (for lint, the files) whose path contains the word.

only = $(if $(ONLY),$(foreach f,$(1),$(if $(strip $(foreach w,$(ONLY),$(findstring $(w),$(f)))),$(f))),$(1))
TESTS := $(patsubst %.c,$(BUILD)/%,$(call only,$(sort $(wildcard tests/*/test_*.c))))
BENCHES := $(patsubst %.c,$(BUILD)/%,$(call only,$(sort $(wildcard tests/bench/bench_*.c))))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call only,$(sort $(wildcard tests/fuzz/fuzz_*.c))))
SUPPORT := $(BUILD)/libsupport.a
TEST_CFLAGS = -Itests -Isrc -DKINETTY_PROGRAM='"$(PROGRAM)"' $(CFLAGS_cmocka) $(CFLAGS_vterm)
TEST_LIBS = $(LIBS_cmocka) $(LIBS_vterm)
TEST_NEEDS := $(REQUIRED) $(OPTIONAL) cmocka vterm jq ffmpeg

$(BUILD)/tests/%.o: OBJECT_FLAGS = $(TEST_CFLAGS)

$(SUPPORT): $(call objects_of,$(sort $(wildcard tests/support/*.c)))
	@rm -f $@
	@$(AR) qcs $@ $^

$(TESTS) $(BENCHES): %: %.o $(SUPPORT) $(LIBRARY)
	@$(LINK) -o $@ $^ $(TEST_LIBS) $(LIBS)

.PHONY: test run-tests run-terminal-tests test-asan test-tsan
test:
	@$(PACKAGES) install $(TEST_NEEDS)
	@$(MAKE) $(PARALLEL) $(PROGRAM) $(TESTS)
	@$(MAKE) $(if $(PARALLEL),-j$$(($(JOBS) + 1))) run-tests

# The terminal's tests mostly wait, so they take turns in one more job beside the others.
TERMINAL_TESTS := $(filter $(BUILD)/tests/terminal/%,$(TESTS))
run-tests: run-terminal-tests $(addsuffix .run,$(filter-out $(TERMINAL_TESTS),$(TESTS)))
run-terminal-tests:
	@$(foreach test,$(TERMINAL_TESTS),$(MAKE) $(test).run &&) true

# The output is held back until the program ends, so that parallel tests do not interleave.
%.run: % $(PROGRAM) FORCE
	@$(RUNNER) $< > $<.log 2>&1 < /dev/null; status=$$?; cat $<.log; exit $$status

test-asan:
	@$(MAKE) test BUILD=$(BUILD)/asan \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

test-tsan:
	@$(MAKE) test BUILD=$(BUILD)/tsan CFLAGS='-O1 -g1 -fsanitize=thread' \
		ONLY='$(or $(ONLY),test_pool test_threads test_screen test_session)'

.PHONY: validate run-validation
VALIDATED := $(filter $(BUILD)/tests/physics/% %/test_worlds %/test_examples,$(TESTS))
validate:
	@$(PACKAGES) install $(TEST_NEEDS) >&2
	@$(MAKE) $(PARALLEL) run-validation >&2
	@echo '| Case | Source | Published | Ours | Allowed |'
	@echo '|---|---|---|---|---|'
	@sed -n '/^| /p' $(VALIDATED:%=%.table)

run-validation: $(VALIDATED:%=%.table)

%.table: % $(PROGRAM) FORCE
	@KINETTY_VALIDATE=1 $< > $@ 2>&1 < /dev/null || { cat $@; exit 1; }

.PHONY: manual
manual:
	@$(PACKAGES) install $(TEST_NEEDS)
	@$(MAKE) $(PARALLEL) $(BUILD)/tests/manual/test_manual
	@$(BUILD)/tests/manual/test_manual write

.PHONY: bench
OWN_TABLES := %/bench_overheads %/bench_screen %/bench_ssh %/bench_screensaver
bench:
	@$(PACKAGES) install $(TEST_NEEDS) >&2
	@$(MAKE) $(PARALLEL) $(BENCHES) $(PROGRAM) >&2
	@heading=--heading; for bench in $(filter-out $(OWN_TABLES),$(BENCHES)) $(filter $(OWN_TABLES),$(BENCHES)); do \
		$$bench $$heading || exit 1; heading=; \
	done

.PHONY: fuzz run-fuzzers
FUZZ_SECONDS ?= 300
fuzz:
	@$(PACKAGES) install $(REQUIRED) $(OPTIONAL) clang
	@$(MAKE) $(PARALLEL) run-fuzzers BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

run-fuzzers: $(FUZZERS:%=%.fuzz)

$(FUZZERS): %: %.o $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

%.fuzz: % FORCE
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$<. $<.corpus \
		$(wildcard tests/fuzz/seeds/$(patsubst fuzz_%,%,$(notdir $<))) > $<.log 2>&1 \
		|| { tail -n 60 $<.log; exit 1; }
	@echo "$(notdir $<): $$(tail -n 1 $<.log)"

.PHONY: lint run-lint format
C_FILES := $(call only,$(SOURCES) $(wildcard tests/*/*.c))
H_FILES := $(call only,$(wildcard include/*/*/*.h src/*/*.h src/*/*/*.h tests/*/*.h))
MANUALS := $(wildcard man/*.[1-9])
lint:
	@$(PACKAGES) install $(TEST_NEEDS) clang-format clang-tidy mandoc shellcheck
	@$(MAKE) $(PARALLEL) run-lint

run-lint: $(C_FILES:%=%.tidy)
	@clang-format --dry-run --Werror $(C_FILES) $(H_FILES)
	@$(if $(MANUALS),mandoc -T lint -W warning $(MANUALS))
	@shellcheck --shell=bash src/completions/kinetty.bash
	@shellcheck $(wildcard .ci/run src/make/*.sh tests/*/*.sh)
	@sh tests/lint/includes.sh
	@sh tests/lint/tags.sh
	@echo 'lint: clean'

# The path analyser takes most of the time, and tests show their own paths by running.
tests/%.tidy: TIDY_FLAGS = '--checks=-clang-analyzer-*'
%.tidy: FORCE
	@report=$$(clang-tidy --quiet $(TIDY_FLAGS) $* -- $(SOURCE_FLAGS) $(WARNINGS) $(BASE_FLAGS) \
		$(if $(filter tests/%,$*),$(TEST_CFLAGS)) 2>&1) || { echo "$$report"; exit 1; }

format:
	@clang-format -i $(C_FILES) $(H_FILES)
