/* Free-surface water in a tank: the scene's tables, its step and its readings. */
#include "waves.h"

static const double WORST_VOLUME_ERROR = 0.02, WORST_DIVERGENCE = 1e-3;
static const float BEACH_WIDTH = 0.2F; /* of the tank's shorter side */
static const double WATER_DENSITY = 1000;

static const struct param PARAMS[] = {
    [DT] = {"dt", "time step; slosh suits it to the period", "s", 0.008, 1e-6, 1, .live = true},
    [LENGTH] = {"length", "length of the tank", "m", 1, 0.01, 1000},
    [DEPTH] = {"depth", "depth of the water, or height of the dam's column", "m", 0.17, 0, 1000},
    [WIDTH] = {"width", "width of the tank; 0 suits it to the length", "m", 0, 0, 1000},
    [HEIGHT] = {"height", "height of the tank's lid; 0 suits it to the depth", "m", 0, 0, 1000},
    [CELLS] = {"cells", "grid cells along the tank; a shallow slosh takes more", NULL, 72, 12, 256,
               .whole = true},
    [GRAVITY] = {"gravity", "acceleration of gravity", "m/s2", 9.81, 0.01, 300, .live = true},
    [VISCOSITY] = {"viscosity", "kinematic viscosity, which calms the shortest waves first", "m2/s",
                   0, 0, 0.1, .live = true},
    [TILT] = {"tilt", "lowers the tank's right end", "degrees", 0, -60, 60, .live = true},
    [AMPLITUDE] = {"amplitude",
                   "height of the first standing wave, as a share of the depth at most", NULL, 0, 0,
                   0.6},
    [DROP_SIZE] = {"drop_size", "diameter of a drop over the tank's length", NULL, 0.11, 0.02, 0.3,
                   .live = true},
    [DROP_HEIGHT] = {"drop_height", "fall of a drop over the tank's length", NULL, 0.3, 0, 2,
                     .live = true},
    [DROP_INTERVAL] = {"drop_interval", "time between drops; 0 for none", "s", 0, 0, 100,
                       .live = true},
    [BEACH] = {"beach", "damping by the walls, which keeps waves from coming back", "1/s", 0, 0,
               100, .live = true},
    [PILLAR] = {"pillar", "a pillar stands in the water's way", .choices = param_off_on},
    [CORRECTION] = {"correction", "gives back the volume that the grid loses", .initial = 1,
                    .choices = param_off_on, .live = true},
};

static const struct preset PRESETS[] = {
    [PRESET_DROP] = {"drop", "drops fall into a basin: a crater, a jet and rings",
                     "viscosity=8e-4 drop_interval=1.8 beach=10", .pace = 0.24, .head_start = 0.15,
                     .view = {.yaw = 16, .pitch = 37, .orbit = 2, .sway = 12}},
    [PRESET_SLOSH] = {"slosh", "a standing wave keeps the period of linear theory",
                      "dt=0.026 depth=0.375 cells=48 amplitude=0.18", .pace = 0.78,
                      .view = {.yaw = 4, .pitch = 22, .orbit = 2, .sway = 12}},
    [PRESET_DAM] = {"dam", "a column of water collapses, as in Martin and Moyce's experiment",
                    "dt=0.005 length=1.2 depth=0.4 viscosity=5e-4 pillar=on", .pace = 0.15,
                    .duration = 4, .view = {.yaw = -24, .pitch = 28, .orbit = 2, .sway = 12}},
};

enum {
    VOLUME,
    VOLUME_ERROR,
    KINETIC,
    DIVERGENCE,
    WALL_HEIGHT,
    PERIOD_THEORY,
    DAM_TIME,
    FRONT,
    VOLUME_RESTORED,
    SUBSTEPS,
};

static const struct metric METRICS[] = {
    [VOLUME] = {"volume", "volume of the water", "m3"},
    [VOLUME_ERROR] = {"volume_error", "relative error of the volume, counting what came and went",
                      .headline = true},
    [KINETIC] = {"kinetic", "kinetic energy", "J", .headline = true},
    [DIVERGENCE] = {"divergence", "divergence in the water, after projection over before"},
    [WALL_HEIGHT] = {"wall_height", "height of the surface at the left wall", "m", "slosh", true},
    [PERIOD_THEORY] = {"period_theory", "period by linear theory", "s", "slosh"},
    [DAM_TIME] = {"dam_time", "time in units of sqrt(a / 2g), for a column of width a", NULL,
                  "dam"},
    [FRONT] = {"front", "distance of the front from the left wall, over a", NULL, "dam", true},
    [VOLUME_RESTORED] = {"volume_restored",
                         "all that the correction has given back, over the volume"},
    [SUBSTEPS] = {"substeps", "sub-steps in the last step"},
};

static const struct tool TOOLS[] = {
    [TOOL_DROP] = {"drop", "click to let a drop of water fall there"},
    [TOOL_BALL] = {"ball", "drag a ball through the water", .held = true},
    [TOOL_TILT] = {"tilt", "drag to tilt the tank", .held = true},
};

