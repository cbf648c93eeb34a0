/* The kernels of the direct sum, written once for both precisions. The file that includes this
 * defines the types `real`, `vreal` and `vmask`; LANES and PULL_FACTOR; the functions vr_load,
 * vr_store, vr_splat, vr_keep and vr_sum; and convert, pull_at and depth_at. */
#ifndef KINETTY_PHYSICS_GRAVITY_DIRECT_TILE_H
#define KINETTY_PHYSICS_GRAVITY_DIRECT_TILE_H

#include "direct.h"
#include "lanes.h"

/* Rows that share one load and store of the columns' accelerations. */
enum { ROWS = 4 };

#define EACH_ROW _Pragma("GCC unroll 4") for (size_t row = 0; row < ROWS; row++)

struct arrays {
    real *place[3], *mass, *acceleration[3];
    vreal softening_square;
};

/* One body in every lane. */
struct row {
    vreal place[3], mass, acceleration[3];
};

SIMD_INLINE struct arrays arrays_of(const struct direct *direct) {
    real *const first = direct->memory;
    struct arrays arrays = {.mass = first + DIRECT_MASS * direct->stride,
                            .softening_square =
                                vr_splat((real)direct->job->frame.softening_square)};
    EACH_AXIS {
        arrays.place[axis] = first + (size_t)axis * direct->stride;
        arrays.acceleration[axis] = first + (size_t)(DIRECT_ACCELERATION + axis) * direct->stride;
    }
    return arrays;
}

SIMD_INLINE void start_row(struct row *row, const struct arrays *arrays, size_t body) {
    row->mass = vr_splat(arrays->mass[body]);
    EACH_AXIS {
        row->place[axis] = vr_splat(arrays->place[axis][body]);
        row->acceleration[axis] = vr_splat(0);
    }
}

/* Returns the softened square of the distance. */
SIMD_INLINE vreal separate(const struct arrays *arrays, const struct row *row, size_t column,
                           vreal offset[3]) {
    vreal square = arrays->softening_square;
    EACH_AXIS {
        offset[axis] = vr_load(arrays->place[axis] + column) - row->place[axis];
        square += offset[axis] * offset[axis];
    }
    return square;
}

/* The lanes of a vector on the diagonal that come after this body. */
SIMD_INLINE vmask lanes_after(size_t body) {
    static const real numbers[SIMD_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return vr_load(numbers) > vr_splat((real)(body % LANES));
}

SIMD_INLINE void pull_pairs(const struct arrays *arrays, struct row *row, size_t column,
                            vmask wanted, vreal reaction[3]) {
    vreal offset[3];
    const vreal pull = vr_keep(wanted, pull_at(separate(arrays, row, column, offset)));
    const vreal on_row = pull * vr_load(arrays->mass + column), on_columns = pull * row->mass;
    EACH_AXIS {
        row->acceleration[axis] += on_row * offset[axis];
        reaction[axis] -= on_columns * offset[axis];
    }
}

/* ROWS bodies from `first` on meet one vector of columns. */
SIMD_INLINE void pull_columns(const struct arrays *arrays, struct row rows[ROWS], size_t first,
                              size_t column, bool near_diagonal) {
    vreal reaction[3];
    EACH_AXIS reaction[axis] = vr_load(arrays->acceleration[axis] + column);
    EACH_ROW {
        if (!near_diagonal || column > first + row)
            pull_pairs(arrays, &rows[row], column, ~(vmask){0}, reaction);
        else if (column + LANES > first + row + 1)
            pull_pairs(arrays, &rows[row], column, lanes_after(first + row), reaction);
    }
    EACH_AXIS vr_store(arrays->acceleration[axis] + column, reaction[axis]);
}

static void accelerate(const struct direct *direct, struct block block, struct block columns) {
    const struct arrays arrays = arrays_of(direct);
    for (size_t first = block.begin; first < block.end; first += ROWS) {
        struct row rows[ROWS];
        EACH_ROW start_row(&rows[row], &arrays, first + row);
        size_t column = columns.begin;
        if (block.begin == columns.begin)
            for (column = first / LANES * LANES; column < first + ROWS; column += LANES)
                pull_columns(&arrays, rows, first, column, true);
        for (; column < columns.end; column += LANES)
            pull_columns(&arrays, rows, first, column, false);
        EACH_ROW {
            EACH_AXIS arrays.acceleration[axis][first + row] +=
                vr_sum(rows[row].acceleration[axis]);
        }
    }
}

SIMD_INLINE vreal depth_of_columns(const struct arrays *arrays, const struct row *row,
                                   size_t column) {
    vreal offset[3];
    return depth_at(separate(arrays, row, column, offset)) * vr_load(arrays->mass + column);
}

static double binding(const struct direct *direct, struct block block, struct block columns) {
    const struct arrays arrays = arrays_of(direct);
    double total = 0;
    for (size_t body = block.begin; body < block.end; body++) {
        struct row row;
        start_row(&row, &arrays, body);
        vreal depth = {0};
        size_t column = columns.begin;
        if (block.begin == columns.begin) {
            column = body / LANES * LANES;
            depth = vr_keep(lanes_after(body), depth_of_columns(&arrays, &row, column));
            column += LANES;
        }
        for (; column < columns.end; column += LANES)
            depth += depth_of_columns(&arrays, &row, column);
        total += (double)arrays.mass[body] * vr_sum(depth);
    }
    return total;
}

static void load(const struct direct *direct, struct block block) {
    const struct arrays arrays = arrays_of(direct);
    real *const to[4] = {arrays.place[0], arrays.place[1], arrays.place[2], arrays.mass};
    const size_t padded_end = round_up(block.end, SIMD_MAX_LANES);
    for (size_t i = block.begin; i < padded_end; i += LANES) {
        vr_store(arrays.mass + i, vr_splat(0));
        EACH_AXIS {
            vr_store(arrays.place[axis] + i, vr_splat(0));
            vr_store(arrays.acceleration[axis] + i, vr_splat(0));
        }
    }
    convert(direct->job, block.begin, block.end, to);
}

static void store(const struct direct *direct, struct block block) {
    const struct arrays arrays = arrays_of(direct);
    const struct gravity_results *results = &direct->job->results;
    double *const to[3] = {results->ax, results->ay, results->az};
    const double unit = direct->job->frame.acceleration_unit * PULL_FACTOR;
    for (size_t i = block.begin; i < block.end; i++)
        EACH_AXIS to[axis][i] = arrays.acceleration[axis][i] * unit;
}

#endif
