#include "cloth.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/sheet_wind.h"

static const double LARGEST_HEALTHY_STRAIN = 0.1;

static const char *const RENDER_NAMES[] = {
    [CLOTH_SURFACE] = "surface", [CLOTH_LINKS] = "links", NULL};

static const struct param PARAMS[] = {
    WEB_PARAMS(30, 0.5),
    [CLOTH_COLUMNS] = {"columns", "masses in a row", NULL, 48, 2, 512, .whole = true},
    [CLOTH_ROWS] = {"rows", "masses in a column", NULL, 32, 2, 512, .whole = true},
    [CLOTH_WIND] = {"wind", "mean speed of the wind", "m/s", 8, 0, 40, .live = true},
    [CLOTH_GUSTS] = {"gusts", "gusts and eddies, as a share of the wind", NULL, 0.6, 0, 1,
                     .live = true},
    [CLOTH_EDDIES] = {"eddies", "length of an eddy, over the cloth's width", NULL, 0.34, 0.1, 4},
    [CLOTH_AIR] = {"air", "density of the air; 0 is a vacuum", "kg/m^3", 1.2, 0, 10, .live = true},
    [CLOTH_SELF_COLLISION] = {"self_collision", "the cloth cannot pass through itself",
                              .initial = 1, .choices = param_off_on, .live = true},
    [CLOTH_RENDER] = {"render", "a lit surface, or threads coloured by strain",
                      .choices = RENDER_NAMES, .live = true},
    [CLOTH_DENSITY] = {"density", "mass of the cloth by area", "kg/m^2", 0.1, 0.001, 10},
    [CLOTH_STIFFNESS] = {"stiffness", "of a thread against stretching", "N/m", 20000, 0.01, 1e6},
    [CLOTH_SHEAR] = {"shear", "stiffness of the diagonal links", "N/m", 15, 0, 1e6},
    [CLOTH_BEND] = {"bend", "stiffness of the links that skip a mass", "N/m", 2, 0, 1e6},
    [CLOTH_STRENGTH] = {"strength", "pull that breaks a thread; 0 for never", "N", 60, 0, 1e6},
    [CLOTH_DAMPING] = {"damping", "drag on each mass, over that mass", "1/s", 0, 0, 10},
};

static const struct preset PRESETS[CLOTH_PRESET_COUNT] = {
    [CLOTH_FLAG] = {"flag", "a flag flies in a gusty wind", "", .pace = 0.5, .head_start = 1.5,
                    .view = {.yaw = -8, .pitch = 15, .orbit = 3, .sway = 16}},
    [CLOTH_CLASSIC] = {"classic", "the teaching program: 16 by 12 masses on fragile springs",
                       "dt=1 method=explicit substeps=1 gravity=0.05 friction=0 columns=16 rows=12 "
                       "wind=0 air=0 self_collision=off render=links density=0.0016 stiffness=0.5 "
                       "shear=0 bend=0 strength=5 damping=0.05",
                       .pace = 60, .duration = 900, .view = {.pitch = 6}},
    [CLOTH_DRAPE] = {"drape", "a tablecloth falls over a ball, and folds",
                     "columns=48 rows=48 wind=0.7 density=0.4 shear=10 bend=5 "
                     "friction=0.8 damping=0.3",
                     .pace = 0.6, .duration = 6, .view = {.yaw = 20, .pitch = 20, .orbit = 8}},
    [CLOTH_TEAR] = {"tear", "cannonballs tear through a sail",
                    "columns=64 rows=44 wind=2.5 density=0.2 stiffness=2000 shear=20 "
                    "bend=5 strength=12 self_collision=off",
                    .pace = 0.5, .duration = 10,
                    .view = {.yaw = 20, .pitch = 10, .orbit = 3, .sway = 12}},
};

enum { PARTICLES, SPRINGS, BROKEN, KINETIC, MAX_STRAIN, MEAN_STRAIN, LOWEST };

static const struct metric METRICS[] = {
    [PARTICLES] = {"particles", "number of masses"},
    [SPRINGS] = {"springs", "links that still hold"},
    [BROKEN] = {"broken", "links that were torn or cut", .headline = true},
    [KINETIC] = {"kinetic", "kinetic energy", "J"},
    [MAX_STRAIN] = {"max_strain", "stretch of the most stretched thread, over its length",
                    .headline = true},
    [MEAN_STRAIN] = {"mean_strain", "mean change of a thread's length, over that length"},
    [LOWEST] = {"lowest", "height of the lowest free mass", "m"},
};

static const struct tool TOOLS[] = {
    [CLOTH_BLOW] = {"blow", "drag to blow; faster is harder", .held = true},
    [CLOTH_GRAB] = {"grab", "drag the cloth; pull hard to tear it", .held = true},
    [CLOTH_CUT] = {"cut", "drag across the cloth to cut it", .held = true},
    [CLOTH_PIN] = {"pin", "click to pin the cloth, or to unpin it"},
};

static struct sheet_plan plan_for(const struct scene_context *context,
                                  const struct cloth_rig *rig) {
    const int columns = scene_int(context, CLOTH_COLUMNS), rows = scene_int(context, CLOTH_ROWS);
    const float spacing =
        min_float(rig->width / (float)(columns - 1), rig->height / (float)(rows - 1));
    const float mass = (float)(scene_param(context, CLOTH_DENSITY) * spacing * spacing);
    const vec3 across = {1, 0, 0};
    const vec3 diagonal =
        vec3_add_scaled(vec3_scale(across, (float)(columns - 1)), rig->down, (float)(rows - 1));
    return (struct sheet_plan){
        .columns = columns,
        .rows = rows,
        .spacing = spacing,
        .corner = vec3_add_scaled(rig->anchor, diagonal, rig->centred ? -spacing / 2 : 0),
        .across = across,
        .down = rig->down,
        .each = {.mass = mass,
                 .radius = rig->radius * spacing,
                 .drag = mass * scene_float(context, CLOTH_DAMPING)},
        .stretch = scene_float(context, CLOTH_STIFFNESS),
        .shear = scene_float(context, CLOTH_SHEAR),
        .bend = scene_float(context, CLOTH_BEND),
        .strength = scene_float(context, CLOTH_STRENGTH),
    };
}

