/* Painting on several threads. A painter is called once, with the whole canvas, and may do all its
 * work there. To use the canvas's pool it hands the work to one of these, which call back with a
 * band: a copy of the canvas that is cut to some whole rows of cells. canvas_clip, canvas_bounds,
 * canvas_mark, canvas_stroke and line_paint keep to the band.
 *
 * A callback touches only its band's rows, takes no scratch memory, and gives each pixel a result
 * that does not depend on where the bands begin. Then any number of threads gives the same bytes.
 */
#ifndef KINETTY_RENDER_BANDS_H
#define KINETTY_RENDER_BANDS_H

#include "kinetty/render/canvas.h"

/* Bands begin at multiples of this many rows of pixels, or of three times as many for sextants. */
enum { BAND_ROWS = 16 };

typedef void band_painter(const void *context, struct canvas *band);

void bands_paint(const struct canvas *canvas, band_painter *paint, const void *context);

/* Many small things. Each band paints those that reach it, in the order of their numbers. */
struct band_items {
    size_t count;
    /* All the pixels that it can touch, from canvas_clip. Only the rows matter. */
    struct pixel_box (*bounds)(const void *context, size_t item, const struct canvas *canvas);
    void (*paint)(const void *context, size_t item, struct canvas *band);
    const void *context;
};

void bands_paint_items(struct canvas *canvas, struct band_items items);

/* pool_for, for any other loop of a painter's. Its result must not depend on the chunks. */
void bands_for(const struct canvas *canvas, size_t count, size_t grain, pool_task *task,
               void *context);

#endif
