/* Starting from a file: a table of particles, or a drawing. */
#include "water.h"

#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"
#include "kinetty/formats/drawing.h"
#include "kinetty/formats/source.h"

/* A drawing's characters are twice as high as wide. It stands clear of the tank's sides, and is
 * from MIN_LAYERS particles to MAX_DEPTH characters deep. */
enum { SIDE_COLUMNS = 1, ROWS_ABOVE = 1, MIN_LAYERS = 5, GOOD_LAYERS = 8, MAX_DEPTH = 12 };

enum { SPACING_SAMPLES = 63, NEAREST = 6 };

static const double LARGEST_VALUE = 1e9;
static const float HEADROOM = 1.5F;        /* the tank's height over the water's */
static const float MIN_SIDE = 6;           /* spacings */
static const float FINEST_SPACING = 1e-4F; /* of the largest coordinate: floats must resolve it */
static const float LONE_SPACING = 0.05F;   /* if all particles share one point */

static float volume_of(vec3 size) {
    return size.x * size.y * size.z;
}

/* Makes the parameters say what the file has decided. */
static void describe(struct water *water) {
    const vec3 size = water_size(water);
    const float spacing = water->fluid.spacing, count = (float)water->fluid.count;
    water_suggest(water, WATER_PARTICLES, count);
    water_suggest(water, WATER_LENGTH, size.x);
    water_suggest(water, WATER_WIDTH, size.y);
    water_suggest(water, WATER_HEIGHT, size.z);
    water_suggest(water, WATER_FILL, count / volume_of(vec3_scale(size, 1 / spacing)));
    water_suggest(water, WATER_PADDLE, 0);
}

static bool build_walls(struct water *water, const struct drawing *drawing, float block,
                        struct error *error) {
    struct wall_map walls = {drawing->columns, drawing->rows, SIDE_COLUMNS * block, 0, block,
                             2 * block};
    water->wall_blocks = (size_t)walls.columns * (size_t)walls.rows;
    walls.solid = ARENA_NEW(&water->context->arena, uint8_t, water->wall_blocks);
    if (!arena_check(&water->context->arena, error))
        return false;
    for (int row = 0; row < walls.rows; row++)
        for (int column = 0; column < walls.columns; column++)
            walls.solid[row * walls.columns + column] =
                drawing->cell[walls.rows - 1 - row][column] == DRAWING_WALL;
    water->fluid.tank = (struct tank){water->low, water->high, walls};
    return true;
}

static bool start_from_drawing(struct water *water, const struct drawing *drawing,
                               struct error *error) {
    struct pfluid *fluid = &water->fluid;
    const double per_cell =
        scene_param(water->context, WATER_PARTICLES) / (double)drawing->water_cells;
    const int across = max_int((int)sqrt(per_cell / (2 * GOOD_LAYERS)), 1), up = 2 * across;
    const int layers = clamp_int((int)(per_cell / (across * up)), MIN_LAYERS, MAX_DEPTH * across);
    if (!water_reserve(water, drawing->water_cells * (size_t)(across * up * layers), error))
        return false;
    const float length = scene_float(water->context, WATER_LENGTH);
    const float block = length / (float)(drawing->columns + 2 * SIDE_COLUMNS);
    fluid->spacing = block / (float)across;
    water->high = (vec3){length, (float)layers * fluid->spacing,
                         2 * block * (float)(drawing->rows + ROWS_ABOVE)};
    for (int k = 0; k < drawing->rows * up; k++) {
        for (int i = 0; i < drawing->columns * across; i++) {
            const bool wet = drawing->cell[drawing->rows - 1 - k / up][i / across] == DRAWING_WATER;
            for (int j = 0; wet && j < layers; j++) {
                const vec3 at = {(float)(i + SIDE_COLUMNS * across) + 0.5F, (float)j + 0.5F,
                                 (float)k + 0.5F};
                pfluid_add(fluid, vec3_scale(at, fluid->spacing), (vec3){0, 0, 0});
            }
        }
    }
    describe(water);
    return build_walls(water, drawing, block, error);
}

