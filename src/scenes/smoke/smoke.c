#include "smoke.h"

#include "kinetty/scenes/registry.h"
#include "kinetty/world/flow.h"

static const char *const RENDER_NAMES[] = {AIR_RENDER_NAMES, AIR_FLOW_RENDER_NAMES, NULL};
static const char *const AREA_NAMES[] = {[AREA_FRONTAL] = "frontal", [AREA_PLAN] = "plan", NULL};

static const struct param PARAMS[SMOKE_PARAM_COUNT] = {
    [PARAM_DT] = {"dt", "the time step", "s", 1.0 / 30, 1e-5, 1, .live = true},
    [GAS_PARAM_RENDER] = {"render",
                          "ray cast, particles, a slice coloured by a quantity, or the flow",
                          .choices = RENDER_NAMES, .live = true},
    [GAS_PARAM_BUOYANCY] = {"buoyancy", "the lift of smoke at full density", "m/s^2", 1, -20, 20,
                            .live = true},
    GAS_PARAM_ROWS,
    [SMOKE_PARAM_REYNOLDS] = {"reynolds", "the Reynolds number, in place of viscosity", NULL, 100,
                              10, 1e7, .live = true},
    [SMOKE_PARAM_ANGLE] = {"angle", "the body's angle of attack", "degrees", 0, -180, 180,
                           .live = true},
    [SMOKE_PARAM_YAW] = {"yaw", "its turn about the upright", "degrees", 0, -180, 180,
                         .live = true},
    [SMOKE_PARAM_ROLL] = {"roll", "its turn about its length", "degrees", 0, -180, 180,
                          .live = true},
    [SMOKE_PARAM_SHOW] = FLOW_SHOW_PARAM,
    [SMOKE_PARAM_AREA] = {"area", "for cd and cl: as the wind sees it, or length times span",
                          .choices = AREA_NAMES, .live = true},
};

enum preset_row { PLUME, CLASSIC, RING, OBSTACLE, CAVITY, TUNNEL, CYLINDER, PRESET_COUNT };

static const struct preset PRESETS[PRESET_COUNT] = {
    [PLUME] = {"plume"},
    [CLASSIC] = {"classic", "the teaching program: a jet of tracers, with no pressure step",
                 "dt=0.016666666666666666 nx=63 ny=63 nz=88 buoyancy=0.3 viscosity=0.0001 "
                 "diffusivity=0.0002 advection=linear pressure=none render=tracers tracers=10000",
                 .pace = 0.75, .head_start = 9, .view = {0, 6.1F, 5}},
    [RING] = {"ring"},
    [OBSTACLE] = {"obstacle"},
    [CAVITY] = {"cavity"},
    [TUNNEL] = {"tunnel"},
    [CYLINDER] = {"cylinder"},
};

enum smoke_metric {
    MASS,
    HEIGHT,
    MAX_SPEED,
    KINETIC,
    DIVERGENCE,
    TRACERS,
    U_MIN,
    W_MAX,
    W_MIN,
    DRAG,
    LIFT,
    CD,
    CL,
    STROUHAL,
    REYNOLDS,
    BLOCKAGE,
    LAYER_CELLS
};

#define IN_TUNNELS .preset = "tunnel and cylinder"

