/* The source and the tracers of the classic program, in its own units. */
#include "smoke.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/gas_classic.h"

enum { SOURCE_LAYERS = 3, SOURCE_RADIUS = 6, BIRTHS = 100, BIRTH_SPREAD = 5, TRACER_STEPS = 450 };

static const float SPACING = 0.5F;
static const float SOURCE_DENSITY = 0.3F, SOURCE_SPEED = 3;
static const float TRACER_TRAVEL = 0.05F; /* times the velocity, each step */

/* Tracers are born in waves, each when the last has left, and the veil fills the gaps. */
static const struct gas_look LOOK = {{{0.9F, 0.9F, 0.92F}, .extinction = 1.2F, .rim = 0.05F},
                                     20,
                                     {-8, -8, 0},
                                     {8, 8, 38},
                                     .veil = 0.025F};

static bool set_up(struct scene_context *context, struct gas_setup *setup, struct error *error) {
    *setup = gas_scene_setup(context, SPACING * scene_float(context, GAS_PARAM_NZ));
    setup->collocated = true;
    for (int axis = 0; axis < GRID_AXES; axis++)
        if (setup->grid.size[axis] < GAS_CLASSIC_MIN_SIDE)
            return error_usage(error, "classic has an outer shell of cells; set n%c to %d or more",
                               'x' + axis, GAS_CLASSIC_MIN_SIDE);
    return true;
}

/* Of the outer shell only the floor takes part, whatever the size of the grid. */
static void add_source(struct gas_scene *scene, struct random *random) {
    struct gas *gas = &scene->gas;
    const struct grid *grid = &gas->setup.grid;
    const float jitter = scene_float(scene->context, GAS_PARAM_JITTER);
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

static void add_tracers(struct gas_scene *scene, struct random *random) {
    for (int n = 0; n < BIRTHS; n++) {
        vec3 position = random_in_cube(random, BIRTH_SPREAD * SPACING);
        position.z = random_float(random, 0, SPACING);
        tracers_add(&scene->tracers, position, TRACER_STEPS);
    }
}

static void step(struct gas_scene *scene) {
    const struct gas_rules rules = gas_scene_rules(scene);
    struct random random = random_stream(scene->context->seed, scene->context->step, 0);
    gas_classic_step(&scene->gas, &rules);
    add_source(scene, &random);
    gas_scene_hold_tool(scene);
    add_tracers(scene, &random);
    tracers_move(&scene->tracers, &scene->gas, TRACER_TRAVEL);
}

static void draw(const struct gas_scene *scene, struct display_list *list) {
    gas_scene_draw(scene, &LOOK, list);
}

const struct smoke_flow smoke_classic = {set_up, step, draw, SOURCE_SPEED};
