#include "kinetty/physics/gas.h"

#include <assert.h>

static vec3 derivative(const struct gas *gas, ptrdiff_t at, int axis, int index) {
    const struct grid *grid = &gas->setup.grid;
    const int back = index > 0, forth = index + 1 < grid->size[axis];
    const vec3 change = vec3_sub(gas_velocity_in(gas, at + forth * grid->stride[axis]),
                                 gas_velocity_in(gas, at - back * grid->stride[axis]));
    return vec3_scale(change, 1 / (grid->spacing * (float)max_int(back + forth, 1)));
}

vec3 gas_vorticity_in(const struct gas *gas, int i, int j, int k) {
    assert(i >= 0 && i < gas->setup.grid.size[GRID_X]);
    assert(j >= 0 && j < gas->setup.grid.size[GRID_Y]);
    assert(k >= 0 && k < gas->setup.grid.size[GRID_Z]);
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

static float mean_pressure(const struct gas *gas) {
    const struct grid *grid = &gas->setup.grid;
    double sum = 0, cells = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(grid, i, j, k);
                sum += gas_is_solid(gas, at) ? 0 : gas->pressure[at];
                cells += !gas_is_solid(gas, at);
            }
        }
    }
    return (float)(sum / fmax(cells, 1));
}

/* In cells, and at most `reach`. */
static float distance_to_bodies(const struct gas *gas, vec3 point, float reach, vec3 *normal) {
    float nearest = reach;
    for (size_t n = 0; n < gas->setup.bodies.count; n++) {
        const struct body *body = &gas->setup.bodies.items[n];
        vec3 outwards;
        const float distance = body->absent ? reach
                                            : body_distance_and_normal(body, point, &outwards) /
                                                  gas->setup.grid.spacing;
        if (distance < nearest) {
            nearest = distance;
            *normal = outwards;
        }
    }
    return nearest;
}

/* Cells within a body hold no pressure, so close to one it is extrapolated along the normal. */
float gas_pressure_at(const struct gas *gas, vec3 point) {
    static const float CLEAR = 0.7F; /* cells */
    const struct grid *grid = &gas->setup.grid;
    if (grid->size[GRID_Y] == 1)
        point.y = grid_to_world(grid, (vec3){0, 0, 0}).y;
    vec3 normal = {0, 0, 0};
    const float short_by = CLEAR - distance_to_bodies(gas, point, CLEAR, &normal);
    if (short_by > CLEAR + 1)
        return 0;
    float p[3];
    for (int n = 0; n < 3; n++)
        p[n] =
            grid_sample(grid, gas->pressure, GRID_CENTER,
                        vec3_add_scaled(grid_from_world(grid, point), normal, short_by + (float)n));
    const float pressure =
        p[0] - short_by * (p[1] - p[0]) + short_by * (short_by + 1) / 2 * (p[0] - 2 * p[1] + p[2]);
    return (pressure - (grid_has_open_wall(&gas->setup.walls) ? 0 : mean_pressure(gas))) *
           grid->spacing / gas->pressure_dt;
}

float gas_blockage(const struct gas *gas) {
    const struct grid_solids *solids = gas_solids(gas);
    const struct grid *grid = &gas->setup.grid;
    double covered = 0;
    for (int k = 0; solids && k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            const float *row = solids->fluid_fraction.along[GRID_X] + grid_index(grid, 0, j, k);
            float least = 1;
            for (int i = 0; i <= grid->size[GRID_X]; i++)
                least = min_float(row[i], least);
            covered += 1 - least;
        }
    }
    return (float)(covered / grid->size[GRID_Y] / grid->size[GRID_Z]);
}
