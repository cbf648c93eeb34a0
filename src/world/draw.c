/* What every world shows: its room and its bodies. */
#include "internal.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/solid.h"

enum { TILES_ACROSS = 8, MAX_SHADOWS = 400 };

static const rgb FIXED_COLOR = {0.45F, 0.47F, 0.52F}, EDGE_COLOR = {0.16F, 0.22F, 0.34F};

rgb world_body_color(const struct world *world, size_t index) {
    const struct body_definition *keys = &world->definition->bodies.items[index];
    return !isnan(keys->color.r) ? keys->color
           : keys->fixed         ? FIXED_COLOR
                                 : world_cycle_color(index);
}

static bool shows_scenery(const struct world *world) {
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->hides_scenery &&
            world->parts[i].part->hides_scenery(world->parts[i].state))
            return false;
    return true;
}

static struct floor *draw_room(const struct world *world, struct display_list *list) {
    const struct world_definition *definition = world->definition;
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->draws_room)
            return NULL;
    if (world->has_room && definition->edges)
        lines_add_box(list, world->room.low, world->room.high, EDGE_COLOR);
    const bool square = isnan(definition->floor);
    if (square ? !world->has_room : definition->floor == 0)
        return NULL;
    const vec3 half = square ? vec3_scale(definition->room, 0.5F)
                             : (vec3){definition->floor, definition->floor, 0};
    vec3 center = definition->origin;
    if (world->has_room)
        center = vec3_add(center, (vec3){definition->room.x / 2, definition->room.y / 2, 0});
    return floor_add(list, (struct floor_style){center, half.x, half.y, 2 * half.x / TILES_ACROSS,
                                                rgb_from_hex(FLOOR_COLOR), square});
}

static bool is_drawn(const struct world *world, size_t index) {
    const struct body_definition *keys = &world->definition->bodies.items[index];
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->draws_body &&
            world->parts[i].part->draws_body(world->parts[i].state, index))
            return false;
    return keys->visible &&
           (keys->solid ? !world->bodies.items[index].absent : shows_scenery(world));
}

static void draw_bodies(const struct world *world, struct display_list *list, struct floor *floor) {
    struct solid *solids = DISPLAY_NEW(list, struct solid, world->bodies.count);
    size_t count = 0;
    for (size_t i = 0; solids && i < world->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        if (!is_drawn(world, i))
            continue;
        solids[count++] =
            (struct solid){&body->shape, &body->transform, world_body_color(world, i)};
        const vec3 half = body->shape.half_size;
        if (!body_is_fixed(body) && world->bodies.count <= MAX_SHADOWS)
            floor_shadow(floor, body->transform.origin, cbrtf(vec3_volume(half)), 0.85F);
    }
    solids_add(list, solids, count);
}

void world_draw(void *state, struct display_list *list) {
    struct world *world = state;
    world_refresh(world);
    list->framing = world_framing(world);
    struct floor *floor = shows_scenery(world) ? draw_room(world, list) : NULL;
    draw_bodies(world, list, floor);
    /* In reverse, so that a part that tilts the room finds everything in it drawn. */
    for (size_t i = world->part_count; i-- > 0;)
        if (world->parts[i].part->draw)
            world->parts[i].part->draw(world->parts[i].state, list, floor);
}
