/* Convex shapes: find the normal, take from each shape the face or edge that looks along it, and
 * clip one by the other. */
#include "collide.h"

enum { RIM_POINTS = 8, MAX_CLIPPED = 2 * RIM_POINTS + 2 };

/* A convex polygon, or a segment or a point, whose normal is then zero. */
struct feature {
    vec3 points[MAX_CLIPPED];
    int count;
    vec3 normal;
};

static void box_face(const struct collider *box, vec3 local, struct feature *face) {
    const float along[3] = {local.x, local.y, local.z};
    const float half[3] = {box->shape->half_size.x, box->shape->half_size.y,
                           box->shape->half_size.z};
    int i = fabsf(along[1]) > fabsf(along[0]);
    i = fabsf(along[2]) > fabsf(along[i]) ? 2 : i;
    const vec3 *axis = box->transform.axis;
    const vec3 u = vec3_scale(axis[(i + 1) % 3], half[(i + 1) % 3]);
    const vec3 v = vec3_scale(axis[(i + 2) % 3], half[(i + 2) % 3]);
    face->normal = vec3_scale(axis[i], copysignf(1, along[i]));
    const vec3 middle = vec3_add_scaled(box->transform.origin, face->normal, half[i]);
    face->points[0] = vec3_add(vec3_add(middle, u), v);
    face->points[1] = vec3_add(vec3_sub(middle, u), v);
    face->points[2] = vec3_sub(vec3_sub(middle, u), v);
    face->points[3] = vec3_sub(vec3_add(middle, u), v);
    face->count = 4;
}

/* An octagon whose first corner reaches furthest. */
static void cylinder_cap(const struct collider *cylinder, vec3 local, struct feature *face) {
    const vec3 half = cylinder->shape->half_size;
    const float diagonal = sqrtf(0.5F);
    vec3 rim = vec3_scale(radial_direction(local), half.x);
    rim.z = copysignf(half.z, local.z);
    for (int i = 0; i < RIM_POINTS; i++) {
        face->points[i] = transform_point(&cylinder->transform, rim);
        rim = (vec3){diagonal * (rim.x - rim.y), diagonal * (rim.x + rim.y), rim.z};
    }
    face->normal = vec3_scale(cylinder->transform.axis[2], copysignf(1, local.z));
    face->count = RIM_POINTS;
}

static void find_feature(const struct collider *collider, vec3 direction, struct feature *feature) {
    const struct transform *transform = &collider->transform;
    const vec3 local = transform_local_vector(transform, direction);
    const vec3 half = collider->shape->half_size;
    const bool cylinder = collider->shape->kind == SHAPE_CYLINDER;
    if (collider->shape->kind == SHAPE_BOX) {
        box_face(collider, local, feature);
    } else if (cylinder && fabsf(local.z) > 0.7F) {
        cylinder_cap(collider, local, feature);
    } else {
        const vec3 side = vec3_scale(cylinder ? radial_direction(local) : local, half.x);
        const vec3 end = {0, 0, cylinder ? half.z : half.z - half.x};
        feature->points[0] = transform_point(transform, vec3_add(side, end));
        feature->points[1] = transform_point(transform, vec3_sub(side, end));
        feature->count = end.z > 0 ? 2 : 1;
        feature->normal = (vec3){0, 0, 0};
    }
}

/* Sutherland and Hodgman 1974: keeps the part on the side of a plane that `inward` points to. */
static void clip(const struct feature *from, vec3 on_plane, vec3 inward, struct feature *to) {
    int count = 0;
    vec3 last = from->points[max_int(from->count - 1, 0)];
    float last_depth = vec3_dot(vec3_sub(last, on_plane), inward);
    for (int i = 0; i < from->count && count + 2 <= MAX_CLIPPED; i++) {
        const vec3 point = from->points[i];
        const float depth = vec3_dot(vec3_sub(point, on_plane), inward);
        if ((depth < 0) != (last_depth < 0) && (from->count > 2 || i > 0))
            to->points[count++] = vec3_lerp(last, point, last_depth / (last_depth - depth));
        if (depth >= 0)
            to->points[count++] = point;
        last = point;
        last_depth = depth;
    }
    to->count = count;
}

/* Keeps what lies over the reference, seen along the normal. Two segments must be parallel. */
static void clip_to_feature(struct feature *incident, const struct feature *reference,
                            vec3 normal) {
    const vec3 *corner = reference->points;
    struct feature spare;
    spare.points[0] = corner[0];
    if (reference->count == 2) {
        const vec3 along = vec3_sub(corner[1], corner[0]);
        const vec3 other = vec3_normalize(vec3_sub(incident->points[1], incident->points[0]));
        if (vec3_length(vec3_cross(vec3_normalize(along), other)) > 0.05F)
            incident->count = 0;
        clip(incident, corner[0], along, &spare);
        clip(&spare, corner[1], vec3_scale(along, -1), incident);
        return;
    }
    const vec3 winding = vec3_cross(vec3_sub(corner[1], corner[0]), vec3_sub(corner[2], corner[1]));
    const vec3 up = vec3_scale(normal, copysignf(1, vec3_dot(winding, normal)));
    for (int i = 0; i < reference->count; i += 2) {
        const vec3 next = corner[i + 2 < reference->count ? i + 2 : 0];
        clip(incident, corner[i], vec3_cross(up, vec3_sub(corner[i + 1], corner[i])), &spare);
        clip(&spare, next, vec3_cross(up, vec3_sub(next, corner[i + 1])), incident);
    }
}

