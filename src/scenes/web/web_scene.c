#include "kinetty/scenes/web_scene.h"

#include "kinetty/render/rod.h"

#include <float.h>

/* The hand feels the same in any units: these are in seconds on the screen. */
static const float HAND_LAG = 0.07F;
static const float HAND_SIZES_A_SECOND = 4;

static const float TILES_ACROSS = 8;

const char *const web_method_names[] = {[WEB_EXPLICIT] = "explicit", [WEB_XPBD] = "xpbd", NULL};

struct web_rules web_scene_rules(const struct scene_context *context, struct web_box walls,
                                 struct web_pointer *pointer, float size) {
    pointer->hand.lag = HAND_LAG * (float)context->pace;
    pointer->hand.top_speed = HAND_SIZES_A_SECOND * size / (float)context->pace;
    return (struct web_rules){.method = (enum web_method)scene_int(context, WEB_METHOD),
                              .dt = scene_float(context, PARAM_DT),
                              .substeps = scene_int(context, WEB_SUBSTEPS),
                              .gravity = scene_float(context, WEB_GRAVITY),
                              .friction = scene_float(context, WEB_FRICTION),
                              .low = walls.low,
                              .high = walls.high,
                              .hand = &pointer->hand};
}

void web_scene_row(const struct web *web, int32_t mass, struct dataset *data, size_t row) {
    const struct web_masses *masses = &web->masses;
    const float *const columns[DATASET_STATE_COLUMNS] = {
        masses->x, masses->y, masses->z, masses->vx, masses->vy, masses->vz, masses->mass};
    for (size_t column = 0; column < DATASET_STATE_COLUMNS; column++)
        dataset_set(data, column, row, columns[column][mass]);
}

rgb web_strain_color(const struct web *web, int32_t link, float full_strain) {
    const struct web_links *links = &web->links;
    if (links->strength[link] < FLT_MAX)
        full_strain = links->strength[link] / (links->stiffness[link] * links->rest[link]);
    const float load = web_strain(web, link) / full_strain;
    const rgb squeezed = {0.1F, 0.4F, 1}, easy = {0.55F, 0.8F, 0.9F};
    const rgb taut = {1, 0.8F, 0.05F}, breaking = {1, 0.06F, 0.03F};
    if (load < 0)
        return rgb_lerp(easy, squeezed, saturate(-3 * load));
    return rgb_lerp(rgb_lerp(easy, taut, saturate(3 * load)), breaking,
                    smoothstep(0.3F, 0.9F, load));
}

void web_add_bar(struct display_list *list, vec3 from, vec3 to, float radius, rgb color) {
    struct mesh *mesh = rod_add(list, (struct rod){from, to, radius, color, color});
    if (mesh)
        mesh->gloss = 0.4F;
}

struct floor *web_add_floor(struct display_list *list, struct web_box box, bool square) {
    const struct framing framing = framing_of_box(box.low, box.high);
    return floor_add(list,
                     (struct floor_style){.center = {framing.center.x, framing.center.y, box.low.z},
                                          .half_x = framing.half_size.x,
                                          .half_y = framing.half_size.y,
                                          .tile = 2 * framing.half_size.x / TILES_ACROSS,
                                          .color = rgb_from_hex(FLOOR_COLOR),
                                          .square = square});
}
