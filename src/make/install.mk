# Installs the program with its manuals, completions and worlds, and packs the source.

# Each entry is SOURCE:PLACE, with the place under PREFIX.
DATA_FILES := man/kinetty.1:share/man/man1/kinetty.1 \
	man/kinetty.5:share/man/man5/kinetty.5 \
	man/kinetty-scenes.7:share/man/man7/kinetty-scenes.7 \
	src/completions/kinetty.bash:share/bash-completion/completions/kinetty \
	src/completions/kinetty.zsh:share/zsh/site-functions/_kinetty \
	src/completions/kinetty.fish:share/fish/vendor_completions.d/kinetty.fish \
	$(foreach file,$(wildcard $(WORLDS)/*/*),$(file):$(file:$(WORLDS)/%=share/kinetty/worlds/%))

# The shell would not expand the tilde in PREFIX=~/.local once it is quoted.
ROOT = $(DESTDIR)$(if $(filter ~%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))

.PHONY: install uninstall dist
install: $(PROGRAM)
	@mkdir -p '$(ROOT)/bin'
	install -m 755 $(PROGRAM) '$(ROOT)/bin/kinetty'
	@for entry in $(DATA_FILES); do \
		place='$(ROOT)'/$${entry#*:}; \
		echo "install -m 644 $${entry%:*} $$place"; \
		mkdir -p "$${place%/*}" && install -m 644 "$${entry%:*}" "$$place" || exit 1; \
	done

uninstall:
	rm -f '$(ROOT)/bin/kinetty'
	@for entry in $(DATA_FILES); do rm -fv '$(ROOT)'/"$${entry#*:}"; done

PACKAGE := kinetty-$(VERSION)
dist:
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/$(PACKAGE)
	@cp -R Makefile README.md .ci .clang-format .clang-tidy docs include man src tests $(BUILD)/dist/$(PACKAGE)
	tar -C $(BUILD)/dist -czf $(PACKAGE).tar.gz $(PACKAGE)
	@rm -rf $(BUILD)/dist
