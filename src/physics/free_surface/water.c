/* The tank and the water in it: adding, taking away and keeping. */
#include "work.h"

enum { OWN_FIELDS = 9 };
static const float DEEPEST_DRAIN = 0.05F, FURTHEST_CORRECTION = 0.25F; /* cells in one call */
/* Injected water gives its velocity to the air this many cells round it, as an extension would. */
static const float INJECTION_REACH = 3;
static const float PRIMED_SHARE = 0.25F; /* a source with less water in it has yet to be filled */

struct free_surface *free_surface_create(const struct free_surface_definition *definition,
                                         struct pool *pool, struct arena *arena,
                                         struct error *error) {
    if (!grid_require(&definition->grid,
                      OWN_FIELDS + VOLUME_FRACTION_FIELDS + SPRAY_FIELDS + GRID_SOLIDS_FIELDS +
                          PROJECTOR_FIELDS,
                      error))
        return NULL;
    struct free_surface *water = ARENA_NEW(arena, struct free_surface, 1);
    struct free_surface_work *work = ARENA_NEW(arena, struct free_surface_work, 1);
    struct grid_coupling *coupling =
        grid_coupling_create(&definition->grid, definition->bodies, pool, arena);
    if (!arena_check(arena, error))
        return NULL;
    *water = (struct free_surface){definition->grid, .coupling = coupling, .work = work};
    const struct grid *grid = &water->grid;
    for (int side = 0; definition->no_slip && side < GRID_SIDES; side++)
        water->walls.kind[side] = WALL_NO_SLIP;
    water->liquid = volume_fraction_make(grid, coupling->solids, pool, arena);
    water->spray = spray_make(grid, arena);
    water->velocity = grid_new_faces(grid, arena);
    water->pressure = grid_new_field(grid, arena);
    water->mean_pressure = grid_new_field(grid, arena);
    work->pool = pool;
    work->projector = projector_create(grid, &water->walls, pool, arena);
    work->advected = grid_new_faces(grid, arena);
    work->scratch = grid_new_field(grid, arena);
    return arena_check(arena, error) ? water : NULL;
}

static double cell_volume(const struct grid *grid) {
    return (double)grid->spacing * grid->spacing * grid->spacing;
}

static struct liquid_measure measure(const struct free_surface *water) {
    struct liquid_measure found = volume_fraction_measure(&water->liquid);
    found.volume += spray_volume(&water->spray);
    return found;
}

double free_surface_volume(const struct free_surface *water) {
    return measure(water).volume * cell_volume(&water->grid);
}

/* After water has been added to this volume. Returns how much. */
static double record_addition(struct free_surface *water, double before) {
    volume_fraction_update(&water->liquid);
    const double added = free_surface_volume(water) - before;
    water->budget.expected += added;
    return added;
}

void free_surface_fill(struct free_surface *water, region_distance *distance_to,
                       const void *region) {
    const int *size = water->grid.size;
    const double before = free_surface_volume(water);
    volume_fraction_unite(&water->liquid, NULL, distance_to, region,
                          (struct grid_range){.high = {size[0], size[1], size[2]}});
    record_addition(water, before);
}

struct injection {
    const struct grid *grid;
    const struct shape *shape;
    const struct transform *transform;
};

static float distance_to_injection(const void *region, vec3 point) {
    const struct injection *injection = region;
    const vec3 world = grid_to_world(injection->grid, point);
    return shape_distance(injection->shape, transform_local_point(injection->transform, world)) /
           injection->grid->spacing;
}

static struct grid_range cells_near(const struct grid *grid, struct bounds bounds, float margin) {
    const vec3 low = grid_from_world(grid, bounds.low), high = grid_from_world(grid, bounds.high);
    struct grid_range range;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float size = (float)grid->size[axis];
        range.low[axis] = (int)clamp_float(vec3_component(low, axis) - margin, 0, size);
        range.high[axis] = (int)clamp_float(vec3_component(high, axis) + margin + 1, 0, size);
    }
    return range;
}

