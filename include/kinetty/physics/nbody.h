/* Moves bodies under their own gravity. A step depends on the bodies and the settings alone.
 * Bodies without mass are tracers: behind a few that have mass, they cost O(N). */
#ifndef KINETTY_PHYSICS_NBODY_H
#define KINETTY_PHYSICS_NBODY_H

#include "kinetty/physics/gravity.h"
#include "kinetty/physics/point_masses.h"

enum nbody_integrator {
    NBODY_FORWARD,  /* x += v dt and v += a dt, both from the old state: orbits spiral out */
    NBODY_EULER,    /* v += a dt, then x += v dt: first order, but symplectic */
    NBODY_LEAPFROG, /* kick, drift, kick: second order and symplectic */
    NBODY_HERMITE,  /* fourth order, with sub-steps; always a direct sum in double precision */
    NBODY_RK4,      /* the classic Runge-Kutta method: fourth order, but orbits slowly decay */
};

struct nbody_settings {
    struct gravity_settings gravity;
    double dt;
    double accuracy; /* Hermite's sub-step, as a share of the time scale of a body's closest pair */
    /* For the other integrators, with softening and if above 0: dt is cut into sub-steps of at most
     * this share of the time in which the strongest pull moves a body one softening length. */
    double fall_share;
};

/* It keeps a view of the bodies, and lives as long as the arena; NULL if that runs out. */
struct nbody *nbody_create(struct arena *arena, struct pool *pool, struct point_masses bodies,
                           enum nbody_integrator integrator);

/* What nbody_create takes from the arena, for memory_require. */
double nbody_bytes(size_t count, enum nbody_integrator integrator);

/* Only Hermite fails: when a close pair would need too many sub-steps. */
bool nbody_step(struct nbody *nbody, const struct nbody_settings *settings, struct error *error);

/* Call it after moving bodies. */
void nbody_invalidate_forces(struct nbody *nbody);

/* About the cost of one step. */
double nbody_potential_energy(struct nbody *nbody, const struct gravity_settings *settings);

/* The same for bodies that are not yet in a run, with G = 1 and no softening. */
bool nbody_bare_potential(const struct point_masses *bodies, struct pool *pool, double *energy,
                          struct error *error);

#endif
