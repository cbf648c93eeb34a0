/* The scene `cloth`. Its presets are the worlds in worlds/cloth. */
#include "mass_spring_params.h"

#include "kinetty/scenes/registry.h"

static const double MAX_HEALTHY_STRAIN = 0.1, MIN_JUDGED_STIFFNESS = 1000;

static const struct param PARAMS[] = {
    MASS_SPRING_PARAMS(0.5),
    {"columns", "masses in a row", NULL, 48, 2, 512, .whole = true},
    {"rows", "masses in a column", NULL, 32, 2, 512, .whole = true},
    {"wind", "mean speed of the wind", "m/s", 8, 0, 40, .live = true},
    {"gusts", "gusts and eddies, as a share of the wind", NULL, 0.6, 0, 1, .live = true},
    {"eddies", "length of an eddy, over the cloth's width", NULL, 0.34, 0.1, 4},
    {"air", "density of the air; 0 is a vacuum", "kg/m^3", 1.2, 0, 10, .live = true},
    {"self_collision", "the cloth cannot pass through itself", .initial = 1,
     .choices = param_off_on, .live = true},
    {"render", "a lit surface, or threads coloured by strain", .choices = cloth_render_names,
     .live = true},
    {"density", "mass of the cloth by area", "kg/m^2", 0.1, 0.001, 10},
    {"stiffness", "of a thread against stretching", "N/m", 20000, 0.01, 1e6},
    {"shear", "stiffness of the diagonal links", "N/m", 15, 0, 1e6},
    {"bend", "stiffness of the links that skip a mass", "N/m", 2, 0, 1e6},
    {"strength", "pull that breaks a thread; 0 for never", "N", 60, 0, 1e6},
    {"damping", "drag on each mass, over that mass", "1/s", 0, 0, 10},
    {"text", "words that are printed on the cloth", .text = ""},
};

static const struct preset PRESETS[] = {{"flag"}, {"classic"}, {"drape"}, {"tear"}, {"trampoline"}};

enum { PARTICLES, SPRINGS, BROKEN, KINETIC, MAX_STRAIN, MEAN_STRAIN, LOWEST };

static const struct metric METRICS[] = {
    [PARTICLES] = {"particles", "number of masses"},
    [SPRINGS] = {"springs", "links that still hold"},
    [BROKEN] = {"broken", "links that were torn or cut", .headline = true, .label = "threads torn"},
    [KINETIC] = {"kinetic", "kinetic energy", "J"},
    [MAX_STRAIN] = {"max_strain", "stretch of the most stretched thread, over its length",
                    .headline = true, .label = "most stretch"},
    [MEAN_STRAIN] = {"mean_strain", "mean change of a thread's length, over that length"},
    [LOWEST] = {"lowest", "height of the lowest free mass", "m"},
};

static const struct tool TOOLS[] = {TOOL_BLOW,
                                    {"grab", "drag the cloth; pull hard to tear it", .held = true},
                                    TOOL_CUT_CLOTH,
                                    TOOL_PIN};

static int row_of(const char *name) {
    return name_list_find(NAME_LIST(PARAMS, COUNT_OF(PARAMS)), name);
}

/* In a coarser cloth each thread carries more, so it is made as much stronger. */
static void *create(struct scene_context *context, struct error *error) {
    const struct param_values usual = scene_preset_values(context->scene, context->preset);
    const int columns = row_of("columns"), rows = row_of("rows"), strength = row_of("strength");
    const double coarseness = fmin((usual.value[columns] - 1) / (scene_param(context, columns) - 1),
                                   (usual.value[rows] - 1) / (scene_param(context, rows) - 1));
    if (coarseness > 1 && usual.value[row_of("method")] == METHOD_XPBD)
        param_suggest(context->scene->params, &context->params, strength,
                      text_rounded(usual.value[strength] * coarseness, 3));
    return world_create(context, NULL, error);
}

static void measure(void *state, struct readings *readings) {
    const struct world *world = state;
    const struct cloth *cloth = world_cloth(world, 0);
    const struct mass_spring_totals totals = mass_spring_totals(cloth->network, (vec3){0});
    const struct cloth_strain strain = cloth_strain(cloth);
    readings->value[PARTICLES] = (double)totals.masses;
    readings->value[SPRINGS] = (double)totals.links;
    readings->value[BROKEN] = (double)cloth->network->broken;
    readings->value[KINETIC] = totals.kinetic;
    readings->value[MAX_STRAIN] = strain.largest;
    readings->value[MEAN_STRAIN] = strain.mean;
    readings->value[LOWEST] = totals.lowest;
    /* Soft threads are meant to stretch. */
    if (scene_param(world->context, row_of("stiffness")) >= MIN_JUDGED_STIFFNESS)
        readings->health[MAX_STRAIN] =
            strain.largest < MAX_HEALTHY_STRAIN ? HEALTH_GOOD : HEALTH_BAD;
}

const struct scene cloth_scene = {
    .name = "cloth",
    .summary = "cloth to blow, grab and tear",
    .about =
        "A grid of masses, tied against stretch, shear and bending, with lift and drag on every "
        "triangle. Cut it, or grab it and pull. Set render=links to see the strain, and "
        "method=explicit to watch the textbook method blow up.",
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
