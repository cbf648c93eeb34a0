#include "kinetty/render/arrows.h"

#include "kinetty/render/lines.h"

/* The least room for an arrow, in pixels and as a share of the picture's width. */
static const float MIN_PIXELS = 11, MIN_SHARE = 0.035F;
static const float MIN_LENGTH = 0.02F;
static const float BARB_LENGTH = 0.35F, BARB_WIDTH = 0.22F; /* of the arrow's length */

static char head_glyph(float right, float down) {
    return fabsf(right) >= fabsf(down) ? (right > 0 ? '>' : '<') : (down > 0 ? 'v' : '^');
}

static void paint_arrow(struct line shaft, const struct projection *projection,
                        struct canvas *canvas) {
    const vec3 along = vec3_sub(shaft.to, shaft.from);
    line_paint(shaft, projection, canvas);
    struct projected tip;
    if (!canvas->shape.ascii) {
        const vec3 back = vec3_add_scaled(shaft.to, along, -BARB_LENGTH);
        const vec3 side = vec3_cross(along, projection->forward);
        for (int sign = -1; sign <= 1; sign += 2)
            line_paint((struct line){shaft.to,
                                     vec3_add_scaled(back, side, (float)sign * BARB_WIDTH),
                                     shaft.color},
                       projection, canvas);
    } else if (project(projection, shaft.to, &tip)) {
        tip.depth -= 0.1F * projection->radius; /* in front of its shaft */
        canvas_stroke(
            canvas, tip,
            head_glyph(vec3_dot(along, projection->right), -vec3_dot(along, projection->up)),
            shaft.color);
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct arrows *arrows = data;
    const float step = vec3_length(arrows->across);
    const float room = max_float(MIN_PIXELS, MIN_SHARE * (float)canvas->width);
    const int stride = (int)clamp_float(ceilf(room / projection_pixels(projection, step)), 1, 1e4F);
    for (int row = (arrows->rows - 1) % stride / 2; row < arrows->rows; row += stride)
        for (int column = (arrows->columns - 1) % stride / 2; column < arrows->columns;
             column += stride) {
            const struct arrow arrow = arrows->items[row * arrows->columns + column];
            const float length = min_float(vec3_length(arrow.vector), 1);
            const vec3 middle =
                vec3_add_scaled(vec3_add_scaled(arrows->first, arrows->across, (float)column),
                                arrows->up, (float)row);
            /* The root keeps slow arrows long enough to show their direction. */
            const vec3 half = vec3_scale(vec3_normalize(arrow.vector),
                                         0.42F * sqrtf(length) * step * (float)stride);
            if (length >= MIN_LENGTH)
                paint_arrow(
                    (struct line){vec3_sub(middle, half), vec3_add(middle, half), arrow.color},
                    projection, canvas);
        }
}

struct arrow *arrows_add(struct display_list *list, struct arrows arrows) {
    arrows.items = DISPLAY_NEW(list, struct arrow, (size_t)arrows.columns * (size_t)arrows.rows);
    return arrows.items && display_list_add(list, PASS_MARKS, paint, &arrows, sizeof arrows)
               ? arrows.items
               : NULL;
}
