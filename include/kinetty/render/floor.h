/* A tiled floor that fades out at its rim and takes soft shadows. It is unseen from below,
 * and in ASCII only its shadows and lamplight show. */
#ifndef KINETTY_RENDER_FLOOR_H
#define KINETTY_RENDER_FLOOR_H

#include "kinetty/render/display_list.h"

enum { FLOOR_MAP_SIDE = 48 };

/* Every scene stands on the same ground, and tanks are of the same glass. */
enum { FLOOR_COLOR = 0x39404f, GLASS_COLOR = 0x7fa6c4 };

struct floor_style {
    vec3 center;
    float half_x, half_y;
    float tile; /* the side of a tile; 0 for a plain floor */
    rgb color;
    bool square; /* a sharp rectangle, and not a fading ellipse */
};

struct floor {
    struct floor_style style;
    rgb light[FLOOR_MAP_SIDE][FLOOR_MAP_SIDE]; /* by y, then x; starts at 1 */
};

/* NULL if memory runs out, which the functions below accept. */
struct floor *floor_add(struct display_list *list, struct floor_style style);

/* The shadow of a ball straight below it; `darkness` is 0 to 1. It blurs with height. */
void floor_shadow(struct floor *floor, vec3 center, float radius, float darkness);

/* A pool of light from a lamp at this point. */
void floor_lamp(struct floor *floor, vec3 position, rgb light);

#endif
