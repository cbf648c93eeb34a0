/* The presets of many stars. All are in equilibrium for g = 1. */
#include "galaxy.h"
#include "kinetty/physics/disc_galaxy.h"
#include "kinetty/physics/kepler.h"
#include "kinetty/physics/plummer.h"
#include "starlight.h"

/* In the units of disc_galaxy.h. */
static const double DISC_MASS = 0.7, BULGE_MASS = 0.25, HALF_LIGHT_RADIUS = 2.4;
static const double STARTING_DISTANCE = 14;
/* Shares of the bodies. Most are stars, so a dark body is far heavier than a star. */
static const double BULGE_SHARE = 0.07, HALO_SHARE = 0.25;

/* Toomre and Toomre 1972 */
static const double TOOMRE_DISC_IN_PERICENTERS = 0.75, TOOMRE_MASS = 4;
/* Their tails are the subject, so the picture's unit is larger than the discs. */
static const double TAIL_ROOM = 3;

static const double PLUMMER_HALF_LIGHT_RADIUS = 0.59;

/* Streams of random numbers beside those that the models use. */
enum { LIGHT_STREAM = 100, SECOND_GALAXY_STREAM };

static bool allocate(struct galaxy *galaxy, size_t least, struct error *error) {
    const size_t count = (size_t)scene_param(galaxy->context, BODIES);
    if (count < least)
        return error_usage(error, "this preset needs at least %zu bodies", least);
    return galaxy_allocate(galaxy, count, galaxy_orbs_among(count), error);
}

static uint64_t seed_of(const struct galaxy *galaxy, enum star_family family) {
    const uint64_t seed = galaxy->context->seed;
    return family == FAMILY_BLUE ? seed : random_stream(seed, SECOND_GALAXY_STREAM, 0).state;
}

/* Some of the scene's bodies, as one galaxy. */
struct member {
    enum star_family family;
    struct point_masses bodies;
    rgb *light;
};

static struct member member_of(const struct galaxy *galaxy, enum star_family family, size_t first,
                               size_t count) {
    return (struct member){family, point_masses_slice(&galaxy->bodies, first, count),
                           galaxy->light + first};
}

static void light_disc(const struct member *member, size_t count, double half_light_radius,
                       double arms, uint64_t seed) {
    const struct starlight starlight = starlight_of(member->family);
    for (size_t i = 0; i < count; i++) {
        struct random random = random_stream(seed, LIGHT_STREAM, i);
        const dvec position = dvec_array_get(member->bodies.position, i);
        member->light[i] =
            starlight_in_disc(&starlight, dvec_length(position) / half_light_radius,
                              fmin(1.5 * arms, 1) * disc_galaxy_arm_at(position), &random);
    }
}

/* A lighter galaxy is smaller, with the same surface density. */
static void build_spiral(const struct galaxy *galaxy, const struct member *member, double mass) {
    const struct scene_context *context = galaxy->context;
    const double size = sqrt(mass), halo_mass = DISC_MASS * scene_param(context, HALO_MASS);
    const size_t count = member->bodies.count, bulge = (size_t)(BULGE_SHARE * (double)count);
    const size_t halo = halo_mass > 0 ? (size_t)(HALO_SHARE * (double)count) : 0;
    const struct disc_galaxy model = {.count = {count - bulge - halo, bulge, halo},
                                      .mass = {DISC_MASS, BULGE_MASS, halo_mass},
                                      .softening = scene_param(context, SOFTENING) / size,
                                      .toomre_q = scene_param(context, TOOMRE_Q),
                                      .arms = scene_param(context, ARMS)};
    const uint64_t seed = seed_of(galaxy, member->family);
    disc_galaxy_fill(&member->bodies, &model, seed);
    light_disc(member, model.count[PART_DISC], HALF_LIGHT_RADIUS, model.arms, seed);
    const rgb core = starlight_of(member->family).core;
    for (size_t i = 0; i < bulge; i++)
        member->light[model.count[PART_DISC] + i] = core;
    point_masses_scale(&member->bodies, size, sqrt(mass / size), mass);
}

/* The two galaxies' relative orbit, in the plane z = 0. They start on the x axis. */
struct galaxy_encounter {
    double mass[FAMILY_COUNT];
    struct kepler_orbit orbit; /* of the second about the first */
    double anomaly;
};

static struct galaxy_encounter encounter_of(const struct scene_context *context, double first_mass,
                                            double second_mass, double distance) {
    struct kepler_orbit orbit = {first_mass + second_mass, scene_param(context, PERICENTER),
                                 scene_param(context, ECCENTRICITY)};
    const double anomaly = kepler_anomaly_inbound(&orbit, distance);
    orbit.to_pericenter = dvec_polar(1, -anomaly);
    orbit.ahead = dvec_polar(1, PI / 2 - anomaly);
    return (struct galaxy_encounter){{first_mass, second_mass}, orbit, anomaly};
}

