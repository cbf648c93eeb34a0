/* A vortex cannon. A slug of air leaves the muzzle, and its smoky rim rolls up into a ring. */
#include "smoke.h"

#include "kinetty/render/rod.h"

enum { RIM_PUFFS = 24, BARREL_COLOR = 0x3f8fd8, BORE_COLOR = 0x3a4660 };

static const float BOX_HEIGHT = 1.5F;
static const vec3 MUZZLE = {-1.35F, 0, 0.75F};
static const float BORE = 0.34F, BARREL_LENGTH = 0.35F;
static const double PERIOD = 1.9, PULSE = 0.12;
static const float PULSE_SPEED = 3.2F;

static const struct gas_look LOOK = {
    {{0.9F, 0.9F, 0.92F}, .extinction = 40, .haze = 0.22F, .rim = 0.06F},
    2.1F,
    {-1.75F, -0.3F, 0.1F},
    {1.4F, 0.3F, 1.3F}};

static bool set_up(struct scene_context *context, struct gas_setup *setup, struct error *error) {
    (void)error;
    *setup = gas_scene_setup(context, BOX_HEIGHT);
    return true;
}

static void fire(struct gas_scene *scene) {
    const float jitter = scene_float(scene->context, GAS_PARAM_JITTER);
    const vec3 aim = {1, jitter * gas_scene_wobble(scene, 0, 1),
                      jitter * gas_scene_wobble(scene, 1, 1)};
    gas_add_puff(&scene->gas, &(struct gas_puff){MUZZLE,
                                                 {0.12F, 1.15F * BORE, 1.15F * BORE},
                                                 .velocity = vec3_scale(aim, PULSE_SPEED),
                                                 .grip = 1});
    for (int n = 0; n < RIM_PUFFS; n++) {
        const float angle = 2 * PI_F * (float)n / RIM_PUFFS;
        const struct gas_puff puff = {
            vec3_add_scaled(MUZZLE, (vec3){0.15F, cosf(angle), sinf(angle)}, BORE),
            {0.09F, 0.09F, 0.09F},
            {[GAS_SMOKE] = 1}};
        gas_add_puff(&scene->gas, &puff);
        gas_scene_seed(scene, &puff, (float)(PERIOD / PULSE) / RIM_PUFFS, 3 * (float)PERIOD);
    }
}

static void step(struct gas_scene *scene) {
    const struct gas_rules rules = gas_scene_rules(scene);
    gas_scene_transport(scene, &rules);
    if (gas_scene_in_pulse(scene, PERIOD, PULSE))
        fire(scene);
    gas_respond(&scene->gas, &rules);
}

static void draw(const struct gas_scene *scene, struct display_list *list) {
    gas_scene_draw(scene, &LOOK, list);
    if (!gas_scene_shows_slice(scene))
        rod_add(list, (struct rod){vec3_add(MUZZLE, (vec3){-BARREL_LENGTH, 0, 0}), MUZZLE, BORE,
                                   rgb_from_hex(BARREL_COLOR), rgb_from_hex(BORE_COLOR)});
}

const struct smoke_flow smoke_ring = {set_up, step, draw, 1};
