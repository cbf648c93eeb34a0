/* Masses and links on their own, against closed forms and a textbook loop. */
#include "kinetty/base/random.h"
#include "kinetty/physics/mass_spring_step.h"
#include "support/check.h"
#include "support/files.h"

static const float G = 9.81F;

struct rig {
    struct arena arena;
    struct pool *pool;
    struct mass_spring network;
    struct cloth cloth;
    struct mass_contacts contacts;
    struct mass_spring_rules rules; /* at first without gravity or walls */
};

static void begin(struct rig *rig, enum mass_spring_method method, float dt, int substeps) {
    struct error error;
    *rig = (struct rig){.pool = pool_create(1, &error),
                        .rules = {method, dt, substeps, .low = {-INFINITY, -INFINITY, -INFINITY},
                                  .high = {INFINITY, INFINITY, INFINITY}}};
    require_done(rig->pool, &error);
}

static void make_room(struct rig *rig, size_t masses) {
    struct error error;
    mass_spring_init(&rig->network, &rig->arena, masses, masses);
    mass_contacts_init(&rig->contacts, &rig->arena, masses);
    require_done(arena_check(&rig->arena, &error), &error);
}

static void make_cloth(struct rig *rig, struct cloth_plan plan) {
    struct error error;
    require_done(cloth_init(&rig->cloth, &rig->network, &rig->arena, plan, &error), &error);
    rig->rules.cloth = &rig->cloth;
}

static void advance(struct rig *rig, int steps) {
    struct error error;
    for (int i = 0; i < steps; i++)
        require_done(mass_spring_step(&rig->network, &rig->rules, rig->pool, &error), &error);
}

static void end(struct rig *rig) {
    arena_free(&rig->arena);
    pool_destroy(rig->pool);
}

static void for_each_method(void (*check)(enum mass_spring_method method)) {
    check(METHOD_EXPLICIT);
    check(METHOD_XPBD);
}

static void for_each_simd_set(void (*check)(void)) {
    struct error error;
    for (enum simd_set set = SIMD_BASE; set <= SIMD_AVX2; set++) {
        if (!simd_available(set))
            continue;
        require_done(simd_choose(set, &error), &error);
        check();
    }
}

static const char *with_method(const char *what, enum mass_spring_method method) {
    return formatted("%s, %s", what, method == METHOD_XPBD ? "XPBD" : "explicit");
}

/* Solves length = 2a sinh(span / 2a) by bisection. */
static double catenary_sag(double length, double span) {
    double low = 0.01 * span, high = 100 * span;
    for (int i = 0; i < 60; i++) {
        const double a = (low + high) / 2;
        *(2 * a * sinh(span / (2 * a)) > length ? &low : &high) = a;
    }
    return low * (cosh(span / (2 * low)) - 1);
}

static void check_catenary(enum mass_spring_method method) {
    enum { LINKS = 30 };
    const float length = 3, span = 2, depth_of_a_v = sqrtf(length * length - span * span) / 2;
    struct rig rig;
    begin(&rig, method, 0.02F, 100);
    make_room(&rig, LINKS + 1);
    rig.rules.gravity.z = -G;
    for (int32_t i = 0; i <= LINKS; i++) {
        const float along = (float)i / LINKS;
        const vec3 place = {span * along, 0, depth_of_a_v * (fabsf(2 * along - 1) - 1)};
        mass_add(&rig.network,
                 (struct network_mass){place, .mass = 0.01F, .drag = 0.04F, .fixed = !(i % LINKS)});
        if (i > 0)
            spring_add(&rig.network, (struct spring){i - 1, i, length / LINKS, 5e4F});
    }
    advance(&rig, 250);
    check_published((struct published){with_method("Sag of a 3 m chain over 2 m", method),
                                       "the catenary", catenary_sag(length, span),
                                       .within_fraction = 0.002},
                    -mass_spring_totals(&rig.network, (vec3){0}).lowest);
    end(&rig);
}

TEST(a_chain_hangs_as_a_catenary) {
    for_each_method(check_catenary);
}

