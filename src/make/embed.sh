#!/bin/sh
# Writes C that holds the presets' world files, each under its path below src/scenes/worlds.
set -eu

echo '#include "kinetty/scenes/registry.h"'
number=0
for file; do
    echo "static const unsigned char text$((number += 1))[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const struct world_file preset_worlds[] = {'
number=0
for file; do
    number=$((number + 1))
    echo "{\"${file#src/scenes/worlds/}\", (const char *)text$number, sizeof text$number - 1},"
done
echo '{NULL}};'
