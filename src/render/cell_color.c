#include "kinetty/render/cell_color.h"

#include <stdio.h>

const char *const color_depth_names[COLOR_DEPTH_COUNT] = {"none", "8", "16", "256", "true"};

enum { FIRST_CUBE = 16, FIRST_GREY = 232, GREYS = 24, CUBE_SIDE = 6 };
enum { BASIC_TAG = 0x2000000, EXTENDED_TAG = 0x4000000 };
enum { BLACK = 0, WHITE = 7, BRIGHT = 8 };

/* xterm's defaults. Users change these, so we rely on their hues alone. */
static const cell_color BASIC[FIRST_CUBE] = {
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
    0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
};
static const int CUBE_LEVELS[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};

cell_color cell_color_of_index(int index) {
    if (index < FIRST_CUBE)
        return BASIC_TAG | BASIC[index];
    if (index >= FIRST_GREY)
        return EXTENDED_TAG | (cell_color)(8 + 10 * (index - FIRST_GREY)) * 0x010101;
    index -= FIRST_CUBE;
    return EXTENDED_TAG | cell_color_make(CUBE_LEVELS[index / 36], CUBE_LEVELS[index / 6 % 6],
                                          CUBE_LEVELS[index % 6]);
}

/* Brightness, and the two opponent differences. */
static int mismatch(cell_color a, cell_color b) {
    const int red = cell_color_channel(a, 0) - cell_color_channel(b, 0);
    const int green = cell_color_channel(a, 1) - cell_color_channel(b, 1);
    const int blue = cell_color_channel(a, 2) - cell_color_channel(b, 2);
    const int brightness = (3 * red + 6 * green + blue) / 10;
    const int warmth = (red + green) / 2 - blue, redness = red - green;
    return 6 * brightness * brightness + warmth * warmth + 2 * redness * redness;
}

static int cube_step_below(int value) {
    return value < CUBE_LEVELS[1] ? 0 : min_int((value - 55) / 40, CUBE_SIDE - 2);
}

/* The best of the eight corners of the cube around the colour, and the nearest grey. */
static int nearest_of_256(cell_color color) {
    const int red = cell_color_channel(color, 0), green = cell_color_channel(color, 1),
              blue = cell_color_channel(color, 2);
    const int base =
        FIRST_CUBE + 36 * cube_step_below(red) + 6 * cube_step_below(green) + cube_step_below(blue);
    int best = FIRST_GREY + clamp_int(((3 * red + 6 * green + blue) / 10 - 3) / 10, 0, GREYS - 1);
    int least = mismatch(color, cell_color_of_index(best));
    for (int corner = 0; corner < 8; corner++) {
        const int index = base + 36 * (corner >> 2) + 6 * (corner >> 1 & 1) + (corner & 1);
        const int error = mismatch(color, cell_color_of_index(index));
        if (error < least) {
            least = error;
            best = index;
        }
    }
    return best;
}

static int nearest_of_16(cell_color color) {
    int most = 0, least = 255;
    for (int channel = 0; channel < 3; channel++) {
        most = max_int(most, cell_color_channel(color, channel));
        least = min_int(least, cell_color_channel(color, channel));
    }
    if (most < 48)
        return BLACK;
    if (most - least < most * 3 / 10)
        return most < 170 ? BRIGHT + BLACK : most < 240 ? WHITE : BRIGHT + WHITE;
    int hue = 0;
    for (int channel = 0; channel < 3; channel++)
        hue |= (cell_color_channel(color, channel) - least > (most - least) * 11 / 20) << channel;
    const bool pure_dark_blue = cell_color_channel(color, 2) == most && least < 46;
    return most > (pure_dark_blue ? 240 : 215) ? BRIGHT + hue : hue;
}

enum color_depth cell_color_depth(cell_color color) {
    if (color == CELL_DEFAULT)
        return COLORS_NONE;
    return color & BASIC_TAG ? COLORS_16 : color & EXTENDED_TAG ? COLORS_256 : COLORS_TRUE;
}

int cell_color_index(cell_color color) {
    for (int index = 0; color & BASIC_TAG && index < FIRST_CUBE; index++)
        if (cell_color_of_index(index) == color)
            return index;
    return color & EXTENDED_TAG ? nearest_of_256(color) : -1;
}

static int nearest_index(cell_color color, enum color_depth depth) {
    if (depth >= COLORS_256)
        return nearest_of_256(color);
    const int index = nearest_of_16(color);
    if (depth == COLORS_16)
        return index;
    return index == BRIGHT + BLACK ? WHITE : index % BRIGHT;
}

/* Five bits a channel are enough for the eye, and keep the colour pairs few. */
static cell_color five_bits_a_channel(cell_color color) {
    color &= 0xf8f8f8;
    return color | (color >> 5 & 0x070707);
}

cell_color cell_color_quantize(cell_color color, enum color_depth depth) {
    if (color == CELL_DEFAULT || depth == COLORS_NONE)
        return CELL_DEFAULT;
    if (depth == COLORS_TRUE)
        return five_bits_a_channel(color);
    return cell_color_of_index(nearest_index(color, depth));
}

void cell_color_to_sgr(cell_color color, bool background, char parameters[SGR_SIZE]) {
    const int side = background ? 4 : 3, index = cell_color_index(color);
    if (color == CELL_DEFAULT)
        snprintf(parameters, SGR_SIZE, "%d9", side);
    else if (index < 0)
        snprintf(parameters, SGR_SIZE, "%d8;2;%d;%d;%d", side, cell_color_channel(color, 0),
                 cell_color_channel(color, 1), cell_color_channel(color, 2));
    else if (index >= FIRST_CUBE)
        snprintf(parameters, SGR_SIZE, "%d8;5;%d", side, index);
    else
        snprintf(parameters, SGR_SIZE, "%d%d", index < BRIGHT ? side : side + 6, index % BRIGHT);
}
