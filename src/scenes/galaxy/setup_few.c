/* The presets of a few bodies, with g = 1. */
#include "galaxy.h"
#include "kinetty/physics/kepler.h"
#include "starlight.h"

struct named_body {
    const char *name;
    uint32_t color;
    struct point_mass body;
};

/* State vectors from NASA JPL Horizons, as REBOUND quotes them: astronomical units, solar masses,
 * and a year over 2 pi. */
static const struct named_body SOLAR_SYSTEM[] = {
    {"Sun",
     0xffc23d,
     {{-0.00583761661679, 0.00660036108188, 8.09069963059e-05},
      {-0.000437780269157, -0.000276883405673, 1.2897810329e-05},
      1}},
    {"Mercury",
     0xc9b8a8,
     {{-0.294855311267, -0.34334233226, -0.00200264586837},
      {0.928964322582, -0.965945791195, -0.164152938217},
      1.66011415305e-07}},
    {"Venus",
     0xffd98a,
     {{0.472272610504, 0.548192050236, -0.0200768014701},
      {-0.885534817943, 0.772791646987, 0.0616973834612},
      2.44783828778e-06}},
    {"Earth",
     0x4da6ff,
     {{0.975419364288, -0.220117509645, 8.86676109809e-05},
      {0.208427725358, 0.970428882275, -3.30703807378e-05},
      3.04043264802e-06}},
    {"Mars",
     0xff6a3d,
     {{1.38489786417, -0.00373655464562, -0.0342523865356},
      {0.0368083881044, 0.882671928398, 0.0176018851594},
      3.22715603755e-07}},
    {"Jupiter",
     0xf0b070,
     {{2.31793441229, -4.57278216882, -0.032889793002},
      {0.385871039581, 0.21916457143, -0.00954142828183},
      0.000954791915211}},
    {"Saturn",
     0xf5dc90,
     {{4.97984063351, -8.66630842282, -0.0475656608817},
      {0.263144277853, 0.160730154667, -0.0132732639577},
      0.000285885672722}},
    {"Uranus",
     0x7de8e8,
     {{15.6243517792, 12.1389282328, -0.157331129845},
      {-0.141955683349, 0.169899203132, 0.00247006450291},
      4.36624373583e-05}},
    {"Neptune",
     0x5c7cff,
     {{29.3918984436, -5.5783427964, -0.562490122179},
      {0.0328166335364, 0.180368942779, -0.00447061619871},
      5.15138377263e-05}},
};

/* Chenciner and Montgomery 2000, with Simo's numbers. */
static const struct named_body FIGURE_EIGHT[] = {
    {"", 0xffb83d, {{0.97000436, -0.24308753, 0}, {0.466203685, 0.43236573, 0}, 1}},
    {"", 0x4da6ff, {{-0.97000436, 0.24308753, 0}, {0.466203685, 0.43236573, 0}, 1}},
    {"", 0xff5c8a, {{0, 0, 0}, {-0.93240737, -0.86473146, 0}, 1}},
};

/* Burrau 1913: each mass stands opposite the side of its own length. */
static const struct named_body PYTHAGOREAN_THREE[] = {
    {"mass 3", 0xff5c8a, {{1, 3, 0}, {0, 0, 0}, 3}},
    {"mass 4", 0xffb83d, {{-2, -1, 0}, {0, 0, 0}, 4}},
    {"mass 5", 0x4da6ff, {{1, -1, 0}, {0, 0, 0}, 5}},
};

static const double ASTEROID_BELT[] = {2.1, 3.3}, KUIPER_BELT[] = {39, 48};

/* The table's rows become the first bodies, and orbs. */
static bool set_up_from(struct galaxy *galaxy, const struct named_body *table, size_t rows,
                        double length, struct error *error) {
    const size_t count = (size_t)scene_param(galaxy->context, BODIES);
    if (!galaxy_allocate(galaxy, count, min_size(count, rows), error))
        return false;
    for (size_t i = 0; i < galaxy->orb_count; i++) {
        point_masses_set(&galaxy->bodies, i, table[i].body);
        galaxy->light[i] = rgb_from_hex(table[i].color);
        text_append(galaxy->names[i].text, ORB_NAME_SIZE, "%s", table[i].name);
    }
    galaxy->units.length = length;
    return true;
}

