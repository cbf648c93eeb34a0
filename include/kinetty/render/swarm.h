/* Birds and fish. A near one is a lit body, or in ASCII a figure such as ><>. A far one is a dot,
 * and dots shine the more the deeper they are stacked. */
#ifndef KINETTY_RENDER_SWARM_H
#define KINETTY_RENDER_SWARM_H

#include "kinetty/render/display_list.h"

enum swarm_shape { SWARM_BIRD, SWARM_FISH };

struct swarm_style {
    enum swarm_shape shape;
    float size;          /* a length, or a bird's span */
    bool color_by_depth; /* and not by the members' own colours */
    bool prominent;      /* it keeps its shape however far away, and earlier swarms never hide it */
    /* Sizes also go with this power of nearness, so that the nearest of a crowd show a shape. */
    float depth_scaling;
};

struct swarm_member {
    vec3 position;
    vec3 heading; /* of unit length, or zero */
    rgb color;
    float lean; /* the tangent of the bank angle, positive to the left */
    float beat; /* of wings or tail, in turns */
};

enum { SWARM_BYTES_PER_MEMBER = 190 }; /* all the memory that drawing one takes */

/* After this many beats. The golden ratio spreads the members' phases evenly. */
static inline float swarm_beat(double beats, uint32_t member) {
    beats += 0.6180339887 * member;
    return (float)(beats - floor(beats));
}

/* Returns `count` members to fill in, or NULL. Keep their order from frame to frame: where there
 * is no room for all the dots, the first ones are shown. */
struct swarm_member *swarm_add(struct display_list *list, size_t count, struct swarm_style style);

#endif