static void *create(struct scene_context *context, struct error *error) {
    struct waves *waves = ARENA_NEW(&context->arena, struct waves, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    waves->context = context;
    return waves_build_tank(waves, error) ? waves : NULL;
}

static enum step_result step(void *state, struct error *error) {
    struct waves *waves = state;
    const struct scene_context *context = waves->context;
    const float dt = scene_float(context, DT), gravity = scene_float(context, GRAVITY);
    const float longest = free_surface_longest_step(waves->water, gravity);
    if (dt > longest) {
        error_set(error, ERROR_USAGE,
                  "dt=%g is too long for the waves in this tank; use at most %.2g", dt,
                  0.9 * longest);
        return STEP_FAILED;
    }
    waves_advance_tilt(waves);
    waves_advance_drops(waves);
    const vec3 ball_velocity = waves_ball_velocity(waves), size = waves_tank_size(waves);
    const struct turn back = turn_inverse(waves_turn(waves));
    waves_place_solids(waves, ball_velocity);
    free_surface_advance(waves->water, &(struct free_surface_step){
                                           .dt = dt,
                                           .gravity = turn_vector(&back, (vec3){0, 0, -gravity}),
                                           .viscosity = scene_float(context, VISCOSITY),
                                           .beach_width = BEACH_WIDTH * min_float(size.x, size.y),
                                           .beach_rate = scene_float(context, BEACH),
                                           .correct_volume = scene_int(context, CORRECTION),
                                           .project_twice = context->preset == PRESET_SLOSH,
                                       });
    waves_move_ball(waves, ball_velocity);
    return STEP_DONE;
}

/* How far the water reaches from the tank's lower left edge, as a mean over the width. */
static double reach_along(const struct free_surface *water, int axis) {
    const int count = water->grid.size[GRID_Y];
    double sum = 0;
    for (int j = 0; j < count; j++)
        sum += level_set_crossing(&water->level, (const int[]){0, j, 0}, axis) + 0.5;
    return sum / count * water->grid.spacing;
}

static enum health judged(double error, double worst) {
    return fabs(error) <= worst ? HEALTH_GOOD : HEALTH_BAD;
}

static void measure(void *state, struct readings *readings) {
    const struct waves *waves = state;
    const struct scene_context *context = waves->context;
    const struct free_surface *water = waves->water;
    const double expected = water->ledger.expected, column = waves_column_width(context);
    double *value = readings->value;
    value[VOLUME] = free_surface_volume(water);
    value[VOLUME_ERROR] = expected > 0 ? value[VOLUME] / expected - 1 : 0;
    value[VOLUME_RESTORED] = expected > 0 ? water->ledger.restored / expected : 0;
    value[KINETIC] = WATER_DENSITY * free_surface_kinetic(water);
    value[DIVERGENCE] = water->divergence;
    value[SUBSTEPS] = water->substeps;
    value[WALL_HEIGHT] = reach_along(water, GRID_Z);
    value[PERIOD_THEORY] = waves_period(context);
    if (column > 0) {
        value[DAM_TIME] = context->time * sqrt(2 * scene_param(context, GRAVITY) / column);
        value[FRONT] = reach_along(water, GRID_X) / column;
    }
    readings->health[VOLUME_ERROR] = judged(value[VOLUME_ERROR], WORST_VOLUME_ERROR);
    readings->health[DIVERGENCE] = judged(value[DIVERGENCE], WORST_DIVERGENCE);
}

static void visit(void *state, struct state_visitor *visitor) {
    struct waves *waves = state;
    free_surface_visit(waves->water, visitor);
    STATE_VISIT(visitor, "drop_center", &waves->drops.center[0], MAX_DROPS);
    STATE_VISIT(visitor, "drop_speed", &waves->drops.speed[0], MAX_DROPS);
    STATE_VISIT(visitor, "drop_radius", &waves->drops.radius[0], MAX_DROPS);
    STATE_VISIT(visitor, "drop_passing", &waves->drops.passing[0], MAX_DROPS);
    STATE_VISIT(visitor, "drop_wait", &waves->drops.wait, 1);
    STATE_VISIT(visitor, "volume_to_drain", &waves->drops.to_drain, 1);
    STATE_VISIT(visitor, "ball_center", &waves->ball.center, 1);
    STATE_VISIT(visitor, "ball_target", &waves->ball.target, 1);
    STATE_VISIT(visitor, "ball_present", &waves->ball.present, 1);
    STATE_VISIT(visitor, "ball_held", &waves->ball.held, 1);
    STATE_VISIT(visitor, "tilt_now", &waves->tilt.now, 1);
    STATE_VISIT(visitor, "tilt_asked", &waves->tilt.asked, 1);
}

/* The state holds no counts or indices, so there is nothing to refuse. */
static bool restore(void *state, struct error *error) {
    (void)error;
    struct waves *waves = state;
    if (waves->ball.held)
        waves_use_tool(waves, &(struct tool_event){.tool = TOOL_BALL, .phase = TOOL_RELEASE});
    waves->tilt.asked = (vec3){0, 0, 0};
    waves_place_solids(waves, (vec3){0, 0, 0});
    return true;
}

const struct scene waves_scene = {
    .name = "waves",
    .summary = "water with a free surface, by a level set",
    .about =
        "The flow carries the distance to the water's surface, and the pressure is zero there. "
        "Let drops fall, drag a ball through the water or tilt the tank. With beach=0 the "
        "rings come back from the walls and cross.",
    .best_glyphs = GLYPHS_MIXED,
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
    .draw = waves_draw,
    .visit = visit,
    .use_tool = waves_use_tool,
    .restore = restore,
};
