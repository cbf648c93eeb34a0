/* The camera, and the projection between world space (z up) and pixels (y down).
 * At yaw 0 and pitch 0 the camera looks along +y with +x to the right. Yaw carries it
 * anticlockwise seen from above, and pitch lifts it. Depth is measured along the line of sight. */
#ifndef KINETTY_RENDER_CAMERA_H
#define KINETTY_RENDER_CAMERA_H

#include "kinetty/base/bulk.h"

/* What should fill the picture at zoom 1. Keep sizes between 1e-12 and 1e12: floats square them. */
struct framing {
    vec3 center;
    vec3 half_size;
    bool round;   /* the ellipsoid inside that box, and not the box with its corners */
    bool y_is_up; /* as in many meshes: the camera then takes y for z, and -z for y */
};

struct camera {
    float yaw, pitch; /* degrees */
    float zoom;
    float pan_right, pan_up; /* in units of the framing's radius */
    bool orthographic;
};

struct viewport {
    int width, height;
    float pixel_aspect; /* a pixel's height over its width */
};

struct projection {
    vec3 eye, right, up, forward;
    float center_x, center_y;
    float focal_x, focal_y; /* pixels to a world unit: at depth 1, or everywhere if orthographic */
    float distance;         /* the depth of the framing's centre */
    float radius;           /* of the framing */
    float near;             /* nothing with less depth is drawn */
    bool orthographic, y_is_up;
};

/* The centre of pixel (i, j) is at x = i + 0.5, y = j + 0.5. */
struct projected {
    float x, y, depth;
};

struct framing framing_of_box(vec3 low, vec3 high);
/* An ellipsoid on bulk_box(sample, tail), widened by `margin`. */
struct framing framing_of_bulk(const struct bulk_sample *sample, double tail, float margin);
struct framing framing_lerp(struct framing from, struct framing to, float t);

struct projection projection_make(struct camera camera, struct framing framing,
                                  struct viewport viewport);

/* A direction in axes whose z is up, as the lights are given. */
static inline vec3 projection_upright(const struct projection *projection, vec3 way) {
    return projection->y_is_up ? (vec3){way.x, -way.z, way.y} : way;
}

/* How sizes shrink: a world length at this depth spans length * this * focal_x pixels. */
static inline float projection_shrink(const struct projection *projection, float depth) {
    return projection->orthographic ? 1 : 1 / depth;
}

/* How many pixels wide this length is at the depth of the framing's centre. */
static inline float projection_pixels(const struct projection *projection, float length) {
    return length * projection->focal_x * projection_shrink(projection, projection->distance);
}

/* The greatest depth of any point of a box. */
float projection_farthest(const struct projection *projection, vec3 low, vec3 high);

/* Into the camera's axes: x right, y up, z depth. */
static inline vec3 projection_to_view(const struct projection *projection, vec3 point) {
    const vec3 offset = vec3_sub(point, projection->eye);
    return (vec3){vec3_dot(offset, projection->right), vec3_dot(offset, projection->up),
                  vec3_dot(offset, projection->forward)};
}

/* The point must not lie before the near plane. */
static inline struct projected projection_from_view(const struct projection *projection,
                                                    vec3 view) {
    const float shrink = projection_shrink(projection, view.z);
    return (struct projected){projection->center_x + view.x * shrink * projection->focal_x,
                              projection->center_y - view.y * shrink * projection->focal_y, view.z};
}

/* False if the point lies before the near plane or is not a number. */
static inline bool project(const struct projection *projection, vec3 point,
                           struct projected *result) {
    const vec3 view = projection_to_view(projection, point);
    if (!(view.z >= projection->near))
        return false;
    *result = projection_from_view(projection, view);
    return true;
}

/* Pass projection->distance as the depth for the plane through the centre that faces us. */
vec3 unproject(const struct projection *projection, struct projected pixel);

/* It starts at depth 0; at distance t along it the depth is t * dot(direction, forward). */
struct ray projection_ray(const struct projection *projection, float x, float y);

#endif
