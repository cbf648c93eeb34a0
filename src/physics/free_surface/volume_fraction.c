#include "fraction_kernels.h"
#include "kinetty/physics/grid_extend.h"
#include "kinetty/physics/grid_walls.h"

enum { ROUNDS_INTO_SOLIDS = 2, SAMPLES = 3 /* along each side of a cell that a region cuts */ };

struct volume_fraction volume_fraction_make(const struct grid *grid,
                                            const struct grid_solids *solids, struct pool *pool,
                                            struct arena *arena) {
    struct volume_fraction liquid = {grid, pool, solids};
    float **fields[VOLUME_FRACTION_FIELDS] = {&liquid.fraction,   &liquid.level,
                                              &liquid.spare[0],   &liquid.spare[1],
                                              &liquid.outflow[0], &liquid.outflow[1]};
    for (size_t n = 0; n < COUNT_OF(fields); n++)
        *fields[n] = grid_new_field(grid, arena);
    if (!arena->failed)
        volume_fraction_derive_level(&liquid);
    return liquid;
}

/* A cell's fraction is of what the solids leave of it, so a region that ends at one fills it. */
static float fraction_inside(const struct grid_solids *solids, region_distance *distance_to,
                             const void *region, vec3 center) {
    const float distance = distance_to(region, center);
    if (fabsf(distance) >= 1)
        return distance < 0;
    float sum = 0, open = 0;
    for (int n = 0; n < SAMPLES * SAMPLES * SAMPLES; n++) {
        const int row = n / SAMPLES;
        const vec3 offset =
            grid_point(GRID_CENTER, n % SAMPLES - 1, row % SAMPLES - 1, row / SAMPLES - 1);
        const vec3 point = vec3_add_scaled(center, offset, 1.0F / SAMPLES);
        const float clear =
            solids ? fraction_at_distance(-SAMPLES * grid_sample(&solids->grid, solids->distance,
                                                                 GRID_CENTER, point))
                   : 1;
        sum += min_float(fraction_at_distance(SAMPLES * distance_to(region, point)), clear);
        open += clear;
    }
    return open > 0 ? sum / open : fraction_at_distance(distance);
}

static void fill_ghosts(const struct volume_fraction *liquid) {
    const struct grid_boundary mirror = grid_boundary_uniform(1);
    grid_fill_ghosts(liquid->grid, &mirror, liquid->fraction);
}

void volume_fraction_unite(struct volume_fraction *liquid, const struct grid_solids *bounding,
                           region_distance *distance_to, const void *region,
                           struct grid_range range) {
    const struct grid *grid = liquid->grid;
    for (int k = range.low[GRID_Z]; k < range.high[GRID_Z]; k++) {
        for (int j = range.low[GRID_Y]; j < range.high[GRID_Y]; j++) {
            float *row = liquid->fraction + grid_index(grid, 0, j, k);
            for (int i = range.low[GRID_X]; i < range.high[GRID_X]; i++)
                row[i] = max_float(fraction_inside(bounding, distance_to, region,
                                                   grid_point(GRID_CENTER, i, j, k)),
                                   row[i]);
        }
    }
}

/* What a region takes of a cell about any point, outside the solids and within the walls. */
static float volume_inside(const struct volume_fraction *liquid, region_distance *distance_to,
                           const void *region, vec3 center) {
    const struct grid *grid = liquid->grid;
    float volume = fraction_inside(liquid->solids, distance_to, region, center);
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float place = vec3_component(center, axis);
        volume *= saturate(min_float(place + 1, (float)grid->size[axis] - place));
    }
    return volume > 0 && liquid->solids
               ? volume * fraction_at_distance(
                              -grid_sample(grid, liquid->solids->distance, GRID_CENTER, center))
               : volume;
}

