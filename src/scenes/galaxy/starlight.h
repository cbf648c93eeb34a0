/* The colours of stars. They are for the eye alone: no body's light affects its motion. */
#ifndef KINETTY_SCENES_GALAXY_STARLIGHT_H
#define KINETTY_SCENES_GALAXY_STARLIGHT_H

#include "kinetty/base/random.h"
#include "kinetty/render/color.h"

/* Two galaxies get two families of colour, so that their stars can be told apart as they mix. */
enum star_family { FAMILY_BLUE, FAMILY_ROSE, FAMILY_COUNT };

struct starlight {
    rgb core, inner, outer, knot;
};

struct starlight starlight_of(enum star_family family);

/* Warm at the centre and coloured towards the rim. `radius` is in half-light radii, and `arm` runs
 * from 1 on a spiral arm to -1 between two. */
rgb starlight_in_disc(const struct starlight *starlight, double radius, double arm,
                      struct random *random);

/* An old cluster: mostly pale gold, with a few red giants and blue stragglers. */
rgb starlight_in_cluster(struct random *random);

/* Colours that differ clearly from one orb to the next. */
rgb starlight_of_orb(size_t index);

#endif
