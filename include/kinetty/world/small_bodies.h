/* Bodies too small for the water to resolve. */
#ifndef KINETTY_WORLD_SMALL_BODIES_H
#define KINETTY_WORLD_SMALL_BODIES_H

#include "kinetty/world/world.h"

/* The middle one of a shape's three sizes. */
float shape_breadth(const struct shape *shape);

/* `element` is "cell" or "particle", whose plural is the key to raise. */
void note_small_body(const struct world *world, const struct body_definition *keys, float across,
                     const char *element, float spacing);

#endif
