/* Where the boids start: by preset, or from a file. */
#include "boids.h"
#include "kinetty/base/random.h"
#include "kinetty/formats/source.h"
#include "kinetty/render/swarm.h"
#include "kinetty/scenes/registry.h"

/* Floats must hold the square of any position or velocity, and still resolve a step. */
static const double LARGEST_LOADED = 1e7;
/* The presets' spread about their centroid, in sizes of the world. */
static const double USUAL_SPREAD = 0.4;

/* In three display lists and on the canvas. */

/* Streams of random numbers that no step uses. */
static const uint64_t FLOCK_STREAM = UINT64_MAX, GULL_STREAM = UINT64_MAX - 1;

static vec3 random_in_ellipsoid(struct random *random, vec3 half_size) {
    const vec3 direction = random_direction(random);
    const vec3 unit = vec3_scale(direction, cbrtf(random_float(random, 0, 1)));
    return vec3_multiply(unit, half_size);
}

/* These give a position in sizes of the world, and a velocity in units of its speed. */
static struct boid start_starling(struct random *random) {
    vec3 place = random_in_ellipsoid(random, (vec3){0.62F, 0.3F, 0.12F});
    place.z += 0.14F * sinf(5 * place.x) + 0.3F * place.y;
    return (struct boid){place, {cosf(2 * place.x + 1), sinf(2 * place.x + 1), 0}};
}

static struct boid start_classic(struct random *random) {
    const vec3 place = random_in_cube(random, 6.5F / 26);
    return (struct boid){place, random_in_cube(random, 3.0F / 8)};
}

static struct boid start_fish(struct random *random) {
    const vec3 place = random_in_ellipsoid(random, (vec3){0.6F, 0.6F, 0.2F});
    return (struct boid){place, random_direction(random)};
}

static struct boid start_on_course(struct random *random) {
    const float angle = random_float(random, -PI_F, 0.3F * PI_F);
    const vec3 outward = {cosf(angle), sinf(angle), 0};
    const vec3 astray = random_in_ellipsoid(random, (vec3){0.2F, 0.2F, 0.12F});
    return (struct boid){vec3_add_scaled(astray, outward, 0.68F), {-outward.y, outward.x, 0}};
}

static struct boid in_world_units(const struct boids *boids, struct boid boid, size_t id) {
    return (struct boid){boids_point(boids, boid.position),
                         vec3_scale(boid.velocity, scene_float(boids->context, SPEED)), 0,
                         (uint32_t)id};
}

static void scatter_flock(struct boids *boids) {
    static struct boid (*const starts[PRESET_COUNT])(struct random *) = {
        [MURMURATION] = start_starling,
        [CLASSIC] = start_classic,
        [MILL] = start_fish,
        [OBSTACLES] = start_on_course,
    };
    for (size_t id = 0; id < boids->flock.count; id++) {
        struct random random = random_stream(boids->context->seed, FLOCK_STREAM, id);
        flock_put(&boids->flock.state, id,
                  in_world_units(boids, starts[boids->context->preset](&random), id));
    }
}

static void place_other_birds(struct boids *boids) {
    const struct boid hawk = {{-0.9F, 0, 0.4F}, {1, 0, 0}};
    flock_put(&boids->hawk.state, 0, in_world_units(boids, hawk, 0));
    const struct flock_world world = boids_gull_world(boids, boids->center);
    for (size_t id = 0; id < boids->gulls.count; id++) {
        struct random random = random_stream(boids->context->seed, GULL_STREAM, id);
        struct boid gull = {.velocity = {id % 2 ? 0.5F : -0.5F, 0, 0}};
        gull = in_world_units(boids, gull, id);
        gull.position = vec3_add(world.center, random_in_ellipsoid(&random, world.home));
        flock_put(&boids->gulls.state, id, gull);
    }
}

static void copy_flock(struct flock *flock, const struct dataset *table) {
    for (size_t row = 0; row < table->count; row++)
        flock_put(&flock->state, row,
                  (struct boid){dataset_vector(table, COLUMN_X, row),
                                dataset_vector(table, COLUMN_VX, row), 0, (uint32_t)row});
}

/* Unless the user has chosen, sets a parameter to the preset's value times a factor. */
static void scale_param(struct scene_context *context, int row, double factor) {
    const double value = scene_preset_values(&boids_scene, context->preset).value[row] * factor;
    param_suggest(boids_scene.params, &context->params, row, value);
}

/* A world that holds this many boids at the preset's density, in the preset's units. */
static double growth_for_count(const struct scene_context *context) {
    return cbrt(scene_param(context, BOIDS) /
                scene_preset_values(&boids_scene, context->preset).value[BOIDS]);
}

