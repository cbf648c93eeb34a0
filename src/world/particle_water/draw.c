/* The picture: the tank, what is in it, and the water as a liquid or as particles. */
#include "particle_water.h"

#include "kinetty/render/color_scale.h"
#include "kinetty/render/floor.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/spheres.h"

static const float TOP_SPEED = 2;       /* of the colours, in wave speeds */
static const float TOP_PRESSURE = 1.5F; /* in those at the bottom of water at rest */

/* From the tank's left end to this x. */
static void add_floor(const struct particle_water *water, float right, struct display_list *list) {
    const vec3 far = {right, water->world->room.high.y, water->world->room.low.z},
               size = vec3_sub(far, water->world->room.low);
    if (size.x > 0)
        floor_add(list, (struct floor_style){.center = vec3_lerp(water->world->room.low, far, 0.5F),
                                             .half_x = 0.5F * size.x,
                                             .half_y = 0.5F * size.y,
                                             .color = rgb_from_hex(FLOOR_COLOR),
                                             .square = true});
}

static void add_particles(const struct particle_water *water, bool by_speed,
                          struct display_list *list) {
    const struct particle_fluid *fluid = &water->fluid;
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

/* Without colour, brightness cannot tell a solid from water: it gets a letter that water lacks.
 * The data is how much nearer the letters count, which lets them show through water. */
static void hatch(const void *data, const struct projection *projection, struct canvas *canvas) {
    (void)projection;
    const float *nearer = data;
    const struct canvas_shape shape = canvas->shape;
    for (int y = shape.cell_height / 2; shape.ascii && y < canvas->height; y += shape.cell_height) {
        for (int x = 0; x < canvas->width; x += shape.cell_width) {
            const struct pixel pixel = canvas->pixels[canvas_index(canvas, x, y)];
            if (pixel.depth < INFINITY)
                canvas_stroke(canvas, (struct projected){(float)x, (float)y, pixel.depth - *nearer},
                              '#', pixel.color);
        }
    }
}

void water_draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    const struct particle_water *water = state;
    const struct bounds room = water->world->room;
    const int show = water_settings(water)->show;
    const float nearer = vec3_length(water_room(water));
    display_list_add(list, PASS_OPAQUE, hatch, &nearer, sizeof nearer);
    if (water->world->definition->edges)
        lines_add_box(list, room.low, room.high, rgb_from_hex(GLASS_COLOR));
    if (show == SHOW_LIQUID) {
        add_floor(water, water->fluid.tank.low.x, list); /* the liquid brings the rest */
        water_draw_surface(water, list);
    } else {
        add_floor(water, room.high.x, list);
        add_particles(water, show == SHOW_SPEED, list);
    }
}
