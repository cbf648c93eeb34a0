/* A mesh, which may be concave or open, against any shape: points on each are tested against the
 * other's distance field (Guendelman, Bridson and Fedkiw 2003). */
#include "collide.h"

#include <assert.h>

enum { LATTICE = 4, AROUND = 12, MAX_SPHERES = 16, MAX_FOUND = 2 * MAX_MESH_SAMPLES + 2 };

struct search {
    const struct collider *from, *to;
    bool reversed; /* `from` is the second shape of the pair */
    float margin;
    struct touch found[MAX_FOUND];
    int count;
};

static void keep(struct search *search, struct touch touch) {
    assert(search->count < MAX_FOUND);
    if (touch.separation < search->margin)
        search->found[search->count++] = search->reversed ? touch_reversed(touch) : touch;
}

static void test_point(struct search *search, vec3 local) {
    const struct collider *from = search->from, *to = search->to;
    const vec3 point = transform_point(&from->transform, local);
    const vec3 there = transform_local_point(&to->transform, point), half = to->shape->half_size;
    if (vec3_distance(there, vec3_clamp(there, vec3_scale(half, -1), half)) > search->margin)
        return;
    const struct touch touch = touch_of_sphere(point, 0, to);
    if (touch.separation >= search->margin)
        return;
    /* Near an edge the field may point along this shape's surface, which would catch it there. */
    const float step = 0.02F * vec3_length(from->shape->half_size);
    const vec3 ahead = transform_local_vector(&from->transform, touch.normal);
    const float here = shape_distance(from->shape, local);
    if (shape_distance(from->shape, vec3_add_scaled(local, ahead, step)) - here > 0.3F * step)
        keep(search, touch);
}

/* In a groove a sphere touches more than the nearest surface, so its sides look for others. */
static void test_sphere(struct search *search, vec3 center, float radius, bool with_sides) {
    static const vec3 sides[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    const int first = search->count;
    keep(search, touch_of_sphere(center, radius, search->to));
    for (size_t i = 0; with_sides && search->count > first && i < COUNT_OF(sides); i++) {
        struct touch side = {.normal = sides[i]};
        for (int refinement = 0; refinement < 2; refinement++)
            side =
                touch_of_sphere(vec3_add_scaled(center, side.normal, 0.7F * radius), 0, search->to);
        const vec3 offset = vec3_sub(touch_reversed(side).point, center);
        const vec3 normal = vec3_normalize(offset);
        /* From a side that is inside, the way to the surface is the way out. */
        bool skip = vec3_dot(normal, side.normal) < 0;
        for (int j = first; j < search->count; j++)
            skip |= vec3_dot(search->found[j].normal, normal) * (search->reversed ? -1 : 1) > 0.95F;
        if (!skip)
            keep(search, (struct touch){vec3_add_scaled(center, normal, radius), normal,
                                        vec3_length(offset) - radius});
    }
}

static void test_capsule(struct search *search) {
    const vec3 half = search->from->shape->half_size;
    const float end = half.z - half.x;
    const int gaps = (int)min_float(ceilf(2 * end / half.x), MAX_SPHERES);
    for (int i = 0; i <= gaps; i++) {
        const vec3 local = {0, 0, gaps > 0 ? lerp(-end, end, (float)i / (float)gaps) : 0};
        test_sphere(search, transform_point(&search->from->transform, local), half.x,
                    i == 0 || i == gaps);
    }
}

static void test_box(struct search *search) {
    for (int i = 0; i <= LATTICE; i++)
        for (int j = 0; j <= LATTICE; j++)
            for (int k = 0; k <= LATTICE; k += i % LATTICE && j % LATTICE ? LATTICE : 1) {
                const vec3 unit = vec3_add_scaled(
                    (vec3){-1, -1, -1}, (vec3){(float)i, (float)j, (float)k}, 2.0F / LATTICE);
                test_point(search, vec3_multiply(unit, search->from->shape->half_size));
            }
}

/* One line of points faces the other shape, so that it rolls smoothly. */
static void test_cylinder(struct search *search, vec3 towards) {
    const vec3 half = search->from->shape->half_size;
    const vec3 first = radial_direction(transform_local_vector(&search->from->transform, towards));
    for (int i = 0; i < AROUND; i++) {
        const float c = half.x * cosf(2 * PI_F * (float)i / AROUND);
        const float s = half.x * sinf(2 * PI_F * (float)i / AROUND);
        for (int k = 0; k <= LATTICE; k++)
            test_point(search, (vec3){c * first.x - s * first.y, s * first.x + c * first.y,
                                      lerp(-half.z, half.z, (float)k / LATTICE)});
    }
}

/* Alternating projection finds a spike that falls between the samples. */
static void test_nearest(struct search *search) {
    vec3 point = search->from->transform.origin;
    for (int i = 0; i < 2; i++) {
        point = touch_reversed(touch_of_sphere(point, 0, search->to)).point;
        point = touch_reversed(touch_of_sphere(point, 0, search->from)).point;
    }
    test_point(search, transform_local_point(&search->from->transform, point));
}

static bool is_rounded(const struct collider *collider) {
    return collider->shape->kind == SHAPE_SPHERE || collider->shape->kind == SHAPE_CAPSULE;
}

static void test_shape(struct search *search) {
    const struct collider *from = search->from;
    const struct touch bound =
        touch_of_sphere(from->transform.origin, vec3_length(from->shape->half_size), search->to);
    if (bound.separation > search->margin || search->to->shape->kind == SHAPE_SPHERE)
        return;
    if (is_rounded(from))
        test_capsule(search);
    else
        test_nearest(search);
    /* Deep inside, the points on its surface all face the wrong way, so its inner sphere leads. */
    if (!from->samples && !is_rounded(from) &&
        bound.separation < -vec3_length(from->shape->half_size))
        test_sphere(search, from->transform.origin, least_half_size(from->shape), false);
    if (from->shape->kind == SHAPE_BOX)
        test_box(search);
    if (from->shape->kind == SHAPE_CYLINDER)
        test_cylinder(search, bound.normal);
    for (int i = 0; from->samples && i < from->samples->count; i++)
        test_point(search, vec3_scale(from->samples->points[i], from->shape->scale));
}

/* Moves to the front the points whose normal is near that of the deepest, and counts them. */
static int gather_cluster(struct touch *found, int count) {
    int deepest = 0, size = 0;
    for (int i = 1; i < count; i++)
        deepest = found[i].separation < found[deepest].separation ? i : deepest;
    const vec3 normal = found[deepest].normal;
    for (int i = 0; i < count; i++)
        if (i == deepest || vec3_dot(found[i].normal, normal) > 0.85F) {
            const struct touch member = found[i];
            found[i] = found[size];
            found[size++] = member;
        }
    return size;
}

int collide_mesh(const struct collider *a, const struct collider *b, float margin,
                 struct touch touches[MAX_PAIR_POINTS]) {
    struct search search;
    search.margin = margin;
    search.count = 0;
    for (int side = 0; side < 2; side++) {
        search.reversed = side == 1;
        search.from = search.reversed ? b : a;
        search.to = search.reversed ? a : b;
        test_shape(&search);
    }
    int count = 0;
    for (int done = 0; done < search.count && count + MANIFOLD_POINTS <= MAX_PAIR_POINTS;) {
        const int size = gather_cluster(search.found + done, search.count - done);
        count += manifold_reduce(search.found + done, size, touches + count);
        done += size;
    }
    return count;
}
