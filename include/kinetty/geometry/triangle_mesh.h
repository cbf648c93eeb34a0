/* Vertices, and triangles that index them. */
#ifndef KINETTY_GEOMETRY_TRIANGLE_MESH_H
#define KINETTY_GEOMETRY_TRIANGLE_MESH_H

#include "kinetty/base/bounds.h"

#include <assert.h>

enum { MESH_MAX_TRIANGLES = 2000000 };

struct triangle {
    uint32_t corner[3];
};

/* The arrays belong to an arena. */
struct triangle_mesh {
    vec3 *vertices;
    struct triangle *triangles;
    size_t vertex_count, triangle_count;
};

/* Its normal, as long as its area. Seen from that side the corners go round anticlockwise. */
static inline vec3 triangle_area(const vec3 *vertices, struct triangle triangle) {
    const vec3 a = vertices[triangle.corner[0]];
    return vec3_scale(vec3_cross(vec3_sub(vertices[triangle.corner[1]], a),
                                 vec3_sub(vertices[triangle.corner[2]], a)),
                      0.5F);
}

/* Of the vertices that its triangles use. */
static inline struct bounds triangle_mesh_bounds(const struct triangle_mesh *mesh) {
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t vertex = mesh->triangles[i / 3].corner[i % 3];
        assert(vertex < mesh->vertex_count);
        bounds = bounds_add_point(bounds, mesh->vertices[vertex]);
    }
    return bounds;
}

#endif
