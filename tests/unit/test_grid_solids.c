/* The voxeliser, against closed forms and a voxeliser that starts afresh. */
#include "kinetty/physics/grid_solids.h"
#include "support/check.h"
#include "support/grids.h"

#include <string.h>

enum { SIDE = 20, MAX_BODIES = 4 };

static struct grid_solids *unit_cube(struct grid_fixture *fixture) {
    fixture->grid = grid_make(SIDE, SIDE, SIDE, 1.0F / SIDE, (vec3){0, 0, 0});
    return grid_solids_create(&fixture->grid, MAX_BODIES, fixture->pool, &fixture->arena);
}

static struct body turned_body(struct grid_fixture *fixture, struct shape shape, float spread) {
    const vec3 place = vec3_add((vec3){0.5F, 0.5F, 0.5F}, random_in_cube(&fixture->random, spread));
    return body_make(shape, transform_from_euler(place, random_in_cube(&fixture->random, 180)), 1,
                     false);
}

static float solid_fraction(const void *solids, int axis, ptrdiff_t at) {
    return axis == GRID_Z ? 1 - ((const struct grid_solids *)solids)->fluid_fraction.along[axis][at]
                          : 0;
}

/* A unit speed upwards for all that a body displaces is an impulse of its volume, at its centre. */
static void check_volumes(struct grid_fixture *fixture) {
    struct grid_solids *solids = unit_cube(fixture);
    const struct shape shapes[] = {shape_sphere(0.3F), shape_box((vec3){0.5F, 0.4F, 0.3F}),
                                   shape_capsule(0.2F, 0.3F)};
    for (size_t n = 0; n < COUNT_OF(shapes); n++) {
        struct body body = turned_body(fixture, shapes[n], 0.05F);
        const struct body_list list = {&body, 1};
        require(grid_voxelize(solids, list, 0) && solids->any);
        require(!grid_voxelize(solids, list, 1));
        grid_solids_add_impulses(solids, list, powf(1.0F / SIDE, 3), solid_fraction, solids);
        assert_near(body.impulse.linear.z / body.mass, 1, 0.03);
        assert_near(vec3_length(body.impulse.angular) / body.mass, 0, 0.002);
    }
}

TEST(the_faces_hold_a_bodys_volume_and_center) {
    with_grid_fixture(check_volumes);
}

static void require_same(const struct grid *grid, const void *a, const void *b) {
    require(memcmp((const float *)a - grid_lead(grid), (const float *)b - grid_lead(grid),
                   grid_floats(grid) * sizeof(float)) == 0);
}

static void check_history(struct grid_fixture *fixture) {
    struct grid_solids *used = unit_cube(fixture);
    struct body bodies[MAX_BODIES];
    for (size_t round = 0; round < 12; round++) {
        struct body *body = &bodies[round % MAX_BODIES];
        *body = turned_body(fixture, shape_box((vec3){0.4F, 0.2F, 0.02F}), 0.6F);
        body->spin = random_in_cube(&fixture->random, 1);
        body->absent = round % 5 == 4;
        const struct body_list list = {bodies, round == 9 ? 2 : min_size(round + 1, MAX_BODIES)};
        struct grid_solids *fresh = unit_cube(fixture);
        grid_voxelize(used, list, 0.1F);
        grid_voxelize(fresh, list, 0.1F);
        for (struct grid_entry cell = GRID_BEFORE_FIRST;
             grid_next_entry(&fixture->grid, GRID_CENTER, &cell);)
            require(used->distance[cell.at] == fresh->distance[cell.at]);
        for (int axis = 0; axis < GRID_AXES; axis++) {
            require_same(&fixture->grid, used->fluid_fraction.along[axis],
                         fresh->fluid_fraction.along[axis]);
            require_same(&fixture->grid, used->no_slip.along[axis], fresh->no_slip.along[axis]);
            require_same(&fixture->grid, used->velocity.along[axis], fresh->velocity.along[axis]);
            require_same(&fixture->grid, used->owner[axis], fresh->owner[axis]);
        }
    }
}

TEST(what_was_there_before_leaves_no_trace) {
    with_grid_fixture(check_history);
}

/* Dye spreads from one side of a sheet through every face that is not shut. */
static void check_sheets(struct grid_fixture *fixture) {
    struct grid_solids *solids = unit_cube(fixture);
    const struct grid *grid = &fixture->grid;
    for (int trial = 0; trial < 12; trial++) {
        const float thickness = 0.0001F + 0.008F * (float)trial;
        struct body sheet = turned_body(fixture, shape_box((vec3){4, 4, thickness}), 0.1F);
        if (trial % 4 == 0)
            sheet.transform = transform_at((vec3){0.5F, 0.5F, trial ? 0.5F : 0.525F});
        grid_voxelize(solids, (struct body_list){&sheet, 1}, 0);
        float *dye = fixture_field(fixture);
        for (int pass = 0; pass < 8; pass++) {
            for (struct grid_entry cell = GRID_BEFORE_FIRST;
                 grid_next_entry(grid, GRID_CENTER, &cell);) {
                const float height =
                    transform_local_point(&sheet.transform, grid_to_world(grid, cell.point)).z;
                bool dyed = dye[cell.at] > 0 || height < -0.1F;
                for (int axis = 0; axis < GRID_AXES; axis++) {
                    const float *open = solids->fluid_fraction.along[axis] + cell.at;
                    const ptrdiff_t step = grid->stride[axis];
                    dyed |= (open[0] > 0 && dye[cell.at - step] > 0) ||
                            (open[step] > 0 && dye[cell.at + step] > 0);
                }
                dye[cell.at] = dyed;
                require(!dyed || height < 0.01F);
            }
        }
    }
}

TEST(a_sheet_thinner_than_a_cell_is_watertight) {
    with_grid_fixture(check_sheets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_faces_hold_a_bodys_volume_and_center),
        cmocka_unit_test(what_was_there_before_leaves_no_trace),
        cmocka_unit_test(a_sheet_thinner_than_a_cell_is_watertight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
