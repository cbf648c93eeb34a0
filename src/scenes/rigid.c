/* Rigid bodies. Its presets are in worlds/rigid. */
#include "kinetty/world/rigid.h"

static const struct param PARAMS[] = {
    {"dt", "simulated time of one step", "s", 0.01, 1e-4, 0.1, .live = true},
    {"gravity", "acceleration of a free fall", "m/s^2", 9.81, 0, 100, .live = true},
    {"friction", "Coulomb's coefficient", NULL, 0.5, 0, 2, .live = true},
    {"restitution", "share of its speed that a piece keeps in a bounce", NULL, 0, 0, 1,
     .live = true},
    {"dominoes", "how many stand in the row", NULL, 10, 1, 500, .whole = true},
    {"floors", "courses of seven bricks in the tower", NULL, 12, 1, 40, .whole = true},
    {"angle", "of the pendulum's rods from straight down", "degrees", 130, -180, 180},
    {"difference", "between that and the twin's angle", "degrees", 0.01, 0, 90},
    {"spin", "of the racket about its middle axis", "rad/s", 1.5, 0, 50},
    {"wobble", "its spin about the handle, as a share of that", NULL, 0.03, 0, 1},
    {"load", "mass of the lorry's body", "kg", 11000, 100, 1e5, .live = true},
    {"strength", "force that breaks a member of the bridge", "N", 90000, 1000, 1e7},
};

static const struct preset PRESETS[] = {
    {"dominoes"}, {"tower"}, {"pendulum"}, {"racket"}, {"bridge"}};

enum { KINETIC, POTENTIAL, ENERGY, AWAKE, LARGEST_FORCE, BROKEN };

static const struct metric METRICS[] = {
    [KINETIC] = {"kinetic", "kinetic energy of the bodies", "J", .headline = true,
                 .label = "energy of motion"},
    [POTENTIAL] = {"potential", "energy of their height, and of the links", "J"},
    [ENERGY] = {"energy", "kinetic and potential together", "J", .headline = true,
                .label = "total energy"},
    [AWAKE] = {"awake", "free bodies that have not come to rest"},
    [LARGEST_FORCE] = {"largest_force", "in any link, pulling or pushing", "N"},
    [BROKEN] = {"broken", "links that have broken or let go"},
};

static const struct tool TOOLS[] = {WORLD_GRAB_TOOL, THROW_TOOL, DROP_TOOL};

static void measure(void *state, struct readings *readings) {
    const struct world *world = state;
    double *value = readings->value;
    const struct world_energy energy = world_energy(state);
    value[KINETIC] = energy.kinetic;
    value[POTENTIAL] = energy.potential;
    value[ENERGY] = energy.kinetic + energy.potential;
    value[AWAKE] = (double)rigid_part_awake(world);
    for (size_t i = 0; i < world->definition->links.count; i++) {
        value[BROKEN] += world->links[i].broken;
        if (!world->links[i].broken)
            value[LARGEST_FORCE] = fmax(value[LARGEST_FORCE], fabsf(world->links[i].force));
    }
}

const struct scene rigid_scene = {
    .name = "rigid",
    .summary = "solid bodies that tumble, stack and break",
    .about = "Rigid bodies with their true inertia, friction, and rods, ropes and hinges between "
             "them. Grab a piece, throw a ball at it, or drop something on it. Each preset is a "
             "world file: save it as x.yaml to build your own.",
    .best_glyphs = GLYPHS_MIXED,
    .save_formats = POINT_SAVE_FORMATS | 1 << SAVE_WORLD,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .create = world_scene_create,
    .measure = measure,
    WORLD_SCENE_FUNCTIONS,
};