float volume_fraction_wet_share(const struct volume_fraction *liquid, region_distance *distance_to,
                                const void *region, struct grid_range range) {
    float all = 0, wet = 0;
    for (int k = range.low[GRID_Z]; k < range.high[GRID_Z]; k++) {
        for (int j = range.low[GRID_Y]; j < range.high[GRID_Y]; j++) {
            for (int i = range.low[GRID_X]; i < range.high[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(liquid->grid, i, j, k);
                const float inside =
                    volume_fraction_capacity(liquid, at) *
                    fraction_at_distance(distance_to(region, grid_point(GRID_CENTER, i, j, k)));
                all += inside;
                wet += min_float(liquid->fraction[at], inside);
            }
        }
    }
    return all > 0 ? wet / all : 0;
}

void volume_fraction_feed(struct volume_fraction *liquid, region_distance *distance_to,
                          const void *region, struct grid_range range, vec3 travel) {
    for (int k = range.low[GRID_Z]; k < range.high[GRID_Z]; k++) {
        for (int j = range.low[GRID_Y]; j < range.high[GRID_Y]; j++) {
            for (int i = range.low[GRID_X]; i < range.high[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(liquid->grid, i, j, k);
                const vec3 center = grid_point(GRID_CENTER, i, j, k);
                const float own = volume_inside(liquid, distance_to, region, center),
                            capacity = volume_fraction_capacity(liquid, at);
                if (own == 0 || capacity == 0)
                    continue;
                const float arrived =
                    volume_inside(liquid, distance_to, region, vec3_sub(center, travel));
                liquid->fraction[at] += max_float(own - arrived, 0) / capacity;
            }
        }
    }
}

struct fraction_sweep {
    fraction_kernel *kernel;
    struct fraction_pass pass;
};

static struct fraction_pass pass_over(const struct volume_fraction *liquid, float *to,
                                      float amount) {
    struct fraction_pass pass = {liquid,
                                 liquid->solids && liquid->solids->any ? liquid->solids : NULL,
                                 liquid->fraction, .amount = amount};
    pass.to = to;
    return pass;
}

static size_t layer_count(const struct volume_fraction *liquid) {
    return (size_t)liquid->grid->size[GRID_Z];
}

static void sweep_layers(void *context, struct pool_chunk chunk) {
    const struct fraction_sweep *sweep = context;
    const struct grid_boundary mirror = grid_boundary_uniform(1);
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        sweep->kernel(&sweep->pass, k);
        if (sweep->pass.to)
            grid_fill_layer_ghosts(sweep->pass.liquid->grid, &mirror, sweep->pass.to, k);
    }
}

static void run(fraction_kernel *kernel, struct fraction_pass pass) {
    pool_for(pass.liquid->pool, layer_count(pass.liquid), grid_layer_grain(pass.liquid->grid),
             sweep_layers, &(struct fraction_sweep){kernel, pass});
}

void volume_fraction_derive_level(struct volume_fraction *liquid) {
    fill_ghosts(liquid);
    run(SIMD_KERNELS(fraction_kernels)->derive_level, pass_over(liquid, liquid->level, 0));
}

void volume_fraction_from_level(struct volume_fraction *liquid) {
    const ptrdiff_t end = grid_index(liquid->grid, 0, 0, liquid->grid->size[GRID_Z]);
    for (ptrdiff_t at = 0; at < end; at++)
        liquid->fraction[at] = fraction_at_distance(liquid->level[at]);
    fill_ghosts(liquid);
}

/* So that a solid neither traps air nor bends the surface. */
static void continue_through_solids(struct volume_fraction *liquid) {
    const struct fraction_pass pass = pass_over(liquid, liquid->fraction, 0);
    if (!pass.solids)
        return;
    run(SIMD_KERNELS(fraction_kernels)->invalidate_solid_cells, pass);
    grid_extend(&(struct grid_extension){liquid->grid, liquid->pool, GRID_CENTER,
                                         ROUNDS_INTO_SOLIDS, .fallback = 0, liquid->spare[0]},
                liquid->fraction);
}

void volume_fraction_update(struct volume_fraction *liquid) {
    continue_through_solids(liquid);
    volume_fraction_derive_level(liquid);
}

void volume_fraction_advect(struct volume_fraction *liquid, const struct grid_faces *velocity,
                            float dt) {
    const struct advection_kernels *kernels = SIMD_KERNELS(advection_kernels);
    float *const stages[] = {liquid->fraction, liquid->spare[0], liquid->spare[1],
                             liquid->fraction};
    struct fraction_pass pass = pass_over(liquid, NULL, dt / liquid->grid->spacing);
    pass.velocity = velocity;
    for (int n = 0; n < GRID_AXES; n++) {
        pass.axis = liquid->reversed ? GRID_Z - n : n;
        pass.last = n == GRID_AXES - 1;
        pass.from = stages[n];
        pass.to = NULL;
        run(kernels->find_outflow, pass);
        pass.to = stages[n + 1];
        run(kernels->apply_fluxes, pass);
    }
    liquid->reversed = !liquid->reversed;
}

void volume_fraction_find_source(const struct volume_fraction *liquid, float rate, float *source) {
    run(SIMD_KERNELS(fraction_kernels)->find_source, pass_over(liquid, source, rate));
}

static double detach_layers(void *pass, struct pool_chunk chunk) {
    bool any = false;
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++)
        any |= SIMD_KERNELS(fraction_kernels)->find_detached(pass, k);
    return any;
}