/* Tilts a galaxy by Toomre and Toomre's angles, and sets it on its way. */
static void launch(const struct scene_context *context, const struct galaxy_encounter *encounter,
                   enum star_family family, const struct point_masses *bodies) {
    const bool first = family == FAMILY_BLUE;
    const double inclination = scene_param(context, first ? INCLINATION1 : INCLINATION2) * PI / 180;
    const double argument = scene_param(context, first ? ARGUMENT1 : ARGUMENT2) * PI / 180;
    const double to_companion = (first ? 0 : PI) - encounter->anomaly;
    point_masses_rotate(bodies, dvec_polar(1, to_companion - argument), inclination);
    const double share = (first ? -encounter->mass[FAMILY_ROSE] : encounter->mass[FAMILY_BLUE]) /
                         encounter->orbit.mu;
    point_masses_shift(bodies,
                       dvec_scale(kepler_position(&encounter->orbit, encounter->anomaly), share),
                       dvec_scale(kepler_velocity(&encounter->orbit, encounter->anomaly), share));
}

/* Divides `count` bodies from `first` on between two galaxies, by mass. */
static void divide(const struct galaxy *galaxy, size_t first, struct member members[FAMILY_COUNT]) {
    const double ratio = scene_param(galaxy->context, MASS_RATIO);
    const size_t count = galaxy->bodies.count - first;
    const size_t second = (size_t)ceil((double)count * ratio / (1 + ratio));
    members[FAMILY_BLUE] = member_of(galaxy, FAMILY_BLUE, first, count - second);
    members[FAMILY_ROSE] = member_of(galaxy, FAMILY_ROSE, first + count - second, second);
}

bool galaxy_set_up_collision(struct galaxy *galaxy, struct error *error) {
    if (!allocate(galaxy, FAMILY_COUNT, error))
        return false;
    const double ratio = scene_param(galaxy->context, MASS_RATIO);
    struct member members[FAMILY_COUNT];
    divide(galaxy, 0, members);
    build_spiral(galaxy, &members[FAMILY_BLUE], 1);
    build_spiral(galaxy, &members[FAMILY_ROSE], ratio);
    const struct galaxy_encounter encounter =
        encounter_of(galaxy->context, point_masses_totals(&members[FAMILY_BLUE].bodies).mass,
                     point_masses_totals(&members[FAMILY_ROSE].bodies).mass, STARTING_DISTANCE);
    for (int i = 0; i < FAMILY_COUNT; i++)
        launch(galaxy->context, &encounter, members[i].family, &members[i].bodies);
    galaxy->units.length = HALF_LIGHT_RADIUS * sqrt(1 + ratio);
    return true;
}

/* The first two bodies hold all the mass, and start from the apocentre. */
bool galaxy_set_up_antennae(struct galaxy *galaxy, struct error *error) {
    if (!allocate(galaxy, FAMILY_COUNT, error))
        return false;
    const struct scene_context *context = galaxy->context;
    const double pericenter = scene_param(context, PERICENTER);
    const double radius = TOOMRE_DISC_IN_PERICENTERS * pericenter;
    const struct galaxy_encounter encounter = encounter_of(
        context, TOOMRE_MASS, TOOMRE_MASS * scene_param(context, MASS_RATIO), 3 * pericenter);
    struct member members[FAMILY_COUNT];
    divide(galaxy, FAMILY_COUNT, members);
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        const struct member *disc = &members[i];
        const struct member nucleus = member_of(galaxy, disc->family, i, 1);
        const double mass = encounter.mass[i], size = radius * sqrt(mass / TOOMRE_MASS);
        const uint64_t seed = seed_of(galaxy, disc->family);
        nucleus.bodies.mass[0] = mass;
        nucleus.light[0] = starlight_of(disc->family).core;
        disc_of_tracers_fill(&disc->bodies, mass, scene_param(context, SOFTENING), size, seed);
        light_disc(disc, disc->bodies.count, size / 2, 0, seed);
        launch(context, &encounter, disc->family, &nucleus.bodies);
        launch(context, &encounter, disc->family, &disc->bodies);
    }
    galaxy->units.length = TAIL_ROOM * radius;
    return true;
}

bool galaxy_set_up_disk(struct galaxy *galaxy, struct error *error) {
    if (!allocate(galaxy, 1, error))
        return false;
    const struct member member = member_of(galaxy, FAMILY_BLUE, 0, galaxy->bodies.count);
    build_spiral(galaxy, &member, 1);
    galaxy->units.length = HALF_LIGHT_RADIUS;
    return true;
}

bool galaxy_set_up_plummer(struct galaxy *galaxy, struct error *error) {
    if (!allocate(galaxy, 1, error))
        return false;
    const struct scene_context *context = galaxy->context;
    plummer_fill(&galaxy->bodies, context->seed);
    if (!plummer_standardize(&galaxy->bodies, context->pool, error))
        return false;
    for (size_t i = 0; i < galaxy->bodies.count; i++) {
        struct random random = random_stream(context->seed, LIGHT_STREAM, i);
        galaxy->light[i] = galaxy->orb_count ? starlight_of_orb(i) : starlight_in_cluster(&random);
    }
    galaxy->units.length = PLUMMER_HALF_LIGHT_RADIUS;
    return true;
}
