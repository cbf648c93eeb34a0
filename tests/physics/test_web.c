/* Masses and links on their own, against closed forms and a textbook loop. */
#include "kinetty/base/random.h"
#include "kinetty/physics/web_step.h"
#include "support/check.h"
#include "support/files.h"

static const float G = 9.81F;

struct rig {
    struct arena arena;
    struct pool *pool;
    struct web web;
    struct sheet sheet;
    struct web_contacts contacts;
    struct web_rules rules; /* at first without gravity or walls */
};

static void begin(struct rig *rig, enum web_method method, float dt, int substeps) {
    struct error error;
    *rig = (struct rig){.pool = pool_create(1, &error),
                        .rules = {method, dt, substeps, .low = {-INFINITY, -INFINITY, -INFINITY},
                                  .high = {INFINITY, INFINITY, INFINITY}}};
    require_done(rig->pool, &error);
}

static void make_room(struct rig *rig, size_t masses) {
    struct error error;
    web_init(&rig->web, &rig->arena, masses, masses);
    web_contacts_init(&rig->contacts, &rig->arena, masses);
    require_done(arena_check(&rig->arena, &error), &error);
}

static void make_sheet(struct rig *rig, struct sheet_plan plan) {
    struct error error;
    require_done(sheet_init(&rig->sheet, &rig->web, &rig->arena, plan, &error), &error);
    rig->rules.sheet = &rig->sheet;
}

static void advance(struct rig *rig, int steps) {
    struct error error;
    for (int i = 0; i < steps; i++)
        require_done(web_step(&rig->web, &rig->rules, rig->pool, &error), &error);
}

static void end(struct rig *rig) {
    arena_free(&rig->arena);
    pool_destroy(rig->pool);
}

