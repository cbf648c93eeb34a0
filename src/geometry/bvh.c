#include "bvh.h"

#include "kinetty/base/bounds.h"

/* Below MAX_SPATIAL_DEPTH a node is halved by count, which bounds the depth. */
enum { LEAF_SIZE = 4, MAX_SPATIAL_DEPTH = 40, STACK_SIZE = MAX_SPATIAL_DEPTH + 32 };

struct bvh_node {
    vec3 low, high;
    uint32_t first; /* a leaf's first face, or the first of two children */
    uint32_t count; /* of faces; 0 for an inner node */
};

struct item {
    vec3 center;
    uint32_t triangle;
};

struct builder {
    struct bvh *bvh;
    const struct triangle_mesh *mesh;
    struct item *items;
    uint32_t node_count;
};

/* At the middle of the longest side of the centres' bounds. Returns how many lie below. */
static uint32_t partition(struct item *items, uint32_t count) {
    vec3 low = items[0].center, high = low;
    for (uint32_t i = 1; i < count; i++)
        low = vec3_min(low, items[i].center), high = vec3_max(high, items[i].center);
    const vec3 size = vec3_sub(high, low);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const float middle = vec3_component(vec3_lerp(low, high, 0.5F), axis);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct item item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += vec3_component(item.center, axis) < middle;
    }
    return below;
}

static struct bvh_node make_leaf(const struct builder *builder, uint32_t first, uint32_t count) {
    struct bounds bounds = bounds_empty();
    for (uint32_t face = first; face < first + count; face++) {
        const struct triangle triangle = builder->mesh->triangles[builder->items[face].triangle];
        for (int i = 0; i < 3; i++) {
            const vec3 at = builder->bvh->faces[face].corner[i] =
                builder->mesh->vertices[triangle.corner[i]];
            bounds = bounds_add_point(bounds, at);
        }
    }
    return (struct bvh_node){bounds.low, bounds.high, first, count};
}

/* Level by level. A node that waits to be split holds its range of items. */
static void build_nodes(struct builder *builder) {
    struct bvh_node *nodes = builder->bvh->nodes;
    nodes[0] = (struct bvh_node){.count = (uint32_t)builder->bvh->face_count};
    uint32_t level_end = 1, depth = 0;
    for (uint32_t n = 0; n < builder->node_count; n++) {
        if (n == level_end)
            level_end = builder->node_count, depth++;
        const uint32_t first = nodes[n].first, count = nodes[n].count;
        if (count <= LEAF_SIZE) {
            nodes[n] = make_leaf(builder, first, count);
            continue;
        }
        uint32_t below = depth < MAX_SPATIAL_DEPTH ? partition(builder->items + first, count) : 0;
        if (below == 0 || below == count)
            below = count / 2;
        nodes[n] = (struct bvh_node){.first = builder->node_count};
        nodes[builder->node_count++] = (struct bvh_node){.first = first, .count = below};
        nodes[builder->node_count++] =
            (struct bvh_node){.first = first + below, .count = count - below};
    }
    for (uint32_t n = builder->node_count; n-- > 0;) {
        if (nodes[n].count == 0) {
            const struct bvh_node *child = &nodes[nodes[n].first];
            nodes[n].low = vec3_min(child[0].low, child[1].low);
            nodes[n].high = vec3_max(child[0].high, child[1].high);
        }
    }
}

bool bvh_build(struct bvh *bvh, const struct triangle_mesh *mesh, struct arena *arena) {
    const size_t count = mesh->triangle_count;
    *bvh = (struct bvh){ARENA_NEW(arena, struct bvh_node, 2 * count),
                        ARENA_NEW(arena, struct bvh_face, count), count};
    struct arena work = {0};
    struct builder builder = {bvh, mesh, ARENA_NEW(&work, struct item, count), 1};
    const bool allocated = builder.items && !arena->failed;
    for (uint32_t t = 0; allocated && t < count; t++) {
        const uint32_t *corner = mesh->triangles[t].corner;
        const vec3 a = mesh->vertices[corner[0]], b = mesh->vertices[corner[1]],
                   c = mesh->vertices[corner[2]];
        builder.items[t] = (struct item){
            vec3_lerp(vec3_min(a, vec3_min(b, c)), vec3_max(a, vec3_max(b, c)), 0.5F), t};
    }
    if (allocated && count > 0)
        build_nodes(&builder);
    arena_free(&work);
    return allocated;
}

static float square_distance(vec3 a, vec3 b) {
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}

static float square_distance_to_node(const struct bvh_node *node, vec3 point) {
    return square_distance(point, vec3_clamp(point, node->low, node->high));
}

/* On an edge that the point lies beyond, or else in the plane. A face without area is all edges. */
static vec3 nearest_on_face(const struct bvh_face *face, vec3 point) {
    const vec3 *corner = face->corner;
    const vec3 normal =
        vec3_normalize(vec3_cross(vec3_sub(corner[1], corner[0]), vec3_sub(corner[2], corner[0])));
    vec3 nearest = vec3_add_scaled(point, normal, vec3_dot(normal, vec3_sub(corner[0], point)));
    float best = INFINITY;
    for (int i = 0; i < 3; i++) {
        const vec3 edge = vec3_sub(corner[(i + 1) % 3], corner[i]),
                   arm = vec3_sub(point, corner[i]);
        if (vec3_dot(vec3_cross(edge, arm), normal) > 0)
            continue;
        const vec3 on_edge =
            vec3_add_scaled(corner[i], edge, saturate(vec3_dot(arm, edge) / vec3_dot(edge, edge)));
        if (square_distance(on_edge, point) < best)
            best = square_distance(on_edge, point), nearest = on_edge;
    }
    return nearest;
}