static void inject_velocity(struct free_surface *water, const struct injection *injection,
                            const int cell[GRID_AXES], vec3 velocity) {
    const ptrdiff_t at = grid_index(&water->grid, cell[0], cell[1], cell[2]);
    const float reach = water->liquid.level[at] < VOLUME_FRACTION_BAND ? 0.5F : INJECTION_REACH;
    for (enum grid_place axis = GRID_X; axis <= GRID_Z; axis++)
        if (distance_to_injection(injection, grid_point(axis, cell[0], cell[1], cell[2])) < reach)
            water->velocity.along[axis][at] = vec3_component(velocity, (int)axis);
}

double free_surface_inject(struct free_surface *water, const struct shape *shape,
                           const struct transform *transform, vec3 velocity, float elapsed) {
    const struct injection injection = {&water->grid, shape, transform};
    const struct grid_range range =
        cells_near(&water->grid, shape_bounds(shape, transform), INJECTION_REACH);
    for (int k = range.low[GRID_Z]; k < range.high[GRID_Z]; k++)
        for (int j = range.low[GRID_Y]; j < range.high[GRID_Y]; j++)
            for (int i = range.low[GRID_X]; i < range.high[GRID_X]; i++)
                inject_velocity(water, &injection, (const int[]){i, j, k}, velocity);
    grid_fill_velocity_ghosts(&water->grid, &water->walls, &water->velocity);
    struct volume_fraction *liquid = &water->liquid;
    const double before = free_surface_volume(water);
    if (elapsed > 0 &&
        volume_fraction_wet_share(liquid, distance_to_injection, &injection, range) > PRIMED_SHARE)
        volume_fraction_feed(liquid, distance_to_injection, &injection, range,
                             vec3_scale(velocity, elapsed / water->grid.spacing));
    else
        volume_fraction_unite(liquid, liquid->solids, distance_to_injection, &injection, range);
    return record_addition(water, before);
}

/* By at most `furthest` cells. Returns the volume that was gained. */
static double offset_towards(struct free_surface *water, double volume, float furthest) {
    const struct liquid_measure before = measure(water);
    if (before.area < 1)
        return 0;
    const double wanted = volume / cell_volume(&water->grid) - before.volume;
    volume_fraction_offset(&water->liquid,
                           clamp_float((float)(wanted / before.area), -furthest, furthest));
    return (measure(water).volume - before.volume) * cell_volume(&water->grid);
}

void free_surface_correct_volume(struct free_surface *water) {
    water->budget.restored += offset_towards(water, water->budget.expected, FURTHEST_CORRECTION);
}

double free_surface_drain(struct free_surface *water, double volume) {
    const double gone = -offset_towards(water, free_surface_volume(water) - volume, DEEPEST_DRAIN);
    water->budget.expected -= gone;
    return gone;
}

void free_surface_visit(struct free_surface *water, struct state_visitor *visitor) {
    static const char *const NAMES[GRID_AXES] = {"velocity_x", "velocity_y", "velocity_z"};
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_visit(&water->grid, visitor, NAMES[axis], water->velocity.along[axis]);
    grid_visit(&water->grid, visitor, "pressure", water->pressure);
    STATE_VISIT(visitor, "volume_expected", &water->budget.expected, 1);
    STATE_VISIT(visitor, "volume_restored", &water->budget.restored, 1);
    STATE_VISIT(visitor, "substeps", &water->substeps, 1);
    STATE_VISIT(visitor, "divergence", &water->divergence, 1);
    grid_visit(&water->grid, visitor, "fraction", water->liquid.fraction);
    STATE_VISIT(visitor, "sweeps_reversed", &water->liquid.reversed, 1);
    grid_visit(&water->grid, visitor, "mean_pressure", water->mean_pressure);
    spray_visit(&water->spray, visitor);
    grid_coupling_visit(water->coupling, visitor);
}

bool free_surface_restore(struct free_surface *water, struct body_list bodies,
                          struct error *error) {
    if (water->spray.count > water->spray.capacity)
        return error_fail(error, "the checkpoint has more droplets than its grid can hold");
    grid_coupling_restore(water->coupling, bodies);
    volume_fraction_derive_level(&water->liquid);
    return true;
}

void free_surface_adopt_level(struct free_surface *water, struct body_list bodies) {
    volume_fraction_from_level(&water->liquid);
    grid_coupling_reset(water->coupling, bodies);
}