/* The centroid and the spread of all but the outliers. */
static struct flock_statistics measure_bulk(const struct boids *boids) {
    const struct flock *flock = &boids->flock;
    struct bulk_sample sample = {0};
    for (size_t i = 0; i < flock->count; i += bulk_stride(flock->count))
        bulk_add(&sample, dvec_from_vec3(flock_get(&flock->state, i).position));
    const struct bulk_box fence = bulk_fence(&sample);
    size_t inside = 0, first_outlier = 0;
    dvec sum = {0};
    for (size_t i = flock->count; i-- > 0;) {
        const dvec position = dvec_from_vec3(flock_get(&flock->state, i).position);
        if (bulk_contains(fence, position)) {
            sum = dvec_add(sum, position);
            inside++;
        } else {
            first_outlier = i;
        }
    }
    const dvec centroid = dvec_scale(sum, 1 / (double)inside);
    struct flock_statistics bulk = {dvec_to_vec3(centroid)};
    for (size_t i = 0; i < flock->count; i++) {
        const dvec position = dvec_from_vec3(flock_get(&flock->state, i).position);
        if (bulk_contains(fence, position))
            bulk.spread += dvec_length(dvec_sub(position, centroid)) / (double)inside;
    }
    if (inside < flock->count)
        report_note(boids->context->reporter,
                    "the world fits the bulk of the boids, and not the %zu far outside it (the "
                    "first is boid %zu)",
                    flock->count - inside, first_outlier + 1);
    return bulk;
}

/* Centres the world on the file's boids, and changes the unit of length until they fill it. */
static void fit_world_to_file(struct boids *boids) {
    struct scene_context *context = boids->context;
    const struct flock_statistics found = measure_bulk(boids);
    const double usual_size = scene_preset_values(&boids_scene, context->preset).value[SIZE];
    const double growth = found.spread > 0 ? found.spread / (USUAL_SPREAD * usual_size) : 1;
    boids->center = found.centroid;
    scale_param(context, SIZE, growth);
    scale_param(context, SPEED, growth);
    scale_param(context, FORCE, growth);
    scale_param(context, RADIUS, growth / growth_for_count(context));
}

static bool check_table(const struct dataset *table, const char *path, struct error *error) {
    if ((double)table->count > boids_scene.params.rows[BOIDS].high)
        return error_fail(error,
                          "%s has %zu rows, but a flock holds at most %.0f; load a part of it",
                          path, table->count, boids_scene.params.rows[BOIDS].high);
    for (size_t column = COLUMN_X; column <= COLUMN_VZ; column++)
        for (size_t row = 0; row < table->count; row++)
            if (fabs(dataset_value(table, column, row)) > LARGEST_LOADED)
                return error_fail(error,
                                  "%s: boid %zu has a position or velocity of %g, beyond %g; "
                                  "use larger units",
                                  path, row + 1, dataset_value(table, column, row), LARGEST_LOADED);
    return true;
}

static struct boids *allocate(struct scene_context *context, struct error *error) {
    const size_t count = (size_t)scene_param(context, BOIDS);
    if (!memory_require(flock_bytes(count) + (double)count * SWARM_BYTES_PER_MEMBER, error,
                        "%zu boids", count))
        return NULL;
    struct arena *arena = &context->arena;
    struct boids *boids = ARENA_NEW(arena, struct boids, 1);
    if (boids) {
        boids->context = context;
        flock_init(&boids->flock, arena, count);
        flock_init(&boids->hawk, arena, 1);
        flock_init(&boids->gulls, arena, context->preset == MURMURATION ? GULL_COUNT : 0);
        boids->slot_of_id = ARENA_NEW(arena, uint32_t, count);
    }
    return arena_check(arena, error) ? boids : NULL;
}

static struct boids *create_from_file(struct scene_context *context, struct error *error) {
    const char *path = context->input.paths[0];
    struct dataset *table = &context->loaded;
    if (!source_load(path, &context->input.options, context->reporter, table, error))
        return NULL;
    struct boids *boids = NULL;
    if (check_table(table, path, error)) {
        context->params.value[BOIDS] = (double)table->count;
        boids = allocate(context, error);
    }
    if (boids) {
        copy_flock(&boids->flock, table);
        if (!context->preset_named)
            fit_world_to_file(boids);
    }
    return boids;
}

static struct boids *create_from_preset(struct scene_context *context, struct error *error) {
    if (!context->resumed && context->preset != CLASSIC && context->preset != MILL)
        scale_param(context, SIZE, fmax(growth_for_count(context), 0.5));
    struct boids *boids = allocate(context, error);
    if (boids)
        scatter_flock(boids);
    return boids;
}

static void mark_unused_params(struct scene_context *context) {
    bool *unused = context->params.unused;
    for (int row = REPULSION_ZONE; row <= TURN_RATE; row++)
        unused[row] = context->preset != MILL;
    unused[FORCE] = context->preset == MILL;
    unused[BOIDS] = context->input.count > 0;
}

void *boids_create(struct scene_context *context, struct error *error) {
    struct boids *boids = context->input.count > 0 ? create_from_file(context, error)
                                                   : create_from_preset(context, error);
    if (boids) {
        mark_unused_params(context);
        place_other_birds(boids);
        boids_place_obstacles(boids);
    }
    return boids;
}
