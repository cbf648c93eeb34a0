/* Smoke lines, as a wind tunnel makes them with a row of nozzles. */
#include "internal.h"

#include <string.h>

static const float LIFE_IN_CROSSINGS = 2; /* of the region, at the typical speed */
static const float MAX_GAP = 0.06F;       /* of its size: a line that is stretched more has torn */

/* Neighbours differ, so that the eye can follow one where they cross. */
static const rgb COLORS[] = {{1, 1, 1}, {0.25F, 0.75F, 1}};

/* In a wind it stands across the inflow. Else it lies along x, where a plume would rise. */
static void find_ends(const struct flow_view *view, const struct flow_definition *keys,
                      vec3 ends[2]) {
    static const vec3 UPRIGHT[] = {{0.02F, 0.5F, 0.14F}, {0.02F, 0.5F, 0.86F}};
    static const vec3 LEVEL[] = {{0.15F, 0.5F, 0.15F}, {0.85F, 0.5F, 0.15F}};
    const vec3 size = vec3_sub(view->region.high, view->region.low);
    for (int i = 0; i < 2; i++)
        ends[i] = !isnan(keys->rake[0].x)
                      ? keys->rake[i]
                      : vec3_add(view->region.low,
                                 vec3_multiply(size, view->flow.has_wind ? UPRIGHT[i] : LEVEL[i]));
}

/* By the midpoint rule. What has left the fluid stays where it is. */
static vec3 carried(const struct grid_flow *flow, vec3 point, float dt) {
    if (!flow_fills(flow, point))
        return point;
    const vec3 middle = vec3_add_scaled(point, flow_velocity(flow, point), dt / 2);
    return vec3_add_scaled(point, flow_velocity(flow, middle), dt);
}

void rake_advance(struct rake *rake, const struct world *world, float dt) {
    struct flow_view view;
    if (!flow_view_make(world, (struct slab){0}, &view))
        return;
    for (int line = 0; line < RAKE_LINES; line++)
        for (uint32_t n = 0; n < rake->count; n++)
            rake->points[line][n] = carried(&view.flow, rake->points[line][n], dt);
    const float life = LIFE_IN_CROSSINGS * vec3_distance(view.region.low, view.region.high) /
                       view.flow.typical_speed;
    rake->age += dt;
    if (rake->count > 0 && rake->age + dt / 2 < life / RAKE_POINTS)
        return;
    vec3 ends[2];
    find_ends(&view, world->definition->flow, ends);
    rake->age = 0;
    rake->count += rake->count < RAKE_POINTS;
    for (int line = 0; line < RAKE_LINES; line++) {
        memmove(rake->points[line] + 1, rake->points[line], (rake->count - 1) * sizeof(vec3));
        rake->points[line][0] = vec3_lerp(ends[0], ends[1], (float)line / (RAKE_LINES - 1));
    }
}

void rake_draw(const struct rake *rake, const struct flow_view *view, struct slab slab,
               struct display_list *list) {
    const float gap = MAX_GAP * vec3_distance(view->region.low, view->region.high);
    for (int line = 0; line < RAKE_LINES; line++) {
        struct lines *lines = flow_add_line(list, line, rake->count);
        for (uint32_t n = 1; lines && n < rake->count; n++) {
            const vec3 from = rake->points[line][n - 1], to = rake->points[line][n];
            const float fade = 1 - 0.8F * smoothstep(0.7F, 1, (float)n / RAKE_POINTS);
            if (vec3_distance(from, to) < gap && flow_fills(&view->flow, from) &&
                flow_fills(&view->flow, to) && slab_contains(slab, vec3_component(to, slab.axis)))
                lines->items[lines->count++] =
                    (struct line){from, to, rgb_scale(COLORS[line % 2], fade)};
        }
    }
}
