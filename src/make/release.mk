# The program as one static file, and as a Debian package.

.PHONY: static deb
# Debian's HDF5 cannot be linked statically without curl and all that it needs.
static:
	@$(MAKE) $(PARALLEL) all BUILD=$(BUILD)/static HDF5=no LDFLAGS='$(LDFLAGS) -static -s'
	cp $(BUILD)/static/kinetty $(BUILD)/kinetty-static

deb:
	@$(PACKAGES) install $(REQUIRED) $(OPTIONAL) dpkg-shlibdeps
	@rm -rf $(BUILD)/debian
	@$(MAKE) $(PARALLEL) install DESTDIR=$(BUILD)/debian/kinetty PREFIX=/usr > /dev/null
	@sh src/make/deb.sh $(BUILD) $(VERSION)
