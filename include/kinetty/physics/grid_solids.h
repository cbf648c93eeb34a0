/* The voxeliser: bodies as the grid's operators see them. Only the cells round a body that has
 * changed are redone, and the result depends on the bodies alone, so it is no part of a state.
 *
 * A grid that is one cell thick along y takes the bodies' cross-sections in its middle plane. */
#ifndef KINETTY_PHYSICS_GRID_SOLIDS_H
#define KINETTY_PHYSICS_GRID_SOLIDS_H

#include "kinetty/physics/body.h"
#include "kinetty/physics/grid.h"

enum { GRID_SOLIDS_FIELDS = 13, GRID_NO_OWNER = -1 };

/* In cells: the distance is clamped to this on both sides of a surface. */
#define GRID_SOLIDS_BAND 2.0F

/* The indices from `low` up to, and without, `high`. They may reach the faces in the high walls. */
struct grid_range {
    int low[GRID_AXES], high[GRID_AXES];
};

/* The arena owns the fields. */
struct grid_solids {
    struct grid grid;
    struct pool *pool;
    bool any;          /* whether a body is in the grid or close to it */
    uint64_t revision; /* counts the changes to the fields that follow, but for the velocity */
    float *distance;   /* at cell centres, in cells, negative inside; its ghosts are filled */
    /* Of the cell-sized volume round each face (Batty, Bertails and Bridson 2007). It is also zero
     * where a sheet thinner than a cell parts the face's two cells. A film always remains between a
     * free body and a wall, or the pressure could never get under it. */
    struct grid_faces fluid_fraction;
    /* What a no-slip surface adds to the diagonal of a face's Laplacian, so that the velocity
     * vanishes at the surface itself and not at the nearest solid face (Gibou, Fedkiw, Cheng and
     * Kang 2002). It is large inside a body, and zero a cell away from one. */
    struct grid_faces no_slip;
    /* Of the nearest body, for faces within a cell of one; else zero and GRID_NO_OWNER. */
    struct grid_faces velocity;
    int32_t *owner[GRID_AXES];

    struct voxelized_body *bodies;
    size_t count, capacity;
    struct column_span *stale; /* by row */
};

/* Empty, and for at most `capacity` bodies. NULL if the arena fails. */
struct grid_solids *grid_solids_create(const struct grid *grid, size_t capacity, struct pool *pool,
                                       struct arena *arena);

/* With the bodies where they will be after drifting for `elapsed`. Returns whether anything
 * changed. */
bool grid_voxelize(struct grid_solids *solids, struct body_list bodies, float elapsed);

/* For the same bodies, when only their velocities and spins have changed. */
void grid_solids_set_velocities(struct grid_solids *solids, struct body_list bodies);

/* Holds every face that the body owns. It is empty for a body that is absent or far away. */
struct grid_range grid_solids_range(const struct grid_solids *solids, size_t body);

/* The speed along `axis` that the fluid loses to a body at the face with this index. */
typedef float face_transfer(const void *context, int axis, ptrdiff_t at);

/* Adds to each body's impulse the sum over its faces of `cell_mass` times the transfer. Faces that
 * lie in the grid's walls are left out. */
void grid_solids_add_impulses(const struct grid_solids *solids, struct body_list bodies,
                              float cell_mass, face_transfer *transfer, const void *context);

#endif
