#include "hermite_kernels.h"
#include "kinetty/base/simd.h"

struct vdvec {
    vdouble x, y, z;
};

SIMD_INLINE struct vdvec offsets(struct dvec_array array, size_t first, dvec origin, vlong used) {
    return (struct vdvec){vd_keep(used, vd_load(array.x + first) - origin.x),
                          vd_keep(used, vd_load(array.y + first) - origin.y),
                          vd_keep(used, vd_load(array.z + first) - origin.z)};
}

SIMD_INLINE vdouble dot(struct vdvec a, struct vdvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE struct vdvec add_scaled(struct vdvec a, struct vdvec b, vdouble factor) {
    return (struct vdvec){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

SIMD_INLINE vdouble larger(vdouble a, vdouble b) {
    return vd_keep(a > b, a) + vd_keep(a <= b, b);
}

SIMD_INLINE dvec total(struct vdvec a, double factor) {
    return (dvec){factor * vd_sum(a.x), factor * vd_sum(a.y), factor * vd_sum(a.z)};
}

static struct pull pull(const struct point_masses *sources, struct point_mass target,
                        const struct gravity_settings *settings) {
    static const double LANE_NUMBERS[SIMD_MAX_LANES / 2] = {0, 1, 2, 3};
    const double softening_squared = settings->softening * settings->softening;
    struct vdvec acceleration = {0}, jerk = {0};
    vdouble rate_squared = {0};
    for (size_t j = 0; j < sources->count; j += VD_LANES) {
        const vlong used = vd_load(LANE_NUMBERS) < vd_splat((double)(sources->count - j));
        const struct vdvec gap = offsets(sources->position, j, target.position, used);
        const struct vdvec motion = offsets(sources->velocity, j, target.velocity, used);
        const vdouble mass = vd_keep(used, vd_load(sources->mass + j)), square = dot(gap, gap);
        const vdouble inverse =
            vd_keep(square > vd_splat(0), 1 / vd_sqrt(square + softening_squared));
        const vdouble inverse_square = inverse * inverse, inverse_cube = inverse_square * inverse;
        const vdouble stretch = -3 * dot(gap, motion) * inverse_square;
        acceleration = add_scaled(acceleration, gap, mass * inverse_cube);
        jerk = add_scaled(jerk, add_scaled(motion, gap, stretch), mass * inverse_cube);
        const vdouble passing = dot(motion, motion) * inverse_square;
        const vdouble falling = settings->g * (mass + target.mass) * inverse_cube;
        rate_squared = larger(rate_squared, larger(passing, falling));
    }
    double fastest = 0;
    for (int lane = 0; lane < VD_LANES; lane++)
        fastest = rate_squared[lane] > fastest ? rate_squared[lane] : fastest;
    return (struct pull){total(acceleration, settings->g), total(jerk, settings->g), sqrt(fastest)};
}

const struct hermite_kernels SIMD_EXPORT(hermite_kernels) = {pull};
