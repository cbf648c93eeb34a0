#include "contact_kernels.h"

#include "kinetty/base/simd_shuffle.h"
#include "kinetty/base/simd_vec.h"

static size_t overlaps(const struct sweep *sweep, size_t i) {
    float *const *low = sweep->low, *const *high = sweep->high;
    const vvec3 from = vv_splat((vec3){low[0][i], low[1][i], low[2][i]});
    const vvec3 to = vv_splat((vec3){high[0][i], high[1][i], high[2][i]});
    size_t count = 0;
    for (size_t j = i + 1; low[0][j] < high[0][i]; j += VF_LANES) {
        const vint hit = (vf_load(low[0] + j) < to.x) & (vf_load(low[1] + j) < to.y) &
                         (vf_load(low[2] + j) < to.z) & (vf_load(high[1] + j) > from.y) &
                         (vf_load(high[2] + j) > from.z);
        for (unsigned bits = vi_bits(hit); bits; bits &= bits - 1)
            sweep->hits[count++] = (uint32_t)j + (uint32_t)__builtin_ctz(bits);
    }
    return count;
}

/* One body of each lane's pair. */
struct side {
    vvec3 linear, angular;
    vfloat inverse_mass;
    const float *inverse_inertia;
};

SIMD_INLINE vvec3 load3(const float *rows, size_t at) {
    return vv_load(rows, rows + BATCH_LANES, rows + 2 * BATCH_LANES, at);
}

SIMD_INLINE struct side gather(const void *records, const int32_t *indices, const float *inertia) {
    vfloat first[4], second[4];
    vf_load_records(records, sizeof(struct rigid_motion), indices, first);
    vf_load_records((const float *)records + 4, sizeof(struct rigid_motion), indices, second);
    return (struct side){
        {first[0], first[1], first[2]}, {second[0], second[1], second[2]}, first[3], inertia};
}

/* Fixed bodies are shared between threads, and so never written. */
SIMD_INLINE void scatter(struct rigid_motion *motions, const int32_t *indices,
                         const struct side *side) {
    const vvec3 v = side->linear, w = side->angular;
#pragma GCC unroll 8
    for (int lane = 0; lane < VF_LANES; lane++)
        if (side->inverse_mass[lane] > 0) {
            motions[indices[lane]].velocity = (vec3){v.x[lane], v.y[lane], v.z[lane]};
            motions[indices[lane]].spin = (vec3){w.x[lane], w.y[lane], w.z[lane]};
        }
}

SIMD_INLINE vvec3 spin_change(const struct side *side, vvec3 t) {
    const vvec3 on = load3(side->inverse_inertia, 0);
    const vvec3 off = load3(side->inverse_inertia, 3 * (size_t)BATCH_LANES);
    return (vvec3){on.x * t.x + off.x * t.y + off.y * t.z, off.x * t.x + on.y * t.y + off.z * t.z,
                   off.y * t.x + off.z * t.y + on.z * t.z};
}

/* One point of each lane's manifold. */
struct point {
    struct side *a, *b;
    vvec3 arm_a, arm_b, normal;
};

SIMD_INLINE struct point point_at(const struct batch_point *point, size_t at, struct side *a,
                                  struct side *b) {
    return (struct point){a, b, load3((const float *)point->arm_a, at),
                          load3((const float *)point->arm_b, at),
                          load3((const float *)point->normal, at)};
}

SIMD_INLINE vvec3 relative(const struct point *p) {
    return vv_sub(vv_add(p->b->linear, vv_cross(p->b->angular, p->arm_b)),
                  vv_add(p->a->linear, vv_cross(p->a->angular, p->arm_a)));
}

SIMD_INLINE void apply(const struct point *p, vvec3 impulse) {
    p->a->linear = vv_add_scaled(p->a->linear, impulse, -p->a->inverse_mass);
    p->b->linear = vv_add_scaled(p->b->linear, impulse, p->b->inverse_mass);
    p->a->angular = vv_sub(p->a->angular, spin_change(p->a, vv_cross(p->arm_a, impulse)));
    p->b->angular = vv_add(p->b->angular, spin_change(p->b, vv_cross(p->arm_b, impulse)));
}

SIMD_INLINE vfloat mobility_between(const struct point *p, vvec3 u, vvec3 v) {
    return (p->a->inverse_mass + p->b->inverse_mass) * vv_dot(u, v) +
           vv_dot(vv_cross(p->arm_a, u), spin_change(p->a, vv_cross(p->arm_a, v))) +
           vv_dot(vv_cross(p->arm_b, u), spin_change(p->b, vv_cross(p->arm_b, v)));
}

/* Friction has one mass for every direction, that of the easiest, so it opposes the slip exactly.
 */