static void check_period(enum mass_spring_method method) {
    struct rig rig;
    begin(&rig, method, 0.002F, 4);
    make_room(&rig, 2);
    mass_add(&rig.network, (struct network_mass){.mass = 2});
    mass_add(&rig.network, (struct network_mass){{0.72F, 0.96F, 0}, .mass = 3});
    spring_add(&rig.network, (struct spring){0, 1, .rest = 1, .stiffness = 50});
    double crossings[6];
    size_t count = 0;
    for (int step = 0; count < COUNT_OF(crossings); step++) {
        require(step < 10000);
        const double before = spring_strain(&rig.network, 0);
        advance(&rig, 1);
        const double after = spring_strain(&rig.network, 0);
        if (before > 0 && after <= 0)
            crossings[count++] = (step + before / (before - after)) * rig.rules.dt;
    }
    check_published((struct published){with_method("Period of 2 and 3 kg on 50 N/m", method),
                                       "2 pi sqrt(reduced mass / k)", 2 * PI * sqrt(1.2 / 50),
                                       .within_fraction = 1e-4},
                    (crossings[5] - crossings[0]) / 5);
    end(&rig);
}

TEST(two_masses_on_a_spring_keep_the_period) {
    for_each_method(check_period);
}

static vec3 momentum_of(const struct mass_spring *network) {
    vec3 sum = {0};
    for (int32_t i = 0; i < network->masses.end; i++)
        sum = vec3_add_scaled(sum, mass_velocity(network, i), network->masses.mass[i]);
    return sum;
}

/* A swarm of unequal balls falls in on itself. */
static void check_collisions(enum mass_spring_method method) {
    enum { BALLS = 40 };
    for (uint64_t seed = 0; seed < 6; seed++) {
        const bool elastic = seed % 2;
        struct random random = {seed};
        struct rig rig;
        begin(&rig, method, 0.02F, 10);
        make_room(&rig, BALLS);
        rig.rules.contacts = &rig.contacts;
        rig.rules.friction = elastic ? 0 : 0.4F;
        for (int i = 0; i < BALLS; i++) {
            struct network_mass ball = {random_in_cube(&random, 3),
                                        .restitution = elastic ? 1 : 0.5F};
            ball.velocity = vec3_sub(random_in_cube(&random, 0.3F), ball.position);
            ball.mass = random_float(&random, 0.2F, 5);
            ball.radius = random_float(&random, 0.1F, 0.4F);
            mass_add(&rig.network, ball);
        }
        const vec3 momentum = momentum_of(&rig.network);
        const double kinetic = mass_spring_totals(&rig.network, (vec3){0}).kinetic;
        advance(&rig, 100);
        assert_true(rig.network.collisions > BALLS);
        assert_between(vec3_distance(momentum_of(&rig.network), momentum), 0, 1e-4);
        assert_between(mass_spring_totals(&rig.network, (vec3){0}).kinetic / kinetic,
                       elastic ? 1 - 1e-5 : 0, elastic ? 1 + 1e-5 : 0.5);
        end(&rig);
    }
}

TEST(collisions_keep_momentum_and_elastic_ones_keep_energy) {
    for_each_method(check_collisions);
}

TEST(balls_part_at_the_product_of_their_restitutions) {
    struct rig rig;
    begin(&rig, METHOD_EXPLICIT, 0.01F, 1);
    make_room(&rig, 2);
    rig.rules.contacts = &rig.contacts;
    mass_add(&rig.network, (struct network_mass){{0}, {2, 0, 0}, 1, 0.5F, .restitution = 0.5F});
    mass_add(&rig.network, (struct network_mass){{2, 0, 0}, {0}, 3, 0.5F, .restitution = 0.8F});
    advance(&rig, 100);
    assert_int_equal(rig.network.collisions, 1);
    assert_near(mass_velocity(&rig.network, 0).x, -0.1, 1e-6);
    assert_near(mass_velocity(&rig.network, 1).x, 0.7, 1e-6);
    end(&rig);
}

static void check_sliding(void) {
    struct rig rig;
    begin(&rig, METHOD_XPBD, 0.02F, 20);
    make_room(&rig, 1);
    rig.rules.gravity.z = -G;
    rig.rules.friction = 0.5F;
    rig.rules.low.z = 0;
    mass_add(&rig.network,
             (struct network_mass){{0, 0, 0.1F}, {3, 4, 0}, .mass = 1, .radius = 0.1F});
    advance(&rig, 100);
    assert_near(vec3_distance(mass_position(&rig.network, 0), (vec3){0, 0, 0.1F}),
                25 / (2 * 0.5 * G), 0.01);
    end(&rig);
}

TEST(a_sliding_mass_stops_where_coulomb_says) {
    for_each_simd_set(check_sliding);
}

