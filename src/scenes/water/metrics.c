#include "water.h"

#include "kinetty/base/sort.h"

static const double GOOD_COMPRESSION = 0.02, BAD_COMPRESSION = 0.1;

static double kinetic_energy(const struct particle_fluid *fluid) {
    double sum = 0;
    for (size_t i = 0; i < fluid->count; i++)
        sum += vec3_dot(fluid->velocity[i], fluid->velocity[i]);
    return 0.5 * sum / (double)fluid->count;
}

/* The middle one of the leading row across the tank, so that a stray drop does not count. */
static float front_distance(const struct particle_water *water) {
    const struct particle_fluid *fluid = &water->fluid;
    if (fluid->count == 0)
        return 0;
    for (size_t i = 0; i < fluid->count; i++)
        water->values[i] = water->world->room.low.x - fluid->position[i].x;
    const float half_row = 0.5F * water->world->definition->room.y / fluid->spacing;
    const size_t rank = (size_t)clamp_float(half_row, 0, 0.5F * (float)fluid->count);
    return 0.5F * fluid->spacing - sort_select(water->values, fluid->count, rank);
}

float water_share_below(const struct body *box, float height) {
    enum { SIDE = 16, PIECES = SIDE * SIDE * SIDE };
    const vec3 up = transform_local_vector(&box->transform, (vec3){0, 0, 1});
    const vec3 rise = vec3_scale(vec3_multiply(up, box->shape.half_size), 2.0F / SIDE);
    const float piece_height = fabsf(rise.x) + fabsf(rise.y) + fabsf(rise.z),
                middle = (SIDE - 1) / 2.0F;
    float below = 0;
    for (int n = 0; n < PIECES; n++) {
        const int i = n % SIDE, j = n / SIDE % SIDE, k = n / (SIDE * SIDE);
        const vec3 place = {(float)i - middle, (float)j - middle, (float)k - middle};
        below += saturate(0.5F + (height - box->transform.origin.z - vec3_dot(place, rise)) /
                                     piece_height);
    }
    return below / PIECES;
}

static void measure_dam(const struct particle_water *water, double *value) {
    const struct scene_context *context = water->world->context;
    const vec3 room = water->world->definition->room;
    const double column = sqrt(0.5 * scene_param(context, WATER_FILL) * room.z * room.x);
    value[METRIC_DAM_TIME] = context->time * sqrt(2 * scene_param(context, WATER_GRAVITY) / column);
    value[METRIC_FRONT] = front_distance(water) / column;
}

void water_measure(void *state, struct readings *readings) {
    const struct world *world = state;
    struct particle_water *water = particle_water_of(world);
    const struct body *bodies = world->bodies.items;
    const double compression = particle_water_compression(water);
    const float level = particle_water_mean_level(water);
    double *value = readings->value;
    value[METRIC_PARTICLES] = (double)water->fluid.count;
    value[METRIC_KINETIC] = kinetic_energy(&water->fluid);
    value[METRIC_LEVEL] = level;
    value[METRIC_COMPRESSION] = compression;
    value[METRIC_ESCAPED] = (double)particle_water_count_escaped(water);
    if (world->context->preset == WATER_DAM)
        measure_dam(water, value);
    if (!bodies[BODY_BOX].absent)
        value[METRIC_SUBMERGED] = water_share_below(&bodies[BODY_BOX], world->room.low.z + level);
    if (world->bodies.count > BODY_WHEEL)
        value[METRIC_SPIN] = bodies[BODY_WHEEL].spin.y;
    readings->health[METRIC_ESCAPED] = value[METRIC_ESCAPED] > 0 ? HEALTH_BAD : HEALTH_GOOD;
    if (compression < GOOD_COMPRESSION)
        readings->health[METRIC_COMPRESSION] = HEALTH_GOOD;
    else if (compression > BAD_COMPRESSION)
        readings->health[METRIC_COMPRESSION] =
            world->context->step > 0 ? HEALTH_CRITICAL : HEALTH_BAD;
}
