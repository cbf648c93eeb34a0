/* A burst of burning fuel from the floor, let off again each time the last one has drifted away. */
#include "fire.h"

enum { LUMPS = 7 };

static const double PERIOD = 2.4, BURST = 0.7;
static const float LUMP_RADIUS = 0.24F, CLOUD_RADIUS = 0.22F;
static const float RISE_SPEED = 1.6F, THROW_SPEED = 0.4F, GUSTS_A_SECOND = 14;
static const float SPARK_HEAT = 1400;

static void feed(struct gas_scene *scene) {
    if (!gas_scene_in_pulse(scene, PERIOD, BURST))
        return;
    const float jitter = scene_float(scene->context, GAS_PARAM_JITTER);
    for (uint64_t lump = 0; lump < LUMPS; lump++) {
        const float angle = 2 * PI_F * (float)lump / LUMPS;
        const vec3 way =
            vec3_add_scaled((vec3){cosf(angle), sinf(angle), 0},
                            gas_scene_gust(scene, lump, GUSTS_A_SECOND), 1.6F * jitter);
        const struct gas_puff puff = {vec3_add_scaled((vec3){0, 0, 0.25F}, way, CLOUD_RADIUS),
                                      {LUMP_RADIUS, LUMP_RADIUS, LUMP_RADIUS},
                                      {[GAS_HEAT] = SPARK_HEAT, [GAS_FUEL] = 1},
                                      vec3_add_scaled((vec3){0, 0, RISE_SPEED}, way, THROW_SPEED),
                                      .grip = 1};
        gas_add_puff(&scene->gas, &puff);
        gas_scene_seed(scene, &puff, (float)(PERIOD / BURST) / LUMPS, (float)PERIOD);
    }
}

const struct hearth fire_fireball = {
    .box_height = 3.2F,
    .typical_speed = 2.5F,
    .draught = 0.2F,
    .sparks_a_second = 3000,
    .look = {{{0.1F, 0.09F, 0.09F},
              .extinction = 6,
              .flame = 7,
              .haze = 0.12F,
              .rim = 0.07F,
              .lamp = 0.1F},
             2.2F,
             {-1, -0.6F, 0},
             {1, 0.4F, 3}},
    .lamp_power = 30,
    .feed = feed,
};
