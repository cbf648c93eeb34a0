#include "box_poisson_kernels.h"

enum { ROWS_PER_CHUNK = 2 };

struct mode {
    double frequency; /* in radians a cell */
    bool sine;
};

static double mode_at(struct mode mode, int sample) {
    const double angle = mode.frequency * (sample + 0.5);
    return mode.sine ? sin(angle) : cos(angle);
}

static void tabulate_mode(const struct mode_transform *transform, const struct mode_set *set,
                          int index, struct mode mode) {
    const int length = transform->length;
    /* The mean square is a half, except for the constant mode and the one that alternates. */
    const bool extreme = mode.frequency == 0 || mode.frequency > PI * (length - 0.25) / length;
    const double norm = extreme ? length : length / 2.0;
    for (int sample = 0; sample < transform->pitch; sample++) {
        const double value = mode_at(mode, sample);
        const bool folded_on_itself = transform->set_count == 2 && 2 * sample + 1 == length;
        set->shapes[index * transform->pitch + sample] = (float)value;
        set->analysis[sample * transform->pitch + index] =
            (float)(value / norm / (folded_on_itself ? 2 : 1));
    }
    transform->eigenvalue[set->slot + index] = 2 - 2 * cos(mode.frequency);
}

/* Along x the modes lie in the lanes of vectors, so each set must begin on a whole vector. */
static struct mode_transform transform_make(int length, const enum wall_kind ends[2],
                                            size_t alignment, struct arena *arena) {
    const bool open_low = ends[0] == WALL_OPEN, open_high = ends[1] == WALL_OPEN;
    const int set_count = open_low == open_high && length > 1 ? 2 : 1;
    const int samples = (length + set_count - 1) / set_count;
    const size_t pitch = round_up((size_t)samples, SIMD_MAX_LANES);
    const int set_slots = (int)round_up((size_t)samples, alignment);
    struct mode_transform transform = {length, samples, set_count, .slots = set_count * set_slots,
                                       .pitch = (ptrdiff_t)pitch};
    transform.eigenvalue = ARENA_NEW(arena, double, (size_t)transform.slots);
    for (int parity = 0; parity < set_count; parity++) {
        struct mode_set *set = &transform.sets[parity];
        *set = (struct mode_set){(length - parity + set_count - 1) / set_count, parity * set_slots};
        set->analysis = ARENA_NEW(arena, float, pitch *pitch);
        set->shapes = ARENA_NEW(arena, float, pitch *pitch);
        for (int index = 0; index < set->count && !arena->failed; index++) {
            const double half_waves = index * set_count + parity + (open_low + open_high) / 2.0;
            tabulate_mode(&transform, set, index,
                          (struct mode){PI * half_waves / length, open_low});
        }
    }
    return transform;
}

/* A zero pivot ends the constant mode of a sealed box, whose last value is then set to zero. */
static void factorize(const struct box_poisson *poisson, int i, int j) {
    const int layers = poisson->grid.size[GRID_Z];
    const float *factor = poisson->boundary.factor;
    double inverse = 0;
    for (int k = 0; k < layers; k++) {
        const double pivot = poisson->x.eigenvalue[i] + poisson->y.eigenvalue[j] + 2 - inverse -
                             (k == 0 ? factor[SIDE_FLOOR] : 0) -
                             (k == layers - 1 ? factor[SIDE_TOP] : 0);
        inverse = pivot > 0 ? 1 / pivot : 0;
        poisson->pivot[grid_index(&poisson->grid, i, j, k)] = (float)inverse;
    }
}

struct box_poisson *box_poisson_create(const struct grid *grid, const struct grid_walls *walls,
                                       struct pool *pool, struct arena *arena) {
    struct box_poisson *poisson = ARENA_NEW(arena, struct box_poisson, 1);
    if (!poisson)
        return NULL;
    *poisson = (struct box_poisson){*grid, grid_boundary_pressure(walls), pool};
    poisson->x = transform_make(grid->size[GRID_X], &walls->kind[SIDE_LEFT], SIMD_MAX_LANES, arena);
    poisson->y = transform_make(grid->size[GRID_Y], &walls->kind[SIDE_FRONT], 1, arena);
    poisson->pivot = grid_new_field(grid, arena);
    poisson->sheets =
        ARENA_NEW(arena, float, (size_t)(grid->stride[GRID_Z] * 2 * pool_threads(pool)));
    if (arena->failed || !poisson->x.eigenvalue || !poisson->y.eigenvalue)
        return NULL;
    for (int j = 0; j < grid->size[GRID_Y]; j++)
        for (int i = 0; i < poisson->x.slots; i++)
            factorize(poisson, i, j);
    return poisson;
}

void box_poisson_solve(const struct box_poisson *poisson, float *field) {
    const struct box_poisson_kernels *kernels = SIMD_KERNELS(box_poisson_kernels);
    const struct grid *grid = &poisson->grid;
    const size_t layers = (size_t)grid->size[GRID_Z], grain = grid_layer_grain(grid);
    struct box_poisson_job job = {poisson};
    job.field = field;
    pool_for(poisson->pool, layers, grain, kernels->analyze, &job);
    pool_for(poisson->pool, (size_t)grid->size[GRID_Y], ROWS_PER_CHUNK, kernels->eliminate, &job);
    pool_for(poisson->pool, layers, grain, kernels->synthesize, &job);
}
