/* Points that add light: a glow where they crowd, single dots where they are few. */
#ifndef KINETTY_RENDER_STARS_H
#define KINETTY_RENDER_STARS_H

#include "kinetty/render/display_list.h"

struct star {
    vec3 position;
    rgb light; /* an ordinary star's largest channel is about 1 */
};

/* Returns `count` stars to fill in, or NULL. At an exposure of 1, any number of ordinary stars
 * spread evenly over the framing give the same soft glow, at any size of picture. */
struct star *stars_add(struct display_list *list, size_t count, float exposure);

/* The same for a user's bodies: no dot is brighter by chance, and however many there are, the dots
 * thin out where the bodies do. */
struct star *stars_add_data(struct display_list *list, size_t count, float exposure);

#endif
