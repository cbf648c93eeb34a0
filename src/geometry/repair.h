/* Gives an inside to a mesh as people really save them: open, and with normals either way. */
#ifndef KINETTY_GEOMETRY_REPAIR_H
#define KINETTY_GEOMETRY_REPAIR_H

#include "kinetty/base/memory.h"
#include "kinetty/geometry/triangle_mesh.h"

struct repaired_mesh {
    struct triangle_mesh solid;              /* closed and facing outwards; its parts may overlap */
    struct triangle_mesh sheets;             /* the parts that are flat, or too open to close */
    double sheet_area, solid_area, cap_area; /* the solid's includes its caps */
};

/* Orients a welded mesh in place, and sorts its parts. False if memory runs out. */
bool mesh_repair(struct triangle_mesh *mesh, struct repaired_mesh *repaired, struct arena *arena);

#endif
