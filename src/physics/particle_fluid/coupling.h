/* Particles against bodies, both ways. Within a sub-step the fluid moves a proxy of each body, and
 * at its end the real body gets the impulse that did so.
 *
 * All the constraints that press on a body are solved together with its motion, by the 6 x 6 Schur
 * complement. So a body may be far lighter than the particles that touch it. */
#ifndef KINETTY_PHYSICS_PARTICLE_COUPLING_H
#define KINETTY_PHYSICS_PARTICLE_COUPLING_H

#include "boundary_density.h"
#include "kernels.h"

enum { MAX_CONTACTS = 6, FREEDOMS = 6 }; /* a particle keeps its nearest contacts */

struct particle_contact {
    uint32_t body;
    /* A tangent plane in the body's coordinates, which the particle may not cross. It is found
     * where the particle begins, so no speed takes it through a thin body. */
    vec3 normal;
    float offset;
    float distance, gap; /* from the body, at the start and as predicted */
    vec3 gradient;       /* of the present constraint: the way in which it pushes the body */
};

/* A particle that is near a body. */
struct boundary_particle {
    uint32_t slot, count;
    float compliance; /* its multiplier for a unit of excess density */
    struct particle_contact contacts[MAX_CONTACTS];
};

/* Lengths are in spacings and masses in particles. A vector is linear and then angular. */
struct coupled_body {
    struct body body;
    bool touched;
    vec3 center;
    double stiffness[FREEDOMS][FREEDOMS], push[FREEDOMS];
    vec3 shift, turn;     /* its answer to the push */
    struct impulse total; /* mass times displacement, over the sub-step */
};

struct coupling {
    struct coupled_body *proxies;
    size_t proxy_capacity;
    struct boundary_particle *particles;
    size_t count;
    struct boundary_particle **of_slot; /* NULL for one that is near no body */
};

struct particle_step;

/* After the neighbours are found. */
void coupling_find_contacts(const struct particle_step *step);

/* Adds the bodies' density to that of the walls, and keeps its gradient in the contacts. */
struct boundary_density coupling_add_density(const struct particle_step *step,
                                             struct boundary_particle *particle, vec3 point,
                                             struct boundary_density walls);

/* Moves the bodies by the multipliers in the tags of `spare`, and relieves those by that move. */
void coupling_solve_pressures(const struct particle_step *step);

/* Parts the bodies and the particles at these points. */
void coupling_solve_contacts(const struct particle_step *step, struct tagged_point *points);

/* Last of all: a concave mesh may be met elsewhere than at the tangent plane. */
void coupling_stop_at_meshes(const struct particle_step *step, struct tagged_point *points);

void coupling_add_impulses(const struct particle_step *step);

#endif
