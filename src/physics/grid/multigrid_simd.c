#include "kinetty/physics/grid_lanes.h"
#include "multigrid_kernels.h"

/* Lumping doubles the stiffness of a smooth mode; halving the sums undoes that (Braess 1995). */
static const float COARSE_SCALE = 0.5F;

/* Copies of a job and its level, which the compiler can keep in registers. */
struct multigrid_work {
    struct multigrid_job job;
    struct multigrid_level level;
    vfloat sums[3];
    vint chosen; /* the lanes of the job's colour in the current row */
};

typedef void vector_work(struct multigrid_work *work, ptrdiff_t at);

SIMD_INLINE struct multigrid_work work_of(const void *context) {
    const struct multigrid_job *job = context;
    return (struct multigrid_work){*job, *job->level};
}

SIMD_INLINE bool *row_alive(const struct multigrid_level *level, int j, int k) {
    return level->row_alive + (ptrdiff_t)k * level->grid.size[GRID_Y] + j;
}

SIMD_INLINE void for_each_vector(const void *context, struct pool_chunk layers, vector_work *visit,
                                 double *totals, int total_count) {
    struct multigrid_work work = work_of(context);
    const struct grid *grid = &work.level.grid;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            if (!*row_alive(&work.level, j, k))
                continue;
            work.chosen =
                work.job.color == BOTH_COLORS ? vi_splat(-1) : lanes_of_color(work.job.color, j, k);
            const ptrdiff_t row = grid_index(grid, 0, j, k);
            for (ptrdiff_t at = row; at < row + grid->size[GRID_X]; at += VF_LANES)
                visit(&work, at);
        }
    }
#pragma GCC unroll 3
    for (int n = 0; n < total_count; n++)
        totals[n] += vf_sum(work.sums[n]);
}

/* Differences are taken first, so that a large pressure loses no digits. */
SIMD_INLINE vfloat operator_at(const struct multigrid_level *level, const float *p, ptrdiff_t at) {
    const vfloat own = vf_load(p + at);
    vfloat sum = vf_load(level->anchor + at) * own;
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const ptrdiff_t step = axis == GRID_X ? 1 : level->grid.stride[axis];
        const float *coupling = level->coupling.along[axis] + at;
        sum += vf_load(coupling) * (own - vf_load(p + at - step)) +
               vf_load(coupling + step) * (own - vf_load(p + at + step));
    }
    return sum;
}

SIMD_INLINE vfloat residual_at(const struct multigrid_level *level, const float *p, ptrdiff_t at) {
    return vf_load(level->right + at) - operator_at(level, p, at);
}

static void invert_diagonal(void *context, struct pool_chunk layers) {
    const struct multigrid_level level = work_of(context).level;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < level.grid.size[GRID_Y]; j++) {
            const ptrdiff_t row = grid_index(&level.grid, 0, j, k);
            vint alive = {0};
            for (ptrdiff_t at = row; at < row + level.grid.size[GRID_X]; at += VF_LANES) {
                vfloat diagonal = vf_load(level.anchor + at);
#pragma GCC unroll 3
                for (int axis = 0; axis < GRID_AXES; axis++)
                    diagonal += vf_load(level.coupling.along[axis] + at) +
                                vf_load(level.coupling.along[axis] + at + level.grid.stride[axis]);
                vf_store(level.inverse + at, vf_keep(diagonal > 0, 1 / diagonal));
                alive |= diagonal > 0;
            }
            *row_alive(&level, j, k) = vi_bits(alive) != 0;
        }
    }
}

/* A coarse face takes the four fine faces that lie in it, and a coarse cell its eight cells. */
SIMD_INLINE void lump_row(const struct grid *fine, enum grid_place place, const float *from,
                          float *to) {
    const ptrdiff_t y = fine->stride[GRID_Y], z = fine->stride[GRID_Z];
    for (int i = 0; i < fine->size[GRID_X]; i += VF_LANES) {
        vfloat sum = vf_load(from + i);
        if (place != GRID_Y)
            sum += vf_load(from + i + y);
        if (place != GRID_Z)
            sum += vf_load(from + i + z);
        if (place != GRID_Y && place != GRID_Z)
            sum += vf_load(from + i + y + z);
        lanes_store_pairs(to + i / 2, sum * COARSE_SCALE, place == GRID_X ? 0 : 1);
    }
}

static void coarsen_operator(void *context, struct pool_chunk layers) {
    const struct multigrid_level *fine = work_of(context).job.level, *coarse = fine + 1;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < coarse->grid.size[GRID_Y]; j++) {
            const ptrdiff_t from = grid_index(&fine->grid, 0, 2 * j, 2 * k);
            const ptrdiff_t to = grid_index(&coarse->grid, 0, j, k);
            lump_row(&fine->grid, GRID_CENTER, fine->anchor + from, coarse->anchor + to);
#pragma GCC unroll 3
            for (int axis = 0; axis < GRID_AXES; axis++)
                lump_row(&fine->grid, (enum grid_place)axis, fine->coupling.along[axis] + from,
                         coarse->coupling.along[axis] + to);
        }
    }
}

