/* Warm smoke from a chimney, alone or under a ball. */
#include "smoke.h"

#include "kinetty/render/rod.h"
#include "kinetty/render/spheres.h"

enum { JETS = 5, CHIMNEY_COLOR = 0xc4552e, SOOT_COLOR = 0x2a2624, BALL_COLOR = 0xf0702a };

static const float BOX_HEIGHT = 2.4F;
static const float CHIMNEY_HEIGHT = 0.22F, CHIMNEY_RADIUS = 0.19F;
static const float JET_SPEED = 0.8F;
static const float PUFFS_A_SECOND = 3;
static const float TRACER_LIFETIME = 3.5F;
static const vec3 BALL_CENTER = {0, 0, 1.0F};
static const float BALL_RADIUS = 0.3F;

static const struct gas_look LOOK = {{{0.9F, 0.9F, 0.92F}, .extinction = 22, .rim = 0.09F},
                                     1.5F,
                                     {-0.7F, -0.3F, 0},
                                     {0.7F, 0.3F, 2.25F}};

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
    const vec3 gust = {gas_scene_wobble(scene, 3 * index, PUFFS_A_SECOND),
                       gas_scene_wobble(scene, 3 * index + 1, PUFFS_A_SECOND),
                       gas_scene_wobble(scene, 3 * index + 2, PUFFS_A_SECOND)};
    const vec3 steady = vec3_add_scaled((vec3){0, 0, 1}, outwards, 0.25F);
    return (struct gas_puff){
        vec3_add_scaled((vec3){0, 0, CHIMNEY_HEIGHT + 0.04F}, outwards, 0.5F * CHIMNEY_RADIUS),
        {size, size, 0.08F},
        {[GAS_SMOKE] = 1},
        vec3_scale(vec3_add_scaled(steady, gust, 2.4F * jitter), JET_SPEED),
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

static void draw(const struct gas_scene *scene, struct display_list *list) {
    const struct gas_setup *setup = &scene->gas.setup;
    gas_scene_draw(scene, &LOOK, list);
    if (!gas_scene_shows_slice(scene))
        rod_add(list, (struct rod){{0, 0, 0},
                                   {0, 0, CHIMNEY_HEIGHT},
                                   1.15F * CHIMNEY_RADIUS,
                                   rgb_from_hex(CHIMNEY_COLOR),
                                   rgb_from_hex(SOOT_COLOR)});
    struct sphere *ball = setup->ball_radius > 0 ? spheres_add(list, 1) : NULL;
    if (ball)
        *ball = (struct sphere){setup->ball_center, setup->ball_radius, rgb_from_hex(BALL_COLOR)};
}

const struct smoke_flow smoke_plume = {set_up_plume, step, draw, 1};
const struct smoke_flow smoke_obstacle = {set_up_obstacle, step, draw, 1};
