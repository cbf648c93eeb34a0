/* The source and the tracers of the classic program, in its own units. */
#include "smoke.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/gas_classic.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/solid.h"
#include "kinetty/render/splats.h"

enum { SOURCE_LAYERS = 3, SOURCE_RADIUS = 6, BIRTHS = 100, BIRTH_SPREAD = 5, TRACER_STEPS = 450 };

static const float SPACING = 0.5F;
static const float SOURCE_DENSITY = 0.3F, SOURCE_SPEED = 3;
static const float TRACER_TRAVEL = 0.05F; /* times the velocity, each step */

/* Tracers are born in waves, each when the last has left, so the smoke is drawn behind them. */
static const struct air_look LOOK = {NULL, {0.3F, 0.4F, 0.62F}, .opacity = 0.16F, .rim = 0.3F};
static const float STACK_HEIGHT = 15, STACK_RADIUS = 3.5F, FRAME_TOP = 31, FLOOR_RADIUS = 26;
static const rgb YOUNG = {1, 0.35F, 0.03F}, OLD = {1, 0.9F, 0.55F};

/* All of them at once would be a solid block of dots. */
enum { TRACERS_SHOWN = 10, STACK_BANDS = 5 };
enum { BOX_COLOR = 0x59637a, BRICK_COLOR = 0xc4402e, BAND_COLOR = 0xe8e4dc };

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
    const int render = scene_int(context, GAS_PARAM_RENDER);
    keys->render = render > RENDER_VORTICITY ? RENDER_TRACERS : render;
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

/* The source is the mouth of a chimney. */
static void draw_stack(struct display_list *list) {
    const float band = STACK_HEIGHT / STACK_BANDS;
    for (int n = 0; n < STACK_BANDS; n++) {
        const struct shape ring = shape_cylinder(STACK_RADIUS * (1 + 0.05F * (float)n), band);
        const struct transform at =
            transform_from_euler((vec3){0, 0, -band * ((float)n + 0.5F)}, (vec3){0, 0, 0});
        solid_add(list, &ring, &at, rgb_from_hex(n % 2 ? BAND_COLOR : BRICK_COLOR));
    }
}

/* The same ones from frame to frame: those born in one step stay together and in order. */
static void draw_tracers(const struct air *air, struct display_list *list) {
    const struct tracers *tracers = &air->tracers;
    const struct grid *grid = &air->gas.setup.grid;
    struct splat *dots = splats_add(list, (size_t)tracers->count, 0);
    for (int n = 0, twins = 0; dots && n < tracers->count; n++) {
        const vec3 position = tracers->position[n];
        const float smoke = grid_sample(grid, air->gas.content[GAS_SMOKE], GRID_CENTER,
                                        grid_from_world(grid, position));
        const float youth = (float)tracers->steps_left[n] / TRACER_STEPS;
        twins = n > 0 && tracers->steps_left[n] == tracers->steps_left[n - 1] ? twins + 1 : 0;
        dots[n] = (struct splat){position, rgb_lerp(OLD, YOUNG, youth * youth),
                                 twins % TRACERS_SHOWN == 0 ? saturate(1.5F * smoke) : 0};
    }
}

void classic_draw(struct air *air, struct display_list *list) {
    const struct grid *grid = &air->gas.setup.grid;
    struct air_definition *keys = &((struct classic *)air)->keys;
    take_params(air);
    if (air_shows_slice(air)) {
        air_draw(air, list, NULL);
        return;
    }
    const vec3 foot = {0, 0, -STACK_HEIGHT};
    list->framing = framing_of_box(vec3_add(foot, (vec3){-STACK_RADIUS, -STACK_RADIUS, 0}),
                                   (vec3){STACK_RADIUS, STACK_RADIUS, FRAME_TOP});
    if (keys->walls != AIR_OPEN) {
        list->framing = framing_of_box(vec3_add(grid->low, foot), grid_high(grid));
        lines_add_box(list, grid->low, grid_high(grid), rgb_from_hex(BOX_COLOR));
    }
    floor_add(list, (struct floor_style){foot, FLOOR_RADIUS, FLOOR_RADIUS, FLOOR_RADIUS / 5,
                                         rgb_from_hex(FLOOR_COLOR)});
    draw_stack(list);
    if (keys->render == RENDER_TRACERS) {
        draw_tracers(air, list);
        keys->render = RENDER_VOLUME;
    }
    air_draw(air, list, NULL);
}
