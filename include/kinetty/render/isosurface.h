/* Where values on a lattice cross a level: a surface in a volume, and a contour in a plane. */
#ifndef KINETTY_RENDER_ISOSURFACE_H
#define KINETTY_RENDER_ISOSURFACE_H

#include "kinetty/render/lines.h"
#include "kinetty/render/mesh.h"

/* Packed, x fastest. The values are read only during the calls below. */
struct lattice {
    int size[3];
    vec3 first; /* the place of the first value */
    float spacing;
    const float *values;
};

/* Both return what they add, in white for the caller to colour; NULL if there is nothing. */

/* By surface nets (Gibson 1998). Its normals point towards the lower values. */
struct mesh *isosurface_add(struct display_list *list, const struct lattice *lattice, float level);

/* By marching squares, in a lattice that is one value thick along y. NaN leaves a gap. */
struct lines *contour_add(struct display_list *list, const struct lattice *lattice, float level);

#endif
