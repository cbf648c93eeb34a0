/* A group is a cell at the end of the walk. What is too near for its series acts on its bodies one
 * by one: a vector of sources at a time, so that no lane idles. For *_simd.c files. */
#ifndef KINETTY_PHYSICS_GRAVITY_TREE_GROUP_H
#define KINETTY_PHYSICS_GRAVITY_TREE_GROUP_H

#include "tree_series.h"

enum { NEAR_BODIES = 512, NEAR_STEP = 2 * VF_LANES };

_Static_assert(TREE_GROUP_BODIES % VF_LANES == 0, "the sums are read in whole vectors");

struct tree_group {
    /* Each lane sums other sources, until the very end. */
    vfloat acceleration[TREE_GROUP_BODIES][3], depth[TREE_GROUP_BODIES];
    /* Bodies that wait to act, copied side by side. */
    float near[TREE_FIELDS][NEAR_BODIES + TREE_LEAF_BODIES + NEAR_STEP];
    int near_count;
    bool near_has_own; /* the group's own bodies are the first of them */
    const struct tree *tree;
    const float *place[3];
    int32_t begin, count;
    float softening_square;
    bool wants_forces, wants_energy;
};

/* Returns the softened square of the distance. */
SIMD_INLINE vfloat group_separate(const struct tree_group *group, int body, const vfloat source[3],
                                  vfloat offset[3]) {
    vfloat square = vf_splat(group->softening_square);
    EACH_AXIS {
        offset[axis] = source[axis] - group->place[axis][body];
        square += offset[axis] * offset[axis];
    }
    return square;
}

/* Of one or two vectors of the waiting bodies. */
SIMD_INLINE void add_forces_of(struct tree_group *group, int first, int vectors) {
    vfloat place[2][3], mass[2];
    UNROLLED for (int n = 0; n < vectors; n++) {
        const int at = first + n * VF_LANES;
        EACH_AXIS place[n][axis] = vf_load(group->near[axis] + at);
        mass[n] = vf_load(group->near[TREE_MASS] + at) * PAIR_PULL_FACTOR;
    }
    for (int body = 0; body < group->count; body++) {
        vfloat offset[2][3], pull[2], sum[3];
        UNROLLED for (int n = 0; n < vectors; n++) pull[n] =
            mass[n] * pair_pull(group_separate(group, body, place[n], offset[n]));
        EACH_AXIS sum[axis] = group->acceleration[body][axis];
        UNROLLED for (int n = 0; n < vectors; n++) EACH_AXIS sum[axis] += pull[n] * offset[n][axis];
        EACH_AXIS group->acceleration[body][axis] = sum[axis];
    }
}

static void add_pair_forces(struct tree_group *group) {
    int first = 0;
    for (; first + VF_LANES < group->near_count; first += NEAR_STEP)
        add_forces_of(group, first, 2);
    if (first < group->near_count)
        add_forces_of(group, first, 1);
}

static void add_pair_potentials(struct tree_group *group) {
    for (int first = 0; first < group->near_count; first += VF_LANES) {
        vfloat place[3], offset[3];
        EACH_AXIS place[axis] = vf_load(group->near[axis] + first);
        const vfloat mass = vf_load(group->near[TREE_MASS] + first);
        const vint own = group->near_has_own ? vi_lanes() + first : vi_splat(-1);
        for (int body = 0; body < group->count; body++)
            group->depth[body] +=
                vf_keep(own != body, mass) * pair_depth(group_separate(group, body, place, offset));
    }
}

static void group_flush(struct tree_group *group) {
    for (int field = 0; field < TREE_FIELDS; field++)
        memset(group->near[field] + group->near_count, 0, NEAR_STEP * sizeof(float));
    if (group->wants_forces)
        add_pair_forces(group);
    if (group->wants_energy)
        add_pair_potentials(group);
    group->near_count = 0;
    group->near_has_own = false;
}

/* At most a leaf of them. A whole leaf is copied in any case, which saves a branch. */
SIMD_INLINE void group_add_bodies(struct tree_group *group, int32_t begin, int32_t count) {
    UNROLLED for (int field = 0; field < TREE_FIELDS; field++) {
        const float *from = group->tree->bodies[0].field[field] + begin;
        UNROLLED for (int i = 0; i < TREE_LEAF_BODIES; i += VF_LANES)
            vf_store(group->near[field] + group->near_count + i, vf_load(from + i));
    }
    group->near_count += count;
    if (group->near_count > NEAR_BODIES - TREE_LEAF_BODIES)
        group_flush(group);
}

/* What a vector of cells looks like from one body. */
struct cell_offsets {
    vfloat square, inverse_square, inverse, direction[3];
    vfloat skew[3], along; /* the moments times the direction, once and twice */
};

