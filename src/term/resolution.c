#include "resolution.h"

#include <math.h>

/* Shares of the full size. The first is a little finer than braille in a cell of the usual size. */
static const double SCALES[] = {1.0 / 3, 0.5, 0.7, 1};
enum { LEVELS = COUNT_OF(SCALES), MAX_COARSE_HEIGHT = 18, FRAMES_TO_JUDGE = 5 };

static const double PAINT_SECONDS = 0.022, STEP_UP_LOAD = 0.75, SMOOTHING = 0.3;
/* Typical bytes at the coarsest level, for a cell in kitty's protocol and a screen pixel in sixel.
 */
static const double KITTY_BYTES = 14, SIXEL_BYTES = 0.15;
/* A terminal may be slow at images alone, so each fall back to cells doubles the wait. */
static const double FALLS_BACK = 0.5, FIRST_RETRY_SECONDS = 2;

struct pixel_size resolution_choose(struct resolution *resolution, struct graphics graphics,
                                    int cells, double budget, double now) {
    const struct pixel_size cell = graphics.cell;
    const double needed =
        cells * (graphics.protocol == GRAPHICS_KITTY ? KITTY_BYTES
                                                     : SIXEL_BYTES * cell.width * cell.height);
    if (resolution->in_pixels && budget < FALLS_BACK * needed) {
        const double wait = fmax(2 * resolution->retry_seconds, FIRST_RETRY_SECONDS);
        *resolution = (struct resolution){.retry_at = now + wait, .retry_seconds = wait};
    } else if (budget >= needed && now >= resolution->retry_at) {
        resolution->in_pixels = true;
    }
    if (!resolution->in_pixels)
        return (struct pixel_size){0};
    /* On a dense screen, even the finest level while moving is that of an ordinary one. */
    const double scale =
        SCALES[resolution->level] * fmin((double)MAX_COARSE_HEIGHT / cell.height, 1);
    return (struct pixel_size){(int)ceil(cell.width * scale), (int)ceil(cell.height * scale)};
}

void resolution_judge(struct resolution *resolution, double seconds, double share_of_budget) {
    const double load = fmax(seconds / PAINT_SECONDS, share_of_budget);
    resolution->load += (resolution->frames > 0 ? SMOOTHING : 1) * (load - resolution->load);
    resolution->frames = min_int(resolution->frames + 1, FRAMES_TO_JUDGE);
    if (resolution->frames < FRAMES_TO_JUDGE)
        return;
    const int level = resolution->level;
    const double growth = level + 1 < LEVELS ? SCALES[level + 1] / SCALES[level] : INFINITY;
    resolution->level +=
        (resolution->load * growth * growth < STEP_UP_LOAD) - (resolution->load > 1 && level > 0);
    if (resolution->level != level)
        resolution->frames = 0;
}
