/* Vortices, the pressure on bodies, and the free surface. In a flat flow they are outlines. */
#include "internal.h"

#include "kinetty/render/labels.h"

#include <stdio.h>

enum { SURFACE_PROFILES = 5 };

static const rgb SURFACE_COLOR = {0.12F, 0.3F, 0.6F};
static const float VORTEX_LEVEL_IN_RMS = 1;
/* In cells. There the solver has a pressure, and even a sheet thinner than a cell has a surface. */
static const float BODY_OFFSET = 0.55F;
static const float SPIKE_LENGTH = 0.12F; /* of the region's height, at the end of the scale */

/* Hunt, Wray and Moin 1988: positive where the flow rotates more than it strains. */
static float q_criterion(const void *context, int i, int j, int k) {
    const struct grid_flow *flow = context;
    const struct grid *grid = flow->grid;
    const ptrdiff_t at = grid_index(grid, i, j, k);
    if (!flow_fills_cell(flow, at) || (flow->solids && flow->solids->distance[at] < 1))
        return 0;
    float gradient[GRID_AXES][GRID_AXES], sum = 0;
    for (int a = 0; a < GRID_AXES; a++) {
        const float *low = flow->velocity->along[a] + at, *high = low + grid->stride[a];
        for (int b = 0; b < GRID_AXES; b++) {
            const ptrdiff_t step = grid->stride[b];
            gradient[a][b] =
                a == b ? *high - *low : (low[step] + high[step] - low[-step] - high[-step]) / 4;
        }
    }
    for (int a = 0; a < GRID_AXES; a++)
        for (int b = 0; b < GRID_AXES; b++)
            sum -= gradient[a][b] * gradient[b][a];
    return sum / (2 * grid->spacing * grid->spacing);
}

/* From the mean of the root, which the few cells at a sharp edge do not rule. */
static float vortex_level(const struct flow_view *view, const struct lattice *lattice) {
    const size_t count =
        (size_t)lattice->size[0] * (size_t)lattice->size[1] * (size_t)lattice->size[2];
    double sum = 0, roots = 0;
    for (size_t n = 0; n < count; n++) {
        const float q = max_float(lattice->values[n], 0);
        sum += q;
        roots += sqrtf(q);
    }
    const float slowest =
        0.05F * view->flow.typical_speed / vec3_distance(view->region.low, view->region.high);
    const float rate = max_float(roots > 0 ? (float)(sum / roots) : 0, slowest);
    return VORTEX_LEVEL_IN_RMS * rate * rate;
}

void flow_draw_vortices(const struct flow_view *view, struct display_list *list) {
    const struct lattice lattice = flow_lattice(view, list, q_criterion);
    if (!lattice.values)
        return;
    const float level = vortex_level(view, &lattice), top_speed = flow_add_speed_legend(view, list);
    if (lattice.size[GRID_Y] == 1) {
        for (int ring = 0; ring < 3; ring++) {
            struct lines *lines = contour_add(list, &lattice, ldexpf(level, 2 * ring - 3));
            for (size_t i = 0; lines && i < lines->count; i++)
                lines->items[i].color = flow_speed_color(view, lines->items[i].from, top_speed);
        }
        return;
    }
    struct mesh *mesh = isosurface_add(list, &lattice, level);
    for (size_t v = 0; mesh && v < mesh->vertex_count; v++)
        mesh->vertices[v].color = flow_speed_color(view, mesh->vertices[v].position, top_speed);
}

static float depth_in_body(const void *context, int i, int j, int k) {
    const struct grid_flow *flow = context;
    return -flow->solids->distance[grid_index(flow->grid, i, j, k)];
}

static float pressure_at(const struct flow_view *view, vec3 point) {
    struct probe_reading reading = {0};
    view->part->probe(view->state, point, &reading);
    return (float)reading.pressure;
}

/* The least and the greatest pressure. */
struct extremes {
    float pressure[2];
    vec3 point[2];
};

static void include(struct extremes *extremes, const struct flow_view *view, vec3 point) {
    const float pressure = pressure_at(view, point);
    for (int high = 0; high < 2; high++)
        if (high ? pressure > extremes->pressure[1] : pressure < extremes->pressure[0]) {
            extremes->pressure[high] = pressure;
            extremes->point[high] = point;
        }
}

