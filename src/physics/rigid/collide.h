/* Where two placed shapes touch, or nearly do. This is geometry alone. */
#ifndef KINETTY_RIGID_COLLIDE_H
#define KINETTY_RIGID_COLLIDE_H

#include "kinetty/geometry/shape.h"

enum {
    MANIFOLD_POINTS = 4,
    MAX_PAIR_POINTS = 3 * MANIFOLD_POINTS, /* a concave shape may touch on several sides */
    MAX_MESH_SAMPLES = 384,
};

/* Points that stand for a mesh's surface, before its scale. */
struct mesh_samples {
    const struct triangle_mesh *mesh;
    vec3 points[MAX_MESH_SAMPLES];
    int count;
};

struct collider {
    const struct shape *shape;
    struct transform transform;
    const struct mesh_samples *samples; /* of a mesh */
};

/* The normal points from the first shape to the second, and the point lies on the first. */
struct touch {
    vec3 point, normal;
    float separation;
};

/* Each finds points that are less than `margin` apart, and returns their count. */
int collide_convex(const struct collider *a, const struct collider *b, float margin,
                   struct touch touches[MANIFOLD_POINTS]);
int collide_mesh(const struct collider *a, const struct collider *b, float margin,
                 struct touch touches[MAX_PAIR_POINTS]);
/* With the half space where dot(normal, x) > offset. */
int collide_plane(const struct collider *a, vec3 normal, float offset, float margin,
                  struct touch touches[MANIFOLD_POINTS]);

/* Chooses the deepest of the candidates and the three that best surround the contact. */
int manifold_reduce(const struct touch *candidates, int count,
                    struct touch touches[MANIFOLD_POINTS]);

/* The nearest points of two convex shapes, or a way out of an overlap. */
struct touch gjk_nearest(const struct collider *a, const struct collider *b);

void mesh_samples_choose(struct mesh_samples *samples, const struct triangle_mesh *mesh);

static inline float collider_distance(const struct collider *collider, vec3 point, vec3 *normal) {
    const float distance = shape_distance_and_normal(
        collider->shape, transform_local_point(&collider->transform, point), normal);
    *normal = transform_vector(&collider->transform, *normal);
    return distance;
}

/* The same contact, seen from the other shape. */
static inline struct touch touch_reversed(struct touch touch) {
    return (struct touch){vec3_add_scaled(touch.point, touch.normal, touch.separation),
                          vec3_scale(touch.normal, -1), touch.separation};
}

static inline struct touch touch_of_sphere(vec3 center, float radius,
                                           const struct collider *other) {
    vec3 outward;
    const float distance = collider_distance(other, center, &outward);
    return (struct touch){vec3_add_scaled(center, outward, -radius), vec3_scale(outward, -1),
                          distance - radius};
}

static inline float least_half_size(const struct shape *shape) {
    return min_float(shape->half_size.x, min_float(shape->half_size.y, shape->half_size.z));
}

/* The direction across a cylinder that is nearest to a local one. */
static inline vec3 radial_direction(vec3 local) {
    const float across = sqrtf(local.x * local.x + local.y * local.y);
    return across > 1e-3F ? (vec3){local.x / across, local.y / across, 0} : (vec3){1, 0, 0};
}

#endif
