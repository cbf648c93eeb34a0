#include "mesh_distance.h"

#include <string.h>

enum { FINE_CELLS = 64, FINE_MARGIN = 4, COARSE_CELLS = 16, COARSE_MARGIN = 16 };

static struct distance_cache cache_create(vec3 half_size, float cell, int margin,
                                          struct arena *arena) {
    const vec3 half = vec3_scale(half_size, 1 / cell);
    const int x = (int)ceilf(half.x) + margin, y = (int)ceilf(half.y) + margin,
              z = (int)ceilf(half.z) + margin;
    struct distance_cache cache = {vec3_scale((vec3){(float)x, (float)y, (float)z}, -cell), cell,
                                   2 * x + 1, 2 * y + 1, 2 * z + 1};
    cache.nodes = arena_allocate(arena, (size_t)cache.nx * (size_t)cache.ny * (size_t)cache.nz,
                                 sizeof *cache.nodes);
    return cache;
}

bool mesh_distance_add_caches(struct mesh_distance *mesh, vec3 half_size, struct arena *arena) {
    mesh->fine = cache_create(half_size, mesh->size / FINE_CELLS, FINE_MARGIN, arena);
    mesh->coarse = cache_create(half_size, mesh->size / COARSE_CELLS, COARSE_MARGIN, arena);
    return !arena->failed;
}

static void count_crossing(void *winding, float z, int sign) {
    (void)z;
    *(int *)winding += sign;
}

/* From the surface to the point; its face's normal if rounding would decide the direction. */
static vec3 normal_at(const struct mesh_distance *mesh, struct bvh_nearest nearest, vec3 point,
                      float sign) {
    if (!nearest.face)
        return (vec3){0, 0, 1};
    if (nearest.distance > 1e-5F * mesh->size)
        return vec3_scale(vec3_sub(point, nearest.point), sign / nearest.distance);
    const vec3 *corner = nearest.face->corner;
    return vec3_normalize(
        vec3_cross(vec3_sub(corner[1], corner[0]), vec3_sub(corner[2], corner[0])));
}

/* Inside is where the winding number is not zero. */
static float exact_distance(const struct mesh_distance *mesh, vec3 point, vec3 *normal) {
    int winding = 0;
    bvh_visit_above(&mesh->solid, point, count_crossing, &winding);
    const struct bvh_nearest solid = bvh_nearest(&mesh->solid, point),
                             sheet = bvh_nearest(&mesh->sheets, point);
    const float sign = winding ? -1 : 1;
    if (!winding && sheet.distance - mesh->sheet_depth < solid.distance) {
        *normal = normal_at(mesh, sheet, point, 1);
        return sheet.distance - mesh->sheet_depth;
    }
    *normal = normal_at(mesh, solid, point, sign);
    return sign * solid.distance;
}

static float node_distance(const struct mesh_distance *mesh, const struct distance_cache *cache,
                           int x, int y, int z) {
    _Atomic uint32_t *node = &cache->nodes[(z * cache->ny + y) * cache->nx + x];
    uint32_t bits = ~atomic_load_explicit(node, memory_order_relaxed);
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    if (bits == UINT32_MAX) {
        vec3 normal;
        distance = exact_distance(
            mesh, vec3_add_scaled(cache->origin, (vec3){(float)x, (float)y, (float)z}, cache->cell),
            &normal);
        memcpy(&bits, &distance, sizeof bits);
        atomic_store_explicit(node, ~bits, memory_order_relaxed);
    }
    return distance;
}

/* Of the eight corners of a cell, x fastest. The gradient is for a cell of side 1. */
static float trilinear(const float d[8], vec3 t, vec3 *gradient) {
    const float x00 = lerp(d[0], d[1], t.x), x10 = lerp(d[2], d[3], t.x);
    const float x01 = lerp(d[4], d[5], t.x), x11 = lerp(d[6], d[7], t.x);
    const float below = lerp(x00, x10, t.y), above = lerp(x01, x11, t.y);
    *gradient =
        (vec3){lerp(lerp(d[1] - d[0], d[3] - d[2], t.y), lerp(d[5] - d[4], d[7] - d[6], t.y), t.z),
               lerp(x10 - x00, x11 - x01, t.z), above - below};
    return lerp(below, above, t.z);
}

/* A true distance has a gradient of length 1. Where the interpolant has not, the cell holds an
 * edge or a thin wall, and near the surface that matters. */
static bool interpolate(const struct mesh_distance *mesh, const struct distance_cache *cache,
                        vec3 point, float *distance, vec3 *normal) {
    const vec3 at = vec3_scale(vec3_sub(point, cache->origin), 1 / cache->cell);
    const int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    float corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = node_distance(mesh, cache, x + (i & 1), y + (i >> 1 & 1), z + (i >> 2));
    vec3 gradient, central;
    *distance = trilinear(corners, vec3_sub(at, (vec3){(float)x, (float)y, (float)z}), &gradient);
    trilinear(corners, (vec3){0.5F, 0.5F, 0.5F}, &central);
    const float slope = vec3_length(gradient), square = cache->cell * cache->cell;
    *normal = slope > 0 ? vec3_scale(gradient, 1 / slope) : (vec3){0, 0, 1};
    return fabsf(*distance) > 4 * cache->cell ||
           (fabsf(vec3_dot(central, central) - square) < 0.04F * square &&
            fabsf(slope - cache->cell) < 0.05F * cache->cell);
}

static bool covers(const struct distance_cache *cache, vec3 point) {
    const vec3 reach = vec3_scale(cache->origin, -0.999F);
    return fabsf(point.x) < reach.x && fabsf(point.y) < reach.y && fabsf(point.z) < reach.z;
}

float mesh_distance_at(const struct mesh_distance *mesh, vec3 point, vec3 *normal) {
    const struct distance_cache *cache = covers(&mesh->fine, point) ? &mesh->fine : &mesh->coarse;
    float distance;
    return covers(cache, point) && interpolate(mesh, cache, point, &distance, normal)
               ? distance
               : exact_distance(mesh, point, normal);
}
