/* The colours that a terminal can show. */
#ifndef KINETTY_RENDER_CELL_COLOR_H
#define KINETTY_RENDER_CELL_COLOR_H

#include "kinetty/base/common.h"

/* 0xRRGGBB in sRGB, or the terminal's own colour. Once quantized it also carries its depth, because
 * one screen mixes depths and the sixteen basic colours follow the user's theme. */
typedef uint32_t cell_color;
#define CELL_DEFAULT ((cell_color)0x1000000)

/* From fewest to most. */
enum color_depth { COLORS_NONE, COLORS_8, COLORS_16, COLORS_256, COLORS_TRUE, COLOR_DEPTH_COUNT };

extern const char *const color_depth_names[COLOR_DEPTH_COUNT];

static inline cell_color cell_color_make(int red, int green, int blue) {
    return (cell_color)red << 16 | (cell_color)green << 8 | (cell_color)blue;
}

/* Channel 0 is red, 1 green and 2 blue. */
static inline int cell_color_channel(cell_color color, int channel) {
    return (int)(color >> (16 - 8 * channel) & 0xff);
}

/* The nearest colour that exists at this depth, keeping the hue before the brightness. */
cell_color cell_color_quantize(cell_color color, enum color_depth depth);

/* Of a quantized colour: COLORS_NONE for the default, and COLORS_16 for any basic one. */
enum color_depth cell_color_depth(cell_color color);

/* The number of a quantized colour among xterm's 256, or -1 for a 24-bit one or the default. */
int cell_color_index(cell_color color);
cell_color cell_color_of_index(int index);

enum { SGR_SIZE = 24 };

/* The parameters of the SGR sequence that selects a quantized colour, such as "38;5;208". */
void cell_color_to_sgr(cell_color color, bool background, char parameters[SGR_SIZE]);

#endif
