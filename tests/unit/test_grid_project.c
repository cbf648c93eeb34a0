/* Projection, judged by a plain loop over the velocities that it leaves. */
#include "kinetty/physics/grid_project.h"
#include "support/check.h"
#include "support/grids.h"

static double flux(const struct pressure_problem *problem, int axis, ptrdiff_t at) {
    const double open = problem->open ? problem->open->along[axis][at] : 1;
    const double solid = problem->solid_velocity ? problem->solid_velocity->along[axis][at] : 0;
    return open * problem->velocity.along[axis][at] + (1 - open) * solid;
}

/* The root of the sum of squares over the liquid, about the mean if `sealed`. */
static double plain_divergence(const struct grid *grid, const struct pressure_problem *problem,
                               bool sealed) {
    double total = 0, squares = 0;
    for (struct grid_entry cell = GRID_BEFORE_FIRST; grid_next_entry(grid, GRID_CENTER, &cell);) {
        if (problem->level && problem->level[cell.at] >= 0)
            continue;
        double outflow = problem->source ? -problem->source[cell.at] * grid->spacing : 0;
        for (int axis = 0; axis < GRID_AXES; axis++)
            outflow +=
                flux(problem, axis, cell.at + grid->stride[axis]) - flux(problem, axis, cell.at);
        total += outflow;
        squares += outflow * outflow;
    }
    return sqrt(fmax(squares - (sealed ? total * total / (double)grid_cells(grid) : 0), 0));
}

static bool is_sealed(const struct grid_walls *walls) {
    bool sealed = true;
    for (int side = 0; side < GRID_SIDES; side++)
        sealed &= walls->kind[side] != WALL_OPEN;
    return sealed;
}

static struct projection_result project_once(struct grid_fixture *fixture,
                                             struct pressure_problem *problem) {
    struct projector *projector =
        projector_create(&fixture->grid, &fixture->walls, fixture->pool, &fixture->arena);
    require(projector);
    problem->pressure = fixture_noise(fixture, grid_boundary_uniform(1), 100);
    return grid_project(projector, problem);
}

static void require_projected(struct grid_fixture *fixture, struct pressure_problem problem,
                              double ratio) {
    const bool sealed = problem.source && is_sealed(&fixture->walls);
    const double before = plain_divergence(&fixture->grid, &problem, sealed);
    const struct projection_result result = project_once(fixture, &problem);
    const double after = plain_divergence(&fixture->grid, &problem, sealed);
    assert_between(after, 0, before * ratio + 1e-7);
    assert_near(result.divergence * before, after, before * 1e-5 + 1e-7);
    assert_between(result.iterations, 0, 25);
}

static void check_empty_box(struct grid_fixture *fixture) {
    require_projected(
        fixture,
        (struct pressure_problem){fixture_velocity(fixture, 1),
                                  .source = fixture_noise(fixture, grid_boundary_uniform(1), 3)},
        2e-5);
}

TEST(an_empty_box_is_solved_to_rounding) {
    for_each_grid_fixture(check_empty_box);
}

static void check_moving_solid(struct grid_fixture *fixture) {
    const struct grid *grid = &fixture->grid;
    const vec3 center =
        vec3_scale(grid_point(GRID_CENTER, grid->size[0], grid->size[1], grid->size[2]), 0.5F);
    const float radius = 0.3F * min_float(center.x, min_float(center.y, center.z)) * 2 - 1.5F;
    const struct grid_faces open = grid_new_faces(grid, &fixture->arena);
    const struct grid_faces solid = grid_new_faces(grid, &fixture->arena);
    const struct pressure_problem problem = {fixture_velocity(fixture, 1), .open = &open,
                                             .solid_velocity = &solid};
    for (int axis = 0; axis < GRID_AXES; axis++) {
        grid_fill(grid, solid.along[axis], (float)axis + 1);
        for (struct grid_entry face = GRID_BEFORE_FIRST;
             grid_next_entry(grid, (enum grid_place)axis, &face);)
            open.along[axis][face.at] =
                radius > 0 ? saturate(vec3_distance(face.point, center) - radius + 0.5F) : 1;
    }
    require_projected(fixture, problem, 1e-3);
    if (radius > 2)
        assert_near(grid_sample_faces(grid, &problem.velocity, center).z, 3, 1e-6);
}

TEST(fluid_makes_way_for_a_moving_solid) {
    for_each_grid_fixture(check_moving_solid);
}

static void check_spray(struct grid_fixture *fixture) {
    float *level = fixture_noise(fixture, grid_boundary_uniform(1), 1);
    for (int fill = 0; fill < 3; fill++) {
        require_projected(
            fixture, (struct pressure_problem){fixture_velocity(fixture, 1), .level = level}, 1e-3);
        grid_fill(&fixture->grid, level, fill ? -1 : 1);
    }
}

TEST(scattered_drops_and_empty_and_full_tanks_converge) {
    for_each_grid_fixture(check_spray);
}

/* The ghost-fluid condition is exact for a pressure that is linear in depth. */
static void check_still_water(struct grid_fixture *fixture) {
    const struct grid *grid = &fixture->grid;
    const float surface = (float)grid->size[GRID_Z] * 0.63F - 0.5F;
    fixture->walls = (struct grid_walls){0};
    float *level = fixture_field(fixture);
    struct pressure_problem problem = {fixture_velocity(fixture, 0), .level = level};
    for (struct grid_entry cell = GRID_BEFORE_FIRST; grid_next_entry(grid, GRID_CENTER, &cell);)
        level[cell.at] = cell.point.z - surface;
    grid_fill(grid, problem.velocity.along[GRID_Z], -1);
    grid_fill_velocity_ghosts(grid, &fixture->walls, &problem.velocity);
    project_once(fixture, &problem);
    const bool full = surface > (float)grid->size[GRID_Z] - 1;
    for (struct grid_entry cell = GRID_BEFORE_FIRST; grid_next_entry(grid, GRID_CENTER, &cell);)
        if (!full)
            assert_near(problem.pressure[cell.at], fmaxf(-level[cell.at], 0), 2e-3 * (surface + 1));
}

TEST(pressure_in_still_water_is_hydrostatic) {
    for_each_grid_fixture(check_still_water);
}

static void check_weaker_methods(struct grid_fixture *fixture) {
    if (fixture->grid.size[GRID_X] != 31)
        return;
    const struct grid *grid = &fixture->grid;
    struct pressure_problem problem = {fixture_velocity(fixture, 0), .method = PRESSURE_NONE};
    for (struct grid_entry face = GRID_BEFORE_FIRST; grid_next_entry(grid, GRID_X, &face);)
        problem.velocity.along[GRID_X][face.at] = sinf(PI_F * (face.point.x + 0.5F) / 31);
    assert_near(project_once(fixture, &problem).divergence, 1, 1e-6);
    problem.method = PRESSURE_GAUSS_SEIDEL;
    const double left = project_once(fixture, &problem).divergence;
    assert_between(left, 0.5, 1.5);
}

TEST(twenty_sweeps_leave_most_of_a_smooth_divergence) {
    for_each_grid_fixture(check_weaker_methods);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_box_is_solved_to_rounding),
        cmocka_unit_test(fluid_makes_way_for_a_moving_solid),
        cmocka_unit_test(scattered_drops_and_empty_and_full_tanks_converge),
        cmocka_unit_test(pressure_in_still_water_is_hydrostatic),
        cmocka_unit_test(twenty_sweeps_leave_most_of_a_smooth_divergence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
