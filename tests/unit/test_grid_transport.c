/* Advection and diffusion against plain loops. */
#include "kinetty/physics/grid_advect.h"
#include "kinetty/physics/grid_diffuse.h"
#include "support/check.h"
#include "support/grids.h"

static struct grid_boundary boundary_at(const struct grid_fixture *fixture, int place) {
    return place == GRID_CENTER ? grid_boundary_carried(&fixture->walls)
                                : grid_boundary_velocity(&fixture->walls, place);
}

static void require_equal_fields(struct grid_fixture *fixture, const struct grid_boundary *boundary,
                                 const float *ours, float *plain, double tolerance) {
    grid_fill_ghosts(&fixture->grid, boundary, plain);
    for (struct grid_entry entry = GRID_BEFORE_FIRST;
         grid_next_entry(&fixture->grid, boundary->place, &entry);)
        assert_near(ours[entry.at], plain[entry.at], tolerance);
    assert_near(ours[grid_index(&fixture->grid, -1, -1, -1)],
                plain[grid_index(&fixture->grid, -1, -1, -1)], tolerance);
}

static vec3 carried(const struct advection *advection, vec3 point, float dt) {
    return vec3_add_scaled(point, grid_sample_faces(advection->grid, &advection->velocity, point),
                           dt / advection->grid->spacing);
}

/* The value, held within the eight entries round the point. */
static float limited(const struct grid *grid, const float *field, enum grid_place place, vec3 point,
                     float value, bool *on_an_edge) {
    const float coordinate[GRID_AXES] = {point.x, point.y, point.z};
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float index = clamp_float(coordinate[axis], -0.5F, (float)grid->size[axis] - 0.5F) +
                            ((int)place == axis ? 0.5F : 0);
        *on_an_edge |= fabsf(index - roundf(index)) < 1e-4F;
        field += (int)floorf(index) * grid->stride[axis];
    }
    float least = INFINITY, most = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const float entry = field[grid_index(grid, corner & 1, corner >> 1 & 1, corner >> 2)];
        least = fminf(least, entry);
        most = fmaxf(most, entry);
    }
    return clamp_float(value, least, most);
}

static void check_advection_at(struct grid_fixture *fixture, enum grid_place place, float speed) {
    const struct grid *grid = &fixture->grid;
    const struct grid_boundary boundary = boundary_at(fixture, (int)place);
    struct advection advection = {grid, fixture->pool, fixture_velocity(fixture, speed),
                                  .dt = 0.25F, .scratch = fixture_field(fixture)};
    const float *from = fixture_noise(fixture, boundary, 1);
    float *ours = fixture_field(fixture), *linear = fixture_field(fixture);
    for (struct grid_entry entry = GRID_BEFORE_FIRST; grid_next_entry(grid, place, &entry);)
        linear[entry.at] = grid_sample(grid, from, place, carried(&advection, entry.point, -0.25F));
    grid_advect(&advection, &boundary, from, ours);
    require_equal_fields(fixture, &boundary, ours, linear, 2e-4);

    float *corrected = fixture_field(fixture);
    advection.scheme = ADVECTION_MACCORMACK;
    grid_advect(&advection, &boundary, from, ours);
    for (struct grid_entry entry = GRID_BEFORE_FIRST; grid_next_entry(grid, place, &entry);) {
        const float back =
            grid_sample(grid, linear, place, carried(&advection, entry.point, 0.25F));
        bool on_an_edge = false; /* where rounding decides which eight entries are the limits */
        const float value = limited(grid, from, place, carried(&advection, entry.point, -0.25F),
                                    linear[entry.at] + (from[entry.at] - back) / 2, &on_an_edge);
        corrected[entry.at] = on_an_edge ? ours[entry.at] : value;
    }
    require_equal_fields(fixture, &boundary, ours, corrected, 4e-4);
}

static void check_advection(struct grid_fixture *fixture) {
    for (int place = 0; place <= GRID_CENTER; place++)
        check_advection_at(fixture, (enum grid_place)place,
                           random_below(&fixture->random, 2) ? 1 : 9);
}

