#include "kinetty/render/coils.h"

#include "circle.h"

#include "kinetty/render/bands.h"
#include "kinetty/render/spheres.h"

enum { SEGMENTS_PER_TURN = 16, MAX_BEADS_PER_SEGMENT = 16 };

/* The least radius that shows as a coil, in pixels. */
static const float NARROWEST = 1.2F, NARROWEST_IN_ASCII = 5;

/* In ASCII the far side of a coil is left out: its strokes would tangle with the near ones. */
static const float FAR_SIDE = 0.4F;

/* A solid wire is a row of beads, half a radius apart. */
static void paint_wire(struct line line, float wire, const struct projection *projection,
                       struct canvas *canvas) {
    const int beads =
        (int)clamp_float(2 * vec3_distance(line.from, line.to) / wire, 1, MAX_BEADS_PER_SEGMENT);
    for (int i = 0; i < beads; i++)
        sphere_paint((struct sphere){vec3_lerp(line.from, line.to, (float)i / (float)beads), wire,
                                     line.color},
                     projection, canvas);
}

static void paint_coil(const struct coil *coil, const struct projection *projection,
                       struct canvas *canvas) {
    const float pixels =
        coil->radius * projection->focal_x * projection_shrink(projection, projection->distance);
    if (pixels < (canvas->shape.ascii ? NARROWEST_IN_ASCII : NARROWEST)) {
        struct line axis = coil->axis;
        axis.zigzag = coil->radius > 0;
        line_paint(axis, projection, canvas);
        return;
    }
    const struct circle circle = circle_round(vec3_sub(coil->axis.to, coil->axis.from));
    const int segments = coil->turns * SEGMENTS_PER_TURN;
    struct line line = {.color = coil->axis.color};
    for (int i = 0; i <= segments; i++) {
        const vec3 middle = vec3_lerp(coil->axis.from, coil->axis.to, (float)i / (float)segments);
        line.from = line.to;
        const vec3 outwards = circle_point(circle, (float)i / SEGMENTS_PER_TURN);
        line.to = vec3_add_scaled(middle, outwards, coil->radius);
        if (i == 0 || (canvas->shape.ascii && vec3_dot(outwards, projection->forward) > FAR_SIDE))
            continue;
        if (coil->wire > 0 && !canvas->shape.ascii)
            paint_wire(line, coil->wire, projection, canvas);
        else
            line_paint(line, projection, canvas);
    }
}

struct coil_view {
    const struct coil *items;
    const struct projection *projection;
};

static struct pixel_box bounds_of_item(const void *context, size_t item,
                                       const struct canvas *canvas) {
    const struct coil_view *view = context;
    const struct coil *coil = &view->items[item];
    return canvas_rows_near(canvas, view->projection, coil->axis.from, coil->axis.to,
                            coil->radius + 2 * coil->wire);
}

static void paint_item(const void *context, size_t item, struct canvas *band) {
    const struct coil_view *view = context;
    paint_coil(&view->items[item], view->projection, band);
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct coils *coils = data;
    bands_paint_items(canvas, (struct band_items){coils->count, bounds_of_item, paint_item,
                                                  &(struct coil_view){coils->items, projection}});
}

struct coils *coils_add(struct display_list *list, size_t capacity) {
    const struct coils coils = {DISPLAY_NEW(list, struct coil, capacity), 0};
    return coils.items ? display_list_add(list, PASS_MARKS, paint, &coils, sizeof coils) : NULL;
}
