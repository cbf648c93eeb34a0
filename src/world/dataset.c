/* What --save writes of a world: the first of its parts that has something, or else its bodies. */
#include "internal.h"

unsigned world_save_formats(const struct world_definition *definition) {
    for (const struct world_part *const *part = world_parts; *part; part++)
        if ((*part)->to_dataset && (*part)->is_in(definition))
            return (*part)->save_formats | 1U << SAVE_WORLD;
    return POINT_SAVE_FORMATS | 1U << SAVE_WORLD;
}

static bool bodies_to_dataset(const struct world *world, struct dataset *data,
                              struct error *error) {
    static const char *const EXTRAS[] = {"spin[1]", "spin[2]", "spin[3]", NULL};
    struct dataset_def def = {.precision = PRECISION_SINGLE, .has_mass = true, .extras = EXTRAS};
    for (size_t i = 0; i < world->bodies.count; i++)
        def.count += !world->bodies.items[i].absent;
    if (!dataset_create(data, &def, error) ||
        !dataset_add_column(data, COLUMN_NAME, PRECISION_SINGLE, error))
        return false;
    for (size_t i = 0, row = 0; i < world->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        const char *name = world->definition->bodies.items[i].name;
        if (body->absent)
            continue;
        dataset_set_vector(data, COLUMN_X, row, body_center(body));
        dataset_set_vector(data, COLUMN_VX, row, body->velocity);
        dataset_set(data, COLUMN_MASS, row, body->mass);
        dataset_set_vector(data, COLUMN_EXTRA, row, body->spin);
        if (!dataset_set_text(data, COLUMN_NAME, row++, name ? name : "", error))
            return false;
    }
    return true;
}

bool world_to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct world *world = state;
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->to_dataset)
            return world->parts[i].part->to_dataset(world->parts[i].state, data, error);
    return bodies_to_dataset(world, data, error);
}
