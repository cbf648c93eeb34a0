#include "kinetty/geometry/shape.h"

#include "mesh_distance.h"

#include <assert.h>

static struct shape make(enum shape_kind kind, vec3 half_size) {
    assert(half_size.x > 0 && half_size.y > 0 && half_size.z > 0);
    return (struct shape){.kind = kind, .half_size = half_size, .scale = 1};
}

struct shape shape_sphere(float radius) {
    return make(SHAPE_SPHERE, (vec3){radius, radius, radius});
}

struct shape shape_box(vec3 size) {
    return make(SHAPE_BOX, vec3_scale(size, 0.5F));
}

struct shape shape_cylinder(float radius, float length) {
    return make(SHAPE_CYLINDER, (vec3){radius, radius, length / 2});
}

struct shape shape_capsule(float radius, float length) {
    assert(length >= 0);
    return make(SHAPE_CAPSULE, (vec3){radius, radius, length / 2 + radius});
}

struct shape shape_scaled(const struct shape *shape, float factor) {
    assert(factor > 0);
    struct shape scaled = *shape;
    scaled.half_size = vec3_scale(shape->half_size, factor);
    scaled.scale *= factor;
    return scaled;
}

static float sphere_distance(float radius, vec3 point, vec3 *normal) {
    const float length = vec3_length(point);
    *normal = length > 0 ? vec3_scale(point, 1 / length) : (vec3){0, 0, 1};
    return length - radius;
}

static float box_distance(vec3 half, vec3 point, vec3 *normal) {
    const vec3 outside = vec3_sub(point, vec3_clamp(point, vec3_scale(half, -1), half));
    if (vec3_dot(outside, outside) > 0)
        return sphere_distance(0, outside, normal);
    const vec3 gap = {fabsf(point.x) - half.x, fabsf(point.y) - half.y, fabsf(point.z) - half.z};
    const float distance = max_float(gap.x, max_float(gap.y, gap.z));
    *normal = gap.z == distance   ? (vec3){0, 0, copysignf(1, point.z)}
              : gap.y == distance ? (vec3){0, copysignf(1, point.y), 0}
                                  : (vec3){copysignf(1, point.x), 0, 0};
    return distance;
}

/* A cylinder's section through its axis is a rectangle. */
static float cylinder_distance(vec3 half, vec3 point, vec3 *normal) {
    const float radial = sqrtf(point.x * point.x + point.y * point.y);
    const float distance =
        box_distance((vec3){half.x, INFINITY, half.z}, (vec3){radial, 0, point.z}, normal);
    if (radial > 0)
        *normal = (vec3){normal->x * point.x / radial, normal->x * point.y / radial, normal->z};
    return distance;
}

static float capsule_distance(vec3 half, vec3 point, vec3 *normal) {
    const float end = half.z - half.x;
    point.z -= max_float(-end, min_float(point.z, end));
    const float distance = sphere_distance(half.x, point, normal);
    if (distance == -half.x)
        *normal = (vec3){1, 0, 0}; /* on the axis */
    return distance;
}

float shape_distance_and_normal(const struct shape *shape, vec3 point, vec3 *normal) {
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return sphere_distance(shape->half_size.x, point, normal);
    case SHAPE_BOX:
        return box_distance(shape->half_size, point, normal);
    case SHAPE_CYLINDER:
        return cylinder_distance(shape->half_size, point, normal);
    case SHAPE_CAPSULE:
        return capsule_distance(shape->half_size, point, normal);
    default:
        return shape->scale *
               mesh_distance_at(shape->distance, vec3_scale(point, 1 / shape->scale), normal);
    }
}

float shape_distance(const struct shape *shape, vec3 point) {
    vec3 normal;
    return shape_distance_and_normal(shape, point, &normal);
}

/* The distances along a line between which it is inside a convex shape. */
struct ray_span {
    float enter, leave;
};

static const struct ray_span NO_SPAN = {INFINITY, -INFINITY};

/* The direction need not have unit length, so a line's projection gives an endless cylinder. */
static struct ray_span sphere_span(float radius, vec3 origin, vec3 direction) {
    const float square = vec3_dot(direction, direction);
    if (square < 1e-20F)
        return vec3_length(origin) < radius ? (struct ray_span){-INFINITY, INFINITY} : NO_SPAN;
    const float middle = -vec3_dot(origin, direction) / square;
    const vec3 nearest = vec3_add_scaled(origin, direction, middle);
    const float chord = (radius * radius - vec3_dot(nearest, nearest)) / square;
    return chord < 0 ? NO_SPAN : (struct ray_span){middle - sqrtf(chord), middle + sqrtf(chord)};
}

static struct ray_span clip_to_box(struct ray_span span, vec3 half, struct ray ray) {
    return ray_clip_to_box(ray, vec3_scale(half, -1), half, &span.enter, &span.leave) ? span
                                                                                      : NO_SPAN;
}

