/* Position Based Fluids. Each iteration is one Jacobi step on the constraints that no particle's
 * density may exceed 1. Water does not pull, so the paper's artificial pressure is not needed. */
#include "substep.h"

/* The paper's epsilon. Neighbours all correct the same excess, and without it they would overshoot
 * threefold and never come to rest. */
static const float RELAXATION = 0.45F;
static const float LONGEST_CORRECTION = 0.3F; /* spacings in one iteration */

/* Blending the velocities fully for one sub-step is a viscosity of this many spacing^2 / dt: a
 * sixth of the kernel's mean squared radius on a cubic lattice. */
static const float VISCOSITY_OF_FULL_BLEND = 0.1236F;

/* Beyond a wall without slip the water moves the opposite way, so the difference is twice. */
static const float MIRROR = 2;

BOUNDARY_INLINE struct boundary_density boundary_at(const struct particle_step *step, size_t slot) {
    const vec3 point = step->work->now[slot].at;
    const struct boundary_density walls =
        density_of_walls(&step->fluid->tank, point, step->per_spacing);
    struct boundary_particle *particle = step->work->coupling.of_slot[slot];
    return particle ? coupling_add_density(step, particle, point, walls) : walls;
}

/* Tags each particle with its multiplier: the paper's lambda, with the sign of a pressure. */
static void find_pressures(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct particle_work *work = step->work;
    struct density_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->density(substep_points(step), work->pairs[slot / GROUP], group);
        const struct density_sums sums = group[slot % GROUP];
        const struct boundary_density boundary = boundary_at(step, slot);
        const vec3 slope = vec3_add(sums.slope, boundary.slope);
        const float excess = max_float(sums.density + boundary.share - 1, 0);
        const float stiffness = vec3_dot(slope, slope) + sums.slope_squares + RELAXATION;
        work->spare[slot] = (struct tagged_point){work->now[slot].at, excess / stiffness};
        work->boundary_slope[slot] = boundary.slope;
        if (work->coupling.of_slot[slot])
            work->coupling.of_slot[slot]->compliance = 1 / stiffness;
    }
}

/* The tags of `now` gather the multipliers of all iterations. */
static void apply_pressures(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct particle_work *work = step->work;
    const float spacing = step->fluid->spacing;
    const struct pair_points pressed = {work->spare, .per_spacing = step->per_spacing};
    vec3 group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->push(pressed, work->pairs[slot / GROUP], group);
        const struct tagged_point self = work->spare[slot];
        const vec3 move =
            vec3_add_scaled(group[slot % GROUP], work->boundary_slope[slot], -self.tag);
        const vec3 goal = vec3_add_scaled(self.at, vec3_limit(move, LONGEST_CORRECTION), spacing);
        work->now[slot].at = substep_confine(step, slot, goal);
        work->now[slot].tag += self.tag;
    }
}

float particle_fluid_viscous_substep(float spacing, float viscosity) {
    return VISCOSITY_OF_FULL_BLEND * spacing * spacing / viscosity;
}

static void blend_and_finish(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct particle_work *work = step->work;
    const float spacing = step->fluid->spacing, top_speed = spacing * step->per_dt;
    const float blending =
        saturate(step->settings.viscosity / (VISCOSITY_OF_FULL_BLEND * spacing * top_speed));
    struct blend_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->blend(substep_points(step), work->pairs[slot / GROUP], group);
        const struct blend_sums sums = group[slot % GROUP];
        const vec3 end = work->now[slot].at;
        vec3 blend = vec3_scale(sums.move, blending * spacing);
        if (step->settings.no_slip)
            blend = vec3_add_scaled(
                blend, vec3_sub(work->before[slot].at, end),
                MIRROR * blending *
                    density_of_walls(&step->fluid->tank, end, step->per_spacing).share);
        substep_finish(step, slot, end, blend, sums.approach);
        step->fluid->pressure[slot] = work->now[slot].tag * top_speed * top_speed;
    }
}

static void solve(struct particle_step *step) {
    for (int i = 0; i < step->settings.iterations; i++) {
        pool_for(step->pool, step->fluid->count, PARTICLE_GRAIN, find_pressures, step);
        coupling_solve_pressures(step);
        pool_for(step->pool, step->fluid->count, PARTICLE_GRAIN, apply_pressures, step);
        coupling_solve_contacts(step, step->work->now);
    }
    coupling_stop_at_meshes(step, step->work->now);
    pool_for(step->pool, step->fluid->count, PARTICLE_GRAIN, blend_and_finish, step);
}

static void add_compression(void *context, struct pool_chunk chunk, double *sums) {
    const struct particle_step *step = context;
    const struct particle_work *work = step->work;
    struct density_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->density(substep_points(step), work->pairs[slot / GROUP], group);
        const float density = group[slot % GROUP].density + boundary_at(step, slot).share;
        sums[0] += max_float(density - 1, 0);
        sums[1]++;
    }
}

/* Beyond this reach the kernel is under 0.02% of its peak, and a fifth of the pairs are spared. */
const struct particle_method_rules particle_pbf_rules = {.reach = 1.85F,
                                                         .margin = 0.25F,
                                                         .volume = 1,
                                                         .courant = 0.23F,
                                                         .solve = solve,
                                                         .add_compression = add_compression};