SIMD_INLINE void find_offsets(const struct tree_group *group, int body, const struct sources *cells,
                              struct cell_offsets *offsets) {
    static const int matrix[3][3] = {{MOMENT_XX, MOMENT_XY, MOMENT_XZ},
                                     {MOMENT_XY, MOMENT_YY, MOMENT_YZ},
                                     {MOMENT_XZ, MOMENT_YZ, MOMENT_ZZ}};
    vfloat *direction = offsets->direction;
    offsets->square = group_separate(group, body, cells->center, direction);
    offsets->inverse = pair_inverse(offsets->square);
    offsets->inverse_square = offsets->inverse * offsets->inverse;
    EACH_AXIS offsets->skew[axis] = cells->moments[matrix[axis][0]] * direction[0] +
                                    cells->moments[matrix[axis][1]] * direction[1] +
                                    cells->moments[matrix[axis][2]] * direction[2];
    EACH_AXIS offsets->skew[axis] *= offsets->inverse_square;
    offsets->along = offsets->skew[0] * direction[0] + offsets->skew[1] * direction[1] +
                     offsets->skew[2] * direction[2];
}

/* A vector of cells acts on each body, to the order of the quadrupole. */
SIMD_INLINE void group_add_cells(struct tree_group *group, const struct sources *cells) {
    const vfloat trace =
        cells->moments[MOMENT_XX] + cells->moments[MOMENT_YY] + cells->moments[MOMENT_ZZ];
    struct cell_offsets offsets;
    for (int body = 0; group->wants_forces && body < group->count; body++) {
        find_offsets(group, body, cells, &offsets);
        const vfloat pull = 3 * cells->mass * offsets.inverse_square * offsets.inverse;
        const vfloat radial =
            1.0F / 3 + offsets.inverse_square * (2.5F * offsets.along - 0.5F * trace);
        EACH_AXIS group->acceleration[body][axis] +=
            pull * (radial * offsets.direction[axis] - offsets.skew[axis]);
    }
    for (int body = 0; group->wants_energy && body < group->count; body++) {
        find_offsets(group, body, cells, &offsets);
        const vfloat shape = 1 + offsets.inverse_square * (1.5F * offsets.along - 0.5F * trace);
        group->depth[body] += pair_if_apart(offsets.square, cells->mass * offsets.inverse * shape);
    }
}

static void group_start(struct tree_group *group, const struct tree *tree,
                        const struct tree_cell *cell) {
    group->tree = tree;
    group->begin = cell->begin;
    group->count = cell->count;
    group->softening_square = (float)tree->job->frame.softening_square;
    group->wants_forces = tree->job->results.ax != NULL;
    group->wants_energy = tree->job->results.potential_energy != NULL;
    EACH_AXIS group->place[axis] = tree->bodies[0].field[axis] + cell->begin;
    if (group->wants_forces)
        memset(group->acceleration, 0, (size_t)cell->count * sizeof group->acceleration[0]);
    if (group->wants_energy)
        memset(group->depth, 0, (size_t)cell->count * sizeof group->depth[0]);
    /* The results go to scattered places, which can be fetched while the sums run. */
    for (int32_t body = 0; group->wants_forces && body < cell->count; body++) {
        const int32_t source = tree->bodies[0].source[cell->begin + body];
        __builtin_prefetch(tree->job->results.ax + source, 1, 2);
        __builtin_prefetch(tree->job->results.ay + source, 1, 2);
        __builtin_prefetch(tree->job->results.az + source, 1, 2);
    }
    group->near_count = 0;
    group->near_has_own = true;
    for (int32_t done = 0; done < cell->count; done += TREE_LEAF_BODIES)
        group_add_bodies(group, cell->begin + done, min_int(cell->count - done, TREE_LEAF_BODIES));
}

/* Adds the far field and hands over the accelerations. Returns the sum of mass times depth. */
static double group_finish(struct tree_group *group, struct taylor_series *far) {
    const struct gravity_job *job = group->tree->job;
    const struct tree_bodies *bodies = &group->tree->bodies[0];
    double *const results[3] = {job->results.ax, job->results.ay, job->results.az};
    double twice_binding = 0;
    group_flush(group);
    series_finish(far);
    for (int first = 0; first < group->count; first += VF_LANES) {
        vfloat place[3], acceleration[3];
        EACH_AXIS place[axis] = vf_load(group->place[axis] + first);
        vfloat depth = series_evaluate(far, place, acceleration);
        const int count = min_int(VF_LANES, group->count - first), at = group->begin + first;
        if (group->wants_forces) {
            EACH_AXIS acceleration[axis] += vf_sums(&group->acceleration[first][axis], 3, VF_LANES);
            for (int lane = 0; lane < count; lane++) {
                EACH_AXIS results[axis][bodies->source[at + lane]] =
                    job->frame.acceleration_unit * acceleration[axis][lane];
            }
        }
        if (group->wants_energy) {
            depth += vf_sums(&group->depth[first], 1, VF_LANES);
            for (int lane = 0; lane < count; lane++)
                twice_binding += (double)bodies->field[TREE_MASS][at + lane] * depth[lane];
        }
    }
    return twice_binding;
}

#endif
