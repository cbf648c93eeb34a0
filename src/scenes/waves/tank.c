/* The tank's size and grid, and the water that each preset begins with. */
#include "waves.h"

enum { MIN_CELLS = 4, MIN_ALONG = 12, MAX_CELLS = 512, LAYERS_UNDER_A_WAVE = 10 };
static const float FULLEST = 0.9F; /* of the tank, for anything more to be put in */
static const float STRONGEST_HARMONIC = 0.25F;
static const double STEPS_IN_A_PERIOD = 48, STEPS_IN_A_SECOND = 30;

double waves_period(const struct scene_context *context) {
    const double k = PI / scene_param(context, LENGTH), height = scene_param(context, HEIGHT);
    const double depth = fmin(scene_param(context, DEPTH), height > 0 ? height : INFINITY);
    return depth > 0 ? 2 * PI / sqrt(scene_param(context, GRAVITY) * k * tanh(k * depth)) : 0;
}

float waves_column_width(const struct scene_context *context) {
    return min_float(scene_float(context, DEPTH), scene_float(context, LENGTH)) / 2;
}

/* A wave is small if it is low beside both the length and the depth, and in shallow water, where
 * it would steepen into a bore, lower still (Ursell 1953). */
static float wave_height(const struct scene_context *context) {
    const float length = scene_float(context, LENGTH), depth = scene_float(context, DEPTH);
    const float shallowness = 4 * depth / length;
    return scene_float(context, AMPLITUDE) * min_float(depth, 0.4F * length) *
           clamp_float(shallowness * shallowness, 0.02F, 1);
}

static float tank_height(const struct scene_context *context) {
    const float length = scene_float(context, LENGTH), depth = scene_float(context, DEPTH);
    if (scene_float(context, HEIGHT) > 0)
        return scene_float(context, HEIGHT);
    const float headroom = context->preset == PRESET_DROP
                               ? 0.25F * length
                               : 0.4F * min_float(depth > 0 ? depth : length, length / 2);
    return depth + headroom + 2 * wave_height(context);
}

/* The flow under a wave fills whole cells, so its period is best when the depth is a whole number
 * of them, and not a small one. */
static int cells_for_a_wave(const struct scene_context *context, int least) {
    const double slope = scene_param(context, DEPTH) / scene_param(context, LENGTH);
    const int first = (int)fmin(fmax(least, LAYERS_UNDER_A_WAVE / slope), 0.9 * MAX_CELLS);
    int best = first;
    for (int cells = first; cells <= first + first / 10; cells++)
        if (fabs(remainder(cells * slope, 1)) < fabs(remainder(best * slope, 1)) - 1e-6)
            best = cells;
    return best;
}

static int cells_across(const struct scene_context *context, int nx, int nz) {
    static const float SHAPE[] = {[PRESET_DROP] = 1, [PRESET_SLOSH] = 0.42F, [PRESET_DAM] = 0.42F};
    const float width = scene_float(context, WIDTH), cells = scene_float(context, CELLS);
    if (width > 0)
        return (int)min_float(width / scene_float(context, LENGTH) * (float)nx + 0.5F, 1e6F);
    /* A long or tall tank is narrow, so that it costs no more than the usual one. */
    const float affordable =
        0.6F * SHAPE[context->preset] * cells * cells * cells / (float)(nx * nz);
    return (int)min_float(SHAPE[context->preset] * (float)nx + 0.5F, affordable);
}

static bool choose_grid(const struct scene_context *context, struct grid *grid,
                        struct error *error) {
    const float length = scene_float(context, LENGTH), height = tank_height(context);
    const float tallest = (float)min_int(3 * scene_int(context, CELLS), MAX_CELLS);
    int nx = (int)clamp_float(tallest * length / height, MIN_ALONG, scene_float(context, CELLS));
    if (context->preset == PRESET_SLOSH && scene_param(context, DEPTH) > 0)
        nx = cells_for_a_wave(context, nx);
    const float spacing = length / (float)nx;
    if (height > MAX_CELLS * spacing)
        return error_usage(error,
                           "a tank %.3g m long is too short to be %.3g m high; raise length, or "
                           "lower depth and height",
                           length, height);
    const int nz = max_int((int)(height / spacing + 0.5F), MIN_CELLS);
    const int ny = max_int(cells_across(context, nx, nz), MIN_CELLS);
    if (ny > MAX_CELLS)
        return error_usage(error,
                           "a tank %.3g m long is too short to be %.3g m wide; raise length, or "
                           "lower width or cells",
                           length, scene_param(context, WIDTH));
    *grid = grid_make(nx, ny, nz, spacing, (vec3){-length / 2, -(float)ny * spacing / 2, 0});
    return true;
}

