/* Lit spheres. */
#ifndef KINETTY_RENDER_SPHERES_H
#define KINETTY_RENDER_SPHERES_H

#include "kinetty/render/display_list.h"

struct sphere {
    vec3 center;
    float radius; /* it never shrinks below one dot */
    rgb color;
    float shine; /* 0 for a lit ball; above 0 it gives light of its own, with a halo */
    char letter; /* if not 0, stands for it in ASCII while it is too small to look round */
};

/* Returns `count` spheres to fill in, or NULL. */
struct sphere *spheres_add(struct display_list *list, size_t count);

/* For other painters. */
void sphere_paint(struct sphere sphere, const struct projection *projection, struct canvas *canvas);

#endif
