/* The boids of one cell share their candidates. Packing the 9 runs end to end, once for the cell,
 * leaves each boid one loop with no masks for ends and no branch to mispredict. */
#include "flock_lanes.h"

enum { BATCH = 640 }; /* candidates at a time: they stay in the first-level cache */

/* Added to a squared distance, so that a boid in the same spot pushes with zero and not NaN. */
static const float TINY = 1e-20F;
/* Fills the last vector. Its square is finite, and beyond any radius. */
static const float FAR_AWAY = 1e18F;

struct candidates {
    _Alignas(SIMD_BYTES) float x[BATCH + VF_LANES];
    float y[BATCH + VF_LANES], z[BATCH + VF_LANES];
    float vx[BATCH + VF_LANES], vy[BATCH + VF_LANES], vz[BATCH + VF_LANES];
    int32_t count;
};

/* The limits in every lane. Radii are squared. */
struct limits {
    vfloat sight, repulsion, orientation, least_cosine;
};

/* Consecutive slots of one cell. */
struct group {
    const struct flock_arrays *boids;
    size_t begin, end;
    struct flock_block *block;
};

struct sums {
    vfloat count;
    vvec3 away, along, toward;
};

SIMD_INLINE vfloat square_above_zero(vvec3 a) {
    return a.x * a.x + TINY + a.y * a.y + a.z * a.z;
}

SIMD_INLINE vvec3 offsets_at(const struct candidates *candidates, int32_t j, vvec3 position) {
    return vv_sub(vv_load(candidates->x, candidates->y, candidates->z, (size_t)j), position);
}

SIMD_INLINE vvec3 velocities_at(const struct candidates *candidates, int32_t j) {
    return vv_load(candidates->vx, candidates->vy, candidates->vz, (size_t)j);
}

SIMD_INLINE struct sums sum_sphere(const struct candidates *candidates, struct boid boid,
                                   const struct limits *limits) {
    const vvec3 position = vv_splat(boid.position);
    struct sums sums = {0};
    for (int32_t j = 0; j < candidates->count; j += VF_LANES) {
        const vvec3 apart = offsets_at(candidates, j, position);
        const vfloat square = square_above_zero(apart);
        const vfloat near = vf_keep(square < limits->sight, vf_splat(1));
        sums.count += near;
        sums.along = vv_add_scaled(sums.along, velocities_at(candidates, j), near);
        sums.toward = vv_add_scaled(sums.toward, apart, near);
        sums.away = vv_add_scaled(sums.away, apart, -(near / square));
    }
    return sums;
}

/* The blind angle hides neighbours from orientation and attraction, but not from repulsion. */
SIMD_INLINE struct sums sum_zones(const struct candidates *candidates, struct boid boid,
                                  const struct limits *limits) {
    const vvec3 position = vv_splat(boid.position),
                heading = vv_splat(vec3_normalize(boid.velocity));
    struct sums sums = {0};
    for (int32_t j = 0; j < candidates->count; j += VF_LANES) {
        const vvec3 apart = offsets_at(candidates, j, position);
        const vfloat square = square_above_zero(apart), inverse = 1 / vf_sqrt(square);
        const vint near = square < limits->sight, repels = near & (square < limits->repulsion);
        const vint in_view = vv_dot(apart, heading) * inverse >= limits->least_cosine;
        const vint seen = near & ~repels & in_view, orients = seen & (square < limits->orientation);
        sums.count += vf_keep(repels | seen, vf_splat(1));
        sums.away = vv_add_scaled(sums.away, apart, -vf_keep(repels, inverse));
        sums.along =
            vv_add_scaled(sums.along, velocities_at(candidates, j), vf_keep(orients, vf_splat(1)));
        sums.toward = vv_add_scaled(sums.toward, apart, vf_keep(seen & ~orients, inverse));
    }
    return sums;
}

SIMD_INLINE void add_at(struct flock_vectors *vectors, size_t i, vec3 part) {
    vectors->x[i] += part.x;
    vectors->y[i] += part.y;
    vectors->z[i] += part.z;
}

