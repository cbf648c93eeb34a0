#include "smoke.h"

static const char *const RENDER_NAMES[] = {GAS_RENDER_NAMES, NULL};

static const struct param PARAMS[SMOKE_PARAM_COUNT] = {
    [PARAM_DT] = {"dt", "the time step", "s", 1.0 / 30, 1e-5, 1, .live = true},
    [GAS_PARAM_RENDER] = {"render", "ray cast, particles, or a slice coloured by a quantity",
                          .choices = RENDER_NAMES, .live = true},
    [GAS_PARAM_BUOYANCY] = {"buoyancy", "the lift of smoke at full density", "m/s^2", 1, -20, 20,
                            .live = true},
    GAS_PARAM_ROWS,
    [SMOKE_PARAM_REYNOLDS] = {"reynolds", "the cavity's Reynolds number, in place of viscosity",
                              NULL, 100, 10, 1e5, .live = true},
};

enum preset_row { PLUME, CLASSIC, RING, OBSTACLE, CAVITY, PRESET_COUNT };

static const struct preset PRESETS[PRESET_COUNT] = {
    [PLUME] = {"plume", "a column of smoke that rolls and billows for ever", "", .pace = 1,
               .head_start = 5, .view = {25, 8, 4, 25}},
    [CLASSIC] = {"classic", "the teaching program: a jet of tracers, with no pressure step",
                 "dt=0.016666666666666666 nx=63 ny=63 nz=88 buoyancy=0.3 viscosity=0.0001 "
                 "diffusivity=0.0002 advection=linear pressure=none render=tracers tracers=10000",
                 .pace = 0.75, .head_start = 6, .view = {0, 6.1F, 5}},
    [RING] = {"ring", "smoke rings, fired one after another",
              "dt=0.02 nx=95 ny=39 nz=40 buoyancy=0 confinement=0.5 fade=0.05 jitter=0.05",
              .pace = 1, .head_start = 2.5, .view = {52, 10, 3, 12}},
    [OBSTACLE] = {"obstacle", "a plume that parts round a ball", "nx=47 ny=39 nz=56 jitter=0.2",
                  .pace = 1, .head_start = 3.5, .view = {10, 8, 4, 25}},
    [CAVITY] = {"cavity", "the lid-driven cavity, to compare with Ghia's table",
                "dt=0.005 nx=127 ny=1 nz=127 buoyancy=0 confinement=0 fade=0 walls=no-slip "
                "render=speed tracers=500",
                .pace = 1, .head_start = 3, .view = {.orthographic = true}},
};

static const struct smoke_flow *const FLOWS[PRESET_COUNT] = {
    [PLUME] = &smoke_plume,       [CLASSIC] = &smoke_classic, [RING] = &smoke_ring,
    [OBSTACLE] = &smoke_obstacle, [CAVITY] = &smoke_cavity,
};

enum metric_row { MASS, HEIGHT, MAX_SPEED, KINETIC, DIVERGENCE, TRACERS, U_MIN, W_MAX, W_MIN };

static const struct metric METRICS[] = {
    [MASS] = {"mass", "the sum of density over the cells", .headline = true},
    [HEIGHT] = {"height", "the mean layer index of the smoke", "cells"},
    [MAX_SPEED] = GAS_METRIC_MAX_SPEED,
    [KINETIC] = {"kinetic", "kinetic energy, for a gas of unit density"},
    [DIVERGENCE] = GAS_METRIC_DIVERGENCE,
    [TRACERS] = {"tracers", "tracer particles alive"},
    [U_MIN] = {"u_min", "the least u on the line x = 0.5", .preset = "cavity"},
    [W_MAX] = {"w_max", "the greatest w on the line z = 0.5", .preset = "cavity"},
    [W_MIN] = {"w_min", "the least w on the line z = 0.5", .preset = "cavity"},
};

static const struct tool TOOLS[] = {
    [GAS_TOOL_PUSH] = GAS_TOOL_STIR,
    [GAS_TOOL_POUR] = {"smoke", "hold or drag to add smoke", .held = true},
};

static const struct smoke_flow *flow_of(const struct gas_scene *scene) {
    return FLOWS[scene->context->preset];
}

static void *create(struct scene_context *context, struct error *error) {
    const struct smoke_flow *flow = FLOWS[context->preset];
    struct gas_scene *scene = ARENA_NEW(&context->arena, struct gas_scene, 1);
    struct gas_setup setup;
    if (!arena_check(&context->arena, error) || !flow->set_up(context, &setup, error) ||
        !gas_scene_create(scene, context, setup, error))
        return NULL;
    scene->typical_speed = flow->typical_speed;
    scene->poured[GAS_SMOKE] = 1;
    return scene;
}

static enum step_result step(void *state, struct error *error) {
    (void)error;
    flow_of(state)->step(state);
    return STEP_DONE;
}

static void measure(void *state, struct readings *readings) {
    const struct gas_scene *scene = state;
    const struct gas_totals totals = gas_total(&scene->gas, 0);
    readings->value[MASS] = totals.content[GAS_SMOKE];
    readings->value[HEIGHT] = totals.smoke_layer;
    readings->value[MAX_SPEED] = totals.max_speed;
    readings->value[KINETIC] = totals.kinetic;
    readings->value[DIVERGENCE] = scene->gas.divergence;
    readings->value[TRACERS] = scene->tracers.count;
    if (scene->context->preset == CAVITY) {
        const struct cavity_extremes extremes = cavity_measure(&scene->gas);
        readings->value[U_MIN] = extremes.u_min;
        readings->value[W_MAX] = extremes.w_max;
        readings->value[W_MIN] = extremes.w_min;
    }
}

static void draw(void *state, struct display_list *list) {
    flow_of(state)->draw(state, list);
}

const struct scene smoke_scene = {
    .name = "smoke",
    .summary = "the Navier-Stokes equations on a 3D grid, ray cast",
    .about =
        "Air is solved on a staggered grid by Stable Fluids: it is carried along itself, lifted "
        "by the smoke, and kept from piling up by pressure. Stir it, add smoke, or raise the "
        "wind. Set render to look inside, and pressure to none to see what the solve is for.",
    .best_glyphs = GLYPHS_MIXED,
    .save_formats = GRID_SAVE_FORMATS,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .create = create,
    .step = step,
    .measure = measure,
    .draw = draw,
    .visit = gas_scene_visit,
    .use_tool = gas_scene_use_tool,
    .restore = gas_scene_restore,
    .to_dataset = gas_scene_to_dataset,
};
