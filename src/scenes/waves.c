/* Water with a free surface in a tank: the scene's tables and its readings. */
#include "kinetty/world/flow.h"
#include "kinetty/world/grid_water.h"

static const double WORST_VOLUME_ERROR = 0.02, CRITICAL_VOLUME_ERROR = 0.1, WORST_DIVERGENCE = 1e-3;

enum {
    DT = PARAM_DT,
    LENGTH,
    DEPTH,
    WIDTH,
    HEIGHT,
    CELLS,
    GRAVITY,
    VISCOSITY,
    TILT,
    AMPLITUDE,
    DROP_SIZE,
    DROP_HEIGHT,
    DROP_INTERVAL,
    BEACH,
    PILLAR,
    CORRECTION,
    SHOW,
};

static const struct param PARAMS[] = {
    [DT] = {"dt", "time step; slosh suits it to the period", "s", 0.008, 1e-6, 1, .live = true},
    [LENGTH] = {"length", "length of the tank", "m", 1, 0.01, 1000},
    [DEPTH] = {"depth", "depth of the water, or height of the dam's column", "m", 0.17, 0, 1000},
    [WIDTH] = {"width", "width of the tank; 0 suits it to the length", "m", 0, 0, 1000},
    [HEIGHT] = {"height", "height of the tank's lid; 0 suits it to the depth", "m", 0, 0, 1000},
    [CELLS] = {"cells", "grid cells along the tank; a shallow slosh takes more", NULL, 72, 12, 256,
               .whole = true},
    [GRAVITY] = {"gravity", "acceleration of gravity", "m/s^2", 9.81, 0.01, 300, .live = true},
    [VISCOSITY] = {"viscosity", "kinematic viscosity, which calms the shortest waves first",
                   "m^2/s", 0, 0, 0.1, .live = true},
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
    [CORRECTION] = {"correction", "gives back the volume that moving bodies gain or lose",
                    .initial = 1, .choices = param_off_on, .live = true},
    [SHOW] = FLOW_SHOW_PARAM,
};

static const struct preset PRESETS[] = {{"drop"}, {"slosh"}, {"dam"}, {"float"}, {"settle"}};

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
    CORK_LIFT,
    WOOD_LIFT,
    SMALL_SPEED,
    LARGE_SPEED,
};

static const struct metric METRICS[] = {
    [VOLUME] = {"volume", "volume of the water", "m^3"},
    [VOLUME_ERROR] = {"volume_error", "relative error of the volume, counting what came and went",
                      .headline = true, .label = "volume error",
                      .remedy = "set correction=on, or raise cells"},
    [KINETIC] = {"kinetic", "kinetic energy", "J", .headline = true, .label = "motion"},
    [DIVERGENCE] = {"divergence", "divergence in the water, after projection over before"},
    [WALL_HEIGHT] = {"wall_height", "height of the surface at the left wall", "m", "slosh", true,
                     "height at wall"},
    [PERIOD_THEORY] = {"period_theory", "period by linear theory", "s", "slosh"},
    [DAM_TIME] = {"dam_time", "time in units of sqrt(a / 2g), for a column of width a", NULL,
                  "dam"},
    [FRONT] = {"front", "distance of the front from the left wall, over a", NULL, "dam", true,
               "front"},
    [VOLUME_RESTORED] = {"volume_restored",
                         "all that the correction has given back, over the volume"},
    [SUBSTEPS] = {"substeps", "sub-steps in the last step"},
    [CORK_LIFT] = {"cork_lift", "the water's lift on the cork, over the weight of as much water",
                   NULL, "float"},
    [WOOD_LIFT] = {"wood_lift",
                   "the same for the wood; at rest, the share of it that is under water", NULL,
                   "float", true, "wood under water"},
    [SMALL_SPEED] = {"small_speed", "how fast the smallest ball sinks", "m/s", "settle", true,
                     "small ball"},
    [LARGE_SPEED] = {"large_speed", "how fast the largest ball sinks", "m/s", "settle", true,
                     "large ball"},
};