static const struct metric METRICS[] = {
    [MASS] = {"mass", "the sum of density over the cells"},
    [HEIGHT] = {"height", "the mean layer index of the smoke", "cells"},
    [MAX_SPEED] = GAS_METRIC_MAX_SPEED,
    [KINETIC] = {"kinetic", "kinetic energy, for a gas of unit density", .headline = true,
                 .label = "kinetic energy"},
    [DIVERGENCE] = GAS_METRIC_DIVERGENCE,
    [TRACERS] = {"tracers", "tracer particles alive"},
    [U_MIN] = {"u_min", "the least u on the line x = 0.5", .preset = "cavity"},
    [W_MAX] = {"w_max", "the greatest w on the line z = 0.5", .preset = "cavity"},
    [W_MIN] = {"w_min", "the least w on the line z = 0.5", .preset = "cavity"},
    [DRAG] = {"drag", "the air's force on the body, along the wind", "N", IN_TUNNELS},
    [LIFT] = {"lift", "the air's force on the body, upwards", "N", IN_TUNNELS},
    [CD] = {"cd", "the drag over the dynamic pressure and the area", IN_TUNNELS, .headline = true,
            .label = "drag, cd"},
    [CL] = {"cl", "the lift over the dynamic pressure and the area", IN_TUNNELS, .headline = true,
            .label = "lift, cl"},
    [STROUHAL] = {"strouhal",
                  "the frequency of the lift, times length over wind; 0 if it is steady",
                  IN_TUNNELS},
    [REYNOLDS] = {"reynolds",
                  "wind times the body's length or thickness, the larger, over viscosity",
                  IN_TUNNELS},
    [BLOCKAGE] = {"blockage", "the share of the tunnel that the body fills; keep it under 0.1",
                  IN_TUNNELS},
    [LAYER_CELLS] = {"layer_cells", "cells across the boundary layer; under 3 it is not resolved",
                     "cells", IN_TUNNELS, .label = "boundary layer"},
};

static const struct tool TOOLS[] = {AIR_STIR_TOOL, AIR_SMOKE_TOOL};

static bool is_tunnel(const struct scene_context *context) {
    return context->preset == TUNNEL || context->preset == CYLINDER;
}

/* Setting one of nx and nz keeps the box's proportions; setting both may change them. */
static void keep_proportions(struct scene_context *context) {
    struct param_values *params = &context->params;
    const struct param_values preset = scene_preset_values(context->scene, context->preset);
    if (context->resumed || params->set_by_user[GAS_PARAM_NX] == params->set_by_user[GAS_PARAM_NZ])
        return;
    const int given = params->set_by_user[GAS_PARAM_NX] ? GAS_PARAM_NX : GAS_PARAM_NZ;
    const double factor = params->value[given] / preset.value[given];
    for (int row = GAS_PARAM_NX; row <= GAS_PARAM_NZ; row++)
        if (preset.value[row] > 1)
            param_suggest(context->scene->params, params, row, round(factor * preset.value[row]));
}

static void *create(struct scene_context *context, struct error *error) {
    struct smoke *smoke = ARENA_NEW(&context->arena, struct smoke, 1);
    struct world_patch patch = {0};
    if (context->input.count > 0 && !is_tunnel(context))
        error_set(error, ERROR_USAGE,
                  "this preset cannot --load; smoke:tunnel and smoke:cylinder take a shape");
    else if (is_tunnel(context) || context->preset == CAVITY)
        keep_proportions(context);
    if (!arena_check(&context->arena, error) ||
        (context->input.count > 0 &&
         !(is_tunnel(context) && tunnel_load(context, context->preset == CYLINDER, &patch, error))))
        return NULL;
    if (context->preset == CLASSIC) {
        for (int row = SMOKE_PARAM_REYNOLDS; row < SMOKE_PARAM_COUNT; row++)
            context->params.unused[row] = true;
        smoke->air = classic_create(context, error);
    } else if ((smoke->world = world_create(context, &patch, error))) {
        smoke->air = world_part_state(smoke->world, &air_part);
    }
    return smoke->air ? smoke : NULL;
}

static enum step_result step(void *state, struct error *error) {
    struct smoke *smoke = state;
    if (!smoke->world) {
        classic_step(smoke->air);
        return STEP_DONE;
    }
    const enum step_result result = world_step(smoke->world, error);
    if (is_tunnel(smoke->air->context))
        tunnel_follow(smoke->air, &smoke->shedding);
    return result;
}

