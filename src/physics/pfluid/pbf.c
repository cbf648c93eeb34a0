/* Position Based Fluids. Each iteration is one Jacobi step on the constraints that no particle's
 * density may exceed 1. Water does not pull, so the paper's artificial pressure is not needed. */
#include "cover.h"
#include "substep.h"

/* The paper's epsilon. Neighbours all correct the same excess, and without it they would overshoot
 * threefold and never come to rest. */
static const float RELAXATION = 0.45F;
static const float LONGEST_CORRECTION = 0.3F; /* spacings in one iteration */

/* Blending the velocities fully for one sub-step is a viscosity of this many spacing^2 / dt: a
 * sixth of the kernel's mean squared radius on a cubic lattice. */
static const float VISCOSITY_OF_FULL_BLEND = 0.1236F;

COVER_INLINE struct cover box_cover_at(const struct substep *step, vec3 point) {
    const struct pfluid *fluid = step->fluid;
    return fluid->has_box ? cover_of_box(&fluid->box, point, step->per_spacing) : (struct cover){0};
}

/* Tags each particle with its multiplier: the paper's lambda, with the sign of a pressure. */
static void find_pressures(void *context, struct pool_chunk chunk) {
    const struct substep *step = context;
    const struct pfluid_work *work = step->work;
    struct density_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->density(substep_points(step), work->pairs[slot / GROUP], group);
        const struct density_sums sums = group[slot % GROUP];
        const vec3 point = work->now[slot].at;
        const struct cover tank = cover_of_tank(&step->fluid->tank, point, step->per_spacing);
        const struct cover box = box_cover_at(step, point);
        const vec3 slope = vec3_add(sums.slope, vec3_add(tank.slope, box.slope));
        const float excess = max_float(sums.density + tank.share + box.share - 1, 0);
        const float stiffness = vec3_dot(slope, slope) + sums.slope_squares +
                                step->box_give * vec3_dot(box.slope, box.slope) + RELAXATION;
        work->spare[slot] = (struct tagged_point){point, excess / stiffness};
        work->tank_slope[slot] = tank.slope;
    }
}

/* The tags of `now` gather the multipliers of all iterations. */
static struct rigid_push apply_pressures(const struct substep *step, struct pool_chunk chunk) {
    const struct pfluid_work *work = step->work;
    const float spacing = step->fluid->spacing;
    struct rigid_push on_box = {0};
    const struct pair_points pressed = {work->spare, .per_spacing = step->per_spacing};
    vec3 group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->push(pressed, work->pairs[slot / GROUP], group);
        const struct tagged_point self = work->spare[slot];
        vec3 move = vec3_add_scaled(group[slot % GROUP], work->tank_slope[slot], -self.tag);
        if (step->fluid->has_box) {
            const vec3 into_box = vec3_scale(box_cover_at(step, self.at).slope, self.tag);
            rigid_push_add(&on_box, &step->fluid->box, self.at, vec3_scale(into_box, spacing));
            move = vec3_sub(move, into_box);
        }
        const vec3 goal = vec3_add_scaled(self.at, vec3_limit(move, LONGEST_CORRECTION), spacing);
        work->now[slot].at = substep_confine(step, slot, goal, &on_box);
        work->now[slot].tag += self.tag;
    }
    return on_box;
}

static void blend_and_finish(void *context, struct pool_chunk chunk) {
    const struct substep *step = context;
    const struct pfluid_work *work = step->work;
    const float spacing = step->fluid->spacing, top_speed = spacing * step->per_dt;
    const float blending =
        saturate(step->settings.viscosity / (VISCOSITY_OF_FULL_BLEND * spacing * top_speed));
    struct blend_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->blend(substep_points(step), work->pairs[slot / GROUP], group);
        const struct blend_sums sums = group[slot % GROUP];
        substep_finish(step, slot, work->now[slot].at, vec3_scale(sums.move, blending * spacing),
                       sums.approach);
        step->fluid->pressure[slot] = work->now[slot].tag * top_speed * top_speed;
    }
}

static void solve(struct substep *step) {
    for (int i = 0; i < step->settings.iterations; i++) {
        pool_for(step->pool, step->fluid->count, PFLUID_GRAIN, find_pressures, step);
        substep_move(step, apply_pressures);
    }
    pool_for(step->pool, step->fluid->count, PFLUID_GRAIN, blend_and_finish, step);
}

static void add_compression(void *context, struct pool_chunk chunk, double *sums) {
    const struct substep *step = context;
    const struct pfluid_work *work = step->work;
    struct density_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->density(substep_points(step), work->pairs[slot / GROUP], group);
        const vec3 point = work->now[slot].at;
        const float density = group[slot % GROUP].density +
                              cover_of_tank(&step->fluid->tank, point, step->per_spacing).share +
                              box_cover_at(step, point).share;
        sums[0] += max_float(density - 1, 0);
        sums[1]++;
    }
}

/* Beyond this reach the kernel is under 0.02% of its peak, and a fifth of the pairs are spared. */
const struct pfluid_method_rules pfluid_pbf_rules = {.reach = 1.85F,
                                                     .margin = 0.25F,
                                                     .volume = 1,
                                                     .courant = 0.23F,
                                                     .solve = solve,
                                                     .add_compression = add_compression};