TEST(advection_matches_a_plain_loop) {
    for_each_grid_fixture(check_advection);
}

static void check_wild_velocity(struct grid_fixture *fixture) {
    const struct grid_boundary boundary = grid_boundary_uniform(1);
    const struct advection advection = {&fixture->grid,
                                        fixture->pool,
                                        fixture_velocity(fixture, 1e30F),
                                        .dt = 1,
                                        .scheme = ADVECTION_MACCORMACK,
                                        .scratch = fixture_field(fixture)};
    advection.velocity.along[GRID_Y][0] = NAN;
    float *to = fixture_field(fixture);
    grid_advect(&advection, &boundary, fixture_noise(fixture, boundary, 1), to);
    for (struct grid_entry cell = GRID_BEFORE_FIRST;
         grid_next_entry(&fixture->grid, GRID_CENTER, &cell);)
        assert_between(to[cell.at], -1, 1);
}

TEST(no_velocity_makes_a_new_extreme) {
    for_each_grid_fixture(check_wild_velocity);
}

static void check_diffusion(struct grid_fixture *fixture) {
    const struct grid *grid = &fixture->grid;
    const struct grid_boundary boundary =
        boundary_at(fixture, (int)random_below(&fixture->random, 4));
    const struct diffusion diffusion = {grid, fixture->pool,
                                        random_below(&fixture->random, 2) ? 0.02F : 1,
                                        .scratch = fixture_field(fixture)};
    const float *from = fixture_noise(fixture, boundary, 1);
    float *ours = fixture_field(fixture), *plain = fixture_field(fixture);
    float *next = fixture_field(fixture);
    grid_diffuse(&diffusion, &boundary, from, ours);
    for (int sweep = 0; sweep < (diffusion.rate < 1 ? 6 : 50); sweep++) {
        for (struct grid_entry entry = GRID_BEFORE_FIRST;
             grid_next_entry(grid, boundary.place, &entry);) {
            float sum = 0;
            for (int axis = 0; axis < GRID_AXES; axis++)
                sum += plain[entry.at - grid->stride[axis]] + plain[entry.at + grid->stride[axis]];
            next[entry.at] = (from[entry.at] + diffusion.rate * sum) / (1 + 6 * diffusion.rate);
        }
        grid_fill_ghosts(grid, &boundary, next);
        grid_swap(&plain, &next);
    }
    require_equal_fields(fixture, &boundary, ours, plain, 0.02 * diffusion.rate);
}

TEST(diffusion_solves_the_implicit_equation) {
    for_each_grid_fixture(check_diffusion);
}

/* The number of threads decides where the seams lie, and how many sweeps make one pass. */
static void check_seams(struct grid_fixture *fixture) {
    fixture->grid = grid_make(41, 90, 37, 1, (vec3){0});
    const struct grid_boundary boundary = boundary_at(fixture, GRID_Z);
    const float *from = fixture_noise(fixture, boundary, 1);
    float *alone = fixture_field(fixture), *shared = fixture_field(fixture);
    struct diffusion diffusion = {&fixture->grid, fixture->pool, 3, 7, fixture_field(fixture)};
    grid_diffuse(&diffusion, &boundary, from, alone);
    for (int threads = 2; threads <= 5; threads++) {
        struct error error;
        diffusion.pool = pool_create(threads, &error);
        require_done(diffusion.pool, &error);
        grid_diffuse(&diffusion, &boundary, from, shared);
        pool_destroy(diffusion.pool);
        require_equal_fields(fixture, &boundary, shared, alone, 0);
    }
}

TEST(diffusion_does_not_depend_on_the_seams) {
    for_each_kernel_set(check_seams);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advection_matches_a_plain_loop),
        cmocka_unit_test(no_velocity_makes_a_new_extreme),
        cmocka_unit_test(diffusion_solves_the_implicit_equation),
        cmocka_unit_test(diffusion_does_not_depend_on_the_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
