/* The smooth galaxy from which disc_galaxy.c draws its bodies, as tables by radius. */
#ifndef KINETTY_PHYSICS_DISC_PROFILE_H
#define KINETTY_PHYSICS_DISC_PROFILE_H

#include "kinetty/physics/disc_galaxy.h"

enum { PROFILE_SHELLS = 96 };

#define DISC_THICKNESS 0.11 /* the standard deviation of heights */

/* At the edges of the shells, from the centre outwards. */
struct radial_table {
    double at[PROFILE_SHELLS + 1];
};

struct disc_profile {
    struct radial_table bodies_within[PART_COUNT]; /* the share of a part's bodies, 0 to 1 */
    struct radial_table dispersion[PART_COUNT];    /* of radial speeds */
    struct radial_table vertical_dispersion;       /* of the disc */
    struct radial_table circular_speed;            /* in the disc */
    struct radial_table epicycle_ratio;            /* kappa / (2 Omega) */
    struct radial_table escape_speed;
};

void disc_profile_make(struct disc_profile *profile, const struct disc_galaxy *model);

/* Bodies lie more evenly over the disc than its mass does, to fill its rim and so the tidal tails.
 * This is in proportion to the mass of a body at that radius. */
double disc_body_weight(double radius);

double radial_table_value(const struct radial_table *table, double radius);

/* The radius at which a rising table reaches the value. */
double radial_table_radius(const struct radial_table *table, double value);

#endif
