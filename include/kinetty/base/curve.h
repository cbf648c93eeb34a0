/* A quantity against time, over any length of time in a fixed size. Time is cut into equal bins
 * that keep their lowest and highest value, so no peak is lost; when they run out, pairs are
 * merged. */
#ifndef KINETTY_BASE_CURVE_H
#define KINETTY_BASE_CURVE_H

#include "kinetty/base/common.h"

#include <math.h>

enum { CURVE_BINS = 1024 };

struct curve_bin {
    double low, high; /* low > high if it has no sample */
};

#define CURVE_BIN_EMPTY ((struct curve_bin){INFINITY, -INFINITY})

static inline struct curve_bin curve_bin_merged(struct curve_bin a, struct curve_bin b) {
    return (struct curve_bin){fmin(a.low, b.low), fmax(a.high, b.high)};
}

/* Start from {0}. Bin i covers the times from start + i * width to the next bin's. */
struct curve {
    double start, width;
    double end; /* the latest time that it holds */
    size_t count;
    struct curve_bin bins[CURVE_BINS];
};

/* A time before the first is ignored. */
void curve_add(struct curve *curve, double time, double value);

/* Forgets the bins after this time. */
void curve_truncate(struct curve *curve, double time);

static inline bool curve_bin_is_empty(struct curve_bin bin) {
    return bin.low > bin.high;
}

enum { PLOT_MAX_METRICS = 4 };

/* Rows of a scene's metrics. */
struct plot_choice {
    size_t metrics[PLOT_MAX_METRICS];
    size_t count;
};

/* Their curves in this run, and in the run before it. */
struct plot {
    struct plot_choice choice;
    struct curve present[PLOT_MAX_METRICS], previous[PLOT_MAX_METRICS];
};

#endif
