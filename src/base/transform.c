#include "kinetty/base/transform.h"

/* Rodrigues' formula. */
static vec3 rotate(vec3 vector, vec3 rotation) {
    const float angle = vec3_length(rotation);
    const vec3 axis = vec3_normalize(rotation), along = vec3_scale(axis, vec3_dot(axis, vector));
    return vec3_add_scaled(vec3_lerp(along, vector, cosf(angle)), vec3_cross(axis, vector),
                           sinf(angle));
}

void transform_rotate(struct transform *transform, vec3 rotation) {
    vec3 *axis = transform->axis;
    const vec3 x = rotate(axis[0], rotation), y = rotate(axis[1], rotation);
    axis[0] = vec3_normalize(x);
    axis[2] = vec3_normalize(vec3_cross(x, y));
    axis[1] = vec3_cross(axis[2], axis[0]);
}

struct transform transform_about(vec3 pivot, vec3 rotation) {
    struct transform transform = transform_at((vec3){0, 0, 0});
    transform_rotate(&transform, rotation);
    transform.origin = vec3_sub(pivot, transform_vector(&transform, pivot));
    return transform;
}

vec3 transform_rotation_between(const struct transform *from, const struct transform *to) {
    vec3 skew = {0, 0, 0}, half_turn_axis = {0, 0, 0};
    float trace = 0;
    for (int i = 0; i < 3; i++) {
        const vec3 sum = vec3_add(from->axis[i], to->axis[i]);
        skew = vec3_add(skew, vec3_cross(from->axis[i], to->axis[i]));
        trace += vec3_dot(from->axis[i], to->axis[i]);
        if (vec3_length(sum) > vec3_length(half_turn_axis))
            half_turn_axis = sum;
    }
    /* At half a turn the skew part vanishes, and every vector plus its image lies on the axis. */
    const bool half_turn = trace < 0 && vec3_length(skew) < 1e-3F;
    return vec3_scale(vec3_normalize(half_turn ? half_turn_axis : skew),
                      atan2f(vec3_length(skew), trace - 1));
}

struct transform transform_from_euler(vec3 origin, vec3 degrees) {
    /* In double precision, so that a right angle gives axes that are exact to rounding. */
    const double x = degrees.x * PI / 180, y = degrees.y * PI / 180, z = degrees.z * PI / 180;
    const float cx = (float)cos(x), sx = (float)sin(x), cy = (float)cos(y), sy = (float)sin(y);
    const float cz = (float)cos(z), sz = (float)sin(z);
    return (struct transform){origin,
                              {{cy * cz, cy * sz, -sy},
                               {sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy},
                               {cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy}}};
}

vec3 transform_euler(const struct transform *transform) {
    const vec3 *axis = transform->axis;
    const float level = hypotf(axis[0].x, axis[0].y), pitch = atan2f(-axis[0].z, level);
    const vec3 angles =
        level > 1e-4F ? (vec3){atan2f(axis[1].z, axis[2].z), pitch, atan2f(axis[0].y, axis[0].x)}
                      : (vec3){0, pitch, atan2f(-axis[1].x, axis[1].y)}; /* gimbal lock */
    return vec3_scale(angles, 180 / PI_F);
}

struct transform transform_inverse(const struct transform *transform) {
    struct transform inverse = transform_at(transform_local_point(transform, (vec3){0, 0, 0}));
    for (int i = 0; i < 3; i++)
        inverse.axis[i] = transform_local_vector(transform, inverse.axis[i]);
    return inverse;
}
