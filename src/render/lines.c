#include "kinetty/render/lines.h"

#include "light.h"

/* Lines are pulled this much of the framing's radius nearer, to show on a surface they lie in. */
static const float DEPTH_BIAS = 0.02F;

/* Narrows [*enter, *leave] to where start + t * change lies between 0 and limit. */
static void clip_axis(float start, float change, float limit, float *enter, float *leave) {
    const float at_zero = -start / change, at_limit = (limit - start) / change;
    *enter = max_float(min_float(at_zero, at_limit), *enter);
    *leave = min_float(max_float(at_zero, at_limit), *leave);
}

static bool clip_to_near_plane(vec3 *from, vec3 *to, float near) {
    const bool from_inside = from->z >= near, to_inside = to->z >= near;
    if (from_inside != to_inside)
        *(from_inside ? to : from) = vec3_lerp(*from, *to, (near - from->z) / (to->z - from->z));
    return from_inside || to_inside;
}

char line_glyph(float columns, float rows, float drop) {
    if (fabsf(rows) < 0.4F * fabsf(columns))
        return drop > 0.66F ? '_' : drop < 0.2F ? '\'' : '-';
    if (fabsf(columns) < 0.45F * fabsf(rows))
        return '|';
    return columns * rows > 0 ? '\\' : '/';
}

static float center_of_cell(float pixel, float cell_size) {
    return (floorf(pixel / cell_size) + 0.5F) * cell_size;
}

/* One character for each column or each row that the line crosses, so that it stays thin. */
static void stroke(struct canvas *canvas, struct projected at, vec3 change, rgb color,
                   bool zigzag) {
    const float width = (float)canvas->shape.cell_width, height = (float)canvas->shape.cell_height;
    const float columns = change.x / width, rows = change.y / height;
    const bool level = fabsf(columns) >= fabsf(rows);
    const float off_center =
        level ? at.x - center_of_cell(at.x, width) : at.y - center_of_cell(at.y, height);
    if (fabsf(off_center) > 0.5F)
        return;
    if (zigzag)
        canvas_stroke(canvas, at, level ? 'w' : 'z', color);
    else
        canvas_stroke(canvas, at, line_glyph(columns, rows, at.y / height - floorf(at.y / height)),
                      color);
}

void line_paint(struct line line, const struct projection *projection, struct canvas *canvas) {
    vec3 from = projection_to_view(projection, line.from);
    vec3 to = projection_to_view(projection, line.to);
    if (!clip_to_near_plane(&from, &to, projection->near))
        return;
    const struct projected a = projection_from_view(projection, from);
    const struct projected b = projection_from_view(projection, to);
    const vec3 change = {b.x - a.x, b.y - a.y, 0};
    float enter = 0, leave = 1;
    clip_axis(a.x, change.x, (float)canvas->width, &enter, &leave);
    clip_axis(a.y, change.y, (float)canvas->height, &enter, &leave);
    if (!(enter <= leave))
        return;
    const float length = max_float(fabsf(change.x), fabsf(change.y)) * (leave - enter);
    const int steps = 1 + (int)clamp_float(length, 0, (float)(canvas->width + canvas->height));
    const float shrink_a = projection_shrink(projection, a.depth);
    const float shrink_b = projection_shrink(projection, b.depth);
    for (int step = 0; step <= steps; step++) {
        const float t = lerp(enter, leave, (float)step / (float)steps);
        const float depth = lerp(a.depth, b.depth, t * shrink_b / lerp(shrink_a, shrink_b, t));
        const struct projected at = {a.x + change.x * t, a.y + change.y * t,
                                     depth - DEPTH_BIAS * projection->radius};
        const rgb color =
            rgb_scale(line.color, light_depth_cue(depth, projection->distance, projection->radius));
        if (canvas->shape.ascii)
            stroke(canvas, at, change, color, line.zigzag);
        else
            canvas_mark(canvas, at, color, 1);
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct lines *lines = data;
    if (lines->is_detail && canvas->shape.ascii)
        return;
    for (size_t i = 0; i < lines->count; i++)
        line_paint(lines->items[i], projection, canvas);
}

struct lines *lines_add(struct display_list *list, size_t count) {
    const struct lines lines = {DISPLAY_NEW(list, struct line, count), count};
    return lines.items ? display_list_add(list, PASS_MARKS, paint, &lines, sizeof lines) : NULL;
}

static vec3 box_corner(vec3 low, vec3 high, int corner) {
    return (vec3){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                  corner & 4 ? high.z : low.z};
}

void lines_add_edges(struct display_list *list, const vec3 corners[8], rgb color) {
    struct lines *lines = lines_add(list, 12);
    if (!lines)
        return;
    struct line *edge = lines->items;
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                *edge++ = (struct line){corners[corner], corners[corner | axis], color};
}

void lines_add_box(struct display_list *list, vec3 low, vec3 high, rgb color) {
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = box_corner(low, high, corner);
    lines_add_edges(list, corners, color);
}
