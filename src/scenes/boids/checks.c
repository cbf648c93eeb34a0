/* The metrics, and the five checks of each preset's health. */
#include "boids.h"

enum { CHECK_COUNT = 5 };

struct check {
    enum boids_metric metric;
    double low, high;
};

/* They hold for a preset's own parameters. A ring is judged by turning, not by alignment. */
static const struct check CHECKS[PRESET_COUNT][CHECK_COUNT] = {
    [MURMURATION] = {{METRIC_SPEED, 11, 17},
                     {METRIC_SPEED_VARIANCE, 0, 12},
                     {METRIC_NEIGHBORS, 10, 120},
                     {METRIC_SPREAD, 15, 60},
                     {METRIC_ALIGNMENT, 0.2, INFINITY}},
    [CLASSIC] = {{METRIC_SPEED, 2, 8},
                 {METRIC_SPEED_VARIANCE, 0, 3},
                 {METRIC_NEIGHBORS, 3, 30},
                 {METRIC_SPREAD, 3, 20},
                 {METRIC_ALIGNMENT, 0.3, INFINITY}},
    [MILL] = {{METRIC_SPEED, 2.5, 3.5},
              {METRIC_SPEED_VARIANCE, 0, 0.1},
              {METRIC_NEIGHBORS, 30, 120},
              {METRIC_SPREAD, 4, 12},
              {METRIC_MILLING, 0.6, INFINITY}},
    [OBSTACLES] = {{METRIC_SPEED, 9, 13},
                   {METRIC_SPEED_VARIANCE, 0, 3},
                   {METRIC_NEIGHBORS, 3, 30},
                   {METRIC_SPREAD, 8, 26},
                   {METRIC_MILLING, 0.6, INFINITY}},
};

void boids_measure(void *state, struct readings *readings) {
    struct boids *boids = state;
    struct pool *pool = boids->context->pool;
    const struct flock_rule rule = boids_rule(boids);
    const struct flock_statistics found = flock_measure(&boids->flock, pool);
    double *value = readings->value;
    value[METRIC_BOIDS] = (double)boids->flock.count;
    value[METRIC_SPEED] = found.speed;
    value[METRIC_SPEED_VARIANCE] = found.speed_variance;
    value[METRIC_NEIGHBORS] = flock_mean_neighbors(&boids->flock, pool, &rule);
    value[METRIC_SPREAD] = found.spread;
    value[METRIC_ALIGNMENT] = found.alignment;
    value[METRIC_MILLING] = found.milling;
    for (int i = 0; i < CHECK_COUNT; i++) {
        const struct check check = CHECKS[boids->context->preset][i];
        const bool healthy = value[check.metric] >= check.low && value[check.metric] <= check.high;
        readings->health[check.metric] = healthy ? HEALTH_GOOD : HEALTH_BAD;
        value[METRIC_CHECKS_PASSED] += healthy;
    }
}
