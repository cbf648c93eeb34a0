/* The fire scene. Its presets are worlds. */
#include "kinetty/scenes/gas_params.h"
#include "kinetty/world/flow.h"

enum fire_param {
    IGNITION = GAS_PARAM_COUNT,
    BURN_RATE,
    HEAT,
    SOOT,
    EXPANSION,
    COOLING,
    TEXT,
    SHOW,
    FIRE_PARAM_COUNT
};

static const char *const RENDER_NAMES[] = {AIR_RENDER_NAMES, "temperature", NULL};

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
    [TEXT] = {"text", "the words that burn", .text = "FIRE"},
    [SHOW] = FLOW_SHOW_PARAM,
};

static const struct preset PRESETS[] = {{"campfire"}, {"candle"}, {"fireball"}, {"text"}};

enum fire_metric { FUEL, MAX_TEMPERATURE, FLAME_HEIGHT, MAX_SPEED, DIVERGENCE, SMOKE, SPARKS };

static const struct metric METRICS[] = {
    [FUEL] = {"fuel", "the sum of unburnt fuel over the cells"},
    [MAX_TEMPERATURE] = {"max_temperature", "of the hottest cell", "K", .headline = true,
                         .label = "hottest"},
    [FLAME_HEIGHT] = {"flame_height", "the top of the gas above 1000 K, from the box's floor", "m",
                      .headline = true, .label = "flame height"},
    [MAX_SPEED] = GAS_METRIC_MAX_SPEED,
    [DIVERGENCE] = GAS_METRIC_DIVERGENCE,
    [SMOKE] = {"soot", "the sum of soot over the cells"},
    [SPARKS] = {"sparks", "sparks in the air"},
};

static const struct tool TOOLS[] = {AIR_STIR_TOOL, AIR_FUEL_TOOL};

static void measure(void *state, struct readings *readings) {
    const struct air *air = world_part_state(state, &air_part);
    const struct gas *gas = &air->gas;
    const struct gas_totals totals = gas_total(gas, GAS_FLAME_HEAT);
    readings->value[FUEL] = totals.content[GAS_FUEL];
    readings->value[MAX_TEMPERATURE] = totals.max_heat + GAS_AMBIENT_KELVIN;
    readings->value[FLAME_HEIGHT] = (float)totals.hot_layers * gas->setup.grid.spacing;
    readings->value[MAX_SPEED] = totals.max_speed;
    readings->value[DIVERGENCE] = gas->divergence;
    readings->value[SMOKE] = totals.content[GAS_SMOKE];
    readings->value[SPARKS] = air->sparks.count;
}

const struct scene fire_scene = {
    .name = "fire",
    .summary = "fuel that burns, swells, glows and turns to soot",
    .about =
        "The smoke solver also carries fuel and heat. Fuel above its ignition temperature burns, "
        "swells and leaves soot; hot gas rises, radiates, and glows as a black body. Add fuel, "
        "fan the flames, or raise the wind. Set render to temperature to look inside.",
    .best_glyphs = GLYPHS_MIXED,
    .takes_slab = true,
    .save_formats = GRID_SAVE_FORMATS | 1U << SAVE_WORLD,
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
