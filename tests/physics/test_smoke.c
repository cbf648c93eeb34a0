/* The gas solver against published results and closed forms, and the scenes built on it. */
#include "support/air.h"
#include "support/check.h"
#include "support/files.h"
#include "support/grids.h"
#include "support/trial.h"

static const char SMALL[] = "nx=19 ny=15 nz=24 tracers=300";

TEST(classic_matches_the_original_program) {
    static const double mass[] = {2221.64, 4271.09, 6244.63}, height[] = {9.4593, 17.5002, 25.4263};
    static const char source[] = "the teaching program, without jitter";
    if (sanitized())
        skip();
    struct run *run = trial_start((struct trial){"smoke:classic", "jitter=0"});
    for (int n = 0; n < (validating() ? 3 : 1); n++) {
        trial_steps(run, 100);
        check_published((struct published){formatted("smoke:classic, mass at step %d00", n + 1),
                                           source, mass[n], .within_fraction = 1e-4},
                        trial_metric(run, "mass"));
        check_published((struct published){formatted("smoke:classic, height at step %d00", n + 1),
                                           source, height[n], .within_fraction = 1e-4},
                        trial_metric(run, "height"));
    }
    assert_near(trial_metric(run, "tracers"), 10000, 100);
    trial_end(run);
}

/* Ghia, Ghia and Shin 1982, J. Comput. Phys. 48, 387, Tables I and II, without the walls: u on the
 * line x = 0.5 and w on the line z = 0.5, at Reynolds numbers of 100 and 1000. */
static const struct {
    float z, u[2], x, w[2];
} GHIA[] = {
    {0.9766F, {0.84123F, 0.65928F}, 0.9688F, {-0.05906F, -0.21388F}},
    {0.9688F, {0.78871F, 0.57492F}, 0.9609F, {-0.07391F, -0.27669F}},
    {0.9609F, {0.73722F, 0.51117F}, 0.9531F, {-0.08864F, -0.33714F}},
    {0.9531F, {0.68717F, 0.46604F}, 0.9453F, {-0.10313F, -0.39188F}},
    {0.8516F, {0.23151F, 0.33304F}, 0.9063F, {-0.16914F, -0.51550F}},
    {0.7344F, {0.00332F, 0.18719F}, 0.8594F, {-0.22445F, -0.42665F}},
    {0.6172F, {-0.13641F, 0.05702F}, 0.8047F, {-0.24533F, -0.31966F}},
    {0.5000F, {-0.20581F, -0.06080F}, 0.5000F, {0.05454F, 0.02526F}},
    {0.4531F, {-0.21090F, -0.10648F}, 0.2344F, {0.17527F, 0.32235F}},
    {0.2813F, {-0.15662F, -0.27805F}, 0.2266F, {0.17507F, 0.33075F}},
    {0.1719F, {-0.10150F, -0.38289F}, 0.1563F, {0.16077F, 0.37095F}},
    {0.1016F, {-0.06434F, -0.29730F}, 0.0938F, {0.12317F, 0.32627F}},
    {0.0703F, {-0.04775F, -0.22220F}, 0.0781F, {0.10890F, 0.30353F}},
    {0.0625F, {-0.04192F, -0.20196F}, 0.0703F, {0.10091F, 0.29012F}},
    {0.0547F, {-0.03717F, -0.18109F}, 0.0625F, {0.09233F, 0.27485F}},
};

struct cavity_case {
    int reynolds, column;
    double steady_time, extremes[3], within, within_fraction;
};

static vec3 velocity_at(const struct gas *gas, vec3 world) {
    return grid_sample_faces(&gas->setup.grid, &gas->velocity,
                             grid_from_world(&gas->setup.grid, world));
}

