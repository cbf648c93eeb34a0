#include "adapters.h"
#include "race.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/grid_poisson.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NX = 63, NY = 63, NZ = 88, CELLS = NX * NY * NZ };

static const int SIZE[GRID_AXES] = {NX, NY, NZ}, STRIDE[GRID_AXES] = {1, NX, NX *NY};

struct our_box {
    struct grid grid;
    struct box_poisson *poisson;
    float *right, *solution;
};

/* In a sealed box, it must sum to zero. */
static float *random_right_side(void) {
    float *right = RACE_NEW(float, CELLS);
    struct random random = {1};
    double sum = 0;
    for (int cell = 0; cell < CELLS; cell++)
        sum += right[cell] = random_float(&random, -1, 1);
    for (int cell = 0; cell < CELLS; cell++)
        right[cell] -= (float)(sum / CELLS);
    return right;
}

/* Its RMS over that of the right side. */
static double residual_of(const float *solution, const float *right) {
    double miss_square = 0, right_square = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        double miss = right[cell];
        for (int axis = 0; axis < GRID_AXES; axis++) {
            const int index = cell / STRIDE[axis] % SIZE[axis];
            if (index > 0)
                miss -= (double)solution[cell] - solution[cell - STRIDE[axis]];
            if (index + 1 < SIZE[axis])
                miss -= (double)solution[cell] - solution[cell + STRIDE[axis]];
        }
        miss_square += miss * miss;
        right_square += (double)right[cell] * right[cell];
    }
    return sqrt(miss_square / right_square);
}

static ptrdiff_t index_of(const struct grid *grid, int cell) {
    return grid_index(grid, cell % NX, cell / NX % NY, cell / NX / NY);
}

static void grid_copy(const struct grid *grid, float *to, const float *from) {
    memcpy(to - grid_lead(grid), from - grid_lead(grid), grid_floats(grid) * sizeof(float));
}

/* The solver works in place, so the time includes a copy. */
static void solve(void *state) {
    const struct our_box *box = state;
    grid_copy(&box->grid, box->solution, box->right);
    box_poisson_solve(box->poisson, box->solution);
}

static struct lap our_lap(const float *right, struct pool *pool) {
    struct arena arena = {0};
    struct our_box box = {grid_make(NX, NY, NZ, 1, (vec3){0})};
    box.poisson = box_poisson_create(&box.grid, &(struct grid_walls){0}, pool, &arena);
    box.right = grid_new_field(&box.grid, &arena);
    box.solution = grid_new_field(&box.grid, &arena);
    if (arena.failed)
        abort();
    for (int cell = 0; cell < CELLS; cell++)
        box.right[index_of(&box.grid, cell)] = right[cell];
    const double seconds = race_time(solve, &box);
    float *solution = RACE_NEW(float, CELLS);
    for (int cell = 0; cell < CELLS; cell++)
        solution[cell] = box.solution[index_of(&box.grid, cell)];
    arena_free(&arena);
    return (struct lap){seconds, residual_of(solution, right)};
}

static struct lap their_lap(const float *right) {
    struct fftw_box *box = fftw_box_create(SIZE, right);
    const double seconds = race_time(fftw_box_solve, box);
    return (struct lap){seconds, residual_of(fftw_box_solution(box), right)};
}

bool race_poisson(struct pool *pool) {
    const float *right = random_right_side();
    struct race race = {"Pressure solve, 63x63x88, single", .error_name = "residual",
                        .bound = 1e-5};
    snprintf(race.peer, sizeof race.peer, "FFTW %s, single", fftw_box_version());
    race.theirs = their_lap(right);
    race.ours = our_lap(right, pool);
    return race_report(&race);
}
