/* Drops, from their release until the grid takes them over. */
#include "kinetty/base/random.h"
#include "waves.h"

/* The grid takes a drop over when it would dip this many cells into the water. Sooner, the film of
 * air under it would squirt out along the grid's axes. */
static const float LANDING_DEPTH = 1.5F;

static const float SMALLEST_RADIUS = 2; /* cells; the grid loses a smaller drop */
static const float SCATTER = 0.16F;     /* of the tank, round its middle */

enum drop_result waves_release_drop(struct waves *waves, vec3 over, bool passing) {
    struct drops *drops = &waves->drops;
    const vec3 size = waves_tank_size(waves);
    const float asked = scene_float(waves->context, DROP_SIZE) * size.x / 2;
    const float radius = min_float(max_float(asked, SMALLEST_RADIUS * waves->water->grid.spacing),
                                   min_float(size.y, size.z) / 3);
    if (!waves_has_room_for(waves, radius))
        return DROP_NO_ROOM;
    for (int n = 0; n < MAX_DROPS; n++) {
        if (drops->radius[n] > 0)
            continue;
        drops->center[n] = waves_within_tank(waves, over, radius);
        drops->center[n].z =
            waves_still_level(waves) + radius + scene_float(waves->context, DROP_HEIGHT) * size.x;
        drops->speed[n] = 0;
        drops->radius[n] = radius;
        drops->passing[n] = passing;
        return DROP_FALLS;
    }
    return DROP_TOO_MANY;
}

static void release_when_due(struct waves *waves) {
    const struct scene_context *context = waves->context;
    const double interval = scene_param(context, DROP_INTERVAL);
    if (interval == 0)
        return;
    waves->drops.wait = fmin(waves->drops.wait, interval) - scene_param(context, DT);
    if (waves->drops.wait > 0)
        return;
    waves->drops.wait = interval;
    struct random random = random_stream(context->seed, context->step, 0);
    const vec3 offset = random_in_cube(&random, context->step > 0 ? SCATTER : 0);
    const vec3 size = waves_tank_size(waves);
    waves_release_drop(waves, (vec3){offset.x * size.x, offset.y * size.y, 0}, true);
}

static bool is_about_to_land(const struct waves *waves, const struct rounded_box *drop, float dt) {
    const struct grid *grid = &waves->water->grid;
    vec3 tip = vec3_add_scaled(drop->center, drop->velocity, dt);
    tip.z -= drop->radius;
    if (tip.z < 0)
        return true;
    return drop->center.z + drop->radius < grid_high(grid).z &&
           grid_sample(grid, waves->water->level.distance, GRID_CENTRE,
                       grid_from_world(grid, tip)) < -LANDING_DEPTH;
}

static void advance_drop(struct waves *waves, int n) {
    struct drops *drops = &waves->drops;
    const float dt = scene_float(waves->context, DT);
    const struct rounded_box drop = {drops->center[n], .radius = drops->radius[n],
                                     .velocity = {0, 0, -drops->speed[n]}};
    if (is_about_to_land(waves, &drop, dt)) {
        const double added = free_surface_throw(waves->water, &drop);
        drops->to_drain += drops->passing[n] ? added : 0;
        drops->radius[n] = 0;
        return;
    }
    drops->center[n].z -= drops->speed[n] * dt;
    drops->speed[n] += scene_float(waves->context, GRAVITY) * dt;
}

void waves_advance_drops(struct waves *waves) {
    struct drops *drops = &waves->drops;
    release_when_due(waves);
    for (int n = 0; n < MAX_DROPS; n++)
        if (drops->radius[n] > 0)
            advance_drop(waves, n);
    /* Spread over the time between two drops, the fall of the level cannot be seen. */
    const double dt = scene_param(waves->context, DT);
    const double share = dt / fmax(scene_param(waves->context, DROP_INTERVAL), dt);
    if (drops->to_drain > 0)
        drops->to_drain -= free_surface_drain(waves->water, share * drops->to_drain);
}
