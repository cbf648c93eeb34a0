/* The observer that keeps a run's metrics as curves, for plots. */
#ifndef KINETTY_SIM_TRACE_H
#define KINETTY_SIM_TRACE_H

#include "kinetty/base/array.h"
#include "kinetty/base/curve.h"
#include "kinetty/sim/advance.h"

/* The screen keeps this many of the first metrics unasked, and others from when they are plotted.
 */
enum { TRACE_UNASKED_METRICS = 256 };

struct traced_metric {
    size_t row;
    const char *name;
    struct curve *curve;
};

struct trace {
    struct observer observer;
    uint64_t every; /* steps between samples; 0 to choose */
    ARRAY(struct traced_metric) metrics;
};

struct trace trace_make(uint64_t every);
void trace_free(struct trace *trace);

/* From now on. Without memory for it, its curve stays empty. */
void trace_follow(struct trace *trace, const struct scene *scene, size_t metric);

/* `previous` may be of another scene: its curves are found by name. */
void trace_fill_plot(const struct trace *present, const struct trace *previous,
                     const struct scene *scene, struct plot_choice choice, struct plot *plot);

#endif
