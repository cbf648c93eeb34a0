/* A clear liquid of any shape, ray cast from a field of signed distances: it mirrors a sky, bends
 * the view of a tiled floor and deepens in colour with thickness. Opaque things in front hide it,
 * and those inside or behind show through, tinted. Lengths are in world units. */
#ifndef KINETTY_RENDER_LIQUID_H
#define KINETTY_RENDER_LIQUID_H

#include "kinetty/render/display_list.h"

/* Sample (i, j, k) has the index (k * ny + j) * nx + i and lies at origin + spacing * (i, j, k). */
struct liquid_lattice {
    int nx, ny, nz; /* each at least 2 */
    vec3 origin;
    float spacing;
};

struct liquid_style {
    /* Glass walls cut the liquid off at this box, and its sides show there. Outside the lattice
     * the nearest sample holds. With no box, it is cut half a spacing beyond the last samples. */
    vec3 tank_low, tank_high;
    float tile;    /* the side of the tiles on the box's bottom; 0 for no floor */
    float clarity; /* the thickness at which the colour is deep; 0 for eight spacings */
    bool foamy;    /* there is a foam array */
    /* For a liquid with things in it: lines and dots stay in sight, and in ASCII it keeps to the
     * faint letters and leaves the rest to the bodies. */
    bool see_through;
    float relief; /* above 0, slopes look steeper by this much more, so that ripples show */
};

struct liquid {
    struct liquid_lattice lattice;
    struct liquid_style style;
    /* Negative inside. It may be cut off at a few spacings, and may understate the distance to
     * the surface, but must not overstate it by much. */
    float *distance;
    float *foam; /* 0 for clear to 1 for white; NULL unless the style is foamy */
};

/* Returns a liquid whose arrays are to be filled in, or NULL. */
struct liquid *liquid_add(struct display_list *list, struct liquid_lattice lattice,
                          struct liquid_style style);

#endif