static void add_flaws(struct cloth *cloth) {
    const float flaws = cloth->rig->flaws;
    for (int32_t link = 0; link < sheet_thread_end(&cloth->sheet); link++) {
        struct random random = random_stream(cloth->context->seed, 0, (uint64_t)link);
        cloth->web.links.strength[link] *= random_float(&random, 1 - flaws, 1 + flaws);
    }
}

static void *create(struct scene_context *context, struct error *error) {
    const struct cloth_rig *rig = &cloth_rigs[context->preset];
    const struct sheet_plan plan = plan_for(context, rig);
    const size_t slots = sheet_slots(plan.columns, plan.rows);
    if (!memory_require(sheet_bytes(plan.columns, plan.rows) + web_contacts_bytes(slots), error,
                        "a cloth of %d by %d", plan.columns, plan.rows))
        return NULL;
    struct cloth *cloth = ARENA_NEW(&context->arena, struct cloth, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    *cloth = (struct cloth){context, rig, plan.spacing};
    web_contacts_init(&cloth->contacts, &context->arena, slots);
    if (!sheet_init(&cloth->sheet, &cloth->web, &context->arena, plan, error))
        return NULL;
    cloth->contacts.home = cloth->sheet.home;
    if (plan.strength > 0)
        add_flaws(cloth);
    for (int row = 0; rig->is_pinned && row < plan.rows; row++)
        for (int column = 0; column < plan.columns; column++)
            web_set_fixed(&cloth->web, sheet_mass(&cloth->sheet, column, row),
                          rig->is_pinned(&cloth->sheet, column, row));
    return cloth;
}

static enum step_result step(void *state, struct error *error) {
    struct cloth *cloth = state;
    const struct scene_context *context = cloth->context;
    const struct cloth_rig *rig = cloth->rig;
    cloth->sheet.air_density = scene_float(context, CLOTH_AIR);
    if (cloth->sheet.air_density > 0)
        sheet_set_wind(&cloth->sheet,
                       (struct wind){rig->wind_direction, scene_float(context, CLOTH_WIND),
                                     scene_float(context, CLOTH_GUSTS),
                                     scene_float(context, CLOTH_EDDIES) * rig->width,
                                     context->seed},
                       context->time);
    struct web_rules rules = web_scene_rules(context, rig->room, &cloth->pointer, rig->width);
    if (rig->obstacle)
        rules.obstacle = rig->obstacle(cloth);
    rules.contacts = scene_int(context, CLOTH_SELF_COLLISION) ? &cloth->contacts : NULL;
    rules.sheet = &cloth->sheet;
    return web_step(&cloth->web, &rules, context->pool, error) ? STEP_DONE : STEP_FAILED;
}

static void measure(void *state, struct readings *readings) {
    const struct cloth *cloth = state;
    const struct web_totals totals = web_totals(&cloth->web, 0);
    const struct sheet_strain strain = sheet_strain(&cloth->sheet);
    readings->value[PARTICLES] = (double)totals.masses;
    readings->value[SPRINGS] = (double)totals.links;
    readings->value[BROKEN] = (double)cloth->web.broken;
    readings->value[KINETIC] = totals.kinetic;
    readings->value[MAX_STRAIN] = strain.largest;
    readings->value[MEAN_STRAIN] = strain.mean;
    readings->value[LOWEST] = totals.lowest;
    if (cloth->context->preset != CLOTH_CLASSIC) /* whose springs are meant to stretch */
        readings->health[MAX_STRAIN] =
            strain.largest < LARGEST_HEALTHY_STRAIN ? HEALTH_GOOD : HEALTH_BAD;
}

static void visit(void *state, struct state_visitor *visitor) {
    struct cloth *cloth = state;
    web_visit_motion(&cloth->web, visitor);
    web_pointer_visit(&cloth->pointer, visitor);
}

static bool restore(void *state, struct error *error) {
    struct cloth *cloth = state;
    if (!web_check(&cloth->web, error) || !web_pointer_restore(&cloth->pointer, &cloth->web, error))
        return false;
    sheet_fray(&cloth->sheet);
    return true;
}

static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct sheet *sheet = &((const struct cloth *)state)->sheet;
    const struct dataset_def def = {.count = (size_t)sheet->columns * (size_t)sheet->rows,
                                    .precision = PRECISION_SINGLE,
                                    .has_mass = true};
    if (!dataset_create(data, &def, error))
        return false;
    for (int row = 0; row < (int)def.count; row++)
        web_scene_row(sheet->web, sheet_mass(sheet, row % sheet->columns, row / sheet->columns),
                      data, (size_t)row);
    return true;
}

const struct scene cloth_scene = {
    .name = "cloth",
    .summary = "cloth to blow, grab and tear",
    .about =
        "A grid of masses, tied against stretch, shear and bending, with lift and drag on every "
        "triangle. Cut it, or grab it and pull. Set render=links to see the strain, and "
        "method=explicit to watch the textbook method blow up.",
    .best_glyphs = GLYPHS_MIXED,
    .save_formats = POINT_SAVE_FORMATS,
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
    .draw = cloth_draw,
    .visit = visit,
    .use_tool = cloth_use_tool,
    .restore = restore,
    .to_dataset = to_dataset,
};
