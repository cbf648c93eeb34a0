#include "gas_kernels.h"
#include "kinetty/physics/grid_lanes.h"

static const float PER_KILOKELVIN = 1e-3F;
static const float IGNITION_SPAN = 150; /* kelvins over which burning sets in */
/* Less smoke or fuel than this is dropped, so that empty space is exactly empty. */
static const float TRACE = 1e-6F;
/* More in one step would do far more than make up for what advection has smoothed away. */
static const float MAX_CONFINEMENT = 0.5F;

/* Copies, which the compiler can keep in registers. */
struct work {
    struct gas gas;
    struct gas_rules rules;
    float kept, burnt;     /* the fractions that one step leaves unfaded, and burns */
    const float *distance; /* from the bodies; NULL for none */
};

typedef void cell_work(const struct work *work, ptrdiff_t at, vint inside);

SIMD_INLINE struct work work_of(const struct gas_job *job) {
    const struct gas_rules *rules = job->rules;
    return (struct work){*job->gas, *rules, expf(-rules->fade * rules->dt),
                         -expm1f(-rules->combustion.rate * rules->dt),
                         gas_solids(job->gas) ? gas_solids(job->gas)->distance : NULL};
}

SIMD_INLINE void for_layer(const struct work *work, int k, cell_work *visit) {
    const struct grid *grid = &work->gas.setup.grid;
    for (int j = 0; j < grid->size[GRID_Y]; j++)
        for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES)
            visit(work, grid_index(grid, i, j, k), lanes_inside(i, grid->size[GRID_X]));
}

SIMD_INLINE vfloat faded(const struct work *work, enum gas_content content, ptrdiff_t at,
                         vint gas) {
    const vfloat amount = vf_load(work->gas.content[content] + at) * work->kept;
    return vf_keep(gas & (amount > TRACE), amount);
}

SIMD_INLINE void react_at(const struct work *work, ptrdiff_t at, vint inside) {
    float *const *content = work->gas.content;
    const vint gas =
        work->distance ? inside & (vf_load(work->distance + at) > -GAS_SOLID_DEPTH) : inside;
    vfloat smoke = faded(work, GAS_SMOKE, at, gas);
    if (work->gas.setup.burns) {
        const struct combustion *law = &work->rules.combustion;
        const vfloat fuel = faded(work, GAS_FUEL, at, gas);
        const vfloat heat = vf_keep(gas, vf_load(content[GAS_HEAT] + at));
        const vfloat kelvin = heat + GAS_AMBIENT_KELVIN, warmth = kelvin * PER_KILOKELVIN;
        const vfloat lit =
            vf_clamp((kelvin - law->ignition) * (1 / IGNITION_SPAN), vf_splat(0), vf_splat(1));
        const vfloat burnt = fuel * lit * work->burnt;
        const vfloat radiated = law->cooling * work->rules.dt * warmth * warmth * warmth;
        vf_store(content[GAS_FUEL] + at, fuel - burnt);
        vf_store(content[GAS_HEAT] + at, (heat + burnt * law->heat) / (1 + radiated));
        vf_store(work->gas.expansion + at, burnt * (law->expansion / work->rules.dt));
        smoke += burnt * law->soot;
    }
    vf_store(content[GAS_SMOKE] + at, smoke);
}

static void react(void *job, struct pool_chunk layers) {
    const struct work work = work_of(job);
    const struct grid_boundary boundary = grid_boundary_carried(&work.gas.setup.walls);
    const struct gas *gas = ((const struct gas_job *)job)->gas;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for_layer(&work, k, react_at);
        for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++)
            grid_fill_layer_ghosts(&gas->setup.grid, &boundary, gas->content[content], k);
    }
}

/* Four times the change over one cell, across `axis`, of a component at the cell's centre. */
SIMD_INLINE vfloat shear(const struct gas *gas, int component, int axis, ptrdiff_t at) {
    const float *low = gas->velocity.along[component] + at;
    const float *high = low + (component == GRID_X ? 1 : gas->setup.grid.stride[component]);
    const ptrdiff_t step = axis == GRID_X ? 1 : gas->setup.grid.stride[axis];
    return (vf_load(low + step) - vf_load(low - step)) +
           (vf_load(high + step) - vf_load(high - step));
}

SIMD_INLINE void find_curl_at(const struct work *work, ptrdiff_t at, vint inside) {
    vfloat square = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const int next = (axis + 1) % GRID_AXES, last = (axis + 2) % GRID_AXES;
        const vfloat curl =
            (shear(&work->gas, last, next, at) - shear(&work->gas, next, last, at)) * 0.25F;
        vf_store(work->gas.spare_velocity.along[axis] + at, curl);
        square += curl * curl;
    }
    vf_store(work->gas.scratch + at, vf_keep(inside, vf_sqrt(square)));
}

