/* Warm smoke from a chimney, alone or under a ball. */
#include "smoke.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/mesh.h"
#include "kinetty/render/spheres.h"

enum { JETS = 5, BRICK_COLOR = 0xc4552e, SOOT_COLOR = 0x2a2624, BALL_COLOR = 0x2f8fe8 };

static const float BOX_HEIGHT = 2.4F;
static const float CHIMNEY_HEIGHT = 0.42F, CHIMNEY_RADIUS = 0.15F;
static const float JET_SPEED = 1.4F;
static const float GUSTS_A_SECOND = 4;
static const double PUFF_PERIOD = 0.9, PUFF_LENGTH = 0.4;
static const float BETWEEN_PUFFS = 0.3F; /* of the speed in one */
static const float TRACER_LIFETIME = 3.5F;
static const vec3 BALL_CENTER = {0, -0.13F, 1.15F};
static const float BALL_RADIUS = 0.3F;
static const float THINNING_ROUND_BALL = 0.3F; /* or the smoke would hide it */

static const struct gas_look LOOK = {
    {{0.9F, 0.9F, 0.92F}, .extinction = 50, .haze = 0.025F, .rim = 0.12F},
    1.5F,
    {-0.7F, -0.3F, 0},
    {0.7F, 0.3F, 2.3F}};

static bool set_up_plume(struct scene_context *context, struct gas_setup *setup,
                         struct error *error) {
    (void)error;
    *setup = gas_scene_setup(context, BOX_HEIGHT);
    return true;
}

static bool set_up_obstacle(struct scene_context *context, struct gas_setup *setup,
                            struct error *error) {
    set_up_plume(context, setup, error);
    setup->ball_center = BALL_CENTER;
    setup->ball_radius = BALL_RADIUS;
    return true;
}

/* Jets that gust and lean each in its own way, so that the column never settles. */
static struct gas_puff jet(const struct gas_scene *scene, uint64_t index) {
    const float jitter = scene_float(scene->context, GAS_PARAM_JITTER);
    const float angle = 2 * PI_F * (float)index / JETS, size = 0.62F * CHIMNEY_RADIUS;
    const vec3 outwards = {cosf(angle), sinf(angle), 0};
    const vec3 gust = gas_scene_gust(scene, index, GUSTS_A_SECOND);
    const vec3 steady = vec3_add_scaled((vec3){0, 0, 1}, outwards, 0.15F);
    const float speed =
        JET_SPEED * (gas_scene_in_pulse(scene, PUFF_PERIOD, PUFF_LENGTH) ? 1 : BETWEEN_PUFFS);
    return (struct gas_puff){
        vec3_add_scaled((vec3){0, 0, CHIMNEY_HEIGHT + 0.04F}, outwards, 0.5F * CHIMNEY_RADIUS),
        {size, size, 0.08F},
        {[GAS_SMOKE] = 1},
        vec3_scale(vec3_add_scaled(steady, gust, 2.2F * jitter), speed),
        .grip = 1};
}

static void step(struct gas_scene *scene) {
    const struct gas_rules rules = gas_scene_rules(scene);
    gas_scene_transport(scene, &rules);
    for (uint64_t index = 0; index < JETS; index++) {
        const struct gas_puff puff = jet(scene, index);
        gas_add_puff(&scene->gas, &puff);
        gas_scene_seed(scene, &puff, 1.0F / JETS, TRACER_LIFETIME);
    }
    gas_respond(&scene->gas, &rules);
}

/* In ASCII only its edges tell the chimney from the smoke. */
static void paint_edges(const void *data, const struct projection *projection,
                        struct canvas *canvas) {
    static const float signs[] = {1, 1, -1, -1, 1, 1};
    const float reach = 1.04F * *(const float *)data;
    const rgb color = rgb_from_hex(BRICK_COLOR);
    for (int n = 0; n < 4 && canvas->shape.ascii; n++) {
        const vec3 corner = {reach * signs[n], reach * signs[n + 1], CHIMNEY_HEIGHT};
        const vec3 next = {reach * signs[n + 1], reach * signs[n + 2], CHIMNEY_HEIGHT};
        line_paint((struct line){corner, {corner.x, corner.y, 0}, color}, projection, canvas);
        line_paint((struct line){corner, next, color}, projection, canvas);
    }
}

static void draw_chimney(struct display_list *list) {
    const float half = 1.3F * CHIMNEY_RADIUS, bore = 0.85F * half;
    const vec3 stack[] = {{half, 0, 0}, {0, half, 0}, {0, 0, CHIMNEY_HEIGHT / 2}};
    const vec3 flue[] = {{bore, 0, 0}, {0, bore, 0}, {0, 0, 0.005F}};
    mesh_add_box(list, stack[2], stack, rgb_from_hex(BRICK_COLOR));
    mesh_add_box(list, (vec3){0, 0, CHIMNEY_HEIGHT}, flue, rgb_from_hex(SOOT_COLOR));
    display_list_add(list, PASS_MARKS, paint_edges, &half, sizeof half);
}

static void draw(const struct gas_scene *scene, struct display_list *list) {
    const struct gas_setup *setup = &scene->gas.setup;
    struct gas_look look = LOOK;
    look.volume.extinction *= setup->ball_radius > 0 ? THINNING_ROUND_BALL : 1;
    gas_scene_draw(scene, &look, list);
    if (!gas_scene_shows_slice(scene))
        draw_chimney(list);
    struct sphere *ball = setup->ball_radius > 0 ? spheres_add(list, 1) : NULL;
    if (ball)
        *ball = (struct sphere){setup->ball_center, setup->ball_radius, rgb_from_hex(BALL_COLOR)};
}

const struct smoke_flow smoke_plume = {set_up_plume, step, draw, 1};
const struct smoke_flow smoke_obstacle = {set_up_obstacle, step, draw, 1};
