/* The kernels of the direct sum, written once for both precisions. The file that includes this
 * defines the types `real`, `vreal` and `vmask`; LANES and PULL_FACTOR; the functions vr_load,
 * vr_store, vr_splat, vr_keep and vr_sum; and convert, pull_at and depth_at. */
#ifndef KINETTY_PHYSICS_GRAVITY_DIRECT_TILE_H
#define KINETTY_PHYSICS_GRAVITY_DIRECT_TILE_H

#include "direct.h"
#include "lanes.h"

/* Rows that share one load and store of the columns' accelerations. They cross the diagonal within
 * one vector. */
enum { ROWS = LANES < 4 ? LANES : 4 };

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

/* The lanes of a vector of columns that come after this body. */
SIMD_INLINE vmask lanes_after(size_t body, size_t column) {
    static const real numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vr_load(numbers) > vr_splat((real)((ptrdiff_t)body - (ptrdiff_t)column));
}

SIMD_INLINE vreal square_to(const struct arrays *arrays, const struct row *row, size_t column) {
    vreal offset[3];
    return separate(arrays, row, column, offset);
}

SIMD_INLINE void apply_pulls(const struct arrays *arrays, struct row rows[ROWS], size_t column,
                             const vreal pulls[ROWS]) {
    vreal reaction[3], offset[3];
    EACH_AXIS reaction[axis] = vr_load(arrays->acceleration[axis] + column);
    EACH_ROW {
        separate(arrays, &rows[row], column, offset);
        const vreal on_row = pulls[row] * vr_load(arrays->mass + column);
        const vreal on_columns = pulls[row] * rows[row].mass;
        EACH_AXIS {
            rows[row].acceleration[axis] += on_row * offset[axis];
            reaction[axis] -= on_columns * offset[axis];
        }
    }
    EACH_AXIS vr_store(arrays->acceleration[axis] + column, reaction[axis]);
}

/* A pull is the end of a long chain of operations. It is found one vector ahead of its use, and its
 * distance two ahead, so that the processor has other work while it waits. */
static void accelerate(const struct direct *direct, struct body_block block,
                       struct body_block columns) {
    const struct arrays arrays = arrays_of(direct);
    const bool diagonal = block.begin == columns.begin;
    const size_t last = (columns.end - 1) / LANES * LANES;
    for (size_t first = block.begin; first < block.end; first += ROWS) {
        struct row rows[ROWS];
        vreal pulls[ROWS], next[ROWS], squares[ROWS];
        size_t column = diagonal ? first / LANES * LANES : columns.begin;
        EACH_ROW {
            start_row(&rows[row], &arrays, first + row);
            pulls[row] = pull_at(square_to(&arrays, &rows[row], column), row);
            squares[row] = square_to(&arrays, &rows[row], min_size(column + LANES, last));
            if (diagonal)
                pulls[row] = vr_keep(lanes_after(first + row, column), pulls[row]);
        }
        for (; column < last; column += LANES) {
            const size_t after_next = min_size(column + 2 * (size_t)LANES, last);
            EACH_ROW next[row] = pull_at(squares[row], row);
            EACH_ROW squares[row] = square_to(&arrays, &rows[row], after_next);
            apply_pulls(&arrays, rows, column, pulls);
            EACH_ROW pulls[row] = next[row];
        }
        apply_pulls(&arrays, rows, column, pulls);
        EACH_ROW {
            EACH_AXIS arrays.acceleration[axis][first + row] +=
                vr_sum(rows[row].acceleration[axis]);
        }
    }
}

SIMD_INLINE vreal depth_of_columns(const struct arrays *arrays, const struct row *row,
                                   size_t column) {
    return depth_at(square_to(arrays, row, column)) * vr_load(arrays->mass + column);
}

static double binding(const struct direct *direct, struct body_block block,
                      struct body_block columns) {
    const struct arrays arrays = arrays_of(direct);
    double total = 0;
    for (size_t body = block.begin; body < block.end; body++) {
        struct row row;
        start_row(&row, &arrays, body);
        vreal depth = {0};
        size_t column = columns.begin;
        if (block.begin == columns.begin) {
            column = body / LANES * LANES;
            depth = vr_keep(lanes_after(body, column), depth_of_columns(&arrays, &row, column));
            column += LANES;
        }
        for (; column < columns.end; column += LANES)
            depth += depth_of_columns(&arrays, &row, column);
        total += (double)arrays.mass[body] * vr_sum(depth);
    }
    return total;
}

static void load(const struct direct *direct, struct body_block block) {
    const struct arrays arrays = arrays_of(direct);
    real *const to[4] = {arrays.place[0], arrays.place[1], arrays.place[2], arrays.mass};
    const size_t padded_end = round_up(block.end, LANES);
    for (size_t i = block.begin; i < padded_end; i += LANES) {
        vr_store(arrays.mass + i, vr_splat(0));
        EACH_AXIS {
            vr_store(arrays.place[axis] + i, vr_splat(0));
            vr_store(arrays.acceleration[axis] + i, vr_splat(0));
        }
    }
    convert(direct->job, block.begin, block.end, to);
}

static void store(const struct direct *direct, struct body_block block) {
    const struct arrays arrays = arrays_of(direct);
    const struct gravity_results *results = &direct->job->results;
    double *const to[3] = {results->ax, results->ay, results->az};
    const double unit = direct->job->frame.acceleration_unit * PULL_FACTOR;
    for (size_t i = block.begin; i < block.end; i++)
        EACH_AXIS to[axis][i] = arrays.acceleration[axis][i] * unit;
}

#endif
