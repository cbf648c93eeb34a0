# Finds the libraries. PNG=no, ARCHIVE=no and HDF5=no leave one out even where it is installed.

REQUIRED := compiler ncurses yaml zlib iconv
OPTIONAL := $(if $(filter no,$(PNG)),,png) $(if $(filter no,$(ARCHIVE)),,archive) \
	$(if $(filter no,$(HDF5)),,hdf5)
PROBED := $(if $(filter-out clean uninstall dist,$(or $(MAKECMDGOALS),all)), \
	$(OPTIONAL) $(REQUIRED) cmocka vterm)

FOUND :=
$(if $(PROBED),$(shell $(PACKAGES) probe $(BUILD)/libraries $(PROBED)))
include $(wildcard $(PROBED:%=$(BUILD)/libraries/%.mk))

LINKED := $(filter $(FOUND),$(OPTIONAL) $(REQUIRED))
MISSING := $(filter-out $(FOUND),$(REQUIRED))
has = $(if $(filter $(1),$(LINKED)),1,0)

LIBRARY_FLAGS := -DKINETTY_HAS_PNG=$(call has,png) -DKINETTY_HAS_ARCHIVE=$(call has,archive) \
	-DKINETTY_HAS_HDF5=$(call has,hdf5) $(foreach name,$(LINKED),$(CFLAGS_$(name)))
LIBS := $(filter-out -lc,$(foreach name,$(LINKED),$(LIBS_$(name)))) $(LDLIBS)

.PHONY: deps
deps:
	@$(PACKAGES) install $(REQUIRED) $(OPTIONAL)
