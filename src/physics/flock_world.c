#include "kinetty/physics/flock_world.h"

static const float WARNING_DISTANCE = 0.22F; /* from an obstacle, in sizes of the world */
static const float AVOIDANCE = 14;
static const float COURSE_LOOK_AHEAD = 0.35F; /* in sizes of the world */

static vec3 without_part_along(vec3 vector, vec3 axis) {
    return vec3_add_scaled(vector, axis, -vec3_dot(vector, axis));
}

static vec3 homeward(const struct flock_world *world, vec3 offset) {
    const vec3 home = world->home;
    const vec3 scaled = {offset.x / home.x, offset.y / home.y, offset.z / home.z};
    const float outside = vec3_length(scaled) - 1;
    if (!(outside > 0))
        return (vec3){0, 0, 0};
    const vec3 outward = {scaled.x / home.x, scaled.y / home.y, scaled.z / home.z};
    return vec3_scale(vec3_normalize(outward), -world->homing * min_float(outside, 1));
}

static vec3 along_course(const struct flock_world *world, vec3 offset, vec3 velocity) {
    const vec3 outward = vec3_normalize((vec3){offset.x, offset.y, 0});
    const vec3 astray = vec3_add_scaled(offset, outward, -world->course_radius);
    const vec3 wanted = vec3_add_scaled((vec3){-outward.y, outward.x, 0}, astray,
                                        -1 / (COURSE_LOOK_AHEAD * world->size));
    const vec3 centripetal = vec3_scale(outward, -world->size / world->course_radius);
    return vec3_add_scaled(centripetal, vec3_sub(vec3_normalize(wanted), vec3_normalize(velocity)),
                           world->course_pull);
}

/* Within 0.1% of the sine, and several times cheaper. */
static float rough_sine(float angle) {
    float turns = clamp_float(angle * (1 / (2 * PI_F)), -1e6F, 1e6F);
    turns -= (float)(int)(turns + copysignf(0.5F, turns));
    const float parabola = 8 * turns * (1 - 2 * fabsf(turns));
    return parabola * (0.775F + 0.225F * fabsf(parabola));
}

static vec3 lured(const struct flock_lure *lure, vec3 position) {
    const vec3 toward = without_part_along(vec3_sub(lure->point, position), lure->axis);
    const float nearness = 1 - vec3_dot(toward, toward) / (lure->reach * lure->reach);
    if (!(nearness > 0))
        return (vec3){0, 0, 0};
    return vec3_scale(vec3_normalize(toward), lure->strength * nearness);
}

static vec3 offset_from(const struct flock_obstacle *obstacle, vec3 position) {
    const vec3 offset = vec3_sub(position, obstacle->center);
    return (vec3){offset.x, offset.y, obstacle->pillar ? 0 : offset.z};
}

/* A boid that is closing in swerves to the side on which it would pass, and does not brake. */
static vec3 avoiding(const struct flock_obstacle *obstacle, float warning, vec3 position,
                     vec3 velocity) {
    const vec3 offset = offset_from(obstacle, position);
    const float range = obstacle->radius + warning;
    if (!(vec3_dot(offset, offset) < range * range))
        return (vec3){0, 0, 0};
    const float alarm = saturate((range - vec3_length(offset)) / warning);
    const vec3 outward = vec3_normalize(offset), heading = vec3_normalize(velocity);
    const float closing = max_float(-vec3_dot(outward, heading), 0);
    const vec3 aside = vec3_normalize(without_part_along(outward, heading));
    return vec3_scale(vec3_add_scaled(vec3_scale(aside, closing), outward, alarm * alarm * alarm),
                      AVOIDANCE * alarm);
}

vec3 flock_world_urge(const struct flock_world *world, vec3 position, vec3 velocity) {
    const vec3 offset = vec3_sub(position, world->center);
    vec3 urge = world->homing > 0 ? homeward(world, offset) : (vec3){0, 0, 0};
    if (world->course_pull > 0)
        urge = vec3_add(urge, along_course(world, offset, velocity));
    for (size_t i = 0; i < world->gust_count; i++) {
        const struct flock_gust *gust = &world->gusts[i];
        urge = vec3_add_scaled(urge, gust->push,
                               rough_sine(vec3_dot(gust->wave, offset) + gust->phase));
    }
    for (size_t i = 0; i < world->lure_count; i++)
        urge = vec3_add(urge, lured(&world->lures[i], position));
    for (size_t i = 0; i < world->obstacle_count; i++)
        urge = vec3_add(urge, avoiding(&world->obstacles[i], WARNING_DISTANCE * world->size,
                                       position, velocity));
    return urge;
}

static float wrapped(float position, float center, float half_side) {
    if (fabsf(position - center) <= half_side)
        return position;
    return center + remainderf(position - center, 2 * half_side);
}

static void slide_off(const struct flock_obstacle *obstacle, vec3 *position, vec3 *velocity) {
    const vec3 offset = offset_from(obstacle, *position);
    if (!(vec3_dot(offset, offset) < obstacle->radius * obstacle->radius))
        return;
    const float distance = vec3_length(offset);
    const vec3 outward = distance > 0 ? vec3_normalize(offset) : (vec3){1, 0, 0};
    *position = vec3_add_scaled(*position, outward, obstacle->radius - distance);
    if (vec3_dot(*velocity, outward) < 0)
        *velocity = without_part_along(*velocity, outward);
}

void flock_world_confine(const struct flock_world *world, vec3 *position, vec3 *velocity) {
    if (world->wraps)
        *position = (vec3){wrapped(position->x, world->center.x, world->size),
                           wrapped(position->y, world->center.y, world->size),
                           wrapped(position->z, world->center.z, world->size)};
    for (size_t i = 0; i < world->obstacle_count; i++)
        slide_off(&world->obstacles[i], position, velocity);
}
