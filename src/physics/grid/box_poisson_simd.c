#include "box_poisson_kernels.h"
#include "kinetty/physics/grid_lanes.h"
#include "matrix_kernels.h"

static void multiply(struct matrix_product product) {
    SIMD_WIDE_KERNELS(matrix_kernels)->multiply(&product);
}

static void fold_along_x(const struct box_poisson *poisson, const float *from, float *to) {
    const struct mode_transform x = poisson->x;
    const ptrdiff_t row = poisson->grid.stride[GRID_Y];
    for (int j = 0; j < poisson->y.length; j++, from += row, to += row) {
        for (int i = 0; i < x.samples; i += VF_LANES) {
            const vfloat near = vf_load(from + i);
            const vfloat far = lanes_reversed(vf_load(from + x.length - VF_LANES - i));
            vf_store(to + i, near + far);
            vf_store(to + x.sets[1].slot + i, near - far);
        }
    }
}

/* The modes' shapes go on past the middle, so the two halves may overlap there. */
static void unfold_along_x(const struct box_poisson *poisson, const float *from, float *to) {
    const struct mode_transform x = poisson->x;
    const ptrdiff_t row = poisson->grid.stride[GRID_Y];
    for (int j = 0; j < poisson->y.length; j++, from += row, to += row) {
        for (int i = 0; i < x.samples; i += VF_LANES) {
            const vfloat even = vf_load(from + i), odd = vf_load(from + x.sets[1].slot + i);
            vf_store(to + x.length - VF_LANES - i, lanes_reversed(even - odd));
            vf_store(to + i, even + odd);
        }
    }
}

/* Folding and unfolding are the same sum and difference, with the rows exchanged. */
static void fold_along_y(const struct box_poisson *poisson, const float *from, float *to,
                         bool unfold) {
    const ptrdiff_t row = poisson->grid.stride[GRID_Y];
    const int width = poisson->x.slots;
    for (int j = 0; j < poisson->y.samples; j++) {
        const ptrdiff_t mirrored = (poisson->y.length - 1 - j) * row;
        const ptrdiff_t odd = (poisson->y.sets[1].slot + j) * row;
        const float *first = from + j * row, *second = from + (unfold ? odd : mirrored);
        float *sum = to + j * row, *difference = to + (unfold ? mirrored : odd);
        for (int i = 0; i < width; i += VF_LANES) {
            const vfloat a = vf_load(first + i), b = vf_load(second + i);
            vf_store(difference + i, a - b);
            vf_store(sum + i, a + b);
        }
    }
}

static void transform_along_x(const struct box_poisson *poisson, const float *from, float *to,
                              bool analysing) {
    const struct mode_transform *x = &poisson->x;
    const ptrdiff_t row = poisson->grid.stride[GRID_Y];
    for (const struct mode_set *set = x->sets; set < x->sets + x->set_count; set++)
        multiply((struct matrix_product){from + set->slot, analysing ? set->analysis : set->shapes,
                                         to + set->slot, row, 1, x->pitch, row, poisson->y.length,
                                         analysing ? x->samples : set->count, (int)x->pitch});
}

static void transform_along_y(const struct box_poisson *poisson, const float *from, float *to,
                              bool analysing) {
    const struct mode_transform *y = &poisson->y;
    const ptrdiff_t row = poisson->grid.stride[GRID_Y];
    for (const struct mode_set *set = y->sets; set < y->sets + y->set_count; set++)
        multiply((struct matrix_product){analysing ? set->analysis : set->shapes,
                                         from + set->slot * row, to + set->slot * row, 1, y->pitch,
                                         row, row, analysing ? set->count : y->samples,
                                         analysing ? y->samples : set->count, poisson->x.slots});
}

static float *sheet_of(const struct box_poisson *poisson, int thread, int which) {
    return poisson->sheets + (2 * thread + which) * poisson->grid.stride[GRID_Z];
}

static void analyze(void *context, struct pool_chunk layers) {
    const struct box_poisson_job *job = context;
    const struct box_poisson *poisson = job->poisson;
    const bool fold_x = poisson->x.set_count == 2, fold_y = poisson->y.set_count == 2;
    float *folded = sheet_of(poisson, layers.thread, 0),
          *half = sheet_of(poisson, layers.thread, 1);
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        float *layer = job->field + grid_index(&poisson->grid, 0, 0, k);
        if (fold_x)
            fold_along_x(poisson, layer, folded);
        transform_along_x(poisson, fold_x ? folded : layer, half, true);
        if (fold_y)
            fold_along_y(poisson, half, folded, false);
        transform_along_y(poisson, fold_y ? folded : half, layer, true);
    }
}

/* The Thomas algorithm, for a whole row of modes at once. */
static void eliminate(void *context, struct pool_chunk rows) {
    const struct box_poisson_job *job = context;
    const struct grid *grid = &job->poisson->grid;
    const ptrdiff_t z = grid->stride[GRID_Z], top = (grid->size[GRID_Z] - 1) * z;
    const ptrdiff_t first = (ptrdiff_t)rows.begin * grid->stride[GRID_Y];
    const ptrdiff_t length = (ptrdiff_t)(rows.end - rows.begin) * grid->stride[GRID_Y];
    const float *pivot = job->poisson->pivot + first;
    float *value = job->field + first;
    for (ptrdiff_t at = 0; at < length; at += VF_LANES)
        vf_store(value + at, vf_load(value + at) * vf_load(pivot + at));
    for (ptrdiff_t layer = z; layer <= top; layer += z)
        for (ptrdiff_t at = layer; at < layer + length; at += VF_LANES)
            vf_store(value + at,
                     (vf_load(value + at) + vf_load(value + at - z)) * vf_load(pivot + at));
    for (ptrdiff_t layer = top - z; layer >= 0; layer -= z)
        for (ptrdiff_t at = layer; at < layer + length; at += VF_LANES)
            vf_store(value + at,
                     vf_load(value + at) + vf_load(value + at + z) * vf_load(pivot + at));
}

static void synthesize(void *context, struct pool_chunk layers) {
    const struct box_poisson_job *job = context;
    const struct box_poisson *poisson = job->poisson;
    const bool fold_x = poisson->x.set_count == 2, fold_y = poisson->y.set_count == 2;
    float *folded = sheet_of(poisson, layers.thread, 0),
          *half = sheet_of(poisson, layers.thread, 1);
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        const ptrdiff_t layer = grid_index(&poisson->grid, 0, 0, k);
        transform_along_y(poisson, job->field + layer, fold_y ? folded : half, false);
        if (fold_y)
            fold_along_y(poisson, folded, half, true);
        transform_along_x(poisson, half, fold_x ? folded : job->field + layer, false);
        if (fold_x)
            unfold_along_x(poisson, folded, job->field + layer);
        grid_fill_layer_ghosts(&poisson->grid, &poisson->boundary, job->field, k);
    }
}

const struct box_poisson_kernels SIMD_EXPORT(box_poisson_kernels) = {analyze, eliminate,
                                                                     synthesize};