/* Two rows of two, of which the upper is fixed, and the lower pulled down until k x = load. */
static uint64_t threads_broken_by(float load, enum mass_spring_method method, bool in_bundles) {
    struct rig rig;
    begin(&rig, method, 1e-4F, 1);
    make_cloth(&rig, (struct cloth_plan){2, 2, .across = {1, 0, 0}, .down = {0, 0, -1},
                                         .each.mass = 1, .stretch = 10, .strength = 5});
    if (!in_bundles)
        rig.network.bundles = NULL;
    for (int column = 0; column < 2; column++) {
        mass_set_fixed(&rig.network, cloth_mass(&rig.cloth, column, 0), true);
        rig.network.masses.z[cloth_mass(&rig.cloth, column, 1)] -= load / 10;
    }
    advance(&rig, 1);
    const uint64_t broken = rig.network.broken;
    /* A link gives its force before it breaks. */
    assert_near(mass_velocity(&rig.network, cloth_mass(&rig.cloth, 0, 1)).z, load * 1e-4, 1e-8);
    assert_int_equal(cloth_quad_is_whole(&rig.cloth, 0, 0), broken == 0);
    end(&rig);
    return broken;
}

static void check_threshold(void) {
    for (int i = 0; i < 4; i++) {
        const enum mass_spring_method method = i & 1 ? METHOD_XPBD : METHOD_EXPLICIT;
        assert_int_equal(threads_broken_by(4.995F, method, i & 2), 0);
        assert_int_equal(threads_broken_by(5.005F, method, i & 2), 2);
    }
}

TEST(a_link_breaks_at_its_threshold) {
    for_each_simd_set(check_threshold);
}

struct point {
    double x[3], before[3], v[3];
};

/* One link by Macklin's formula in positions, or by Hooke's law. */
static void textbook_link(const struct mass_spring *network, int32_t link, struct point *points,
                          double h, bool xpbd) {
    const int32_t ends[2] = {network->links.a[link], network->links.b[link]};
    const double weights[2] = {network->masses.inverse_mass[ends[0]],
                               network->masses.inverse_mass[ends[1]]};
    struct point *a = &points[ends[0]], *b = &points[ends[1]];
    double gap[3];
    for (int k = 0; k < 3; k++)
        gap[k] = xpbd ? b->x[k] - a->x[k] : b->before[k] - a->before[k];
    const double length = hypot(hypot(gap[0], gap[1]), gap[2]);
    const double compliance = 1 / (network->links.stiffness[link] * h * h);
    const double lambda =
        (length - network->links.rest[link]) / (compliance + (xpbd ? weights[0] + weights[1] : 0));
    for (int k = 0; k < 3; k++) {
        a->x[k] += weights[0] * lambda * gap[k] / length;
        b->x[k] -= weights[1] * lambda * gap[k] / length;
    }
}

/* XPBD depends on the order of the links, so this takes them in that of the bundles. */
static void textbook_substep(const struct mass_spring *network, struct point *points, double h,
                             bool xpbd) {
    for (int32_t i = 0; i < network->masses.end; i++) {
        points[i].v[2] -= mass_is_free(network, i) ? G * h : 0;
        for (int k = 0; k < 3; k++) {
            points[i].before[k] = points[i].x[k];
            points[i].x[k] += h * points[i].v[k];
        }
    }
    for (size_t i = 0; i < network->bundle_count * BUNDLE_SIZE; i++) {
        const int32_t link = network->bundles[i / BUNDLE_SIZE].link + (int32_t)(i % BUNDLE_SIZE);
        if (spring_exists(network, link))
            textbook_link(network, link, points, h, xpbd);
    }
    for (int32_t i = 0; i < network->masses.end; i++)
        for (int k = 0; k < 3; k++)
            points[i].v[k] = (points[i].x[k] - points[i].before[k]) / h;
}

