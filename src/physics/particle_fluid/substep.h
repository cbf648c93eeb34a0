/* What the three methods share. A sub-step predicts where every particle goes, sorts them and lists
 * their neighbours; a method then corrects the positions, and the whole move becomes the velocity.
 */
#ifndef KINETTY_PHYSICS_PARTICLE_FLUID_SUBSTEP_H
#define KINETTY_PHYSICS_PARTICLE_FLUID_SUBSTEP_H

#include "coupling.h"
#include "kinetty/physics/particle_fluid.h"

enum { PARTICLE_GRAIN = 256 };

#define PARTICLE_JITTER 0.01F /* spacings */

/* Nothing in it outlasts a sub-step. All but x, y and z is by slot. */
struct particle_work {
    float *x, *y, *z; /* as predicted */
    struct neighbors cells;
    struct pair_group *pairs; /* by group */
    int32_t *pair_slots;
    struct bit_table bits;
    struct tagged_point *before; /* tagged with the foam */
    struct tagged_point *now;
    struct tagged_point *spare; /* for a pass that may not change what other threads read */
    vec3 *boundary_slope;
    uint32_t *id;
    struct coupling coupling;
};

struct particle_step {
    struct particle_fluid *fluid;
    struct particle_work *work;
    struct pool *pool;
    const struct particle_kernels *kernels;
    const struct particle_method_rules *rules;
    struct particle_fluid_settings settings;
    struct body_list bodies;
    float per_spacing, per_dt;
    float foam_kept, foam_per_approach;
};

/* Lengths are in spacings. */
struct particle_method_rules {
    float reach;   /* of the lists of neighbours */
    float margin;  /* between a particle's centre and a solid */
    float volume;  /* of a particle at rest */
    float courant; /* the longest sub-step, in the times that a long wave takes for one spacing */
    /* Ends with substep_finish for every slot. */
    void (*solve)(struct particle_step *step);
    /* Adds to the compression's numerator and denominator; the context is the sub-step. */
    pool_sum_task *add_compression;
};

extern const struct particle_method_rules particle_position_rules, particle_force_rules,
    particle_pbf_rules;

static inline struct pair_points substep_points(const struct particle_step *step) {
    return (struct pair_points){step->work->now, step->work->before, step->per_spacing};
}

/* A loop over a chunk's slots calls a kernel whenever it enters a group. */
static inline bool begins_group(size_t slot) {
    return slot % GROUP == 0;
}

/* Each particle keeps a margin that is slightly its own. Otherwise a corner would clamp several to
 * one point, where they feel the same forces and never part. */
static inline float substep_margin(const struct particle_step *step, uint32_t id) {
    enum { KINDS = 1021 };
    const float extra = (float)(id % KINDS) * (PARTICLE_JITTER / KINDS);
    return (step->rules->margin + extra) * step->fluid->spacing;
}

/* The nearest point within the walls. */
static inline vec3 substep_confine(const struct particle_step *step, size_t slot, vec3 goal) {
    return bounds_clamp(step->fluid->tank, goal, substep_margin(step, step->work->id[slot]));
}

/* Makes a slot's result the fluid's state. `blend` is added to the move, for the velocity alone.
 * `approach` is as in struct blend_sums, and whips up foam. */
void substep_finish(const struct particle_step *step, size_t slot, vec3 end, vec3 blend,
                    float approach);

#endif
