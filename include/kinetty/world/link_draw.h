/* Links in the picture, whichever engine moves them. */
#ifndef KINETTY_WORLD_LINK_DRAW_H
#define KINETTY_WORLD_LINK_DRAW_H

#include "kinetty/render/display_list.h"
#include "kinetty/world/definition.h"

struct drawn_link {
    const struct link_definition *keys;
    vec3 from, to;
    float length; /* at rest */
    float force;
    float body_size; /* half of the thickness of its smaller free body */
};

/* Those without a colour of their own share one scale of force, from compression to tension. */
void links_draw(const struct drawn_link *links, size_t count, struct display_list *list);

#endif
