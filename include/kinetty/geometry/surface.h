/* A mesh made ready to draw: small enough to copy every frame, and split along its creases. */
#ifndef KINETTY_GEOMETRY_SURFACE_H
#define KINETTY_GEOMETRY_SURFACE_H

#include "kinetty/base/memory.h"
#include "kinetty/geometry/triangle_mesh.h"

struct segment {
    vec3 from, to;
};

struct surface {
    struct triangle_mesh mesh;
    vec3 *normals; /* one for each vertex */
    struct segment *creases;
    size_t crease_count;
};

/* From a welded and oriented mesh. NULL if memory runs out. */
const struct surface *surface_create(const struct triangle_mesh *mesh, struct arena *arena);

#endif
