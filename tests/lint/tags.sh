#!/bin/sh
# Checks that no tag of a struct, union or enum has two definitions, so that a search finds one thing.
set -eu

tag='^(static )?(const )?(typedef )?(struct|union|enum) [a-z0-9_]+ [{]'
twice=$(grep -rhoE "$tag" src include | awk '{ print $(NF - 1) }' | sort | uniq -d)
for name in $twice; do
    grep -rnE "(struct|union|enum) $name [{]" src include
done
[ -z "$twice" ] || { echo 'lint: each of these tags needs a name of its own' >&2; exit 1; }