SIMD_INLINE void prepare(struct batch_point *point, size_t at, const struct point *p) {
    const vvec3 n = p->normal;
    const vvec3 away =
        vv_select(vf_abs(n.x) > 0.6F, vv_splat((vec3){0, 1, 0}), vv_splat((vec3){1, 0, 0}));
    const vvec3 u = vv_normalize(vv_cross(n, away)), v = vv_cross(n, u);
    const vfloat uu = mobility_between(p, u, u), vv = mobility_between(p, v, v);
    const vfloat mean = 0.5F * (uu + vv), normal = mobility_between(p, n, n);
    const vfloat skew = 0.5F * (uu - vv) / mean, shear = mobility_between(p, u, v) / mean;
    vf_store(point->normal_mass + at, vf_keep(normal > 0, 1 / normal));
    vf_store(point->tangent_mass + at,
             vf_keep(normal > 0, 1 / (mean * (1 + vf_sqrt(skew * skew + shear * shear)))));
}

/* Across a gap the constraint is speculative: it allows the speed that just closes it. */
SIMD_INLINE void solve_normal(const struct contact_job *job, struct batch_point *point, size_t at,
                              const struct point *p, vfloat max_push) {
    const vfloat separation = vf_load(point->separation + at), zero = {0};
    const vfloat old = vf_load(point->normal_force + at);
    const vint apart = separation > 0;
    const vfloat softness = vf_keep(~apart, vf_splat(job->softness));
    const vfloat bias =
        vf_select(apart, separation * (1 / job->h), vf_max(separation * job->push_rate, -max_push));
    const vfloat mass = vf_load(point->normal_mass + at) * (1 / job->kick);
    const vfloat force =
        vf_max((1 - softness) * (old - mass * (vv_dot(relative(p), p->normal) + bias)), zero);
    vf_store(point->normal_force + at, force);
    apply(p, vv_scale(p->normal, (force - old) * job->kick));
}

SIMD_INLINE void solve_friction(const struct contact_job *job, struct batch_point *point, size_t at,
                                const struct point *p, vfloat friction) {
    const vvec3 old = load3((const float *)point->friction_force, at);
    const vvec3 slip = vv_without_part_along(relative(p), p->normal);
    vvec3 force = vv_add_scaled(old, slip, vf_load(point->tangent_mass + at) * (-1 / job->kick));
    const vfloat limit = friction * vf_load(point->normal_force + at), size = vv_length(force);
    force = vv_scale(force, vf_select(size > limit, limit / size, vf_splat(1)));
    vv_store(point->friction_force[0], point->friction_force[1], point->friction_force[2], at,
             force);
    apply(p, vv_scale(vv_sub(force, old), vf_splat(job->kick)));
}

/* To first order in the turn, which is exact for whatever rolls. */
SIMD_INLINE void update_separations(const struct contact_job *job, struct contact_batch *batch,
                                    size_t at) {
    struct side a = gather(job->displacements, batch->a + at, NULL);
    struct side b = gather(job->displacements, batch->b + at, NULL);
    for (int i = 0; i < batch->point_count; i++) {
        struct batch_point *point = &batch->points[i];
        const struct point p = point_at(point, at, &a, &b);
        vf_store(point->separation + at,
                 vf_load(point->first_separation + at) + vv_dot(relative(&p), p.normal));
    }
}

SIMD_INLINE void solve_lanes(const struct contact_job *job, struct contact_batch *batch,
                             size_t at) {
    if (job->stage == CONTACT_RELAX)
        update_separations(job, batch, at);
    struct side a =
        gather(job->motions, batch->a + at, (const float *)batch->inverse_inertia_a + at);
    struct side b =
        gather(job->motions, batch->b + at, (const float *)batch->inverse_inertia_b + at);
    for (int i = 0; i < batch->point_count; i++) {
        struct batch_point *point = &batch->points[i];
        const struct point p = point_at(point, at, &a, &b);
        if (job->stage == CONTACT_PREPARE) {
            prepare(point, at, &p);
        } else if (job->stage == CONTACT_WARM_START) {
            const vvec3 force = vv_add_scaled(load3((const float *)point->friction_force, at),
                                              p.normal, vf_load(point->normal_force + at));
            apply(&p, vv_scale(force, vf_splat(job->kick)));
        } else {
            solve_normal(job, point, at, &p, vf_load(batch->max_push + at));
        }
    }
    for (int i = 0; job->stage >= CONTACT_PUSH && i < batch->point_count; i++) {
        const struct point p = point_at(&batch->points[i], at, &a, &b);
        solve_friction(job, &batch->points[i], at, &p, vf_load(batch->friction + at));
    }
    if (job->stage != CONTACT_PREPARE) {
        scatter(job->motions, batch->a + at, &a);
        scatter(job->motions, batch->b + at, &b);
    }
}

static void solve(const struct contact_job *job, size_t begin, size_t end) {
    const struct contact_job local = *job;
    for (size_t i = begin; i < end; i++)
        for (size_t at = 0; at < BATCH_LANES; at += VF_LANES)
            solve_lanes(&local, &local.batches[i], at);
}

const struct contact_kernels SIMD_EXPORT(contact_kernels) = {overlaps, solve};
