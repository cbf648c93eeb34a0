/* Streamlines and arrows. Their seeds and levels stay put, so that they change as smoothly as the
 * flow does. */
#include "internal.h"

#include "kinetty/render/arrows.h"

enum { LEVELS = 14, SEEDS = 48, WIND_SEEDS = 15, STEPS = 90, ARROWS_ACROSS = 96 };

static const float STILL = 0.01F; /* of the top speed: where a line ends */

static float flux_through(const void *context, int i, int j, int k) {
    const struct grid_flow *flow = context;
    const ptrdiff_t at = grid_index(flow->grid, i, j, k);
    return flow->grid->spacing *
           (flow_face_flux(flow, GRID_X, at) + flow_face_flux(flow, GRID_X, at + 1)) / 2;
}

static bool in_view(const struct flow_view *view, vec3 point) {
    return vec3_distance(vec3_clamp(point, view->region.low, view->region.high), point) == 0 &&
           flow_fills(&view->flow, point);
}

/* In a flat flow they are the contours of the stream function, with equal flux between them. */
static void draw_stream_function(const struct flow_view *view, float top_speed,
                                 struct display_list *list) {
    struct flow_view from_floor = *view;
    from_floor.cells.low[GRID_Z] = 0;
    struct lattice lattice = flow_lattice(&from_floor, list, flux_through);
    const int columns = lattice.size[GRID_X], skipped = view->cells.low[GRID_Z];
    float *flux = (float *)lattice.values, low = INFINITY, high = -INFINITY;
    for (int i = 0; flux && i < columns; i++) {
        float below = 0;
        for (int k = 0; k < lattice.size[GRID_Z]; k++) {
            float *value = &flux[(ptrdiff_t)k * columns + i];
            below += *value;
            *value = below - *value / 2;
            if (k < skipped ||
                !flow_fills_cell(&view->flow,
                                 grid_index(view->flow.grid, view->cells.low[GRID_X] + i, 0, k)))
                *value = NAN;
            low = fminf(*value, low);
            high = fmaxf(*value, high);
        }
    }
    const float least = STILL * top_speed * (view->region.high.z - view->region.low.z);
    const float step = flow_round_up(max_float(high - low, least) / (1.3F * LEVELS));
    for (int n = 0; high > low && n <= 2 * LEVELS; n++) {
        const float level = floorf(low / step) + (float)n;
        struct lines *lines = contour_add(list, &lattice, (level + 0.5F) * step);
        if (lines)
            lines->is_detail = fmodf(level, 2) == 0;
        for (size_t i = 0; lines && i < lines->count; i++)
            lines->items[i].color = flow_speed_color(view, lines->items[i].from, top_speed);
    }
}

static void trace(const struct flow_view *view, vec3 point, float step, int steps, float top_speed,
                  struct lines *lines) {
    for (int n = 0; n < steps; n++) {
        const vec3 middle =
            vec3_add_scaled(point, vec3_normalize(flow_shown_velocity(view, point)), step / 2);
        const vec3 velocity = flow_shown_velocity(view, middle);
        const vec3 next = vec3_add_scaled(point, vec3_normalize(velocity), step);
        const float share = vec3_length(velocity) / top_speed;
        if (!(share > STILL) || !in_view(view, next))
            return;
        lines->items[lines->count++] =
            (struct line){point, next, flow_speed_color(view, middle, top_speed)};
        point = next;
    }
}

/* Evenly spread, by the R3 sequence of Roberts 2018. From 0 to 1 on each axis. */
static vec3 seed_at(int n) {
    return (vec3){fmodf(0.5F + 0.8191725F * (float)n, 1), fmodf(0.5F + 0.6710436F * (float)n, 1),
                  fmodf(0.5F + 0.5497005F * (float)n, 1)};
}

void flow_draw_streamlines(const struct flow_view *view, struct display_list *list) {
    const float top_speed = flow_add_speed_legend(view, list);
    if (flow_is_flat(&view->flow)) {
        draw_stream_function(view, top_speed, list);
        return;
    }
    const vec3 size = vec3_sub(view->region.high, view->region.low),
               normal = unit_along(view->axis);
    const bool from_inlet = view->flow.has_wind && view->axis != GRID_X;
    const float step = vec3_length(size) / (1.5F * STEPS);
    for (int n = 0, used = 0; n < (from_inlet ? WIND_SEEDS : 8 * SEEDS) && used < SEEDS; n++) {
        const float row = ((float)n + 0.5F) / WIND_SEEDS;
        vec3 share = from_inlet ? (vec3){0.01F, row, row} : seed_at(n);
        /* Else they are drawn towards the middle, where the action mostly is. */
        const float spread = view->is_planar || from_inlet ? 0 : 0.5F;
        share = vec3_add_scaled(share, normal, (1 - spread) * (0.5F - vec3_dot(share, normal)));
        const vec3 seed = vec3_add(view->region.low, vec3_multiply(size, share));
        struct lines *lines =
            in_view(view, seed) ? flow_add_line(list, n, (size_t)2 * STEPS) : NULL;
        if (!lines)
            continue;
        used++;
        trace(view, seed, step, from_inlet ? 2 * STEPS : STEPS / 4, top_speed, lines);
        trace(view, seed, -step, from_inlet ? 0 : STEPS / 4, top_speed, lines);
    }
}

void flow_draw_arrows(const struct flow_view *view, struct display_list *list) {
    const float top_speed = flow_add_speed_legend(view, list);
    const vec3 size = vec3_sub(view->region.high, view->region.low);
    const vec3 u = unit_along(first_across(view->axis)), v = unit_along(second_across(view->axis));
    const float step = max_float(vec3_dot(size, u), vec3_dot(size, v)) / ARROWS_ACROSS;
    struct arrows arrows = {.across = vec3_scale(u, step),
                            .up = vec3_scale(v, step),
                            .columns = max_int((int)(vec3_dot(size, u) / step), 1),
                            .rows = max_int((int)(vec3_dot(size, v) / step), 1)};
    arrows.first =
        vec3_add_scaled(vec3_add_scaled(vec3_lerp(view->region.low, view->region.high, 0.5F),
                                        arrows.across, (float)(1 - arrows.columns) / 2),
                        arrows.up, (float)(1 - arrows.rows) / 2);
    struct arrow *next = arrows_add(list, arrows);
    for (int row = 0; next && row < arrows.rows; row++)
        for (int column = 0; column < arrows.columns; column++) {
            const vec3 point = vec3_add_scaled(
                vec3_add_scaled(arrows.first, arrows.across, (float)column), arrows.up, (float)row);
            const vec3 share = vec3_scale(flow_shown_velocity(view, point),
                                          flow_fills(&view->flow, point) ? 1 / top_speed : 0);
            *next++ = (struct arrow){share, flow_speed_color(view, point, top_speed)};
        }
}