static void compare_with_textbook(int columns, int rows, enum mass_spring_method method) {
    enum { SUBSTEPS = 20 };
    struct random random = {(uint64_t)columns};
    struct rig rig;
    begin(&rig, method, 0.04F, SUBSTEPS);
    rig.rules.gravity.z = -G;
    make_cloth(&rig,
               (struct cloth_plan){columns, rows, .across = {0.1F, 0, 0}, .down = {0, 0.1F, 0},
                                   .each.mass = 0.01F, .shear = 50,
                                   .stretch = method == METHOD_XPBD ? 5000 : 200, .bend = 20});
    assert_int_equal(mass_spring_totals(&rig.network, (vec3){0}).links,
                     (2 * columns - 3) * rows + (2 * rows - 3) * columns +
                         2 * (columns - 1) * (rows - 1));
    struct mass_spring *network = &rig.network;
    struct point *points = ARENA_NEW(&rig.arena, struct point, network->masses.capacity);
    require(points);
    mass_set_fixed(network, 0, true);
    for (int32_t i = 0; i < network->masses.end; i++) {
        const vec3 place = vec3_add(mass_position(network, i), random_in_cube(&random, 0.01F));
        mass_set_position(network, i, place);
        points[i] = (struct point){.x = {place.x, place.y, place.z}};
    }
    advance(&rig, 1);
    for (int i = 0; i < SUBSTEPS; i++)
        textbook_substep(network, points, rig.rules.dt / SUBSTEPS, method == METHOD_XPBD);
    for (int32_t i = 0; i < network->masses.end; i++) {
        const vec3 expected = {(float)points[i].x[0], (float)points[i].x[1], (float)points[i].x[2]};
        assert_between(vec3_distance(mass_position(network, i), expected), 0, 2e-5);
    }
    end(&rig);
}

static void check_cloths(void) {
    static const int columns[] = {2, 3, 5, 31, 32, 33, 41, 64};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        compare_with_textbook(columns[i], 2 + (int)i, METHOD_EXPLICIT);
        compare_with_textbook(columns[i], 2 + (int)i, METHOD_XPBD);
    }
}

TEST(cloths_of_any_width_follow_the_textbook_loop) {
    for_each_simd_set(check_cloths);
}

/* The force on a square metre, tilted by this angle to a wind of 10 m/s along x, over the
 * dynamic pressure. */
static vec3 air_coefficients(float degrees) {
    struct rig rig;
    begin(&rig, METHOD_XPBD, 1e-4F, 1);
    make_cloth(&rig, (struct cloth_plan){41, 41, .across = {0, 0.025F, 0},
                                         .down = {0.025F * cosf(radians(degrees)), 0,
                                                  -0.025F * sinf(radians(degrees))},
                                         .each.mass = 1, .stretch = 1});
    rig.cloth.air_density = 1.2F;
    for (int32_t i = 0; i < rig.network.masses.end; i++)
        rig.cloth.wind_x[i] = 10;
    advance(&rig, 1);
    const vec3 force = vec3_scale(momentum_of(&rig.network), 1 / rig.rules.dt);
    end(&rig);
    return vec3_scale(force, 1 / (0.5F * 1.2F * 100));
}

static void check_air(void) {
    const vec3 facing = air_coefficients(90), tilted = air_coefficients(45);
    assert_near(facing.x, 1.2, 0.05); /* as measured on square plates */
    assert_near(facing.z, 0, 1e-3);
    assert_between(air_coefficients(0).x, 0.005, 0.05);
    /* Pressure acts along the normal, so at 45 degrees lift is as large as drag. */
    assert_near(tilted.x, facing.x / 2, 0.03);
    assert_near(tilted.z / tilted.x, 1, 0.1);
}

TEST(wind_gives_a_plate_drag_and_lift) {
    for_each_simd_set(check_air);
}

static void check_no_length(enum mass_spring_method method) {
    struct rig rig;
    begin(&rig, method, 0.01F, 10);
    make_room(&rig, 2);
    for (int i = 0; i < 2; i++)
        mass_add(&rig.network, (struct network_mass){.mass = 1, .radius = 0.1F});
    spring_add(&rig.network, (struct spring){0, 1, .rest = 1, .stiffness = 10});
    advance(&rig, 10);
    assert_near(mass_spring_totals(&rig.network, (vec3){0}).kinetic, 0, 0);
    end(&rig);
}

TEST(a_link_whose_ends_coincide_gives_no_force) {
    for_each_method(check_no_length);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_hangs_as_a_catenary),
        cmocka_unit_test(two_masses_on_a_spring_keep_the_period),
        cmocka_unit_test(collisions_keep_momentum_and_elastic_ones_keep_energy),
        cmocka_unit_test(balls_part_at_the_product_of_their_restitutions),
        cmocka_unit_test(a_sliding_mass_stops_where_coulomb_says),
        cmocka_unit_test(a_link_breaks_at_its_threshold),
        cmocka_unit_test(cloths_of_any_width_follow_the_textbook_loop),
        cmocka_unit_test(wind_gives_a_plate_drag_and_lift),
        cmocka_unit_test(a_link_whose_ends_coincide_gives_no_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
