/* How much of a particle's neighbourhood is solid. That share counts as water at rest, so that the
 * density is right at a wall without particles in it: the density maps of Koschier and Bender
 * 2017, in closed form for boxes, and from the signed distance for other shapes. */
#ifndef KINETTY_PHYSICS_BOUNDARY_DENSITY_H
#define KINETTY_PHYSICS_BOUNDARY_DENSITY_H

#include "kinetty/physics/body.h"

struct boundary_density {
    float share; /* 0 to 1 */
    vec3 slope;  /* its gradient, to a spacing */
};

/* Returning the struct from a call costs more than working it out. */
#define BOUNDARY_INLINE static inline __attribute__((always_inline))

/* A face is blurred over this many spacings to each side. Half a spacing from it the share is then
 * 0.124, which is what the missing layers of a cubic lattice would have given. */
#define BOUNDARY_BLUR 0.893F

struct profile {
    float value, slope;
};

/* From 0 well before a face to 1 well beyond it. */
BOUNDARY_INLINE struct profile face_profile(float beyond) {
    const float t = saturate(0.5F + beyond * (0.5F / BOUNDARY_BLUR));
    return (struct profile){t * t * (3 - 2 * t), t * (1 - t) * (3 / BOUNDARY_BLUR)};
}

BOUNDARY_INLINE struct profile slab_profile(float position, float low, float high,
                                            float per_spacing) {
    const struct profile enter = face_profile((position - low) * per_spacing);
    const struct profile leave = face_profile((position - high) * per_spacing);
    return (struct profile){enter.value - leave.value, enter.slope - leave.slope};
}

BOUNDARY_INLINE struct boundary_density blurred_box(vec3 point, vec3 low, vec3 high,
                                                    float per_spacing) {
    const struct profile x = slab_profile(point.x, low.x, high.x, per_spacing);
    const struct profile y = slab_profile(point.y, low.y, high.y, per_spacing);
    const struct profile z = slab_profile(point.z, low.z, high.z, per_spacing);
    return (struct boundary_density){
        x.value * y.value * z.value,
        {x.slope * y.value * z.value, x.value * y.slope * z.value, x.value * y.value * z.slope}};
}

BOUNDARY_INLINE struct boundary_density density_of_walls(const struct bounds *tank, vec3 point,
                                                         float per_spacing) {
    const vec3 gap = vec3_min(vec3_sub(point, tank->low), vec3_sub(tank->high, point));
    if (!(min_float(gap.x, min_float(gap.y, gap.z)) * per_spacing < BOUNDARY_BLUR))
        return (struct boundary_density){0};
    const struct boundary_density inside = blurred_box(point, tank->low, tank->high, per_spacing);
    return (struct boundary_density){1 - inside.share, vec3_scale(inside.slope, -1)};
}

BOUNDARY_INLINE struct boundary_density density_of_body(const struct body *body, vec3 point,
                                                        float per_spacing) {
    const vec3 local = transform_local_point(&body->transform, point), half = body->shape.half_size;
    struct boundary_density density;
    if (body->shape.kind == SHAPE_BOX) {
        density = blurred_box(local, vec3_scale(half, -1), half, per_spacing);
    } else {
        vec3 normal;
        const struct profile profile =
            face_profile(-shape_distance_and_normal(&body->shape, local, &normal) * per_spacing);
        density = (struct boundary_density){profile.value, vec3_scale(normal, -profile.slope)};
    }
    density.slope = transform_vector(&body->transform, density.slope);
    return density;
}

#endif
