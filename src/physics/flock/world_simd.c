#include "kernels.h"
#include "kinetty/base/simd_vec.h"

/* Lengths are in sizes of the world. */
static const float COURSE_LOOK_AHEAD = 0.35F;

SIMD_INLINE vfloat vf_saturate(vfloat value) {
    return vf_clamp(value, vf_splat(0), vf_splat(1));
}

/* What is left after the nearest whole number is taken away: -0.5 to 0.5. */
SIMD_INLINE vfloat signed_fraction(vfloat value) {
    value = vf_clamp(value, vf_splat(-1e9F), vf_splat(1e9F));
    const vfloat half = vf_select(value < 0, vf_splat(-0.5F), vf_splat(0.5F));
    return value - vf_from_int(vi_from_float(value + half));
}

/* Within 0.002 of the sine. */
SIMD_INLINE vfloat fast_sin(vfloat angle) {
    const vfloat turns = signed_fraction(angle * (1 / (2 * PI_F)));
    const vfloat parabola = 8 * turns * (1 - 2 * vf_abs(turns));
    return parabola * (0.775F + 0.225F * vf_abs(parabola));
}

SIMD_INLINE vvec3 homeward(const struct flock_world *world, vvec3 offset) {
    const vec3 shrink = {1 / world->home.x, 1 / world->home.y, 1 / world->home.z};
    const vvec3 scaled = {offset.x * shrink.x, offset.y * shrink.y, offset.z * shrink.z};
    const vvec3 outward = {scaled.x * shrink.x, scaled.y * shrink.y, scaled.z * shrink.z};
    return vv_scale(vv_normalize(outward), -world->homing * vf_saturate(vv_length(scaled) - 1));
}

SIMD_INLINE vvec3 along_course(const struct flock_world *world, vvec3 offset, vvec3 heading) {
    const vvec3 outward = vv_normalize((vvec3){offset.x, offset.y});
    const vvec3 astray = vv_add_scaled(offset, outward, vf_splat(-world->course_radius));
    const vvec3 wanted = vv_add_scaled((vvec3){-outward.y, outward.x}, astray,
                                       vf_splat(-1 / (COURSE_LOOK_AHEAD * world->size)));
    const vvec3 centripetal = vv_scale(outward, vf_splat(-world->size / world->course_radius));
    const vvec3 turn = vv_without_part_along(vv_normalize(wanted), heading); /* it never brakes */
    return vv_add_scaled(centripetal, turn, vf_splat(world->course_pull));
}

SIMD_INLINE vvec3 gust_steering(const struct flock_gust *gust, vvec3 offset) {
    return vv_scale(vv_splat(gust->push),
                    fast_sin(vv_dot(vv_splat(gust->wave), offset) + gust->phase));
}

SIMD_INLINE vvec3 attractor_steering(const struct flock_attractor *attractor, vvec3 position) {
    const vvec3 toward = vv_without_part_along(vv_sub(vv_splat(attractor->point), position),
                                               vv_splat(attractor->axis));
    const vfloat nearness =
        vf_saturate(1 - vv_dot(toward, toward) / (attractor->reach * attractor->reach));
    return vv_scale(vv_normalize(toward), attractor->strength * nearness);
}

SIMD_INLINE vvec3 steering_at(const struct flock_world *world, vvec3 position, vvec3 heading) {
    const vvec3 offset = vv_sub(position, vv_splat(world->center));
    vvec3 steering = {0};
    if (world->homing > 0)
        steering = homeward(world, offset);
    if (world->course_pull > 0)
        steering = vv_add(steering, along_course(world, offset, heading));
    for (size_t i = 0; i < world->gust_count; i++)
        steering = vv_add(steering, gust_steering(&world->gusts[i], offset));
    for (size_t i = 0; i < world->attractor_count; i++)
        steering = vv_add(steering, attractor_steering(&world->attractors[i], position));
    return steering;
}

static void find_steering(const struct flock *flock, const struct flock_world *world,
                          struct flock_block *block) {
    const struct flock_arrays *old = &flock->sorted;
    for (size_t slot = block->begin; slot < block->end; slot += VF_LANES)
        vv_store(block->steering.x, block->steering.y, block->steering.z, slot - block->begin,
                 steering_at(world, vv_load(old->x, old->y, old->z, slot),
                             vv_normalize(vv_load(old->vx, old->vy, old->vz, slot))));
}

SIMD_INLINE vfloat wrapped(vfloat position, float center, float half_side) {
    const vfloat offset = position - center;
    return vf_select(vf_abs(offset) > half_side,
                     center + 2 * half_side * signed_fraction(offset / (2 * half_side)), position);
}

static void move(struct flock *flock, const struct flock_world *world, float dt,
                 const struct flock_block *block) {
    const struct flock_arrays *old = &flock->sorted, *state = &flock->state;
    for (size_t slot = block->begin; slot < block->end; slot += VF_LANES) {
        const vvec3 velocity = vv_load(state->vx, state->vy, state->vz, slot);
        vvec3 position =
            vv_add_scaled(vv_load(old->x, old->y, old->z, slot), velocity, vf_splat(dt));
        if (world->wraps)
            position = (vvec3){wrapped(position.x, world->center.x, world->size),
                               wrapped(position.y, world->center.y, world->size),
                               wrapped(position.z, world->center.z, world->size)};
        vv_store(state->x, state->y, state->z, slot, position);
    }
}

const struct flock_world_kernels SIMD_EXPORT(flock_world_kernels) = {find_steering, move};
