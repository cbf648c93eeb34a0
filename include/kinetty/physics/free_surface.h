/* Water under empty space in a closed tank, after Foster and Fedkiw 2001 and Enright,
 * Marschner and Fedkiw 2002: a level set that rides on the Stable Fluids grid. Everything here is
 * in world space, and the water's density is 1. The arena owns the memory. */
#ifndef KINETTY_PHYSICS_FREE_SURFACE_H
#define KINETTY_PHYSICS_FREE_SURFACE_H

#include "kinetty/physics/grid_project.h"
#include "kinetty/physics/level_set.h"

enum { FREE_SURFACE_MAX_SUBSTEPS = 48 };

/* All that lies within `radius` of a box; a ball if the box has no size. */
struct rounded_box {
    vec3 center, half_size;
    float radius;
    vec3 velocity;
};

float rounded_box_distance(const struct rounded_box *box, vec3 point);

/* Where the water has come from and gone to. The volume should be `expected`. */
struct water_ledger {
    double expected; /* what there was at first, plus what was added, less what was drained */
    double restored; /* what the correction has put back, net */
};

struct free_surface {
    struct grid grid;
    struct level_set level;
    struct grid_faces velocity; /* also a few cells into the air and into solids; zero beyond */
    struct water_ledger ledger;
    float *pressure;  /* as grid_project gave it for the last sub-step */
    float divergence; /* the worst in the last step, as grid_project measures it */
    int32_t substeps; /* in the last step */
    struct free_surface_work *work;
};

/* An empty tank. NULL, with an error, if it does not fit in memory. */
struct free_surface *free_surface_create(struct grid grid, struct pool *pool, struct arena *arena,
                                         struct error *error);

/* The solids as they are at the start of the next step, during which they move at their velocity.
 * They are not copied, and are not part of the state that is visited. */
void free_surface_place_solids(struct free_surface *water, const struct rounded_box *solids,
                               size_t count);

/* Adds water at rest, in a shape that is given in grid coordinates. */
void free_surface_pour(struct free_surface *water, level_shape *distance_to, const void *shape);

/* Adds water in the shape of the box and with its velocity. Returns the volume added. */
double free_surface_throw(struct free_surface *water, const struct rounded_box *drop);

/* Lowers the whole surface a little, to take away at most about this volume. Returns what went. */
double free_surface_drain(struct free_surface *water, double volume);

struct free_surface_step {
    float dt; /* at most free_surface_longest_step */
    vec3 gravity;
    float viscosity;               /* kinematic; the walls have no friction */
    float beach_width, beach_rate; /* near the side walls, motion dies away at up to this rate */
    bool correct_volume;
    /* A projection's error is in proportion to the water's weight, and can drown a long, low wave.
     * A second one removes it. */
    bool project_twice;
};

float free_surface_longest_step(const struct free_surface *water, float gravity);

/* Takes as many sub-steps as the speed of the flow and of the shortest waves call for. */
void free_surface_advance(struct free_surface *water, const struct free_surface_step *step);

double free_surface_volume(const struct free_surface *water);
double free_surface_kinetic(const struct free_surface *water);

void free_surface_visit(struct free_surface *water, struct state_visitor *visitor);

#endif
