#include "volume_kernels.h"
#include "volume_outline.h"

#include <string.h>

/* Pixels under one ray share its result if the things behind them lie within this many voxels. */
static const float SAME_DEPTH = 1.5F;

static void add_to_cell(struct pixel *cells, const struct canvas_shape *shape, int x, int y,
                        struct pixel veil) {
    struct pixel *cell = &cells[y / shape->cell_height * shape->columns + x / shape->cell_width];
    const float share = 1 / (float)(shape->cell_width * shape->cell_height);
    *cell = (struct pixel){rgb_add_scaled(cell->color, veil.color, share),
                           cell->alpha + share * veil.alpha, veil.depth};
}

/* One ray, for a column of `count` pixels from (x, y) down. `cells` may be NULL. */
static void cast(const struct volume *volume, const struct projection *projection,
                 struct canvas *canvas, struct pixel *cells, int x, int y, int count) {
    const struct ray world =
        projection_ray(projection, (float)x + 0.5F, (float)y + (float)count / 2);
    const struct ray ray = {vec3_scale(vec3_sub(world.origin, volume->origin), 1 / volume->spacing),
                            world.direction};
    const float to_depth = volume->spacing * vec3_dot(ray.direction, projection->forward);
    float enter = projection->near / to_depth, leave = INFINITY, cast_to = -INFINITY;
    if (!ray_clip_to_box(ray, volume->low, volume->high, &enter, &leave))
        return;
    struct pixel veil = {0};
    for (int row = y; row < y + count; row++) {
        const size_t index = canvas_index(canvas, x, row);
        const float end = min_float(canvas->pixels[index].depth / to_depth, leave);
        if (fabsf(end - cast_to) > SAME_DEPTH) {
            veil = SIMD_KERNELS(volume_kernels)->march(volume, ray, enter, end);
            veil.depth *= to_depth;
            cast_to = end;
        }
        if (veil.alpha > 0)
            canvas_veil(canvas, index, veil);
        if (veil.alpha > 0 && cells)
            add_to_cell(cells, &canvas->shape, x, row, veil);
    }
}

void volume_paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct volume *volume = data;
    const struct pixel_box box = canvas_bounds(
        canvas, projection, vec3_add_scaled(volume->origin, volume->low, volume->spacing),
        vec3_add_scaled(volume->origin, volume->high, volume->spacing));
    const size_t count = (size_t)canvas->shape.columns * (size_t)canvas->shape.rows;
    struct pixel *cells = canvas->shape.ascii && volume->burns
                              ? SCRATCH_NEW(&canvas->scratch, struct pixel, count)
                              : NULL;
    if (cells)
        memset(cells, 0, count * sizeof *cells);
    /* No glyph shows an area finer than a quadrant, except the sextants. */
    const int tall = canvas->shape.cell_height == 4 ? 2 : 1;
    for (int y = box.top / tall * tall; y < box.bottom; y += tall)
        for (int x = box.left; x < box.right; x++)
            cast(volume, projection, canvas, cells, x, y, tall);
    if (cells)
        volume_outline(canvas, cells);
}
