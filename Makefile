# make            build build/kinetty            make test      build and run the tests
# make run        build and start it             make lint      format, tidy, manuals, includes
# make install    honours PREFIX and DESTDIR     make bench     measure speed
# make dist       a source tarball               make validate  compare with published results
# make static     one file for any Linux host    make deb       a Debian package
# make deps       install the libraries, the optional ones too
# make pictures   the README's film and gallery
# Only deps, deb, run, test and the other developer's targets install missing system packages.

# BSD make stops at this line; GNU make reads it as a rule that nothing uses.
.error This needs GNU make. Please use: gmake

VERSION := 1.0.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g1
ARGS ?=

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-print-directory

JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
PARALLEL := $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))
PACKAGES := CC='$(CC)' CPPFLAGS='$(CPPFLAGS) $(CFLAGS)' LDFLAGS='$(LDFLAGS)' sh src/make/packages.sh

include src/make/libraries.mk
include src/make/program.mk
include src/make/install.mk
include src/make/release.mk
include tests/tests.mk
include tests/peers/peers.mk

.PHONY: all run pictures clean
all: $(PROGRAM)

run:
	@$(PACKAGES) install $(REQUIRED)
	@$(MAKE) $(PARALLEL) all
	@$(PROGRAM) $(ARGS)

pictures: $(PROGRAM)
	@$(PACKAGES) install ffmpeg
	@sh src/make/pictures.sh $(PROGRAM) docs/images

clean:
	rm -rf $(BUILD)
