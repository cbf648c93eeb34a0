#!/bin/sh
# pictures.sh PROGRAM FOLDER: films and photographs presets as a terminal shows them, and joins them
# into the README's tour.gif and gallery.png.
set -eu
kinetty=$1 folder=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A preset, and the simulated times at which its clip begins and ends.
TOUR='
galaxy:collision 14 18
boids:murmuration 8 10
smoke:tunnel 5 7
fire:campfire 2 3
water:splash 1.2 2.6
waves:drop 0.2 0.7
cloth:drape 0.1 1.3
springs:jelly 0.1 1.7
rigid:tower 0.5 3
'

# A preset, and the simulated time of its picture.
GALLERY='
galaxy:collision 20
galaxy:disk 30
boids:murmuration 8
smoke:plume 7
smoke:cylinder 40
fire:campfire 3
water:splash 1.3
waves:drop 0.4
cloth:flag 3
cloth:drape 2
springs:jelly 2
rigid:tower 2.3
'

# caption FILE PRESET RESULT FILTER: adds a strip with the command below.
caption() {
    printf 'kinetty %s' "$2" >"$work/caption"
    ffmpeg -nostdin -v error -i "$1" -vf "$4,pad=iw+4:ih+30:2:0:0x18181c,
        drawtext=textfile=$work/caption:font=monospace:fontsize=15:fontcolor=0xd0d0d0:x=(w-tw)/2:y=h-22" \
        "$3"
}

count=0
echo "$TOUR" | while read -r preset from to; do
    [ -n "$preset" ] || continue
    count=$((count + 1))
    echo "  film $preset"
    "$kinetty" "$preset" --until "$from" --checkpoint "$work/$count.ckpt" >"$work/output"
    "$kinetty" --resume "$work/$count.ckpt" --until "$to" --fps 12 --as-cells --size 88x28 \
        --save "$work/$count.gif"
    caption "$work/$count.gif" "$preset" "$work/tour$count-%03d.png" fps=12,format=rgb24
done
ffmpeg -nostdin -v error -y -framerate 12 -pattern_type glob -i "$work/tour*.png" \
    -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$folder/tour.gif"

count=0
echo "$GALLERY" | while read -r preset time; do
    [ -n "$preset" ] || continue
    count=$((count + 1))
    echo "  draw $preset"
    "$kinetty" "$preset" --until "$time" --as-cells --size 100x38 --save "$work/picture.ppm" \
        >"$work/output"
    caption "$work/picture.ppm" "$preset" "$work/gallery$count.png" scale=iw/2:ih/2:flags=area
done
ffmpeg -nostdin -v error -y -i "$work/gallery%d.png" -vf tile=4x3 -frames:v 1 "$folder/gallery.png"