static void check_cavity(struct cavity_case cavity, const char *settings) {
    static const char *const extremes[] = {"u_min", "w_max", "w_min"};
    struct run *run = trial_start(
        (struct trial){"smoke:cavity", formatted("reynolds=%d %s", cavity.reynolds, settings)});
    trial_until(run, cavity.steady_time - 1);
    const double kinetic = trial_metric(run, "kinetic");
    trial_until(run, cavity.steady_time);
    assert_near(trial_metric(run, "kinetic") / kinetic, 1, 1e-3);
    float worst = 0;
    for (size_t n = 0; n < COUNT_OF(GHIA); n++) {
        const struct gas *gas = &air_of(run)->gas;
        const float u = velocity_at(gas, (vec3){0.5F, 0, GHIA[n].z}).x;
        const float w = velocity_at(gas, (vec3){GHIA[n].x, 0, 0.5F}).z;
        worst = fmaxf(
            worst, fmaxf(fabsf(u - GHIA[n].u[cavity.column]), fabsf(w - GHIA[n].w[cavity.column])));
    }
    check_published((struct published){formatted("Cavity at Re %d, largest miss of 30 velocities",
                                                 cavity.reynolds),
                                       "Ghia, Ghia and Shin 1982", 0, cavity.within},
                    worst);
    for (size_t n = 0; n < COUNT_OF(extremes); n++)
        check_published(
            (struct published){formatted("Cavity at Re %d, %s", cavity.reynolds, extremes[n]),
                               "Botella and Peyret 1998", cavity.extremes[n],
                               .within_fraction = cavity.within_fraction},
            trial_metric(run, extremes[n]));
    trial_end(run);
}

TEST(the_cavity_matches_ghia) {
    if (sanitized())
        skip();
    check_cavity(
        (struct cavity_case){
            100, 0, 16, {-0.21404, 0.17957, -0.25380}, 0.012, validating() ? 0.01 : 0.025},
        validating() ? "" : "nx=47 tracers=0");
    if (validating())
        check_cavity((struct cavity_case){1000, 1, 50, {-0.38857, 0.37694, -0.52708}, 0.02, 0.02},
                     "");
}

static struct gas gas_in(struct grid_fixture *fixture, struct gas_setup setup) {
    struct error error;
    struct gas gas;
    require_done(gas_create(&gas, setup, fixture->pool, &fixture->arena, &error), &error);
    return gas;
}

static void advance(struct gas *gas, struct gas_rules rules, int steps) {
    for (int n = 0; n < steps; n++) {
        gas_advect(gas, &rules);
        gas_diffuse(gas, &rules);
        gas_apply_forces(gas, &rules);
        gas_project(gas, &rules);
    }
}

/* One eddy of wavenumber 1 fills a box of side pi with free slip. Returns the rate at which it
 * loses energy. It lies in the plane of the two axes after `normal`. */
static double taylor_green_rate(struct grid_fixture *fixture, int normal, struct gas_rules rules) {
    enum { SIDE = 32, STEPS = 100 };
    const int first = (normal + 1) % GRID_AXES, second = (normal + 2) % GRID_AXES;
    int size[GRID_AXES] = {SIDE, SIDE, SIDE};
    size[normal] = 2;
    const struct grid grid = grid_make(size[0], size[1], size[2], PI_F / SIDE, (vec3){0, 0, 0});
    struct gas gas = gas_in(fixture, (struct gas_setup){grid});
    for (int turn = 0; turn < 2; turn++) {
        const int along = turn ? second : first, across = turn ? first : second;
        for (struct grid_entry face = GRID_BEFORE_FIRST;
             grid_next_entry(&grid, (enum grid_place)along, &face);)
            gas.velocity.along[along][face.at] =
                (turn ? -1.0F : 1.0F) * sinf((float)face.index[along] * grid.spacing) *
                cosf(((float)face.index[across] + 0.5F) * grid.spacing);
    }
    grid_fill_velocity_ghosts(&grid, &gas.setup.walls, &gas.velocity);
    rules.dt = 0.005F;
    const double before = gas_total(&gas, 0).kinetic;
    advance(&gas, rules, STEPS);
    return log(before / gas_total(&gas, 0).kinetic) / (STEPS * rules.dt);
}

static void check_taylor_green(struct grid_fixture *fixture) {
    for (int normal = 0; normal < GRID_AXES; normal++) {
        for (enum gas_advection scheme = GAS_MACCORMACK; scheme <= GAS_UPWIND; scheme++) {
            assert_near(
                taylor_green_rate(fixture, normal,
                                  (struct gas_rules){.advection = scheme, .viscosity = 0.1F}),
                0.4, 0.008);
            assert_between(
                taylor_green_rate(fixture, normal, (struct gas_rules){.advection = scheme}), 0,
                0.008);
        }
    }
}

