/* Vertices, and triangles that index them. */
#ifndef KINETTY_GEOMETRY_TRIANGLE_MESH_H
#define KINETTY_GEOMETRY_TRIANGLE_MESH_H

#include "kinetty/base/vec.h"

struct triangle {
    uint32_t corner[3];
};

/* The arrays belong to an arena. */
struct triangle_mesh {
    vec3 *vertices;
    struct triangle *triangles;
    size_t vertex_count, triangle_count;
};

#endif
