/* Vorticity confinement (Fedkiw, Stam and Jensen 2001), buoyancy and gusts, in one pass up a slab.
 * The curl runs a layer ahead of the forces, and lives in a ring of layers that stays in the cache.
 */
#include "gas_kernels.h"
#include "kinetty/physics/grid_lanes.h"

/* More in one step would do far more than make up for what advection has smoothed away. */
static const float MAX_CONFINEMENT = 0.5F;

/* At the centres of one layer of cells. */
struct curl_layer {
    float *along[GRID_AXES]; /* the curl times the spacing; `confine` turns it into the push */
    float *length;
};

static struct curl_layer curl_layer_at(const struct gas *gas, size_t slab, int k) {
    const ptrdiff_t z = gas->setup.grid.stride[GRID_Z];
    k = max_int(min_int(k, gas->setup.grid.size[GRID_Z] - 1), 0);
    float *first = gas->curl + ((ptrdiff_t)slab * CURL_RING + k % CURL_RING) * CURL_FIELDS * z;
    return (struct curl_layer){{first, first + z, first + 2 * z}, first + 3 * z};
}

/* Four times the change over one cell, across `axis`, of a component at the cell's centre. */
SIMD_INLINE vfloat shear(const struct grid *grid, const struct grid_faces *velocity, int component,
                         int axis, ptrdiff_t at) {
    const float *low = velocity->along[component] + at;
    const float *high = low + (component == GRID_X ? 1 : grid->stride[component]);
    const ptrdiff_t step = axis == GRID_X ? 1 : grid->stride[axis];
    return (vf_load(low + step) - vf_load(low - step)) +
           (vf_load(high + step) - vf_load(high - step));
}

static void find_curl(const struct gas *gas, size_t slab, int k) {
    const struct grid grid = gas->setup.grid;
    const struct grid_faces velocity = gas->velocity;
    const struct curl_layer to = curl_layer_at(gas, slab, k);
    const int width = grid.size[GRID_X];
    for (int j = 0; j < grid.size[GRID_Y]; j++) {
        for (int i = 0; i < width; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, k), in_layer = grid_index(&grid, i, j, 0);
            vfloat square = {0};
#pragma GCC unroll 3
            for (int axis = 0; axis < GRID_AXES; axis++) {
                const int next = (axis + 1) % GRID_AXES, last = (axis + 2) % GRID_AXES;
                const vfloat curl = 0.25F * (shear(&grid, &velocity, last, next, at) -
                                             shear(&grid, &velocity, next, last, at));
                vf_store_padded(to.along[axis] + in_layer, curl, width - i);
                square += curl * curl;
            }
            lanes_store_inside(to.length + in_layer, vf_sqrt(square), i, width);
        }
    }
    struct grid_boundary level = grid_boundary_uniform(1);
    level.given[SIDE_FLOOR] = level.given[SIDE_TOP] = true;
    grid_fill_layer_ghosts(&gas->setup.grid, &level, to.length, 0);
}

static void confine(const struct gas_job *job, size_t slab, int k) {
    const struct grid grid = job->gas->setup.grid;
    const struct curl_layer layer = curl_layer_at(job->gas, slab, k);
    const float *below = curl_layer_at(job->gas, slab, k - 1).length;
    const float *above = curl_layer_at(job->gas, slab, k + 1).length;
    const float strength = min_float(job->rules->confinement * job->rules->dt, MAX_CONFINEMENT);
    const ptrdiff_t y = grid.stride[GRID_Y];
    for (int j = 0; j < grid.size[GRID_Y]; j++) {
        for (int i = 0; i < grid.size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, 0);
            const float *length = layer.length + at;
            const vfloat towards[] = {vf_load(length + 1) - vf_load(length - 1),
                                      vf_load(length + y) - vf_load(length - y),
                                      vf_load(above + at) - vf_load(below + at)};
            vfloat curl[GRID_AXES], square = vf_splat(1e-20F);
#pragma GCC unroll 3
            for (int axis = 0; axis < GRID_AXES; axis++) {
                curl[axis] = vf_load(layer.along[axis] + at);
                square += towards[axis] * towards[axis];
            }
            const vfloat scale = strength / vf_sqrt(square);
#pragma GCC unroll 3
            for (int axis = 0; axis < GRID_AXES; axis++) {
                const int next = (axis + 1) % GRID_AXES, last = (axis + 2) % GRID_AXES;
                vf_store_padded(layer.along[axis] + at,
                                (towards[next] * curl[last] - towards[last] * curl[next]) * scale,
                                grid.size[GRID_X] - i);
            }
        }
    }
}

