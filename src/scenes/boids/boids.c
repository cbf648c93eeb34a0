#include "boids.h"

static const char *const COLOR_NAMES[] = {"natural", "heading", "depth", NULL};

static const struct param PARAMS[] = {
    [DT] = {"dt", "time step", "s", .initial = 1.0 / 60, .low = 1e-4, .high = 1, .live = true},
    [BOIDS] = {"boids", "number of boids", .initial = 500, .low = 1, .high = 1e7, .whole = true},
    [SEPARATION] = {"separation", "weight of keeping apart", .initial = 1, .high = 10,
                    .live = true},
    [ALIGNMENT] = {"alignment", "weight of matching the neighbours' velocity", .initial = 1,
                   .high = 10, .live = true},
    [COHESION] = {"cohesion", "weight of closing up", .initial = 1, .high = 10, .live = true},
    [RADIUS] = {"radius", "how far a boid perceives", "m", .initial = 10, .high = 1e6,
                .live = true},
    [SPEED] = {"speed", "cruising speed; in classic, the top speed", "m/s", .initial = 8,
               .low = 1e-3, .high = 1e5, .live = true},
    [FORCE] = {"force", "limit of a steering force; not in mill", "m/s^2", .initial = 0.4,
               .low = 1e-4, .high = 1e6, .live = true},
    [NOISE] = {"noise", "random wander of the heading in one second", "rad", .high = 3,
               .live = true},
    [SIZE] = {"size", "half the width of the world", "m", .initial = 26, .low = 1e-2, .high = 1e6},
    [HAWK] = {"hawk", "a predator hunts the flock", .choices = param_off_on, .live = true},
    [WIND] = {"wind", "strength of the gusts that fold the flock", .high = 5, .live = true},
    [REPULSION_ZONE] = {"repulsion_zone", "in mill, the radius that a fish keeps clear", "m",
                        .initial = 1, .high = 1e4, .live = true},
    [ORIENTATION_ZONE] = {"orientation_zone", "in mill, the width of the zone of alignment", "m",
                          .initial = 1.5, .high = 1e4, .live = true},
    [VIEW_ANGLE] = {"view_angle", "in mill, the field of view", "degrees", .initial = 270,
                    .high = 360, .live = true},
    [TURN_RATE] = {"turn_rate", "in mill, the fastest turn", "degrees/s", .initial = 40,
                   .high = 720, .live = true},
    [COLOR] = {"color", "what colour shows", .choices = COLOR_NAMES, .live = true},
};

static const struct preset PRESETS[PRESET_COUNT] = {
    [MURMURATION] =
        {"murmuration", "starlings wheel at dusk, and a hawk splits them",
         "boids=12000 dt=0.04 size=80 radius=4.8 speed=14 force=30 noise=0.08 hawk=on wind=1",
         .pace = 1.2, .head_start = 4, .view = {.pitch = 3, .orbit = 1.5F, .sway = 14}},
    [CLASSIC] = {"classic", "Reynolds's three rules in a cube that wraps, with five checks",
                 "separation=1.8 alignment=1.5 cohesion=1.8", .pace = 1,
                 .view = {.yaw = 20, .pitch = 14, .orbit = 3}},
    [MILL] = {"mill", "a school of fish circles an empty core",
              "boids=120 dt=0.05 size=12 radius=16 speed=3 noise=0.05", .pace = 1.5,
              .head_start = 30, .view = {.pitch = 55, .orbit = 2}},
    [OBSTACLES] = {"obstacles", "a flock parts round pillars and balls, and closes again",
                   "boids=170 dt=0.025 size=30 radius=6 speed=11 force=45 separation=6 "
                   "alignment=0.4 cohesion=0.5 "
                   "noise=0.1",
                   .pace = 1, .head_start = 1, .view = {.yaw = 12, .pitch = 44, .orbit = 3}},
};

static const struct metric METRICS[] = {
    [METRIC_BOIDS] = {"boids", "number of boids"},
    [METRIC_SPEED] = {"speed", "mean speed", "m/s"},
    [METRIC_SPEED_VARIANCE] = {"speed_variance", "variance of the speed", "m^2/s^2"},
    [METRIC_NEIGHBORS] = {"neighbors", "mean number of boids that one perceives"},
    [METRIC_SPREAD] = {"spread", "mean distance from the centroid", "m"},
    [METRIC_ALIGNMENT] = {"alignment", "length of the mean heading: 1 when all fly one way",
                          .headline = true, .label = "flying as one"},
    [METRIC_MILLING] = {"milling", "mean turning about the centroid: 1 for a perfect ring",
                        .headline = true, .label = "circling"},
    [METRIC_CHECKS_PASSED] = {"checks_passed",
                              "how many of five metrics are in their healthy range",
                              .headline = true, .label = "checks of 5"},
};

static const struct tool TOOLS[] = {
    [TOOL_ATTRACT] = {"attract", "hold to draw the flock to the pointer", .held = true},
    [TOOL_SCARE] = {"scare", "hold to drive boids away from the pointer", .held = true},
};

const struct scene boids_scene = {
    .name = "boids",
    .summary = "flocks of birds and schools of fish",
    .about = "Nobody leads. Each boid keeps apart from its neighbours, matches their velocity and "
             "closes up on them, and the flock follows from that. Scare it with the pointer, or "
             "lower the alignment and watch it dissolve into a swarm.",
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
    .create = boids_create,
    .step = boids_step,
    .measure = boids_measure,
    .draw = boids_draw,
    .visit = boids_visit,
    .restore = boids_restore,
    .to_dataset = boids_to_dataset,
};
