/* Samples of a run's metrics, written one whole line at a time. */
#ifndef KINETTY_SIM_STATS_H
#define KINETTY_SIM_STATS_H

#include "kinetty/sim/run.h"

enum stats_format { STATS_LOGFMT, STATS_JSON, STATS_CSV, STATS_FORMAT_COUNT };
enum { STATS_MAX_SINKS = 2 };

extern const char *const stats_format_names[STATS_FORMAT_COUNT];

struct stats_sink {
    int file;
    const char *name; /* for errors */
    enum stats_format format;
    bool closed;  /* by its reader, which is no error */
    char *header; /* the CSV header in force, or NULL */
};

/* Start from {0}, set the first two members, and add sinks. */
struct stats {
    uint64_t every; /* 0 for about a line a second at speed 1 */
    bool timing;
    struct stats_sink sinks[STATS_MAX_SINKS];
    size_t sink_count;
    struct scratch memory; /* for the line */
    bool sampled;          /* the current step has its line */
    uint64_t timed_steps;  /* since the last line */
    double timed_seconds;
};

void stats_add_standard_output(struct stats *stats, enum stats_format format);

/* Appends to the file. */
bool stats_add_log(struct stats *stats, const char *path, enum stats_format format,
                   struct error *error);
void stats_close(struct stats *stats);

/* JSON or CSV if the name's ending says so, else logfmt. */
enum stats_format stats_format_of(const char *path);

/* Writes the line of a new run's first step. */
bool stats_begin(struct stats *stats, struct run *run, struct error *error);

/* Steps the run, and writes a line if one is due. */
enum step_result stats_step(struct stats *stats, struct run *run, struct error *error);

/* Writes the current step's line unless it has one. */
bool stats_end(struct stats *stats, struct run *run, struct error *error);

#endif
