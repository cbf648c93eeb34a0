/* A mesh's signed distance, and what else follows from its inside. */
#ifndef KINETTY_GEOMETRY_MESH_DISTANCE_H
#define KINETTY_GEOMETRY_MESH_DISTANCE_H

#include "bvh.h"
#include "kinetty/geometry/shape.h"

#include <stdatomic.h>

/* Exact distances at a grid's nodes, each worked out by the first query that needs it. They depend
 * on the mesh alone, so it does not matter which thread that is. */
struct distance_cache {
    vec3 origin;
    float cell;
    int nx, ny, nz;
    _Atomic uint32_t *nodes; /* a float's bits, inverted, so that 0 means unknown */
};

struct mesh_distance {
    struct bvh solid, sheets;
    float size;           /* the longest side of the bounds */
    float sheet_depth;    /* half of the thickness that sheets are given */
    float area, cap_area; /* with both sides of the sheets; the part of it that closes holes */
    struct distance_cache fine, coarse;
    struct mass_properties mass;
};

/* For a centred mesh. False if memory runs out. */
bool mesh_distance_add_caches(struct mesh_distance *mesh, vec3 half_size, struct arena *arena);

float mesh_distance_at(const struct mesh_distance *mesh, vec3 point, vec3 *normal);

/* Where parts overlap, the space counts once. */
struct mass_properties mesh_mass_properties(const struct mesh_distance *mesh, vec3 half_size,
                                            struct pool *pool);

#endif
