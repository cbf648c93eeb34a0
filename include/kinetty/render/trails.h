/* The paths that things have taken: curves that fade from head to tail. */
#ifndef KINETTY_RENDER_TRAILS_H
#define KINETTY_RENDER_TRAILS_H

#include "kinetty/base/bounds.h"
#include "kinetty/render/display_list.h"

struct trail {
    vec3 *points; /* from the head backwards */
    size_t count; /* may be lowered after filling in fewer */
    rgb color;
    float head, tail; /* the share of that light at the first and the last of `length` points */
    float radius;     /* of the thing at its head, which ASCII must keep clear of strokes */
    bool dotted;      /* in ASCII: for a tangled path, which strokes would turn to noise */
};

/* Returns `count` trails with room for `length` points each, to fill in; or NULL. */
struct trail *trails_add(struct display_list *list, size_t count, size_t length);

/* Where some things have been: a ring of `length` points for each. It is no part of the physics,
 * but visit its count * length points if a resumed run is to look the same. */
struct trail_history {
    vec3 *points;
    size_t count, length;
    uint64_t steps_between; /* two points */
};

/* Check the arena afterwards. */
struct trail_history trail_history_make(struct arena *arena, size_t count, size_t length,
                                        uint64_t steps_between);

/* Call it for each thing at step 0 and after every step. */
void trail_history_record(const struct trail_history *history, size_t thing, uint64_t step,
                          vec3 position);

/* Of all the points that are kept at this step. */
struct bounds trail_history_bounds(const struct trail_history *history, uint64_t step);

/* A trail for each thing, of its last `length` points up to this step, white and fading out.
 * Returns them to be given a colour and a radius; or NULL. */
struct trail *trails_add_history(struct display_list *list, const struct trail_history *history,
                                 uint64_t step, size_t length);

#endif
