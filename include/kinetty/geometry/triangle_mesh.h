/* Vertices, and triangles that index them. */
#ifndef KINETTY_GEOMETRY_TRIANGLE_MESH_H
#define KINETTY_GEOMETRY_TRIANGLE_MESH_H

#include "kinetty/base/vec.h"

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

#endif
