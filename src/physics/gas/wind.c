#include "wind.h"

/* How fast the mean flow through open walls follows the wind, per second. */
static const float WIND_RESPONSE = 3;

/* The faces that lie in one wall. */
struct wall_faces {
    ptrdiff_t first, row_stride, stride;
    int rows, length;
};

static struct wall_faces wall_at(const struct grid *grid, int side) {
    const int axis = side / 2, along = axis == GRID_X ? GRID_Y : GRID_X;
    const int across = axis == GRID_Z ? GRID_Y : GRID_Z;
    return (struct wall_faces){side % 2 ? grid->size[axis] * grid->stride[axis] : 0,
                               grid->stride[across], grid->stride[along], grid->size[across],
                               grid->size[along]};
}

static double mean_flow_through(const struct gas *gas, int side) {
    const struct wall_faces wall = wall_at(&gas->setup.grid, side);
    const float *flow = gas->velocity.along[side / 2] + wall.first;
    double sum = 0;
    for (int row = 0; row < wall.rows; row++)
        for (int n = 0; n < wall.length; n++)
            sum += flow[row * wall.row_stride + n * wall.stride];
    return sum / wall.rows / wall.length;
}

float gas_gust(const struct gas *gas, const struct gas_rules *rules, int axis) {
    if (gas->setup.walls.kind[2 * axis] != WALL_OPEN)
        return 0;
    const double mean =
        (mean_flow_through(gas, 2 * axis) + mean_flow_through(gas, 2 * axis + 1)) / 2;
    return ((float)mean - rules->wind[axis]) * expm1f(-WIND_RESPONSE * rules->dt);
}

/* Implicit upwind advection from outside, for the wall's face and the cell behind it. */
static bool admit_through(const struct gas *gas, const struct gas_rules *rules, int side) {
    const struct grid *grid = &gas->setup.grid;
    const struct wall_faces wall = wall_at(grid, side);
    const int normal = side / 2;
    const float outside[GRID_AXES] = {rules->wind[GRID_X], rules->wind[GRID_Y], 0};
    const float cells_inwards = (side % 2 ? -rules->dt : rules->dt) / grid->spacing;
    const ptrdiff_t to_cell = side % 2 ? -grid->stride[normal] : 0;
    bool any = false;
    for (int row = 0; row < wall.rows; row++) {
        for (int n = 0; n < wall.length; n++) {
            const ptrdiff_t face = wall.first + row * wall.row_stride + n * wall.stride;
            const float inflow = gas->velocity.along[normal][face] * cells_inwards;
            if (inflow <= 0)
                continue;
            any = true;
            const float kept = 1 / (1 + inflow);
            for (int axis = 0; axis < GRID_AXES; axis++) {
                float *speed = gas->velocity.along[axis] + face + (axis == normal ? 0 : to_cell);
                *speed = lerp(outside[axis], *speed, kept);
            }
        }
    }
    return any;
}

bool gas_admit_air(const struct gas *gas, const struct gas_rules *rules) {
    bool any = false;
    for (int side = 0; side < GRID_SIDES; side++)
        if (gas->setup.walls.kind[side] == WALL_OPEN)
            any |= admit_through(gas, rules, side);
    return any;
}

/* The mean over one of `count` cells of a parabola whose own mean is 1. */
static float parabola_in(int index, int count) {
    const float width = 1 / (float)count, middle = ((float)index + 0.5F) * width;
    return 6 * middle * (1 - middle) - width * width / 2;
}

void gas_set_inflow(const struct gas *gas, const struct gas_rules *rules) {
    const int *size = gas->setup.grid.size;
    for (int k = 0; gas->inflow && k < size[GRID_Z]; k++)
        for (int j = 0; j < size[GRID_Y]; j++)
            gas->inflow[k * size[GRID_Y] + j] =
                rules->wind[GRID_X] *
                (gas->setup.inlet == INLET_PARABOLIC
                     ? parabola_in(j, size[GRID_Y]) * parabola_in(k, size[GRID_Z])
                     : 1);
}
