/* The solvers' own units. Single precision has 7 digits and squares overflow at 1e19, so bodies are
 * moved to where most of them are, and scaled to a size and a total mass of about 1. */
#ifndef KINETTY_PHYSICS_GRAVITY_FRAME_H
#define KINETTY_PHYSICS_GRAVITY_FRAME_H

#include "kinetty/physics/gravity.h"

/* Every pair is softened by this much, so that 1 / r^3 is finite even for a body and itself. */
#define FRAME_MIN_SOFTENING 1e-12F
#define FRAME_MIN_SQUARE (FRAME_MIN_SOFTENING * FRAME_MIN_SOFTENING)
#define FRAME_MIN_DOUBLE_SQUARE 1e-140 /* the same in double precision */

/* Outliers are brought in to here, where their pull has long been lost in rounding. */
#define FRAME_REACH 1e15F

struct gravity_frame {
    double origin[3];
    double per_length, per_mass;           /* into the frame */
    double acceleration_unit, energy_unit; /* out of it, with G */
    double softening_square;               /* in the frame */
};

/* What a solver is asked to do. */
struct gravity_job {
    struct pool *pool;
    struct gravity_bodies bodies;
    struct gravity_results results;
    struct gravity_frame frame;
};

/* The caller's own units, for double precision. */
struct gravity_frame frame_unscaled(const struct gravity_settings *settings);

/* False if a body is not finite. There must be at least one. */
bool frame_fit(struct gravity_frame *frame, struct pool *pool,
               const struct gravity_settings *settings, struct gravity_bodies bodies);

/* Writes bodies from `begin` to `end` at the same indices of x, y, z and mass. */
void frame_convert(const struct gravity_job *job, size_t begin, size_t end, float *const to[4]);

#endif
