#include "kinetty/render/cell_image.h"

#include "lettering.h"

enum { WIDTH = CELL_IMAGE_WIDTH, HEIGHT = CELL_IMAGE_HEIGHT, KEPT_GLYPHS = 127 };
enum { BLOCKS = 0x2580, QUADRANTS = 0x2596 };
enum { SEXTANTS = 0x1fb00, SEXTANT_COUNT = 60 };

/* How much of each pixel a glyph covers. */
struct bitmap {
    uint32_t glyph;
    uint8_t coverage[HEIGHT][WIDTH];
};

/* Bit n is part n, two to a row. */
static float mosaic(unsigned parts, int rows, int x, int y) {
    return (float)(parts >> (2 * (y * rows / HEIGHT) + 2 * x / WIDTH) & 1);
}

static float braille(unsigned dots, int x, int y) {
    static const int bits[4][2] = {{0, 3}, {1, 4}, {2, 5}, {6, 7}};
    const float off_center = hypotf((float)(x % 4) - 1.5F, (float)(y % 4) - 1.5F);
    return (float)(dots >> bits[y / 4][x / 4] & 1) * saturate(1.9F - off_center);
}

static float block(uint32_t glyph, int x, int y) {
    static const unsigned quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    const int code = (int)(glyph - BLOCKS);
    if (glyph >= QUADRANTS)
        return mosaic(quadrants[glyph - QUADRANTS], 2, x, y);
    if (glyph >= GLYPH_LIGHT_SHADE)
        return 0.25F * (float)min_int((int)(glyph - GLYPH_LIGHT_SHADE) + 1, 3);
    if (code == 0 || code == 16) /* the upper and the right half */
        return mosaic(code == 0 ? 3 : 10, 2, x, y);
    return (float)(code <= 8 ? 8 * (HEIGHT - y) <= code * HEIGHT : 8 * x < (16 - code) * WIDTH);
}

static float coverage_of(uint32_t glyph, int x, int y) {
    if (glyph >= BLOCKS && glyph < BLOCKS + 32)
        return block(glyph, x, y);
    if (glyph >= GLYPH_EMPTY_BRAILLE && glyph < GLYPH_EMPTY_BRAILLE + 256)
        return braille(glyph - GLYPH_EMPTY_BRAILLE, x, y);
    if (glyph >= SEXTANTS && glyph < SEXTANTS + SEXTANT_COUNT) {
        const unsigned index = glyph - SEXTANTS; /* Unicode leaves out the two half blocks */
        return mosaic(index + 1 + index / 20, 3, x, y);
    }
    const vec3 point = {((float)x + 0.5F) / HEIGHT, ((float)y + 0.5F) / HEIGHT, 0};
    return saturate(1.1F - HEIGHT * letter_distance(cell_glyph_for_text(glyph, true), point));
}

static void rasterize(struct bitmap *bitmap, uint32_t glyph) {
    bitmap->glyph = glyph;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            bitmap->coverage[y][x] = (uint8_t)lroundf(255 * coverage_of(glyph, x, y));
}

static void paint_cell(const struct bitmap *bitmap, struct cell cell, uint8_t *corner,
                       size_t row_size) {
    for (int channel = 0; channel < 3; channel++) {
        const int front = cell_color_channel(cell.foreground, channel);
        const int back = cell_color_channel(cell.background, channel);
        for (size_t y = 0; y < HEIGHT; y++)
            for (size_t x = 0; x < WIDTH; x++)
                corner[y * row_size + 3 * x + (size_t)channel] =
                    (uint8_t)(back + (front - back) * bitmap->coverage[y][x] / 255);
    }
}

void cell_image_paint(const struct cell_grid *grid, const struct style *style, uint8_t *bytes) {
    struct bitmap kept[KEPT_GLYPHS] = {0};
    const size_t row_size = 3 * (size_t)WIDTH * (size_t)grid->columns;
    const cell_color text = style_has_light_background(style) ? 0x202020 : 0xd0d0d0;
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            struct cell cell = *cell_grid_at(grid, column, row);
            struct bitmap *bitmap = &kept[cell.glyph % KEPT_GLYPHS];
            if (bitmap->glyph != cell.glyph)
                rasterize(bitmap, cell.glyph);
            cell.foreground = cell.foreground == CELL_DEFAULT ? text : cell.foreground;
            cell.background = cell.background == CELL_DEFAULT ? style->background : cell.background;
            paint_cell(bitmap, cell,
                       bytes + (size_t)row * HEIGHT * row_size + 3 * (size_t)column * WIDTH,
                       row_size);
        }
    }
}
