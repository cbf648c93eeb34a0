/* Semi-Lagrangian advection (Stam 1999): each entry takes the value found upstream of it. */
#ifndef KINETTY_PHYSICS_GRID_ADVECT_H
#define KINETTY_PHYSICS_GRID_ADVECT_H

#include "kinetty/physics/grid_walls.h"

/* MacCormack (Selle, Fedkiw, Kim, Liu and Rossignac 2008) is of second order in space. Its limiter
 * keeps each value within those that it was interpolated from, so any time step is stable. */
enum advection_scheme { ADVECTION_LINEAR, ADVECTION_MACCORMACK };

struct advection {
    const struct grid *grid;
    struct pool *pool;
    struct grid_faces velocity;
    bool collocated; /* the velocity's components lie at cell centres, and so must the field */
    float dt;
    enum advection_scheme scheme;
    float *scratch; /* a field, for MacCormack only */
};

/* `to` is neither `from` nor a part of the velocity. The boundary says where the field lies. */
void grid_advect(const struct advection *advection, const struct grid_boundary *boundary,
                 const float *from, float *to);

/* Carries the velocity along itself. */
void grid_advect_velocity(const struct advection *advection, const struct grid_walls *walls,
                          const struct grid_faces *to);

#endif
