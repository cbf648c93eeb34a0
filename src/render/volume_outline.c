#include "volume_outline.h"

static const float FAINTEST = 0.13F; /* that is outlined */
/* A cell also has an edge towards a neighbour with less than this fraction of its strength. */
static const float INNER_EDGE = 0.68F;

enum edge { EDGE_LEFT = 1, EDGE_RIGHT = 2, EDGE_TOP = 4, EDGE_BOTTOM = 8 };

/* By the set of a cell's edges. A space leaves it to the ramp. */
static const char STROKES[] = " ())^/\\^ \\/(^()'";

struct outline {
    const struct canvas_shape *shape;
    const struct pixel *layers;
};

/* Smoke is grey, so this is the flame alone. Beyond the canvas it is taken to go on. */
static float strength_at(const struct outline *outline, int column, int row) {
    column = max_int(0, min_int(column, outline->shape->columns - 1));
    row = max_int(0, min_int(row, outline->shape->rows - 1));
    const struct pixel layer = outline->layers[row * outline->shape->columns + column];
    return layer.color.r - layer.color.b;
}

static char stroke_at(const struct outline *outline, int column, int row) {
    const float here = strength_at(outline, column, row);
    if (here < FAINTEST)
        return ' ';
    const float beside = max_float(FAINTEST, INNER_EDGE * here);
    const int edges = (strength_at(outline, column - 1, row) < beside ? EDGE_LEFT : 0) |
                      (strength_at(outline, column + 1, row) < beside ? EDGE_RIGHT : 0) |
                      (strength_at(outline, column, row - 1) < FAINTEST ? EDGE_TOP : 0) |
                      (strength_at(outline, column, row + 1) < FAINTEST ? EDGE_BOTTOM : 0);
    return STROKES[edges];
}

void volume_outline(struct canvas *canvas, const struct pixel *layers) {
    const struct canvas_shape *shape = &canvas->shape;
    const struct outline outline = {shape, layers};
    for (int row = 0; row < shape->rows; row++) {
        for (int column = 0; column < shape->columns; column++) {
            const struct pixel layer = layers[row * shape->columns + column];
            const struct projected middle = {((float)column + 0.5F) * (float)shape->cell_width,
                                             ((float)row + 0.5F) * (float)shape->cell_height,
                                             layer.depth};
            const char stroke = stroke_at(&outline, column, row);
            if (stroke != ' ')
                canvas_stroke(canvas, middle, stroke, layer.color);
        }
    }
}
