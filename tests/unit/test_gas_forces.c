/* Vorticity confinement against a plain loop. */
#include "kinetty/physics/gas.h"
#include "support/check.h"
#include "support/grids.h"

static const float STRENGTH = 0.3F;

static float at_center(const struct gas *gas, int component, ptrdiff_t at) {
    return vec3_component(grid_faces_at_center(&gas->setup.grid, &gas->velocity, at), component);
}

static vec3 curl_at(const struct gas *gas, const int index[GRID_AXES]) {
    const struct grid *grid = &gas->setup.grid;
    const ptrdiff_t at = grid_index(grid, index[0], index[1], index[2]);
    float curl[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const int a = (axis + 1) % GRID_AXES, b = (axis + 2) % GRID_AXES;
        curl[axis] =
            (at_center(gas, b, at + grid->stride[a]) - at_center(gas, b, at - grid->stride[a]) -
             at_center(gas, a, at + grid->stride[b]) + at_center(gas, a, at - grid->stride[b])) /
            2;
    }
    return (vec3){curl[0], curl[1], curl[2]};
}

/* Of the cell `step` along an axis from this one; beyond a wall, of the last. */
static void neighbor_of(const struct grid *grid, const int index[GRID_AXES], int axis, int step,
                        int found[GRID_AXES]) {
    for (int n = 0; n < GRID_AXES; n++)
        found[n] = max_int(min_int(index[n] + (n == axis ? step : 0), grid->size[n] - 1), 0);
}

static vec3 push_at(const struct gas *gas, const int index[GRID_AXES]) {
    float slope[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++) {
        int ahead[GRID_AXES], behind[GRID_AXES];
        neighbor_of(&gas->setup.grid, index, axis, 1, ahead);
        neighbor_of(&gas->setup.grid, index, axis, -1, behind);
        slope[axis] = vec3_length(curl_at(gas, ahead)) - vec3_length(curl_at(gas, behind));
    }
    return vec3_scale(
        vec3_cross(vec3_normalize((vec3){slope[0], slope[1], slope[2]}), curl_at(gas, index)),
        STRENGTH);
}

static void check_size(struct grid_fixture *fixture, int width, struct pool *pool) {
    struct gas gas;
    struct error error;
    fixture->grid = grid_make(width, 3, 19, 1, (vec3){0});
    const struct grid *grid = &fixture->grid;
    require_done(gas_create(&gas, (struct gas_setup){.grid = *grid, .walls = fixture->walls}, pool,
                            &fixture->arena, &error),
                 &error);
    gas.velocity = fixture_velocity(fixture, 1);
    const struct grid_faces expected = grid_new_faces(grid, &fixture->arena);
    for (int axis = 0; axis < GRID_AXES; axis++) {
        for (struct grid_entry cell = GRID_BEFORE_FIRST;
             grid_next_entry(grid, GRID_CENTER, &cell);) {
            int behind[GRID_AXES];
            neighbor_of(grid, cell.index, axis, -1, behind);
            const vec3 push = vec3_lerp(push_at(&gas, cell.index), push_at(&gas, behind), 0.5F);
            if (cell.index[axis] > 0)
                expected.along[axis][cell.at] =
                    gas.velocity.along[axis][cell.at] + vec3_component(push, axis);
        }
    }
    gas_apply_forces(&gas, &(struct gas_rules){.dt = 1, .confinement = STRENGTH});
    for (int axis = 0; axis < GRID_AXES; axis++)
        for (struct grid_entry face = GRID_BEFORE_FIRST;
             grid_next_entry(grid, (enum grid_place)axis, &face);)
            assert_near(gas.velocity.along[axis][face.at], expected.along[axis][face.at], 1e-4);
}

/* On three threads there are three slabs, and the widths end in either half of a wide vector. */
static void check_confinement(struct grid_fixture *fixture) {
    struct error error;
    struct pool *pool = pool_create(3, &error);
    require_done(pool, &error);
    for (int width = 7; width <= 25; width += 3)
        check_size(fixture, width, width % 2 ? pool : fixture->pool);
    pool_destroy(pool);
}

TEST(confinement_matches_a_plain_loop) {
    for_each_kernel_set(check_confinement);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(confinement_matches_a_plain_loop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
