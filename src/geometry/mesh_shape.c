#include "kinetty/geometry/surface.h"
#include "mesh_distance.h"
#include "repair.h"
#include "topology.h"

/* Inertia goes as the fifth power of size, and must fit a float. */
static const float MIN_SIZE = 1e-6F, MAX_SIZE = 1e7F;
static const float WELD_SHARE = 1e-6F, SHEET_THICKNESS_SHARE = 0.01F; /* of the size */
static const float THICKEST_WALL = 0.05F; /* of the root of the area; a cube has 0.14 */

static bool build(struct shape *shape, const struct triangle_mesh *given, struct pool *pool,
                  struct arena *arena, struct arena *work, struct error *error) {
    const struct bounds bounds = triangle_mesh_bounds(given);
    vec3 half = vec3_scale(vec3_sub(bounds.high, bounds.low), 0.5F);
    const float size = 2 * max_float(half.x, max_float(half.y, half.z));
    if (!(size >= MIN_SIZE && size <= MAX_SIZE))
        return error_fail(
            error, "the mesh is %g across, and must be from %g to %g; save it in other units",
            (double)size, (double)MIN_SIZE, (double)MAX_SIZE);
    struct triangle_mesh centered = *given, *mesh = ARENA_NEW(arena, struct triangle_mesh, 1);
    struct mesh_distance *distance = ARENA_NEW(arena, struct mesh_distance, 1);
    centered.vertices = ARENA_NEW(work, vec3, given->vertex_count);
    if (!arena_check(work, error) || !arena_check(arena, error))
        return false;
    for (size_t edge = 0; edge < 3 * given->triangle_count; edge++) {
        const uint32_t v = half_edge_from(given, edge);
        centered.vertices[v] = vec3_sub(given->vertices[v], vec3_add(bounds.low, half));
    }
    *distance =
        (struct mesh_distance){.size = size, .sheet_depth = SHEET_THICKNESS_SHARE * size / 2};
    struct repaired_mesh repaired;
    if (!mesh_weld(&centered, WELD_SHARE * size, mesh, arena) ||
        !mesh_repair(mesh, &repaired, work) ||
        !bvh_build(&distance->solid, &repaired.solid, arena) ||
        !bvh_build(&distance->sheets, &repaired.sheets, arena))
        return error_fail(error, "out of memory for a mesh of %zu triangles",
                          given->triangle_count);
    distance->area = (float)(repaired.solid_area + 2 * repaired.sheet_area);
    distance->cap_area = (float)repaired.cap_area;
    distance->mass = mesh_mass_properties(distance, half, pool);
    if (!(distance->mass.volume > 0))
        return error_fail(error, "the mesh has no area: its triangles are all points or lines");
    if (repaired.sheets.triangle_count > 0)
        half = vec3_add_scaled(half, (vec3){1, 1, 1}, distance->sheet_depth);
    *shape = (struct shape){SHAPE_MESH, half, mesh, distance, 1, surface_create(mesh, arena)};
    return (shape->surface && mesh_distance_add_caches(distance, half, arena)) ||
           error_fail(error, "out of memory for a mesh of %zu triangles", given->triangle_count);
}

bool shape_from_mesh(struct shape *shape, const struct triangle_mesh *mesh, struct pool *pool,
                     struct arena *arena, struct error *error) {
    if (mesh->triangle_count == 0 || mesh->triangle_count > MESH_MAX_TRIANGLES)
        return error_fail(error, "the mesh has %zu triangles, and must have from 1 to %d",
                          mesh->triangle_count, MESH_MAX_TRIANGLES);
    struct arena work = {0};
    const bool built = build(shape, mesh, pool, arena, &work, error);
    arena_free(&work);
    return built;
}

float shape_capped_share(const struct shape *shape) {
    return shape->distance->cap_area / shape->distance->area;
}

float shape_wall_thickness(const struct shape *shape) {
    const float area = shape->distance->area, thickness = 2 * shape->distance->mass.volume / area;
    return thickness < THICKEST_WALL * sqrtf(area) ? thickness * shape->scale : INFINITY;
}
