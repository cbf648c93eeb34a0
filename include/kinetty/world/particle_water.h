/* The part of a world that is water made of particles. */
#ifndef KINETTY_WORLD_PARTICLE_WATER_H
#define KINETTY_WORLD_PARTICLE_WATER_H

#include "kinetty/physics/particle_fluid.h"
#include "kinetty/world/world.h"

/* It starts from the context's loaded points if there are any, and else from its fill. */
extern const struct world_part particle_water_part;

extern const char *const particle_water_solvers[], *const particle_water_views[];

#define PUSH_WATER_TOOL \
    { "push", "hold to push water away; right button pulls", .held = true }
#define POUR_WATER_TOOL \
    { "pour", "hold to pour water in", .held = true }

struct particle_water {
    struct world *world;
    struct particle_fluid fluid;
    double
        offset[3]; /* added to saved positions: far from the origin, floats could not move them */
    float *values; /* scratch, one for each particle */

    /* The rest is private to the part. */
    float head;    /* the height of water whose pressure the sub-steps must bear */
    float substep; /* the length of those of the present step */
    struct body *paddle;
    float paddle_offset, paddle_phase; /* the phase is in strokes */
    struct shape *source_shapes;
    float *travel; /* of each source's last layer, and then the tool's, in spacings */
    vec3 sweep;    /* of the tool `push` since the last step */
    bool reported_full, reported_soft;
    uint32_t *slot_of_id; /* scratch */
};

static inline struct particle_water *particle_water_of(const struct world *world) {
    return world_part_state(world, &particle_water_part);
}

/* The one that keeps it within about 1% of its volume. */
float particle_water_longest_substep(const struct particle_water *water);

/* As particle_fluid_compression. */
double particle_water_compression(struct particle_water *water);

/* How many particles are outside the room or in a fixed body. */
size_t particle_water_count_escaped(const struct particle_water *water);

/* The mean height of the open surface above the floor. */
float particle_water_mean_level(const struct particle_water *water);

/* Where an event's ray crosses the middle of the room, in the room's own frame. */
struct ray particle_water_pointer(const struct particle_water *water,
                                  const struct tool_event *event);

#endif
