#include "fire.h"

enum fire_param {
    IGNITION = GAS_PARAM_COUNT,
    BURN_RATE,
    HEAT,
    SOOT,
    EXPANSION,
    COOLING,
    FIRE_PARAM_COUNT
};

static const char *const RENDER_NAMES[] = {GAS_RENDER_NAMES, "temperature", NULL};

static const struct param PARAMS[FIRE_PARAM_COUNT] = {
    [PARAM_DT] = {"dt", "the time step", "s", 0.02, 1e-5, 1, .live = true},
    [GAS_PARAM_RENDER] = {"render", "ray cast, particles, or a slice coloured by a quantity",
                          .choices = RENDER_NAMES, .live = true},
    [GAS_PARAM_BUOYANCY] = {"buoyancy", "the lift of gas heated by 1000 K", "m/s^2", 8, -50, 50,
                            .live = true},
    GAS_PARAM_ROWS,
    [IGNITION] = {"ignition", "the temperature at which fuel catches", "K", 600, 300, 3000,
                  .live = true},
    [BURN_RATE] = {"burn_rate", "how fast hot fuel burns", "1/s", 9, 0, 200, .live = true},
    [HEAT] = {"heat", "the warming from a unit of fuel", "K", 2900, 0, 10000, .live = true},
    [SOOT] = {"soot", "the smoke from a unit of fuel", NULL, 0.5, 0, 10, .live = true},
    [EXPANSION] = {"expansion", "the volumes of gas from a unit of fuel", NULL, 0.2, 0, 5,
                   .live = true},
    [COOLING] = {"cooling", "radiation at 1000 K, growing as T^4", "1/s", 1.8, 0, 100,
                 .live = true},
};

enum preset_row { CAMPFIRE, CANDLE, FIREBALL, PRESET_COUNT };

static const struct preset PRESETS[PRESET_COUNT] = {
    [CAMPFIRE] = {"campfire", "logs, tongues of flame, sparks and smoke",
                  "nx=47 ny=39 nz=56 confinement=5 fade=0.6", .pace = 0.6, .head_start = 1.2,
                  .view = {0, 6, 6}},
    [CANDLE] = {"candle", "one flame in a slight draught, in slow motion",
                "dt=0.004 nx=31 ny=31 nz=64 confinement=0 viscosity=0.00005 diffusivity=0.00004 "
                "burn_rate=20 heat=9000 cooling=9 soot=0 expansion=2.5 buoyancy=1.2 fade=2",
                .pace = 0.2, .head_start = 0.4, .view = {0, 10, 6}},
    [FIREBALL] = {"fireball", "a cloud of fuel that bursts, rises and turns to soot",
                  "nx=47 ny=47 nz=56 confinement=7 burn_rate=1.7 heat=5000 cooling=0.4 soot=1.5 "
                  "expansion=1.5 buoyancy=2.5 fade=0.35",
                  .pace = 0.65, .head_start = 0.6, .view = {0, 8, 6}},
};

static const struct hearth *const HEARTHS[PRESET_COUNT] = {
    [CAMPFIRE] = &fire_campfire, [CANDLE] = &fire_candle, [FIREBALL] = &fire_fireball};

enum metric_row { FUEL, MAX_TEMPERATURE, FLAME_HEIGHT, MAX_SPEED, DIVERGENCE, SMOKE, SPARKS };

static const struct metric METRICS[] = {
    [FUEL] = {"fuel", "the sum of unburnt fuel over the cells"},
    [MAX_TEMPERATURE] = {"max_temperature", "of the hottest cell", "K", .headline = true},
    [FLAME_HEIGHT] = {"flame_height", "the top of the gas above 1000 K, from the box's floor", "m",
                      .headline = true},
    [MAX_SPEED] = GAS_METRIC_MAX_SPEED,
    [DIVERGENCE] = GAS_METRIC_DIVERGENCE,
    [SMOKE] = {"soot", "the sum of soot over the cells"},
    [SPARKS] = {"sparks", "sparks in the air"},
};

static const struct tool TOOLS[] = {
    [GAS_TOOL_PUSH] = GAS_TOOL_STIR,
    [GAS_TOOL_POUR] = {"fuel", "hold or drag to add burning fuel", .held = true},
};

enum { DRAUGHT_STREAM = 1000 };

static const float FLAME_HEAT = 1000 - GAS_AMBIENT_KELVIN;
static const float POURED_HEAT = 900;
static const float GUSTS_A_CROSSING =
    1; /* in the time that the gas takes to rise through the box */
static const rgb FIRELIGHT = {1, 0.22F, 0.015F};

static const struct hearth *hearth_of(const struct fire *fire) {
    return HEARTHS[fire->scene.context->preset];
}

