/* What a scene looks like, in world space and without a camera: a list of batches, each a block of
 * data and the function that paints it. A kind of shape is one file (see stars.h or spheres.h)
 * whose *_add function appends a batch. The list owns copies of everything, because it is painted
 * on another thread, from any angle, while the scene moves on. */
#ifndef KINETTY_RENDER_DISPLAY_LIST_H
#define KINETTY_RENDER_DISPLAY_LIST_H

#include "kinetty/base/array.h"
#include "kinetty/base/dvec.h"
#include "kinetty/render/canvas.h"

/* Batches are painted pass by pass, and within a pass in the order in which they were added. */
enum paint_pass {
    PASS_OPAQUE,      /* tests and writes depth */
    PASS_MARKS,       /* lines, points and glow: tests depth */
    PASS_TRANSLUCENT, /* covers what lies behind it */
    PASS_OVERLAY,     /* text and legends */
};

typedef void painter(const void *data, const struct projection *projection, struct canvas *canvas);

struct display_batch {
    enum paint_pass pass;
    painter *paint;
    const void *data;
};

/* The picture's point p stands for origin + length * p in the data, so that floats can hold it. */
struct picture_units {
    dvec origin;
    double length;
};

/* How the picture is best seen, until the user takes the camera. */
struct first_look {
    bool is_set;
    int axis; /* along which to look: 0 to 2 for x to z */
    bool orthographic;
};

/* Start from {0}. */
struct display_list {
    struct framing framing;
    struct picture_units units;
    struct first_look first_look;
    const char *ramp; /* a static string for ASCII, from dark to bright; NULL for the usual one */
    ARRAY(struct display_batch) batches;
    struct scratch memory;
};

void display_list_clear(struct display_list *list);
void display_list_free(struct display_list *list);

/* Not zeroed; lives until the list is cleared. NULL if memory runs out: then draw nothing. */
#define DISPLAY_NEW(list, type, count) SCRATCH_NEW(&(list)->memory, type, count)

/* Copies `size` bytes of `data` into the list, and returns the copy, or NULL. */
void *display_list_add(struct display_list *list, enum paint_pass pass, painter *paint,
                       const void *data, size_t size);

void display_list_paint(const struct display_list *list, const struct projection *projection,
                        struct canvas *canvas);

#endif
