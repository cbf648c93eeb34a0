/* The field of distant cells inside a target cell, as a Taylor series, for *_simd.c files. The
 * loops run over a constant table and are unrolled, so what is compiled is straight arithmetic. */
#ifndef KINETTY_PHYSICS_GRAVITY_TREE_SERIES_H
#define KINETTY_PHYSICS_GRAVITY_TREE_SERIES_H

#include "kinetty/base/simd_shuffle.h"
#include "lanes.h"
#include "pair.h"
#include "tree.h"

#define TERMS_UP_TO(order) (((order) + 1) * ((order) + 2) * ((order) + 3) / 6)
#define UNROLLED _Pragma("GCC unroll 35")

enum { SERIES_ORDER = 4, SERIES_TERMS = TERMS_UP_TO(SERIES_ORDER) };

/* How often each term is differentiated along x, y and z. */
static const int POWERS[35][3] = {
    {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 0, 0}, {1, 1, 0}, {1, 0, 1},
    {0, 2, 0}, {0, 1, 1}, {0, 0, 2}, {3, 0, 0}, {2, 1, 0}, {2, 0, 1}, {1, 2, 0},
    {1, 1, 1}, {1, 0, 2}, {0, 3, 0}, {0, 2, 1}, {0, 1, 2}, {0, 0, 3}, {4, 0, 0},
    {3, 1, 0}, {3, 0, 1}, {2, 2, 0}, {2, 1, 1}, {2, 0, 2}, {1, 3, 0}, {1, 2, 1},
    {1, 1, 2}, {1, 0, 3}, {0, 4, 0}, {0, 3, 1}, {0, 2, 2}, {0, 1, 3}, {0, 0, 4},
};

static const int MOMENT_POWERS[MOMENT_COUNT][3] = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2},
                                                   {1, 1, 0}, {1, 0, 1}, {0, 1, 1}};

/* A term of order n is that derivative of the potential's depth, times unit^(n - 1): in the cell's
 * own unit of length, no power overflows. Each lane sums other sources, until the very end. */
struct taylor_series {
    vfloat terms[SERIES_TERMS];
    float center[3], unit;
};

/* A vector of cells, as sources. */
struct sources {
    vfloat center[3], mass, moments[MOMENT_COUNT];
};

SIMD_INLINE void sources_load(struct sources *sources, const struct tree_cell *cells,
                              const int32_t *indices) {
    vfloat rows[3][4];
    vf_load_records(cells->center, sizeof *cells, indices, rows[0]);
    vf_load_records(&cells->mass, sizeof *cells, indices, rows[1]);
    vf_load_records(&cells->moments[MOMENT_XY], sizeof *cells, indices, rows[2]);
    sources->mass = rows[1][0];
    EACH_AXIS {
        sources->center[axis] = rows[0][axis];
        sources->moments[MOMENT_XX + axis] = rows[1][1 + axis];
        sources->moments[MOMENT_XY + axis] = rows[2][axis];
    }
}

SIMD_INLINE int order_of(int term) {
    return POWERS[term][0] + POWERS[term][1] + POWERS[term][2];
}

/* The term that is differentiated this many times more. */
SIMD_INLINE int term_beyond(int term, int x, int y, int z) {
    const int across = POWERS[term][1] + y + POWERS[term][2] + z;
    return TERMS_UP_TO(POWERS[term][0] + x + across - 1) + across * (across + 1) / 2 +
           POWERS[term][2] + z;
}

SIMD_INLINE int term_along(int term, int axis, int times) {
    return term_beyond(term, axis == 0 ? times : 0, axis == 1 ? times : 0, axis == 2 ? times : 0);
}

/* The derivatives of 1 / r at r = 1, by the recurrence of McMurchie and Davidson (1978). It holds
 * for a softened r too, where `direction` is shorter than 1. */
SIMD_INLINE void differentiate(const vfloat direction[3], vfloat derivatives[SERIES_TERMS]) {
    static const float radial[] = {1, -1, 3, -15, 105};
    UNROLLED for (int order = 0; order <= SERIES_ORDER; order++) {
        UNROLLED for (int term = SERIES_TERMS - 1; term > 0; term--) {
            if (order_of(term) > order)
                continue;
            const int axis = POWERS[term][0] == 1   ? 0
                             : POWERS[term][1] == 1 ? 1
                             : POWERS[term][2] > 0  ? 2
                                                    : POWERS[term][0] == 0;
            const int below = POWERS[term][axis] - 1;
            derivatives[term] = direction[axis] * derivatives[term_along(term, axis, -1)];
            if (below > 0)
                derivatives[term] += (float)below * derivatives[term_along(term, axis, -2)];
        }
        derivatives[0] = vf_splat(radial[SERIES_ORDER - order]);
    }
}

