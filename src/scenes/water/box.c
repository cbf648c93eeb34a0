/* The box that a click drops into the tank. */
#include "water.h"

/* The height of the highest water within `reach` of a point, seen from above. */
static float top_near(const struct particle_fluid *fluid, vec3 point, float reach) {
    float top = fluid->tank.low.z;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 off = vec3_sub(fluid->position[i], point);
        if (off.x * off.x + off.y * off.y < reach * reach)
            top = max_float(top, fluid->position[i].z + fluid->spacing);
    }
    return top;
}

static bool touches_a_body(const struct world *world, vec3 center, float radius) {
    for (size_t i = BODY_BOX + 1; i < world->bodies.count; i++)
        if (!world->bodies.items[i].absent &&
            body_distance(&world->bodies.items[i], center) < radius)
            return true;
    return false;
}

/* From that point, or from above whatever is in the way. */
void water_drop_box(struct world *world, vec3 point) {
    const struct particle_fluid *fluid = &particle_water_of(world)->fluid;
    struct body *box = &world->bodies.items[BODY_BOX];
    const float radius = vec3_length(box->shape.half_size);
    vec3 center = bounds_clamp(fluid->tank, point, radius);
    center.z = max_float(center.z, top_near(fluid, center, radius) + radius);
    while (center.z < fluid->tank.high.z && touches_a_body(world, center, radius))
        center.z += radius / 4;
    box->transform = world_placement(&world->definition->bodies.items[BODY_BOX].shape);
    box->transform.origin = bounds_clamp(fluid->tank, center, radius);
    box->velocity = box->spin = (vec3){0, 0, 0};
    box->absent = false;
}

bool water_migrate_box(struct world *world, const struct checkpoint *checkpoint,
                       struct error *error) {
    struct body box = world->bodies.items[BODY_BOX];
    uint8_t present = 0;
    const struct state_field fields[] = {{"box_present", STATE_U8, &present, 1},
                                         {"box_center", STATE_F32, &box.transform.origin, 3},
                                         {"box_axes", STATE_F32, box.transform.axis, 9},
                                         {"box_velocity", STATE_F32, &box.velocity, 3},
                                         {"box_spin", STATE_F32, &box.spin, 3}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!checkpoint_read(checkpoint, fields[i], error) ||
            !(state_field_is_finite(fields[i]) ||
              error_fail(error, "its box is damaged; start the run afresh")))
            return false;
    if (present)
        world->bodies.items[BODY_BOX] = box;
    world->bodies.items[BODY_BOX].absent = !present;
    return true;
}
