/* Checkpoints, and --save. */
#include "particle_water.h"

#include "kinetty/base/sort.h"

static void visit_particles(struct particle_fluid *fluid, struct state_visitor *visitor) {
    uint64_t count = fluid->count;
    STATE_VISIT(visitor, "count", &count, 1);
    fluid->count = (size_t)count;
    STATE_VISIT(visitor, "spacing", &fluid->spacing, 1);
    STATE_VISIT(visitor, "position", fluid->position, fluid->capacity);
    STATE_VISIT(visitor, "velocity", fluid->velocity, fluid->capacity);
    STATE_VISIT(visitor, "id", fluid->id, fluid->capacity);
    STATE_VISIT(visitor, "foam", fluid->foam, fluid->capacity);
    STATE_VISIT(visitor, "pressure", fluid->pressure, fluid->capacity);
}

bool water_prepare_to_resume(struct particle_water *water, struct error *error) {
    const struct world *world = water->world;
    const struct water_definition *keys = world->definition->water;
    struct shape shape;
    /* A checkpoint numbers its meshes in the order in which they are built. */
    for (size_t i = 0; i < keys->fill.count; i++)
        if (!world_shape(water->world, &keys->fill.items[i].shape, keys->fill.items[i].source,
                         &shape, error))
            return false;
    return water_allocate(
        water,
        checkpoint_count(world->context->resumed, world->migrating ? "id" : "particle_water.id"),
        error);
}

void water_visit(void *state, struct state_visitor *visitor) {
    struct particle_water *water = state;
    visit_particles(&water->fluid, visitor);
    STATE_VISIT(visitor, "offset", water->offset, COUNT_OF(water->offset));
    STATE_VISIT(visitor, "head", &water->head, 1);
    STATE_VISIT(visitor, "paddle_offset", &water->paddle_offset, 1);
    STATE_VISIT(visitor, "paddle_phase", &water->paddle_phase, 1);
    STATE_VISIT(visitor, "travel", water->travel, water->world->definition->sources.count + 1);
    STATE_VISIT(visitor, "sweep", &water->sweep, 1);
}

static bool find_slots(const struct particle_water *water) {
    return sort_invert(water->fluid.id, water->fluid.count, water->slot_of_id);
}

bool water_restore(void *state, struct error *error) {
    struct particle_water *water = state;
    const struct particle_fluid *fluid = &water->fluid;
    const vec3 room = water_room(water);
    if (fluid->capacity < 2 || fluid->count > fluid->capacity || !find_slots(water))
        return error_fail(error, "its particles are miscounted; start the run afresh");
    if (!(fluid->spacing > 1e-7F * vec3_length(room) &&
          fluid->spacing < min_float(room.x, min_float(room.y, room.z)) &&
          water->paddle_offset >= 0 && water->paddle_offset < room.x))
        return error_fail(error, "its tank is out of shape; start the run afresh");
    water_place_paddle(water);
    return true;
}

bool water_migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    (void)checkpoint;
    struct particle_water *water = state;
    if (!water_restore(water, error))
        return false;
    water->head = water_head(water);
    return true;
}

bool water_to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct particle_water *water = state;
    const bool moved = water->offset[0] != 0 || water->offset[1] != 0 || water->offset[2] != 0;
    const struct dataset_def def = {.count = water->fluid.count,
                                    .precision = moved ? PRECISION_DOUBLE : PRECISION_SINGLE};
    if (!dataset_create(data, &def, error))
        return false;
    find_slots(water);
    for (size_t row = 0; row < def.count; row++) {
        const vec3 at = water->fluid.position[water->slot_of_id[row]];
        dataset_set(data, COLUMN_X, row, water->offset[0] + at.x);
        dataset_set(data, COLUMN_Y, row, water->offset[1] + at.y);
        dataset_set(data, COLUMN_Z, row, water->offset[2] + at.z);
        dataset_set_vector(data, COLUMN_VX, row, water->fluid.velocity[water->slot_of_id[row]]);
    }
    return true;
}
