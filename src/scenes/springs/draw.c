#include "springs.h"

#include "kinetty/render/coils.h"
#include "kinetty/render/spheres.h"

static const rgb COLORS[COLOR_OF_PROP + 1] = {
    {1.1F, 0.01F, 0.01F},
    {1, 0.01F, 0.85F},
    {0.01F, 0.22F, 1.2F},
    {0.01F, 0.85F, 1},
    {0.01F, 0.9F, 0.02F},
    {1.1F, 0.8F, 0.01F},
    [COLOR_OF_PROP] = {0.85F, 0.9F, 1},
};

static const rgb FIXED = {0.45F, 0.45F, 0.45F}, EDGE = {0.16F, 0.22F, 0.34F},
                 STRING = {0.5F, 0.5F, 0.45F};
static const rgb BRASS = {1, 0.6F, 0.1F};

static const float RED_STRAIN = 1.5F;
static const float CHAIN_END_SHINE = 0.8F;
static const float SLINKY_RADIUS = 90, SLINKY_WIRE = 3.8F;
static const int COIL_TURNS = 6;

/* The masses of a slinky and of a whole jelly are not drawn as balls. */
static bool is_hidden(const struct springs *springs, int32_t mass, bool hide_props) {
    return !web_has_mass(&springs->web, mass) ||
           (hide_props && springs->color[mass] == COLOR_OF_PROP &&
            web_is_free(&springs->web, mass));
}

static void draw_balls(const struct springs *springs, bool hide_props, struct display_list *list) {
    const struct web *web = &springs->web;
    size_t count = 0;
    for (int32_t i = 0; i < web->masses.end; i++)
        count += !is_hidden(springs, i, hide_props);
    struct sphere *sphere = spheres_add(list, count);
    for (int32_t i = 0; sphere && i < web->masses.end; i++) {
        if (is_hidden(springs, i, hide_props))
            continue;
        const bool fixed = !web_is_free(web, i);
        *sphere++ = (struct sphere){
            web_position(web, i), web->masses.radius[i], fixed ? FIXED : COLORS[springs->color[i]],
            i == springs->chain_end ? CHAIN_END_SHINE : 0, .letter = fixed ? '#' : 0};
    }
}

static struct coil coil_of(const struct springs *springs, int32_t link) {
    const struct web *web = &springs->web;
    const int32_t a = web->links.a[link], b = web->links.b[link];
    const vec3 from = web_position(web, a), to = web_position(web, b);
    if (web->links.stiffness[link] >= STRING_STIFFNESS)
        return (struct coil){{from, to, STRING}};
    if (springs->context->preset == SPRINGS_SLINKY && springs_joins_props(springs, link))
        return (struct coil){
            {from, to, rgb_scale(rgb_from_hue(0.8F * (float)a / SLINKY_MASSES), 1.3F)},
            SLINKY_RADIUS,
            1,
            SLINKY_WIRE};
    const float radius = 0.42F * min_float(web->masses.radius[a], web->masses.radius[b]);
    return (struct coil){{from, to, web_strain_color(web, link, RED_STRAIN)},
                         springs_joins_props(springs, link) ? 0 : radius,
                         COIL_TURNS};
}

static void draw_links(const struct springs *springs, bool hide_props, struct display_list *list) {
    struct coils *coils = coils_add(list, (size_t)springs->web.links.end);
    for (int32_t i = 0; coils && i < springs->web.links.end; i++)
        if (web_has_link(&springs->web, i) && !(hide_props && springs_joins_props(springs, i)))
            coils->items[coils->count++] = coil_of(springs, i);
}

/* Two arches, whose bars run through the hooks. */
static void draw_cradle_frame(struct display_list *list) {
    const float radius = 0.05F, half_length = 2.45F;
    for (int side = -1; side <= 1; side += 2) {
        const vec3 left = {-half_length, (float)side * CRADLE_HALF_DEPTH, CRADLE_BAR_HEIGHT};
        const vec3 right = {half_length, left.y, left.z};
        web_add_bar(list, left, right, radius, BRASS);
        web_add_bar(list, left, (vec3){left.x, left.y, 0}, radius, BRASS);
        web_add_bar(list, right, (vec3){right.x, right.y, 0}, radius, BRASS);
    }
}

static void draw_room(const struct springs *springs, struct display_list *list) {
    const struct web *web = &springs->web;
    const struct web_box room = springs->rig->room;
    struct floor *floor = web_add_floor(list, room, true);
    for (int32_t i = 0; i < web->masses.end; i++)
        if (web_is_free(web, i))
            floor_shadow(floor, web_position(web, i), web->masses.radius[i], 0.85F);
    if (springs->context->preset == SPRINGS_CRADLE)
        draw_cradle_frame(list);
    else
        lines_add_box(list, room.low, room.high, EDGE);
    struct sphere *origin =
        springs->context->preset == SPRINGS_CLASSIC ? spheres_add(list, 1) : NULL;
    if (origin)
        *origin = (struct sphere){.radius = room.high.x / 80, .color = rgb_grey(1), .letter = 'o'};
}

void springs_draw(void *state, struct display_list *list) {
    const struct springs *springs = state;
    const struct web_box room = springs_room(springs);
    list->framing = framing_of_box(room.low, room.high);
    if (springs->rig->open)
        web_add_bar(list, (vec3){-1.3F * SLINKY_RADIUS, 0, SLINKY_TOP},
                    (vec3){1.3F * SLINKY_RADIUS, 0, SLINKY_TOP}, 2 * SLINKY_WIRE, BRASS);
    else
        draw_room(springs, list);
    const bool skinned =
        springs->context->preset == SPRINGS_JELLY && springs_draw_jelly(springs, list);
    draw_balls(springs, skinned || springs->context->preset == SPRINGS_SLINKY, list);
    draw_links(springs, skinned, list);
}
