/* Gilbert, Johnson and Keerthi 1988. It needs shapes that are apart, so each is taken as a smaller
 * core with a rounded skin, and the skin thickens until the cores come apart. */
#include "collide.h"
#include "pose.h"

enum { MAX_ITERATIONS = 32 };

struct core {
    const struct collider *collider;
    float skin;
};

/* A point of the Minkowski difference b - a, with the point of a that made it. */
struct vertex {
    dvec difference, on_a;
    double weight;
};

struct simplex {
    struct vertex vertices[4];
    int count;
};

static struct core core_of(const struct collider *collider, float share) {
    const struct shape *shape = collider->shape;
    return (struct core){collider, shape->kind == SHAPE_CAPSULE ? shape->half_size.x
                                                                : share * least_half_size(shape)};
}

static dvec support(struct core core, dvec direction) {
    const struct collider *collider = core.collider;
    const vec3 d = transform_local_vector(&collider->transform, dvec_to_vec3(direction));
    const vec3 half = vec3_sub(collider->shape->half_size, (vec3){core.skin, core.skin, core.skin});
    vec3 point = {copysignf(half.x, d.x), copysignf(half.y, d.y), copysignf(half.z, d.z)};
    if (collider->shape->kind == SHAPE_CYLINDER) {
        const vec3 rim = vec3_scale(vec3_normalize((vec3){d.x, d.y, 0}), half.x);
        point = (vec3){rim.x, rim.y, point.z};
    }
    return dvec_from_vec3(transform_point(&collider->transform, point));
}

/* Weights the vertices for the point of their affine hull that is nearest the origin. False if it
 * lies outside the simplex. */
static bool project_origin(struct simplex *simplex) {
    struct vertex *v = simplex->vertices;
    const dvec p = v[0].difference;
    dvec edge[3] = {{0, 0, 0}};
    for (int i = 1; i < simplex->count; i++)
        edge[i - 1] = dvec_sub(v[i].difference, p);
    if (simplex->count == 3)
        edge[2] = dvec_cross(edge[0], edge[1]);
    v[0].weight = 1;
    for (int i = 1; i < simplex->count; i++) {
        const dvec dual =
            simplex->count == 2 ? edge[0] : dvec_cross(edge[i % 3], edge[(i + 1) % 3]);
        v[i].weight = -dvec_dot(p, dual) / dvec_dot(edge[i - 1], dual);
        v[0].weight -= v[i].weight;
        if (!(v[i].weight > 0))
            return false;
    }
    return v[0].weight > 0;
}

static struct vertex blend(const struct simplex *simplex) {
    struct vertex sum = {.weight = 1};
    for (int i = 0; i < simplex->count; i++) {
        const struct vertex *v = &simplex->vertices[i];
        sum.difference = dvec_add_scaled(sum.difference, v->difference, v->weight);
        sum.on_a = dvec_add_scaled(sum.on_a, v->on_a, v->weight);
    }
    return sum;
}

/* The face that holds the new vertex and is nearest the origin. */
static struct simplex extend(const struct simplex *old, struct vertex added) {
    struct simplex best = {{added}, 1};
    double least = dvec_dot(added.difference, added.difference);
    for (unsigned subset = 1; subset < 1U << old->count; subset++) {
        struct simplex face = {{added}, 1};
        for (int i = 0; i < old->count; i++)
            if (subset >> i & 1)
                face.vertices[face.count++] = old->vertices[i];
        if (!project_origin(&face))
            continue;
        const dvec point = blend(&face).difference;
        if (dvec_dot(point, point) < least) {
            least = dvec_dot(point, point);
            best = face;
        }
    }
    return best;
}

/* False if the cores overlap, or are too near to give a direction. */
static bool nearest_of_cores(struct core a, struct core b, struct touch *touch) {
    const double least_gap = 0.01 * min_float(a.skin, b.skin);
    struct simplex simplex = {.count = 0};
    struct vertex nearest = {.difference = {0, 0, 1}};
    double distance = INFINITY;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        const dvec direction = dvec_normalize(nearest.difference), on_a = support(a, direction);
        const struct vertex added = {dvec_sub(support(b, dvec_scale(direction, -1)), on_a), on_a,
                                     1};
        if (dvec_dot(added.difference, direction) > distance * (1 - 1e-5))
            break;
        simplex = extend(&simplex, added);
        const struct vertex next = blend(&simplex);
        const double next_distance = dvec_length(next.difference);
        if (simplex.count == 4 || next_distance < least_gap)
            return false;
        if (next_distance >= distance)
            break;
        nearest = next;
        distance = next_distance;
    }
    const vec3 normal = dvec_to_vec3(dvec_normalize(nearest.difference));
    *touch = (struct touch){vec3_add_scaled(dvec_to_vec3(nearest.on_a), normal, a.skin), normal,
                            (float)distance - a.skin - b.skin};
    return true;
}

struct touch gjk_nearest(const struct collider *a, const struct collider *b) {
    static const float skins[] = {0.05F, 0.4F, 0.95F};
    struct touch touch;
    for (size_t i = 0; i < COUNT_OF(skins); i++)
        if (nearest_of_cores(core_of(a, skins[i]), core_of(b, skins[i]), &touch))
            return touch;
    touch = touch_of_sphere(a->transform.origin, least_half_size(a->shape), b);
    touch.separation = min_float(touch.separation, -0.5F * least_half_size(a->shape));
    return touch;
}
