#include "kinetty/physics/gas.h"

#include <assert.h>

/* A puff is at full strength out to this fraction of its radius. */
static const float CORE = 0.55F;
/* In cells: a smaller puff could fall between the entries. */
static const float MIN_RADIUS = 1.1F;
/* In cells: beyond a shape's bounds, as far as a puff may sample. */
static const float MEASURED_MARGIN = 3.5F;

/* In grid coordinates. */
struct ellipsoid {
    vec3 center, radii;
};

struct index_span {
    int first, end;
};

static struct index_span span_of(float center, float radius, int extent) {
    return (struct index_span){(int)clamp_float(center - radius + 1, 0, (float)extent),
                               (int)clamp_float(center + radius + 1.5F, 0, (float)extent)};
}

static float weight_at(const struct ellipsoid *shape, vec3 offset) {
    const vec3 scaled = {offset.x / shape->radii.x, offset.y / shape->radii.y,
                         offset.z / shape->radii.z};
    return smoothstep(1, CORE * CORE, vec3_dot(scaled, scaled));
}

static float distance_at(const struct grid *grid, const struct gas_puff *puff, vec3 point) {
    const vec3 local = transform_local_point(&puff->placement, grid_to_world(grid, point));
    return shape_distance(puff->shape, local) / grid->spacing;
}

/* A shape thinner than the grid is thickened, as an ellipsoid is. */
static float weight_in_shape(const struct grid *grid, const struct gas_puff *puff, vec3 point) {
    const vec3 half = puff->shape->half_size;
    const float thinnest = min_float(half.x, min_float(half.y, half.z)) / grid->spacing;
    return saturate(max_float(CORE + 0.5F - thinnest, 0.5F) -
                    (puff->distance ? grid_sample(grid, puff->distance, GRID_CENTER, point)
                                    : distance_at(grid, puff, point)));
}

float gas_puff_weight(const struct gas *gas, const struct gas_puff *puff, vec3 point) {
    assert(puff->shape);
    return weight_in_shape(&gas->setup.grid, puff, grid_from_world(&gas->setup.grid, point));
}

void gas_measure_puff(const struct gas *gas, const struct gas_puff *puff, float *distance) {
    assert(puff->shape);
    const struct grid *grid = &gas->setup.grid;
    const vec3 center = grid_from_world(grid, puff->center);
    const struct grid_boundary level = grid_boundary_uniform(1);
    struct index_span spans[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++)
        spans[axis] = span_of(vec3_component(center, axis),
                              vec3_component(puff->radii, axis) / grid->spacing + MEASURED_MARGIN,
                              grid->size[axis]);
    for (int k = spans[GRID_Z].first; k < spans[GRID_Z].end; k++) {
        for (int j = spans[GRID_Y].first; j < spans[GRID_Y].end; j++)
            for (int i = spans[GRID_X].first; i < spans[GRID_X].end; i++)
                distance[grid_index(grid, i, j, k)] =
                    distance_at(grid, puff, grid_point(GRID_CENTER, i, j, k));
        grid_fill_layer_ghosts(grid, &level, distance, k);
    }
}

/* One field to change: a content, or if `axis` is not negative a component of the velocity. */
struct target {
    float *field;
    struct grid_boundary boundary;
    int axis;
    float amount;
};

static float changed(const struct gas *gas, const struct gas_puff *puff,
                     const struct target *target, float value, vec3 offset, float weight) {
    if (target->axis < 0)
        return max_float(value, target->amount * weight);
    const vec3 flow =
        vec3_add_scaled(puff->velocity, vec3_cross(puff->spin, offset), gas->setup.grid.spacing);
    return lerp(value, vec3_component(flow, target->axis), puff->grip * weight);
}

static void apply(const struct gas *gas, const struct gas_puff *puff, const struct target *target) {
    const struct grid *grid = &gas->setup.grid;
    const enum grid_place place = target->boundary.place;
    const struct ellipsoid shape = {grid_from_world(grid, puff->center),
                                    vec3_max(vec3_scale(puff->radii, 1 / grid->spacing),
                                             (vec3){MIN_RADIUS, MIN_RADIUS, MIN_RADIUS})};
    const float margin = puff->shape ? 0.5F : 0;
    struct index_span spans[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++)
        spans[axis] =
            span_of(vec3_component(shape.center, axis), vec3_component(shape.radii, axis) + margin,
                    grid_extent(grid, place, axis));
    for (int k = spans[GRID_Z].first; k < spans[GRID_Z].end; k++) {
        for (int j = spans[GRID_Y].first; j < spans[GRID_Y].end; j++) {
            for (int i = spans[GRID_X].first; i < spans[GRID_X].end; i++) {
                const ptrdiff_t at = grid_index(grid, i, j, k);
                const vec3 offset = vec3_sub(grid_point(place, i, j, k), shape.center);
                const float weight = puff->shape
                                         ? weight_in_shape(grid, puff, grid_point(place, i, j, k))
                                         : weight_at(&shape, offset);
                if (weight > 0 && !gas_is_solid(gas, at))
                    target->field[at] =
                        changed(gas, puff, target, target->field[at], offset, weight);
            }
        }
        grid_fill_layer_ghosts(grid, &target->boundary, target->field, k);
    }
}

void gas_add_puff(struct gas *gas, const struct gas_puff *puff) {
    const struct grid_walls *walls = &gas->setup.walls;
    gas->is_clear &= !(puff->amount[GAS_SMOKE] > 0);
    for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++)
        if (puff->amount[content] > 0)
            apply(gas, puff,
                  &(struct target){gas->content[content], grid_boundary_carried(walls), -1,
                                   puff->amount[content]});
    for (int axis = 0; axis < GRID_AXES && puff->grip > 0; axis++)
        apply(gas, puff,
              &(struct target){gas->velocity.along[axis],
                               gas->setup.collocated ? grid_boundary_uniform(0)
                                                     : grid_boundary_velocity(walls, axis),
                               axis});
}
