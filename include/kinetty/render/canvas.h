/* What painters draw on: pixels smaller than a cell, in linear light. There are three layers.
 *   pixels     areas: surfaces, volumes, glow. They become blocks, or a ramp in ASCII.
 *   marks      fine points and lines above them. They become braille dots where there are any.
 *   overprint  one character for a whole cell: text, or in ASCII a stroke such as '/'. */
#ifndef KINETTY_RENDER_CANVAS_H
#define KINETTY_RENDER_CANVAS_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"
#include "kinetty/render/camera.h"
#include "kinetty/render/color.h"

struct pixel {
    rgb color;   /* premultiplied; light with no alpha is a glow over the terminal's background */
    float alpha; /* how much of that background is hidden */
    float depth; /* of the nearest opaque thing; infinite if there is none */
};

struct mark {
    rgb color;
    float weight; /* how much of the pixel it covers, 0 to 1 */
    float depth;
};

/* A mark of this weight lights a braille dot. */
#define MARK_DOT_WEIGHT 0.3F

struct overprint {
    uint32_t glyph; /* 0 for none */
    rgb color;
    float depth;
};

/* In an image, `overprint` only notes where letters were drawn. They are at least this many pixels
 * high, and half as wide. */
enum { CANVAS_MIN_LETTER_HEIGHT = 14 };

struct canvas_shape {
    int columns, rows;
    int cell_width, cell_height; /* 2 by 4 pixels (2 by 3 for sextants); 1 by 1 in an image */
    float cell_aspect;
    bool ascii;     /* strokes will be shown */
    bool colorless; /* hues will not be */
    bool image;     /* every pixel will be: there are no glyphs or dots, and text is drawn */
};

/* Start from {0}. */
struct canvas {
    struct canvas_shape shape;
    struct pool *pool; /* its owner may set it, to paint in bands on several threads (bands.h) */
    int width, height;
    int top, bottom; /* the rows that may be painted: all, except in a band */
    struct pixel *pixels;
    struct mark *marks;
    struct overprint *overprint;
    const char *ramp;       /* for ASCII, from dark to bright */
    struct scratch scratch; /* holds the layers; painters take their working memory from it too */
};

/* A rectangle of pixels; right and bottom lie just outside it. */
struct pixel_box {
    int left, top, right, bottom;
};

/* Empties the canvas and gives it a shape. False if memory runs out. */
bool canvas_begin(struct canvas *canvas, struct canvas_shape shape);
void canvas_free(struct canvas *canvas);

struct viewport canvas_viewport(struct canvas_shape shape);

static inline size_t canvas_index(const struct canvas *canvas, int x, int y) {
    return (size_t)y * (size_t)canvas->width + (size_t)x;
}

/* The pixels that the rectangle touches, cut to the canvas or the band. Safe for any float. */
static inline struct pixel_box canvas_clip(const struct canvas *canvas, float left, float top,
                                           float right, float bottom) {
    const float width = (float)canvas->width, first = (float)canvas->top,
                end = (float)canvas->bottom;
    return (struct pixel_box){(int)clamp_float(left, 0, width), (int)clamp_float(top, first, end),
                              (int)clamp_float(right + 1, 0, width),
                              (int)clamp_float(bottom + 1, first, end)};
}

/* The pixels that a box in world space can touch. */
struct pixel_box canvas_bounds(const struct canvas *canvas, const struct projection *projection,
                               vec3 low, vec3 high);

/* The rows that anything within `reach` of a segment can touch. */
struct pixel_box canvas_rows_near(const struct canvas *canvas, const struct projection *projection,
                                  vec3 from, vec3 to, float reach);

/* Lays a translucent, premultiplied colour over a pixel, and over its mark if that lies behind. */
static inline void canvas_composite(struct canvas *canvas, size_t index, struct pixel layer) {
    const float clear = 1 - layer.alpha;
    struct pixel *pixel = &canvas->pixels[index];
    pixel->color = rgb_add_scaled(layer.color, pixel->color, clear);
    pixel->alpha = layer.alpha + pixel->alpha * clear;
    struct mark *mark = &canvas->marks[index];
    if (mark->weight > 0 && mark->depth > layer.depth) {
        mark->color = rgb_add_scaled(layer.color, mark->color, clear);
        mark->weight *= clear;
    }
}

/* Sets a mark unless something opaque hides it. Safe off the canvas. */
void canvas_mark(struct canvas *canvas, struct projected at, rgb color, float weight);

/* In ASCII: whether a stroke would show, with nothing opaque and no nearer stroke before it. */
bool canvas_is_clear(const struct canvas *canvas, struct projected at);

/* Sets the cell's character in ASCII, where it is clear. */
void canvas_stroke(struct canvas *canvas, struct projected at, char glyph, rgb color);

/* Writes text from a cell rightwards, above everything. An image has no text. */
void canvas_text(struct canvas *canvas, int column, int row, const char *text, rgb color);

#endif
