/* How finely a moving picture is painted in pixels: as finely as the painter and the link keep up
 * with. On a link too slow for the coarsest, it moves in cells. It does no input or output. */
#ifndef KINETTY_TERM_RESOLUTION_H
#define KINETTY_TERM_RESOLUTION_H

#include "kinetty/term/identity.h"

/* Start from {0}. */
struct resolution {
    int level, frames; /* 0 is the coarsest; frames since it changed */
    double load;       /* a frame's cost, over what it may cost */
    bool in_pixels;
    double retry_at, retry_seconds;
};

/* Pixels to a cell for a picture of this many cells, or {0} for cells. The budget is in bytes. */
struct pixel_size resolution_choose(struct resolution *resolution, struct graphics graphics,
                                    int cells, double budget, double now);

/* Call it after each moving frame, with the time that painting and encoding took. */
void resolution_judge(struct resolution *resolution, double seconds, double share_of_budget);

#endif
