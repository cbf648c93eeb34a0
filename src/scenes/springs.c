/* The scene `springs`. Its presets are the worlds in worlds/springs. */
#include "mass_spring_params.h"

static const struct param PARAMS[] = {
    MASS_SPRING_PARAMS(0.05),
    {"collisions", "balls bounce off each other", .initial = 1, .choices = param_off_on,
     .live = true},
    {"kick", "speed at which the floor tosses what lies on it", "m/s", 8, 0, 30, .live = true},
    {"mass", "of a new ball", "kg", 1, 0.01, 1000, .live = true},
    {"radius", "of a new ball", "m", 0.48, 0.01, 100, .live = true},
    {"drag", "force on a new ball, over its speed", "kg/s", 0.02, 0, 100, .live = true},
    {"restitution", "share of its speed that a new ball keeps in a bounce", NULL, 0.88, 0, 1,
     .live = true},
    {"stiffness", "of a new spring", "N/m", 60, 0.001, 1e6, .live = true},
    {"rest_length", "of a new spring; 0 for the length as placed", "m", 0, 0, 1000, .live = true},
    {"strength", "pull that breaks a new spring; 0 for never", "N", 150, 0, 1e6, .live = true},
    {"balls", "loose balls at the start; 0 empties the sandbox", NULL, 3, 0, 2000, .whole = true},
    {"capacity", "most balls that the scene can hold", NULL, 256, 1, 4096, .whole = true},
};

enum { CAPACITY = COUNT_OF(PARAMS) - 1 };

static const struct preset PRESETS[] = {{"sandbox"}, {"classic"}, {"slinky"},
                                        {"cradle"},  {"jelly"},   {"empty"}};

enum { MASSES, LINKS, BROKEN, COLLISIONS, KINETIC, POTENTIAL, ENERGY, MOMENTUM, HIGHEST, LOWEST };

static const struct metric METRICS[] = {
    [MASSES] = {"masses", "number of balls, fixed ones too", .headline = true, .label = "balls"},
    [LINKS] = {"springs", "springs that still hold", .headline = true},
    [BROKEN] = {"broken", "springs that broke or were cut"},
    [COLLISIONS] = {"collisions", "impacts of one ball on another so far"},
    [KINETIC] = {"kinetic", "kinetic energy", "J"},
    [POTENTIAL] = {"potential", "energy of height above z = 0, and of the springs", "J"},
    [ENERGY] = {"energy", "kinetic and potential together", "J", .headline = true},
    [MOMENTUM] = {"momentum", "size of the total momentum", "kg m/s"},
    [HIGHEST] = {"highest", "height of the highest free ball", "m"},
    [LOWEST] = {"lowest", "height of the lowest free ball", "m"},
};

static const struct tool TOOLS[] = {
    TOOL_PLACE,       TOOL_FIX,
    TOOL_CHAIN,       {"grab", "drag a ball; let go on the move to throw it", .held = true},
    TOOL_CUT_SPRINGS, TOOL_DELETE};

static void *create(struct scene_context *context, struct error *error) {
    struct world *world = world_create(context, NULL, error);
    const size_t slots = world ? world_masses(world)->masses.capacity : 0;
    if (!context->resumed && context->params.set_by_user[CAPACITY] &&
        (double)slots > scene_param(context, CAPACITY)) {
        error_set(error, ERROR_USAGE,
                  "this preset starts with %zu balls; raise capacity to that or more", slots);
        return NULL;
    }
    param_suggest(context->scene->params, &context->params, CAPACITY, (double)slots);
    return world;
}

static void measure(void *state, struct readings *readings) {
    struct world *world = state;
    const struct mass_spring *network = world_masses(world);
    const struct mass_spring_totals totals =
        mass_spring_totals(network, world_refresh(world)->gravity);
    readings->value[MASSES] = (double)totals.masses;
    readings->value[LINKS] = (double)totals.links;
    readings->value[BROKEN] = (double)network->broken;
    readings->value[COLLISIONS] = (double)network->collisions;
    readings->value[KINETIC] = totals.kinetic;
    readings->value[POTENTIAL] = totals.potential;
    readings->value[ENERGY] = totals.kinetic + totals.potential;
    readings->value[MOMENTUM] = totals.momentum;
    readings->value[HIGHEST] = totals.highest;
    readings->value[LOWEST] = totals.lowest;
}

const struct scene springs_scene = {
    .name = "springs",
    .summary = "a sandbox of balls and springs",
    .about =
        "Balls fall, bounce and collide, and springs pull by Hooke's law until they break. Choose "
        "a tool to place balls, chain them, throw them or cut them loose. The parameters describe "
        "the next ball and the next spring that you make.",
    .best_glyphs = GLYPHS_MIXED,
    .save_formats = POINT_SAVE_FORMATS | 1 << SAVE_WORLD,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .create = create,
    .measure = measure,
    WORLD_SCENE_FUNCTIONS,
};