static bool set_up_three(struct galaxy *galaxy, const struct named_body table[3], double length,
                         struct error *error) {
    if (scene_param(galaxy->context, BODIES) != 3)
        return error_usage(error, "this preset has exactly 3 bodies; try galaxy:plummer for "
                                  "another number");
    return set_up_from(galaxy, table, 3, length, error);
}

bool galaxy_set_up_figure8(struct galaxy *galaxy, struct error *error) {
    return set_up_three(galaxy, FIGURE_EIGHT, 1, error);
}

bool galaxy_set_up_pythagorean(struct galaxy *galaxy, struct error *error) {
    return set_up_three(galaxy, PYTHAGOREAN_THREE, 3, error);
}

static void place_asteroid(const struct galaxy *galaxy, size_t i, const double belt[2]) {
    struct random random = random_stream(galaxy->context->seed, 0, i);
    const double axis = random_between(&random, belt[0], belt[1]);
    const double eccentricity = random_between(&random, 0, 0.12);
    const double apse = random_between(&random, 0, 2 * PI);
    const double anomaly = random_between(&random, 0, 2 * PI);
    const dvec node = dvec_polar(1, random_between(&random, 0, 2 * PI));
    const struct point_mass sun = SOLAR_SYSTEM[0].body;
    const struct kepler_orbit orbit = {sun.mass, axis * (1 - eccentricity), eccentricity,
                                       dvec_polar(1, apse), dvec_polar(1, apse + PI / 2)};
    const struct point_masses asteroid = point_masses_slice(&galaxy->bodies, i, 1);
    point_masses_set(
        &asteroid, 0,
        (struct point_mass){kepler_position(&orbit, anomaly), kepler_velocity(&orbit, anomaly)});
    point_masses_rotate(&asteroid, node, random_between(&random, 0, 0.15));
    point_masses_shift(&asteroid, sun.position, sun.velocity);
}

bool galaxy_set_up_solar(struct galaxy *galaxy, struct error *error) {
    if (!set_up_from(galaxy, SOLAR_SYSTEM, COUNT_OF(SOLAR_SYSTEM), 1, error))
        return false;
    const rgb rock = rgb_from_hex(0xd9a066), ice = rgb_from_hex(0x7aa8e6);
    for (size_t i = galaxy->orb_count; i < galaxy->bodies.count; i++) {
        place_asteroid(galaxy, i, i % 2 ? ASTEROID_BELT : KUIPER_BELT);
        galaxy->light[i] = i % 2 ? rock : ice;
    }
    return true;
}

/* The numbers are the teaching program's. Its discs are far from equilibrium. */
static struct point_mass classic_body(double side, struct random *random) {
    const double radius = random_between(random, 2, 15), angle = random_between(random, 0, 2 * PI);
    struct point_mass body = {dvec_polar(radius, angle),
                              dvec_polar(1.5 / sqrt(radius), angle + PI / 2)};
    body.position.x += 30 * side;
    body.position.z = random_between(random, -2, 2);
    body.velocity.x -= 2 * side;
    body.velocity.z = random_between(random, -0.2, 0.2);
    body.mass = random_between(random, 0.5, 1.5);
    return body;
}

bool galaxy_set_up_classic(struct galaxy *galaxy, struct error *error) {
    const size_t count = (size_t)scene_param(galaxy->context, BODIES);
    if (!galaxy_allocate(galaxy, count, galaxy_orbs_among(count), error))
        return false;
    const rgb blue = rgb_from_hex(0x4d94ff), red = rgb_from_hex(0xff5a45);
    for (size_t i = 0; i < count; i++) {
        struct random random = random_stream(galaxy->context->seed, 0, i);
        const bool first = i < count / 2;
        point_masses_set(&galaxy->bodies, i, classic_body(first ? -1 : 1, &random));
        galaxy->light[i] = first ? blue : red;
    }
    galaxy->units.length = 15;
    return true;
}