const float *volume_fraction_find_detached(const struct volume_fraction *liquid) {
    struct fraction_pass pass = pass_over(liquid, liquid->spare[0], 0);
    const double any = pool_max(liquid->pool, layer_count(liquid),
                                2 * grid_layer_grain(liquid->grid), detach_layers, &pass);
    return any > 0 ? pass.to : NULL;
}

float volume_fraction_capacity(const struct volume_fraction *liquid, ptrdiff_t at) {
    if (!liquid->solids)
        return 1;
    float widest = 0;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float *open = liquid->solids->fluid_fraction.along[axis] + at;
        widest = max_float(widest, max_float(open[0], open[liquid->grid->stride[axis]]));
    }
    return widest > 0 ? max_float(saturate(0.5F + liquid->solids->distance[at]), widest / 2) : 0;
}

void volume_fraction_offset(struct volume_fraction *liquid, float by) {
    run(SIMD_KERNELS(fraction_kernels)->offset, pass_over(liquid, liquid->fraction, by));
    volume_fraction_derive_level(liquid);
}

static void measure_layers(void *pass, struct pool_chunk chunk, double *sums) {
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        const struct liquid_measure layer = SIMD_KERNELS(fraction_kernels)->measure(pass, k);
        sums[0] += layer.volume;
        sums[1] += layer.area;
    }
}

struct liquid_measure volume_fraction_measure(const struct volume_fraction *liquid) {
    struct fraction_pass pass = pass_over(liquid, NULL, 0);
    double totals[2];
    pool_sum(liquid->pool, layer_count(liquid), 4 * grid_layer_grain(liquid->grid), measure_layers,
             &pass, totals, COUNT_OF(totals));
    return (struct liquid_measure){totals[0], totals[1]};
}

float volume_fraction_crossing(const struct volume_fraction *liquid, const int cell[GRID_AXES],
                               int axis) {
    const struct grid *grid = liquid->grid;
    const float *at = liquid->level + grid_index(grid, cell[0], cell[1], cell[2]);
    if (!(*at < 0))
        return (float)cell[axis] - 0.5F;
    for (int n = cell[axis]; n + 1 < grid->size[axis]; n++, at += grid->stride[axis]) {
        const float next = at[grid->stride[axis]];
        if (next >= 0)
            return (float)n + *at / (*at - next);
    }
    return (float)grid->size[axis] - 0.5F;
}
