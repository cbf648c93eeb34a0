/* Axis-aligned bounding boxes. */
#ifndef KINETTY_BASE_BOUNDS_H
#define KINETTY_BASE_BOUNDS_H

#include "kinetty/base/vec.h"

struct bounds {
    vec3 low, high;
};

/* In a file's own units, which floats may not hold. */
struct data_bounds {
    double low[3], high[3];
};

static inline bool bounds_contain(struct bounds bounds, vec3 point) {
    const vec3 gap = vec3_min(vec3_sub(point, bounds.low), vec3_sub(bounds.high, point));
    return gap.x >= 0 && gap.y >= 0 && gap.z >= 0;
}

/* The nearest point that is `margin` inside. */
static inline vec3 bounds_clamp(struct bounds bounds, vec3 point, float margin) {
    const vec3 gap = {margin, margin, margin};
    return vec3_clamp(point, vec3_add(bounds.low, gap), vec3_sub(bounds.high, gap));
}

/* Contains nothing, and adds nothing to a union. */
static inline struct bounds bounds_empty(void) {
    return (struct bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline struct bounds bounds_infinite(void) {
    return (struct bounds){bounds_empty().high, bounds_empty().low};
}

/* A coordinate of `other` that is NaN is ignored. */
static inline struct bounds bounds_union(struct bounds bounds, struct bounds other) {
    return (struct bounds){vec3_min(other.low, bounds.low), vec3_max(other.high, bounds.high)};
}

static inline struct bounds bounds_add_point(struct bounds bounds, vec3 point) {
    return bounds_union(bounds, (struct bounds){point, point});
}

#endif
