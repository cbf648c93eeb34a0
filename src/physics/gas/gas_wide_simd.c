#include "gas_kernels.h"
#include "kinetty/physics/grid_lanes.h"

static const float IGNITION_SPAN = 150; /* kelvins over which burning sets in */
/* Less smoke or fuel than this is dropped, so that empty space is exactly empty. */
static const float TRACE = 1e-6F;

/* Copies, which the compiler can keep in registers. */
struct gas_work {
    struct gas gas;
    struct gas_rules rules;
    float kept, burnt;     /* the fractions that one step leaves unfaded, and burns */
    const float *distance; /* from the bodies; NULL for none */
};

SIMD_INLINE struct gas_work work_of(const struct gas_job *job) {
    const struct gas_rules *rules = job->rules;
    return (struct gas_work){*job->gas, *rules, expf(-rules->fade * rules->dt),
                             -expm1f(-rules->combustion.rate * rules->dt),
                             gas_solids(job->gas) ? gas_solids(job->gas)->distance : NULL};
}

SIMD_INLINE vfloat faded(const struct gas_work *work, enum gas_content content, ptrdiff_t at,
                         vint gas) {
    lanes_prefetch(work->gas.content[content] + at, work->gas.setup.grid.stride[GRID_Z], 1);
    const vfloat amount = vf_load(work->gas.content[content] + at) * work->kept;
    return vf_keep(gas & (amount > TRACE), amount);
}

/* Its row has `left` cells to go. */
SIMD_INLINE void react_at(const struct gas_work *work, ptrdiff_t at, int left) {
    const vint inside = lanes_inside(0, left);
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
        vf_store_padded(content[GAS_FUEL] + at, fuel - burnt, left);
        vf_store_padded(content[GAS_HEAT] + at, (heat + burnt * law->heat) / (1 + radiated), left);
        vf_store_padded(work->gas.expansion + at, burnt * (law->expansion / work->rules.dt), left);
        smoke += burnt * law->soot;
    }
    vf_store_padded(content[GAS_SMOKE] + at, smoke, left);
}

static void react(void *job, struct pool_chunk layers) {
    const struct gas_work work = work_of(job);
    const struct grid_boundary boundary = grid_boundary_carried(&work.gas.setup.walls);
    const struct gas *gas = ((const struct gas_job *)job)->gas;
    const struct grid *grid = &work.gas.setup.grid;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++)
            for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES)
                react_at(&work, grid_index(grid, i, j, k), grid->size[GRID_X] - i);
        for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++)
            grid_fill_layer_ghosts(&gas->setup.grid, &boundary, gas->content[content], k);
    }
}

static void mix(void *context, struct pool_chunk layers) {
    const struct mix_job job = *(const struct mix_job *)context;
    const ptrdiff_t z = job.grid->stride[GRID_Z];
    const ptrdiff_t end = (ptrdiff_t)layers.end * z;
    for (ptrdiff_t at = (ptrdiff_t)layers.begin * z; at < end; at += VF_LANES)
        vf_store_padded(job.to + at,
                        job.kept * vf_load_padded(job.to + at, end - at) +
                            job.weight * vf_load_padded(job.from + at, end - at),
                        end - at);
}

const struct gas_kernels SIMD_EXPORT(gas_kernels) = {react, mix};
