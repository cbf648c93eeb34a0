/* How much of a particle's neighbourhood is solid. That share counts as water at rest, so that the
 * density is right at a wall without particles in it: the density maps of Koschier and Bender
 * 2017, in closed form because every solid here is made of boxes. */
#ifndef KINETTY_PHYSICS_COVER_H
#define KINETTY_PHYSICS_COVER_H

#include "kinetty/physics/rigid_box.h"

struct cover {
    float share; /* 0 to 1 */
    vec3 slope;  /* its gradient, to a spacing */
};

/* Returning a cover from a call costs more than working it out. */
#define COVER_INLINE static inline __attribute__((always_inline))

/* A face is blurred over this many spacings to each side. Half a spacing from it the share is then
 * 0.124, which is what the missing layers of a cubic lattice would have given. */
#define COVER_BLUR 0.893F

struct profile {
    float value, slope;
};

/* From 0 well before a face to 1 well beyond it. */
COVER_INLINE struct profile face(float beyond) {
    const float t = saturate(0.5F + beyond * (0.5F / COVER_BLUR));
    return (struct profile){t * t * (3 - 2 * t), t * (1 - t) * (3 / COVER_BLUR)};
}

COVER_INLINE struct profile slab(float position, float low, float high, float per_spacing) {
    const struct profile enter = face((position - low) * per_spacing);
    const struct profile leave = face((position - high) * per_spacing);
    return (struct profile){enter.value - leave.value, enter.slope - leave.slope};
}

COVER_INLINE struct cover blurred_box(vec3 point, vec3 low, vec3 high, float per_spacing) {
    const struct profile x = slab(point.x, low.x, high.x, per_spacing);
    const struct profile y = slab(point.y, low.y, high.y, per_spacing);
    const struct profile z = slab(point.z, low.z, high.z, per_spacing);
    return (struct cover){
        x.value * y.value * z.value,
        {x.slope * y.value * z.value, x.value * y.slope * z.value, x.value * y.value * z.slope}};
}

/* In spacings, to the nearest of the planes of a box's faces; negative outside. */
COVER_INLINE float depth_in_box(vec3 point, vec3 low, vec3 high, float per_spacing) {
    const vec3 room = vec3_min(vec3_sub(point, low), vec3_sub(high, point));
    return min_float(room.x, min_float(room.y, room.z)) * per_spacing;
}

struct cover cover_of_walls(const struct wall_map *walls, vec3 point, float per_spacing);

/* Of two solids together. */
COVER_INLINE struct cover cover_join(struct cover a, struct cover b) {
    return (struct cover){a.share + b.share - a.share * b.share,
                          vec3_add_scaled(vec3_scale(a.slope, 1 - b.share), b.slope, 1 - a.share)};
}

COVER_INLINE struct cover cover_of_tank(const struct tank *tank, vec3 point, float per_spacing) {
    struct cover sides = {0};
    if (depth_in_box(point, tank->low, tank->high, per_spacing) < COVER_BLUR) {
        const struct cover inside = blurred_box(point, tank->low, tank->high, per_spacing);
        sides = (struct cover){1 - inside.share, vec3_scale(inside.slope, -1)};
    }
    if (!tank->walls.columns)
        return sides;
    return cover_join(sides, cover_of_walls(&tank->walls, point, per_spacing));
}

COVER_INLINE struct cover cover_of_box(const struct rigid_box *box, vec3 point, float per_spacing) {
    const vec3 own = pose_point_in(&box->pose, point), low = vec3_scale(box->half_size, -1);
    if (depth_in_box(own, low, box->half_size, per_spacing) < -COVER_BLUR)
        return (struct cover){0};
    const struct cover cover = blurred_box(own, low, box->half_size, per_spacing);
    return (struct cover){cover.share, pose_direction_out(&box->pose, cover.slope)};
}

#endif
