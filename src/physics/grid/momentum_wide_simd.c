#include "kinetty/physics/grid_lanes.h"
#include "momentum_kernels.h"

/* This share of the curvature upstream makes a uniform flow's advection of third order. */
static const float UPWIND_BIAS = 1.0F / 6;
/* No flow corrects the pressure behind a face that a body holds, so it must fade by itself. */
static const float HELD_PRESSURE_KEPT = 0.9F;

/* Copies, which the compiler can keep in registers. */
struct momentum_work {
    struct momentum_stage stage;
    struct momentum_step step;
    struct grid grid;
};

/* The neighbours of a vector of entries along one axis. */
struct face_neighbors {
    ptrdiff_t stride;
    vint first, last; /* the lanes that have only a ghost on that side */
    ptrdiff_t far_back, far_ahead;
};

SIMD_INLINE struct momentum_work work_of(const struct momentum_stage *stage) {
    return (struct momentum_work){*stage, *stage->step, *stage->step->grid};
}

SIMD_INLINE ptrdiff_t stride_of(const struct momentum_work *work, int axis) {
    return axis == GRID_X ? 1 : work->grid.stride[axis];
}

SIMD_INLINE struct face_neighbors neighbors_along(const struct momentum_work *work, int component,
                                                  int axis, int index) {
    const int last = work->grid.size[axis] - (component != axis);
    const ptrdiff_t stride = stride_of(work, axis);
    if (axis == GRID_X)
        return (struct face_neighbors){1, vi_lanes() + index == 0, vi_lanes() + index == last, -2,
                                       2};
    return (struct face_neighbors){stride, vi_splat(-(index == 0)), vi_splat(-(index == last)),
                                   index == 0 ? 0 : -2 * stride, index == last ? 0 : 2 * stride};
}

/* Four times the momentum that leaves along one axis. */
SIMD_INLINE vfloat outflow(const struct momentum_work *work, int component, int axis, ptrdiff_t at,
                           struct face_neighbors along) {
    const float *u = work->stage.advected.along[component] + at;
    const float *carrier = work->stage.advected.along[axis] + at;
    const float *beside = carrier - stride_of(work, component);
    const vfloat here = vf_load(u), back = here - vf_load(u - along.stride);
    const vfloat ahead = vf_load(u + along.stride) - here, bend = ahead - back;
    const vfloat bend_back = vf_keep(~along.first, 2 * back - here + vf_load(u + along.far_back));
    const vfloat bend_ahead = vf_keep(~along.last, vf_load(u + along.far_ahead) - here - 2 * ahead);
    const vfloat low = vf_load(carrier) + vf_load(beside);
    const vfloat high = vf_load(carrier + along.stride) + vf_load(beside + along.stride);
    return high * (ahead - 2 * UPWIND_BIAS * vf_select(high > 0, bend, bend_ahead)) +
           low * (back + 2 * UPWIND_BIAS * vf_select(low > 0, bend_back, bend));
}

SIMD_INLINE vfloat pressure_rise(const struct momentum_work *work, int component, ptrdiff_t at,
                                 bool solid) {
    const float *p = work->step.pressure + at;
    const vfloat rise = vf_load(p) - vf_load(p - stride_of(work, component));
    if (!solid)
        return rise;
    const vfloat fraction = vf_load(work->step.solids->fluid_fraction.along[component] + at);
    return vf_select(fraction > 0.5F, rise, vf_keep(fraction > 0, HELD_PRESSURE_KEPT * rise));
}

SIMD_INLINE vfloat advanced(const struct momentum_work *work, int component,
                            const int index[GRID_AXES], bool flat, bool solid) {
    const struct momentum_stage *stage = &work->stage;
    const ptrdiff_t at = grid_index(&work->grid, index[0], index[1], index[2]);
    const float *diffused = stage->diffused.along[component] + at;
    vfloat lost = {0}, laplacian = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis += flat ? 2 : 1) {
        const struct face_neighbors along = neighbors_along(work, component, axis, index[axis]);
        lost += outflow(work, component, axis, at, along);
        laplacian += vf_load(diffused - along.stride) + vf_load(diffused + along.stride) -
                     2 * vf_load(diffused);
    }
    const vfloat change = lost * (-0.25F * work->step.dt / work->grid.spacing) -
                          pressure_rise(work, component, at, solid);
    vfloat result = vf_load(stage->start.along[component] + at) + stage->share * change +
                    stage->viscous_rate * laplacian;
    if (solid) {
        const struct grid_solids *solids = work->step.solids;
        const vfloat sink = stage->no_slip_rate * vf_load(solids->no_slip.along[component] + at);
        result = (result + sink * vf_load(solids->velocity.along[component] + at)) / (1 + sink);
    }
    return result;
}