static void *create(struct scene_context *context, struct error *error) {
    const struct hearth *hearth = HEARTHS[context->preset];
    struct fire *fire = ARENA_NEW(&context->arena, struct fire, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    struct gas_setup setup = gas_scene_setup(context, hearth->box_height);
    setup.burns = true;
    fire->sparks = tracers_create(SPARK_CAPACITY, &context->arena);
    fire->scene.typical_speed = hearth->typical_speed;
    fire->scene.poured[GAS_FUEL] = 1;
    fire->scene.poured[GAS_HEAT] = POURED_HEAT;
    return gas_scene_create(&fire->scene, context, setup, error) ? fire : NULL;
}

static struct gas_rules rules_of(const struct fire *fire) {
    const struct scene_context *context = fire->scene.context;
    const struct hearth *hearth = hearth_of(fire);
    struct gas_rules rules = gas_scene_rules(&fire->scene);
    rules.combustion =
        (struct combustion){scene_float(context, IGNITION),  scene_float(context, BURN_RATE),
                            scene_float(context, HEAT),      scene_float(context, SOOT),
                            scene_float(context, EXPANSION), scene_float(context, COOLING)};
    const float gusts = GUSTS_A_CROSSING * hearth->typical_speed / hearth->box_height;
    for (uint64_t axis = GRID_X; axis <= GRID_Y; axis++)
        rules.wind[axis] += hearth->draught * scene_float(context, GAS_PARAM_JITTER) *
                            gas_scene_wobble(&fire->scene, DRAUGHT_STREAM + axis, gusts);
    return rules;
}

static enum step_result step(void *state, struct error *error) {
    (void)error;
    struct fire *fire = state;
    const struct gas_rules rules = rules_of(fire);
    sparks_step(fire, hearth_of(fire));
    gas_scene_transport(&fire->scene, &rules);
    hearth_of(fire)->feed(&fire->scene);
    gas_respond(&fire->scene.gas, &rules);
    return STEP_DONE;
}

static void measure(void *state, struct readings *readings) {
    const struct fire *fire = state;
    const struct gas *gas = &fire->scene.gas;
    const struct gas_totals totals = gas_total(gas, FLAME_HEAT);
    readings->value[FUEL] = totals.content[GAS_FUEL];
    readings->value[MAX_TEMPERATURE] = totals.max_heat + GAS_AMBIENT_KELVIN;
    readings->value[FLAME_HEIGHT] = (float)totals.hot_layers * gas->setup.grid.spacing;
    readings->value[MAX_SPEED] = totals.max_speed;
    readings->value[DIVERGENCE] = gas->divergence;
    readings->value[SMOKE] = totals.content[GAS_SMOKE];
    readings->value[SPARKS] = fire->sparks.count;
}

/* The flame as one lamp at its centre, as bright as it is large. Every second cell will do. */
static void light_floor(const struct fire *fire, struct floor *floor) {
    const struct gas *gas = &fire->scene.gas;
    const struct grid *grid = &gas->setup.grid;
    vec3 moment = {0, 0, 0};
    float flame = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k += 2) {
        for (int j = 0; j < grid->size[GRID_Y]; j += 2) {
            for (int i = 0; i < grid->size[GRID_X]; i += 2) {
                const float glow = max_float(
                    gas->content[GAS_HEAT][grid_index(grid, i, j, k)] / FLAME_HEAT - 1, 0);
                moment = vec3_add_scaled(moment, grid_point(GRID_CENTRE, i, j, k), glow);
                flame += glow;
            }
        }
    }
    const float size = sqrtf(flame * 8 / (float)grid_cells(grid));
    if (flame > 0)
        floor_lamp(floor, grid_to_world(grid, vec3_scale(moment, 1 / flame)),
                   rgb_scale(FIRELIGHT, hearth_of(fire)->lamp_power * size));
}

static void draw(void *state, struct display_list *list) {
    const struct fire *fire = state;
    const struct hearth *hearth = hearth_of(fire);
    light_floor(fire, gas_scene_draw(&fire->scene, &hearth->look, list));
    if (gas_scene_shows_slice(&fire->scene))
        return;
    if (hearth->draw_props)
        hearth->draw_props(&fire->scene, list);
    sparks_draw(fire, list);
}

static void visit(void *state, struct state_visitor *visitor) {
    struct fire *fire = state;
    gas_scene_visit(&fire->scene, visitor);
    tracers_visit(&fire->sparks, visitor,
                  (struct tracer_names){"spark_position", "spark_steps_left", "spark_count"});
}

static bool restore(void *state, struct error *error) {
    struct fire *fire = state;
    return gas_scene_restore(&fire->scene, error) && tracers_check(&fire->sparks, error);
}

const struct scene fire_scene = {
    .name = "fire",
    .summary = "fuel that burns, swells, glows and turns to soot",
    .about =
        "The smoke solver also carries fuel and heat. Fuel above its ignition temperature burns, "
        "swells and leaves soot; hot gas rises, radiates, and glows as a black body. Add fuel, "
        "fan the flames, or raise the wind. Set render to temperature to look inside.",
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
    .visit = visit,
    .use_tool = gas_scene_use_tool,
    .restore = restore,
    .to_dataset = gas_scene_to_dataset,
};
