/* What the parts of the free-surface solver share. None of it is state. */
#ifndef KINETTY_PHYSICS_FREE_SURFACE_WORK_H
#define KINETTY_PHYSICS_FREE_SURFACE_WORK_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/free_surface.h"

/* An entry of a field near a box. */
struct box_entry {
    enum grid_place place;
    ptrdiff_t at;
    float distance; /* to the box, in cells */
    float velocity; /* the box's, along a face's axis */
};

typedef void entry_visitor(void *context, struct box_entry entry);

/* Visits the low faces and then the centres of the cells within `margin` cells of a box. */
void rounded_box_visit(const struct grid *grid, const struct rounded_box *box, float margin,
                       entry_visitor *visit, void *context);

/* The solids, and their imprint on the grid. With none, the fields mean nothing. */
struct imprint {
    const struct rounded_box *solids;
    size_t count;
    struct grid_faces open, velocity;
    float *room; /* the fraction of each cell that no solid covers */
};

struct free_surface_work {
    struct pool *pool;
    struct grid_walls walls;
    struct projector *projector;
    struct grid_faces advected;
    float *scratch;
    struct imprint imprint;
};

/* Moves the whole surface by at most `furthest` cells, towards holding this volume. Returns the
 * volume that was gained. */
double water_swell_towards(struct free_surface *water, double volume, float furthest);

/* Imprints the solids where they are after moving for this long. */
void imprint_solids(struct free_surface *water, float elapsed);

/* Continues the surface through the solids, so that they neither carry water nor trap air. */
void imprint_continue_level(struct free_surface *water);

static inline const float *imprint_room(const struct imprint *imprint) {
    return imprint->count > 0 ? imprint->room : NULL;
}

/* One sub-step, as the kernels see it. */
struct surface_pass {
    const struct free_surface *water;
    const struct free_surface_step *step;
    float dt, speed_limit;
};

/* Each runs over the layers of a surface_pass. */
struct surface_kernels {
    pool_task *accelerate;
    pool_task *forget_dry;  /* marks the faces that the pressure has not set as GRID_UNKNOWN */
    pool_max_task *fastest; /* the sum of the speeds along the three axes */
};

SIMD_DECLARE(struct surface_kernels, surface_kernels);

#endif
