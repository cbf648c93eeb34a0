#include "quantities.h"

#include "kinetty/formats/grid_file.h"

enum column { DENSITY, PRESSURE, TEMPERATURE, FUEL };

static struct grid_file_point point_at(const void *source, int i, int j, int k) {
    const struct gas_scene *scene = source;
    const struct gas *gas = &scene->gas;
    const ptrdiff_t at = grid_index(&gas->setup.grid, i, j, k);
    struct grid_file_point point = {
        gas_velocity_in(gas, at),
        {[DENSITY] = gas->content[GAS_SMOKE][at], [PRESSURE] = pressure_in(scene, at)}};
    if (gas->setup.burns) {
        point.scalar[TEMPERATURE] = kelvin_in(scene, at);
        point.scalar[FUEL] = gas->content[GAS_FUEL][at];
    }
    return point;
}

void gas_scene_save(void *state, enum save_format format, FILE *out) {
    const struct gas_scene *scene = state;
    const struct grid *grid = &scene->gas.setup.grid;
    const vec3 first = grid_to_world(grid, (vec3){0, 0, 0});
    struct grid_file file = {{grid->size[GRID_X], grid->size[GRID_Y], grid->size[GRID_Z]},
                             {first.x, first.y, first.z},
                             grid->spacing,
                             {[DENSITY] = "density", [PRESSURE] = "pressure"},
                             point_at,
                             scene};
    if (scene->gas.setup.burns) {
        file.scalar_names[TEMPERATURE] = "temperature";
        file.scalar_names[FUEL] = "fuel";
    }
    grid_file_write(&file, format, out);
}
