/* Particle water in a tank: the scene's tables. */
#include "water.h"

#include "kinetty/world/tank.h"

static const struct param PARAMS[] = {
    [WATER_DT] = {"dt", "time step, with all its sub-steps", "s", .initial = 0.025, .low = 1e-4,
                  .high = 100, .live = true},
    [WATER_PARTICLES] = {"particles", "number of particles", .initial = 5000, .low = 100,
                         .high = 4e6, .whole = true},
    [WATER_METHOD] = {"method", "how particles keep apart", .initial = PARTICLE_PBF,
                      .choices = particle_water_solvers},
    [WATER_ITERATIONS] = {"iterations", "rounds of corrections in a sub-step (not for force)",
                          .initial = 3, .low = 1, .high = 50, .whole = true, .live = true},
    [WATER_SUBSTEPS] = {"substeps", "sub-steps in a step; 0 for as many as the depth needs",
                        .initial = 0, .low = 0, .high = 100, .whole = true, .live = true},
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
                    .choices = particle_water_views, .live = true},
};

static const struct preset PRESETS[] = {
    [WATER_SPLASH] = {"splash"}, [WATER_CLASSIC] = {"classic"}, [WATER_FORCE] = {"force"},
    [WATER_FLOAT] = {"float"},   [WATER_DAM] = {"dam"},         [WATER_WHEEL] = {"wheel"},
};

static const struct metric METRICS[] = {
    [METRIC_PARTICLES] = {"particles", "number of particles"},
    [METRIC_KINETIC] = {"kinetic", "kinetic energy of the water over its mass", "J/kg",
                        .headline = true, .label = "motion"},
    [METRIC_LEVEL] = {"level", "mean height of the surface above the floor", "m"},
    [METRIC_COMPRESSION] = {"compression",
                            "mean excess of density; for balls, overlap over diameter",
                            .headline = true, .label = "squeezed by",
                            .remedy = "lower dt, or raise substeps"},
    [METRIC_ESCAPED] = {"escaped", "particles outside the tank or inside a wall"},
    [METRIC_DAM_TIME] = {"dam_time", "time times sqrt(2 g / a), for a column of width a",
                         .preset = "dam"},
    [METRIC_FRONT] = {"front", "distance of the front from the back wall, over a", .preset = "dam",
                      .headline = true, .label = "front"},
    [METRIC_SUBMERGED] = {"submerged", "share of the box's volume below the level",
                          .preset = "float", .headline = true, .label = "box under water"},
    [METRIC_SPIN] = {"spin", "how fast the wheel turns, clockwise", "rad/s", .preset = "wheel",
                     .headline = true, .label = "wheel's spin"},
};

enum { TOOL_BOX = 4 };

static const struct tool TOOLS[] = {
    TANK_SHAKE_TOOL,
    {"tilt", "hold to tip the tank towards the pointer", .held = true},
    PUSH_WATER_TOOL,
    POUR_WATER_TOOL,
    [TOOL_BOX] = {"box", "click to drop the box; right click removes it"},
    WORLD_GRAB_TOOL,
};

static void *create(struct scene_context *context, struct error *error) {
    return context->resumed       ? water_resume(context, error)
           : context->input.count ? water_load(context, error)
                                  : world_create(context, NULL, error);
}

static void use_tool(void *state, const struct tool_event *event) {
    struct world *world = state;
    world_use_tool(world, event);
    if (event->tool == TOOL_BOX && event->secondary)
        world->bodies.items[BODY_BOX].absent = true;
    else if (event->tool == TOOL_BOX && event->phase == TOOL_PRESS)
        water_drop_box(world, particle_water_pointer(particle_water_of(world), event).origin);
}

const struct scene water_scene = {
    .name = "water",
    .summary = "particles that splash in a tank",
    .about = "Water is thousands of particles, each moved until it is no more crowded than water "
             "at rest. Shake or tilt the tank, pour more in, or drop a box and change box_density. "
             "Set paddle to 0 to let it settle, and show to see the particles. --load takes a "
             "text drawing: # is wall, and any other character is water.",
    .best_glyphs = GLYPHS_MIXED,
    .loads_files = true,
    .save_formats = POINT_SAVE_FORMATS | 1U << SAVE_WORLD,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .create = create,
    .step = world_step,
    .measure = water_measure,
    .draw = world_draw,
    .visit = world_visit,
    .use_tool = use_tool,
    .restore = world_restore,
    .to_dataset = world_to_dataset,
    .visit_definition = world_visit_definition,
    .save_world = world_save,
};
