#include "kinetty/render/slice.h"

#include "kinetty/render/bands.h"

#include <assert.h>

/* Position in cells, from the sheet's corner. */
static float value_at(const struct slice *slice, float x, float z) {
    x = clamp_float(x - 0.5F, 0, (float)(slice->columns - 1));
    z = clamp_float(z - 0.5F, 0, (float)(slice->rows - 1));
    const int i = (int)x, k = (int)z, right = i + 1 < slice->columns;
    const float *below = slice->values + (ptrdiff_t)k * slice->columns + i;
    const float *above = k + 1 < slice->rows ? below + slice->columns : below;
    const float across = x - (float)i, up = z - (float)k;
    const float smooth =
        lerp(lerp(below[0], below[right], across), lerp(above[0], above[right], across), up);
    /* Beside a hole there is nothing to blend with. */
    return isnan(smooth) ? (up < 0.5F ? below : above)[across < 0.5F ? 0 : right] : smooth;
}

/* In ASCII the characters have to tell the value, so light grows steadily with its size. */
static struct pixel shown(const struct slice *slice, float value, bool ascii) {
    const rgb color = colormap_at(slice->map, value);
    if (!ascii)
        return (struct pixel){color, 1};
    const float size = saturate(slice->map == COLORMAP_DIVERGING ? fabsf(2 * value - 1) : value);
    return (struct pixel){rgb_scale(color, (0.015F + size * size) / rgb_largest(color)), 0};
}

/* Swaps the axes so that the plane becomes that of x and z. */
static vec3 to_plane(enum slice_plane plane, vec3 v) {
    return plane == SLICE_XZ   ? v
           : plane == SLICE_XY ? (vec3){v.x, v.z, v.y}
                               : (vec3){v.y, v.x, v.z};
}

struct slice_view {
    const struct slice *slice;
    const struct projection *projection;
};

static void paint_band(const void *context, struct canvas *canvas) {
    const struct slice *slice = ((const struct slice_view *)context)->slice;
    const struct projection *projection = ((const struct slice_view *)context)->projection;
    const vec3 cells = {(float)slice->columns, 0, (float)slice->rows};
    const struct pixel_box box =
        canvas_bounds(canvas, projection, slice->low,
                      vec3_add_scaled(slice->low, to_plane(slice->plane, cells), slice->spacing));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const struct ray ray = projection_ray(projection, (float)x + 0.5F, (float)y + 0.5F);
            const vec3 start = to_plane(slice->plane, vec3_sub(ray.origin, slice->low));
            const vec3 way = to_plane(slice->plane, ray.direction);
            const float distance = -start.y / way.y;
            const float depth = distance * vec3_dot(ray.direction, projection->forward);
            const vec3 at = vec3_scale(vec3_add_scaled(start, way, distance), 1 / slice->spacing);
            struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
            if (!(depth >= projection->near && depth < pixel->depth && at.x >= 0 &&
                  at.x <= cells.x && at.z >= 0 && at.z <= cells.z))
                continue;
            const float value = value_at(slice, at.x, at.z);
            if (!isnan(value)) {
                *pixel = shown(slice, value, canvas->shape.ascii);
                pixel->depth = depth;
            }
        }
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    bands_paint(canvas, paint_band, &(struct slice_view){data, projection});
}

float *slice_add(struct display_list *list, struct slice slice) {
    assert(slice.columns > 0 && slice.rows > 0);
    slice.values = DISPLAY_NEW(list, float, (size_t)slice.columns *(size_t)slice.rows);
    return slice.values && display_list_add(list, PASS_OPAQUE, paint, &slice, sizeof slice)
               ? slice.values
               : NULL;
}