SIMD_INLINE void accelerate(const struct gas_job *job, size_t slab, int axis, int k) {
    const struct gas *gas = job->gas;
    const struct grid grid = gas->setup.grid;
    const int width = grid_extent(&grid, (enum grid_place)axis, GRID_X);
    const int rows = grid_extent(&grid, (enum grid_place)axis, GRID_Y);
    const ptrdiff_t step = grid.stride[axis], layer = grid_index(&grid, 0, 0, k);
    const bool confines = job->rules->confinement > 0;
    const float *ahead = curl_layer_at(gas, slab, k).along[axis];
    const float *behind =
        axis == GRID_Z ? curl_layer_at(gas, slab, k - 1).along[axis] : ahead - step;
    const float *light = gas->content[gas->setup.burns ? GAS_HEAT : GAS_SMOKE] + layer;
    const float lift =
        job->rules->buoyancy * job->rules->dt * (gas->setup.burns ? PER_KILOKELVIN : 1);
    const float gust = job->gust[axis];
    const float *from = gas->velocity.along[axis] + layer;
    float *to = job->to.along[axis] + layer;
    for (int j = 0; j < rows; j++) {
        /* The push has no ghosts, so faces in the walls go without. */
        const int position = axis == GRID_Y ? j : k;
        for (int i = 0; i < width; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, 0);
            const vint along = axis == GRID_X ? vi_lanes() + i : vi_splat(position);
            lanes_prefetch(from + at, grid.stride[GRID_Z], 4);
            lanes_prefetch(to + at, grid.stride[GRID_Z], 1);
            vfloat speed = vf_load(from + at) + gust;
            if (confines)
                speed += vf_keep((along > 0) & (along < grid.size[axis]),
                                 (vf_load(ahead + at) + vf_load(behind + at)) * 0.5F);
            if (axis == GRID_Z) {
                lanes_prefetch(light + at, step, 1);
                speed += (vf_load(light + at) + vf_load(light + at - step)) * (0.5F * lift);
            }
            speed = vf_clamp(speed, vf_splat(-GRID_MAX_SPEED), vf_splat(GRID_MAX_SPEED));
            lanes_store_inside(to + at, speed, i, width);
        }
    }
    const struct grid_boundary boundary = grid_boundary_velocity(&gas->setup.walls, axis);
    grid_fill_layer_ghosts(&gas->setup.grid, &boundary, job->to.along[axis], k);
}

/* A slab works out for itself the curl and the push just beyond its ends. */
static void apply(void *context, struct pool_chunk slab) {
    const struct gas_job *job = context;
    const int first = (int)slab.begin, layers = job->gas->setup.grid.size[GRID_Z];
    const bool confines = job->rules->confinement > 0;
    for (int k = first - 3; k < (int)slab.end; k++) {
        if (confines && k + 1 >= 0 && k + 1 < layers)
            find_curl(job->gas, slab.index, k + 1);
        if (confines && k >= max_int(first - 1, 0))
            confine(job, slab.index, k);
        if (k < first)
            continue;
        accelerate(job, slab.index, GRID_X, k);
        accelerate(job, slab.index, GRID_Y, k);
        accelerate(job, slab.index, GRID_Z, k);
        if (k == layers - 1)
            accelerate(job, slab.index, GRID_Z, layers);
    }
}

const struct gas_force_kernels SIMD_EXPORT(gas_force_kernels) = {apply};
