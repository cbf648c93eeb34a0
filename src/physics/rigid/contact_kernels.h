/* The vector loops: the sweep for overlapping bounds, and the contact solver. */
#ifndef KINETTY_RIGID_CONTACT_KERNELS_H
#define KINETTY_RIGID_CONTACT_KERNELS_H

#include "collide.h"

#include "kinetty/base/simd_choice.h"

enum { BATCH_LANES = SIMD_MAX_LANES };

/* Both are two records of four floats, for vf_load_records. */
struct rigid_motion {
    vec3 velocity;
    float inverse_mass;
    vec3 spin;
    float unused;
};

/* Since the pass began. */
struct displacement {
    vec3 linear;
    float unused;
    vec3 angular;
    float padding;
};

typedef float lane_floats[BATCH_LANES];

struct batch_point {
    lane_floats arm_a[3], arm_b[3], normal[3];
    lane_floats first_separation, separation;
    lane_floats normal_mass, tangent_mass;
    lane_floats normal_force, friction_force[3];
};

/* Manifolds that share no free body. A spare lane joins the walls to themselves, and a spare point
 * has no normal. */
struct contact_batch {
    int32_t a[BATCH_LANES], b[BATCH_LANES];
    int point_count;
    lane_floats inverse_inertia_a[6], inverse_inertia_b[6]; /* xx, yy, zz, xy, xz, yz */
    lane_floats friction, max_push;
    struct batch_point points[MANIFOLD_POINTS];
};

enum contact_stage {
    CONTACT_PREPARE,    /* finds the effective masses */
    CONTACT_WARM_START, /* applies the last forces */
    CONTACT_PUSH,       /* solves as damped springs, which push overlaps apart */
    CONTACT_RELAX,      /* solves as rigid, which takes the speed of that push away again */
};

struct contact_job {
    struct contact_batch *batches;
    struct rigid_motion *motions;
    const struct displacement *displacements;
    enum contact_stage stage;
    float h, kick;
    float push_rate, softness;
};

/* Bounds in order of low[0], and padded with infinity. */
struct sweep {
    float *low[3], *high[3];
    uint32_t *hits;
};

struct contact_kernels {
    /* Lists in `hits` the later bounds that overlap this one, and counts them. */
    size_t (*overlaps)(const struct sweep *sweep, size_t index);
    void (*solve)(const struct contact_job *job, size_t begin, size_t end);
};

SIMD_DECLARE(struct contact_kernels, contact_kernels);

#endif
