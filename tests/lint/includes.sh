#!/bin/sh
# Checks that includes point down the layers, and that only src/term knows curses.
set -eu

may_include() {
    case $1 in
    base) echo base ;;
    geometry | physics | formats | render) echo "base geometry $1" ;;
    world | scenes) echo "base geometry physics formats render world $1" ;;
    sim | ui | term) echo "base geometry physics formats render world scenes $1" ;;
    app) echo base geometry physics formats render world scenes sim ui term ;;
    esac
}

violations() {
    for layer in base geometry physics formats render world scenes sim ui term app; do
        allowed=$(may_include $layer | tr ' ' '|')
        grep -rsnE '^#include "(kinetty/|\.\./)' "src/$layer" "include/kinetty/$layer" |
            grep -vE "\"kinetty/($allowed)/" || true
    done
    grep -rnE '^#include <(ncursesw/)?(n?curses|term)\.h>' src include | grep -v '^src/term/' || true
    grep -rsnE '^#include (<time\.h>|"kinetty/base/clock\.h")' src/physics include/kinetty/physics || true
}

found=$(violations)
[ -z "$found" ] && exit 0
echo "These includes point the wrong way (see docs/architecture.md):" >&2
echo "$found" >&2
exit 1