SIMD_INLINE void series_add(struct taylor_series *series, const struct sources *sources,
                            float softening_square) {
    vfloat direction[3], square = vf_splat(softening_square);
    EACH_AXIS {
        direction[axis] = series->center[axis] - sources->center[axis];
        square += direction[axis] * direction[axis];
    }
    const vfloat inverse = pair_inverse(square), inverse_square = inverse * inverse;
    EACH_AXIS direction[axis] *= inverse;

    vfloat weights[SERIES_ORDER + 1], spread[MOMENT_COUNT], derivatives[SERIES_TERMS];
    weights[0] = pair_if_apart(square, sources->mass * inverse * (1 / series->unit));
    weights[1] = sources->mass * inverse_square;
    UNROLLED for (int order = 2; order <= SERIES_ORDER; order++) weights[order] =
        weights[order - 1] * (series->unit * inverse);
    UNROLLED for (int moment = 0; moment < MOMENT_COUNT; moment++) spread[moment] =
        sources->moments[moment] * (inverse_square * (moment < MOMENT_XY ? 0.5F : 1));
    differentiate(direction, derivatives);

    UNROLLED for (int term = 0; term < SERIES_TERMS; term++) {
        vfloat value = derivatives[term];
        UNROLLED for (int moment = 0; moment < MOMENT_COUNT; moment++) {
            const int *more = MOMENT_POWERS[moment];
            if (order_of(term) + 2 <= SERIES_ORDER)
                value += spread[moment] * derivatives[term_beyond(term, more[0], more[1], more[2])];
        }
        series->terms[term] += weights[order_of(term)] * value;
    }
}

/* Moves the centre by `step`, in the series' unit. */
SIMD_INLINE void terms_shift(vfloat terms[SERIES_TERMS], const vfloat step[3]) {
    EACH_AXIS {
        vfloat factors[SERIES_ORDER + 1] = {vf_splat(1)}; /* step^n / n! */
        UNROLLED for (int times = 1; times <= SERIES_ORDER; times++) factors[times] =
            factors[times - 1] * step[axis] * (1 / (float)times);
        UNROLLED for (int term = 0; term < SERIES_TERMS; term++) {
            UNROLLED for (int times = 1; times <= SERIES_ORDER;
                          times++) if (order_of(term) + times <= SERIES_ORDER) terms[term] +=
                factors[times] * terms[term_along(term, axis, times)];
        }
    }
}

/* An empty series for this box. Its unit is the box's radius. */
SIMD_INLINE void series_place(struct taylor_series *series, const struct tree_box *box) {
    float square = 0;
    EACH_AXIS {
        const float half = (box->high[axis] - box->low[axis]) / 2;
        series->center[axis] = box->low[axis] + half;
        square += half * half;
    }
    series->unit = max_float(sqrtf(square), FRAME_MIN_SOFTENING * 0.001F);
}

/* The parent's field, about the centre of a box inside it. */
SIMD_INLINE void series_inherit(struct taylor_series *series, const struct taylor_series *parent,
                                const struct tree_box *box) {
    series_place(series, box);
    vfloat step[3], terms[SERIES_TERMS];
    EACH_AXIS step[axis] = vf_splat((series->center[axis] - parent->center[axis]) / parent->unit);
    UNROLLED for (int term = 0; term < SERIES_TERMS; term++) terms[term] = parent->terms[term];
    terms_shift(terms, step);
    const float ratio = series->unit / parent->unit;
    float scales[SERIES_ORDER + 1] = {1 / ratio, 1};
    UNROLLED for (int order = 2; order <= SERIES_ORDER; order++) scales[order] =
        scales[order - 1] * ratio;
    UNROLLED for (int term = 0; term < SERIES_TERMS; term++) series->terms[term] =
        terms[term] * scales[order_of(term)];
}

/* Adds up the lanes, so that each holds the whole field. */
SIMD_INLINE void series_finish(struct taylor_series *series) {
    float totals[SERIES_TERMS + VF_LANES];
    UNROLLED for (int first = 0; first < SERIES_TERMS; first += VF_LANES)
        vf_store(totals + first, vf_sums(series->terms + first, 1, SERIES_TERMS - first));
    UNROLLED for (int term = 0; term < SERIES_TERMS; term++) series->terms[term] =
        vf_splat(totals[term]);
}

/* Of a finished series: gives the acceleration, and returns the depth of the potential. */
SIMD_INLINE vfloat series_evaluate(const struct taylor_series *series, const vfloat place[3],
                                   vfloat acceleration[3]) {
    vfloat step[3], terms[SERIES_TERMS];
    EACH_AXIS step[axis] = (place[axis] - series->center[axis]) * (1 / series->unit);
    UNROLLED for (int term = 0; term < SERIES_TERMS; term++) terms[term] = series->terms[term];
    terms_shift(terms, step);
    EACH_AXIS acceleration[axis] = terms[term_along(0, axis, 1)];
    return terms[0] * series->unit;
}

#endif
