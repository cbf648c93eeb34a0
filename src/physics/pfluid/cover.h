/* How much of a particle's neighbourhood is solid. That share counts as water at rest, so that the
 * density is right at a wall without particles in it: the density maps of Koschier and Bender
 * 2017, in closed form because every solid here is made of boxes. */
#ifndef KINETTY_PHYSICS_COVER_H
#define KINETTY_PHYSICS_COVER_H

#include "kinetty/physics/rigid_box.h"

struct cover {
    float share; /* 0 to 1 */
    vec3 slope;  /* its gradient, to a spacing */
};

/* The blocks of the walls must be at least one spacing wide and high. */
struct cover cover_of_tank(const struct tank *tank, vec3 point, float per_spacing);
struct cover cover_of_box(const struct rigid_box *box, vec3 point, float per_spacing);

/* Of two solids together. */
static inline struct cover cover_join(struct cover a, struct cover b) {
    return (struct cover){a.share + b.share - a.share * b.share,
                          vec3_add_scaled(vec3_scale(a.slope, 1 - b.share), b.slope, 1 - a.share)};
}

#endif