static struct ray_span cylinder_span(vec3 half, struct ray ray) {
    return clip_to_box(sphere_span(half.x, (vec3){ray.origin.x, ray.origin.y, 0},
                                   (vec3){ray.direction.x, ray.direction.y, 0}),
                       half, ray);
}

static struct ray_span capsule_span(vec3 half, struct ray ray) {
    const vec3 end = {0, 0, half.z - half.x};
    const struct ray_span side = cylinder_span((vec3){half.x, half.y, end.z}, ray);
    const struct ray_span top = sphere_span(half.x, vec3_sub(ray.origin, end), ray.direction);
    const struct ray_span bottom = sphere_span(half.x, vec3_add(ray.origin, end), ray.direction);
    return (struct ray_span){min_float(side.enter, min_float(top.enter, bottom.enter)),
                             max_float(side.leave, max_float(top.leave, bottom.leave))};
}

static float first_crossing(struct ray_span span) {
    return span.enter >= 0 ? span.enter : span.leave >= 0 ? span.leave : INFINITY;
}

float shape_raycast(const struct shape *shape, struct ray ray) {
    const vec3 half = shape->half_size;
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return first_crossing(sphere_span(half.x, ray.origin, ray.direction));
    case SHAPE_BOX:
        return first_crossing(clip_to_box((struct ray_span){-INFINITY, INFINITY}, half, ray));
    case SHAPE_CYLINDER:
        return first_crossing(cylinder_span(half, ray));
    case SHAPE_CAPSULE:
        return first_crossing(capsule_span(half, ray));
    default:
        ray.origin = vec3_scale(ray.origin, 1 / shape->scale);
        return shape->scale * min_float(bvh_raycast(&shape->distance->solid, ray),
                                        bvh_raycast(&shape->distance->sheets, ray));
    }
}

/* How far the shape reaches along a unit direction; for a mesh, how far its box does. */
static float extent(const struct shape *shape, vec3 direction) {
    const vec3 half = shape->half_size;
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return half.x;
    case SHAPE_CYLINDER:
        return half.z * fabsf(direction.z) +
               half.x * sqrtf(direction.x * direction.x + direction.y * direction.y);
    case SHAPE_CAPSULE:
        return (half.z - half.x) * fabsf(direction.z) + half.x;
    default:
        return vec3_dot(half, (vec3){fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)});
    }
}

struct bounds shape_bounds(const struct shape *shape, const struct transform *transform) {
    const vec3 *axis = transform->axis;
    const vec3 half = {extent(shape, (vec3){axis[0].x, axis[1].x, axis[2].x}),
                       extent(shape, (vec3){axis[0].y, axis[1].y, axis[2].y}),
                       extent(shape, (vec3){axis[0].z, axis[1].z, axis[2].z})};
    return (struct bounds){vec3_sub(transform->origin, half), vec3_add(transform->origin, half)};
}

/* From the means of x^2, y^2 and z^2 over the volume. */
static struct mass_properties symmetric_mass(float volume, vec3 mean_square) {
    const vec3 m = vec3_scale(mean_square, volume);
    return (struct mass_properties){
        volume, {0, 0, 0}, {{m.y + m.z, 0, 0}, {0, m.x + m.z, 0}, {0, 0, m.x + m.y}}};
}

static struct mass_properties capsule_mass(float r, float end) {
    const float side = 2 * PI_F * r * r * end, caps = 4 * PI_F / 3 * r * r * r;
    const float across = (side / 4 + caps / 5) * r * r;
    const float along = side * end * end / 3 + caps * (r * r / 5 + 0.75F * r * end + end * end);
    return symmetric_mass(side + caps,
                          vec3_scale((vec3){across, across, along}, 1 / (side + caps)));
}

static struct mass_properties scaled_mass(struct mass_properties mass, float factor) {
    const float cube = factor * factor * factor;
    mass.volume *= cube;
    mass.centroid = vec3_scale(mass.centroid, factor);
    for (int i = 0; i < 3; i++)
        mass.inertia[i] = vec3_scale(vec3_scale(mass.inertia[i], cube), factor * factor);
    return mass;
}

struct mass_properties shape_mass_properties(const struct shape *shape) {
    const vec3 half = shape->half_size, square = vec3_multiply(half, half);
    switch (shape->kind) {
    case SHAPE_BOX:
        return symmetric_mass(8 * half.x * half.y * half.z, vec3_scale(square, 1.0F / 3));
    case SHAPE_CYLINDER:
        return symmetric_mass(2 * PI_F * square.x * half.z,
                              (vec3){square.x / 4, square.x / 4, square.z / 3});
    case SHAPE_MESH:
        return scaled_mass(shape->distance->mass, shape->scale);
    default:
        return capsule_mass(half.x, half.z - half.x);
    }
}
