/* Bodies under their own gravity, from three to millions: the scene's tables. */
#include "galaxy.h"

static const char *const INTEGRATORS[] = {[NBODY_FORWARD] = "forward",
                                          [NBODY_EULER] = "euler",
                                          [NBODY_LEAPFROG] = "leapfrog",
                                          [NBODY_HERMITE] = "hermite",
                                          [NBODY_RK4] = "rk4",
                                          [INTEGRATOR_VERLET] = "verlet",
                                          NULL};
static const char *const PRECISIONS[] = {
    [GRAVITY_SINGLE] = "single", [GRAVITY_DOUBLE] = "double", NULL};
static const char *const SOLVERS[] = {
    [GRAVITY_AUTO] = "auto", [GRAVITY_DIRECT] = "direct", [GRAVITY_TREE] = "tree", NULL};
static const char *const DISTANCE_SCALES[] = {"true", "compressed", NULL};
static const char *const SUBSTEP_RULES[] = {"off", "auto", NULL};
static const char *const ORBIT_STYLES[] = {"auto", "trails", "ellipses", NULL};

/* The ranges of dt, g and softening admit SI and cgs units. */
static const struct param PARAMS[] = {
    [DT] = {"dt", "time step", .initial = 0.01, .low = 1e-30, .high = 1e30, .live = true},
    [BODIES] = {"bodies", "number of bodies", .initial = 32000, .low = 1, .high = DATASET_MAX_ROWS,
                .whole = true},
    [G] = {"g", "gravitational constant", .initial = 1, .high = 1e40, .live = true},
    [SOFTENING] = {"softening", "length below which gravity is smoothed", .high = 1e30,
                   .live = true},
    [INTEGRATOR] = {"integrator", "how a step is taken", .initial = NBODY_LEAPFROG,
                    .choices = INTEGRATORS},
    [PRECISION] = {"precision", "of the direct sum", .initial = GRAVITY_DOUBLE,
                   .choices = PRECISIONS, .live = true},
    [SOLVER] = {"solver", "sum over all pairs, or over a tree of cells", .choices = SOLVERS,
                .live = true},
    [THETA] = {"theta", "the tree's opening angle: smaller is more exact",
               .initial = GRAVITY_DEFAULT_THETA, .high = 1, .live = true},
    [ACCURACY] = {"accuracy", "hermite's sub-step over the closest pair's time scale",
                  .initial = 0.02, .low = 1e-4, .high = 0.5, .live = true},
    [PERICENTER] = {"pericentre", "closest approach of two galaxies, were they points",
                    "disc scale lengths", .initial = 6, .low = 0.1, .high = 30},
    [ECCENTRICITY] = {"eccentricity", "of their orbit: 1 is a parabola", .initial = 0.72,
                      .high = 5},
    [MASS_RATIO] = {"mass_ratio", "the second galaxy's mass over the first's", .initial = 1,
                    .low = 0.05, .high = 1},
    [INCLINATION1] = {"inclination1", "first disc's tilt to the orbit: 180 is retrograde",
                      "degrees", .initial = 10, .low = -180, .high = 180},
    [ARGUMENT1] = {"argument1", "from the first disc's node to the pericentre", "degrees",
                   .low = -180, .high = 180},
    [INCLINATION2] = {"inclination2", "second disc's tilt to the orbit", "degrees", .initial = 45,
                      .low = -180, .high = 180},
    [ARGUMENT2] = {"argument2", "from the second disc's node to the pericentre", "degrees",
                   .initial = -70, .low = -180, .high = 180},
    [ARMS] = {"arms", "contrast of the spiral arms at the start", .initial = 0.7, .high = 1},
    [TOOMRE_Q] = {"toomre_q", "random motion in a disc: a cold one grows arms", .initial = 0.6,
                  .high = 3},
    [HALO_MASS] = {"halo_mass", "mass of a dark halo over that of its disc", .initial = 6,
                   .high = 20},
    [DARK_MATTER] = {"dark_matter", "show the dark matter", .choices = param_off_on, .live = true},
    [EXPOSURE] = {"exposure", "brightness of the stars", .initial = 1, .low = 0.01, .high = 100,
                  .live = true},
    [DISTANCES] = {"distances", "draw them true, or by their cube root", .choices = DISTANCE_SCALES,
                   .live = true},
    [SUBSTEPS] = {"substeps", "cut a softened step shorter while the pull is strong",
                  .choices = SUBSTEP_RULES, .live = true},
    [ORBITS] = {"orbits", "of a few bodies: where they have been, or their present ellipses",
                .choices = ORBIT_STYLES, .live = true},
};

