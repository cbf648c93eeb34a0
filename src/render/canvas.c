#include "kinetty/render/canvas.h"

#include "kinetty/base/text.h"
#include "kinetty/render/bands.h"
#include "kinetty/render/cells.h"

#include <assert.h>
#include <string.h>

static void clear(const void *context, struct canvas *band) {
    (void)context;
    const size_t width = (size_t)band->width, rows = (size_t)(band->bottom - band->top);
    const size_t first = canvas_index(band, 0, band->top);
    for (size_t x = 0; x < width; x++)
        band->pixels[first + x] = (struct pixel){.depth = INFINITY};
    for (size_t row = 1; row < rows; row++)
        memcpy(band->pixels + first + row * width, band->pixels + first,
               width * sizeof(struct pixel));
    memset(band->marks + first, 0, rows * width * sizeof(struct mark));
}

bool canvas_begin(struct canvas *canvas, struct canvas_shape shape) {
    assert(!(shape.image && shape.ascii));
    scratch_reset(&canvas->scratch);
    canvas->shape = shape;
    canvas->width = shape.columns * shape.cell_width;
    canvas->height = shape.rows * shape.cell_height;
    canvas->top = 0;
    canvas->bottom = canvas->height;
    canvas->ramp = " .:-=+*#%@";
    const size_t pixel_count = (size_t)canvas->width * (size_t)canvas->height;
    const size_t cell_count =
        (size_t)shape.columns * (size_t)shape.rows /
        (shape.image ? CANVAS_MIN_LETTER_HEIGHT * CANVAS_MIN_LETTER_HEIGHT / 2 : 1);
    canvas->pixels = SCRATCH_NEW(&canvas->scratch, struct pixel, pixel_count);
    canvas->marks = SCRATCH_NEW(&canvas->scratch, struct mark, pixel_count);
    canvas->overprint = SCRATCH_NEW(&canvas->scratch, struct overprint, cell_count);
    if (!canvas->pixels || !canvas->marks || !canvas->overprint)
        return false;
    bands_paint(canvas, clear, NULL);
    memset(canvas->overprint, 0, cell_count * sizeof *canvas->overprint);
    return true;
}

void canvas_free(struct canvas *canvas) {
    scratch_free(&canvas->scratch);
    *canvas = (struct canvas){.pool = canvas->pool};
}

struct viewport canvas_viewport(struct canvas_shape shape) {
    return (struct viewport){shape.columns * shape.cell_width, shape.rows * shape.cell_height,
                             shape.cell_aspect * (float)shape.cell_width /
                                 (float)shape.cell_height};
}

struct pixel_box canvas_bounds(const struct canvas *canvas, const struct projection *projection,
                               vec3 low, vec3 high) {
    vec3 least = {INFINITY, INFINITY, 0}, most = {-INFINITY, -INFINITY, 0};
    for (int i = 0; i < 8; i++) {
        const vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                             i & 4 ? high.z : low.z};
        struct projected at;
        if (!project(projection, corner, &at))
            return (struct pixel_box){0, canvas->top, canvas->width, canvas->bottom};
        least = vec3_min(least, (vec3){at.x, at.y, 0});
        most = vec3_max(most, (vec3){at.x, at.y, 0});
    }
    return canvas_clip(canvas, least.x, least.y, most.x, most.y);
}

struct pixel_box canvas_rows_near(const struct canvas *canvas, const struct projection *projection,
                                  vec3 from, vec3 to, float reach) {
    enum { MARGIN = 5 }; /* pixels, for rims and for what is never drawn smaller than a dot */
    float top = INFINITY, bottom = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const vec3 view =
            vec3_add(projection_to_view(projection, corner & 1 ? from : to),
                     (vec3){0, corner & 2 ? reach : -reach, corner & 4 ? reach : -reach});
        if (!(view.z >= projection->near))
            return (struct pixel_box){0, canvas->top, canvas->width, canvas->bottom};
        const float y = projection_from_view(projection, view).y;
        top = min_float(y, top);
        bottom = max_float(y, bottom);
    }
    return canvas_clip(canvas, 0, top - MARGIN, INFINITY, bottom + MARGIN);
}

static bool is_visible(const struct canvas *canvas, struct projected at) {
    return at.x >= 0 && at.x < (float)canvas->width && at.y >= (float)canvas->top &&
           at.y < (float)canvas->bottom &&
           at.depth <= canvas->pixels[canvas_index(canvas, (int)at.x, (int)at.y)].depth;
}

void canvas_mark(struct canvas *canvas, struct projected at, rgb color, float weight) {
    if (!is_visible(canvas, at) || !(weight > 0))
        return;
    /* The nearer of two marks covers the other, in whichever order they come. */
    struct mark *mark = &canvas->marks[canvas_index(canvas, (int)at.x, (int)at.y)];
    const bool nearer = mark->weight == 0 || at.depth < mark->depth;
    const float total = mark->weight + weight * (1 - mark->weight);
    mark->color = rgb_lerp(mark->color, color, (nearer ? weight : total - mark->weight) / total);
    mark->weight = total;
    mark->depth = nearer ? at.depth : mark->depth;
}

static struct overprint *overprint_at(const struct canvas *canvas, int column, int row) {
    return &canvas->overprint[(size_t)row * (size_t)canvas->shape.columns + (size_t)column];
}

bool canvas_is_clear(const struct canvas *canvas, struct projected at) {
    if (!is_visible(canvas, at))
        return false;
    const struct overprint *cell = overprint_at(canvas, (int)at.x / canvas->shape.cell_width,
                                                (int)at.y / canvas->shape.cell_height);
    return !cell->glyph || at.depth < cell->depth;
}

void canvas_stroke(struct canvas *canvas, struct projected at, char glyph, rgb color) {
    if (canvas->shape.ascii && canvas_is_clear(canvas, at))
        *overprint_at(canvas, (int)at.x / canvas->shape.cell_width,
                      (int)at.y / canvas->shape.cell_height) =
            (struct overprint){(uint32_t)glyph, color, at.depth};
}

void canvas_text(struct canvas *canvas, int column, int row, const char *text, rgb color) {
    if (canvas->shape.image || row < 0 || row >= canvas->shape.rows)
        return;
    for (; *text && column < canvas->shape.columns; column++) {
        const uint32_t glyph = cell_glyph_for_text(text_decode_utf8(&text), canvas->shape.ascii);
        if (column >= 0)
            *overprint_at(canvas, column, row) = (struct overprint){glyph, color, -INFINITY};
    }
}
