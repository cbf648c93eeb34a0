/* A world in a checkpoint. */
#include "internal.h"

struct part_visitor {
    struct state_visitor visitor;
    struct state_visitor *inner;
    const char *prefix;
    const struct checkpoint *migrating;
};

static void visit_part_field(struct state_visitor *visitor, struct state_field field) {
    const struct part_visitor *part = (struct part_visitor *)visitor;
    char name[RECORD_NAME_SIZE];
    if (part->migrating && checkpoint_count(part->migrating, field.name) == 0)
        return;
    if (!part->migrating) {
        snprintf(name, sizeof name, "%s.%s", part->prefix, field.name);
        field.name = name;
    }
    part->inner->visit(part->inner, field);
}

void world_visit(void *state, struct state_visitor *visitor) {
    struct world *world = state;
    if (!world->migrating) {
        bodies_visit(world, visitor);
        grab_visit(world, visitor);
        STATE_VISIT(visitor, "world.extent_low", &world->extent.low, 1);
        STATE_VISIT(visitor, "world.extent_high", &world->extent.high, 1);
    }
    for (size_t i = 0; i < world->part_count; i++) {
        const struct world_part *part = world->parts[i].part;
        struct part_visitor renamer = {{visit_part_field}, visitor, part->name, world->migrating};
        if (part->visit && (!world->migrating || part->migrate))
            part->visit(world->parts[i].state, &renamer.visitor);
    }
}

void world_visit_definition(void *state, struct state_visitor *visitor) {
    struct world *world = state;
    STATE_VISIT(visitor, WORLD_TEXT_RECORD, (uint8_t *)world->text, world->text_size);
    shapes_visit_meshes(world, visitor);
}

bool world_restore(void *state, struct error *error) {
    struct world *world = state;
    const struct checkpoint *migrating = world->migrating;
    world->migrating = NULL;
    world->time = world->context->time;
    for (size_t i = 0; migrating && i < world->part_count; i++)
        if (world->parts[i].part->migrate &&
            !world->parts[i].part->migrate(world->parts[i].state, migrating, error))
            return false;
    grab_restore(world);
    if (!bodies_restore(world, error))
        return false;
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->restore &&
            !world->parts[i].part->restore(world->parts[i].state, error))
            return false;
    return true;
}
