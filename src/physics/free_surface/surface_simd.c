#include "kinetty/physics/grid_extend.h"
#include "kinetty/physics/grid_lanes.h"
#include "work.h"

/* 1 at the side walls, falling to 0 where the beach ends. */
SIMD_INLINE vfloat on_beach(vfloat position, int size, float per_width) {
    const vfloat from_wall = vf_min(position + 0.5F, (float)size - 0.5F - position);
    const vfloat part = vf_clamp(1 - from_wall * per_width, vf_splat(0), vf_splat(1));
    return part * part;
}

SIMD_INLINE void accelerate_row(const struct surface_pass *pass, int j, int k) {
    const struct free_surface *water = pass->water;
    const struct grid *grid = &water->grid;
    const struct free_surface_substep *step = pass->step;
    const vec3 kick = vec3_scale(step->gravity, pass->dt);
    const float gain[GRID_AXES] = {kick.x, kick.y, kick.z};
    const float damping = min_float(step->beach_rate * pass->dt, 1);
    const float per_width = grid->spacing / max_float(step->beach_width, grid->spacing);
    const vfloat across = on_beach(vf_splat((float)j), grid->size[GRID_Y], per_width);
    const vfloat limit = vf_splat(pass->speed_limit);
    for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES) {
        const vfloat along = on_beach(vf_from_int(vi_lanes() + i), grid->size[GRID_X], per_width);
        const vfloat kept = 1 - damping * vf_max(along, across);
        const ptrdiff_t at = grid_index(grid, i, j, k);
        for (int axis = 0; axis < GRID_AXES; axis++) {
            float *face = water->velocity.along[axis] + at;
            vf_store(face, vf_clamp(vf_load(face) * kept + gain[axis], -limit, limit));
        }
    }
}

static void accelerate(void *context, struct pool_chunk chunk) {
    const struct surface_pass *pass = context;
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++)
        for (int j = 0; j < pass->water->grid.size[GRID_Y]; j++)
            accelerate_row(pass, j, k);
}

SIMD_INLINE void invalidate_row(const struct free_surface *water, int axis, ptrdiff_t row) {
    const struct grid_solids *solids = water->coupling->solids;
    const float *level = water->liquid.level + row, *before = level - water->grid.stride[axis];
    float *face = water->velocity.along[axis] + row;
    const int count = grid_extent(&water->grid, (enum grid_place)axis, GRID_X);
    for (int i = 0; i < count; i += VF_LANES) {
        vint wet = (vf_load(level + i) < 0) | (vf_load(before + i) < 0);
        if (solids->any)
            wet &= vf_load(solids->fluid_fraction.along[axis] + row + i) > 0;
        const vfloat value = vf_select(wet, vf_load(face + i), vf_splat(GRID_UNKNOWN));
        vf_store(face + i, vf_keep(lanes_inside(i, count), value));
    }
}

static void invalidate_air_faces(void *context, struct pool_chunk chunk) {
    const struct free_surface *water = ((const struct surface_pass *)context)->water;
    const struct grid *grid = &water->grid;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const enum grid_place place = (enum grid_place)axis;
        const int end = min_int((int)chunk.end, grid_extent(grid, place, GRID_Z));
        for (int k = (int)chunk.begin; k < end; k++)
            for (int j = 0; j < grid_extent(grid, place, GRID_Y); j++)
                invalidate_row(water, axis, grid_index(grid, 0, j, k));
    }
}

static void average_pressure(void *context, struct pool_chunk chunk) {
    const struct surface_pass *pass = context;
    const struct free_surface *water = pass->water;
    const struct grid grid = water->grid;
    const float kept = 1 - pass->dt / water->work->elapsed,
                gain = grid.spacing / water->work->elapsed;
    const float *pressure = water->pressure;
    float *mean = water->mean_pressure;
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        for (int j = 0; j < grid.size[GRID_Y]; j++) {
            for (int i = 0; i < grid.size[GRID_X]; i += VF_LANES) {
                const ptrdiff_t at = grid_index(&grid, i, j, k);
                const vfloat value = kept * vf_load(mean + at) + gain * vf_load(pressure + at);
                vf_store(mean + at, vf_keep(lanes_inside(i, grid.size[GRID_X]), value));
            }
        }
    }
}

static double max_speed(void *context, struct pool_chunk chunk) {
    const struct free_surface *water = ((const struct surface_pass *)context)->water;
    const struct grid *grid = &water->grid;
    vfloat most = {0};
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES) {
                const ptrdiff_t at = grid_index(grid, i, j, k);
                vfloat speed = {0};
                for (int axis = 0; axis < GRID_AXES; axis++)
                    speed = vf_max(vf_abs(vf_load(water->velocity.along[axis] + at)), speed);
                most = vf_max(vf_keep(lanes_inside(i, grid->size[GRID_X]), speed), most);
            }
        }
    }
    return vf_largest(most);
}

const struct surface_kernels SIMD_EXPORT(surface_kernels) = {accelerate, invalidate_air_faces,
                                                             average_pressure, max_speed};
