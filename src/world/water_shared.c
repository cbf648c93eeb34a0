#include "kinetty/world/water_shared.h"

vec3 water_source_velocity(const struct source_definition *keys, const struct shape *shape,
                           float gravity) {
    if (vec3_length(keys->velocity) > 0)
        return keys->velocity;
    const struct transform place = world_placement(&keys->shape);
    const struct bounds bounds = shape_bounds(shape, &place);
    return (vec3){0, 0, -sqrtf(gravity * (bounds.high.z - bounds.low.z))};
}

float shape_breadth(const struct shape *shape) {
    const vec3 half = shape->half_size;
    const float least = min_float(half.x, min_float(half.y, half.z));
    const float most = max_float(half.x, max_float(half.y, half.z));
    return 2 * (half.x + half.y + half.z - least - most);
}

void note_small_body(const struct world *world, const struct body_definition *keys, float across,
                     const char *element, float spacing) {
    report_note(world->context->reporter,
                "the body on line %d is %.2g m across, smaller than a %s (%.2g m), so the water's "
                "force on it is wrong; raise %ss",
                (int)keys->source->line, across, element, spacing, element);
}