/* Adds the candidates to the sums of the whole group, and empties them. */
SIMD_INLINE void flush(struct candidates *candidates, struct group group,
                       const struct limits *limits, bool zoned) {
    float *const arrays[] = {candidates->x,  candidates->y,  candidates->z,
                             candidates->vx, candidates->vy, candidates->vz};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        vf_store(arrays[i] + candidates->count, vf_splat(FAR_AWAY));
    for (size_t slot = group.begin; slot < group.end; slot++) {
        const struct boid boid = flock_get(group.boids, slot);
        const struct sums sums =
            zoned ? sum_zones(candidates, boid, limits) : sum_sphere(candidates, boid, limits);
        const size_t i = slot - group.block->begin;
        group.block->count[i] += vf_sum(sums.count);
        add_at(&group.block->away, i, vv_sum(sums.away));
        add_at(&group.block->along, i, vv_sum(sums.along));
        add_at(&group.block->toward, i, vv_sum(sums.toward));
    }
    candidates->count = 0;
}

/* Copies a whole vector, but keeps only what belongs to the run. */
SIMD_INLINE void pack(struct candidates *candidates, const struct flock_arrays *boids, int32_t from,
                      int32_t end) {
    const int32_t to = candidates->count;
    vf_store(candidates->x + to, vf_load(boids->x + from));
    vf_store(candidates->y + to, vf_load(boids->y + from));
    vf_store(candidates->z + to, vf_load(boids->z + from));
    vf_store(candidates->vx + to, vf_load(boids->vx + from));
    vf_store(candidates->vy + to, vf_load(boids->vy + from));
    vf_store(candidates->vz + to, vf_load(boids->vz + from));
    candidates->count += min_int(end - from, VF_LANES);
}

SIMD_INLINE void sense_group(const struct neighbors *cells, struct group group,
                             const struct limits *limits, bool zoned) {
    struct candidates candidates;
    struct neighbor_run runs[NEIGHBOR_RUNS];
    candidates.count = 0;
    neighbors_runs(cells, cells->cell[group.begin], runs);
    for (int r = 0; r < NEIGHBOR_RUNS; r++)
        for (int32_t j = runs[r].begin; j < runs[r].end; j += VF_LANES) {
            if (candidates.count > BATCH - VF_LANES)
                flush(&candidates, group, limits, zoned);
            pack(&candidates, group.boids, j, runs[r].end);
        }
    flush(&candidates, group, limits, zoned);
}

/* The boid met itself, unless its radius is zero. In zones it only repelled itself, with zero. */
SIMD_INLINE void forget_self(struct flock_block *block, const struct flock_arrays *boids,
                             bool zoned) {
    for (size_t slot = block->begin, i = 0; slot < block->end; slot++, i++) {
        if (block->count[i] == 0)
            continue;
        block->count[i]--;
        if (!zoned)
            add_at(&block->along, i, vec3_scale(flock_get(boids, slot).velocity, -1));
    }
}

SIMD_INLINE void sense_block(const struct flock *flock, const struct flock_rule *rule,
                             struct flock_block *block, bool zoned) {
    const struct flock_zones zones = rule->zones;
    const struct flock_arrays boids = flock->sorted;
    const struct limits limits = {
        .sight = vf_splat(rule->radius * rule->radius),
        .repulsion = vf_splat(zones.repulsion * zones.repulsion + 2 * TINY),
        .orientation = vf_splat(zones.orientation * zones.orientation),
        .least_cosine = vf_splat(cosf(zones.view / 2)),
    };
    for (size_t first = block->begin; first < block->end;) {
        const size_t cell_end = (size_t)neighbors_cell_end(&flock->cells, flock->cells.cell[first]);
        const struct group group = {&boids, first, min_size(cell_end, block->end), block};
        sense_group(&flock->cells, group, &limits, zoned);
        first = group.end;
    }
    forget_self(block, &boids, zoned);
}

static void sense(const struct flock *flock, const struct flock_rule *rule,
                  struct flock_block *block) {
    if (rule->model == FLOCK_COUZIN)
        sense_block(flock, rule, block, true);
    else
        sense_block(flock, rule, block, false);
}

const struct flock_sense_kernels SIMD_EXPORT(flock_sense_kernels) = {sense};