static const struct tool TOOLS[] = {
    GRID_WATER_DROP_TOOL,
    GRID_WATER_BALL_TOOL,
    {"tilt", "drag to tilt the tank", .held = true},
    WORLD_GRAB_TOOL,
};

/* How far the water reaches from the tank's lower left edge, as a mean over the width. */
static double reach_along(const struct free_surface *water, int axis) {
    const int count = water->grid.size[GRID_Y];
    double sum = 0;
    for (int j = 0; j < count; j++)
        sum += volume_fraction_crossing(&water->liquid, (const int[]){0, j, 0}, axis) + 0.5;
    return sum / count * water->grid.spacing;
}

/* Of the lowest mode by linear theory; 0 in an empty tank. */
static double period_in_theory(const struct scene_context *context) {
    const double k = PI / scene_param(context, LENGTH), height = scene_param(context, HEIGHT);
    const double depth = fmin(scene_param(context, DEPTH), height > 0 ? height : INFINITY);
    return depth > 0 ? 2 * PI / sqrt(scene_param(context, GRAVITY) * k * tanh(k * depth)) : 0;
}

static double lift_on(const struct world *world, size_t body) {
    return world->fluid_force[body].z /
           (world->definition->water->density * scene_param(world->context, GRAVITY) *
            shape_mass_properties(&world->bodies.items[body].shape).volume);
}

/* The bodies are in the order of the presets' files. */
static void measure_bodies(const struct world *world, double *value) {
    if (world->bodies.count > 2) {
        value[CORK_LIFT] = lift_on(world, 0);
        value[WOOD_LIFT] = lift_on(world, 1);
        value[SMALL_SPEED] = 0 - world->bodies.items[0].velocity.z;
        value[LARGE_SPEED] = 0 - world->bodies.items[2].velocity.z;
    }
}

static enum health judged(double error, double worst) {
    return fabs(error) <= worst ? HEALTH_GOOD : HEALTH_BAD;
}

static void measure(void *state, struct readings *readings) {
    const struct world *world = state;
    const struct scene_context *context = world->context;
    const struct free_surface *water = grid_water_of(world);
    const double column = fmin(scene_param(context, DEPTH), scene_param(context, LENGTH)) / 2;
    double *value = readings->value;
    grid_water_part.measure_volume(world_part_state(world, &grid_water_part), &value[VOLUME_ERROR],
                                   &value[VOLUME_RESTORED]);
    value[VOLUME] = free_surface_volume(water);
    value[KINETIC] = world->definition->water->density * free_surface_kinetic(water);
    value[DIVERGENCE] = water->divergence;
    value[SUBSTEPS] = water->substeps;
    value[WALL_HEIGHT] = reach_along(water, GRID_Z);
    value[PERIOD_THEORY] = period_in_theory(context);
    if (column > 0) {
        value[DAM_TIME] = context->time * sqrt(2 * scene_param(context, GRAVITY) / column);
        value[FRONT] = reach_along(water, GRID_X) / column;
    }
    measure_bodies(world, value);
    readings->health[VOLUME_ERROR] = fabs(value[VOLUME_ERROR]) > CRITICAL_VOLUME_ERROR
                                         ? HEALTH_CRITICAL
                                         : judged(value[VOLUME_ERROR], WORST_VOLUME_ERROR);
    readings->health[DIVERGENCE] = judged(value[DIVERGENCE], WORST_DIVERGENCE);
}

const struct scene waves_scene = {
    .name = "waves",
    .summary = "water with a free surface, on a grid",
    .about =
        "The flow carries the fraction of each cell that is water, and the pressure is zero at "
        "the surface. Let drops fall, drag a ball through the water or tilt the tank. With "
        "beach=0 the rings come back from the walls and cross.",
    .best_glyphs = GLYPHS_MIXED,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .takes_slab = true,
    .save_formats = GRID_SAVE_FORMATS | 1U << SAVE_WORLD,
    .create = world_scene_create,
    .measure = measure,
    WORLD_SCENE_FUNCTIONS,
};
