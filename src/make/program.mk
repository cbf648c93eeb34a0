# Compiles the program. Everything but main() goes into an archive that the tests link too.

PROGRAM := $(BUILD)/kinetty
LIBRARY := $(BUILD)/libkinetty.a

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wno-missing-field-initializers $(WERROR)
HAS_AVX := $(if $(filter x86_64% amd64%,$(shell $(CC) -dumpmachine 2>/dev/null)),1,0)

# The first three ask glibc and musl, macOS, and ncurses for more than plain C11.
DEFINES := -D_GNU_SOURCE -D_DARWIN_C_SOURCE -DNCURSES_WIDECHAR=1 -DKINETTY_VERSION='"$(VERSION)"' \
	-DKINETTY_HAS_AVX=$(HAS_AVX)
SOURCE_FLAGS := -std=c11 -Iinclude $(DEFINES) $(LIBRARY_FLAGS)
COMPILE := $(CC) $(SOURCE_FLAGS) $(WARNINGS) -pthread -fno-math-errno -ffp-contract=off \
	$(CPPFLAGS) $(CFLAGS)
LINK := $(CC) -pthread $(CFLAGS) $(LDFLAGS)

# A file named *_simd.c is compiled once for each instruction set; only it may fuse a*b+c.
BASE_FLAGS := -DSIMD_SET=base -ffp-contract=fast
AVX2_FLAGS := -DSIMD_SET=avx2 -ffp-contract=fast -mavx2 -mfma
AVX512_FLAGS := -DSIMD_SET=avx512 -DSIMD_WIDE -ffp-contract=fast -mavx512f -mfma

objects_of = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_simd.c,$(1))) \
	$(foreach set,base $(if $(filter 1,$(HAS_AVX)),avx2), \
		$(patsubst %.c,$(BUILD)/%.$(set).o,$(filter %_simd.c,$(1)))) \
	$(if $(filter 1,$(HAS_AVX)),$(patsubst %.c,$(BUILD)/%.avx512.o,$(filter %_wide_simd.c,$(1))))

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(call objects_of,$(filter-out src/app/main.c,$(SOURCES))) $(BUILD)/preset_worlds.o

# The worlds in a folder that is named after a scene are its presets, and are compiled in.
WORLDS := src/scenes/worlds
PRESET_WORLDS := $(sort $(filter-out $(WORLDS)/examples/% $(WORLDS)/validation/%, \
	$(wildcard $(WORLDS)/*/*.yaml)))

$(PROGRAM): $(BUILD)/src/app/main.o $(LIBRARY)
	@echo "  link $@"
	@$(LINK) -o $@ $^ $(LIBS)

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/preset_worlds.c: src/make/embed.sh $(PRESET_WORLDS) $(sort $(dir $(PRESET_WORLDS)))
	@mkdir -p $(@D)
	@sh $< $(PRESET_WORLDS) > $@

define compile
	@mkdir -p $(@D)
	@echo "  cc   $< $(2)"
	@$(COMPILE) $(1) -MMD -MP -c -o $@ $<
endef

$(BUILD)/%.base.o: %.c $(BUILD)/flags
	$(call compile,$(BASE_FLAGS),(base))
$(BUILD)/%.avx2.o: %.c $(BUILD)/flags
	$(call compile,$(AVX2_FLAGS),(avx2))
$(BUILD)/%.avx512.o: %.c $(BUILD)/flags
	$(call compile,$(AVX512_FLAGS),(avx512))
$(BUILD)/preset_worlds.o: $(BUILD)/preset_worlds.c $(BUILD)/flags
	$(call compile)
$(BUILD)/%.o: %.c $(BUILD)/flags
	$(call compile,$(OBJECT_FLAGS))

# Rewritten only when the flags differ, so that another CC or CFLAGS rebuilds everything.
FLAGS_LINE := $(subst ',,$(COMPILE) $(LINK) $(LIBS))
$(BUILD)/flags: FORCE
	@$(if $(MISSING),$(PACKAGES) require $(MISSING))
	@mkdir -p $(@D)
	@echo '$(FLAGS_LINE)' | cmp -s - $@ || echo '$(FLAGS_LINE)' > $@

.PHONY: FORCE
-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
