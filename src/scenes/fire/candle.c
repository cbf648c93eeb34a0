/* A candle at its true size. Its wick gives off vapour, which burns as it rises. */
#include "fire.h"

#include "kinetty/render/rod.h"

enum { WICK_COLOR = 0x30241c, WAX_COLOR = 0xf4e2c0 };

static const float WAX_RADIUS = 0.0105F, WAX_LENGTH = 0.032F;
static const float WICK_RADIUS = 0.0007F, WICK_LENGTH = 0.008F;
static const float WICK_HEAT = 1000;
static const float TRACER_LIFETIME = 0.25F;
static const rgb LIT_WAX = {1.9F, 0.95F, 0.3F};

static void feed(struct gas_scene *scene) {
    const struct gas_puff vapour = {{0, 0, 0.0075F},
                                    {0.0042F, 0.0042F, 0.0055F},
                                    {[GAS_HEAT] = WICK_HEAT, [GAS_FUEL] = 1},
                                    {0, 0, 0.06F},
                                    .grip = 0.3F};
    gas_add_puff(&scene->gas, &vapour);
    gas_scene_seed(scene, &vapour, 1, TRACER_LIFETIME);
}

/* The gas begins at the top of the wax, which the flame shines through. */
static void draw_candle(const struct gas_scene *scene, struct display_list *list) {
    (void)scene;
    const rgb wick = rgb_from_hex(WICK_COLOR), wax = rgb_from_hex(WAX_COLOR);
    rod_add(list, (struct rod){{0, 0, 0}, {0.0006F, 0, WICK_LENGTH}, WICK_RADIUS, wick, wick});
    struct mesh *body =
        rod_add(list, (struct rod){{0, 0, -WAX_LENGTH}, {0, 0, 0}, WAX_RADIUS, wax, wax});
    for (size_t n = 0; body && n < body->vertex_count; n++) {
        struct mesh_vertex *vertex = &body->vertices[n];
        vertex->color =
            rgb_lerp(wax, LIT_WAX, smoothstep(-0.5F * WAX_LENGTH, 0, vertex->position.z));
    }
}

const struct hearth fire_candle = {
    .box_height = 0.075F,
    .typical_speed = 0.3F,
    .draught = 0.12F,
    .look = {{{0.3F, 0.3F, 0.33F}, .extinction = 100, .flame = 150, .rim = 0.1F},
             0,
             {-0.015F, -0.01F, -WAX_LENGTH},
             {0.015F, 0.01F, 0.055F}},
    .feed = feed,
    .draw_props = draw_candle,
};
