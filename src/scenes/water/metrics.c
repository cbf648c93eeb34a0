#include "water.h"

#include "kinetty/base/sort.h"

/* The level is gauged on patches of floor this many spacings wide: wide enough to hold a particle
 * of the top layer, and too narrow to pick out the highest of many. */
static const float PATCH = 1.25F;
static const double SOUND_COMPRESSION = 0.02, UNSOUND_COMPRESSION = 0.1;

size_t water_count_escaped(const struct water *water) {
    size_t escaped = 0;
    for (size_t i = 0; i < water->fluid.count; i++)
        escaped += !tank_holds(&water->fluid.tank, water->fluid.position[i]);
    return escaped;
}

static double kinetic_energy(const struct pfluid *fluid) {
    double sum = 0;
    for (size_t i = 0; i < fluid->count; i++)
        sum += vec3_dot(fluid->velocity[i], fluid->velocity[i]);
    return 0.5 * sum / (double)fluid->count;
}

/* Whether the water's top at this point is the box's underside, and no free surface. */
static bool under_box(const struct pfluid *fluid, vec3 point) {
    if (!fluid->has_box)
        return false;
    const vec3 out = rigid_box_way_out(&fluid->box, point, fluid->spacing);
    return vec3_dot(out, out) > 0;
}

static float mean_level(const struct water *water) {
    const struct pfluid *fluid = &water->fluid;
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
            if (!under_box(fluid, vec3_add(low, at))) {
                sum += at.z;
                open++;
            }
        }
    }
    return open > 0 ? (float)(sum / open) : 0;
}

/* The middle one of the leading row across the tank, so that a stray drop does not count. */
static float front_distance(const struct water *water) {
    const struct pfluid *fluid = &water->fluid;
    for (size_t i = 0; i < fluid->count; i++)
        water->values[i] = water->low.x - fluid->position[i].x;
    const float half_row = 0.5F * water_size(water).y / fluid->spacing;
    const size_t rank = (size_t)clamp_float(half_row, 0, 0.5F * (float)fluid->count);
    return 0.5F * fluid->spacing - sort_select(water->values, fluid->count, rank);
}

void water_measure(void *state, struct readings *readings) {
    struct water *water = state;
    struct pfluid *fluid = &water->fluid;
    const struct scene_context *context = water->context;
    const double compression = pfluid_compression(fluid, context->pool, water_method(water));
    const float level = mean_level(water), column = water_column_width(water);
    double *value = readings->value;
    value[METRIC_PARTICLES] = (double)fluid->count;
    value[METRIC_KINETIC] = kinetic_energy(fluid);
    value[METRIC_LEVEL] = level;
    value[METRIC_COMPRESSION] = compression;
    value[METRIC_ESCAPED] = (double)water_count_escaped(water);
    if (context->preset == WATER_DAM) {
        value[METRIC_DAM_TIME] =
            context->time * sqrt(2 * scene_param(context, WATER_GRAVITY) / column);
        value[METRIC_FRONT] = front_distance(water) / column;
    }
    if (fluid->has_box)
        value[METRIC_SUBMERGED] = rigid_box_fraction_below(&fluid->box, water->low.z + level);
    readings->health[METRIC_ESCAPED] = value[METRIC_ESCAPED] > 0 ? HEALTH_BAD : HEALTH_GOOD;
    if (compression < SOUND_COMPRESSION)
        readings->health[METRIC_COMPRESSION] = HEALTH_GOOD;
    else if (compression > UNSOUND_COMPRESSION)
        readings->health[METRIC_COMPRESSION] = HEALTH_BAD;
}
