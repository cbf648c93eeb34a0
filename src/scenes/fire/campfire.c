/* Logs laid in a star, each giving off fuel where it leans into the middle. */
#include "fire.h"

#include "kinetty/render/rod.h"

enum { LOGS = 6, VENTS_A_LOG = 2, BARK_COLOR = 0x8a5530, SAWN_COLOR = 0xe0b070 };

static const float LOG_RADIUS = 0.055F, LOG_REACH = 0.52F, LOG_RISE = 0.1F;
static const float VENT_RADIUS = 0.062F, VENT_HEAT = 1000;
static const float FLARES_A_SECOND = 7;
static const float TRACER_LIFETIME = 1;
static const float EMBER_REACH = 0.42F;
static const rgb EMBER = {2.2F, 0.3F, 0.02F};

/* `along` runs from 0 in the middle of the fire to 1 at the log's outer end. */
static vec3 point_on_log(int log, float along) {
    const float angle = 2 * PI_F * ((float)log + 0.2F) / LOGS, reach = LOG_REACH * along;
    return (vec3){reach * cosf(angle) - LOG_RADIUS * sinf(angle),
                  reach * sinf(angle) + LOG_RADIUS * cosf(angle),
                  LOG_RADIUS + LOG_RISE * (1 - along)};
}

static void feed(struct gas_scene *scene) {
    const float jitter = scene_float(scene->context, GAS_PARAM_JITTER);
    for (int vent = 0; vent < LOGS * VENTS_A_LOG; vent++) {
        const uint64_t stream = 4 * (uint64_t)vent;
        const float flare =
            saturate(0.7F + 1.2F * jitter * gas_scene_wobble(scene, stream, FLARES_A_SECOND));
        const float along =
            (vent < LOGS ? 0.2F : 0.6F) + 0.12F * gas_scene_wobble(scene, stream + 1, 2);
        const vec3 lean = {gas_scene_wobble(scene, stream + 2, FLARES_A_SECOND),
                           gas_scene_wobble(scene, stream + 3, FLARES_A_SECOND), 0};
        const struct gas_puff puff = {
            vec3_add(point_on_log(vent % LOGS, along), (vec3){0, 0, 0.6F * LOG_RADIUS}),
            {VENT_RADIUS, VENT_RADIUS, VENT_RADIUS},
            {[GAS_HEAT] = VENT_HEAT, [GAS_FUEL] = flare},
            vec3_add_scaled((vec3){0, 0, 0.9F}, lean, 1.2F * jitter),
            .grip = 0.3F};
        gas_add_puff(&scene->gas, &puff);
        gas_scene_seed(scene, &puff, 1.0F / (LOGS * VENTS_A_LOG), TRACER_LIFETIME);
    }
    gas_add_puff(&scene->gas, &(struct gas_puff){{0, 0, 0.05F},
                                                 {0.2F, 0.2F, 0.06F},
                                                 {[GAS_HEAT] = VENT_HEAT, [GAS_FUEL] = 0.3F}});
}

static void draw_logs(const struct gas_scene *scene, struct display_list *list) {
    for (int log = 0; log < LOGS; log++) {
        struct mesh *mesh =
            rod_add(list, (struct rod){point_on_log(log, -0.1F), point_on_log(log, 1), LOG_RADIUS,
                                       rgb_from_hex(BARK_COLOR), rgb_from_hex(SAWN_COLOR)});
        const float breath =
            0.8F + 0.2F * gas_scene_wobble(scene, 4 * (uint64_t)log, FLARES_A_SECOND);
        for (size_t n = 0; mesh && n < mesh->vertex_count; n++) {
            struct mesh_vertex *vertex = &mesh->vertices[n];
            const float nearness =
                smoothstep(EMBER_REACH, 0, hypotf(vertex->position.x, vertex->position.y));
            vertex->color = rgb_lerp(vertex->color, EMBER, breath * nearness);
        }
    }
}

const struct hearth fire_campfire = {
    .box_height = 1.5F,
    .typical_speed = 1.8F,
    .draught = 0.4F,
    .sparks_a_second = 5000,
    .look = {{{0.17F, 0.17F, 0.2F}, .extinction = 3, .flame = 22, .rim = 0.1F, .lamp = 0.12F},
             1.0F,
             {-0.5F, -0.5F, -0.02F},
             {0.5F, 0.3F, 1.15F}},
    .lamp_power = 70,
    .feed = feed,
    .draw_props = draw_logs,
};
