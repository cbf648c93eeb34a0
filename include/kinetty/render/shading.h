/* Adaptive shading, for painters that follow a ray through each pixel. Rays are cast on a coarse
 * lattice of pixels. A block whose corners agree is interpolated, and any other is split in four
 * (Whitted 1980; Levoy 1990). It runs in bands, so the rules of bands.h hold for both callbacks. */
#ifndef KINETTY_RENDER_SHADING_H
#define KINETTY_RENDER_SHADING_H

#include "kinetty/render/canvas.h"

struct shading {
    /* What the ray through a pixel finds: a premultiplied colour and a finite depth, or all zero.
     * `behind` is what the canvas holds there. The pixel may lie just off the canvas. */
    struct pixel (*shade)(const void *context, int x, int y, struct pixel behind);
    /* Blends `count` of those onto the canvas, from a pixel rightwards. It may miss empty runs. */
    void (*blend)(const void *context, struct canvas *band, int x, int y, const struct pixel *found,
                  int count);
    const void *context;

    struct pixel_box box; /* outside which nothing is found */
    float spacing;        /* at most this many pixels between rays: the size of the finest detail */
    float contrast; /* corners agree if no channel, nor alpha, differs by over this at mid-grey */
    /* If `shade` reads `behind`: a block is also split where the canvas's depth strays from a plane
     * by more than the slack. Depths beyond `far` count as equal. */
    float depth_slack, far;
};

void shading_paint(struct canvas *canvas, const struct shading *shading);

#endif
