/* The tank and the water in it: adding, taking away and measuring. */
#include "work.h"

enum { OWN_FIELDS = 15 };
static const float DEEPEST_DRAIN = 0.05F; /* cells in one call */

struct free_surface *free_surface_create(struct grid grid, struct pool *pool, struct arena *arena,
                                         struct error *error) {
    if (!grid_require(&grid, OWN_FIELDS + LEVEL_SET_FIELDS + PROJECTOR_FIELDS, error))
        return NULL;
    struct free_surface *water = ARENA_NEW(arena, struct free_surface, 1);
    struct free_surface_work *work = ARENA_NEW(arena, struct free_surface_work, 1);
    if (!arena_check(arena, error))
        return NULL;
    water->grid = grid;
    water->level = level_set_make(&water->grid, pool, arena);
    water->velocity = grid_new_faces(&grid, arena);
    water->pressure = grid_new_field(&grid, arena);
    water->work = work;
    work->pool = pool;
    work->projector = projector_create(&water->grid, &work->walls, pool, arena);
    work->advected = grid_new_faces(&grid, arena);
    work->scratch = grid_new_field(&grid, arena);
    work->imprint.open = grid_new_faces(&grid, arena);
    work->imprint.velocity = grid_new_faces(&grid, arena);
    work->imprint.room = grid_new_field(&grid, arena);
    return arena_check(arena, error) ? water : NULL;
}

static double cell_volume(const struct grid *grid) {
    return (double)grid->spacing * grid->spacing * grid->spacing;
}

static struct level_measure measure(const struct free_surface *water) {
    return level_set_measure(&water->level, imprint_room(&water->work->imprint));
}

double free_surface_volume(const struct free_surface *water) {
    return measure(water).volume * cell_volume(&water->grid);
}

void free_surface_pour(struct free_surface *water, level_shape *distance_to, const void *shape) {
    const double before = free_surface_volume(water);
    level_set_unite(&water->level, distance_to, shape);
    water->ledger.expected += free_surface_volume(water) - before;
}

/* An entry goes to the drop if that is the nearest water. */
static void join_drop(void *context, struct box_entry entry) {
    struct free_surface *water = context;
    float *level = water->level.distance + entry.at;
    if (!(entry.distance < *level))
        return;
    if (entry.place == GRID_CENTRE)
        *level = max_float(entry.distance, -LEVEL_BAND);
    else
        water->velocity.along[entry.place][entry.at] = entry.velocity;
}

double free_surface_throw(struct free_surface *water, const struct rounded_box *drop) {
    const double before = free_surface_volume(water);
    rounded_box_visit(&water->grid, drop, LEVEL_BAND, join_drop, water);
    level_set_fill_ghosts(&water->level);
    grid_fill_velocity_ghosts(&water->grid, &water->work->walls, &water->velocity);
    const double added = free_surface_volume(water) - before;
    water->ledger.expected += added;
    return added;
}

double water_swell_towards(struct free_surface *water, double volume, float furthest) {
    const struct level_measure before = measure(water);
    if (before.area < 1)
        return 0;
    const double wanted = volume / cell_volume(&water->grid) - before.volume;
    level_set_swell(&water->level, clamp_float((float)(wanted / before.area), -furthest, furthest));
    return (measure(water).volume - before.volume) * cell_volume(&water->grid);
}

double free_surface_drain(struct free_surface *water, double volume) {
    const double gone =
        -water_swell_towards(water, free_surface_volume(water) - volume, DEEPEST_DRAIN);
    water->ledger.expected -= gone;
    return gone;
}

double free_surface_kinetic(const struct free_surface *water) {
    const struct grid *grid = &water->grid;
    const float *room = imprint_room(&water->work->imprint);
    double sum = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(grid, i, j, k);
                const float fill = level_set_fill(water->level.distance[at]);
                if (fill == 0)
                    continue;
                const vec3 velocity = grid_faces_at_centre(grid, &water->velocity, at);
                sum += fill * (room ? room[at] : 1) * vec3_dot(velocity, velocity);
            }
        }
    }
    return sum / 2 * cell_volume(grid);
}

void free_surface_visit(struct free_surface *water, struct state_visitor *visitor) {
    static const char *const NAMES[GRID_AXES] = {"velocity_x", "velocity_y", "velocity_z"};
    grid_visit(&water->grid, visitor, "level", water->level.distance);
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_visit(&water->grid, visitor, NAMES[axis], water->velocity.along[axis]);
    grid_visit(&water->grid, visitor, "pressure", water->pressure);
    STATE_VISIT(visitor, "volume_expected", &water->ledger.expected, 1);
    STATE_VISIT(visitor, "volume_restored", &water->ledger.restored, 1);
    STATE_VISIT(visitor, "substeps", &water->substeps, 1);
    STATE_VISIT(visitor, "divergence", &water->divergence, 1);
}