static void publish_taylor_green(struct grid_fixture *fixture) {
    check_published(
        (struct published){"Taylor-Green vortex, decay rate of energy at viscosity 0.1",
                           "Exact: 4 nu k^2", 0.4, .within_fraction = 0.005},
        taylor_green_rate(fixture, GRID_Y,
                          (struct gas_rules){.advection = GAS_UPWIND, .viscosity = 0.1F}));
}

TEST(a_taylor_green_vortex_decays_at_the_viscous_rate) {
    for_each_kernel_set(check_taylor_green);
    with_grid_fixture(publish_taylor_green);
}

/* A still, uniform mixture under an open top. */
static struct gas mixture(struct grid_fixture *fixture, float heat, float fuel) {
    const struct gas gas =
        gas_in(fixture, (struct gas_setup){grid_make(9, 3, 8, 0.125F, (vec3){0, 0, 0}),
                                           {.kind[SIDE_TOP] = WALL_OPEN},
                                           .burns = true});
    grid_fill(&gas.setup.grid, gas.content[GAS_HEAT], heat);
    grid_fill(&gas.setup.grid, gas.content[GAS_FUEL], fuel);
    return gas;
}

static void check_combustion(struct grid_fixture *fixture) {
    struct gas_rules rules = {0.01F, .combustion = {600, .rate = 3, .heat = 1000, .soot = 0.25F}};
    struct gas gas = mixture(fixture, 300, 1);
    advance(&gas, rules, 10);
    assert_near(gas.content[GAS_FUEL][0], 1, 0);

    gas = mixture(fixture, 500, 1);
    advance(&gas, rules, 50);
    const double burnt = 1 - exp(-3 * 0.5);
    assert_near(gas.content[GAS_FUEL][0], 1 - burnt, 1e-5);
    assert_near(gas.content[GAS_HEAT][0], 500 + 1000 * burnt, 0.01);
    assert_near(gas.content[GAS_SMOKE][0], 0.25 * burnt, 1e-5);

    /* All that the unit column gains in volume leaves through its top. */
    rules.combustion.expansion = 2;
    gas = mixture(fixture, 500, 1);
    advance(&gas, rules, 1);
    assert_near(velocity_at(&gas, (vec3){0.5F, 0.2F, 1}).z * 0.01, 2 * -expm1(-0.03), 1e-5);

    /* dT/dt = -cooling (T - ambient) (T / 1000)^3, by small steps of the midpoint rule. */
    double heat = 1500;
    for (int n = 0; n < 1000; n++) {
        const double half = heat - 0.00025 * heat * pow((heat + GAS_AMBIENT_KELVIN) / 1000, 3);
        heat -= 0.0005 * half * pow((half + GAS_AMBIENT_KELVIN) / 1000, 3);
    }
    gas = mixture(fixture, 1500, 0);
    advance(&gas, (struct gas_rules){0.002F, .combustion = {600, .cooling = 1}}, 250);
    assert_near(gas.content[GAS_HEAT][0], heat, 0.005 * heat);
}

TEST(fuel_burns_swells_and_cools_by_its_laws) {
    for_each_kernel_set(check_combustion);
}

static double worst_divergence(const char *name, const char *settings, int steps) {
    struct run *run = trial_start((struct trial){name, settings});
    double worst = 0;
    for (int n = 0; n < steps; n++) {
        trial_steps(run, 1);
        worst = fmax(worst, air_of(run)->gas.divergence);
    }
    assert_near(trial_metric(run, "divergence"), air_of(run)->gas.divergence, 0);
    trial_end(run);
    return worst;
}

/* The last three need more than one cell. */
static const char *const PRESETS[] = {"smoke:plume",    "smoke:ring",   "smoke:obstacle",
                                      "smoke:cavity",   "fire:candle",  "fire:fireball",
                                      "fire:campfire",  "fire:text",    "smoke:tunnel",
                                      "smoke:cylinder", "smoke:classic"};

