/* Smoke and flame, ray cast from front to back with emission, absorption and self-shadowing
 * (Levoy 1988; Max 1995). Opaque things hide it, and it covers them. */
#ifndef KINETTY_RENDER_VOLUME_H
#define KINETTY_RENDER_VOLUME_H

#include "kinetty/render/floor.h"

/* Values at the centres of a box of cubic cells, x fastest. A vector load at the end of any row
 * must be safe. They are read only during the calls below. */
struct volume_cells {
    int size[3];
    ptrdiff_t row, layer; /* strides, in floats */
    float spacing;
    vec3 low; /* the box's corner */
    const float *density;
    const float *heat; /* kelvins above `ambient`; NULL if nothing glows */
    float ambient;
};

struct volume_style {
    rgb albedo;
    float extinction; /* for a unit of density over a unit of length */
    float flame;      /* the same for flame, which shines as it absorbs */
    float rim;        /* the fraction of the box over which it fades out at the sides and top */
    float haze;       /* density that is not drawn: the blur that advection leaves round smoke */
    float lamp;       /* how much light smoke gets from a fire below it */
};

void volume_add(struct display_list *list, const struct volume_cells *cells,
                struct volume_style style);

/* Darkens a floor where the smoke keeps the key light from it. Accepts NULL. */
void volume_shade_floor(const struct volume_cells *cells, struct volume_style style,
                        struct floor *floor);

/* Planck's law, as seen by an eye that has adapted to firelight; black below a dull red heat. */
rgb black_body_light(float kelvin);

#endif
