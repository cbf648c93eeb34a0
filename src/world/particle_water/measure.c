/* Readings of the particle water. */
#include "particle_water.h"

/* The mean level is gauged on patches of floor this many spacings wide: wide enough to hold a
 * particle of the top layer, and too narrow to pick out the highest of many. */
static const float PATCH = 1.25F;
static const float PROBE_RADIUS = 2; /* spacings */
static const float BOUNDARY_WEIGHT = 0.12F;

/* Of the fixed bodies, or of the free ones. */
bool water_is_in_body(const struct particle_water *water, vec3 point, float margin, bool fixed) {
    const struct body_list bodies = water->world->bodies;
    for (const struct body *body = bodies.items; body < bodies.items + bodies.count; body++) {
        if (body->absent || body_is_fixed(body) != fixed || body == water->paddle)
            continue;
        const vec3 local = transform_local_point(&body->transform, point);
        const vec3 half = vec3_add(body->shape.half_size, (vec3){margin, margin, margin});
        if (bounds_contain((struct bounds){vec3_scale(half, -1), half}, local) &&
            (body->shape.kind == SHAPE_BOX || shape_distance(&body->shape, local) < margin))
            return true;
    }
    return false;
}

size_t particle_water_count_escaped(const struct particle_water *water) {
    const struct particle_fluid *fluid = &water->fluid;
    size_t escaped = 0;
    for (size_t i = 0; i < fluid->count; i++)
        escaped += !bounds_contain(fluid->tank, fluid->position[i]) ||
                   water_is_in_body(water, fluid->position[i], 0, true);
    return escaped;
}

double particle_water_compression(struct particle_water *water) {
    const struct world *world = water->world;
    return particle_fluid_compression(&water->fluid, world->context->pool, water_method(water),
                                      world->bodies);
}

void water_measure_volume(void *state, double *error, double *restored) {
    *error = 1 / (1 + particle_water_compression(state)) - 1;
    *restored = 0;
}

float particle_water_mean_level(const struct particle_water *water) {
    const struct particle_fluid *fluid = &water->fluid;
    const vec3 low = fluid->tank.low, size = vec3_sub(fluid->tank.high, low);
    const float patches = (float)fluid->capacity;
    const float patch = max_float(PATCH * fluid->spacing, sqrtf(size.x * size.y / patches));
    const size_t nx = (size_t)clamp_float(size.x / patch, 1, patches);
    const size_t ny = max_size(min_size((size_t)(size.y / patch), fluid->capacity / nx), 1);
    const float patch_x = size.x / (float)nx, patch_y = size.y / (float)ny;
    float *top = water->values;
    for (size_t n = 0; n < nx * ny; n++)
        top[n] = 0;
    for (size_t n = 0; n < fluid->count; n++) {
        const vec3 at = vec3_sub(fluid->position[n], low);
        const size_t i = min_size((size_t)clamp_float(at.x / patch_x, 0, patches), nx - 1);
        const size_t j = min_size((size_t)clamp_float(at.y / patch_y, 0, patches), ny - 1);
        top[j * nx + i] = max_float(top[j * nx + i], at.z + 0.5F * fluid->spacing);
    }
    double sum = 0, open = 0;
    for (size_t j = 0; j < ny; j++) {
        for (size_t i = 0; i < nx; i++) {
            const vec3 at = {((float)i + 0.5F) * patch_x, ((float)j + 0.5F) * patch_y,
                             top[j * nx + i]};
            if (!water_is_in_body(water, vec3_add(low, at), fluid->spacing, false)) {
                sum += at.z;
                open++;
            }
        }
    }
    return open > 0 ? (float)(sum / open) : 0;
}

/* Falls smoothly to 0 at PROBE_RADIUS. */
static float weight_at(const struct particle_fluid *fluid, vec3 offset) {
    const float radius = PROBE_RADIUS * fluid->spacing,
                near = max_float(1 - vec3_dot(offset, offset) / (radius * radius), 0);
    return near * near;
}

/* The share of a column's weight that is within the walls. */
static float open_share(const struct particle_fluid *fluid, vec3 point) {
    enum { STEPS = 8 };
    float all = 0, open = 0;
    for (int j = -STEPS; j < STEPS; j++) {
        for (int i = -STEPS; i < STEPS; i++) {
            const vec3 offset = vec3_scale((vec3){(float)i + 0.5F, (float)j + 0.5F, 0},
                                           PROBE_RADIUS * fluid->spacing / STEPS);
            all += weight_at(fluid, offset);
            open +=
                bounds_contain(fluid->tank, vec3_add(point, offset)) ? weight_at(fluid, offset) : 0;
        }
    }
    return open / all;
}

