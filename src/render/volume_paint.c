#include "kinetty/render/shading.h"
#include "volume_kernels.h"
#include "volume_outline.h"

#include <string.h>

/* Pixels share rays if the things behind them lie within this many voxels of a plane. */
static const float DEPTH_SLACK = 1.5F;
static const float CONTRAST = 0.16F;

struct volume_caster {
    const struct volume *volume;
    const struct projection *projection;
    const struct volume_kernels *kernels;
    struct pixel *cells; /* the mean over each cell, for ASCII's outline of a flame; or NULL */
};

static struct pixel shade(const void *context, int x, int y, struct pixel behind) {
    const struct volume_caster *caster = context;
    const struct volume *volume = caster->volume;
    const struct projection *projection = caster->projection;
    const struct ray world = projection_ray(projection, (float)x + 0.5F, (float)y + 0.5F);
    const struct ray ray = {vec3_scale(vec3_sub(world.origin, volume->origin), 1 / volume->spacing),
                            world.direction};
    const float to_depth = volume->spacing * vec3_dot(ray.direction, projection->forward);
    float enter = projection->near / to_depth, leave = behind.depth / to_depth;
    if (!ray_clip_to_box(ray, volume->low, volume->high, &enter, &leave))
        return (struct pixel){0};
    struct pixel layer = caster->kernels->march(volume, ray, enter, leave);
    layer.depth *= to_depth;
    return layer.alpha > 0 ? layer : (struct pixel){0};
}

static void add_to_cell(struct pixel *cells, const struct canvas_shape *shape, int x, int y,
                        struct pixel layer) {
    struct pixel *cell = &cells[y / shape->cell_height * shape->columns + x / shape->cell_width];
    const float share = 1 / (float)(shape->cell_width * shape->cell_height);
    *cell = (struct pixel){rgb_add_scaled(cell->color, layer.color, share),
                           cell->alpha + share * layer.alpha, layer.depth};
}

static void blend(const void *context, struct canvas *band, int x, int y,
                  const struct pixel *layers, int count) {
    const struct volume_caster *caster = context;
    const size_t first = canvas_index(band, x, y);
    for (int n = 0; n < count; n++) {
        if (!(layers[n].alpha > 0))
            continue;
        canvas_composite(band, first + (size_t)n, layers[n]);
        if (caster->cells)
            add_to_cell(caster->cells, &band->shape, x + n, y, layers[n]);
    }
}

void volume_paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct volume *volume = data;
    const vec3 low = vec3_add_scaled(volume->origin, volume->low, volume->spacing);
    const vec3 high = vec3_add_scaled(volume->origin, volume->high, volume->spacing);
    const size_t count = (size_t)canvas->shape.columns * (size_t)canvas->shape.rows;
    const struct volume_caster caster = {volume, projection, SIMD_KERNELS(volume_kernels),
                                         canvas->shape.ascii && volume->burns
                                             ? SCRATCH_NEW(&canvas->scratch, struct pixel, count)
                                             : NULL};
    if (caster.cells)
        memset(caster.cells, 0, count * sizeof *caster.cells);
    /* Rays closer than the voxels would find nothing new. Nor does any glyph show an area much
     * finer than two pixels. */
    const float voxel = projection_pixels(projection, volume->spacing);
    shading_paint(canvas, &(struct shading){
                              shade, blend, &caster, canvas_bounds(canvas, projection, low, high),
                              .spacing = max_float(voxel, canvas->shape.image ? 1 : 2),
                              .contrast = CONTRAST, .depth_slack = DEPTH_SLACK * volume->spacing,
                              .far = projection_farthest(projection, low, high)});
    if (caster.cells)
        volume_outline(canvas, caster.cells);
}