/* Lists the fine rows with unknowns inside coarse row (j, k), and returns how many there are. */
SIMD_INLINE int rows_inside(const struct multigrid_level *fine, int j, int k, ptrdiff_t rows[4]) {
    int count = 0;
    for (int fine_k = 2 * k; fine_k < min_int(2 * k + 2, fine->grid.size[GRID_Z]); fine_k++)
        for (int fine_j = 2 * j; fine_j < min_int(2 * j + 2, fine->grid.size[GRID_Y]); fine_j++)
            if (*row_alive(fine, fine_j, fine_k))
                rows[count++] = grid_index(&fine->grid, 0, fine_j, fine_k);
    return count;
}

static void restrict_residual(void *context, struct pool_chunk layers) {
    const struct multigrid_work work = work_of(context);
    const struct multigrid_level *coarse = work.job.level + 1;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < coarse->grid.size[GRID_Y]; j++) {
            if (!*row_alive(coarse, j, k))
                continue;
            ptrdiff_t rows[4];
            const int count = rows_inside(&work.level, j, k, rows);
            float *to = coarse->right + grid_index(&coarse->grid, 0, j, k);
            for (int i = 0; i < work.level.grid.size[GRID_X]; i += VF_LANES) {
                vfloat sum = {0};
                for (int n = 0; n < count; n++)
                    sum += residual_at(&work.level, work.job.from, rows[n] + i);
                lanes_store_pairs(to + i / 2, sum, 1);
            }
        }
    }
}

static void prolong(void *context, struct pool_chunk layers) {
    const struct multigrid_work work = work_of(context);
    const struct multigrid_level *coarse = work.job.level + 1;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < work.level.grid.size[GRID_Y]; j++) {
            if (!*row_alive(&work.level, j, k) || !*row_alive(coarse, j / 2, k / 2))
                continue;
            const float *from = coarse->solution + grid_index(&coarse->grid, 0, j / 2, k / 2);
            float *to = work.job.to + grid_index(&work.level.grid, 0, j, k);
            for (int i = 0; i < work.level.grid.size[GRID_X]; i += VF_LANES)
                vf_store(to + i, vf_load(to + i) + lanes_load_doubled(from + i / 2));
        }
    }
}

static void take_guess(void *context, struct pool_chunk layers) {
    const struct multigrid_work work = work_of(context);
    const ptrdiff_t z = work.level.grid.stride[GRID_Z];
    float *guess = work.job.to, *direction = work.level.solution;
    for (ptrdiff_t at = (ptrdiff_t)layers.begin * z; at < (ptrdiff_t)layers.end * z;
         at += VF_LANES) {
        vf_store(direction + at,
                 vf_keep(vf_load(work.level.inverse + at) > 0, vf_load(guess + at)));
        vf_store(guess + at, (vfloat){0});
    }
}

SIMD_INLINE void begin_smoothing_at(struct multigrid_work *work, ptrdiff_t at) {
    vf_store(work->job.to + at, work->job.weight * vf_load(work->level.inverse + at) *
                                    vf_load(work->level.right + at));
}

SIMD_INLINE void smooth_at(struct multigrid_work *work, ptrdiff_t at) {
    const vfloat inverse = vf_load(work->level.inverse + at);
    const vfloat change =
        work->job.weight * inverse * residual_at(&work->level, work->job.from, at);
    const vfloat better =
        vf_keep(inverse > 0, vf_load(work->job.from + at) + vf_keep(work->chosen, change));
    work->sums[0] += better * vf_load(work->level.right + at);
    vf_store(work->job.to + at, better);
}

SIMD_INLINE void turn_at(struct multigrid_work *work, ptrdiff_t at) {
    vf_store(work->job.to + at,
             vf_load(work->job.from + at) + work->job.weight * vf_load(work->job.to + at));
}

SIMD_INLINE void apply_at(struct multigrid_work *work, ptrdiff_t at) {
    const vfloat own = vf_load(work->job.from + at), right = vf_load(work->level.right + at);
    const vfloat image = operator_at(&work->level, work->job.from, at);
    vf_store(work->level.spare + at, image);
    work->sums[0] += own * image;
    work->sums[1] += own * right;
    work->sums[2] += right * right;
}

SIMD_INLINE void advance_at(struct multigrid_work *work, ptrdiff_t at) {
    const float length = work->job.weight;
    const vfloat left = vf_load(work->level.right + at) - length * vf_load(work->level.spare + at);
    vf_store(work->job.to + at, vf_load(work->job.to + at) + length * vf_load(work->job.from + at));
    vf_store(work->level.right + at, left);
    work->sums[0] += left * left;
}

static void begin_smoothing(void *job, struct pool_chunk layers) {
    for_each_vector(job, layers, begin_smoothing_at, NULL, 0);
}

static void smooth(void *job, struct pool_chunk layers, double *sums) {
    for_each_vector(job, layers, smooth_at, sums, 1);
}

static void turn(void *job, struct pool_chunk layers) {
    for_each_vector(job, layers, turn_at, NULL, 0);
}

static void apply(void *job, struct pool_chunk layers, double *sums) {
    for_each_vector(job, layers, apply_at, sums, 3);
}

static void advance(void *job, struct pool_chunk layers, double *sums) {
    for_each_vector(job, layers, advance_at, sums, 1);
}

const struct multigrid_kernels SIMD_EXPORT(multigrid_kernels) = {
    invert_diagonal, coarsen_operator, restrict_residual, prolong,
    begin_smoothing, smooth,           take_guess,        turn,
    apply,           advance};
