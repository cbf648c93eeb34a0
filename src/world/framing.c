/* How much of a world the picture takes in. */
#include "internal.h"

/* In diagonals of the bodies at the start: beyond it, one that flies away leaves the picture. */
static const float MAX_GROWTH = 1.1F;

static struct bounds bounds_of_bodies(const struct world *world, bool *anchored) {
    struct bounds all = bounds_empty();
    *anchored = false;
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        if (body->absent && world->definition->bodies.items[i].solid)
            continue;
        const struct bounds one = body_bounds(body);
        all = bounds_union(all, one);
        *anchored |= body_is_fixed(body);
    }
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->include)
            *anchored |= world->parts[i].part->include(world->parts[i].state, &all);
    return all;
}

static bool is_framed_by_bodies(const struct world *world) {
    return !world->has_room && isnan(world->definition->camera->low.x);
}

void extent_create(struct world *world) {
    bool anchored;
    const struct bounds bodies = bounds_of_bodies(world, &anchored);
    world->first_extent =
        bodies.low.x <= bodies.high.x ? bodies : (struct bounds){{-1, -1, -1}, {1, 1, 1}};
    world->extent = world->first_extent;
}

/* What hangs on ropes and springs has not flown away, however far they let it go. */
static float give_of_links(const struct world *world) {
    float length = 0;
    for (size_t i = 0; i < world->definition->links.count; i++) {
        const struct link_definition *keys = &world->definition->links.items[i];
        const struct link_state *link = &world->links[i];
        const struct body *bodies = world->bodies.items;
        const float span =
            vec3_distance(transform_point(&bodies[keys->body[0]].transform, link->anchor[0]),
                          transform_point(&bodies[keys->body[1]].transform, link->anchor[1]));
        if (!link->broken)
            length += keys->kind == LINK_ROPE ? span : fabsf(span - link->length);
    }
    return length;
}

/* Round something fixed the picture only ever grows, so that it comes to rest; else it follows. */
void extent_update(struct world *world) {
    if (!is_framed_by_bodies(world))
        return;
    bool anchored;
    const struct bounds now = bounds_of_bodies(world, &anchored), first = world->first_extent;
    const float reach = MAX_GROWTH * vec3_distance(first.low, first.high);
    const vec3 margin = {reach, reach, reach};
    if (!(now.low.x <= now.high.x))
        return;
    if (!anchored) {
        world->extent = (struct bounds){vec3_add_scaled(now.low, margin, -0.25F),
                                        vec3_add_scaled(now.high, margin, 0.25F)};
        return;
    }
    const float most = reach + give_of_links(world);
    const vec3 low = vec3_sub(first.low, (vec3){most, most, most}),
               high = vec3_add(first.high, (vec3){most, most, most});
    world->extent = bounds_union(world->extent,
                                 (struct bounds){vec3_max(now.low, low), vec3_min(now.high, high)});
}

struct framing world_framing(const struct world *world) {
    const struct camera_definition *camera = world->definition->camera;
    if (!isnan(camera->low.x))
        return framing_of_box(vec3_min(camera->low, camera->high),
                              vec3_max(camera->low, camera->high));
    const struct bounds box = world->has_room ? world->room : world->extent;
    return framing_of_box(box.low, box.high);
}