static void measure_tunnel(const struct smoke *smoke, struct readings *readings) {
    const struct tunnel_reading reading = tunnel_measure(smoke->air, &smoke->shedding);
    const bool blocked = reading.limits.blockage > AIR_MAX_BLOCKAGE;
    const bool coarse = reading.limits.layer_cells < AIR_MIN_LAYER_CELLS;
    const bool slender = reading.limits.breadth_cells < AIR_MIN_BREADTH_CELLS;
    readings->value[DRAG] = reading.drag;
    readings->value[LIFT] = reading.lift;
    readings->value[CD] = reading.cd;
    readings->value[CL] = reading.cl;
    readings->value[STROUHAL] = reading.strouhal;
    readings->value[REYNOLDS] = reading.limits.reynolds;
    readings->value[BLOCKAGE] = reading.limits.blockage;
    readings->value[LAYER_CELLS] = reading.limits.layer_cells;
    readings->health[BLOCKAGE] = blocked ? HEALTH_BAD : HEALTH_GOOD;
    readings->health[LAYER_CELLS] = coarse ? HEALTH_BAD : HEALTH_GOOD;
    readings->health[CD] = readings->health[CL] =
        blocked || coarse || slender ? HEALTH_BAD : HEALTH_UNJUDGED;
}

static void measure(void *state, struct readings *readings) {
    const struct smoke *smoke = state;
    const struct air *air = smoke->air;
    const struct gas_totals totals = gas_total(&air->gas, 0);
    readings->value[MASS] = totals.content[GAS_SMOKE];
    readings->value[HEIGHT] = totals.smoke_layer;
    readings->value[MAX_SPEED] = totals.max_speed;
    readings->value[KINETIC] = totals.kinetic;
    readings->value[DIVERGENCE] = air->gas.divergence;
    readings->value[TRACERS] = air->tracers.count;
    if (air->context->preset == CAVITY) {
        const struct cavity_extremes extremes = cavity_measure(&air->gas);
        readings->value[U_MIN] = extremes.u_min;
        readings->value[W_MAX] = extremes.w_max;
        readings->value[W_MIN] = extremes.w_min;
    }
    if (is_tunnel(air->context))
        measure_tunnel(smoke, readings);
}

static void draw(void *state, struct display_list *list) {
    const struct smoke *smoke = state;
    if (smoke->world)
        world_draw(smoke->world, list);
    else
        classic_draw(smoke->air, list);
}

static void visit(void *state, struct state_visitor *visitor) {
    struct smoke *smoke = state;
    if (smoke->world)
        world_visit(smoke->world, visitor);
    else
        air_visit(smoke->air, visitor);
    if (is_tunnel(smoke->air->context))
        STATE_VISIT(visitor, "shedding", (double *)&smoke->shedding,
                    sizeof smoke->shedding / sizeof(double));
}

static void visit_definition(void *state, struct state_visitor *visitor) {
    const struct smoke *smoke = state;
    if (smoke->world)
        world_visit_definition(smoke->world, visitor);
}

static bool restore(void *state, struct error *error) {
    const struct smoke *smoke = state;
    return smoke->world ? world_restore(smoke->world, error) : air_restore(smoke->air, error);
}

static void use_tool(void *state, const struct tool_event *event) {
    air_use_tool(((const struct smoke *)state)->air, event->tool, event);
}

static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    return air_to_dataset(((const struct smoke *)state)->air, data, error);
}

static bool save_world(void *state, const char *path, FILE *out, struct error *error) {
    const struct smoke *smoke = state;
    return smoke->world ? world_save(smoke->world, path, out, error)
                        : error_usage(error, "smoke:classic is no world; save another preset");
}

const struct scene smoke_scene = {
    .name = "smoke",
    .summary = "the Navier-Stokes equations on a 3D grid, ray cast",
    .about =
        "Air is solved on a staggered grid by Stable Fluids: it is carried along itself, lifted "
        "by the smoke, and kept from piling up by pressure. Stir it, add smoke, or raise the "
        "wind. Set render to look inside, and pressure to none to see what the solve is for.",
    .best_glyphs = GLYPHS_MIXED,
    .takes_slab = true,
    .save_formats = GRID_SAVE_FORMATS | 1U << SAVE_WORLD,
    .loads_files = true,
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
    .visit = visit,
    .use_tool = use_tool,
    .restore = restore,
    .visit_definition = visit_definition,
    .save_world = save_world,
    .to_dataset = to_dataset,
};
