/* A lumpy cloud of fuel, let off again each time the last one has drifted away. */
#include "fire.h"

enum { LUMPS = 9 };

static const double PERIOD = 2.6;
static const float LUMP_RADIUS = 0.24F, CLOUD_RADIUS = 0.25F, THROW_SPEED = 2.5F;
static const float SPARK_HEAT = 1300;

static void feed(struct gas_scene *scene) {
    if (!gas_scene_is_due(scene, PERIOD))
        return;
    const float jitter = scene_float(scene->context, GAS_PARAM_JITTER);
    for (uint64_t lump = 0; lump < LUMPS; lump++) {
        const vec3 way = vec3_normalize((vec3){gas_scene_wobble(scene, 3 * lump, 1),
                                               gas_scene_wobble(scene, 3 * lump + 1, 1),
                                               gas_scene_wobble(scene, 3 * lump + 2, 1)});
        const vec3 offset = vec3_scale(way, min_float(2 * jitter, 2));
        const struct gas_puff puff = {vec3_add_scaled((vec3){0, 0, 0.45F}, offset, CLOUD_RADIUS),
                                      {LUMP_RADIUS, LUMP_RADIUS, LUMP_RADIUS},
                                      {[GAS_HEAT] = SPARK_HEAT, [GAS_FUEL] = 1},
                                      vec3_scale(offset, THROW_SPEED),
                                      .grip = 1};
        const float steps_alive = (float)(PERIOD / scene_param(scene->context, PARAM_DT));
        gas_add_puff(&scene->gas, &puff);
        gas_scene_seed(scene, &puff, steps_alive / LUMPS, (float)PERIOD);
    }
}

const struct hearth fire_fireball = {
    .box_height = 3.2F,
    .typical_speed = 2.5F,
    .draught = 0.2F,
    .sparks_a_second = 1200,
    .look = {{{0.3F, 0.29F, 0.3F}, .extinction = 9, .flame = 12, .rim = 0.07F, .lamp = 0.25F},
             2.2F,
             {-1, -0.4F, 0},
             {1, 0.4F, 3}},
    .lamp_power = 60,
    .feed = feed,
};
