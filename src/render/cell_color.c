#include "kinetty/render/cell_color.h"

#include "swatches.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>

const char *const color_depth_names[COLOR_DEPTH_COUNT] = {"none", "8", "16", "256", "true"};

enum { FIRST_CUBE = 16, FIRST_GRAY = 232, GRAYS = 24, CUBE_SIDE = 6 };
enum { BASIC_TAG = 0x2000000, EXTENDED_TAG = 0x4000000 };
enum { BLACK = 0, WHITE = 7, BRIGHT = 8 };

/* xterm's defaults. Users change these, so we rely on their hues alone. */
static const cell_color BASIC[FIRST_CUBE] = {
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
    0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
};
static const int CUBE_LEVELS[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};

cell_color cell_color_of_index(int index) {
    assert(index >= 0 && index < 256);
    if (index < FIRST_CUBE)
        return BASIC_TAG | BASIC[index];
    if (index >= FIRST_GRAY)
        return EXTENDED_TAG | (cell_color)(8 + 10 * (index - FIRST_GRAY)) * 0x010101;
    index -= FIRST_CUBE;
    return EXTENDED_TAG | cell_color_make(CUBE_LEVELS[index / 36], CUBE_LEVELS[index / 6 % 6],
                                          CUBE_LEVELS[index % 6]);
}

static struct swatches extended;

static void list_extended(void) {
    for (int index = FIRST_CUBE; index < FIRST_GRAY + GRAYS; index++)
        swatches_add(&extended, cell_color_of_index(index), 0);
}

static int nearest_of_256(cell_color color) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_extended);
    return FIRST_CUBE + swatches_nearest(&extended, color);
}

static int extended_index(cell_color color) {
    int index = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = cell_color_channel(color, channel), step = max_int(value - 55, 0) / 40;
        if (CUBE_LEVELS[step] != value)
            return FIRST_GRAY + value / 10;
        index = index * CUBE_SIDE + step;
    }
    return FIRST_CUBE + index;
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
    return color & EXTENDED_TAG ? extended_index(color) : -1;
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
