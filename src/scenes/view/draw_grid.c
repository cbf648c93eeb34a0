/* A grid as a volume, a surface or a slice. Its painters need cubic cells and not too many, so each
 * of theirs takes the mean of the shown values in it, or else the nearest one. */
#include "draw.h"

#include "kinetty/render/isosurface.h"
#include "kinetty/render/slice.h"
#include "kinetty/render/volume.h"

#include <string.h>

enum { MAX_SOLID_SIDE = 128, MAX_SLICE_SIDE = 1024 };

static const float OPTICAL_DEPTH = 40; /* across the longest side, at the top of the scale */
static const float FAINTEST = 0.02F;
static const rgb SURFACE_COLOR = {0.2F, 0.55F, 0.7F};

struct cubes {
    int size[3];
    vec3 low;
    float spacing;
    float *place; /* on the scale, from 0 to 1; NaN where nothing is shown */
};

int grid_slice_axis(const struct view *view) {
    const size_t *size = view_data(view)->grid.size;
    if (slab_cuts(view->slab))
        return view->slab.axis;
    return size[2] == 1 ? 2 : size[1] == 1 ? 1 : size[0] == 1 ? 0 : 1;
}

static size_t index_of(const int size[3], int i, int j, int k) {
    return (size_t)i + (size_t)size[0] * ((size_t)j + (size_t)size[1] * (size_t)k);
}

/* The bins are the grid's own cells, or fewer, and always count up with the coordinate. */
static float *bin_values(const struct view *view, const int bins[3], int layer_axis,
                         struct display_list *list) {
    const struct dataset *data = view_data(view);
    const struct dataset_grid *grid = &data->grid;
    const size_t total = index_of(bins, 0, 0, bins[2]);
    float *sums = DISPLAY_NEW(list, float, total), *counts = DISPLAY_NEW(list, float, total);
    if (!sums || !counts)
        return NULL;
    memset(sums, 0, total * sizeof *sums);
    memset(counts, 0, total * sizeof *counts);
    const struct color_scale *scale = &view->coloring.scale;
    for (size_t n = 0; n < view->selection.shown.count; n++) {
        const size_t row = view->selection.shown.items[n];
        const size_t cell[3] = {row % grid->size[0], row / grid->size[0] % grid->size[1],
                                row / grid->size[0] / grid->size[1]};
        const double value = quantity_at(data, view->coloring.quantity, row);
        if (isnan(value) || (layer_axis >= 0 && cell[layer_axis] != grid->size[layer_axis] / 2))
            continue;
        int bin[3];
        for (int axis = 0; axis < 3; axis++)
            bin[axis] =
                (int)((grid->spacing[axis] < 0 ? grid->size[axis] - 1 - cell[axis] : cell[axis]) *
                      (size_t)bins[axis] / grid->size[axis]);
        sums[index_of(bins, bin[0], bin[1], bin[2])] += color_scale_place(scale, value);
        counts[index_of(bins, bin[0], bin[1], bin[2])]++;
    }
    for (size_t n = 0; n < total; n++)
        sums[n] = counts[n] > 0 ? sums[n] / counts[n] : NAN;
    return sums;
}

/* With a `flat_axis`, there is one layer across it. */
static struct cubes resample(const struct view *view, int flat_axis, struct display_list *list) {
    const struct dataset_grid *grid = &view_data(view)->grid;
    double span[3], low[3], longest = 0, finest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double spacing = fabs(grid->spacing[axis]);
        span[axis] = spacing * (double)grid->size[axis];
        low[axis] = view->bounds.low[axis] - spacing / 2;
        longest = axis == flat_axis ? longest : fmax(longest, span[axis]);
        finest = axis == flat_axis ? finest : fmin(finest, spacing);
    }
    const double side = fmax(finest, longest / (flat_axis < 0 ? MAX_SOLID_SIDE : MAX_SLICE_SIDE));
    struct cubes cubes = {.spacing = (float)(side / view->unit)};
    int bins[3];
    for (int axis = 0; axis < 3; axis++) {
        cubes.size[axis] = axis == flat_axis ? 1 : max_int((int)lround(span[axis] / side), 1);
        bins[axis] = (int)min_size((size_t)cubes.size[axis], grid->size[axis]);
    }
    const bool has_slab = slab_cuts(view->slab);
    if (flat_axis >= 0)
        low[flat_axis] =
            has_slab ? view->slab.middle
                     : grid->origin[flat_axis] +
                           grid->spacing[flat_axis] * floor((double)grid->size[flat_axis] / 2);
    cubes.low = view_to_display(view, (dvec){low[0], low[1], low[2]});
    const float *binned = bin_values(view, bins, has_slab ? -1 : flat_axis, list);
    const int *size = cubes.size;
    cubes.place = binned ? DISPLAY_NEW(list, float, index_of(size, 0, 0, size[2])) : NULL;
    for (int k = 0; cubes.place && k < size[2]; k++)
        for (int j = 0; j < size[1]; j++)
            for (int i = 0; i < size[0]; i++)
                cubes.place[index_of(size, i, j, k)] = binned[index_of(
                    bins, i * bins[0] / size[0], j * bins[1] / size[1], k * bins[2] / size[2])];
    return cubes;
}