struct bvh_nearest bvh_nearest(const struct bvh *bvh, vec3 point) {
    struct bvh_nearest nearest = {0};
    float best = INFINITY;
    uint32_t stack[STACK_SIZE] = {0};
    for (size_t top = bvh->face_count > 0; top > 0;) {
        const struct bvh_node *node = &bvh->nodes[stack[--top]];
        if (!(square_distance_to_node(node, point) < 0.998F * best))
            continue;
        if (node->count == 0) {
            const struct bvh_node *child = &bvh->nodes[node->first];
            const uint32_t nearer =
                square_distance_to_node(child + 1, point) < square_distance_to_node(child, point);
            stack[top++] = node->first + 1 - nearer;
            stack[top++] = node->first + nearer;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            const vec3 on_face = nearest_on_face(&bvh->faces[i], point);
            if (square_distance(on_face, point) < best) {
                best = square_distance(on_face, point);
                nearest = (struct bvh_nearest){0, on_face, &bvh->faces[i]};
            }
        }
    }
    nearest.distance = sqrtf(best);
    return nearest;
}

/* Moller and Trumbore 1997, with edges a little wide so that no ray slips between two faces. */
static float raycast_face(const struct bvh_face *face, struct ray ray) {
    const vec3 a = vec3_sub(face->corner[1], face->corner[0]),
               b = vec3_sub(face->corner[2], face->corner[0]);
    const vec3 arm = vec3_sub(ray.origin, face->corner[0]);
    const vec3 p = vec3_cross(ray.direction, b), q = vec3_cross(arm, a);
    const float scale = 1 / vec3_dot(a, p), slack = 1e-4F;
    const float u = vec3_dot(arm, p) * scale, v = vec3_dot(ray.direction, q) * scale;
    const float along = vec3_dot(b, q) * scale;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && along >= 0 ? along : INFINITY;
}

float bvh_raycast(const struct bvh *bvh, struct ray ray) {
    if (bvh->face_count == 0)
        return INFINITY;
    /* A flat node needs some thickness to be hit. */
    const float pad =
        1e-5F * (vec3_distance(bvh->nodes->low, bvh->nodes->high) + vec3_length(ray.origin));
    const vec3 margin = {pad, pad, pad};
    float best = INFINITY;
    uint32_t stack[STACK_SIZE] = {0};
    for (size_t top = 1; top > 0;) {
        const struct bvh_node *node = &bvh->nodes[stack[--top]];
        float enter = 0, leave = best;
        if (!ray_clip_to_box(ray, vec3_sub(node->low, margin), vec3_add(node->high, margin), &enter,
                             &leave))
            continue;
        for (uint32_t child = 0; node->count == 0 && child < 2; child++)
            stack[top++] = node->first + child;
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            best = min_float(raycast_face(&bvh->faces[i], ray), best);
    }
    return best;
}

/* Which side of the edge the point is on, seen from above. Reversing the edge reverses the result
 * exactly, and a tie is broken as if the point lay a little aside. */
static int side_of_edge(vec3 from, vec3 to, vec3 point, double *twice_area) {
    const double ax = (double)from.x - point.x, ay = (double)from.y - point.y;
    const double bx = (double)to.x - point.x, by = (double)to.y - point.y;
    *twice_area = ax * by - ay * bx;
    const double side = *twice_area != 0 ? *twice_area : ay != by ? ay - by : bx - ax;
    return (side > 0) - (side < 0);
}

static void visit_if_above(const struct bvh_face *face, vec3 point, bvh_crossing_visitor *visit,
                           void *context) {
    const vec3 *corner = face->corner;
    double a, b, c;
    const int sign = side_of_edge(corner[1], corner[2], point, &a);
    if (sign == 0 || side_of_edge(corner[2], corner[0], point, &b) != sign ||
        side_of_edge(corner[0], corner[1], point, &c) != sign)
        return;
    const double z = (a * corner[0].z + b * corner[1].z + c * corner[2].z) / (a + b + c);
    if (z > point.z)
        visit(context, (float)z, sign);
}

void bvh_visit_above(const struct bvh *bvh, vec3 point, bvh_crossing_visitor *visit,
                     void *context) {
    uint32_t stack[STACK_SIZE] = {0};
    for (size_t top = bvh->face_count > 0; top > 0;) {
        const struct bvh_node *node = &bvh->nodes[stack[--top]];
        if (point.x < node->low.x || point.x > node->high.x || point.y < node->low.y ||
            point.y > node->high.y || point.z > node->high.z)
            continue;
        for (uint32_t child = 0; node->count == 0 && child < 2; child++)
            stack[top++] = node->first + child;
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            visit_if_above(&bvh->faces[i], point, visit, context);
    }
}
