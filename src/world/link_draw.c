#include "kinetty/world/link_draw.h"

#include "kinetty/render/coils.h"
#include "kinetty/render/labels.h"

enum { ROPE_SEGMENTS = 8, MIN_LINKS_FOR_LEGEND = 3 };

static bool shows_force(const struct drawn_link *link) {
    return isnan(link->keys->color.r);
}

static bool is_slack(const struct drawn_link *link) {
    return link->keys->kind == LINK_ROPE &&
           vec3_distance(link->from, link->to) < 0.995F * link->length;
}

/* A parabola of about the rope's length. It is only drawn: a rope has no mass. */
static void add_slack_rope(struct coils *coils, const struct drawn_link *link, struct coil piece) {
    const float span = vec3_distance(link->from, link->to);
    const float sag = 0.45F * sqrtf(link->length * link->length - span * span);
    piece.axis.to = link->from;
    for (int i = 1; i <= ROPE_SEGMENTS; i++) {
        const float t = (float)i / ROPE_SEGMENTS;
        piece.axis.from = piece.axis.to;
        piece.axis.to = vec3_lerp(link->from, link->to, t);
        piece.axis.to.z -= 4 * sag * t * (1 - t);
        coils->items[coils->count++] = piece;
    }
}

static struct coil coil_of(const struct drawn_link *link, float full_force) {
    const struct link_definition *keys = link->keys;
    const float load = full_force > 0 ? link->force / full_force : 0;
    const rgb color = shows_force(link) ? colormap_for_lines(COLORMAP_DIVERGING, 0.5F + 0.5F * load)
                                        : keys->color;
    const float radius = keys->kind != LINK_SPRING ? 0
                         : isnan(keys->radius)     ? 0.42F * link->body_size
                                                   : keys->radius;
    return (struct coil){
        {link->from, link->to, color}, radius, keys->wire > 0 ? 1 : COIL_TURNS, keys->wire};
}

void links_draw(const struct drawn_link *links, size_t count, struct display_list *list) {
    size_t pieces = 0, colored = 0;
    float full_force = 0;
    for (size_t i = 0; i < count; i++) {
        pieces += is_slack(&links[i]) ? ROPE_SEGMENTS : 1;
        colored += shows_force(&links[i]);
        if (shows_force(&links[i]))
            full_force = max_float(fabsf(links[i].force), full_force);
    }
    /* Rounded up, so that the scale seldom changes. */
    if (full_force > 0)
        full_force = (float)(1 / labels_round_length(1.0 / full_force));
    const bool kilo = full_force >= 1000;
    const double end = kilo ? full_force / 1000 : full_force;
    struct coils *coils = coils_add(list, pieces);
    for (size_t i = 0; coils && i < count; i++)
        if (is_slack(&links[i]))
            add_slack_rope(coils, &links[i], coil_of(&links[i], full_force));
        else
            coils->items[coils->count++] = coil_of(&links[i], full_force);
    if (colored >= MIN_LINKS_FOR_LEGEND && full_force > 0)
        labels_add_hue_bar(list, kilo ? "tension, kN" : "tension, N", COLORMAP_DIVERGING, -end,
                           end);
}
