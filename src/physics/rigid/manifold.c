#include "collide.h"

/* How much a candidate adds to the chosen points: its distance from one, the area that it spans
 * with two, or the area that it adds outside the triangle of three. */
static float gain(const struct touch *chosen, int count, vec3 point) {
    const vec3 first = chosen[0].point, normal = chosen[0].normal;
    if (count == 1)
        return vec3_distance(point, first);
    const vec3 base = vec3_cross(normal, vec3_sub(chosen[1].point, first));
    if (count == 2)
        return fabsf(vec3_dot(base, vec3_sub(point, first)));
    const float side = copysignf(1, vec3_dot(base, vec3_sub(chosen[2].point, first)));
    float most = 0;
    for (int i = 0; i < 3; i++) {
        const vec3 from = chosen[i].point, edge = vec3_sub(chosen[(i + 1) % 3].point, from);
        most = max_float(most, side * vec3_dot(vec3_cross(edge, normal), vec3_sub(point, from)));
    }
    return most;
}

int manifold_reduce(const struct touch *candidates, int count,
                    struct touch touches[MANIFOLD_POINTS]) {
    if (count <= MANIFOLD_POINTS) {
        for (int i = 0; i < count; i++)
            touches[i] = candidates[i];
        return count;
    }
    vec3 low = candidates[0].point, high = low;
    for (int i = 1; i < count; i++) {
        low = vec3_min(low, candidates[i].point);
        high = vec3_max(high, candidates[i].point);
    }
    /* Among points that are equally deep, an outer one comes first. */
    const vec3 middle = vec3_lerp(low, high, 0.5F);
    float least = INFINITY;
    touches[0] = candidates[0];
    for (int i = 0; i < count; i++) {
        const float score =
            candidates[i].separation - 1e-3F * vec3_distance(candidates[i].point, middle);
        if (score < least) {
            least = score;
            touches[0] = candidates[i];
        }
    }
    /* A point counts for less, the further it is from touching. */
    const float tolerance = 0.01F * vec3_distance(low, high);
    const float touching = max_float(touches[0].separation, 0);
    for (int chosen = 1; chosen < MANIFOLD_POINTS; chosen++) {
        float most = 0;
        for (int i = 0; i < count; i++) {
            const float score = gain(touches, chosen, candidates[i].point) /
                                (tolerance + max_float(candidates[i].separation - touching, 0));
            if (score > most) {
                most = score;
                touches[chosen] = candidates[i];
            }
        }
        if (most == 0)
            return chosen;
    }
    return MANIFOLD_POINTS;
}
