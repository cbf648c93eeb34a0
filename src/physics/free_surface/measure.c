/* What gauges would read. */
#include "kinetty/physics/free_surface.h"

double free_surface_kinetic(const struct free_surface *water) {
    const struct grid *grid = &water->grid;
    const float *solid = water->coupling->solids->distance;
    double sum = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(grid, i, j, k);
                const float fraction = water->liquid.fraction[at];
                if (fraction == 0)
                    continue;
                const vec3 velocity = grid_faces_at_center(grid, &water->velocity, at);
                sum += fraction * fraction_at_distance(-solid[at]) * vec3_dot(velocity, velocity);
            }
        }
    }
    for (uint32_t n = 0; n < water->spray.count; n++) {
        const struct droplet *droplet = &water->spray.droplets[n];
        sum += droplet->volume * vec3_dot(droplet->velocity, droplet->velocity);
    }
    return sum / 2 * grid->spacing * grid->spacing * grid->spacing;
}

/* The cell that holds the point's low neighbours along an axis, and the share of the next one. At a
 * wall the share leaves 0 to 1, which extrapolates. */
static int low_neighbor(const struct grid *grid, vec3 point, int axis, float *share) {
    const float size = (float)grid->size[axis];
    const float position = clamp_float(vec3_component(point, axis), -0.5F, size - 0.5F);
    const int low = (int)clamp_float(position, 0, max_float(size - 2, 0));
    *share = size > 1 ? position - (float)low : 0;
    return low;
}

/* A field's value at a point in grid coordinates, from the cells that are not solid. */
static float sample_fluid(const struct free_surface *water, const float *field, vec3 point) {
    const struct grid *grid = &water->grid;
    float share[GRID_AXES], sum = 0, total = 0;
    ptrdiff_t low = 0;
    for (int axis = 0; axis < GRID_AXES; axis++)
        low += low_neighbor(grid, point, axis, &share[axis]) * grid->stride[axis];
    for (int corner = 0; corner < 8; corner++) {
        ptrdiff_t at = low;
        float weight = 1;
        for (int axis = 0; axis < GRID_AXES; axis++) {
            const int high = corner >> axis & 1;
            at += high * grid->stride[axis];
            weight *= high ? share[axis] : 1 - share[axis];
        }
        if (weight != 0 && volume_fraction_capacity(&water->liquid, at) > 0) {
            sum += weight * field[at];
            total += weight;
        }
    }
    return total > 0 ? sum / total : 0;
}

bool free_surface_is_wet_at(const struct free_surface *water, vec3 point) {
    return sample_fluid(water, water->liquid.level, grid_from_world(&water->grid, point)) < 0;
}

float free_surface_pressure_at(const struct free_surface *water, vec3 point) {
    const vec3 on_grid = grid_from_world(&water->grid, point);
    return sample_fluid(water, water->mean_pressure, on_grid);
}

float free_surface_pressure_datum(const struct free_surface *water, float gravity) {
    const struct grid *grid = &water->grid;
    float least = INFINITY;
    for (int k = grid->size[GRID_Z] - 1; k >= 0; k--) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(grid, i, j, k);
                if (volume_fraction_capacity(&water->liquid, at) == 0)
                    continue;
                if (!(water->liquid.level[at] < 0))
                    return 0;
                least = min_float(water->mean_pressure[at], least);
            }
        }
    }
    return isfinite(least) && water->substeps > 0 ? least - gravity * grid->spacing / 2 : 0;
}

float free_surface_height_at(const struct free_surface *water, vec3 point) {
    const struct grid *grid = &water->grid;
    vec3 on_grid = grid_from_world(grid, point);
    float above = 0, height = -0.5F;
    for (int k = grid->size[GRID_Z] - 1; k >= 0; k--) {
        on_grid.z = (float)k;
        const float level = grid_sample(grid, water->liquid.level, GRID_CENTER, on_grid);
        if (level < 0) {
            height = (float)k + (k == grid->size[GRID_Z] - 1 ? 0.5F : level / (level - above));
            break;
        }
        above = level;
    }
    return grid_to_world(grid, (vec3){0, 0, height}).z;
}
