/* One painting of a liquid. Points and lengths are in lattice units, as in liquid_field.h. */
#ifndef KINETTY_RENDER_LIQUID_VIEW_H
#define KINETTY_RENDER_LIQUID_VIEW_H

#include "liquid_field.h"

/* The liquid that stands on the tank's bottom at one place. */
struct liquid_column {
    float top;   /* its surface; the bottom, where it is dry */
    float crest; /* towards 1 on a crest, which gathers light, and towards -1 in a trough */
};

struct liquid_view {
    const struct liquid *liquid;
    vec3 tank_low, tank_high;
    float per_clarity, per_tile; /* per_tile is 0 if there is no floor */
    const struct liquid_column *columns;
    vec3 across; /* the picture's right */
    bool ascii;
};

/* Where a ray meets the liquid. */
struct liquid_hit {
    vec3 point, direction, normal;
    bool at_glass;
    float room;          /* how far the ray may go on before the tank or an opaque thing ends it */
    struct pixel behind; /* what the pixel held */
    bool sees_solid;     /* `room` ends at an opaque thing */
};

/* liquid_floor.c */

/* NULL if memory runs out. */
const struct liquid_column *liquid_survey(const struct liquid_view *view, struct scratch *scratch);
struct liquid_column liquid_column_at(const struct liquid_view *view, vec3 point);

/* The brightness of the tiles, about 1. Beyond the walls they are seen mirrored in the glass. */
float liquid_tiles(const struct liquid_view *view, vec3 point);

/* liquid_shade.c */

rgb liquid_shade(const struct liquid_view *view, const struct liquid_hit *hit);

#endif