/* With the second harmonic that belongs to it (Tadjbakhsh and Keller 1960), the wave repeats
 * itself. Without, a free harmonic would beat against it. */
static float distance_to_wave(const void *shape, vec3 point) {
    const struct waves *waves = shape;
    const struct grid *grid = &waves->water->grid;
    const float k = PI_F / (float)grid->size[GRID_X], phase = k * (point.x + 0.5F);
    const float depth = scene_float(waves->context, DEPTH) / grid->spacing;
    const float first = wave_height(waves->context) / grid->spacing, tangent = tanhf(k * depth);
    const float second =
        first * min_float(k * first * (tangent + 3 / powf(tangent, 3)) / 8, STRONGEST_HARMONIC);
    const float surface = depth + first * cosf(phase) + second * cosf(2 * phase);
    const float slope = k * (first * sinf(phase) + 2 * second * sinf(2 * phase));
    return (point.z + 0.5F - surface) / hypotf(1, slope);
}

static float distance_to_block(const void *shape, vec3 point) {
    return rounded_box_distance(shape, point);
}

/* The block is centred on a corner of the tank, so that no face of it lies on a wall. */
static void pour_block(struct waves *waves, float length, float depth) {
    const float spacing = waves->water->grid.spacing;
    const struct rounded_box block = {{-0.5F, -0.5F, -0.5F},
                                      {length / spacing, 2 * MAX_CELLS, depth / spacing}};
    free_surface_pour(waves->water, distance_to_block, &block);
}

static void fill(struct waves *waves) {
    const struct scene_context *context = waves->context;
    const float depth = scene_float(context, DEPTH), length = scene_float(context, LENGTH);
    if (depth == 0)
        return;
    if (context->preset == PRESET_DAM)
        pour_block(waves, waves_column_width(context), depth);
    else if (wave_height(context) > 0)
        free_surface_pour(waves->water, distance_to_wave, waves);
    else
        pour_block(waves, 2 * length, depth);
    if (depth < 2 * waves->water->grid.spacing && !context->resumed)
        report_note(context->reporter, "the water is under two cells deep, too thin to move truly");
}

/* A pond and a teacup slosh at the same pace on the screen. */
static void suit_time_to_wave(const struct waves *waves) {
    struct scene_context *context = waves->context;
    const double longest = free_surface_longest_step(waves->water, scene_float(context, GRAVITY));
    const double wanted = fmin(fmin(waves_period(context) / STEPS_IN_A_PERIOD, longest / 4), 1);
    const double dt = text_rounded(wanted, 2);
    context->pace = STEPS_IN_A_SECOND * dt;
    if (!context->resumed)
        param_suggest(waves_scene.params, &context->params, DT, dt);
}

bool waves_build_tank(struct waves *waves, struct error *error) {
    struct scene_context *context = waves->context;
    struct grid grid;
    if (!choose_grid(context, &grid, error))
        return false;
    waves->water = free_surface_create(grid, context->pool, &context->arena, error);
    if (!waves->water)
        return false;
    waves_place_solids(waves, (vec3){0, 0, 0});
    fill(waves);
    if (context->preset == PRESET_SLOSH && waves_period(context) > 0)
        suit_time_to_wave(waves);
    return true;
}

vec3 waves_tank_size(const struct waves *waves) {
    return vec3_sub(grid_high(&waves->water->grid), waves->water->grid.low);
}

float waves_still_level(const struct waves *waves) {
    const vec3 size = waves_tank_size(waves);
    return (float)waves->water->ledger.expected / (size.x * size.y);
}

bool waves_has_room_for(const struct waves *waves, float radius) {
    const vec3 size = waves_tank_size(waves);
    const float rise = 4 * PI_F / 3 * radius * radius * radius / (size.x * size.y);
    return waves_still_level(waves) + rise < FULLEST * size.z;
}

vec3 waves_within_tank(const struct waves *waves, vec3 point, float margin) {
    const vec3 size = waves_tank_size(waves);
    const float x = max_float(size.x / 2 - margin, 0), y = max_float(size.y / 2 - margin, 0);
    return (vec3){clamp_float(point.x, -x, x), clamp_float(point.y, -y, y),
                  clamp_float(point.z, margin, size.z)};
}
