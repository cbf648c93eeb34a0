/* What the two methods for water share. */
#ifndef KINETTY_WORLD_WATER_SHARED_H
#define KINETTY_WORLD_WATER_SHARED_H

#include "kinetty/world/world.h"

/* A source without a velocity runs as if its water had fallen through it. */
vec3 water_source_velocity(const struct source_definition *keys, const struct shape *shape,
                           float gravity);

/* The middle one of a shape's three sizes. */
float shape_breadth(const struct shape *shape);

/* `element` is "cell" or "particle", whose plural is the key to raise. */
void note_small_body(const struct world *world, const struct body_definition *keys, float across,
                     const char *element, float spacing);

#endif