TEST(projection_leaves_a_thousandth_of_the_divergence) {
    for (size_t n = 0; n < COUNT_OF(PRESETS); n++)
        assert_between(worst_divergence(PRESETS[n], "pressure=auto", validating() ? 200 : 4), 1e-9,
                       1e-3);
    assert_between(worst_divergence("smoke:obstacle", formatted("%s walls=no-slip", SMALL), 40),
                   1e-9, 1e-3);
    assert_between(worst_divergence("smoke", "pressure=gauss-seidel", 2), 0.01, 0.9);
    assert_near(worst_divergence("smoke", "pressure=none", 2), 1, 1e-6);
}

TEST(no_smoke_enters_an_obstacle) {
    struct run *run = trial_start((struct trial){
        "smoke:obstacle", validating() ? "" : "nx=23 ny=23 nz=32 diffusivity=0.001"});
    const struct air *scene = air_of(run);
    const struct gas_setup setup = scene->gas.setup;
    const struct body *ball = &scene->world->bodies.items[0];
    float beside = 0;
    while (run->context.time < 3) {
        trial_steps(run, 3);
        for (struct grid_entry cell = GRID_BEFORE_FIRST;
             grid_next_entry(&setup.grid, GRID_CENTER, &cell);) {
            const float smoke = scene->gas.content[GAS_SMOKE][cell.at];
            const float gap = body_distance(ball, grid_to_world(&setup.grid, cell.point));
            /* The surface cuts the cells that lie less deep. */
            require(gap > -0.51F * setup.grid.spacing || smoke == 0);
            require(gap > -1.1F * setup.grid.spacing ||
                    vec3_length(gas_velocity_in(&scene->gas, cell.at)) == 0);
            beside = gap < setup.grid.spacing ? fmaxf(beside, smoke) : beside;
        }
        for (int n = 0; n < scene->tracers.count; n++)
            require(body_distance(ball, scene->tracers.position[n]) > -setup.grid.spacing / 4);
    }
    assert_between(beside, 0.1, 1);
    trial_end(run);
}

/* Inflow through the open walls once fed itself, and blew the plume away after seven seconds. */
TEST(the_plume_goes_on_without_filling_its_box) {
    struct run *run = trial_start((struct trial){"smoke", validating() ? "" : SMALL});
    const double cells = (double)grid_cells(&air_of(run)->gas.setup.grid);
    for (int second = 5; second <= (sanitized() ? 5 : 40); second += 5) {
        trial_until(run, second);
        assert_between(trial_metric(run, "mass") / cells, 0.002, 0.15);
        assert_between(trial_metric(run, "max_speed"), 0.5, 5);
    }
    trial_end(run);
}

TEST(a_campfire_goes_on_burning_unless_it_cannot_ignite) {
    struct run *run = trial_start((struct trial){"fire", validating() ? "" : "nx=23 ny=23 nz=36"});
    for (int second = 1; second <= (sanitized() ? 1 : 5); second++) {
        trial_until(run, second);
        assert_between(trial_metric(run, "max_temperature"), 1400, 2600);
        assert_between(trial_metric(run, "flame_height"), 0.4, 1.45);
    }
    trial_end(run);
    run = trial_start((struct trial){"fire", formatted("%s ignition=3000", SMALL)});
    trial_steps(run, 20);
    assert_true(trial_metric(run, "fuel") > 0 && trial_metric(run, "soot") == 0);
    trial_end(run);
}

