/* The inner loop of the Hermite scheme. */
#ifndef KINETTY_PHYSICS_HERMITE_KERNELS_H
#define KINETTY_PHYSICS_HERMITE_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/gravity.h"
#include "kinetty/physics/point_masses.h"

struct pull {
    dvec acceleration, jerk;
    double rate; /* 1 over the shortest time in which a source passes by or falls in */
};

struct hermite_kernels {
    /* Sources at the target's very place, itself among them, are left out. The arrays must come
     * from an arena, as whole vectors are read. */
    struct pull (*pull)(const struct point_masses *sources, struct point_mass target,
                        const struct gravity_settings *settings);
};

SIMD_DECLARE(struct hermite_kernels, hermite_kernels);

#endif
