/* What the tests of the grid's operators share: odd sizes, random walls and random fields. */
#ifndef KINETTY_TESTS_GRIDS_H
#define KINETTY_TESTS_GRIDS_H

#include "kinetty/base/random.h"
#include "kinetty/physics/grid_walls.h"

struct grid_fixture {
    struct grid grid;
    struct grid_walls walls;
    struct pool *pool;
    struct arena arena;
    struct random random;
};

struct grid_entry {
    int index[GRID_AXES];
    ptrdiff_t at;
    vec3 point;
};

typedef void grid_check(struct grid_fixture *fixture);

/* Calls `check` for many sizes, sealed and with random walls, on every set of kernels. */
void for_each_grid_fixture(grid_check *check);

/* For one small sealed grid: once, or on every set of kernels. */
void with_grid_fixture(grid_check *check);
void for_each_kernel_set(grid_check *check);

/* for (struct grid_entry entry = GRID_BEFORE_FIRST; grid_next_entry(grid, place, &entry);) */
#define GRID_BEFORE_FIRST ((struct grid_entry){{-1, 0, 0}})
bool grid_next_entry(const struct grid *grid, enum grid_place place, struct grid_entry *entry);

float *fixture_field(struct grid_fixture *fixture);

/* Between -size and size, with the ghosts filled. */
float *fixture_noise(struct grid_fixture *fixture, struct grid_boundary boundary, float size);
struct grid_faces fixture_velocity(struct grid_fixture *fixture, float size);

#endif
