/* A volume as the display list keeps it. Positions are in voxels, with voxel (i, j, k) at the
 * point (i, j, k). The cells have a shell of empty voxels round them. */
#ifndef KINETTY_RENDER_VOLUME_KERNELS_H
#define KINETTY_RENDER_VOLUME_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/render/volume.h"

enum { BRICK_SHIFT = 2, BRICK_SIDE = 1 << BRICK_SHIFT, GLOW_STEPS = 128 };

#define RAY_STEP 0.8F /* in voxels */
#define GLOW_LOWEST_KELVIN 950.0F
#define GLOW_KELVIN_STEP 14.0F

/* Heat is interpolated and only then turned into light, which keeps the edge of a flame sharp. */
struct voxel {
    float thickness; /* the optical depth of one step */
    float glow;      /* the place in the table of glows; negative where it is too cool */
    float sun, lamp; /* how much of the key light, and of the fire's, reaches it */
};

#define EMPTY_VOXEL ((struct voxel){.glow = -GLOW_STEPS / 4.0F, .sun = 1})

/* What one step through flame gives and takes. */
struct glow {
    rgb light;
    float opacity;
};

struct volume {
    int size[3], bricks[3];
    vec3 origin; /* of voxel (0, 0, 0), in the world */
    float spacing;
    struct voxel *voxels;
    bool *occupied; /* by brick: whether a sample inside it can find anything */
    vec3 low, high; /* round the occupied bricks */
    rgb sun, sky, lamp;
    bool burns;
    struct glow glows[GLOW_STEPS + 1];
};

/* One layer of cells on its way into the volume. Rows of light have a margin of one entry, which
 * is in full sun, and are `pitch` floats apart. */
struct volume_layer {
    const struct volume_cells *cells;
    const struct volume_style *style;
    int k;
    const float *fade[3]; /* by index along each axis */
    const float *sun_above;
    float *sun_below;
    ptrdiff_t pitch;
};

struct volume_kernels {
    void (*light_layer)(const struct volume *volume, const struct volume_layer *layer);
    /* What a ray gathers between two distances, at whole multiples of RAY_STEP. Its `depth` is the
     * distance at which it has become half opaque, or failing that where it last met anything. */
    struct pixel (*march)(const struct volume *volume, struct ray ray, float enter, float leave);
};

SIMD_DECLARE(struct volume_kernels, volume_kernels);

painter volume_paint;

static inline size_t volume_brick_index(const struct volume *volume, int i, int j, int k) {
    return ((size_t)k * (size_t)volume->bricks[1] + (size_t)j) * (size_t)volume->bricks[0] +
           (size_t)i;
}

#endif
