/* Starting from a file: a table of particles, or a drawing. */
#include "water.h"

#include "kinetty/base/bulk.h"
#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"
#include "kinetty/formats/source.h"

#include <assert.h>
#include <string.h>

/* A drawing's characters are twice as high as wide. It stands clear of the tank's sides, and is
 * from MIN_LAYERS particles to MAX_DEPTH characters deep. */
enum { SIDE_COLUMNS = 1, ROWS_ABOVE = 1, MIN_LAYERS = 5, GOOD_LAYERS = 8, MAX_DEPTH = 12 };

enum { SPACING_SAMPLES = 63, NEAREST = 6 };

static const double LARGEST_VALUE = 1e9;
static const float HEADROOM = 1.5F;        /* the tank's height over the water's */
static const float MIN_SIDE = 6;           /* spacings */
static const float FINEST_SPACING = 1e-4F; /* of the largest coordinate: floats must resolve it */
static const float LONE_SPACING = 0.05F;   /* if all particles share one point */

/* A loaded file gets steps of this many sub-steps, at this many a second. */
static const double SUBSTEPS_FOR_FILES = 6, STEPS_A_SECOND = 30;

/* The bulk leaves out this share at each face, and is moved to the origin if it is further from
 * there than so many times its size. */
static const double TAIL = 0.05, FAR_FROM_ORIGIN = 10;

struct points {
    vec3 *items;
    size_t count;
};

static void suggest(struct scene_context *context, enum water_param row, double value) {
    param_suggest(water_scene.params, &context->params, (int)row, value);
}

/* Makes the parameters say what the file has decided. */
static void describe(struct scene_context *context, const struct water_tank *tank, size_t count) {
    const vec3 size = vec3_sub(tank->room.high, tank->room.low);
    suggest(context, WATER_PARTICLES, (double)count);
    suggest(context, WATER_LENGTH, size.x);
    suggest(context, WATER_WIDTH, size.y);
    suggest(context, WATER_HEIGHT, size.z);
    suggest(context, WATER_FILL, (double)count / vec3_volume(vec3_scale(size, 1 / tank->spacing)));
    suggest(context, WATER_PADDLE, 0);
}

static struct world *start_from_drawing(struct scene_context *context,
                                        const struct drawing *drawing, struct error *error) {
    const double per_cell = scene_param(context, WATER_PARTICLES) / (double)drawing->water_cells;
    const int across = max_int((int)sqrt(per_cell / (2 * GOOD_LAYERS)), 1), up = 2 * across;
    const int layers = clamp_int((int)(per_cell / (across * up)), MIN_LAYERS, MAX_DEPTH * across);
    const float length = scene_float(context, WATER_LENGTH);
    const float block = length / (float)(drawing->columns + 2 * SIDE_COLUMNS),
                spacing = block / (float)across;
    const vec3 size = {length, (float)layers * spacing,
                       2 * block * (float)(drawing->rows + ROWS_ABOVE)};
    const struct water_tank tank = {
        {.high = size}, spacing, drawing, {SIDE_COLUMNS * block, 0, 0}, block};
    describe(context, &tank, drawing->water_cells * (size_t)(across * up * layers));
    return water_create_in(context, &tank, error);
}

