/* A bounding volume hierarchy of triangles, for exact queries. */
#ifndef KINETTY_GEOMETRY_BVH_H
#define KINETTY_GEOMETRY_BVH_H

#include "kinetty/base/memory.h"
#include "kinetty/geometry/triangle_mesh.h"

struct bvh_face {
    vec3 corner[3];
};

/* It holds a copy of the triangles, and may be empty. */
struct bvh {
    struct bvh_node *nodes;
    struct bvh_face *faces;
    size_t face_count;
};

/* False if memory runs out. */
bool bvh_build(struct bvh *bvh, const struct triangle_mesh *mesh, struct arena *arena);

struct bvh_nearest {
    float distance; /* infinite if the tree is empty */
    vec3 point;
    const struct bvh_face *face;
};

/* The distance may be 0.1% too large, which spares a visit to every face from a ball's middle. */
struct bvh_nearest bvh_nearest(const struct bvh *bvh, vec3 point);

/* Infinity for a miss. */
float bvh_raycast(const struct bvh *bvh, struct ray ray);

/* `sign` is 1 where the face looks up, and -1 where it looks down. */
typedef void bvh_crossing_visitor(void *context, float z, int sign);

/* Visits, in no order, the faces straight above a point. At a shared edge it is exactly one. */
void bvh_visit_above(const struct bvh *bvh, vec3 point, bvh_crossing_visitor *visit, void *context);

#endif
