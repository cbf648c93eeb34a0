#include "liquid_field.h"

#include "kinetty/base/bounds.h"

static const float SHORTEST_STRIDE = 0.45F;
static const float SHORTEST_STRIDE_INSIDE = 1.0F;

static inline float trilinear(const struct liquid_lattice *lattice, const float *values,
                              vec3 point) {
    const float x = clamp_float(point.x, 0, (float)lattice->nx - 1.001F);
    const float y = clamp_float(point.y, 0, (float)lattice->ny - 1.001F);
    const float z = clamp_float(point.z, 0, (float)lattice->nz - 1.001F);
    const int i = (int)x, j = (int)y, k = (int)z;
    const ptrdiff_t row = lattice->nx, layer = row * lattice->ny;
    const float *a = values + k * layer + j * row + i, *b = a + layer;
    const float u = x - (float)i, v = y - (float)j;
    return lerp(lerp(lerp(a[0], a[1], u), lerp(a[row], a[row + 1], u), v),
                lerp(lerp(b[0], b[1], u), lerp(b[row], b[row + 1], u), v), z - (float)k);
}

float liquid_sample(const struct liquid_lattice *lattice, const float *values, vec3 point) {
    return trilinear(lattice, values, point);
}

/* The three samples of a quadratic B-spline along one axis. */
struct spline {
    ptrdiff_t offset[3];
    float weight[3], slope[3];
};

static inline struct spline spline_at(float position, int count, ptrdiff_t stride) {
    position = clamp_float(position, 0, (float)count - 1);
    const int middle = (int)(position + 0.5F);
    const float after = position - (float)middle + 0.5F, before = 1 - after;
    return (struct spline){
        {max_int(middle - 1, 0) * stride, middle * stride, min_int(middle + 1, count - 1) * stride},
        {0.5F * before * before, 0.5F + before * after, 0.5F * after * after},
        {-before, before - after, after}};
}

static inline float dot3(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

vec3 liquid_normal(const struct liquid *liquid, vec3 point) {
    const struct liquid_lattice *lattice = &liquid->lattice;
    const struct spline x = spline_at(point.x, lattice->nx, 1);
    const struct spline y = spline_at(point.y, lattice->ny, lattice->nx);
    const struct spline z = spline_at(point.z, lattice->nz, (ptrdiff_t)lattice->nx * lattice->ny);
    vec3 gradient = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        float value[3], slope[3];
        for (int j = 0; j < 3; j++) {
            const float *row = liquid->distance + z.offset[k] + y.offset[j];
            const float samples[3] = {row[x.offset[0]], row[x.offset[1]], row[x.offset[2]]};
            value[j] = dot3(samples, x.weight);
            slope[j] = dot3(samples, x.slope);
        }
        gradient.x += z.weight[k] * dot3(slope, y.weight);
        gradient.y += z.weight[k] * dot3(value, y.slope);
        gradient.z += z.slope[k] * dot3(value, y.weight);
    }
    return vec3_dot(gradient, gradient) > 0 ? vec3_normalize(gradient) : (vec3){0, 0, 1};
}

bool liquid_bounds(const struct liquid *liquid, vec3 *low, vec3 *high) {
    const struct liquid_lattice *lattice = &liquid->lattice;
    *low = bounds_empty().low;
    *high = bounds_empty().high;
    const float *row = liquid->distance;
    for (int k = 0; k < lattice->nz; k++) {
        for (int j = 0; j < lattice->ny; j++, row += lattice->nx) {
            int first = 0, last = lattice->nx - 1;
            while (first <= last && !(row[first] < 0))
                first++;
            if (first > last)
                continue;
            while (!(row[last] < 0))
                last--;
            *low = vec3_min(*low, (vec3){(float)first - 1, (float)j - 1, (float)k - 1});
            *high = vec3_max(*high, (vec3){(float)last + 1, (float)j + 1, (float)k + 1});
        }
    }
    return low->x < high->x;
}

/* Sphere tracing (Hart 1996), ended by a secant step. */
float liquid_entry(const struct liquid *liquid, struct ray ray, float from, float to) {
    const float per_spacing = 1 / liquid->lattice.spacing;
    float gap = trilinear(&liquid->lattice, liquid->distance, ray_at(ray, from)) * per_spacing;
    if (gap < 0)
        return from;
    while (from < to) {
        const float next = min_float(from + max_float(1.2F * gap, 0) + SHORTEST_STRIDE, to);
        const float next_gap =
            trilinear(&liquid->lattice, liquid->distance, ray_at(ray, next)) * per_spacing;
        if (next_gap < 0)
            return lerp(from, next, saturate(gap / (gap - next_gap)));
        if (!(next > from))
            break; /* so far away that a stride is lost in rounding */
        from = next;
        gap = next_gap;
    }
    return INFINITY;
}

float liquid_thickness(const struct liquid *liquid, struct ray ray, float limit) {
    const float per_spacing = 1 / liquid->lattice.spacing;
    float traveled = 0, depth = 0;
    while (traveled < limit) {
        const float stride = 2 * depth + SHORTEST_STRIDE_INSIDE;
        const vec3 point = ray_at(ray, min_float(traveled + stride, limit));
        const float gap = trilinear(&liquid->lattice, liquid->distance, point) * per_spacing;
        if (!(gap < 0))
            return min_float(traveled + stride * saturate(depth / (depth + gap)), limit);
        traveled += stride;
        depth = -gap;
    }
    return limit;
}