/* The highest layer that is half water is the surface, and anything far above it is spray. The
 * volume in the layers round it gives the height to a fraction of a particle. */
static float level_at(const struct particle_water *water, vec3 point) {
    const struct particle_fluid *fluid = &water->fluid;
    const float spacing = fluid->spacing, floor = fluid->tank.low.z,
                area = PI_F / 3 * PROBE_RADIUS * PROBE_RADIUS;
    point = bounds_clamp(fluid->tank, point, 0);
    const float share =
        particle_fluid_particle_volume(water_method(water), 1) / (area * open_share(fluid, point));
    const size_t layers = min_size((size_t)(water_room(water).z / spacing) + 2, fluid->capacity);
    const float pitch = max_float(spacing, water_room(water).z / (float)(layers - 1));
    float *full = water->values; /* the share of each layer that is water */
    for (size_t k = 0; k < layers; k++)
        full[k] = 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 at = fluid->position[i];
        const float amount =
            share * spacing / pitch * weight_at(fluid, (vec3){at.x - point.x, at.y - point.y, 0});
        const float height = clamp_float((at.z - floor) / pitch - 0.5F, 0, (float)layers - 1.001F),
                    part = height - floorf(height);
        full[(size_t)height] += amount * (1 - part);
        full[(size_t)height + 1] += amount * part;
    }
    size_t top = layers - 1;
    while (top > 0 && full[top] < 0.5F)
        top--;
    const size_t first = top > 0 && full[top - 1] >= 0.5F ? top - 1 : top;
    float level = (float)first;
    for (size_t k = first; k < min_size(top + 3, layers); k++)
        level += full[k];
    return floor + level * pitch;
}

/* The nearest point that is a spacing away from the solids. */
static vec3 clear_of_solids(const struct particle_water *water, vec3 point) {
    const struct body_list bodies = water->world->bodies;
    const float spacing = water->fluid.spacing;
    for (const struct body *body = bodies.items; body < bodies.items + bodies.count; body++) {
        vec3 normal;
        const float distance = body_distance_and_normal(body, point, &normal);
        if (!body->absent && fabsf(distance) < spacing)
            point = vec3_add_scaled(point, normal, spacing - distance);
    }
    return bounds_clamp(water->fluid.tank, point, spacing);
}

/* A solid has no pressure of its own, so the particles next to it have about 1.6 times the true
 * one, and the next layer 0.9 times; BOUNDARY_WEIGHT balances the two. The mean is taken to one
 * side of a point on a solid, so the hydrostatic difference is added. */
static float pressure_at(const struct particle_water *water, vec3 point) {
    const struct particle_fluid *fluid = &water->fluid;
    const float spacing = fluid->spacing;
    const vec3 center = clear_of_solids(water, point);
    float total = 0, sum = 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 at = fluid->position[i];
        float weight = weight_at(fluid, vec3_sub(at, center));
        if (weight > 0 && (vec3_distance(at, bounds_clamp(fluid->tank, at, spacing)) > 0 ||
                           water_is_in_body(water, at, spacing, true) ||
                           water_is_in_body(water, at, spacing, false)))
            weight *= BOUNDARY_WEIGHT;
        total += weight;
        sum += weight * (fluid->pressure[i] + vec3_dot(vec3_sub(point, at), water->world->gravity));
    }
    return total > 0 ? max_float(sum, 0) / total : 0;
}

void water_probe(void *state, vec3 point, struct probe_reading *reading) {
    /* A quarter of what the weights add up to in deep water. */
    const float wet_weight = 0.25F * 32 * PI_F / 105 * PROBE_RADIUS * PROBE_RADIUS * PROBE_RADIUS;
    const struct particle_water *water = state;
    const struct particle_fluid *fluid = &water->fluid;
    float total = 0;
    vec3 velocity = {0, 0, 0};
    for (size_t i = 0; i < fluid->count; i++) {
        const float weight = weight_at(fluid, vec3_sub(fluid->position[i], point));
        total += weight;
        velocity = vec3_add_scaled(velocity, fluid->velocity[i], weight);
    }
    reading->level = level_at(water, point);
    if (total < wet_weight * open_share(fluid, bounds_clamp(fluid->tank, point, 0)))
        return;
    reading->pressure = water->world->definition->water->density * pressure_at(water, point);
    reading->speed = vec3_length(velocity) / total;
}
