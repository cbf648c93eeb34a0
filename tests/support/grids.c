#include "support/grids.h"

#include "kinetty/base/simd_choice.h"
#include "support/check.h"

static void check_size(const int size[GRID_AXES], uint64_t seed, bool sealed, grid_check *check) {
    struct error error;
    struct grid_fixture fixture = {grid_make(size[0], size[1], size[2], 0.25F, (vec3){0, 0, 0}),
                                   .pool = pool_create(1, &error), .random = {seed}};
    require_done(fixture.pool, &error);
    for (int side = 0; side < GRID_SIDES; side++) {
        fixture.walls.kind[side] = (enum wall_kind)random_below(&fixture.random, sealed ? 2 : 3);
        fixture.walls.sliding[side][(side / 2 + 1) % GRID_AXES] = 0.5F;
    }
    check(&fixture);
    pool_destroy(fixture.pool);
    arena_free(&fixture.arena);
}

static bool choose_kernels(int set) {
    struct error error;
    return simd_choose((enum simd_set)set, &error);
}

void for_each_grid_fixture(grid_check *check) {
    static const int sizes[][GRID_AXES] = {{1, 1, 1},  {2, 3, 1},   {1, 9, 4},   {16, 1, 16},
                                           {7, 8, 9},  {8, 7, 2},   {17, 13, 6}, {31, 24, 21},
                                           {24, 5, 3}, {150, 2, 3}, {3, 2, 40}};
    for (int set = SIMD_BASE; set < SIMD_SET_COUNT && choose_kernels(set); set++)
        for (size_t n = 0; n < COUNT_OF(sizes); n++)
            for (uint64_t round = 0; round < 4; round++)
                check_size(sizes[n], 10 * n + round, round == 0, check);
    require(choose_kernels(SIMD_AUTO));
}

void with_grid_fixture(grid_check *check) {
    check_size((const int[]){11, 10, 12}, 1, true, check);
}

void for_each_kernel_set(grid_check *check) {
    for (int set = SIMD_BASE; set < SIMD_SET_COUNT && choose_kernels(set); set++)
        with_grid_fixture(check);
    require(choose_kernels(SIMD_AUTO));
}

bool grid_next_entry(const struct grid *grid, enum grid_place place, struct grid_entry *entry) {
    int *index = entry->index;
    for (int axis = 0; ++index[axis] == grid_extent(grid, place, axis); axis++) {
        if (axis == GRID_Z)
            return false;
        index[axis] = 0;
    }
    entry->at = grid_index(grid, index[0], index[1], index[2]);
    entry->point = grid_point(place, index[0], index[1], index[2]);
    return true;
}

float *fixture_field(struct grid_fixture *fixture) {
    float *field = grid_new_field(&fixture->grid, &fixture->arena);
    require(field);
    return field;
}

float *fixture_noise(struct grid_fixture *fixture, struct grid_boundary boundary, float size) {
    float *field = fixture_field(fixture);
    for (struct grid_entry entry = GRID_BEFORE_FIRST;
         grid_next_entry(&fixture->grid, boundary.place, &entry);)
        field[entry.at] = random_float(&fixture->random, -size, size);
    grid_fill_ghosts(&fixture->grid, &boundary, field);
    return field;
}

struct grid_faces fixture_velocity(struct grid_fixture *fixture, float size) {
    struct grid_faces velocity;
    for (int axis = 0; axis < GRID_AXES; axis++)
        velocity.along[axis] =
            fixture_noise(fixture, grid_boundary_velocity(&fixture->walls, axis), size);
    return velocity;
}