/* The mean distance to the nearest few at other points; 0 if there are none. */
static float spacing_around(const struct pfluid *fluid, vec3 point) {
    float nearest[NEAREST];
    int found = 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const float distance = vec3_distance(point, fluid->position[i]);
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
static float typical_spacing(const struct pfluid *fluid) {
    float samples[SPACING_SAMPLES];
    struct random random = {0};
    for (size_t i = 0; i < SPACING_SAMPLES; i++)
        samples[i] = spacing_around(fluid, fluid->position[random_below(&random, fluid->count)]);
    const float spacing = sort_select(samples, SPACING_SAMPLES, SPACING_SAMPLES / 4);
    return spacing > 0 ? spacing : LONE_SPACING;
}

static float side_for(const struct water *water, int row, float needed) {
    const struct scene_context *context = water->context;
    const float side = context->params.set_by_user[row] ? scene_float(context, row) : needed;
    return max_float(side, MIN_SIDE * water->fluid.spacing);
}

/* The tank stands round the particles, and is never so small that they would overfill it. */
static void fit_tank(struct water *water) {
    struct pfluid *fluid = &water->fluid;
    vec3 low = fluid->position[0], high = low;
    for (size_t i = 1; i < fluid->count; i++) {
        low = vec3_min(low, fluid->position[i]);
        high = vec3_max(high, fluid->position[i]);
    }
    const float farthest = max_float(vec3_length(low), vec3_length(high));
    const float spacing = fluid->spacing = fmaxf(
        typical_spacing(fluid), max_float(FINEST_SPACING * farthest, (float)(1 / LARGEST_VALUE)));
    const vec3 span = vec3_add(vec3_sub(high, low), (vec3){spacing, spacing, spacing});
    const float crowding = (float)fluid->count / volume_of(vec3_scale(span, 1 / spacing));
    const vec3 needed = vec3_scale(span, max_float(cbrtf(crowding), 1));
    const vec3 size = {side_for(water, WATER_LENGTH, needed.x),
                       side_for(water, WATER_WIDTH, needed.y),
                       side_for(water, WATER_HEIGHT, HEADROOM * needed.z)};
    water->low = vec3_add_scaled(low, (vec3){1, 1, 1}, -0.5F * spacing);
    water->high = vec3_add(water->low, size);
    describe(water);
    water_suggest(water, WATER_VISCOSITY,
                  scene_param(water->context, WATER_VISCOSITY) * pow(spacing / LONE_SPACING, 1.5));
}

static bool start_from_table(struct water *water, const struct dataset *table, const char *name,
                             struct error *error) {
    struct pfluid *fluid = &water->fluid;
    if (!water_reserve(water, table->count, error))
        return false;
    for (size_t row = 0; row < table->count; row++) {
        float value[COLUMN_MASS];
        for (size_t column = 0; column < COLUMN_MASS; column++) {
            if (fabs(dataset_value(table, column, row)) > LARGEST_VALUE)
                return error_fail(error,
                                  "%s: particle %zu has the value %g; rescale the file to "
                                  "lie within %g",
                                  name, row + 1, dataset_value(table, column, row), LARGEST_VALUE);
            value[column] = (float)dataset_value(table, column, row);
        }
        pfluid_add(fluid, (vec3){value[COLUMN_X], value[COLUMN_Y], value[COLUMN_Z]},
                   (vec3){value[COLUMN_VX], value[COLUMN_VY], value[COLUMN_VZ]});
    }
    if (!water->context->preset_named)
        fit_tank(water);
    else if (!water_size_by_params(water, error))
        return false;
    fluid->tank = (struct tank){water->low, water->high};
    const size_t outside = water_count_escaped(water);
    if (outside)
        report_note(water->context->reporter,
                    "%s: %zu of %zu particles lie outside the tank; the first step moves them in",
                    name, outside, fluid->count);
    return true;
}

bool water_load(struct water *water, struct error *error) {
    struct scene_context *context = water->context;
    struct stream *stream = source_stream_open(context->input.paths[0], context->reporter, error);
    if (!stream)
        return false;
    bool loaded;
    if (!context->input.options.columns && !context->input.options.format &&
        source_is_plain_text(stream)) {
        struct drawing drawing;
        loaded =
            drawing_read(stream, &drawing, error) && start_from_drawing(water, &drawing, error);
    } else {
        loaded = source_load_stream(stream, &context->input.options, &context->loaded, error) &&
                 start_from_table(water, &context->loaded, stream_name(stream), error);
    }
    stream_close(stream);
    return loaded;
}
