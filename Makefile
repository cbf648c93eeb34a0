# make            build build/kinetty            make test      build and run the tests
# make run        build and start it             make lint      format, tidy, manuals, includes
# make install    honours PREFIX and DESTDIR     make bench     measure speed
# make dist       a source tarball               make validate  compare with published results
# Only run, test and the other developer's targets install missing system packages.

VERSION := 1.0.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
ARGS ?=

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-print-directory

JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
PARALLEL := $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))
PACKAGES := CC='$(CC)' CPPFLAGS='$(CPPFLAGS) $(CFLAGS)' LDFLAGS='$(LDFLAGS)' sh src/make/packages.sh

include src/make/program.mk
include src/make/install.mk
include tests/tests.mk
include tests/peers/peers.mk

.PHONY: all run clean
all: $(PROGRAM)

run:
	@$(PACKAGES) install compiler ncurses
	@$(MAKE) $(PARALLEL) all
	@$(PROGRAM) $(ARGS)

clean:
	rm -rf $(BUILD)
