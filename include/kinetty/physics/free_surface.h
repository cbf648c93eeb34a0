/* Water under empty space in a closed tank, on the Stable Fluids grid (after Foster and Fedkiw
 * 2001). Volume fractions carry the water, the level set that they give places the zero of
 * pressure, and what is too thin for the grid flies on as spray. Bodies are coupled both ways.
 * Everything here is in world space. The arena owns the memory. */
#ifndef KINETTY_PHYSICS_FREE_SURFACE_H
#define KINETTY_PHYSICS_FREE_SURFACE_H

#include "kinetty/physics/grid_advect.h"
#include "kinetty/physics/grid_coupling.h"
#include "kinetty/physics/grid_project.h"
#include "kinetty/physics/spray.h"

enum { FREE_SURFACE_MAX_SUBSTEPS = 48 };

/* The volume should be `expected`. */
struct volume_budget {
    double expected; /* what there was at first, plus what was added, less what was drained */
    double restored; /* what the correction has put back, net */
};

struct free_surface {
    struct grid grid;
    struct grid_walls walls;
    struct volume_fraction liquid;
    struct spray spray;
    struct grid_faces velocity; /* also a few cells into the air and into solids; zero beyond */
    struct grid_coupling *coupling;
    struct volume_budget budget;
    float *pressure; /* as grid_project gave it for the last sub-step */
    /* Over the density, as a mean over the last step. A cell that fills is stopped by one impulse,
     * whose pressure within a sub-step grows without bound as the sub-step shrinks. */
    float *mean_pressure;
    float divergence; /* the worst in the last step, as grid_project measures it */
    int32_t substeps; /* in the last step */
    struct free_surface_work *work;
};

struct free_surface_definition {
    struct grid grid;
    bool no_slip;            /* at the tank's walls; bodies always have it */
    struct body_list bodies; /* their number stays */
};

/* An empty tank. NULL, with an error, if it does not fit in memory. */
struct free_surface *free_surface_create(const struct free_surface_definition *definition,
                                         struct pool *pool, struct arena *arena,
                                         struct error *error);

/* Adds water at rest, in a region that is given in grid coordinates. */
void free_surface_fill(struct free_surface *water, region_distance *distance_to,
                       const void *region);

/* Fills a shape with water, and gives the water there this velocity. A source that has run
 * for `elapsed` since its last call gives only what has flowed out. Returns the volume added. */
double free_surface_inject(struct free_surface *water, const struct shape *shape,
                           const struct transform *transform, vec3 velocity, float elapsed);

/* Lowers the whole surface a little, to take away at most about this volume. Returns what went. */
double free_surface_drain(struct free_surface *water, double volume);

/* The longest step that FREE_SURFACE_MAX_SUBSTEPS are sure to serve. */
float free_surface_longest_step(const struct free_surface *water, float gravity);

/* Starts the counts of a step, and limits the water's speed so that the step will end. */
void free_surface_begin_step(struct free_surface *water, float dt, float gravity);

/* What the speeds of the flow, the bodies and the shortest waves, and the viscosity, allow now. */
float free_surface_longest_substep(const struct free_surface *water, struct body_list bodies,
                                   float gravity, float viscosity);

struct free_surface_substep {
    float dt;
    vec3 gravity;
    float density;
    float viscosity;                 /* kinematic */
    float beach_width, beach_rate;   /* near the side walls, motion dies away at up to this rate */
    float tolerance;                 /* see pressure_problem */
    enum advection_scheme advection; /* of the velocity */
    void (*stage_done)(void *listener, const char *name); /* may be NULL */
    void *listener;
};

/* Adds to the impulse of each body. */
void free_surface_advance(struct free_surface *water, struct body_list bodies,
                          const struct free_surface_substep *substep);

/* Moves the whole surface a little, towards holding the expected volume. Only moving bodies make
 * the volume drift, as they cut the cells. */
void free_surface_correct_volume(struct free_surface *water);

/* With the spray. The energy is for a density of 1. */
double free_surface_volume(const struct free_surface *water);
double free_surface_kinetic(const struct free_surface *water);

bool free_surface_is_wet_at(const struct free_surface *water, vec3 point);

/* The mean pressure at a point that is wet. */
float free_surface_pressure_at(const struct free_surface *water, vec3 point);

/* What to subtract from a pressure: 0 if the water has a surface. A full tank's pressure is known
 * only up to a constant, and this makes the least of it zero, half a cell above a cell's centre. */
float free_surface_pressure_datum(const struct free_surface *water, float gravity);

/* Of the highest water above this point's x and y, spray apart; the floor's if there is none. */
float free_surface_height_at(const struct free_surface *water, vec3 point);

/* Call free_surface_restore after a visitor has filled the state. */
void free_surface_visit(struct free_surface *water, struct state_visitor *visitor);
bool free_surface_restore(struct free_surface *water, struct body_list bodies, struct error *error);

/* In place of that, for a state that held no fractions, but a signed distance in `liquid.level`. */
void free_surface_adopt_level(struct free_surface *water, struct body_list bodies);

#endif