TEST(wind_and_tools_move_the_gas) {
    const vec3 point = {0.3F, 0, 1.2F}, still = {0, 0, 0};
    struct run *run = trial_start((struct trial){"smoke", SMALL});
    const struct gas *gas = &air_of(run)->gas;
    trial_tool(run, "smoke", TOOL_PRESS, point, still);
    assert_between(grid_sample(&gas->setup.grid, gas->content[GAS_SMOKE], GRID_CENTER,
                               grid_from_world(&gas->setup.grid, point)),
                   0.5, 1);
    trial_tool(run, "stir", TOOL_DRAG, point, (vec3){-0.05F, 0, 0});
    trial_tool(run, "stir", TOOL_RELEASE, point, still);
    trial_steps(run, 1);
    assert_between(velocity_at(gas, point).x, -1.5, -0.5);
    trial_set(run, "wind", 2);
    trial_until(run, 3);
    assert_near(velocity_at(gas, (vec3){-0.6F, 0, 2}).x, 2, 0.3);
    trial_end(run);

    run = trial_start((struct trial){"fire", SMALL});
    trial_tool(run, "fuel", TOOL_PRESS, point, still);
    trial_steps(run, 3);
    assert_between(trial_metric(run, "flame_height"), point.z, 1.5);
    trial_end(run);
}

TEST(a_fast_drag_pours_smoke_all_along_its_path) {
    enum { SAMPLES = 20 };
    const vec3 from = {-0.5F, 0, 1.2F}, to = {0.5F, 0, 1.2F};
    struct run *run = trial_start((struct trial){"smoke", SMALL});
    const struct gas *gas = &air_of(run)->gas;
    trial_tool(run, "smoke", TOOL_PRESS, from, (vec3){0, 0, 0});
    trial_tool(run, "smoke", TOOL_DRAG, to, vec3_sub(to, from));
    for (int n = 0; n <= SAMPLES; n++) {
        const vec3 point = vec3_lerp(from, to, (float)n / SAMPLES);
        assert_between(grid_sample(&gas->setup.grid, gas->content[GAS_SMOKE], GRID_CENTER,
                                   grid_from_world(&gas->setup.grid, point)),
                       0.5, 1);
    }
    trial_end(run);
}

static void run_and_draw(const char *name, const char *settings) {
    struct run *run =
        trial_start((struct trial){name, formatted("nx=7 ny=5 nz=9 tracers=50 %s", settings)});
    struct display_list list = {0};
    trial_steps(run, validating() ? 200 : 8);
    assert_between(trial_metric(run, "max_speed"), 0, 1e6);
    run_draw(run, &list);
    display_list_free(&list);
    trial_end(run);
}

/* Each end alone, and again with the longest step. */
static void check_ends(const char *name, const struct param *param) {
    for (size_t n = 0; param->choices && param->choices[n]; n++)
        run_and_draw(name, formatted("%s=%s", param->name, param->choices[n]));
    for (int n = 0; n < 4 && !param->choices && !param->whole; n++)
        run_and_draw(name, formatted("%s %s=%.17g", n < 2 ? "" : "dt=1", param->name,
                                     n % 2 ? param->high : param->low));
}

TEST(every_end_of_every_range_stays_finite) {
    struct error error;
    for (size_t n = 0; n < COUNT_OF(PRESETS); n++) {
        struct run_request request;
        require_done(run_request_parse(PRESETS[n], 1, &request, &error), &error);
        for (size_t row = 0; row < request.scene->params.count; row++)
            check_ends(PRESETS[n], &request.scene->params.rows[row]);
        run_and_draw(PRESETS[n], "dt=1 wind=10 viscosity=1 buoyancy=20 confinement=50 jitter=5");
        run_and_draw(PRESETS[n], n + 3 < COUNT_OF(PRESETS) ? "nx=1 ny=1 nz=1 tracers=0"
                                                           : "nx=3 ny=3 nz=3 tracers=0");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_matches_the_original_program),
        cmocka_unit_test(the_cavity_matches_ghia),
        cmocka_unit_test(a_taylor_green_vortex_decays_at_the_viscous_rate),
        cmocka_unit_test(fuel_burns_swells_and_cools_by_its_laws),
        cmocka_unit_test(projection_leaves_a_thousandth_of_the_divergence),
        cmocka_unit_test(no_smoke_enters_an_obstacle),
        cmocka_unit_test(the_plume_goes_on_without_filling_its_box),
        cmocka_unit_test(a_campfire_goes_on_burning_unless_it_cannot_ignite),
        cmocka_unit_test(wind_and_tools_move_the_gas),
        cmocka_unit_test(a_fast_drag_pours_smoke_all_along_its_path),
        cmocka_unit_test(every_end_of_every_range_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