SIMD_INLINE void advance_layer(const struct momentum_work *work, int component, int k, bool flat,
                               bool solid) {
    const int width = grid_extent(&work->grid, (enum grid_place)component, GRID_X);
    const int rows = grid_extent(&work->grid, (enum grid_place)component, GRID_Y);
    const vfloat limit = vf_splat(GRID_MAX_SPEED);
    for (int j = 0; j < rows; j++) {
        float *to = work->stage.to.along[component] + grid_index(&work->grid, 0, j, k);
        for (int i = 0; i < width; i += VF_LANES) {
            const vfloat speed = advanced(work, component, (const int[]){i, j, k}, flat, solid);
            lanes_store_inside(to + i, vf_clamp(speed, -limit, limit), i, width);
        }
    }
}

SIMD_INLINE void advance_layers(const struct momentum_stage *stage, struct pool_chunk layers,
                                bool flat, bool solid) {
    const struct momentum_work work = work_of(stage);
    struct grid_boundary boundaries[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++)
        boundaries[axis] = grid_boundary_velocity(work.step.walls, axis);
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
#pragma GCC unroll 3
        for (int component = 0; component < GRID_AXES; component += flat ? 2 : 1) {
            if (component != GRID_Z && k == work.grid.size[GRID_Z])
                continue;
            advance_layer(&work, component, k, flat, solid);
            grid_fill_layer_ghosts(stage->step->grid, &boundaries[component],
                                   stage->to.along[component], k);
        }
    }
}

static void advance(void *context, struct pool_chunk layers) {
    const struct momentum_stage *stage = context;
    const bool flat = grid_is_flat(stage->step->grid, stage->step->walls);
    if (stage->step->solids && flat)
        advance_layers(stage, layers, true, true);
    else if (stage->step->solids)
        advance_layers(stage, layers, false, true);
    else if (flat)
        advance_layers(stage, layers, true, false);
    else
        advance_layers(stage, layers, false, false);
}

static void restore_gradient(void *context, struct pool_chunk layers) {
    const struct momentum_work work = work_of(context);
    const struct grid *grid = work.step.grid;
    for (int axis = 0; axis < GRID_AXES; axis += grid_is_flat(grid, work.step.walls) ? 2 : 1) {
        const struct grid_boundary boundary = grid_boundary_velocity(work.step.walls, axis);
        const int width = grid_extent(grid, boundary.place, GRID_X);
        const int end = min_int((int)layers.end, grid_extent(grid, boundary.place, GRID_Z));
        float *to = work.stage.to.along[axis];
        for (int k = (int)layers.begin; k < end; k++) {
            for (int j = 0; j < grid_extent(grid, boundary.place, GRID_Y); j++) {
                for (int i = 0; i < width; i += VF_LANES) {
                    const ptrdiff_t at = grid_index(&work.grid, i, j, k);
                    const vfloat rise = pressure_rise(&work, axis, at, work.step.solids != NULL);
                    lanes_store_inside(to + at, vf_load(to + at) + rise, i, width);
                }
            }
            grid_fill_layer_ghosts(grid, &boundary, to, k);
        }
    }
}

static double max_speed(void *context, struct pool_chunk layers) {
    const struct momentum_work work = work_of(context);
    vfloat largest = {0};
    for (int k = (int)layers.begin; k < min_int((int)layers.end, work.grid.size[GRID_Z]); k++) {
        for (int j = 0; j < work.grid.size[GRID_Y]; j++) {
            for (int i = 0; i < work.grid.size[GRID_X]; i += VF_LANES) {
                vfloat sum = {0};
#pragma GCC unroll 3
                for (int axis = 0; axis < GRID_AXES; axis++) {
                    const float *u = work.stage.start.along[axis] + grid_index(&work.grid, i, j, k);
                    sum += vf_max(vf_abs(vf_load(u)), vf_abs(vf_load(u + stride_of(&work, axis))));
                }
                largest = vf_max(vf_keep(lanes_inside(i, work.grid.size[GRID_X]), sum), largest);
            }
        }
    }
    return vf_largest(largest);
}

const struct momentum_kernels SIMD_EXPORT(momentum_kernels) = {advance, restore_gradient,
                                                               max_speed};
