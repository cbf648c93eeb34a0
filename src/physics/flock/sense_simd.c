/* The boids of one cell share their candidates. Packing the 9 runs end to end, once for the cell,
 * leaves each boid one loop with no masks for ends and no branch to mispredict. Packing also drops
 * the two in five that are out of sight of the box round the cell's boids. */
#include "kernels.h"
#include "kinetty/base/simd_shuffle.h"
#include "kinetty/base/simd_vec.h"

enum { BATCH = 640 }; /* candidates at a time: they stay in the first-level cache */

/* Added to a squared distance, so that a boid in the same spot pushes with zero and not NaN. */
static const float TINY = 1e-20F;
/* Fills the last vector. Its square is finite, and beyond any radius. */
static const float FAR_AWAY = 1e18F;

/* Some of a vector of slots. */
struct lane_pick {
    uint32_t first_slot;
    unsigned lanes; /* as vi_bits gives them */
};

struct boid_candidates {
    _Alignas(SIMD_BYTES) float x[BATCH + VF_LANES];
    float y[BATCH + VF_LANES], z[BATCH + VF_LANES];
    float vx[BATCH + VF_LANES], vy[BATCH + VF_LANES], vz[BATCH + VF_LANES];
};

/* The limits in every lane. Radii are squared. */
struct limits {
    vfloat sight, repulsion, orientation, least_cosine;
    bool zoned; /* else only the sight counts */
};

/* One boid's sums, as x, y, z and the count. Four are added up at a time. */
struct totals {
    float away[4], along[4], toward[4];
};

/* Consecutive slots of one cell. */
struct boid_group {
    const struct flock_arrays *boids;
    size_t begin, end;
    struct totals *totals; /* from `begin` on */
};

struct neighbor_sums {
    vfloat count;
    vvec3 away, along, toward;
};

SIMD_INLINE vfloat square_above_zero(vvec3 a) {
    return a.x * a.x + TINY + a.y * a.y + a.z * a.z;
}

SIMD_INLINE vvec3 offsets_at(const struct boid_candidates *candidates, size_t j, vvec3 position) {
    return vv_sub(vv_load(candidates->x, candidates->y, candidates->z, j), position);
}

SIMD_INLINE vvec3 velocities_at(const struct boid_candidates *candidates, size_t j) {
    return vv_load(candidates->vx, candidates->vy, candidates->vz, j);
}