static void find_curl(void *job, struct pool_chunk layers) {
    const struct work work = work_of(job);
    const struct gas *gas = ((const struct gas_job *)job)->gas;
    const struct grid_boundary level = grid_boundary_uniform(1);
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for_layer(&work, k, find_curl_at);
        grid_fill_layer_ghosts(&gas->setup.grid, &level, gas->scratch, k);
    }
}

SIMD_INLINE void confine_at(const struct work *work, ptrdiff_t at, vint inside) {
    const float *length = work->gas.scratch + at;
    vfloat towards[GRID_AXES], curl[GRID_AXES], square = vf_splat(1e-20F);
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const ptrdiff_t step = work->gas.setup.grid.stride[axis];
        towards[axis] = vf_load(length + step) - vf_load(length - step);
        curl[axis] = vf_load(work->gas.spare_velocity.along[axis] + at);
        square += towards[axis] * towards[axis];
    }
    const float strength = min_float(work->rules.confinement * work->rules.dt, MAX_CONFINEMENT);
    const vfloat scale = vf_keep(inside, strength / vf_sqrt(square));
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const int next = (axis + 1) % GRID_AXES, last = (axis + 2) % GRID_AXES;
        vf_store(work->gas.spare_velocity.along[axis] + at,
                 (towards[next] * curl[last] - towards[last] * curl[next]) * scale);
    }
}

static void confine(void *job, struct pool_chunk layers) {
    const struct work work = work_of(job);
    for (int k = (int)layers.begin; k < (int)layers.end; k++)
        for_layer(&work, k, confine_at);
}

SIMD_INLINE void accelerate_layer(const struct gas_job *job, int axis, int k) {
    const struct gas *gas = job->gas;
    const struct grid grid = gas->setup.grid;
    const int width = grid_extent(&grid, (enum grid_place)axis, GRID_X);
    const int rows = grid_extent(&grid, (enum grid_place)axis, GRID_Y);
    const ptrdiff_t step = grid.stride[axis];
    const float *push = job->rules->confinement > 0 ? gas->spare_velocity.along[axis] : NULL;
    const float *light = gas->content[gas->setup.burns ? GAS_HEAT : GAS_SMOKE];
    const float lift =
        job->rules->buoyancy * job->rules->dt * (gas->setup.burns ? PER_KILOKELVIN : 1);
    const float gust = job->gust[axis];
    float *velocity = gas->velocity.along[axis];
    for (int j = 0; j < rows; j++) {
        /* The push has no ghosts, so faces in the walls go without. */
        const int position = axis == GRID_Y ? j : k;
        for (int i = 0; i < width; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, k);
            const vint along = axis == GRID_X ? vi_lanes() + i : vi_splat(position);
            vfloat speed = vf_load(velocity + at) + gust;
            if (push)
                speed += vf_keep((along > 0) & (along < grid.size[axis]),
                                 (vf_load(push + at) + vf_load(push + at - step)) * 0.5F);
            if (axis == GRID_Z)
                speed += (vf_load(light + at) + vf_load(light + at - step)) * (0.5F * lift);
            speed = vf_clamp(speed, vf_splat(-GRID_MAX_SPEED), vf_splat(GRID_MAX_SPEED));
            vf_store(velocity + at, vf_keep(lanes_inside(i, width), speed));
        }
    }
    const struct grid_boundary boundary = grid_boundary_velocity(&gas->setup.walls, axis);
    grid_fill_layer_ghosts(&gas->setup.grid, &boundary, velocity, k);
}

static void accelerate(void *context, struct pool_chunk layers) {
    const struct gas_job *job = context;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        if (k < job->gas->setup.grid.size[GRID_Z]) {
            accelerate_layer(job, GRID_X, k);
            accelerate_layer(job, GRID_Y, k);
        }
        accelerate_layer(job, GRID_Z, k);
    }
}

static void mix(void *context, struct pool_chunk layers) {
    const struct mix_job job = *(const struct mix_job *)context;
    const ptrdiff_t z = job.grid->stride[GRID_Z];
    for (ptrdiff_t at = (ptrdiff_t)layers.begin * z; at < (ptrdiff_t)layers.end * z; at += VF_LANES)
        vf_store(job.to + at,
                 job.kept * vf_load(job.to + at) + job.weight * vf_load(job.from + at));
}

const struct gas_kernels SIMD_EXPORT(gas_kernels) = {react, find_curl, confine, accelerate, mix};
