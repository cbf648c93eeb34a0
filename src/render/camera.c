#include "kinetty/render/camera.h"

#include "kinetty/base/bounds.h"

#include <assert.h>

static const float DISTANCE_IN_RADII = 3.2F;
static const float NEAR_IN_RADII = 0.1F;
static const float FILL = 0.97F;
static const float MIN_RADIUS = 1e-12F;

struct framing framing_of_box(vec3 low, vec3 high) {
    return (struct framing){.center = vec3_lerp(low, high, 0.5F),
                            .half_size = vec3_scale(vec3_sub(high, low), 0.5F)};
}

struct framing framing_of_bulk(const struct bulk_sample *sample, double tail, float margin) {
    assert(margin > 0);
    if (sample->count == 0)
        return (struct framing){.half_size = {1, 1, 1}, .round = true};
    const struct bulk_box box = bulk_box(sample, tail);
    return (struct framing){dvec_to_vec3(box.center),
                            vec3_scale(dvec_to_vec3(box.half_size), margin), .round = true};
}

struct framing framing_lerp(struct framing from, struct framing to, float t) {
    return (struct framing){vec3_lerp(from.center, to.center, t),
                            vec3_lerp(from.half_size, to.half_size, t), to.round, to.y_is_up};
}

/* Where the framing lies in the picture, in world units at the depth of its centre. */
static struct bounds extent_of(const struct projection *projection, struct framing framing) {
    const vec3 size = framing.half_size;
    if (framing.round) {
        const vec3 reach = {vec3_length(vec3_multiply(projection->right, size)),
                            vec3_length(vec3_multiply(projection->up, size)), 0};
        return (struct bounds){vec3_scale(reach, -1), reach};
    }
    struct bounds extent = {0};
    for (int i = 0; i < 8; i++) {
        const vec3 signs = {i & 1 ? 1.0F : -1.0F, i & 2 ? 1.0F : -1.0F, i & 4 ? 1.0F : -1.0F};
        const vec3 corner = vec3_multiply(signs, size);
        const float depth = projection->distance + vec3_dot(corner, projection->forward);
        const float growth = projection->orthographic ? 1 : projection->distance / depth;
        const vec3 seen = {vec3_dot(corner, projection->right) * growth,
                           vec3_dot(corner, projection->up) * growth, 0};
        extent = bounds_add_point(extent, seen);
    }
    return extent;
}

static vec3 z_to_y(vec3 v) {
    return (vec3){v.x, v.z, -v.y};
}

struct projection projection_make(struct camera camera, struct framing framing,
                                  struct viewport viewport) {
    assert(viewport.width >= 0 && viewport.height >= 0 && viewport.pixel_aspect > 0);
    const float yaw = radians(camera.yaw), pitch = radians(camera.pitch);
    const vec3 size = framing.half_size;
    const float radius =
        framing.round ? max_float(size.x, max_float(size.y, size.z)) : vec3_length(size);
    struct projection projection = {
        .right = {cosf(yaw), sinf(yaw), 0},
        .forward = {-sinf(yaw) * cosf(pitch), cosf(yaw) * cosf(pitch), -sinf(pitch)},
        .radius = max_float(radius, MIN_RADIUS),
        .orthographic = camera.orthographic,
        .y_is_up = framing.y_is_up,
    };
    if (framing.y_is_up) {
        projection.right = z_to_y(projection.right);
        projection.forward = z_to_y(projection.forward);
    }
    projection.up = vec3_cross(projection.right, projection.forward);
    projection.distance = DISTANCE_IN_RADII * projection.radius;
    projection.near = camera.orthographic ? -INFINITY : NEAR_IN_RADII * projection.radius;

    /* A flat subject seen edge on would otherwise be magnified without end. */
    const float least_span = 0.2F * projection.radius;
    const struct bounds extent = extent_of(&projection, framing);
    const vec3 span = vec3_sub(extent.high, extent.low);
    const vec3 middle = vec3_lerp(extent.low, extent.high, 0.5F);
    const float fit = FILL * min_float((float)viewport.width / max_float(span.x, least_span),
                                       (float)viewport.height * viewport.pixel_aspect /
                                           max_float(span.y, least_span));
    const float scale = fit * camera.zoom;
    projection.focal_x = camera.orthographic ? scale : scale * projection.distance;
    projection.focal_y = projection.focal_x / viewport.pixel_aspect;
    projection.center_x = (float)viewport.width / 2 - middle.x * fit;
    projection.center_y = (float)viewport.height / 2 + middle.y * fit / viewport.pixel_aspect;

    vec3 target = framing.center;
    target = vec3_add_scaled(target, projection.right, camera.pan_right * projection.radius);
    target = vec3_add_scaled(target, projection.up, camera.pan_up * projection.radius);
    projection.eye = vec3_add_scaled(target, projection.forward, -projection.distance);
    return projection;
}

float projection_farthest(const struct projection *projection, vec3 low, vec3 high) {
    const vec3 way = projection->forward;
    const vec3 corner = {way.x > 0 ? high.x : low.x, way.y > 0 ? high.y : low.y,
                         way.z > 0 ? high.z : low.z};
    return projection_to_view(projection, corner).z;
}

/* From the line of sight to the pixel: at depth 1, or at any depth if orthographic. */
static vec3 sideways(const struct projection *projection, float x, float y) {
    const float right = (x - projection->center_x) / projection->focal_x;
    const float up = (projection->center_y - y) / projection->focal_y;
    return vec3_add_scaled(vec3_scale(projection->right, right), projection->up, up);
}

vec3 unproject(const struct projection *projection, struct projected pixel) {
    const vec3 on_axis = vec3_add_scaled(projection->eye, projection->forward, pixel.depth);
    return vec3_add_scaled(on_axis, sideways(projection, pixel.x, pixel.y),
                           projection->orthographic ? 1 : pixel.depth);
}

struct ray projection_ray(const struct projection *projection, float x, float y) {
    const vec3 offset = sideways(projection, x, y);
    if (projection->orthographic)
        return (struct ray){vec3_add(projection->eye, offset), projection->forward};
    return (struct ray){projection->eye, vec3_normalize(vec3_add(projection->forward, offset))};
}
