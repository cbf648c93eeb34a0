/* A run's picture, as the screen would paint it. */
#ifndef KINETTY_TESTS_PORTRAIT_H
#define KINETTY_TESTS_PORTRAIT_H

#include "kinetty/render/picture.h"
#include "kinetty/sim/run.h"

struct portrait {
    struct run *run;
    struct camera camera;
    struct style style;
    int columns, rows;
    struct display_list list;
    struct canvas canvas;
};

/* From the preset's camera, in the scene's best glyphs, in the picture's part of a 120x40 screen.
 * The caller may change those before painting. */
struct portrait *portrait_create(struct run *run);
void portrait_destroy(struct portrait *portrait);

/* Draws and paints. It has the type of a benchmark's work. */
void portrait_paint(void *state);

struct projection portrait_projection(const struct portrait *portrait);

/* A hash of the cells; 0 if all are blank. */
uint64_t portrait_fingerprint(struct run *run, enum glyph_set glyphs, int columns, int rows);

#endif
