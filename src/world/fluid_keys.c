/* The keys that the fluids share: water by either method, sources and probes. */
#include "kinetty/formats/document.h"
#include "kinetty/world/definition.h"

static const struct key PROBE_KEYS[] = {
    {KEY(struct probe_definition, name), "what its stats are called", .required = true},
    {KEY(struct probe_definition, at), "where it measures", "m", 0, -1e6, 1e6, .required = true,
     .live = true},
    {KEY(struct probe_definition, log), "it has stats", .initial = 1},
};

const struct key_table probe_keys = {"probe", KEY_ROWS(struct probe_definition, PROBE_KEYS)};

#define SOURCE(member) KEY(struct source_definition, member)

static const char *const EMISSIONS[] = {
    [EMITS_SMOKE] = "smoke", [EMITS_FUEL] = "fuel", [EMITS_WATER] = "water", NULL};

static const struct key SOURCE_KEYS[] = {
    {SOURCE(emits), "what comes out", .choices = EMISSIONS},
    {KEY_NESTED(KEY_GROUP, struct source_definition, shape, shape_keys)},
    {SOURCE(velocity), "of what comes out; else water falls from it", "m/s", NAN, -1e6, 1e6,
     .live = true},
    {SOURCE(from), "the time at which it starts", "s", KEY_ANY, .live = true},
    {SOURCE(until), "the time at which it stops", "s", INFINITY, -KEY_LARGEST, KEY_LARGEST,
     .live = true},
    {SOURCE(period), "smoke or fuel comes in pulses this far apart; 0 for steadily", "s", 0, 0,
     1e9},
    {SOURCE(pulse), "the length of each", "s", 0, 0, 1e9},
    {SOURCE(stretch), "multiplies the radii of a sphere of smoke or fuel, whose edge is soft", NULL,
     1, 1e-3, 1e3, .vector = {1, 1, 1}},
    {SOURCE(amount), "the density of smoke or fuel within it; 0 only blows", NULL, 1, 0, 100,
     .live = true},
    {SOURCE(heat), "above the surroundings, in air that burns; else 900 for fuel", "K", NAN, 0, 1e4,
     .live = true},
    {SOURCE(grip), "1 imposes its velocity on the air, and 0 leaves the air's own", NULL, 1, 0, 1,
     .live = true},
};

static bool check_source(void *record, struct error *error) {
    return shape_definition_require(&((struct source_definition *)record)->shape, "a source",
                                    error);
}

const struct key_table source_keys = {"source", KEY_ROWS(struct source_definition, SOURCE_KEYS),
                                      check_source};

static const struct key FILL_KEYS[] = {
    {KEY_NESTED(KEY_GROUP, struct fill_definition, shape, shape_keys)},
};

static bool check_fill(void *record, struct error *error) {
    return shape_definition_require(&((struct fill_definition *)record)->shape, "a fill", error);
}

static const struct key_table fill_keys = {"fill", KEY_ROWS(struct fill_definition, FILL_KEYS),
                                           check_fill};

#define WATER(member) KEY(struct water_definition, member)

static const char *const WATER_METHODS[] = {
    [WATER_BY_PARTICLES] = "particles", [WATER_ON_GRID] = "grid", NULL};
static const char *const WATER_WALLS[] = {"slip", "no-slip", NULL};

static bool is_always(const void *record) {
    (void)record;
    return true;
}

static const struct key WATER_KEYS[] = {
    {WATER(method), "how it is simulated", .choices = WATER_METHODS},
    {WATER(depth), "of a level fill", "m", NAN, 0, 1e6},
    {KEY_NESTED(KEY_LIST, struct water_definition, fill, fill_keys),
     "shapes that are full of water at the start", .is_initial_only = is_always},
    {WATER(particles), "how many there are at the start", NULL, 5000, 100, 4e6},
    {WATER(cells), "along the room's longest side", NULL, 48, 4, 1024},
    {WATER(density), "of the water", "kg/m^3", 1000, 1e-3, 1e6},
    {WATER(viscosity), "kinematic", "m^2/s", NAN, 0, 10, .live = true},
    {WATER(walls), "whether it slides along the room's walls", .choices = WATER_WALLS},
    {KEY_NESTED(KEY_GROUP, struct water_definition, particle, particle_water_keys)},
    {KEY_NESTED(KEY_GROUP, struct water_definition, grid, grid_water_keys)},
};

static bool check_water(void *record, struct error *error) {
    const struct node *given = ((const struct water_definition *)record)->source;
    return !node_find(given, "cells") || node_find(given, "method") ||
           error_fail(error, "water has cells only on a grid; add method: grid");
}

const struct key_table water_keys = {"water", KEY_ROWS(struct water_definition, WATER_KEYS),
                                     check_water};
