/* How a mesh's triangles hang together. Half-edge 3 t + i runs from corner i of triangle t to the
 * next. When memory runs out, these return false or NULL. */
#ifndef KINETTY_GEOMETRY_TOPOLOGY_H
#define KINETTY_GEOMETRY_TOPOLOGY_H

#include "kinetty/base/memory.h"
#include "kinetty/geometry/triangle_mesh.h"

/* Merges the vertices in each cube of side `cell` into their mean, and drops the triangles that
 * collapse and the vertices that none uses. A large cell simplifies (Rossignac and Borrel 1993). */
bool mesh_weld(const struct triangle_mesh *mesh, float cell, struct triangle_mesh *welded,
               struct arena *arena);

/* For each half-edge, the first that joins the same two vertices. */
uint32_t *mesh_first_half_edges(const struct triangle_mesh *mesh, struct arena *arena);

static inline uint32_t half_edge_from(const struct triangle_mesh *mesh, size_t edge) {
    return mesh->triangles[edge / 3].corner[edge % 3];
}

static inline uint32_t half_edge_to(const struct triangle_mesh *mesh, size_t edge) {
    return mesh->triangles[edge / 3].corner[(edge + 1) % 3];
}

#endif
