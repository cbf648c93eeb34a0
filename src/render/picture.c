#include "kinetty/render/picture.h"

#include "glyphs.h"
#include "kinetty/render/bands.h"

#include <assert.h>

struct canvas_shape picture_shape(const struct style *style, int columns, int rows) {
    return (struct canvas_shape){.columns = columns,
                                 .rows = rows,
                                 .cell_width = 2,
                                 .cell_height = style->glyphs == GLYPHS_SEXTANT ? 3 : 4,
                                 .cell_aspect = style->cell_aspect,
                                 .ascii = style->glyphs == GLYPHS_ASCII,
                                 .colorless = style->colors == COLORS_NONE};
}

struct canvas_shape picture_image_shape(int width, int height) {
    return (struct canvas_shape){
        width, height, .cell_width = 1, .cell_height = 1, .cell_aspect = 1, .image = true};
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
        const struct tone tone = tone_of(overprint.color, 0, style);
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

struct picture_target {
    const struct style *style;
    struct cell_grid *grid;
    uint8_t *bytes;
};

static void band_to_cells(const void *context, struct canvas *band) {
    const struct picture_target *encoding = context;
    const int height = band->shape.cell_height;
    for (int row = band->top / height; row < band->bottom / height; row++)
        for (int column = 0; column < band->shape.columns; column++)
            *cell_grid_at(encoding->grid, column, row) =
                cell_at(band, encoding->style, column, row);
}

void picture_to_cells(const struct canvas *canvas, const struct style *style,
                      struct cell_grid *grid) {
    assert(!canvas->shape.image);
    bands_paint(canvas, band_to_cells, &(struct picture_target){style, grid});
}

static void band_to_bytes(const void *context, struct canvas *band) {
    const struct picture_target *encoding = context;
    const size_t first = canvas_index(band, 0, band->top);
    tone_to_bytes(band->pixels + first, band->marks + first,
                  canvas_index(band, 0, band->bottom) - first, encoding->style,
                  encoding->bytes + 3 * first);
}

void picture_to_bytes(const struct canvas *canvas, const struct style *style, uint8_t *bytes) {
    bands_paint(canvas, band_to_bytes, &(struct picture_target){style, .bytes = bytes});
}
