/* The ways in which a swarm's members are painted. */
#ifndef KINETTY_RENDER_SWARM_PARTS_H
#define KINETTY_RENDER_SWARM_PARTS_H

#include "kinetty/render/swarm.h"

struct swarm_dot {
    struct projected at;
    rgb color;
    float area; /* how much of itself it shows, about 1 on average */
};

/* `count` of a swarm of `total`. */
void swarm_paint_dots(const struct swarm_dot *dots, size_t count, size_t total,
                      const struct projection *projection, struct canvas *canvas);

/* With a dark rim, which sets it off from what was painted before. */
void swarm_paint_body(struct swarm_style style, const struct swarm_member *member,
                      const struct projection *projection, struct canvas *canvas);

/* The direction in which a member's back faces. */
static inline vec3 swarm_up(const struct swarm_member *member) {
    const vec3 heading = member->heading;
    const vec3 left = vec3_normalize((vec3){-heading.y, heading.x + 1e-6F, 0});
    return vec3_normalize(vec3_add_scaled(vec3_cross(heading, left), left, member->lean));
}

/* A small bird, as two straight wings. */
void swarm_paint_wings(struct swarm_style style, const struct swarm_member *bird,
                       const struct projection *projection, struct canvas *canvas);

/* No part of a body lies further than this many sizes from its position. */
#define SWARM_REACH 0.7F

#endif