SIMD_INLINE struct neighbor_sums sum_sphere(const struct boid_candidates *candidates, size_t count,
                                            struct boid boid, const struct limits *limits) {
    const vvec3 position = vv_splat(boid.position);
    struct neighbor_sums sums = {0};
    for (size_t j = 0; j < count; j += VF_LANES) {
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
SIMD_INLINE struct neighbor_sums sum_zones(const struct boid_candidates *candidates, size_t count,
                                           struct boid boid, const struct limits *limits) {
    const vvec3 position = vv_splat(boid.position),
                heading = vv_splat(vec3_normalize(boid.velocity));
    struct neighbor_sums sums = {0};
    for (size_t j = 0; j < count; j += VF_LANES) {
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

SIMD_INLINE void add_up(float totals[4], vvec3 sum, vfloat count) {
    vf_add_four_sums(totals, sum.x, sum.y, sum.z, count);
}

SIMD_INLINE void pack_vector(struct boid_candidates *candidates, size_t to,
                             const struct flock_arrays *boids, size_t from, vint lanes) {
    vf_store(candidates->x + to, vf_load_lanes(boids->x + from, lanes));
    vf_store(candidates->y + to, vf_load_lanes(boids->y + from, lanes));
    vf_store(candidates->z + to, vf_load_lanes(boids->z + from, lanes));
    vf_store(candidates->vx + to, vf_load_lanes(boids->vx + from, lanes));
    vf_store(candidates->vy + to, vf_load_lanes(boids->vy + from, lanes));
    vf_store(candidates->vz + to, vf_load_lanes(boids->vz + from, lanes));
}

/* Returns the number of candidates. */
SIMD_INLINE size_t pack(struct boid_candidates *candidates, struct flock_arrays boids,
                        const struct lane_pick *picks, size_t pick_count) {
    size_t count = 0;
    for (size_t i = 0; i < pick_count; i++) {
        const struct lane_list kept = vi_list_lanes(picks[i].lanes);
        pack_vector(candidates, count, &boids, picks[i].first_slot, kept.lanes);
        count += (size_t)kept.count;
    }
    float *const arrays[] = {candidates->x,  candidates->y,  candidates->z,
                             candidates->vx, candidates->vy, candidates->vz};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        vf_store(arrays[i] + count, vf_splat(FAR_AWAY));
    return count;
}

/* Adds the picked boids to the sums of the whole group. */
static void add_picks(const struct lane_pick *picks, size_t pick_count, struct boid_group group,
                      const struct limits *limits) {
    struct boid_candidates candidates;
    const size_t count = pack(&candidates, *group.boids, picks, pick_count);
    for (size_t slot = group.begin; slot < group.end; slot++) {
        const struct boid boid = flock_get(group.boids, slot);
        const struct neighbor_sums sums = limits->zoned
                                              ? sum_zones(&candidates, count, boid, limits)
                                              : sum_sphere(&candidates, count, boid, limits);
        struct totals *totals = &group.totals[slot - group.begin];
        add_up(totals->away, sums.away, sums.count);
        add_up(totals->along, sums.along, sums.count);
        add_up(totals->toward, sums.toward, sums.count);
    }
}

struct batch_bounds {
    vvec3 low, high;
};

SIMD_INLINE struct batch_bounds bounds_of(struct boid_group group) {
    vec3 low = flock_get(group.boids, group.begin).position, high = low;
    for (size_t slot = group.begin + 1; slot < group.end; slot++) {
        low = vec3_min(low, flock_get(group.boids, slot).position);
        high = vec3_max(high, flock_get(group.boids, slot).position);
    }
    return (struct batch_bounds){vv_splat(low), vv_splat(high)};
}

SIMD_INLINE vfloat squared_distance_to(const struct batch_bounds *bounds, vvec3 point) {
    const vvec3 nearest = {vf_clamp(point.x, bounds->low.x, bounds->high.x),
                           vf_clamp(point.y, bounds->low.y, bounds->high.y),
                           vf_clamp(point.z, bounds->low.z, bounds->high.z)};
    return square_above_zero(vv_sub(point, nearest));
}

/* Picks from the slots of a run, which fit into `picks`, and returns how many it has filled. */
SIMD_INLINE size_t pick_from(const struct neighbors *cells, struct neighbor_run run,
                             const struct batch_bounds *bounds, vfloat sight,
                             struct lane_pick *picks) {
    size_t count = 0;
    vint left = run.end - run.begin - vi_lanes();
    for (size_t j = (size_t)run.begin; j < (size_t)run.end; j += VF_LANES, left -= VF_LANES) {
        const vfloat square = squared_distance_to(bounds, vv_load(cells->x, cells->y, cells->z, j));
        const unsigned lanes = vi_bits((square < sight) & (left > 0));
        picks[count++] = (struct lane_pick){(uint32_t)j, lanes};
    }
    return count;
}

/* Picking and packing are loops of their own: in one, each store waited for the test before it. */
static void sense_group(const struct neighbors *cells, struct boid_group group,
                        const struct limits *limits) {
    const struct batch_bounds bounds = bounds_of(group);
    struct neighbor_run runs[NEIGHBOR_RUNS];
    struct lane_pick picks[BATCH / VF_LANES];
    size_t count = 0;
    neighbors_runs(cells, cells->cell[group.begin], runs);
    for (int r = 0; r < NEIGHBOR_RUNS; r++)
        for (int32_t begin = runs[r].begin; begin < runs[r].end; begin += BATCH) {
            const struct neighbor_run part = {begin, min_int(begin + BATCH, runs[r].end)};
            if ((size_t)(part.end - begin) > BATCH - count * VF_LANES) {
                add_picks(picks, count, group, limits);
                count = 0;
            }
            count += pick_from(cells, part, &bounds, limits->sight, picks + count);
        }
    add_picks(picks, count, group, limits);
}

SIMD_INLINE vec3 vec3_of(const float totals[4]) {
    return (vec3){totals[0], totals[1], totals[2]};
}

SIMD_INLINE void set_at(struct flock_vectors *vectors, size_t i, vec3 value) {
    vectors->x[i] = value.x;
    vectors->y[i] = value.y;
    vectors->z[i] = value.z;
}

/* A boid met itself, unless its radius is zero. In zones it only repelled itself, with zero. */
SIMD_INLINE void fill_block(struct flock_block *block, const struct totals *totals,
                            const struct flock_arrays *boids, bool zoned) {
    for (size_t slot = block->begin, i = 0; slot < block->end; slot++, i++) {
        const struct totals *own = &totals[i];
        const float met_itself = own->away[3] > 0 ? 1 : 0;
        const vec3 velocity = vec3_scale(flock_get(boids, slot).velocity, zoned ? 0 : met_itself);
        block->count[i] = own->away[3] - met_itself;
        set_at(&block->away, i, vec3_of(own->away));
        set_at(&block->along, i, vec3_sub(vec3_of(own->along), velocity));
        set_at(&block->toward, i, vec3_of(own->toward));
    }
}

static void sense(const struct flock *flock, const struct flock_rule *rule,
                  struct flock_block *block) {
    const struct flock_zones zones = rule->zones;
    const struct limits limits = {
        .sight = vf_splat(rule->radius * rule->radius),
        .repulsion = vf_splat(zones.repulsion * zones.repulsion + 2 * TINY),
        .orientation = vf_splat(zones.orientation * zones.orientation),
        .least_cosine = vf_splat(cosf(zones.view / 2)),
        .zoned = rule->model == FLOCK_COUZIN,
    };
    struct totals totals[FLOCK_BLOCK] = {0};
    for (size_t first = block->begin; first < block->end;) {
        const size_t cell_end = (size_t)neighbors_cell_end(&flock->cells, flock->cells.cell[first]);
        const struct boid_group group = {&flock->sorted, first, min_size(cell_end, block->end),
                                         &totals[first - block->begin]};
        sense_group(&flock->cells, group, &limits);
        first = group.end;
    }
    fill_block(block, totals, &flock->sorted, limits.zoned);
}

const struct flock_sense_kernels SIMD_EXPORT(flock_sense_kernels) = {sense};