static const struct preset PRESETS[] = {
    [COLLISION] = {"collision", "two spiral galaxies throw out tidal tails and merge",
                   "dt=0.045 softening=0.2 theta=0.75", .pace = 1.35, .duration = 90,
                   .view = {.yaw = 20, .pitch = 58, .orbit = 1.2F}},
    [CLASSIC] = {"classic", "two discs of 25 stars pass through each other",
                 "bodies=50 dt=0.01 softening=0.5 integrator=euler", .pace = 3, .duration = 60,
                 .view = {.yaw = -22, .pitch = 68, .orbit = 2, .sway = 12}},
    [ANTENNAE] = {"antennae", "Toomre and Toomre's model of NGC 4038/9, with crossing tails",
                  "bodies=60000 dt=0.1 softening=1.2 exposure=0.8 eccentricity=0.5 "
                  "inclination1=60 argument1=-30 inclination2=60 argument2=-30",
                  .pace = 4, .head_start = 20, .duration = 125,
                  .view = {.yaw = 60, .pitch = 5, .orbit = 1, .sway = 8, .orthographic = true}},
    [DISK] = {"disk", "one galaxy grows spiral arms and a bar",
              "bodies=40000 dt=0.07 softening=0.12 theta=0.75 arms=0 halo_mass=1.3 toomre_q=0.55 "
              "exposure=1.15",
              .pace = 2.1, .duration = 100, .view = {.pitch = 62, .orbit = 2}},
    [PLUMMER] = {"plummer", "a globular cluster in equilibrium",
                 "bodies=16384 softening=0.02 exposure=1.4", .pace = 0.3,
                 .view = {.pitch = 20, .orbit = 5}},
    [SOLAR] = {"solar", "the Sun and eight planets; more bodies are asteroids",
               "bodies=9 dt=0.02 integrator=hermite accuracy=0.01 distances=compressed",
               .pace = 1.2, .view = {.pitch = 42, .orbit = 2}},
    [FIGURE8] = {"figure8", "three equal stars chase each other round a figure of eight",
                 "bodies=3 integrator=hermite accuracy=0.005", .pace = 1,
                 .view = {.pitch = 70, .orbit = 3, .sway = 15}},
    [PYTHAGOREAN] = {"pythagorean", "three stars fall from rest, dance, and throw one out",
                     "bodies=3 integrator=hermite accuracy=0.002", .pace = 1.2, .duration = 70,
                     .view = {.yaw = 70, .pitch = 75, .orbit = 2, .sway = 10}},
};

static const struct metric METRICS[] = {
    [METRIC_BODIES] = {"bodies", "number of bodies", .headline = true},
    [METRIC_MASS] = {"mass", "total mass"},
    [METRIC_KINETIC] = {"kinetic", "kinetic energy K"},
    [METRIC_POTENTIAL] = {"potential", "potential energy W"},
    [METRIC_ENERGY] = {"energy", "total energy E = K + W", .headline = true},
    [METRIC_ENERGY_ERROR] =
        {"energy_error", "(E - E0) / E0, or over the first K if E0 is 0", .headline = true,
         .label = "energy error",
         .remedy = "try a smaller dt, more softening, or integrator=leapfrog with substeps=auto"},
    [METRIC_MOMENTUM] = {"momentum", "size of the total momentum"},
    [METRIC_ANGULAR_MOMENTUM] = {"angular_momentum", "size of that about the origin"},
    [METRIC_VIRIAL] = {"virial", "2K / |W|, which is 1 in equilibrium"},
    [METRIC_HALF_MASS_RADIUS] = {"half_mass_radius", "holds half the mass, about its centre"},
};

static const struct tool TOOLS[] = {
    {"pull", "hold to attract like a heavy black hole", .held = true},
};

const struct scene galaxy_scene = {
    .name = "galaxy",
    .summary = "stars and planets under their own gravity",
    .about = "Every body pulls on every other by Newton's law. Turn on dark_matter to see what "
             "makes galaxies merge, set inclination1 to 180 to lose a tail, or try "
             "integrator=forward on the planets.",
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
    .create = galaxy_create,
    .step = galaxy_step,
    .measure = galaxy_measure,
    .draw = galaxy_draw,
    .visit = galaxy_visit,
    .restore = galaxy_restore,
    .to_dataset = galaxy_to_dataset,
};
