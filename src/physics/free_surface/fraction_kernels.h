/* Each kernel works on layer k, and leaves the ghosts of `to` to its caller. */
#ifndef KINETTY_PHYSICS_FRACTION_KERNELS_H
#define KINETTY_PHYSICS_FRACTION_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/volume_fraction.h"

/* A cell this near to empty or full holds no surface. */
#define FRACTION_TOLERANCE 1e-3F

struct fraction_pass {
    const struct volume_fraction *liquid;
    const struct grid_solids *solids; /* NULL if there are none in the grid */
    const float *from;
    float *to;
    float amount; /* advection: dt over the spacing; the source: its rate; the offset: cells */
    const struct grid_faces *velocity;
    int axis;
    bool last; /* of the three axes */
};

typedef void fraction_kernel(const struct fraction_pass *pass, int k);

struct advection_kernels {
    fraction_kernel *find_outflow; /* into liquid->outflow: through the low and the high face */
    fraction_kernel *apply_fluxes;
};

struct fraction_kernels {
    fraction_kernel *derive_level, *find_source, *offset;
    fraction_kernel *invalidate_solid_cells; /* marks them as GRID_UNKNOWN */
    bool (*find_detached)(const struct fraction_pass *pass, int k);
    struct liquid_measure (*measure)(const struct fraction_pass *pass, int k);
};

SIMD_DECLARE(struct advection_kernels, advection_kernels);
SIMD_DECLARE(struct fraction_kernels, fraction_kernels);

#endif
