/* Checkpoints, and --save. */
#include "water.h"

#include "kinetty/base/sort.h"

#include <string.h>

static void visit_particles(struct pfluid *fluid, struct state_visitor *visitor) {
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

static void visit_tank(struct water *water, struct state_visitor *visitor) {
    STATE_VISIT(visitor, "tank_low", &water->low, 1);
    STATE_VISIT(visitor, "tank_high", &water->high, 1);
    STATE_VISIT(visitor, "tank_lean", &water->motion.lean, 1);
    STATE_VISIT(visitor, "tank_shift", &water->motion.shift, 1);
    STATE_VISIT(visitor, "tank_velocity", &water->motion.shift_velocity, 1);
    STATE_VISIT(visitor, "paddle_offset", &water->motion.paddle, 1);
    STATE_VISIT(visitor, "paddle_phase", &water->motion.paddle_phase, 1);
    if (!water->wall_blocks)
        return;
    struct wall_map *walls = &water->fluid.tank.walls;
    STATE_VISIT(visitor, "walls", walls->solid, water->wall_blocks);
    STATE_VISIT(visitor, "wall_columns", &walls->columns, 1);
    STATE_VISIT(visitor, "wall_rows", &walls->rows, 1);
    STATE_VISIT(visitor, "wall_left", &walls->left, 1);
    STATE_VISIT(visitor, "wall_bottom", &walls->bottom, 1);
    STATE_VISIT(visitor, "wall_block_width", &walls->block_width, 1);
    STATE_VISIT(visitor, "wall_block_height", &walls->block_height, 1);
}

static void visit_box(struct pfluid *fluid, struct state_visitor *visitor) {
    uint8_t present = fluid->has_box;
    STATE_VISIT(visitor, "box_present", &present, 1);
    fluid->has_box = present;
    STATE_VISIT(visitor, "box_half_size", &fluid->box.half_size, 1);
    STATE_VISIT(visitor, "box_center", &fluid->box.pose.center, 1);
    STATE_VISIT(visitor, "box_axes", &fluid->box.pose.axis[0], COUNT_OF(fluid->box.pose.axis));
    STATE_VISIT(visitor, "box_velocity", &fluid->box.velocity, 1);
    STATE_VISIT(visitor, "box_spin", &fluid->box.spin, 1);
}

/* The hand is left out: nobody holds the tool of a run that has just been resumed. */
void water_visit(void *state, struct state_visitor *visitor) {
    struct water *water = state;
    visit_particles(&water->fluid, visitor);
    visit_tank(water, visitor);
    visit_box(&water->fluid, visitor);
}

static bool find_slots(const struct water *water) {
    return sort_invert(water->fluid.id, water->fluid.count, water->slot_of_id);
}

static bool walls_are_sound(const struct water *water) {
    const struct wall_map *walls = &water->fluid.tank.walls;
    return !water->wall_blocks ||
           (walls->columns > 0 && walls->rows > 0 && walls->block_width > 0 &&
            walls->block_height > 0 &&
            (uint64_t)walls->columns * (uint64_t)walls->rows == water->wall_blocks);
}

bool water_restore(void *state, struct error *error) {
    struct water *water = state;
    struct pfluid *fluid = &water->fluid;
    if (fluid->count == 0 || fluid->count > fluid->capacity || !find_slots(water))
        return error_fail(error, "its particles are miscounted; start the run afresh");
    fluid->tank.low = vec3_add(water->low, (vec3){water->motion.paddle, 0, 0});
    fluid->tank.high = water->high;
    const vec3 room = vec3_min(water_size(water), vec3_sub(fluid->tank.high, fluid->tank.low));
    if (!(fluid->spacing > 0 && room.x > 0 && room.y > 0 && room.z > 0) || !walls_are_sound(water))
        return error_fail(error, "its tank is out of shape; start the run afresh");
    return true;
}

bool water_to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct water *water = state;
    const struct dataset_def def = {.count = water->fluid.count, .precision = PRECISION_SINGLE};
    if (!dataset_create(data, &def, error))
        return false;
    find_slots(water);
    for (size_t row = 0; row < def.count; row++) {
        dataset_set_vector(data, COLUMN_X, row, water->fluid.position[water->slot_of_id[row]]);
        dataset_set_vector(data, COLUMN_VX, row, water->fluid.velocity[water->slot_of_id[row]]);
    }
    return true;
}
