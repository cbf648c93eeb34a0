/* Particle water in a tank: the scene's tables. */
#include "water.h"

static const char *const METHODS[] = {
    [PFLUID_POSITION] = "position", [PFLUID_FORCE] = "force", [PFLUID_PBF] = "pbf", NULL};
static const char *const SHOWS[] = {
    [SHOW_LIQUID] = "liquid", [SHOW_SPEED] = "speed", [SHOW_PRESSURE] = "pressure", NULL};

static const struct param PARAMS[] = {
    [WATER_DT] = {"dt", "time step, with all its sub-steps", "s", .initial = 0.025, .low = 1e-4,
                  .high = 100, .live = true},
    [WATER_PARTICLES] = {"particles", "number of particles", .initial = 5000, .low = 100,
                         .high = 4e6, .whole = true},
    [WATER_METHOD] = {"method", "how particles keep apart", .initial = PFLUID_PBF,
                      .choices = METHODS},
    [WATER_ITERATIONS] = {"iterations", "rounds of corrections in a sub-step (not for force)",
                          .initial = 3, .low = 1, .high = 50, .whole = true, .live = true},
    [WATER_SUBSTEPS] = {"substeps", "sub-steps in a step; unless set, as many as the depth needs",
                        .initial = 5, .low = 1, .high = 100, .whole = true, .live = true},
    [WATER_GRAVITY] = {"gravity", "acceleration of gravity", "m/s^2", .initial = 9.81, .low = 0.01,
                       .high = 1000, .live = true},
    [WATER_VISCOSITY] = {"viscosity", "kinematic viscosity (for pbf)", "m^2/s", .initial = 0.001,
                         .low = 0, .high = 10, .live = true},
    [WATER_LENGTH] = {"length", "length of the tank, along x", "m", .initial = 2, .low = 0.001,
                      .high = 1e5},
    [WATER_WIDTH] = {"width", "width of the tank, along y", "m", .initial = 0.8, .low = 0.001,
                     .high = 1e5},
    [WATER_HEIGHT] = {"height", "height of the tank", "m", .initial = 1.3, .low = 0.001,
                      .high = 1e5},
    [WATER_FILL] = {"fill", "share of the tank that the water takes", .initial = 0.27, .low = 0.001,
                    .high = 0.9},
    [WATER_PADDLE] = {"paddle", "stroke of the paddle over the tank's length; 0 stops it",
                      .initial = 0, .low = 0, .high = 0.5, .live = true},
    [WATER_PERIOD] = {"period", "time of one stroke of the paddle", "s", .initial = 1.7, .low = 0.1,
                      .high = 1000, .live = true},
    [WATER_TILT] = {"tilt", "lean of the tank to the right", "degrees", .initial = 0, .low = -90,
                    .high = 90, .live = true},
    [WATER_BOX_DENSITY] = {"box_density", "density of the box, where water is 1", .initial = 0.5,
                           .low = 0.1, .high = 20, .live = true},
    [WATER_BOX_SIZE] = {"box_size", "length of the box over the tank's shortest side",
                        .initial = 0.6, .low = 0.2, .high = 0.7},
    [WATER_SHOW] = {"show", "the liquid, or its particles coloured by speed or pressure",
                    .initial = SHOW_LIQUID, .choices = SHOWS, .live = true},
};

/* Balls of radius 8, which settle ten deep and fall by 0.1 a step. */
#define CLASSIC_TANK                                                            \
    "dt=1 gravity=0.1 particles=3600 length=480 width=160 height=384 fill=0.5 " \
    "period=200"

static const struct preset PRESETS[] = {
    [WATER_SPLASH] = {"splash", "a paddle drives waves that break against the far wall",
                      "dt=0.02 paddle=0.2", .pace = 0.6, .head_start = 0.5,
                      .view = {.yaw = 13, .pitch = 19, .orbit = 3, .sway = 15}},
    [WATER_CLASSIC] = {"classic", "balls that overlap are pushed apart, three times a step",
                       "method=position " CLASSIC_TANK, .pace = 90, .duration = 1200,
                       .view = {.yaw = 18, .pitch = 18, .orbit = 3, .sway = 16}},
    [WATER_FORCE] = {"force", "the same balls repel each other by springs, and carry a box",
                     "method=force box_size=0.7 " CLASSIC_TANK, .pace = 90, .duration = 1200,
                     .view = {.yaw = 18, .pitch = 18, .orbit = 3, .sway = 16}},
    [WATER_FLOAT] = {"float", "a box falls in, bobs, and floats or sinks by its density",
                     "length=1.5 width=0.9 height=1 fill=0.42", .pace = 0.75, .duration = 12,
                     .view = {.yaw = 22, .pitch = 22, .orbit = 3, .sway = 16}},
    [WATER_DAM] = {"dam", "a column collapses, as in Martin and Moyce's experiment",
                   "dt=0.0125 length=1.8 width=0.5 height=1 fill=0.18", .pace = 0.375,
                   .duration = 5, .view = {.yaw = 12, .pitch = 16, .orbit = 2, .sway = 10}},
};

static const struct metric METRICS[] = {
    [METRIC_PARTICLES] = {"particles", "number of particles"},
    [METRIC_KINETIC] = {"kinetic", "kinetic energy of the water over its mass", "J/kg",
                        .headline = true},
    [METRIC_LEVEL] = {"level", "mean height of the surface above the floor", "m"},
    [METRIC_COMPRESSION] = {"compression",
                            "mean excess of density; for balls, overlap over diameter",
                            .headline = true},
    [METRIC_ESCAPED] = {"escaped", "particles outside the tank or inside a wall"},
    [METRIC_DAM_TIME] = {"dam_time", "time times sqrt(2 g / a), for a column of width a",
                         .preset = "dam"},
    [METRIC_FRONT] = {"front", "distance of the front from the back wall, over a", .preset = "dam",
                      .headline = true},
    [METRIC_SUBMERGED] = {"submerged", "share of the box's volume below the level",
                          .preset = "float", .headline = true},
};

static const struct tool TOOLS[] = {
    [WATER_SHAKE] = {"shake", "hold to shake the tank; drag to swing it", .held = true},
    [WATER_TIP] = {"tilt", "hold to tip the tank towards the pointer", .held = true},
    [WATER_PUSH] = {"push", "hold to push water away; right button pulls", .held = true},
    [WATER_POUR] = {"pour", "hold to pour water in", .held = true},
    [WATER_DROP_BOX] = {"box", "click to drop the box; right click removes it"},
};

const struct scene water_scene = {
    .name = "water",
    .summary = "particles that splash in a tank",
    .about = "Water is thousands of particles, each moved until it is no more crowded than water "
             "at rest. Shake or tilt the tank, pour more in, or drop a box and change box_density. "
             "Set paddle to 0 to let it settle, and show to see the particles. --load takes a "
             "text drawing: # is wall, and any other character is water.",
    .best_glyphs = GLYPHS_MIXED,
    .loads_files = true,
    .save_formats = POINT_SAVE_FORMATS,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .create = water_create,
    .step = water_step,
    .measure = water_measure,
    .draw = water_draw,
    .visit = water_visit,
    .use_tool = water_use_tool,
    .restore = water_restore,
    .to_dataset = water_to_dataset,
};