/* The mean distance to the nearest few at other points; 0 if there are none. */
static float spacing_around(struct points points, vec3 point) {
    float nearest[NEAREST];
    int found = 0;
    for (size_t i = 0; i < points.count; i++) {
        const float distance = vec3_distance(point, points.items[i]);
        if (distance == 0 || (found == NEAREST && distance >= nearest[NEAREST - 1]))
            continue;
        found = min_int(found + 1, NEAREST);
        int place = found - 1;
        for (; place > 0 && nearest[place - 1] > distance; place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = distance;
    }
    float mean = 0;
    for (int i = 0; i < found; i++)
        mean += nearest[i] / (float)found;
    return mean;
}

/* The lower quartile, because particles at the surface have their neighbours further off. */
static float typical_spacing(struct points points) {
    assert(points.count > 0);
    float samples[SPACING_SAMPLES];
    struct random random = {0};
    for (size_t i = 0; i < SPACING_SAMPLES; i++)
        samples[i] = spacing_around(points, points.items[random_below(&random, points.count)]);
    const float spacing = sort_select(samples, SPACING_SAMPLES, SPACING_SAMPLES / 4);
    return spacing > 0 ? spacing : LONE_SPACING;
}

/* Takes the offset off the table, and returns the points that are no outliers. */
static struct points center_table(struct dataset *table, double offset[3], struct arena *work) {
    struct points points = {ARENA_NEW(work, vec3, table->count)};
    if (work->failed)
        return points;
    struct bulk_sample sample = {0};
    for (size_t row = 0; row < table->count; row += bulk_stride(table->count))
        bulk_add(&sample, dataset_dvec(table, COLUMN_X, row));
    const struct bulk_box bulk = bulk_box(&sample, TAIL), fence = bulk_fence(&sample);
    const dvec corner = dvec_sub(bulk.center, bulk.half_size);
    const double low[3] = {corner.x, corner.y, corner.z};
    const double size = fmax(2 * bulk_largest_half(bulk), LONE_SPACING);
    for (size_t axis = 0; axis < 3; axis++)
        offset[axis] = fabs(low[axis]) > FAR_FROM_ORIGIN * size ? low[axis] : 0;
    for (size_t row = 0; row < table->count; row++) {
        const bool outlier = !bulk_contains(fence, dataset_dvec(table, COLUMN_X, row));
        for (size_t axis = 0; axis < 3; axis++)
            dataset_set(table, COLUMN_X + axis, row,
                        dataset_value(table, COLUMN_X + axis, row) - offset[axis]);
        if (!outlier)
            points.items[points.count++] = dataset_vector(table, COLUMN_X, row);
    }
    return points;
}

static float side_for(const struct scene_context *context, int row, float needed, float spacing) {
    return max_float(context->params.set_by_user[row] ? scene_float(context, row) : needed,
                     MIN_SIDE * spacing);
}

/* The tank stands round the particles, and is never so small that they would overfill it. */
static bool fit_tank(struct scene_context *context, struct points points, struct water_tank *tank,
                     struct error *error) {
    vec3 low = points.items[0], high = low;
    for (size_t i = 1; i < points.count; i++) {
        low = vec3_min(low, points.items[i]);
        high = vec3_max(high, points.items[i]);
    }
    const float farthest = max_float(vec3_length(low), vec3_length(high));
    const float spacing = max_float(typical_spacing(points), (float)(1 / LARGEST_VALUE));
    if (spacing < FINEST_SPACING * farthest)
        return error_fail(error,
                          "the particles lie %.2g apart but reach %.2g, and single precision "
                          "resolves only %g of that; load one clump at a time",
                          spacing, farthest, FINEST_SPACING);
    const vec3 span = vec3_add(vec3_sub(high, low), (vec3){spacing, spacing, spacing});
    const float crowding = (float)points.count / vec3_volume(vec3_scale(span, 1 / spacing));
    const vec3 needed = vec3_scale(span, max_float(cbrtf(crowding), 1));
    const vec3 size = {side_for(context, WATER_LENGTH, needed.x, spacing),
                       side_for(context, WATER_WIDTH, needed.y, spacing),
                       side_for(context, WATER_HEIGHT, HEADROOM * needed.z, spacing)};
    low = vec3_add_scaled(low, (vec3){1, 1, 1}, -0.5F * spacing);
    *tank = (struct water_tank){{low, vec3_add(low, size)}, spacing};
    describe(context, tank, context->loaded.count);
    suggest(context, WATER_VISCOSITY,
            scene_param(context, WATER_VISCOSITY) * pow(spacing / LONE_SPACING, 1.5));
    return true;
}

static struct world *start_in_fitted_tank(struct scene_context *context, struct error *error) {
    struct arena work = {0};
    double offset[3] = {0};
    const struct points points = center_table(&context->loaded, offset, &work);
    struct world *world = NULL;
    struct water_tank tank;
    if (arena_check(&work, error) && fit_tank(context, points, &tank, error))
        world = water_create_in(context, &tank, error);
    if (world)
        memcpy(particle_water_of(world)->offset, offset, sizeof offset);
    arena_free(&work);
    return world;
}

static bool check_values(const struct dataset *table, const char *name, struct error *error) {
    for (size_t row = 0; row < table->count; row++)
        for (size_t column = 0; column < COLUMN_MASS; column++)
            if (fabs(dataset_value(table, column, row)) > LARGEST_VALUE)
                return error_fail(
                    error, "%s: particle %zu has the value %g; rescale the file to lie within %g",
                    name, row + 1, dataset_value(table, column, row), LARGEST_VALUE);
    return true;
}

static struct world *start_from_table(struct scene_context *context, const char *name,
                                      struct error *error) {
    if (!check_values(&context->loaded, name, error))
        return NULL;
    struct world *world = context->preset_named ? world_create(context, NULL, error)
                                                : start_in_fitted_tank(context, error);
    const struct particle_fluid *fluid = world ? &particle_water_of(world)->fluid : NULL;
    size_t outside = 0, first = 0;
    for (size_t i = 0; fluid && i < fluid->count; i++)
        if (!bounds_contain(fluid->tank, fluid->position[i]) && outside++ == 0)
            first = i;
    if (outside)
        report_note(context->reporter,
                    "%s: %zu of %zu particles lie outside the tank, and particle %zu is the first; "
                    "the first step moves them in",
                    name, outside, fluid->count, first + 1);
    return world;
}

struct world *water_load(struct scene_context *context, struct error *error) {
    struct stream *stream = source_stream_open(context->input.paths[0], context->reporter, error);
    struct world *world = NULL;
    struct drawing drawing;
    if (!stream)
        return NULL;
    if (!context->input.options.columns && !context->input.options.format &&
        source_is_plain_text(stream))
        world = drawing_read(stream, &drawing, error) ? start_from_drawing(context, &drawing, error)
                                                      : NULL;
    else if (source_load_stream(stream, &context->input.options, &context->loaded, error))
        world = start_from_table(context, stream_name(stream), error);
    stream_close(stream);
    if (world && !context->preset_named) {
        suggest(context, WATER_DT,
                SUBSTEPS_FOR_FILES * particle_water_longest_substep(particle_water_of(world)));
        context->pace = STEPS_A_SECOND * scene_param(context, WATER_DT);
    }
    return world;
}