/* The labels tell what the colours would, where there are none. Returns the end of the scale. */
static float add_legend(const struct flow_view *view, const struct extremes *extremes, float radius,
                        struct display_list *list) {
    const float end =
        flow_round_up(0.7F * max_float(-extremes->pressure[0], extremes->pressure[1]));
    struct label *labels = labels_add(list, 2);
    for (int high = 0; labels && high < 2; high++) {
        labels[high] = (struct label){
            extremes->point[high], colormap_at(COLORMAP_DIVERGING, (float)high), .radius = radius};
        snprintf(labels[high].text, sizeof labels[high].text, "%+g Pa",
                 text_rounded(extremes->pressure[high], 2));
    }
    if (!view->flow.has_slice)
        labels_add_hue_bar(list, "on the body, Pa", COLORMAP_DIVERGING, -end, end);
    return end;
}

/* Each piece of the outline becomes a spike, as long as the pressure is far from zero. */
static void draw_spikes(const struct flow_view *view, struct lines *lines,
                        struct display_list *list) {
    struct extremes extremes = {{INFINITY, -INFINITY}};
    for (size_t i = 0; i < lines->count; i++)
        include(&extremes, view, lines->items[i].from);
    const float length = SPIKE_LENGTH * (view->region.high.z - view->region.low.z);
    const float end = add_legend(view, &extremes, length, list);
    for (struct line *line = lines->items; line < lines->items + lines->count; line++) {
        const vec3 foot = vec3_lerp(line->from, line->to, 0.5F);
        const vec3 side =
            vec3_normalize(vec3_cross(vec3_sub(line->to, line->from), unit_along(GRID_Y)));
        const struct grid *grid = view->flow.grid;
        const bool outwards =
            grid_sample(grid, view->flow.solids->distance, GRID_CENTER,
                        vec3_add(grid_from_world(grid, foot), side)) > BODY_OFFSET;
        const float share = pressure_at(view, foot) / end;
        *line = (struct line){
            foot, vec3_add_scaled(foot, side, (outwards ? length : -length) * fabsf(share)),
            colormap_for_lines(COLORMAP_DIVERGING, saturate(0.5F + share / 2))};
    }
}

static void color_surface(const struct flow_view *view, struct mesh *mesh,
                          struct display_list *list) {
    struct extremes extremes = {{INFINITY, -INFINITY}};
    for (size_t v = 0; v < mesh->vertex_count; v++)
        include(&extremes, view, mesh->vertices[v].position);
    const float end = add_legend(view, &extremes, view->flow.grid->spacing, list);
    for (struct mesh_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
         vertex++)
        vertex->color = colormap_for_lines(
            COLORMAP_DIVERGING, saturate(0.5F + pressure_at(view, vertex->position) / end / 2));
}

void flow_draw_body_pressure(const struct flow_view *view, struct display_list *list) {
    if (!view->flow.solids)
        return;
    const struct lattice lattice = flow_lattice(view, list, depth_in_body);
    const bool is_flat = lattice.size[GRID_Y] == 1;
    struct lines *lines =
        lattice.values && is_flat ? contour_add(list, &lattice, -BODY_OFFSET) : NULL;
    struct mesh *mesh =
        lattice.values && !is_flat ? isosurface_add(list, &lattice, -BODY_OFFSET) : NULL;
    if (lines)
        draw_spikes(view, lines, list);
    if (mesh)
        color_surface(view, mesh, list);
}

static float surface_level(const void *context, int i, int j, int k) {
    const struct grid_flow *flow = context;
    const ptrdiff_t at = grid_index(flow->grid, i, j, k);
    return flow->solids && flow->solids->distance[at] <= 0 ? NAN : flow->level[at];
}

void flow_draw_free_surface(const struct flow_view *view, struct display_list *list) {
    const int first = view->cells.low[GRID_Y], last = view->cells.high[GRID_Y] - 1;
    const int count = view->is_planar && view->axis == GRID_Y ? 1 : SURFACE_PROFILES;
    for (int n = 0; view->flow.level && n < count; n++) {
        struct flow_view layer = *view;
        layer.cells.low[GRID_Y] =
            count == 1 ? (first + last) / 2 : first + (last - first) * n / (count - 1);
        layer.cells.high[GRID_Y] = layer.cells.low[GRID_Y] + 1;
        const struct lattice lattice = flow_lattice(&layer, list, surface_level);
        struct lines *lines = lattice.values ? contour_add(list, &lattice, 0) : NULL;
        if (lines)
            lines->is_detail = n != count / 2;
        for (size_t i = 0; lines && i < lines->count; i++)
            lines->items[i].color = SURFACE_COLOR;
    }
}
