/* What the three methods share. A sub-step lets every particle fly, sorts them and lists their
 * neighbours; a method then corrects the positions, and the whole move becomes the velocity. */
#ifndef KINETTY_PHYSICS_PFLUID_SUBSTEP_H
#define KINETTY_PHYSICS_PFLUID_SUBSTEP_H

#include "kernels.h"
#include "kinetty/physics/pfluid.h"

enum { PFLUID_GRAIN = 256 };

#define PFLUID_HAIR 0.01F /* spacings */

/* Nothing in it outlasts a sub-step. All but x, y and z is by slot. */
struct pfluid_work {
    float *x, *y, *z; /* after the flight */
    struct neighbors cells;
    struct pair_group *pairs; /* by group */
    int32_t *pair_slots;
    struct bit_table bits;
    struct tagged_point *before; /* tagged with the foam */
    struct tagged_point *now;
    struct tagged_point *spare; /* for a pass that may not change what other threads read */
    vec3 *tank_slope;
    uint32_t *id;
};

struct substep {
    struct pfluid *fluid;
    struct pfluid_work *work;
    struct pool *pool;
    const struct pfluid_kernels *kernels;
    const struct pfluid_method_rules *rules;
    struct pfluid_settings settings;
    float per_spacing, per_dt;
    float foam_kept, foam_per_approach;
    struct pose box_before;
    /* How far the box yields for each unit that a particle does, if all that can touch it push at
     * once. Counting on that keeps a light box stable (Tonge, Benevolenski and Voroshilov 2012). */
    float box_give;
};

/* Lengths are in spacings. */
struct pfluid_method_rules {
    float reach;   /* of the lists of neighbours */
    float margin;  /* between a particle's centre and a solid */
    float volume;  /* of a particle at rest */
    float courant; /* the longest sub-step, in the times that a long wave takes for one spacing */
    /* Ends with substep_finish for every slot. */
    void (*solve)(struct substep *step);
    /* Adds to the compression's numerator and denominator; the context is the sub-step. */
    pool_sum_task *add_compression;
};

extern const struct pfluid_method_rules pfluid_position_rules, pfluid_force_rules, pfluid_pbf_rules;

static inline struct pair_points substep_points(const struct substep *step) {
    return (struct pair_points){step->work->now, step->work->before, step->per_spacing};
}

/* A loop over a chunk's slots calls a kernel whenever it enters a group. */
static inline bool begins_group(size_t slot) {
    return slot % GROUP == 0;
}

/* Each particle keeps a margin of its own, by a hair. Otherwise a corner would clamp several to
 * one point, where they feel the same forces and never part. */
static inline float substep_margin(const struct substep *step, uint32_t id) {
    enum { KINDS = 1021 };
    const float extra = (float)(id % KINDS) * (PFLUID_HAIR / KINDS);
    return (step->rules->margin + extra) * step->fluid->spacing;
}

/* Where a particle ends that wants to be at `goal`. What it does to the box is added to `on_box`.
 */
static inline vec3 substep_confine(const struct substep *step, size_t slot, vec3 goal,
                                   struct rigid_push *on_box) {
    const struct pfluid *fluid = step->fluid;
    const float margin = substep_margin(step, step->work->id[slot]);
    if (fluid->has_box) {
        const vec3 out =
            vec3_scale(rigid_box_way_out(&fluid->box, goal, margin), 1 / (1 + step->box_give));
        rigid_push_add(on_box, &fluid->box, goal, vec3_scale(out, -1));
        goal = vec3_add(goal, out);
    }
    return tank_move(&fluid->tank, step->work->before[slot].at, goal, margin);
}

/* Runs a task that moves particles, and then moves the box by what they did to it. */
typedef struct rigid_push substep_move_task(const struct substep *step, struct pool_chunk chunk);
void substep_move(struct substep *step, substep_move_task *task);

/* Makes a slot's result the fluid's state. `blend` is added to the move, for the velocity alone.
 * `approach` is as in struct blend_sums, and whips up foam. */
void substep_finish(const struct substep *step, size_t slot, vec3 end, vec3 blend, float approach);

#endif