static int clip_features(const struct collider *a, const struct collider *b, vec3 normal,
                         float margin, struct touch *found) {
    struct feature of_a, of_b;
    find_feature(a, normal, &of_a);
    find_feature(b, vec3_scale(normal, -1), &of_b);
    if (of_a.count == 1 || of_b.count == 1)
        return 0;
    const bool flip = -vec3_dot(of_b.normal, normal) > vec3_dot(of_a.normal, normal) + 1e-4F;
    const struct feature *reference = flip ? &of_b : &of_a;
    struct feature *incident = flip ? &of_a : &of_b;
    vec3 outward = vec3_scale(normal, flip ? -1 : 1);
    const vec3 plane = reference->count > 2 ? reference->normal : outward;
    if (vec3_dot(plane, outward) > 0.9999F)
        outward = plane;
    clip_to_feature(incident, reference, outward);
    const float slant = 1 / vec3_dot(plane, outward);
    int count = 0;
    for (int i = 0; i < incident->count; i++) {
        const vec3 point = incident->points[i];
        const struct touch touch = {point, vec3_scale(outward, -1),
                                    slant * vec3_dot(vec3_sub(point, reference->points[0]), plane)};
        if (touch.separation < margin)
            found[count++] = flip ? touch : touch_reversed(touch);
    }
    return count;
}

static vec3 absolute(vec3 a) {
    return (vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

/* The separating axis test, in a's coordinates. It stops at an axis that shows a gap of `margin`.
 * It finds no point. */
static struct touch box_axis(const struct collider *a, const struct collider *b, float margin) {
    static const vec3 unit[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const vec3 half_a = a->shape->half_size, half_b = b->shape->half_size;
    struct transform other = {transform_local_point(&a->transform, b->transform.origin)};
    for (int i = 0; i < 3; i++)
        other.axis[i] = transform_local_vector(&a->transform, b->transform.axis[i]);
    /* A face is preferred, as its contact is the steadier. */
    const float bias = 1e-3F * min_float(least_half_size(a->shape), least_half_size(b->shape));
    struct touch best = {.separation = -INFINITY};
    for (int i = 0; i < 15 && best.separation < margin; i++) {
        const vec3 axis = i < 3   ? unit[i]
                          : i < 6 ? other.axis[i - 3]
                                  : vec3_cross(unit[i / 3 - 2], other.axis[i % 3]);
        const float length = i < 6 ? 1 : vec3_length(axis), along = vec3_dot(axis, other.origin);
        const float gap = fabsf(along) - vec3_dot(absolute(axis), half_a) -
                          vec3_dot(absolute(transform_local_vector(&other, axis)), half_b);
        if (length > 0.02F && gap > (best.separation + (i < 6 ? 0 : bias)) * length)
            best = (struct touch){.normal = vec3_scale(axis, copysignf(1, along) / length),
                                  .separation = gap / length};
    }
    best.normal = transform_vector(&a->transform, best.normal);
    return best;
}

int collide_convex(const struct collider *a, const struct collider *b, float margin,
                   struct touch touches[MANIFOLD_POINTS]) {
    if (a->shape->kind == SHAPE_SPHERE || b->shape->kind == SHAPE_SPHERE) {
        touches[0] =
            a->shape->kind == SHAPE_SPHERE
                ? touch_of_sphere(a->transform.origin, a->shape->half_size.x, b)
                : touch_reversed(touch_of_sphere(b->transform.origin, b->shape->half_size.x, a));
        return touches[0].separation < margin;
    }
    const bool boxes = a->shape->kind == SHAPE_BOX && b->shape->kind == SHAPE_BOX;
    struct touch nearest = boxes ? box_axis(a, b, margin) : gjk_nearest(a, b);
    if (nearest.separation >= margin)
        return 0;
    struct touch found[MAX_CLIPPED + 1];
    int count = clip_features(a, b, nearest.normal, margin, found);
    const float size = min_float(least_half_size(a->shape), least_half_size(b->shape));
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        least = min_float(least, found[i].separation);
    /* The features may miss the nearest points. Boxes that do are apart, so it matters only if
     * they could close much of their size within the step. */
    if (boxes ? count == 0 && margin > 0.25F * size : least > nearest.separation + 0.005F * size) {
        found[count] = boxes ? gjk_nearest(a, b) : nearest;
        count += found[count].separation < margin;
    }
    return manifold_reduce(found, count, touches);
}

int collide_plane(const struct collider *a, vec3 normal, float offset, float margin,
                  struct touch touches[MANIFOLD_POINTS]) {
    struct touch found[MAX_MESH_SAMPLES];
    struct feature feature;
    if (!a->samples)
        find_feature(a, normal, &feature);
    int count = 0;
    for (int i = 0; i < (a->samples ? a->samples->count : feature.count); i++) {
        const vec3 point =
            a->samples
                ? transform_point(&a->transform, vec3_scale(a->samples->points[i], a->shape->scale))
                : feature.points[i];
        found[count] = (struct touch){point, normal, offset - vec3_dot(point, normal)};
        count += found[count].separation < margin;
    }
    return manifold_reduce(found, count, touches);
}
