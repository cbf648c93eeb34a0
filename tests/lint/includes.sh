#!/bin/sh
# Checks that includes point down the layers, and that only src/term knows curses.
set -eu

may_include() {
    case $1 in
    base) echo base ;;
    physics | formats | render) echo "base $1" ;;
    scenes) echo base physics formats render scenes ;;
    sim | ui | term) echo "base physics formats render scenes $1" ;;
    app) echo base physics formats render scenes sim ui term ;;
    esac
}

violations() {
    for layer in base physics formats render scenes sim ui term app; do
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
