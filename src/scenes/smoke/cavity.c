/* What is measured in the lid-driven cavity. */
#include "smoke.h"

/* The vertex of the parabola through the least of `sign` times the samples and its neighbours. */
static double extreme_along(const struct gas *gas, int component, int axis, float sign) {
    const struct grid *grid = &gas->setup.grid;
    const int *size = grid->size;
    const vec3 middle =
        vec3_scale(grid_point(GRID_CENTER, size[0] - 1, size[1] - 1, size[2] - 1), 0.5F);
    double window[3] = {0}, least = 0, extreme = 0;
    for (int n = -1; n <= size[axis]; n++) {
        const vec3 point = {axis == GRID_X ? (float)n : middle.x, middle.y,
                            axis == GRID_Z ? (float)n : middle.z};
        window[0] = window[1];
        window[1] = window[2];
        window[2] = sign * grid_sample(grid, gas->velocity.along[component],
                                       (enum grid_place)component, point);
        const double slope = (window[2] - window[0]) / 2,
                     bend = window[0] - 2 * window[1] + window[2];
        if (n > 0 && window[1] < least) {
            least = window[1];
            extreme = sign * (least - (bend > fabs(slope) ? slope * slope / (2 * bend) : 0));
        }
    }
    return extreme;
}

struct cavity_extremes cavity_measure(const struct gas *gas) {
    return (struct cavity_extremes){extreme_along(gas, GRID_X, GRID_Z, 1),
                                    extreme_along(gas, GRID_Z, GRID_X, -1),
                                    extreme_along(gas, GRID_Z, GRID_X, 1)};
}
