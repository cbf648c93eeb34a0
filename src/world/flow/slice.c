/* A layer of cells as a coloured sheet. */
#include "internal.h"

#include "kinetty/render/labels.h"
#include "kinetty/render/slice.h"

float flow_round_up(float value) {
    static const float steps[] = {1, 1.5F, 2, 3, 5, 7};
    if (!(value > 1e-12F && value < 1e30F))
        return 1;
    const float decade = powf(10, floorf(log10f(value)));
    for (size_t n = 0; n < COUNT_OF(steps); n++)
        if (value <= 1.001F * steps[n] * decade)
            return steps[n] * decade;
    return 10 * decade;
}

struct flow_slice flow_slice_add(struct display_list *list, const struct grid *grid,
                                 struct slab slab, enum colormap map, cell_value *value,
                                 const void *context) {
    static const enum slice_plane PLANES[] = {
        [GRID_X] = SLICE_YZ, [GRID_Y] = SLICE_XZ, [GRID_Z] = SLICE_XY};
    const int axis = slab_cuts(slab) ? slab.axis : GRID_Y, u = first_across(axis),
              v = second_across(axis);
    const struct grid_range range = flow_slab_range(grid, slab);
    int index[GRID_AXES];
    index[axis] = (range.low[axis] + range.high[axis]) / 2;
    const vec3 normal = unit_along(axis);
    const vec3 low =
        vec3_add_scaled(grid->low, normal, ((float)index[axis] + 0.5F) * grid->spacing);
    const vec3 high =
        vec3_add_scaled(grid_high(grid), normal, vec3_dot(normal, vec3_sub(low, grid_high(grid))));
    struct flow_slice slice = {.framing = framing_of_box(low, high)};
    if (range.low[axis] < range.high[axis])
        slice.values = slice_add(list, (struct slice){low, grid->spacing, grid->size[u],
                                                      grid->size[v], map, .plane = PLANES[axis]});
    for (index[v] = 0; slice.values && index[v] < grid->size[v]; index[v]++)
        for (index[u] = 0; index[u] < grid->size[u]; index[u]++)
            slice.values[slice.count++] = value(context, index[0], index[1], index[2]);
    return slice;
}

void flow_slice_scale(struct flow_slice slice, struct display_list *list, const char *title,
                      const struct color_scale *scale) {
    for (size_t n = 0; n < slice.count; n++)
        if (!isnan(slice.values[n]))
            slice.values[n] = color_scale_place(scale, slice.values[n]);
    labels_add_color_bar(list, title, scale->map, scale->low, scale->high);
}
