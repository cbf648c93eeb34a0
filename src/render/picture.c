#include "kinetty/render/picture.h"

#include "glyphs.h"

const char *const glyph_set_names[GLYPH_SET_COUNT] = {"mixed", "ascii",   "half",
                                                      "quad",  "sextant", "braille"};

struct canvas_shape picture_shape(const struct style *style, int columns, int rows) {
    return (struct canvas_shape){.columns = columns,
                                 .rows = rows,
                                 .cell_width = 2,
                                 .cell_height = style->glyphs == GLYPHS_SEXTANT ? 3 : 4,
                                 .cell_aspect = style->cell_aspect,
                                 .ascii = style->glyphs == GLYPHS_ASCII,
                                 .colorless = style->colors == COLORS_NONE};
}

bool picture_paint(struct canvas *canvas, struct canvas_shape shape,
                   const struct display_list *list, struct camera camera, struct framing framing) {
    if (!canvas_begin(canvas, shape))
        return false;
    if (canvas->width > 0 && canvas->height > 0) {
        const struct projection projection =
            projection_make(camera, framing, canvas_viewport(shape));
        display_list_paint(list, &projection, canvas);
    }
    return true;
}

/* False if nothing was painted there. */
static bool read_patch(const struct canvas *canvas, int column, int row, struct patch *patch) {
    patch->count = 2 * canvas->shape.cell_height;
    patch->column = column;
    patch->dots = 0;
    float painted = 0;
    for (int i = 0; i < patch->count; i++) {
        const size_t index =
            canvas_index(canvas, 2 * column + i % 2, row * canvas->shape.cell_height + i / 2);
        const struct pixel pixel = patch->pixels[i] = canvas->pixels[index];
        const struct mark mark = patch->marks[i] = canvas->marks[index];
        patch->dots |= (unsigned)(mark.weight >= MARK_DOT_WEIGHT) << i;
        painted += pixel.color.r + pixel.color.g + pixel.color.b + pixel.alpha + mark.weight;
    }
    return painted > 1e-3F;
}

static struct cell cell_at(const struct canvas *canvas, const struct style *style, int column,
                           int row) {
    const struct overprint overprint =
        canvas->overprint[(size_t)row * (size_t)canvas->shape.columns + (size_t)column];
    if (overprint.glyph == ' ')
        return CELL_BLANK;
    if (overprint.glyph) {
        const struct tone tone = tone_of(overprint.color, 0, style->palette);
        return (struct cell){overprint.glyph, tone_ink(tone, 0.3F, style), CELL_DEFAULT};
    }
    struct patch patch;
    if (!read_patch(canvas, column, row, &patch))
        return CELL_BLANK;
    switch (style->glyphs) {
    case GLYPHS_ASCII:
        return glyphs_ascii(&patch, canvas->ramp, style);
    case GLYPHS_BRAILLE:
        return glyphs_braille(&patch, style);
    case GLYPHS_MIXED:
        return glyphs_mixed(&patch, style);
    default:
        return glyphs_blocks(&patch, style);
    }
}

void picture_to_cells(const struct canvas *canvas, const struct style *style,
                      struct cell_grid *grid) {
    for (int row = 0; row < canvas->shape.rows; row++)
        for (int column = 0; column < canvas->shape.columns; column++)
            *cell_grid_at(grid, column, row) = cell_at(canvas, style, column, row);
}

void picture_to_bytes(const struct canvas *canvas, const struct style *style, int y,
                      uint8_t *bytes) {
    for (int x = 0; x < canvas->width; x++) {
        const struct pixel pixel = canvas->pixels[canvas_index(canvas, x, y)];
        const struct mark mark = canvas->marks[canvas_index(canvas, x, y)];
        const rgb light = rgb_lerp(pixel.color, mark.color, mark.weight);
        const cell_color color = tone_fill(tone_of(light, pixel.alpha, style->palette), style);
        for (int channel = 0; channel < 3; channel++)
            *bytes++ = (uint8_t)cell_color_channel(color, channel);
    }
}