static void for_each_method(void (*check)(enum web_method method)) {
    check(WEB_EXPLICIT);
    check(WEB_XPBD);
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

static const char *with_method(const char *what, enum web_method method) {
    return formatted("%s, %s", what, method == WEB_XPBD ? "XPBD" : "explicit");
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

static void check_catenary(enum web_method method) {
    enum { LINKS = 30 };
    const float length = 3, span = 2, depth_of_a_v = sqrtf(length * length - span * span) / 2;
    struct rig rig;
    begin(&rig, method, 0.02F, 100);
    make_room(&rig, LINKS + 1);
    rig.rules.gravity = G;
    for (int32_t i = 0; i <= LINKS; i++) {
        const float along = (float)i / LINKS;
        const vec3 place = {span * along, 0, depth_of_a_v * (fabsf(2 * along - 1) - 1)};
        web_add_mass(&rig.web,
                     (struct web_mass){place, .mass = 0.01F, .drag = 0.04F, .fixed = !(i % LINKS)});
        if (i > 0)
            web_add_link(&rig.web, (struct web_link){i - 1, i, length / LINKS, 5e4F});
    }
    advance(&rig, 250);
    check_published((struct published){with_method("Sag of a 3 m chain over 2 m", method),
                                       "the catenary", catenary_sag(length, span),
                                       .within_fraction = 0.002},
                    -web_totals(&rig.web, G).lowest);
    end(&rig);
}

TEST(a_chain_hangs_as_a_catenary) {
    for_each_method(check_catenary);
}

static void check_period(enum web_method method) {
    struct rig rig;
    begin(&rig, method, 0.002F, 4);
    make_room(&rig, 2);
    web_add_mass(&rig.web, (struct web_mass){.mass = 2});
    web_add_mass(&rig.web, (struct web_mass){{0.72F, 0.96F, 0}, .mass = 3});
    web_add_link(&rig.web, (struct web_link){0, 1, .rest = 1, .stiffness = 50});
    double crossings[6];
    size_t count = 0;
    for (int step = 0; count < COUNT_OF(crossings); step++) {
        require(step < 10000);
        const double before = web_strain(&rig.web, 0);
        advance(&rig, 1);
        const double after = web_strain(&rig.web, 0);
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

static vec3 momentum_of(const struct web *web) {
    vec3 sum = {0};
    for (int32_t i = 0; i < web->masses.end; i++)
        sum = vec3_add_scaled(sum, web_velocity(web, i), web->masses.mass[i]);
    return sum;
}

/* A swarm of unequal balls falls in on itself. */
static void check_collisions(enum web_method method) {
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
            struct web_mass ball = {random_in_cube(&random, 3), .restitution = elastic ? 1 : 0.5F};
            ball.velocity = vec3_sub(random_in_cube(&random, 0.3F), ball.position);
            ball.mass = random_float(&random, 0.2F, 5);
            ball.radius = random_float(&random, 0.1F, 0.4F);
            web_add_mass(&rig.web, ball);
        }
        const vec3 momentum = momentum_of(&rig.web);
        const double kinetic = web_totals(&rig.web, 0).kinetic;
        advance(&rig, 100);
        assert_true(rig.web.collisions > BALLS);
        assert_between(vec3_distance(momentum_of(&rig.web), momentum), 0, 1e-4);
        assert_between(web_totals(&rig.web, 0).kinetic / kinetic, elastic ? 1 - 1e-5 : 0,
                       elastic ? 1 + 1e-5 : 0.5);
        end(&rig);
    }
}

TEST(collisions_keep_momentum_and_elastic_ones_keep_energy) {
    for_each_method(check_collisions);
}

TEST(balls_part_at_the_product_of_their_restitutions) {
    struct rig rig;
    begin(&rig, WEB_EXPLICIT, 0.01F, 1);
    make_room(&rig, 2);
    rig.rules.contacts = &rig.contacts;
    web_add_mass(&rig.web, (struct web_mass){{0}, {2, 0, 0}, 1, 0.5F, .restitution = 0.5F});
    web_add_mass(&rig.web, (struct web_mass){{2, 0, 0}, {0}, 3, 0.5F, .restitution = 0.8F});
    advance(&rig, 100);
    assert_int_equal(rig.web.collisions, 1);
    assert_near(web_velocity(&rig.web, 0).x, -0.1, 1e-6);
    assert_near(web_velocity(&rig.web, 1).x, 0.7, 1e-6);
    end(&rig);
}

static void check_sliding(void) {
    struct rig rig;
    begin(&rig, WEB_XPBD, 0.02F, 20);
    make_room(&rig, 1);
    rig.rules.gravity = G;
    rig.rules.friction = 0.5F;
    rig.rules.low.z = 0;
    web_add_mass(&rig.web, (struct web_mass){{0, 0, 0.1F}, {3, 4, 0}, .mass = 1, .radius = 0.1F});
    advance(&rig, 100);
    assert_near(vec3_distance(web_position(&rig.web, 0), (vec3){0, 0, 0.1F}), 25 / (2 * 0.5 * G),
                0.01);
    end(&rig);
}

TEST(a_sliding_mass_stops_where_coulomb_says) {
    for_each_simd_set(check_sliding);
}

/* Two rows of two, of which the upper is fixed, and the lower pulled down until k x = load. */
static uint64_t threads_broken_by(float load, enum web_method method, bool in_bundles) {
    struct rig rig;
    begin(&rig, method, 1e-4F, 1);
    make_sheet(&rig, (struct sheet_plan){2, 2, 1, .across = {1, 0, 0}, .down = {0, 0, -1},
                                         .each.mass = 1, .stretch = 10, .strength = 5});
    if (!in_bundles)
        rig.web.bundles = NULL;
    for (int column = 0; column < 2; column++) {
        web_set_fixed(&rig.web, sheet_mass(&rig.sheet, column, 0), true);
        rig.web.masses.z[sheet_mass(&rig.sheet, column, 1)] -= load / 10;
    }
    advance(&rig, 1);
    const uint64_t broken = rig.web.broken;
    /* A link gives its force before it breaks. */
    assert_near(web_velocity(&rig.web, sheet_mass(&rig.sheet, 0, 1)).z, load * 1e-4, 1e-8);
    assert_int_equal(sheet_quad_is_whole(&rig.sheet, 0, 0), broken == 0);
    end(&rig);
    return broken;
}

static void check_threshold(void) {
    for (int i = 0; i < 4; i++) {
        const enum web_method method = i & 1 ? WEB_XPBD : WEB_EXPLICIT;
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
static void textbook_link(const struct web *web, int32_t link, struct point *points, double h,
                          bool xpbd) {
    const int32_t ends[2] = {web->links.a[link], web->links.b[link]};
    const double weights[2] = {web->masses.inverse_mass[ends[0]],
                               web->masses.inverse_mass[ends[1]]};
    struct point *a = &points[ends[0]], *b = &points[ends[1]];
    double gap[3];
    for (int k = 0; k < 3; k++)
        gap[k] = xpbd ? b->x[k] - a->x[k] : b->before[k] - a->before[k];
    const double length = hypot(hypot(gap[0], gap[1]), gap[2]);
    const double compliance = 1 / (web->links.stiffness[link] * h * h);
    const double lambda =
        (length - web->links.rest[link]) / (compliance + (xpbd ? weights[0] + weights[1] : 0));
    for (int k = 0; k < 3; k++) {
        a->x[k] += weights[0] * lambda * gap[k] / length;
        b->x[k] -= weights[1] * lambda * gap[k] / length;
    }
}

/* XPBD depends on the order of the links, so this takes them in that of the bundles. */
static void textbook_substep(const struct web *web, struct point *points, double h, bool xpbd) {
    for (int32_t i = 0; i < web->masses.end; i++) {
        points[i].v[2] -= web_is_free(web, i) ? G * h : 0;
        for (int k = 0; k < 3; k++) {
            points[i].before[k] = points[i].x[k];
            points[i].x[k] += h * points[i].v[k];
        }
    }
    for (size_t i = 0; i < web->bundle_count * WEB_BUNDLE; i++) {
        const int32_t link = web->bundles[i / WEB_BUNDLE].link + (int32_t)(i % WEB_BUNDLE);
        if (web_has_link(web, link))
            textbook_link(web, link, points, h, xpbd);
    }
    for (int32_t i = 0; i < web->masses.end; i++)
        for (int k = 0; k < 3; k++)
            points[i].v[k] = (points[i].x[k] - points[i].before[k]) / h;
}

static void compare_with_textbook(int columns, int rows, enum web_method method) {
    enum { SUBSTEPS = 20 };
    struct random random = {(uint64_t)columns};
    struct rig rig;
    begin(&rig, method, 0.04F, SUBSTEPS);
    rig.rules.gravity = G;
    make_sheet(&rig, (struct sheet_plan){columns, rows, 0.1F, .across = {1, 0, 0},
                                         .down = {0, 1, 0}, .each.mass = 0.01F, .shear = 50,
                                         .stretch = method == WEB_XPBD ? 5000 : 200, .bend = 20});
    assert_int_equal(web_totals(&rig.web, 0).links, (2 * columns - 3) * rows +
                                                        (2 * rows - 3) * columns +
                                                        2 * (columns - 1) * (rows - 1));
    struct web *web = &rig.web;
    struct point *points = ARENA_NEW(&rig.arena, struct point, web->masses.capacity);
    require(points);
    web_set_fixed(web, 0, true);
    for (int32_t i = 0; i < web->masses.end; i++) {
        const vec3 place = vec3_add(web_position(web, i), random_in_cube(&random, 0.01F));
        web_set_position(web, i, place);
        points[i] = (struct point){.x = {place.x, place.y, place.z}};
    }
    advance(&rig, 1);
    for (int i = 0; i < SUBSTEPS; i++)
        textbook_substep(web, points, rig.rules.dt / SUBSTEPS, method == WEB_XPBD);
    for (int32_t i = 0; i < web->masses.end; i++) {
        const vec3 expected = {(float)points[i].x[0], (float)points[i].x[1], (float)points[i].x[2]};
        assert_between(vec3_distance(web_position(web, i), expected), 0, 2e-5);
    }
    end(&rig);
}

static void check_sheets(void) {
    static const int columns[] = {2, 3, 5, 31, 32, 33, 41, 64};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        compare_with_textbook(columns[i], 2 + (int)i, WEB_EXPLICIT);
        compare_with_textbook(columns[i], 2 + (int)i, WEB_XPBD);
    }
}

TEST(sheets_of_any_width_follow_the_textbook_loop) {
    for_each_simd_set(check_sheets);
}

/* The force on a square metre, tilted by this angle to a wind of 10 m/s along x, over the
 * dynamic pressure. */
static vec3 air_coefficients(float degrees) {
    struct rig rig;
    begin(&rig, WEB_XPBD, 1e-4F, 1);
    make_sheet(&rig,
               (struct sheet_plan){41, 41, 0.025F, .across = {0, 1, 0},
                                   .down = {cosf(radians(degrees)), 0, -sinf(radians(degrees))},
                                   .each.mass = 1, .stretch = 1});
    rig.sheet.air_density = 1.2F;
    for (int32_t i = 0; i < rig.web.masses.end; i++)
        rig.sheet.wind_x[i] = 10;
    advance(&rig, 1);
    const vec3 force = vec3_scale(momentum_of(&rig.web), 1 / rig.rules.dt);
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

static void check_no_length(enum web_method method) {
    struct rig rig;
    begin(&rig, method, 0.01F, 10);
    make_room(&rig, 2);
    for (int i = 0; i < 2; i++)
        web_add_mass(&rig.web, (struct web_mass){.mass = 1, .radius = 0.1F});
    web_add_link(&rig.web, (struct web_link){0, 1, .rest = 1, .stiffness = 10});
    advance(&rig, 10);
    assert_near(web_totals(&rig.web, 0).kinetic, 0, 0);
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
        cmocka_unit_test(sheets_of_any_width_follow_the_textbook_loop),
        cmocka_unit_test(wind_gives_a_plate_drag_and_lift),
        cmocka_unit_test(a_link_whose_ends_coincide_gives_no_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