static void draw_slice(const struct view *view, const struct cubes *cubes, int axis,
                       struct display_list *list) {
    static const enum slice_plane planes[] = {SLICE_YZ, SLICE_XZ, SLICE_XY};
    const struct slice slice = {cubes->low,
                                cubes->spacing,
                                cubes->size[axis == 0 ? 1 : 0],
                                cubes->size[axis == 2 ? 1 : 2],
                                view->coloring.scale.map,
                                .plane = planes[axis]};
    float *values = slice_add(list, slice);
    if (values)
        memcpy(values, cubes->place, index_of(cubes->size, 0, 0, cubes->size[2]) * sizeof *values);
}

/* What is far from zero is dense, for values of both signs. */
static void draw_volume(const struct view *view, const struct cubes *cubes,
                        struct display_list *list) {
    const int *size = cubes->size;
    const bool is_signed = view->coloring.scale.map == COLORMAP_DIVERGING;
    for (size_t n = 0; n < index_of(size, 0, 0, size[2]); n++) {
        const float place = saturate(is_signed ? fabsf(2 * cubes->place[n] - 1) : cubes->place[n]);
        cubes->place[n] = place * sqrtf(place);
    }
    const float longest = cubes->spacing * (float)max_int(size[0], max_int(size[1], size[2]));
    const struct volume_cells cells = {{size[0], size[1], size[2]},
                                       size[0],
                                       (ptrdiff_t)size[0] * size[1],
                                       cubes->spacing,
                                       cubes->low,
                                       cubes->place};
    volume_add(
        list, &cells,
        (struct volume_style){{0.9F, 0.9F, 0.92F},
                              OPTICAL_DEPTH * scene_float(view->context, VIEW_EXPOSURE) / longest,
                              .haze = FAINTEST * FAINTEST});
}

/* What is not shown counts as below the scale, so a cut closes the surface. */
static void draw_surface(const struct view *view, const struct cubes *cubes,
                         struct display_list *list) {
    const int *size = cubes->size;
    const float level = color_scale_place(&view->coloring.scale, view->level);
    for (size_t n = 0; n < index_of(size, 0, 0, size[2]); n++)
        cubes->place[n] = isnan(cubes->place[n]) ? min_float(0, level) : cubes->place[n];
    const struct lattice lattice = {
        {size[0], size[1], size[2]},
        vec3_add_scaled(cubes->low, (vec3){1, 1, 1}, cubes->spacing / 2),
        cubes->spacing,
        cubes->place};
    struct mesh *mesh = isosurface_add(list, &lattice, level);
    for (size_t i = 0; mesh && i < mesh->vertex_count; i++)
        mesh->vertices[i].color = SURFACE_COLOR;
}

void draw_grid(const struct view *view, struct display_list *list) {
    const enum view_style style = view_style_of(view);
    const int flat_axis = style == STYLE_SLICE ? grid_slice_axis(view) : -1;
    if (view->coloring.source != FROM_NUMBER)
        return;
    const struct cubes cubes = resample(view, flat_axis, list);
    if (!cubes.place)
        return;
    if (style == STYLE_SLICE)
        draw_slice(view, &cubes, flat_axis, list);
    else if (style == STYLE_SURFACE &&
             min_int(cubes.size[0], min_int(cubes.size[1], cubes.size[2])) > 2)
        draw_surface(view, &cubes, list);
    else
        draw_volume(view, &cubes, list);
}
