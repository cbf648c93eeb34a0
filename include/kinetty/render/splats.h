/* Many small particles: soft translucent blots that merge into a cloud, or single bright dots. */
#ifndef KINETTY_RENDER_SPLATS_H
#define KINETTY_RENDER_SPLATS_H

#include "kinetty/render/display_list.h"

struct splat {
    vec3 position;
    rgb color;
    float opacity;
};

/* Returns `count` splats to fill in, or NULL. A radius of 0 makes dots. */
struct splat *splats_add(struct display_list *list, size_t count, float radius);

#endif
