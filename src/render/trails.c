#include "kinetty/render/trails.h"

#include "kinetty/render/lines.h"

#include <assert.h>

/* Points are skipped until a segment is this many pixels long. ASCII needs longer ones, to tell
 * their direction. */
static const float SHORTEST_SEGMENT = 2.5F, SHORTEST_ASCII_SEGMENT = 5;
/* A dot or a stroke cannot be made much dimmer than this, so the trail ends there. */
static const float FAINTEST_DOT = 0.04F, FAINTEST_STROKE = 0.1F;
/* ASCII has room for about this many whole trails in strokes, and this many in full stops. */
static const float STROKED_TRAILS = 3, DOTTED_TRAILS = 12;

struct trails {
    struct trail *items;
    size_t count, length;
};

static void paint_character(vec3 point, char glyph, rgb color, const struct projection *projection,
                            struct canvas *canvas) {
    struct projected at;
    if (project(projection, point, &at))
        canvas_stroke(canvas, at, glyph, color);
}

static void paint_trail(const struct trails *trails, const struct trail *trail,
                        const struct projection *projection, struct canvas *canvas) {
    const bool ascii = canvas->shape.ascii, image = canvas->shape.image;
    const float faintest = ascii ? FAINTEST_STROKE : image ? 0 : FAINTEST_DOT;
    const float shortest = (ascii && !trail->dotted ? SHORTEST_ASCII_SEGMENT : SHORTEST_SEGMENT) /
                           projection_pixels(projection, 1);
    size_t from = 0; /* outside the thing at its head, on which it would be a blemish */
    while (from + 1 < trail->count &&
           vec3_distance(trail->points[from + 1], trail->points[0]) < trail->radius)
        from++;
    for (size_t to = from + 1; to < trail->count; to++) {
        const float age = (float)from / (float)trails->length;
        const float level = lerp(trail->head, trail->tail, age);
        const float clutter = ascii ? age * (float)trails->count : 0;
        if (level < faintest || clutter > DOTTED_TRAILS)
            return;
        const vec3 start = trail->points[from], end = trail->points[to];
        if (to + 1 < trail->count && vec3_distance(start, end) < shortest)
            continue;
        const rgb color = rgb_scale(trail->color, level);
        if (clutter > STROKED_TRAILS || (ascii && trail->dotted))
            paint_character(end, '.', color, projection, canvas);
        else
            line_paint((struct line){start, end, color}, projection, canvas);
        from = to;
    }
}

/* Strokes replace whole cells, and would wipe out a small body. So it is written over them. */
static void paint_head(const struct trail *trail, char small, const struct projection *projection,
                       struct canvas *canvas) {
    struct projected head;
    if (!project(projection, trail->points[0], &head))
        return;
    const float size = trail->radius * projection_shrink(projection, head.depth);
    const float wide = size * projection->focal_x, tall = size * projection->focal_y;
    const struct pixel_box box =
        canvas_clip(canvas, head.x - wide, head.y - tall, head.x + wide, head.y + tall);
    const int width = canvas->shape.cell_width, height = canvas->shape.cell_height;
    head.depth -= 4 * projection->radius;
    canvas_stroke(canvas, head, wide > (float)width ? '@' : small, trail->color);
    for (int row = box.top / height; row * height < box.bottom; row++) {
        for (int column = box.left / width; column * width < box.right; column++) {
            const struct projected at = {((float)column + 0.5F) * (float)width,
                                         ((float)row + 0.5F) * (float)height, head.depth};
            if (wide > (float)width &&
                hypotf((at.x - head.x) / wide, (at.y - head.y) / tall) < 1.15F)
                canvas_stroke(canvas, at, '@', trail->color);
        }
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct trails *trails = data;
    for (size_t i = 0; i < trails->count; i++) {
        paint_trail(trails, &trails->items[i], projection, canvas);
        if (canvas->shape.ascii && trails->items[i].radius > 0)
            paint_head(&trails->items[i], (float)trails->count > DOTTED_TRAILS ? '*' : 'O',
                       projection, canvas);
    }
}

struct trail *trails_add(struct display_list *list, size_t count, size_t length) {
    const struct trails trails = {DISPLAY_NEW(list, struct trail, count), count, length};
    vec3 *points = DISPLAY_NEW(list, vec3, count * length);
    if (!trails.items || !points)
        return NULL;
    for (size_t i = 0; i < count; i++)
        trails.items[i] = (struct trail){points + i * length, length};
    return display_list_add(list, PASS_MARKS, paint, &trails, sizeof trails) ? trails.items : NULL;
}

struct trail_history trail_history_make(struct arena *arena, size_t count, size_t length,
                                        uint64_t steps_between) {
    assert(length > 0 && steps_between > 0);
    return (struct trail_history){ARENA_NEW(arena, vec3, count * length), count, length,
                                  steps_between};
}

/* Rounded up, so that the newest point follows the thing until it is due to stay. */
static uint64_t point_of(const struct trail_history *history, uint64_t step) {
    return (step + history->steps_between - 1) / history->steps_between;
}

void trail_history_record(const struct trail_history *history, size_t thing, uint64_t step,
                          vec3 position) {
    assert(thing < history->count);
    history->points[thing * history->length + point_of(history, step) % history->length] = position;
}

struct bounds trail_history_bounds(const struct trail_history *history, uint64_t step) {
    struct bounds bounds = bounds_empty();
    for (size_t thing = 0; thing < history->count; thing++)
        for (size_t n = 0; n < history->length && n <= point_of(history, step); n++)
            bounds = bounds_add_point(bounds, history->points[thing * history->length + n]);
    return bounds;
}

struct trail *trails_add_history(struct display_list *list, const struct trail_history *history,
                                 uint64_t step, size_t length) {
    assert(length > 0 && length <= history->length);
    const uint64_t newest = point_of(history, step);
    const size_t kept = newest < length ? (size_t)newest + 1 : length;
    struct trail *trails = trails_add(list, history->count, length);
    for (size_t thing = 0; trails && thing < history->count; thing++) {
        const vec3 *ring = history->points + thing * history->length;
        trails[thing] = (struct trail){trails[thing].points, kept, rgb_gray(1), .head = 1};
        for (size_t age = 0; age < kept; age++)
            trails[thing].points[age] = ring[(newest - age) % history->length];
    }
    return trails;
}
