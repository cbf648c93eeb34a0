/* The picture: the tank, what is in it, and the water as a liquid or as particles. */
#include "water.h"

#include "kinetty/render/color_scale.h"
#include "kinetty/render/floor.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/spheres.h"

static const float TOP_SPEED = 2;       /* of the colours, in wave speeds */
static const float TOP_PRESSURE = 1.5F; /* in those at the bottom of water at rest */

/* From the tank's left end to this x. */
static void add_floor(const struct water *water, float right, struct display_list *list) {
    const vec3 far = {right, water->high.y, water->low.z}, size = vec3_sub(far, water->low);
    if (size.x > 0)
        floor_add(list, (struct floor_style){.center = vec3_lerp(water->low, far, 0.5F),
                                             .half_x = 0.5F * size.x,
                                             .half_y = 0.5F * size.y,
                                             .color = rgb_from_hex(FLOOR_COLOR),
                                             .square = true});
}

static void add_particles(const struct water *water, bool by_speed, struct display_list *list) {
    const struct pfluid *fluid = &water->fluid;
    const float wave = water_wave_speed(water);
    const float top = by_speed ? TOP_SPEED * wave : TOP_PRESSURE * wave * wave;
    const enum colormap map = by_speed ? COLORMAP_OCEAN : COLORMAP_HEAT;
    const struct color_scale scale = color_scale_make(map, 0, top, false);
    struct sphere *spheres = spheres_add(list, fluid->count);
    for (size_t i = 0; spheres && i < fluid->count; i++) {
        const float value = by_speed ? vec3_length(fluid->velocity[i]) : fluid->pressure[i];
        spheres[i] = (struct sphere){fluid->position[i], 0.5F * fluid->spacing,
                                     color_scale_at(&scale, value)};
    }
    labels_add_color_bar(list, by_speed ? "speed" : "pressure/density", map, 0, top);
}

void water_draw(void *state, struct display_list *list) {
    const struct water *water = state;
    const int show = scene_int(water->context, WATER_SHOW);
    water_draw_solids(water, list);
    lines_add_box(list, water->low, water->high, rgb_from_hex(GLASS_COLOR));
    if (show == SHOW_LIQUID) {
        add_floor(water, water->fluid.tank.low.x, list); /* the liquid brings the rest */
        water_draw_surface(water, list);
    } else {
        add_floor(water, water->high.x, list);
        add_particles(water, show == SHOW_SPEED, list);
    }
    list->framing = framing_of_box(water->low, water->high);
    const struct turn turn = water_turn(water);
    turn_display_list(list, turn);
    list->framing.center = turn.pivot; /* a camera that followed a shake would hide it */
}
