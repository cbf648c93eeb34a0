/* The text of one sample, in each format. */
#ifndef KINETTY_SIM_STATS_LINE_H
#define KINETTY_SIM_STATS_LINE_H

#include "kinetty/sim/stats.h"

#include <time.h>

struct sample {
    const struct run *run; /* just measured */
    bool timing;           /* the next two are written too */
    struct timespec taken;
    double step_seconds;
};

/* Enough for any line of this run. */
size_t stats_line_size(const struct run *run);

/* Both fill `line`, newline included, and return it. */
const char *stats_line_format(const struct sample *sample, enum stats_format format, char *line);
const char *stats_line_header(const struct sample *sample, char *line);

/* What every line of this run begins with, up to its step. */
enum { STATS_START_SIZE = 1024 };
const char *stats_line_start(const struct run *run, enum stats_format format,
                             char start[STATS_START_SIZE]);

#endif
