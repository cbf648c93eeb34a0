/* Finds a world's flow, and samples it. */
#include "internal.h"

#include "kinetty/render/labels.h"

static const float REGION_MARGIN = 1.25F; /* a picture shows more than its framing */
static const float TOP_SPEED_IN_RMS = 2.5F;

struct data_bounds flow_slab_room(const struct grid *grid) {
    const vec3 low = grid->low, high = grid_high(grid);
    return (struct data_bounds){{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

struct grid_range flow_slab_range(const struct grid *grid, struct slab slab) {
    struct grid_range range = {{0, 0, 0},
                               {grid->size[GRID_X], grid->size[GRID_Y], grid->size[GRID_Z]}};
    if (!slab_cuts(slab))
        return range;
    const double middle = (slab.middle - vec3_component(grid->low, slab.axis)) / grid->spacing;
    const double half = fmax(slab.thickness / grid->spacing, 1) / 2, size = grid->size[slab.axis];
    range.low[slab.axis] = (int)fmin(fmax(floor(middle - half + 0.5), 0), size);
    range.high[slab.axis] = (int)fmin(fmax(floor(middle + half + 0.5), 0), size);
    return range;
}

static bool choose_cells(struct flow_view *view, struct framing framing, struct slab slab) {
    const struct grid *grid = view->flow.grid;
    struct grid_range *cells = &view->cells;
    *cells = flow_slab_range(grid, slab);
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const struct slab framed = {axis, vec3_component(framing.center, axis),
                                    2 * REGION_MARGIN * vec3_component(framing.half_size, axis)};
        const struct grid_range range = flow_slab_range(grid, framed);
        /* Along the line of sight a framing hides nothing. */
        if (axis != view->axis && axis != GRID_Y) {
            cells->low[axis] = range.low[axis];
            cells->high[axis] = range.high[axis];
        }
        if (cells->low[axis] >= cells->high[axis])
            return false;
    }
    const int *low = cells->low, *high = cells->high;
    view->region = (struct bounds){
        vec3_add_scaled(grid->low, grid_point(GRID_CENTER, low[0], low[1], low[2]), grid->spacing),
        vec3_add_scaled(grid->low, grid_point(GRID_CENTER, high[0], high[1], high[2]),
                        grid->spacing)};
    return true;
}

bool flow_view_make(const struct world *world, struct slab slab, struct flow_view *view) {
    for (size_t i = world->part_count; i-- > 0;) {
        const struct world_part *part = world->parts[i].part;
        if (!part->describe_flow)
            continue;
        *view = (struct flow_view){.part = part,
                                   .state = world->parts[i].state,
                                   .axis = slab_cuts(slab) ? slab.axis : GRID_Y};
        part->describe_flow(view->state, &view->flow);
        view->is_planar = slab_cuts(slab) || flow_is_flat(&view->flow);
        return choose_cells(view, world_framing(world), slab);
    }
    return false;
}

float flow_face_flux(const struct grid_flow *flow, int axis, ptrdiff_t at) {
    const float own = flow->velocity->along[axis][at];
    return flow->solids ? lerp(flow->solids->velocity.along[axis][at], own,
                               flow->solids->fluid_fraction.along[axis][at])
                        : own;
}

bool flow_fills(const struct grid_flow *flow, vec3 point) {
    const struct grid *grid = flow->grid;
    const vec3 at = grid_from_world(grid, point);
    return vec3_distance(vec3_clamp(point, grid->low, grid_high(grid)), point) == 0 &&
           !(flow->solids && grid_sample(grid, flow->solids->distance, GRID_CENTER, at) <= 0) &&
           !(flow->level && grid_sample(grid, flow->level, GRID_CENTER, at) >= 0);
}

vec3 flow_velocity(const struct grid_flow *flow, vec3 point) {
    return grid_sample_faces(flow->grid, flow->velocity, grid_from_world(flow->grid, point));
}

static vec3 shown_part(const struct flow_view *view, vec3 velocity) {
    const vec3 normal = unit_along(view->axis);
    return view->is_planar ? vec3_add_scaled(velocity, normal, -vec3_dot(velocity, normal))
                           : velocity;
}

vec3 flow_shown_velocity(const struct flow_view *view, vec3 point) {
    return shown_part(view, flow_velocity(&view->flow, point));
}

struct lines *flow_add_line(struct display_list *list, int index, size_t capacity) {
    struct lines *lines = lines_add(list, capacity);
    if (lines)
        *lines = (struct lines){lines->items, 0, .is_detail = index % 2 == 1};
    return lines;
}

struct lattice flow_lattice(const struct flow_view *view, struct display_list *list,
                            cell_value *value) {
    const struct grid *grid = view->flow.grid;
    const int *low = view->cells.low, *high = view->cells.high;
    struct lattice lattice = {{high[0] - low[0], high[1] - low[1], high[2] - low[2]},
                              grid_to_world(grid, grid_point(GRID_CENTER, low[0], low[1], low[2])),
                              grid->spacing};
    float *next = DISPLAY_NEW(
        list, float, (size_t)lattice.size[0] * (size_t)lattice.size[1] * (size_t)lattice.size[2]);
    lattice.values = next;
    for (int k = low[2]; next && k < high[2]; k++)
        for (int j = low[1]; j < high[1]; j++)
            for (int i = low[0]; i < high[0]; i++)
                *next++ = value(&view->flow, i, j, k);
    return lattice;
}

/* Every second cell will do. A few fast cells must not leave the rest without colour. */
static float find_top_speed(const struct flow_view *view) {
    const struct grid_flow *flow = &view->flow;
    const int *low = view->cells.low, *high = view->cells.high;
    double squares = 0, count = 0;
    float largest = 0;
    for (int k = low[2]; k < high[2]; k += 2)
        for (int j = low[1]; j < high[1]; j += 2)
            for (int i = low[0]; i < high[0]; i += 2) {
                const ptrdiff_t at = grid_index(flow->grid, i, j, k);
                if (!flow_fills_cell(flow, at))
                    continue;
                const float speed = vec3_length(
                    shown_part(view, grid_faces_at_center(flow->grid, flow->velocity, at)));
                squares += speed * speed;
                count++;
                largest = max_float(speed, largest);
            }
    /* Rounding errors in a fluid at rest are no flow. */
    const float top = min_float(largest, TOP_SPEED_IN_RMS * (float)sqrt(squares / fmax(count, 1)));
    return flow_round_up(max_float(top, 5e-3F * flow->typical_speed));
}

float flow_add_speed_legend(const struct flow_view *view, struct display_list *list) {
    const float top = find_top_speed(view);
    if (!view->flow.has_slice)
        labels_add_hue_bar(list, "speed, m/s", COLORMAP_OCEAN, 0, top);
    return top;
}

rgb flow_speed_color(const struct flow_view *view, vec3 point, float top_speed) {
    const float share = saturate(vec3_length(flow_shown_velocity(view, point)) / top_speed);
    return view->flow.has_slice ? rgb_gray(1) : colormap_for_lines(COLORMAP_OCEAN, share);
}
