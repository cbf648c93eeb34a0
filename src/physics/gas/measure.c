#include "kinetty/physics/gas.h"

static vec3 derivative(const struct gas *gas, ptrdiff_t at, int axis, int index) {
    const struct grid *grid = &gas->setup.grid;
    const int back = index > 0, forth = index + 1 < grid->size[axis];
    const vec3 change = vec3_sub(gas_velocity_in(gas, at + forth * grid->stride[axis]),
                                 gas_velocity_in(gas, at - back * grid->stride[axis]));
    return vec3_scale(change, 1 / (grid->spacing * (float)max_int(back + forth, 1)));
}

vec3 gas_vorticity_in(const struct gas *gas, int i, int j, int k) {
    const ptrdiff_t at = grid_index(&gas->setup.grid, i, j, k);
    const vec3 x = derivative(gas, at, GRID_X, i), y = derivative(gas, at, GRID_Y, j);
    const vec3 z = derivative(gas, at, GRID_Z, k);
    return (vec3){y.z - z.y, z.x - x.z, x.y - y.x};
}

static double layer_sum(const struct grid *grid, const float *field, int k, float *largest) {
    double sum = 0;
    for (int j = 0; j < grid->size[GRID_Y]; j++) {
        const float *row = field + grid_index(grid, 0, j, k);
        for (int i = 0; i < grid->size[GRID_X]; i++) {
            sum += row[i];
            *largest = max_float(row[i], *largest);
        }
    }
    return sum;
}

static void total_motion(const struct gas *gas, struct gas_totals *totals) {
    const struct grid *grid = &gas->setup.grid;
    double sum = 0;
    float largest = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i++) {
                const vec3 velocity = gas_velocity_in(gas, grid_index(grid, i, j, k));
                sum += vec3_dot(velocity, velocity);
                largest = max_float(vec3_dot(velocity, velocity), largest);
            }
        }
    }
    totals->kinetic = sum / 2 * pow(grid->spacing, 3);
    totals->max_speed = sqrtf(largest);
}

struct gas_totals gas_total(const struct gas *gas, float hot) {
    const struct grid *grid = &gas->setup.grid;
    struct gas_totals totals = {0};
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        double sums[GAS_CONTENTS] = {0};
        float largest[GAS_CONTENTS] = {0};
        for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++) {
            sums[content] = layer_sum(grid, gas->content[content], k, &largest[content]);
            totals.content[content] += sums[content];
        }
        totals.smoke_layer += k * sums[GAS_SMOKE];
        totals.max_heat = max_float(largest[GAS_HEAT], totals.max_heat);
        totals.hot_layers = largest[GAS_HEAT] > hot ? k + 1 : totals.hot_layers;
    }
    if (totals.content[GAS_SMOKE] > 0)
        totals.smoke_layer /= totals.content[GAS_SMOKE];
    total_motion(gas, &totals);
    return totals;
}
