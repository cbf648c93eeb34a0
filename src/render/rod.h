/* Solid cylinders: logs, candles, pipes. */
#ifndef KINETTY_RENDER_ROD_H
#define KINETTY_RENDER_ROD_H

#include "kinetty/render/mesh.h"

struct rod {
    vec3 from, to;
    float radius;
    rgb side, ends;
};

/* Returns its mesh, or NULL. The side has several rings of vertices, for the caller to tint. */
struct mesh *rod_add(struct display_list *list, struct rod rod);

#endif
