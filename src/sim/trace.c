#include "kinetty/sim/trace.h"

#include "kinetty/base/clock.h"

#include <string.h>

static const double SCREEN_SHARE = 0.05; /* of the time, at most */

/* Without a screen the plot must not depend on the machine: two to four samples to a bin. */
static uint64_t stride_after(uint64_t steps) {
    uint64_t stride = 1;
    while (steps / stride >= 2 * (uint64_t)CURVE_BINS)
        stride *= 2;
    return stride;
}

static bool is_due(const struct observer *observer, const struct run *run) {
    const struct trace *trace = (const struct trace *)observer;
    if (run->context.on_screen)
        return run->measured.is_current || run->scene->plays_frames ||
               clock_now() >= run->measured.at + run->measured.seconds / SCREEN_SHARE;
    return run->context.step % (trace->every ? trace->every : stride_after(run->steps_taken)) == 0;
}

static bool observe(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error) {
    const struct trace *trace = (const struct trace *)observer;
    const bool samples = event == RUN_BEGUN || event == RUN_STEPPED ||
                         (event == RUN_ENDED && !run->context.on_screen);
    if (samples && !run_update_readings(run, error))
        return false;
    for (size_t i = 0; i < trace->metrics.count; i++) {
        const struct traced_metric metric = trace->metrics.items[i];
        if (event == RUN_REWOUND)
            curve_truncate(metric.curve, run->context.time);
        else if (samples && run->measured.is_current)
            curve_add(metric.curve, run->context.time, run->readings.value[metric.row]);
    }
    return true;
}

struct trace trace_make(uint64_t every) {
    return (struct trace){{is_due, observe}, every};
}

void trace_free(struct trace *trace) {
    for (size_t i = 0; i < trace->metrics.count; i++)
        free(trace->metrics.items[i].curve);
    ARRAY_FREE(&trace->metrics);
}

static const struct curve *find(const struct trace *trace, const char *name) {
    for (size_t i = 0; i < trace->metrics.count; i++)
        if (strcmp(trace->metrics.items[i].name, name) == 0)
            return trace->metrics.items[i].curve;
    return NULL;
}

void trace_follow(struct trace *trace, const struct scene *scene, size_t metric) {
    const char *name = scene->metrics[metric].name;
    struct curve *curve = find(trace, name) ? NULL : calloc(1, sizeof *curve);
    if (curve && !ARRAY_PUSH(&trace->metrics, (struct traced_metric){metric, name, curve}))
        free(curve);
}

static void copy_curve(struct curve *to, const struct curve *from) {
    if (from)
        *to = *from;
    else
        to->count = 0;
}

void trace_fill_plot(const struct trace *present, const struct trace *previous,
                     const struct scene *scene, struct plot_choice choice, struct plot *plot) {
    plot->choice = choice;
    for (size_t i = 0; i < choice.count; i++) {
        const char *name = scene->metrics[choice.metrics[i]].name;
        copy_curve(&plot->present[i], find(present, name));
        copy_curve(&plot->previous[i], previous ? find(previous, name) : NULL);
    }
}
