#include "flock_sense.h"
#include "kinetty/base/simd.h"

/* Added to a squared distance, so that a boid in the same spot pushes with zero and not NaN. */
static const float TINY = 1e-20F;

typedef struct {
    vfloat x, y, z;
} vvec3;

struct sums {
    vint minus_count;
    vvec3 away, along, toward;
};

/* The limits are squared, and in every lane. */
struct observer {
    vvec3 position;
    vfloat sight;
    vvec3 heading; /* this and the rest are for zones */
    vfloat repulsion, orientation, least_cosine;
};

SIMD_INLINE vvec3 vv_splat(vec3 a) {
    return (vvec3){vf_splat(a.x), vf_splat(a.y), vf_splat(a.z)};
}

SIMD_INLINE vfloat vv_dot(vvec3 a, vvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE vvec3 vv_add_scaled(vvec3 a, vvec3 b, vfloat factor) {
    return (vvec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

SIMD_INLINE vec3 vv_sum(vvec3 a) {
    return (vec3){vf_sum(a.x), vf_sum(a.y), vf_sum(a.z)};
}

SIMD_INLINE void add_in_sphere(struct sums *sums, vint near, vvec3 apart, vfloat square,
                               vvec3 velocity) {
    const vfloat one = vf_keep(near, vf_splat(1));
    sums->minus_count += near;
    sums->away = vv_add_scaled(sums->away, apart, -(one / (square + TINY)));
    sums->along = vv_add_scaled(sums->along, velocity, one);
    sums->toward = vv_add_scaled(sums->toward, apart, one);
}

/* The blind angle hides neighbours from orientation and attraction, but not from repulsion. */
SIMD_INLINE void add_in_zones(struct sums *sums, const struct observer *observer, vint near,
                              vvec3 apart, vfloat square, vvec3 velocity) {
    const vfloat inverse = 1 / vf_sqrt(square + TINY);
    const vint repels = near & (square < observer->repulsion);
    const vint seen =
        near & ~repels & (vv_dot(apart, observer->heading) * inverse >= observer->least_cosine);
    const vint orients = seen & (square < observer->orientation);
    sums->minus_count += repels | seen;
    sums->away = vv_add_scaled(sums->away, apart, vf_keep(repels, -inverse));
    sums->along = vv_add_scaled(sums->along, velocity, vf_keep(orients, vf_splat(1)));
    sums->toward = vv_add_scaled(sums->toward, apart, vf_keep(seen & ~orients, inverse));
}

SIMD_INLINE struct sums sum_runs(const struct flock_arrays *boids, const struct observer *observer,
                                 const struct neighbor_run runs[NEIGHBOR_RUNS], bool zoned) {
    struct sums sums = {0};
    for (int r = 0; r < NEIGHBOR_RUNS; r++) {
        vint left = runs[r].end - runs[r].begin - vi_lanes();
        for (int32_t j = runs[r].begin; j < runs[r].end; j += VF_LANES, left -= VF_LANES) {
            const vvec3 apart = {vf_load(boids->x + j) - observer->position.x,
                                 vf_load(boids->y + j) - observer->position.y,
                                 vf_load(boids->z + j) - observer->position.z};
            const vvec3 velocity = {vf_load(boids->vx + j), vf_load(boids->vy + j),
                                    vf_load(boids->vz + j)};
            const vfloat square = vv_dot(apart, apart);
            const vint near = (left > 0) & (square < observer->sight);
            if (zoned)
                add_in_zones(&sums, observer, near, apart, square, velocity);
            else
                add_in_sphere(&sums, near, apart, square, velocity);
        }
    }
    return sums;
}

/* The boid met itself, unless its radius is zero. In zones it only repelled itself, with zero. */
SIMD_INLINE struct flock_percept total_without_self(struct sums sums, vec3 velocity, bool zoned) {
    const float count = -vf_sum(vf_from_int(sums.minus_count)) - 1;
    if (!(count > 0))
        return (struct flock_percept){0};
    const vec3 along = vv_sum(sums.along);
    return (struct flock_percept){count, vv_sum(sums.away),
                                  zoned ? along : vec3_sub(along, velocity), vv_sum(sums.toward)};
}

SIMD_INLINE void sense_slots(const struct flock *flock, const struct flock_rule *rule, size_t begin,
                             size_t end, struct flock_percept *percepts, bool zoned) {
    const struct flock_zones zones = rule->zones;
    const struct flock_arrays boids = flock->sorted;
    const int32_t *cell = flock->cells.cell;
    struct observer observer = {
        .sight = vf_splat(rule->radius * rule->radius),
        .repulsion = vf_splat(zones.repulsion * zones.repulsion + TINY),
        .orientation = vf_splat(zones.orientation * zones.orientation),
        .least_cosine = vf_splat(cosf(zones.view / 2)),
    };
    struct neighbor_run runs[NEIGHBOR_RUNS];
    for (size_t slot = begin; slot < end; slot++) {
        if (slot == begin || cell[slot] != cell[slot - 1])
            neighbors_runs(&flock->cells, cell[slot], runs);
        const struct boid boid = flock_get(&boids, slot);
        observer.position = vv_splat(boid.position);
        if (zoned)
            observer.heading = vv_splat(vec3_normalize(boid.velocity));
        *percepts++ =
            total_without_self(sum_runs(&boids, &observer, runs, zoned), boid.velocity, zoned);
    }
}

static void sense(const struct flock *flock, const struct flock_rule *rule, size_t begin,
                  size_t end, struct flock_percept *percepts) {
    if (rule->model == FLOCK_COUZIN)
        sense_slots(flock, rule, begin, end, percepts, true);
    else
        sense_slots(flock, rule, begin, end, percepts, false);
}

const struct flock_kernels SIMD_EXPORT(flock_kernels) = {sense};
