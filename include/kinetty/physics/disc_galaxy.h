/* A spiral galaxy in equilibrium: an exponential disc, a bulge and a dark halo, with velocities
 * from the Jeans equations (after Hernquist 1993) in the softened field that the bodies will feel.
 * G and the disc's scale length are 1. It rests at the origin and turns anticlockwise about z. */
#ifndef KINETTY_PHYSICS_DISC_GALAXY_H
#define KINETTY_PHYSICS_DISC_GALAXY_H

#include "kinetty/physics/point_masses.h"

/* Bodies are laid out in this order. */
enum galaxy_part { PART_DISC, PART_BULGE, PART_HALO, PART_COUNT };

#define DISC_GALAXY_RADIUS 5.5

struct disc_galaxy {
    size_t count[PART_COUNT];
    double mass[PART_COUNT];
    double softening;
    double toomre_q; /* the disc's random motion; near 1 and below, it grows arms by itself */
    double arms;     /* the contrast, 0 to 1, of a two-armed density wave at the start */
};

void disc_galaxy_fill(const struct point_masses *bodies, const struct disc_galaxy *model,
                      uint64_t seed);

/* 1 on the crest of that wave, and -1 midway between its arms. */
double disc_galaxy_arm_at(dvec position);

/* Toomre and Toomre's 1972 disc: tracers on circles about a softened point mass at the origin. */
void disc_of_tracers_fill(const struct point_masses *bodies, double central_mass, double softening,
                          double radius, uint64_t seed);

#endif
