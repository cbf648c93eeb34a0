#include "kinetty/render/trails.h"

#include "kinetty/render/lines.h"

/* Points are skipped until a segment is this many pixels long. ASCII needs longer ones, to tell
 * their direction. */
static const float SHORTEST_SEGMENT = 2.5F, SHORTEST_ASCII_SEGMENT = 5;
/* A dot or a stroke cannot be made much dimmer than this, so the trail ends there. */
static const float FAINTEST_DOT = 0.04F, FAINTEST_STROKE = 0.1F;

struct trails {
    struct trail *items;
    size_t count, length;
};

static void paint_trail(const struct trail *trail, size_t length,
                        const struct projection *projection, struct canvas *canvas) {
    const bool ascii = canvas->shape.ascii, image = canvas->shape.cell_width == 1;
    const float faintest = ascii ? FAINTEST_STROKE : image ? 0 : FAINTEST_DOT;
    const float shortest =
        (ascii ? SHORTEST_ASCII_SEGMENT : SHORTEST_SEGMENT) /
        (projection->focal_x * projection_shrink(projection, projection->distance));
    size_t from = 0;
    for (size_t to = 1; to < trail->count; to++) {
        const float level = lerp(trail->head, trail->tail, (float)from / (float)length);
        if (level < faintest)
            return;
        const vec3 start = trail->points[from], end = trail->points[to];
        if (to + 1 < trail->count && vec3_distance(start, end) < shortest)
            continue;
        line_paint((struct line){start, end, rgb_scale(trail->color, level)}, projection, canvas);
        from = to;
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct trails *trails = data;
    for (size_t i = 0; i < trails->count; i++)
        paint_trail(&trails->items[i], trails->length, projection, canvas);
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
