/* The two methods in which water is a heap of frictionless balls. */
#include "substep.h"

#include <string.h>

/* Randomly packed spheres fill 64% of space. */
#define BALL_VOLUME (PI_F / 6 / 0.64F)

/* The spring's stiffness times dt^2, and its damping times dt. A ball with twelve neighbours is
 * stable while the first and twice the second add up to under one half. */
static const float STIFFNESS = 0.25F, DAMPING = 0.08F;

/* Foam is whipped up by a ball's change of speed, of which this much counts as an approach. */
static const float APPROACH_PER_KICK = 1;

/* `spare` holds where each ball ends, tagged with the sum of the pushes on it in spacings. */
static void finish(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct neighbors *predicted = &step->work->cells;
    const float top_speed = step->fluid->spacing * step->per_dt;
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        const struct tagged_point end = step->work->spare[slot];
        const vec3 kick =
            vec3_sub(end.at, (vec3){predicted->x[slot], predicted->y[slot], predicted->z[slot]});
        const float approach = APPROACH_PER_KICK * step->per_spacing * vec3_length(kick);
        substep_finish(step, slot, end.at, (vec3){0, 0, 0}, approach * approach);
        /* The virial theorem: each contact is shared by two balls and three directions. */
        step->fluid->pressure[slot] = end.tag * top_speed * top_speed / 6;
    }
}

static void push_apart(struct tagged_point *a, struct tagged_point *b, float diameter) {
    const vec3 apart = vec3_sub(a->at, b->at);
    const float square = vec3_dot(apart, apart);
    if (!(square < diameter * diameter))
        return;
    const float distance = sqrtf(square), half = 0.5F * (diameter - distance);
    const vec3 push = distance > 0 ? vec3_scale(apart, half / distance) : (vec3){0, 0, half};
    *a = (struct tagged_point){vec3_add(a->at, push), a->tag + half / diameter};
    *b = (struct tagged_point){vec3_sub(b->at, push), b->tag + half / diameter};
}

struct layer_sweep {
    const struct particle_step *step;
    size_t first_layer;
};

/* Each pair sees what the pairs before it did, which no vector can do. A ball meets later ones in
 * its own layer of cells and the next only, so every second layer can be swept at the same time. */
static void sweep_layers(void *context, struct pool_chunk chunk) {
    const struct layer_sweep *sweep = context;
    const struct particle_work *work = sweep->step->work;
    const int32_t *start = work->cells.cell_start;
    const size_t layer_cells = (size_t)work->cells.layer_cells;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const size_t first_cell = (sweep->first_layer + 2 * i) * layer_cells;
        for (int32_t slot = start[first_cell]; slot < start[first_cell + layer_cells]; slot++) {
            const struct pair_group pairs = work->pairs[slot / GROUP];
            for (int32_t k = pairs.length; k-- > 0;) {
                const int32_t other = pairs.slots[k * GROUP + slot % GROUP];
                if (other < slot)
                    break;
                if (other > slot)
                    push_apart(&work->now[slot], &work->now[other], sweep->step->fluid->spacing);
            }
        }
    }
}

static void confine(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    for (size_t slot = chunk.begin; slot < chunk.end; slot++)
        step->work->now[slot].at = substep_confine(step, slot, step->work->now[slot].at);
}

static void solve_by_position(struct particle_step *step) {
    const struct neighbors *cells = &step->work->cells;
    const size_t count = step->fluid->count;
    const size_t layers = count ? (size_t)(cells->cell[count - 1] / cells->layer_cells) + 1 : 0;
    for (int i = 0; i < step->settings.iterations; i++) {
        for (size_t first = 0; first < 2; first++)
            pool_for(step->pool, (layers + 1 - first) / 2, 1, sweep_layers,
                     &(struct layer_sweep){step, first});
        pool_for(step->pool, count, 4 * (size_t)PARTICLE_GRAIN, confine, step);
        coupling_solve_contacts(step, step->work->now);
    }
    coupling_stop_at_meshes(step, step->work->now);
    memcpy(step->work->spare, step->work->now, count * sizeof *step->work->now);
    pool_for(step->pool, count, 4 * (size_t)PARTICLE_GRAIN, finish, step);
}

/* A move of a dt^2 is a change of a dt in the velocity: this is the symplectic Euler method. */
static void repel(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct particle_work *work = step->work;
    struct contact_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->contacts(substep_points(step), work->pairs[slot / GROUP], group);
        const struct contact_sums sums = group[slot % GROUP];
        const vec3 move =
            vec3_add_scaled(vec3_scale(sums.overlap, STIFFNESS), sums.closing, DAMPING);
        const vec3 goal =
            vec3_add_scaled(work->now[slot].at, vec3_limit(move, 1), step->fluid->spacing);
        work->spare[slot] = (struct tagged_point){substep_confine(step, slot, goal),
                                                  STIFFNESS * sums.total_overlap};
    }
}

static void solve_by_force(struct particle_step *step) {
    pool_for(step->pool, step->fluid->count, PARTICLE_GRAIN, repel, step);
    coupling_solve_contacts(step, step->work->spare);
    coupling_stop_at_meshes(step, step->work->spare);
    pool_for(step->pool, step->fluid->count, 4 * (size_t)PARTICLE_GRAIN, finish, step);
}

static void add_overlaps(void *context, struct pool_chunk chunk, double *sums) {
    const struct particle_step *step = context;
    const struct particle_work *work = step->work;
    struct contact_sums group[GROUP] = {0};
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        if (begins_group(slot))
            step->kernels->contacts(substep_points(step), work->pairs[slot / GROUP], group);
        const struct contact_sums contacts = group[slot % GROUP];
        sums[0] += contacts.total_overlap;
        sums[1] += contacts.contacts;
    }
}

/* Neighbours are listed after the prediction, so the reach allows for those that touch before it or
 * after a push. */
const struct particle_method_rules particle_position_rules = {.reach = 1.3F,
                                                              .margin = 0.5F,
                                                              .volume = BALL_VOLUME,
                                                              .courant = 0.28F,
                                                              .solve = solve_by_position,
                                                              .add_compression = add_overlaps};

const struct particle_method_rules particle_force_rules = {.reach = 1.3F,
                                                           .margin = 0.5F,
                                                           .volume = BALL_VOLUME,
                                                           .courant = 0.12F,
                                                           .solve = solve_by_force,
                                                           .add_compression = add_overlaps};
