/* Drops, from their release until the grid takes them over. */
#include "grid_water.h"

#include "kinetty/base/random.h"

/* The grid takes a drop over when it would dip this many cells into the water. Sooner, the film of
 * air under it would squirt out along the grid's axes. */
static const float LANDING_DEPTH = 1.4F;

static const float MIN_RADIUS = 2; /* cells */
/* Shares of the room's length. */
static const float USUAL_RADIUS = 0.055F, USUAL_FALL = 0.3F, SCATTER = 0.16F;

enum drop_result grid_water_release_drop(struct grid_water *part, vec3 over, bool drained) {
    const struct grid_water_definition *keys = &grid_water_keys_of(part)->grid;
    struct drops *drops = &part->drops;
    const vec3 room = part->world->definition->room;
    const float asked = isnan(keys->drop_radius) ? USUAL_RADIUS * room.x : keys->drop_radius;
    const float fall = isnan(keys->drop_fall) ? USUAL_FALL * room.x : keys->drop_fall;
    const float radius = min_float(max_float(asked, MIN_RADIUS * part->water->grid.spacing),
                                   min_float(room.y, room.z) / 3);
    if (!grid_water_has_room_for(part, 4 * PI_F / 3 * radius * radius * radius))
        return DROP_NO_ROOM;
    for (int n = 0; n < GRID_WATER_MAX_DROPS; n++) {
        if (drops->radius[n] > 0)
            continue;
        drops->center[n] = grid_water_within_room(part, over, radius);
        drops->center[n].z = part->world->room.low.z + grid_water_still_depth(part) + radius + fall;
        drops->speed[n] = 0;
        drops->radius[n] = radius;
        drops->drained[n] = drained;
        return DROP_FALLS;
    }
    return DROP_TOO_MANY;
}

static void release_when_due(struct grid_water *part, float dt) {
    const struct world *world = part->world;
    const double interval = grid_water_keys_of(part)->grid.drop_interval;
    if (interval == 0)
        return;
    part->drops.wait = fmin(part->drops.wait, interval) - dt;
    if (part->drops.wait > 0)
        return;
    part->drops.wait = interval;
    struct random random = random_stream(world->context->seed, world->context->step, 0);
    const vec3 offset = random_in_cube(&random, world->context->step > 0 ? SCATTER : 0);
    grid_water_release_drop(part,
                            vec3_add(vec3_lerp(world->room.low, world->room.high, 0.5F),
                                     vec3_multiply(offset, world->definition->room)),
                            true);
}

static bool is_about_to_land(const struct grid_water *part, int n, float dt) {
    const struct free_surface *water = part->water;
    const struct grid *grid = &water->grid;
    const struct drops *drops = &part->drops;
    vec3 tip = drops->center[n];
    tip.z -= drops->radius[n] + drops->speed[n] * dt;
    if (tip.z < grid->low.z)
        return true;
    tip = grid_from_world(grid, tip);
    return drops->center[n].z + drops->radius[n] < grid_high(grid).z &&
           (grid_sample(grid, water->liquid.level, GRID_CENTER, tip) < -LANDING_DEPTH ||
            grid_sample(grid, water->coupling->solids->distance, GRID_CENTER, tip) < 0);
}

static void advance_drop(struct grid_water *part, int n, float dt) {
    struct drops *drops = &part->drops;
    if (is_about_to_land(part, n, dt)) {
        const struct shape ball = shape_sphere(drops->radius[n]);
        const struct transform place = transform_at(drops->center[n]);
        const double added =
            free_surface_inject(part->water, &ball, &place, (vec3){0, 0, -drops->speed[n]}, 0);
        drops->to_drain += drops->drained[n] ? added : 0;
        drops->radius[n] = 0;
        return;
    }
    drops->center[n].z -= drops->speed[n] * dt;
    drops->speed[n] += grid_water_gravity(part) * dt;
}

void grid_water_advance_drops(struct grid_water *part, float dt) {
    struct drops *drops = &part->drops;
    release_when_due(part, dt);
    for (int n = 0; n < GRID_WATER_MAX_DROPS; n++)
        if (drops->radius[n] > 0)
            advance_drop(part, n, dt);
    /* Spread over the time between two drops, the fall of the level cannot be seen. */
    const double share = dt / max_float(grid_water_keys_of(part)->grid.drop_interval, dt);
    if (drops->to_drain > 0)
        drops->to_drain -= free_surface_drain(part->water, share * drops->to_drain);
}
