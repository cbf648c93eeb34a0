/* The source and the tracers of the classic program, in its own units. */
#include "smoke.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/gas_classic.h"
#include "kinetty/render/lines.h"

enum { SOURCE_LAYERS = 3, SOURCE_RADIUS = 6, BIRTHS = 100, BIRTH_SPREAD = 5, TRACER_STEPS = 450 };

static const float SPACING = 0.5F;
static const float SOURCE_DENSITY = 0.3F, SOURCE_SPEED = 3;
static const float TRACER_TRAVEL = 0.05F; /* times the velocity, each step */

/* Tracers are born in waves, each when the last has left, and the veil fills the gaps. */
static const struct air_look LOOK = {
    NULL, {0.9F, 0.9F, 0.92F}, .opacity = 1.2F, .rim = 0.05F, .veil = 0.025F};
static const struct bounds FRAME = {{-8, -8, 0}, {8, 8, 38}};
static const struct floor_style FLOOR = {.half_x = 20, .half_y = 20, .tile = 4};

enum { BOX_COLOR = 0x59637a };

struct classic {
    struct air air;
    struct air_definition keys;
};

static void take_params(struct air *air) {
    const struct scene_context *context = air->context;
    struct air_definition *keys = &((struct classic *)air)->keys;
    keys->advection = scene_int(context, GAS_PARAM_ADVECTION);
    keys->pressure = scene_int(context, GAS_PARAM_PRESSURE);
    keys->viscosity = scene_float(context, GAS_PARAM_VISCOSITY);
    keys->diffusivity = scene_float(context, GAS_PARAM_DIFFUSIVITY);
    keys->buoyancy = scene_float(context, GAS_PARAM_BUOYANCY);
    keys->breeze[GRID_X] = scene_float(context, GAS_PARAM_WIND);
    keys->render = scene_int(context, GAS_PARAM_RENDER);
    keys->walls = scene_int(context, GAS_PARAM_WALLS);
    keys->tracers = scene_int(context, GAS_PARAM_TRACERS);
}

struct air *classic_create(struct scene_context *context, struct error *error) {
    const int nx = scene_int(context, GAS_PARAM_NX), ny = scene_int(context, GAS_PARAM_NY);
    const struct grid grid =
        grid_make(nx, ny, scene_int(context, GAS_PARAM_NZ), SPACING,
                  (vec3){-SPACING * (float)nx / 2, -SPACING * (float)ny / 2, 0});
    for (int axis = 0; axis < GRID_AXES; axis++) {
        if (grid.size[axis] < GAS_CLASSIC_MIN_SIDE) {
            error_set(error, ERROR_USAGE,
                      "classic has an outer shell of cells; set n%c to %d or more", 'x' + axis,
                      GAS_CLASSIC_MIN_SIDE);
            return NULL;
        }
    }
    struct classic *classic = ARENA_NEW(&context->arena, struct classic, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    classic->air = (struct air){context, .keys = &classic->keys};
    keys_set_defaults(&air_keys, &classic->keys);
    classic->keys.look = &LOOK;
    classic->keys.typical_speed = SOURCE_SPEED;
    take_params(&classic->air);
    const struct gas_setup setup = {grid, air_walls_of(&grid, (enum air_walls)classic->keys.walls),
                                    .collocated = true};
    return air_create(&classic->air, setup, error) ? &classic->air : NULL;
}

/* Of the outer shell only the floor takes part, whatever the size of the grid. */
static void add_source(struct air *air, struct random *random) {
    struct gas *gas = &air->gas;
    const struct grid *grid = &gas->setup.grid;
    const float jitter = scene_float(air->context, GAS_PARAM_JITTER);
    const int x = grid->size[GRID_X] / 2, y = grid->size[GRID_Y] / 2;
    for (int k = 0; k < min_int(SOURCE_LAYERS, grid->size[GRID_Z] - 1); k++) {
        for (int j = max_int(y - SOURCE_RADIUS, 1);
             j < min_int(y + SOURCE_RADIUS, grid->size[GRID_Y] - 1); j++) {
            for (int i = max_int(x - SOURCE_RADIUS, 1);
                 i < min_int(x + SOURCE_RADIUS, grid->size[GRID_X] - 1); i++) {
                if ((i - x) * (i - x) + (j - y) * (j - y) >= SOURCE_RADIUS * SOURCE_RADIUS)
                    continue;
                const ptrdiff_t at = grid_index(grid, i, j, k);
                gas->content[GAS_SMOKE][at] =
                    min_float(gas->content[GAS_SMOKE][at] + SOURCE_DENSITY, 1);
                gas->velocity.along[GRID_X][at] += random_float(random, -jitter, jitter);
                gas->velocity.along[GRID_Y][at] += random_float(random, -jitter, jitter);
                gas->velocity.along[GRID_Z][at] = SOURCE_SPEED;
            }
        }
    }
}

static void add_tracers(struct air *air, struct random *random) {
    for (int n = 0; n < BIRTHS; n++) {
        vec3 position = random_in_cube(random, BIRTH_SPREAD * SPACING);
        position.z = random_float(random, 0, SPACING);
        tracers_add(&air->tracers, position, TRACER_STEPS);
    }
}

void classic_step(struct air *air) {
    take_params(air);
    const struct gas_rules rules = air_rules(air, scene_float(air->context, PARAM_DT));
    struct random random = random_stream(air->context->seed, air->context->step, 0);
    gas_classic_step(&air->gas, &rules);
    add_source(air, &random);
    air_hold_tool(air);
    add_tracers(air, &random);
    tracers_move(&air->tracers, &air->gas, TRACER_TRAVEL);
}

void classic_draw(struct air *air, struct display_list *list) {
    const struct grid *grid = &air->gas.setup.grid;
    struct floor_style style = FLOOR;
    style.color = rgb_from_hex(FLOOR_COLOR);
    take_params(air);
    const bool open = air->keys->walls == AIR_OPEN, slice = air_shows_slice(air);
    list->framing =
        open ? framing_of_box(FRAME.low, FRAME.high) : framing_of_box(grid->low, grid_high(grid));
    if (!open && !slice)
        lines_add_box(list, grid->low, grid_high(grid), rgb_from_hex(BOX_COLOR));
    air_draw(air, list, slice ? NULL : floor_add(list, style));
}
