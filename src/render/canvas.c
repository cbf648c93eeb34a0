#include "kinetty/render/canvas.h"

#include "kinetty/base/text.h"
#include "kinetty/render/cells.h"

#include <string.h>

bool canvas_begin(struct canvas *canvas, struct canvas_shape shape) {
    scratch_reset(&canvas->scratch);
    canvas->shape = shape;
    canvas->width = shape.columns * shape.cell_width;
    canvas->height = shape.rows * shape.cell_height;
    canvas->ramp = " .:-=+*#%@";
    const size_t pixel_count = (size_t)canvas->width * (size_t)canvas->height;
    const size_t cell_count = (size_t)shape.columns * (size_t)shape.rows;
    canvas->pixels = SCRATCH_NEW(&canvas->scratch, struct pixel, pixel_count);
    canvas->marks = SCRATCH_NEW(&canvas->scratch, struct mark, pixel_count);
    canvas->overprint = SCRATCH_NEW(&canvas->scratch, struct overprint, cell_count);
    if (!canvas->pixels || !canvas->marks || !canvas->overprint)
        return false;
    for (size_t i = 0; i < pixel_count; i++)
        canvas->pixels[i] = (struct pixel){.depth = INFINITY};
    memset(canvas->marks, 0, pixel_count * sizeof *canvas->marks);
    memset(canvas->overprint, 0, cell_count * sizeof *canvas->overprint);
    return true;
}

void canvas_free(struct canvas *canvas) {
    scratch_free(&canvas->scratch);
    *canvas = (struct canvas){0};
}

struct viewport canvas_viewport(struct canvas_shape shape) {
    return (struct viewport){shape.columns * shape.cell_width, shape.rows * shape.cell_height,
                             shape.cell_aspect * (float)shape.cell_width /
                                 (float)shape.cell_height};
}

struct pixel_box canvas_clip(const struct canvas *canvas, float left, float top, float right,
                             float bottom) {
    const float width = (float)canvas->width, height = (float)canvas->height;
    return (struct pixel_box){(int)clamp_float(left, 0, width), (int)clamp_float(top, 0, height),
                              (int)clamp_float(right + 1, 0, width),
                              (int)clamp_float(bottom + 1, 0, height)};
}

struct pixel_box canvas_bounds(const struct canvas *canvas, const struct projection *projection,
                               vec3 low, vec3 high) {
    vec3 least = {INFINITY, INFINITY, 0}, most = {-INFINITY, -INFINITY, 0};
    for (int i = 0; i < 8; i++) {
        const vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                             i & 4 ? high.z : low.z};
        struct projected at;
        if (!project(projection, corner, &at))
            return (struct pixel_box){0, 0, canvas->width, canvas->height};
        least = vec3_min(least, (vec3){at.x, at.y, 0});
        most = vec3_max(most, (vec3){at.x, at.y, 0});
    }
    return canvas_clip(canvas, least.x, least.y, most.x, most.y);
}

void canvas_veil(struct canvas *canvas, size_t index, struct pixel veil) {
    const float clear = 1 - veil.alpha;
    struct pixel *pixel = &canvas->pixels[index];
    pixel->color = rgb_add_scaled(veil.color, pixel->color, clear);
    pixel->alpha = veil.alpha + pixel->alpha * clear;
    struct mark *mark = &canvas->marks[index];
    if (mark->weight > 0 && mark->depth > veil.depth) {
        mark->color = rgb_add_scaled(veil.color, mark->color, clear);
        mark->weight *= clear;
    }
}

static bool is_visible(const struct canvas *canvas, struct projected at) {
    return at.x >= 0 && at.x < (float)canvas->width && at.y >= 0 && at.y < (float)canvas->height &&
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

void canvas_stroke(struct canvas *canvas, struct projected at, char glyph, rgb color) {
    if (!canvas->shape.ascii || !is_visible(canvas, at))
        return;
    struct overprint *cell = overprint_at(canvas, (int)at.x / canvas->shape.cell_width,
                                          (int)at.y / canvas->shape.cell_height);
    if (!cell->glyph || at.depth < cell->depth)
        *cell = (struct overprint){(uint32_t)glyph, color, at.depth};
}

void canvas_text(struct canvas *canvas, int column, int row, const char *text, rgb color) {
    if (row < 0 || row >= canvas->shape.rows)
        return;
    for (; *text && column < canvas->shape.columns; column++) {
        const uint32_t glyph = cell_glyph_for_text(text_decode_utf8(&text), canvas->shape.ascii);
        if (column >= 0)
            *overprint_at(canvas, column, row) = (struct overprint){glyph, color, -INFINITY};
    }
}
