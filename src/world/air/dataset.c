#include "internal.h"

enum { DENSITY = COLUMN_EXTRA, PRESSURE, TEMPERATURE, FUEL };

static void set_row(const struct air *air, ptrdiff_t at, struct dataset *data, size_t row) {
    const struct gas *gas = &air->gas;
    dataset_set_vector(data, COLUMN_VX, row, gas_velocity_in(gas, at));
    dataset_set(data, DENSITY, row, gas->content[GAS_SMOKE][at]);
    dataset_set(data, PRESSURE, row, gas_pressure_in(gas, at));
    if (gas->setup.burns) {
        dataset_set(data, TEMPERATURE, row, gas_kelvin_in(gas, at));
        dataset_set(data, FUEL, row, gas->content[GAS_FUEL][at]);
    }
}

bool air_to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct air *air = state;
    const struct grid *grid = &air->gas.setup.grid;
    const int *size = grid->size;
    const vec3 first = grid_to_world(grid, (vec3){0, 0, 0});
    const char *const extras[] = {"density", "pressure",
                                  air->gas.setup.burns ? "temperature" : NULL, "fuel", NULL};
    const struct dataset_def def = {
        .kind = DATASET_GRID,
        .precision = PRECISION_SINGLE,
        .extras = extras,
        .grid = {{(size_t)size[GRID_X], (size_t)size[GRID_Y], (size_t)size[GRID_Z]},
                 {first.x, first.y, first.z},
                 {grid->spacing, grid->spacing, grid->spacing}}};
    if (!dataset_create(data, &def, error))
        return false;
    size_t row = 0;
    for (int k = 0; k < size[GRID_Z]; k++)
        for (int j = 0; j < size[GRID_Y]; j++)
            for (int i = 0; i < size[GRID_X]; i++)
                set_row(air, grid_index(grid, i, j, k), data, row++);
    return true;
}
